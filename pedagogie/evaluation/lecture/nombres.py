"""Des scores tels qu'on les a tapés : 0.85, 0,85 ou 85 %."""

import re
from math import nan
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..._entrees.colonnes import flottant_de
from ..._entrees.graphies import en_nombre, est_absente
from ..._entrees.refus import Refus, citer
from .table import Table

_MILLIERS = re.compile(r"\s*[+-]?[1-9]\d{0,2}[.,]\d{3}\s*")
_ENTIER = re.compile(r"\s*[+-]?\d{0,3}\s*")


def lire_les_scores(table: Table, ignorer: bool) -> NDArray[np.floating[Any]]:
    """Un nombre fini par exemple. Avec `ignorer`, les exemples sans score sont écartés."""
    colonne, nom = table.colonnes["score"], table.nom("score")
    if pd.api.types.is_numeric_dtype(colonne):
        scores = colonne.to_numpy(flottant_de(colonne), na_value=nan)
    else:
        textes = [str(v).lstrip("*") for v in colonne.tolist()]  # Weka étoile la classe prédite
        scores = np.fromiter(map(en_nombre, textes), float, len(textes))
        if (douteux := ambigus(textes)).any():
            raise Refus(
                f"Dans la colonne {nom}, {citer([textes[douteux.argmax()]])} est ambigu "
                f"({table.situer(douteux)}) : milliers ou décimales ? Écrivez les scores sans "
                "séparateur de milliers, et avec un même signe décimal."
            )
    if ignorer:
        absents = np.isnan(scores)
        absents[absents] = [pd.isna(v) or est_absente(v) for v in colonne[absents]]
        table.ecarter(absents, f"Sans score dans {nom}, exemples écartés")
        scores = scores[~absents]
    if (fautifs := ~np.isfinite(scores)).any():
        premier = table.colonnes["score"][fautifs].iloc[0]
        option = table.demande.option
        if pd.isna(premier) or est_absente(premier):
            raise Refus(
                f"Il manque un score dans la colonne {nom} ({table.situer(fautifs)}). "
                f"Complétez-la, ou écartez ces exemples avec {option('score')} et "
                f"{option('manquants', 'ignorer')}."
            )
        raise Refus(
            f"La colonne {nom} doit contenir des nombres finis, et non {citer([premier])} "
            f"({table.situer(fautifs)})."
        )
    return scores


def ambigus(textes: list[str]) -> NDArray[np.bool_]:
    """À côté de 0.5, ou parmi des entiers comme 987, on ne sait pas si 1,234 vaut mille ou un.

    >>> ambigus(["987", "1,234"]).tolist(), ambigus(["9,87", "1,234"]).tolist()
    ([False, True], [False, False])
    """
    tout = "".join(textes)
    # Des mesures au millième, elles, ne tombent presque jamais juste.
    entiers = all(_MILLIERS.fullmatch(t) or _ENTIER.fullmatch(t) for t in textes) and (
        10 * sum(texte.strip().isdigit() for texte in textes) > len(textes)
    )
    if entiers or ("," in tout and "." in tout):
        return np.array([bool(_MILLIERS.fullmatch(texte)) for texte in textes], bool)
    return np.zeros(len(textes), bool)
