"""Des étiquettes à la matrice et à ses principales mesures, face à scikit-learn, PyCM et pandas.

Chacun rend les effectifs, le taux de succès, puis le rappel et la précision de chaque classe.
Pour scikit-learn et pandas, ces mesures sont tirées de la matrice, ce qui est leur voie la plus
rapide.
"""

import argparse
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from chrono import chronometrer, colonnes, imprimer
from pycm import ConfusionMatrix
from sklearn.metrics import confusion_matrix

from pedagogie import MatriceConfusion
from pedagogie.affichage.francais import nombre

# Les classes sont triées, comme les rangent scikit-learn et pandas.
ETIQUETTES: dict[str, list[Any]] = {
    "booléens": [False, True],
    "entiers, 2 classes": [0, 1],
    "entiers, 5 classes": [1, 2, 3, 4, 5],
    "textes, 2 classes": ["malade", "sain"],
    "textes, 5 classes": [f"Produit-{lettre}" for lettre in "ABCXY"],
}
CONTENANTS = {"liste": np.ndarray.tolist, "ndarray": np.asarray, "Series": pd.Series}


def avec_pedagogie(y: Any, p: Any, classes: list[Any]) -> list[Any]:
    m = MatriceConfusion.depuis(reel=y, predit=p)
    binaires = [m.un_contre_tous(classe) for classe in classes]
    ordre = [m.classes.index(classe) for classe in classes]
    cases = [[m.effectifs[i][j] for j in ordre] for i in ordre]
    return [cases, m.taux_de_succes, [b.rappel for b in binaires], [b.precision for b in binaires]]


def mesurer(cases: Any) -> list[Any]:
    succes = cases.diagonal()
    return [cases, succes.sum() / cases.sum(), succes / cases.sum(1), succes / cases.sum(0)]


def avec_scikit_learn(y: Any, p: Any, classes: list[Any]) -> list[Any]:
    return mesurer(confusion_matrix(y, p))


def avec_pandas(y: Any, p: Any, classes: list[Any]) -> list[Any]:
    if isinstance(y, list):  # crosstab prendrait une liste pour une liste de colonnes
        y, p = pd.Series(y), pd.Series(p)
    return mesurer(pd.crosstab(y, p).to_numpy())


def avec_pycm(y: Any, p: Any, classes: list[Any]) -> list[Any]:
    if isinstance(y, pd.Series):  # PyCM n'accepte que les listes et les ndarray
        y, p = y.tolist(), p.tolist()
    m = ConfusionMatrix(y, p)
    return [m.to_array(), m.Overall_ACC, *([t[c] for c in m.classes] for t in (m.TPR, m.PPV))]


RIVAUX = {
    "pedagogie": avec_pedagogie,
    "scikit-learn": avec_scikit_learn,
    "PyCM": avec_pycm,
    "pandas": avec_pandas,
}


def lignes(tailles: list[int], tours: int) -> Iterator[dict[str, str]]:
    hasard = np.random.default_rng(0)
    for taille, (genre, classes), contenant in product(tailles, ETIQUETTES.items(), CONTENANTS):
        reel, autre = hasard.choice(classes, (2, taille))
        predit = np.where(hasard.random(taille) < 0.7, reel, autre)
        y, p = map(CONTENANTS[contenant], (reel, predit))
        appels = {nom: partial(rival, y, p, classes) for nom, rival in RIVAUX.items()}
        notre, *autres = (np.concatenate(appel(), axis=None) for appel in appels.values())
        for resultat in autres:
            np.testing.assert_allclose(notre, resultat, rtol=1e-12)
        cas = {"Lignes": nombre(taille), "Étiquettes": genre, "Entrée": contenant}
        yield cas | colonnes(chronometrer(appels, tours))


if __name__ == "__main__":
    analyseur = argparse.ArgumentParser(description=__doc__)
    analyseur.add_argument("--lignes", type=int, nargs="+", default=[200, 1_000_000])
    analyseur.add_argument("--tours", type=int, default=3)
    options = analyseur.parse_args()
    imprimer(lignes(options.lignes, options.tours))
