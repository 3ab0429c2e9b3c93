"""Écrire un seuil sans le trahir : arrondi vers le haut, il écarterait l'exemple qui le fixe."""

from math import floor, isfinite

from ..scores import Scores
from .francais import nombre


def seuil_lisible(s: Scores, seuil: float) -> str:
    """Le seuil avec trois décimales, ou ce qu'il en faut de plus pour garder la même matrice.

    >>> seuil_lisible(Scores(reel=[1, 0], score=[0.66666, 0.6661]), 0.66666)
    '0,6666'
    """
    if not isfinite(seuil * 1e17):
        return nombre(seuil)
    for decimales in range(3, 18):
        for court in (round(seuil, decimales), floor(seuil * 10**decimales) / 10**decimales):
            if s.matrice(court) == s.matrice(seuil):
                return nombre(court, decimales)
    return repr(seuil).replace(".", ",")
