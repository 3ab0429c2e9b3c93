"""Noter un lot de copies, et écrire tous ses résultats."""

from collections.abc import Callable
from pathlib import Path

from ..._entrees.refus import Refus, citer
from ...cours.carnet import cellules
from ..devoir.sujet import Sujet, lire_sujet
from .bac_a_sable import BacASable
from .bulletin import Bulletin
from .classe import page_de_la_classe
from .classeur import Classeur
from .correction import corriger
from .moodle import Feuille
from .rendus import SIGNATURE, lire_rendus
from .retours import ecrire_les_retours

_PRODUITS = "notes.xlsx", "classe.html", "retours", "retours.zip", "moodle.csv"
# Si le sujet emploie ce mot, le bac à sable charge ce module une fois pour toutes les copies.
_MODULES = {
    "widgets": "pedagogie.widgets",
    "figures": "pedagogie.affichage.figures",
    "matplotlib": "matplotlib.pyplot",
    "sklearn": "sklearn.metrics",
}


def noter(
    source: Path,
    chemin_du_sujet: Path,
    sortie: Path,
    moodle: Path | None = None,
    reexecuter: bool = False,
    progression: Callable[[int], Callable[[], None]] = lambda total: lambda: None,
) -> tuple[list[Bulletin], list[str]]:
    """Les bulletins, et ce qu'il faut dire du lot. Un refus vient avant toute écriture."""
    _proteger(source, sortie, moodle)
    personnels = [chemin_du_sujet, sortie, *filter(None, [moodle])]
    rendus = lire_rendus(source, personnels)
    feuille = Feuille(moodle) if moodle else None
    sujet = lire_sujet(chemin_du_sujet)
    classeur = Classeur(sortie / "notes.xlsx", sujet)
    with BacASable([source, *personnels], _a_charger(sujet)) as bac:
        if reexecuter and not bac.disponible:
            raise Refus("--reexecuter demande Linux et un bubblewrap qui fonctionne.")
        bulletins = corriger(rendus, sujet, bac, reexecuter, progression(len(rendus)))
    if feuille:
        feuille.rapprocher(bulletins)
    classeur.reprendre(bulletins)
    sortie.mkdir(parents=True, exist_ok=True)
    (sortie / SIGNATURE).touch()
    classeur.enregistrer(bulletins)
    avis = []
    if feuille:
        (sortie / "moodle.csv").write_bytes(feuille.remplir(bulletins))
        avis = feuille.avis
    elif (sortie / "moodle.csv").exists():
        avis = ["moodle.csv n'est pas mis à jour : relancez avec --moodle avant de le déposer."]
    ecrire_les_retours(bulletins, sortie)
    (sortie / "classe.html").write_bytes(
        page_de_la_classe(bulletins, sujet).encode(errors="replace")
    )
    return bulletins, avis


def _proteger(source: Path, sortie: Path, moodle: Path | None) -> None:
    """Ni un rendu, ni un fichier de l'enseignant ne doit être écrasé."""
    produits = [(sortie / nom).resolve() for nom in _PRODUITS]
    lus = [chemin.resolve() for chemin in (source, moodle) if chemin]
    if sortie.resolve() == lus[0] or any(
        p == lu or p in lu.parents for p in produits for lu in lus
    ):
        raise Refus("Les résultats écraseraient ce qui est à lire : choisissez une autre --sortie.")
    deja_notee = (sortie / SIGNATURE).exists() or (sortie / "notes.xlsx").exists()
    if not deja_notee and (existants := [chemin.name for chemin in produits if chemin.exists()]):
        raise Refus(f"« {sortie} » contient déjà {citer(existants)} : changez de --sortie.")


def _a_charger(sujet: Sujet) -> list[str]:
    code = "\n".join(cellule.source for cellule in cellules(sujet.carnet))
    return [module for mot, module in _MODULES.items() if mot in code]
