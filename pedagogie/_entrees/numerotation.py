"""Numéroter vite une longue colonne d'étiquettes. Rien ici n'est à connaître pour le cours."""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

Numerotation = tuple[NDArray[np.intp], list[Any]]


def numeroter(suite: Any) -> Numerotation:
    """Le numéro de chaque étiquette, -1 si elle manque, et l'étiquette de chaque numéro.

    >>> numeroter(["b", "a", None, "b"])
    (array([ 0,  1, -1,  0]), ['b', 'a'])
    """
    if isinstance(suite, list):
        return _une_liste(suite)
    if isinstance(suite.dtype, np.dtype) and suite.dtype.kind in "biu":
        return _des_entiers(np.asarray(suite))
    if isinstance(suite, np.ndarray) and suite.dtype.kind == "U":
        return _des_textes(suite)
    return _par_hachage(suite)


def _une_liste(suite: list[Any]) -> Numerotation:
    with suppress(TypeError, ValueError):  # des booléens ou de petits entiers : un octet chacun
        octets = bytearray(suite)
        codes, vus = _des_entiers(np.frombuffer(octets, np.uint8))
        return codes, [suite[octets.index(octet)] for octet in vus]
    if len(suite) < 1000 and set(map(type, suite)) == {str}:  # sans attendre que pandas se charge
        rangs = {texte: rang for rang, texte in enumerate(dict.fromkeys(suite))}
        return np.fromiter(map(rangs.get, suite), np.intp), list(rangs)
    return _par_hachage(np.fromiter(suite, dtype=object))  # sans conversion : 1 ne devient pas "1"


def _des_entiers(suite: NDArray[Any]) -> Numerotation:
    """Des entiers voisins sont presque leurs propres numéros."""
    bas, haut = int(suite.min()), int(suite.max())
    if not -1000 < bas <= haut < 1000:
        return _par_hachage(suite)
    codes = np.subtract(suite, bas, dtype=np.intp) if bas else suite.astype(np.intp, copy=False)
    vus = np.bincount(codes) > 0 if haut - bas > 1 else np.ones(haut - bas + 1, bool)
    if not vus.all():
        codes = (vus.cumsum() - 1)[codes]
    return codes, (np.flatnonzero(vus) + bas).astype(suite.dtype).tolist()


def _des_textes(suite: NDArray[np.str_]) -> Numerotation:
    """Chercher chaque texte parmi ceux d'un échantillon évite d'en faire un objet de Python."""
    textes = np.unique(suite[:: len(suite) // 500 + 1])
    codes = textes.searchsorted(suite)
    if len(oublies := suite[textes.take(codes, mode="clip") != suite]):
        textes = np.union1d(textes, oublies)
        codes = textes.searchsorted(suite)
    return codes, textes.tolist()


def _par_hachage(suite: Any) -> Numerotation:
    import pandas as pd

    suite = getattr(suite, "array", suite)
    if isinstance(suite, pd.arrays.NumpyExtensionArray):
        suite = np.asarray(suite)
    # Une petite table de hachage reste dans le cache du processeur ; elle grandit au besoin.
    codes, valeurs = pd.factorize(suite, size_hint=64)
    return codes, valeurs.tolist()
