"""La courbe ROC entière et son aire, face à scikit-learn.

scikit-learn calcule l'aire sur sa courbe, sans trier une seconde fois : c'est sa voie la plus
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
from sklearn.metrics import auc, roc_curve

from pedagogie import Scores
from pedagogie.affichage.francais import nombre

DECIMALES = {"distincts": 15, "arrondis au centième": 2}
CONTENANTS = {"liste": np.ndarray.tolist, "ndarray": np.asarray, "Series": pd.Series}


def avec_pedagogie(y: Any, score: Any) -> list[Any]:
    s = Scores(reel=y, score=score)
    courbe = s.tableau
    return [courbe["taux_de_faux_positifs"], courbe["rappel"], s.auc]


def avec_scikit_learn(y: Any, score: Any) -> list[Any]:
    faux_positifs, rappel, _ = roc_curve(y, score, drop_intermediate=False)
    return [faux_positifs, rappel, auc(faux_positifs, rappel)]


RIVAUX = {"pedagogie": avec_pedagogie, "scikit-learn": avec_scikit_learn}


def lignes(tailles: list[int], tours: int) -> Iterator[dict[str, str]]:
    hasard = np.random.default_rng(0)
    for taille, genre, contenant in product(tailles, DECIMALES, CONTENANTS):
        probabilites = hasard.beta(2, 5, taille)
        reel = (hasard.random(taille) < probabilites).astype(int)
        y, score = map(CONTENANTS[contenant], (reel, probabilites.round(DECIMALES[genre])))
        appels = {nom: partial(rival, y, score) for nom, rival in RIVAUX.items()}
        np.testing.assert_allclose(*(np.hstack(appel()) for appel in appels.values()), rtol=1e-9)
        cas = {"Lignes": nombre(taille), "Scores": genre, "Entrée": contenant}
        yield cas | colonnes(chronometrer(appels, tours))


if __name__ == "__main__":
    analyseur = argparse.ArgumentParser(description=__doc__)
    analyseur.add_argument("--lignes", type=int, nargs="+", default=[200, 1_000_000])
    analyseur.add_argument("--tours", type=int, default=5)
    options = analyseur.parse_args()
    imprimer(lignes(options.lignes, options.tours))
