"""La course du curseur d'un seuil : des positions rondes, sur un axe que les scores remplissent."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from .._entrees.refus import Refus
from ..couts import MatriceCouts
from ..scores import Scores
from .repere import graduer

CRANS = 100


class Course(NamedTuple):
    seuils: tuple[float, ...]
    depart: float
    graduations: tuple[float, ...]
    logarithmique: bool


def _arrondir(valeur: float, chiffres: int) -> float:
    return float(f"{valeur:.{chiffres}g}")


def choisir_la_course(s: Scores, couts: MatriceCouts) -> Course:
    """De « tout est prédit positif » à « rien ne l'est », en passant par le seuil théorique."""
    scores = np.concatenate([s.positifs, s.negatifs])
    bas, mediane, haut = np.quantile(scores, [0, 0.5, 1]).tolist()
    if max(-bas, haut) > 1e9 or 0 < haut - bas < 1e-6 * max(1, -bas, haut):
        raise Refus("Ces scores sont trop grands ou trop serrés pour un axe : changez d'échelle.")
    probabilites = bas >= 0 and haut <= 1
    # Quand les positifs sont rares, les probabilités se tassent près de zéro.
    logarithmique = probabilites and haut / 1000 < mediane < haut / 6
    if logarithmique:
        debut = max(bas, haut / 1000)
        seuils = {0, *(_arrondir(x, 2) for x in np.geomspace(debut, haut, CRANS))}
        rondes = [k / 10**n for n in range(10, -1, -1) for k in (1, 3)]
        graduations = tuple(x for x in rondes if 1.2 * debut < x <= haut)
    else:
        # Des probabilités gardent leur axe de 0 à 1, sauf si elles n'en occupent qu'une partie.
        debut, fin = (0, 1) if probabilites and haut - bas > 0.5 else (bas, haut)
        seuils = set(graduer(debut, fin, CRANS))
        graduations = tuple(x for x in graduer(debut, fin, 5) if min(seuils) <= x <= max(seuils))
    *_, avant, dernier = tries = sorted(seuils)
    depart = 0 if bas < 0 < haut else tries[len(tries) // 2]
    if dernier <= haut:
        seuils.add(round(2 * dernier - avant, 12))
    with suppress(Refus):  # tous les coûts n'ont pas de seuil théorique
        if probabilites and tries[0] < couts.seuil_theorique < dernier:
            seuils.add(_arrondir(couts.seuil_theorique, 3))
    return Course(tuple(sorted(seuils)), depart, graduations, logarithmique)
