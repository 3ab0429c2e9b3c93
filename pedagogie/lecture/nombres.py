"""Des scores tels qu'on les a tapés : 0.85, 0,85 ou 85 %."""

import re
from math import nan

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..refus import Refus, citer
from .classes import est_absente
from .table import Table

_MILLIERS = re.compile(r"\s*[+-]?[1-9]\d{0,2}[.,]\d{3}\s*")


def en_nombre(valeur: object) -> float:
    """Le nombre écrit, ou NaN.

    >>> en_nombre("0,5"), en_nombre("12,5 %"), en_nombre("haut")
    (0.5, 0.125, nan)
    """
    texte = "".join(str(valeur).split()).replace(",", ".").replace("−", "-").replace("%", "e-2")
    try:
        return float(texte)
    except ValueError:
        return nan


def lire_les_scores(table: Table, ignorer: bool) -> NDArray[np.float64]:
    """Un nombre fini par exemple. Avec `ignorer`, les exemples sans score sont écartés."""
    colonne, nom = table.colonnes["score"], table.nom("score")
    if pd.api.types.is_numeric_dtype(colonne):
        scores = colonne.to_numpy(float, na_value=nan)
    else:
        textes = colonne.astype(str).fillna("").tolist()
        scores = np.fromiter(map(en_nombre, textes), float, len(textes))
        _refuser_les_milliers(table, textes)
    if ignorer:
        absents = np.isnan(scores)
        absents[absents] = [pd.isna(v) or est_absente(v) for v in colonne[absents]]
        table.ecarter(absents, f"Sans score dans {nom}, exemples écartés")
        scores = scores[~absents]
    if (fautifs := ~np.isfinite(scores)).any():
        premier = table.colonnes["score"][fautifs].iloc[0]
        if pd.isna(premier) or est_absente(premier):
            raise Refus(
                f"Il manque un score dans la colonne {nom} ({table.situer(fautifs)}). "
                "Complétez-la, ou écartez ces exemples avec --manquants ignorer."
            )
        raise Refus(
            f"La colonne {nom} doit contenir des nombres finis, et non {citer([premier])} "
            f"({table.situer(fautifs)})."
        )
    return scores


def _refuser_les_milliers(table: Table, textes: list[str]) -> None:
    """À côté de 0.5, on ne sait pas si 1,234 vaut mille ou un."""
    tout = "".join(textes)
    if "," in tout and "." in tout:
        douteux = np.array([bool(_MILLIERS.fullmatch(texte)) for texte in textes])
        if douteux.any():
            raise Refus(
                f"La colonne {table.nom('score')} mêle points et virgules : "
                f"{citer([textes[douteux.argmax()]])} est ambigu ({table.situer(douteux)}). "
                "Écrivez les scores sans séparateur de milliers."
            )
