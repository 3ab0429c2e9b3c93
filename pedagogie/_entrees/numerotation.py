"""Numéroter vite une longue colonne d'étiquettes. Rien ici n'est à connaître pour le cours."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray


def numeroter(suite: Any) -> tuple[NDArray[np.intp], list[Any]]:
    """Le numéro de chaque étiquette, -1 si elle manque, et l'étiquette de chaque numéro.

    >>> numeroter(["b", "a", None, "b"])
    (array([ 0,  1, -1,  0]), ['b', 'a'])
    """
    if isinstance(suite, list):
        with suppress(TypeError, ValueError):  # des booléens ou de petits entiers : un octet chacun
            octets = bytearray(suite)
            codes, vus = numeroter(np.frombuffer(octets, np.uint8))
            return codes, [suite[octets.index(octet)] for octet in vus]
        suite = np.fromiter(suite, dtype=object)  # sans conversion : 1 ne devient pas "1"
    elif isinstance(suite, np.ndarray) and suite.dtype.kind == "U":
        # Chercher chaque texte parmi ceux d'un échantillon évite d'en faire un objet de Python.
        textes = np.unique(suite[:: len(suite) // 500 + 1])
        codes = textes.searchsorted(suite)
        if len(oublies := suite[textes.take(codes, mode="clip") != suite]):
            textes = np.union1d(textes, oublies)
            codes = textes.searchsorted(suite)
        return codes, textes.tolist()
    elif not isinstance(suite, np.ndarray):
        suite = getattr(suite, "array", suite)
        if isinstance(suite, pd.arrays.NumpyExtensionArray):
            suite = np.asarray(suite)
    # Une petite table de hachage reste dans le cache du processeur ; elle grandit au besoin.
    codes, valeurs = pd.factorize(suite, size_hint=64)
    return codes, valeurs.tolist()
