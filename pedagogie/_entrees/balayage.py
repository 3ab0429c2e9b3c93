"""La voie rapide des scores : tous les seuils en une passe, au lieu d'une matrice par seuil."""

from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Balayage(NamedTuple):
    """Les seuils décroissants, avec leurs VP et leurs FP. À l'infini, rien n'est positif."""

    seuils: NDArray[np.float64]
    vp: NDArray[np.intp]
    fp: NDArray[np.intp]

    def paires_bien_ordonnees(self) -> float:
        """Chaque négatif est battu par les positifs déjà retenus, et à moitié par ses ex æquo."""
        negatifs = np.diff(self.fp)
        return int(negatifs @ self.vp[:-1] + negatifs @ self.vp[1:]) / 2


def trier(scores: NDArray[np.float64], retenus: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Les scores retenus, triés et en lecture seule."""
    part = scores.compress(retenus)
    part.sort()
    part.flags.writeable = False
    return part


def balayer(positifs: NDArray[np.float64], negatifs: NDArray[np.float64]) -> Balayage:
    """Descend les scores des deux classes, déjà triés, en comptant ceux qui sont passés."""
    tous = np.concatenate([positifs, negatifs, [inf]])
    ordre = tous.argsort(kind="stable")[::-1]  # une simple fusion : les deux parts sont triées
    seuils, vp = tous[ordre], np.cumsum(ordre < len(positifs), dtype=np.intp)
    # Un seuil retient tous les ex æquo : on s'arrête au dernier de chaque groupe.
    retenus = np.flatnonzero(np.append(seuils[1:] != seuils[:-1], True))
    if len(retenus) < len(seuils):
        seuils, vp = seuils[retenus], vp[retenus]
    return Balayage(seuils, vp, np.subtract(retenus, vp, out=retenus))
