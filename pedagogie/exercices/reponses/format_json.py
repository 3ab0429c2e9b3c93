"""Une réponse en JSON : n'importe quel objet, ramené à des types que JSON conserve.

Le correcteur ne juge que ce JSON. Une copie enregistrée reçoit donc le même verdict que la
réponse dans le notebook. Ce format est stocké : `docs/formats.md` le décrit.
"""

import re
from collections.abc import Mapping
from decimal import Decimal
from math import isinf, isnan
from numbers import Real
from typing import Any

from ...affichage.francais import nombre
from ...couts import MatriceCouts
from ...matrice import MatriceConfusion
from ...proportion import NON_DEFINI

ReponseJson = Any
TEXTE_MAX = 20_000
VALEURS_MAX = 5_000


def en_json(objet: object) -> ReponseJson:
    """Un objet en JSON ; `None` tient la place de ce qui n'est pas rempli.

    >>> import numpy as np
    >>> en_json([np.float64(2), ..., (0, 897), float("nan"), print])[:4]
    [2, None, {'tuple': [0, 897]}, 'non défini']
    """
    try:
        return _convertir(objet, [VALEURS_MAX], 0)
    except Exception:  # un objet d'étudiant peut échouer de toutes les façons
        return {"objet": type(objet).__name__}


def _convertir(objet: Any, reste: list[int], profondeur: int) -> ReponseJson:
    reste[0] -= 1
    if reste[0] < 0 or profondeur > 5:
        raise OverflowError

    def suite(elements: Any) -> list[ReponseJson]:
        return [_convertir(element, reste, profondeur + 1) for element in elements]

    match objet:
        case _ if objet is ... or objet is None:
            return None
        case bool():
            return objet
        case str():
            return objet[:TEXTE_MAX].encode(errors="replace").decode()
        case Real() | Decimal():
            # Un `float32` passe par son écriture, sans les décimales qu'invente la conversion.
            x = float(str(objet) if getattr(objet, "itemsize", 8) < 8 else objet)
            if isnan(x) or isinf(x):
                return NON_DEFINI if isnan(x) else nombre(x)
            return int(x) if x.is_integer() and abs(x) < 2**53 else x
        case tuple():
            return {"tuple": suite(objet)}
        case list():
            return suite(objet)
        case Mapping():
            return {"cles": suite(objet), "valeurs": suite(objet.values())}
        case MatriceConfusion() | MatriceCouts(classes=tuple()):
            return _convertir(objet.tableau, reste, profondeur)
        case MatriceCouts():
            return suite(map(list, objet.valeurs))

    import numpy as np  # seulement ici : une réponse ordinaire se juge sans eux
    import pandas as pd

    if isinstance(objet, np.ndarray | pd.DataFrame) and objet.size > reste[0]:
        raise OverflowError
    match objet:
        case _ if objet is pd.NA:
            return NON_DEFINI
        case np.bool_():
            return bool(objet)
        case pd.DataFrame():
            cases = suite(objet.to_numpy().tolist())
            if all(isinstance(axe, pd.RangeIndex) and axe.name is None for axe in objet.axes):
                return cases
            return {"lignes": suite(objet.index), "colonnes": suite(objet.columns), "cases": cases}
        case np.ndarray() if objet.ndim == 0:
            return _convertir(objet[()], reste, profondeur + 1)
        case np.ndarray() | pd.Series() | pd.api.extensions.ExtensionArray():
            return suite(objet)
    return {"objet": type(objet).__name__}


def elements(reponse_json: ReponseJson) -> list[ReponseJson] | None:
    """Les éléments d'une liste ou d'un tuple ; `None` pour toute autre réponse."""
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
    """La réponse en une ligne de texte."""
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
