"""Les données du cours. Leurs sources et leurs licences sont dans `data/README.md`."""

from pathlib import Path
from typing import TYPE_CHECKING

from ._entrees.ressources import DONNEES
from .matrice import MatriceConfusion

if TYPE_CHECKING:
    import pandas as pd


def acheteurs_test() -> "pd.DataFrame":
    """Les six clients du jeu de test, indexés par leur numéro, de 15 à 20."""
    return _lire("acheteurs_test.csv", index_col="ID")


def acheteurs_apprentissage() -> "pd.DataFrame":
    """Les quatorze clients fictifs dont l'arbre est tiré."""
    return _lire("acheteurs_apprentissage.csv", index_col="ID")


def medicaments() -> MatriceConfusion:
    """Les 400 prescriptions du chapitre 3.

    Une des trois premières cases de la ligne Produit-X, illisible dans la source, est prise nulle.
    """
    effectifs = [
        [35, 0, 0, 0, 7],
        [0, 30, 0, 0, 2],
        [0, 0, 46, 0, 0],
        [0, 0, 0, 114, 9],
        [0, 1, 1, 3, 152],
    ]
    return MatriceConfusion(effectifs, classes=[f"Produit-{lettre}" for lettre in "ABCXY"])


def classifieurs() -> tuple[MatriceConfusion, MatriceConfusion]:
    """Les deux classifieurs que le chapitre 6 départage."""
    return (
        MatriceConfusion.binaire(vp=45, fn=5, fp=10, vn=40, classes=(True, False)),
        MatriceConfusion.binaire(vp=35, fn=15, fp=5, vn=45, classes=(True, False)),
    )


def manchots() -> "pd.DataFrame":
    """Les manchots de l'archipel Palmer : trois espèces et leurs mensurations."""
    return _lire("manchots.csv")


def credit() -> "pd.DataFrame":
    """German Credit : 1 000 emprunteurs, bons ou mauvais payeurs."""
    return _lire("credit.csv")


def credit_avec_risque() -> "pd.DataFrame":
    """Les mêmes, avec le `risque` hors pli que leur donne la régression du chapitre 11."""
    return credit().join(_lire("credit_risque.csv"))


def caravane() -> "pd.DataFrame":
    """CoIL 2000 : 5 822 clients d'un assureur, dont 348 ont assuré une caravane."""
    return _lire("caravane.csv")


def exemple_de_fichier() -> Path:
    """Le chemin du fichier des emprunteurs, à donner à `lire_exemples`."""
    return DONNEES / "credit.csv"


def exemple_predictions() -> Path:
    """Le chemin d'un fichier de 300 prédictions fictives, à donner à `evaluer`."""
    return DONNEES / "exemple_predictions.csv"


def _lire(fichier: str, index_col: str | None = None) -> "pd.DataFrame":
    import pandas as pd

    return pd.read_csv(DONNEES / fichier, index_col=index_col)
