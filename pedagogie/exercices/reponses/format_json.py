"""Le relevé d'une réponse : n'importe quel objet, ramené à des types que JSON conserve.

Le correcteur ne juge que des relevés. Une copie enregistrée reçoit donc le même verdict que la
réponse dans le notebook. Ce format est stocké : `docs/formats.md` le décrit.
"""

import re
from collections.abc import Mapping
from decimal import Decimal
from math import isinf, isnan
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ...affichage.francais import nombre
from ...couts import MatriceCouts
from ...matrice import MatriceConfusion
from ...proportion import NON_DEFINI

ReponseJson = Any
TEXTE_MAX = 20_000
VALEURS_MAX = 5_000


def en_json(objet: object) -> ReponseJson:
    """Le relevé d'un objet ; `None` tient la place de ce qui n'est pas rempli.

    >>> en_json([np.float64(2), ..., (0, 897), float("nan"), print])[:4]
    [2, None, {'tuple': [0, 897]}, 'non défini']
    """
    try:
        return _relever(objet, [VALEURS_MAX], 0)
    except Exception:  # un objet d'étudiant peut échouer de toutes les façons
        return {"objet": type(objet).__name__}


def _relever(objet: Any, reste: list[int], profondeur: int) -> ReponseJson:
    reste[0] -= max(1, objet.size) if isinstance(objet, np.ndarray | pd.DataFrame) else 1
    if reste[0] < 0 or profondeur > 5:
        raise OverflowError

    def suite(elements: Any) -> list[ReponseJson]:
        return [_relever(element, reste, profondeur + 1) for element in elements]

    match objet:
        case _ if objet is ... or objet is None:
            return None
        case _ if objet is pd.NA:
            return NON_DEFINI
        case bool() | np.bool_():
            return bool(objet)
        case str():
            return objet[:TEXTE_MAX].encode(errors="replace").decode()
        case Real() | Decimal():
            x = float(objet)
            if isnan(x) or isinf(x):
                return NON_DEFINI if isnan(x) else nombre(x)
            if isinstance(objet, np.float32 | np.float16):
                x = float(str(objet))  # sans les décimales qu'invente la conversion
            return int(x) if x.is_integer() and abs(x) < 2**53 else x
        case MatriceConfusion() | MatriceCouts(classes=tuple()):
            return _relever(objet.tableau, reste, profondeur)
        case MatriceCouts():
            return suite(map(list, objet.valeurs))
        case pd.DataFrame():
            cases = suite(objet.to_numpy().tolist())
            if all(isinstance(axe, pd.RangeIndex) and axe.name is None for axe in objet.axes):
                return cases
            return {"lignes": suite(objet.index), "colonnes": suite(objet.columns), "cases": cases}
        case np.ndarray() if objet.ndim == 0:
            return _relever(objet[()], reste, profondeur + 1)
        case tuple():
            return {"tuple": suite(objet)}
        case list() | np.ndarray() | pd.Series() | pd.api.extensions.ExtensionArray():
            return suite(objet)
        case Mapping():
            return {"cles": suite(objet), "valeurs": suite(objet.values())}
    return {"objet": type(objet).__name__}


def elements(reponse_json: ReponseJson) -> list[ReponseJson] | None:
    """Les éléments d'une liste ou d'un tuple ; `None` pour tout autre relevé."""
    match reponse_json:
        case list(suite) | {"tuple": list(suite)}:
            return suite
    return None


def est_vide(reponse_json: ReponseJson) -> bool:
    """Rien n'a été rempli : `...`, un texte blanc, ou une liste qui ne contient que cela."""
    if (suite := elements(reponse_json)) is not None:
        return all(map(est_vide, suite))
    return reponse_json is None or (
        isinstance(reponse_json, str) and reponse_json.strip() in ("", "...", "…")
    )


def montrer(reponse_json: ReponseJson, limite: int = 200) -> str:
    """Le relevé en une ligne de texte."""
    match reponse_json:
        case None:
            texte = "..."
        case float():
            texte = nombre(reponse_json, 6)
        case int():
            texte = str(reponse_json).replace("-", "−")
        case {"tuple": [int(entiere), int(decimale)]}:
            texte = f"{entiere},{decimale}"
        case list(suite) | {"tuple": list(suite)} | {"cases": list(suite)}:
            textes = [montrer(element) for element in suite]
            decimaux = any(re.search(r",\d", texte) for texte in textes)
            texte = "[" + ("\u00a0; " if decimaux else ", ").join(textes) + "]"
        case {"cles": list(cles), "valeurs": list(valeurs)}:
            texte = " ; ".join(
                f"{montrer(c)} = {montrer(v)}" for c, v in zip(cles, valeurs, strict=False)
            )
        case {"objet": nom}:
            texte = f"un objet de type {nom}"
        case _:
            texte = str(reponse_json)
    return texte if len(texte) <= limite else texte[:limite] + "…"
