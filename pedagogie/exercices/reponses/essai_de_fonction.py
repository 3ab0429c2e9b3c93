"""Appeler la fonction d'un étudiant, et noter ce qu'elle fait sans rien laisser échapper."""

import io
import sys
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from copy import deepcopy
from itertools import count
from time import monotonic
from types import FrameType
from typing import Any

from .format_json import ReponseJson, en_json

LIGNES_MAX = 200_000
SECONDES_MAX = 2

PANNES = {
    "ZeroDivisionError": "elle divise par zéro",
    "NameError": "elle emploie un nom qui n'est pas défini",
    "UnboundLocalError": "elle lit une variable avant de lui donner une valeur",
    "TypeError": "elle applique une opération à une valeur qui ne s'y prête pas",
    "IndexError": "elle lit au-delà de la fin d'une liste",
    "KeyError": "elle cherche une clé qui n'existe pas",
    "AttributeError": "elle demande à un objet une méthode ou un attribut qu'il n'a pas",
    "RecursionError": "elle s'appelle elle-même sans fin",
    "Interminable": "elle ne s'arrête pas",
    "Arguments": "elle n'a pas les paramètres demandés",
}


class Interminable(BaseException):
    """Hérite de BaseException pour traverser un `except Exception` de l'étudiant."""


def appeler(
    fonction: Callable[..., object],
    arguments: list[Any],
    espace: object,
    mesurer: Callable[[Any], object] | None = None,
) -> ReponseJson:
    """Ce que fait un appel, en JSON. Seul le code de l'espace de noms `espace` est surveillé."""
    lignes, fin = count(), monotonic() + SECONDES_MAX

    def surveiller(cadre: FrameType, *_: object) -> Any:
        if cadre.f_globals is not espace:
            return None
        pas = next(lignes)
        # L'horloge ne compte que dans une boucle : un import lent n'est pas une faute.
        if pas > LIGNES_MAX or (pas > 10_000 and monotonic() > fin):
            raise Interminable
        return surveiller

    arguments, traceur = deepcopy(arguments), sys.gettrace()
    with redirect_stdout(io.StringIO()) as sortie, warnings.catch_warnings(action="ignore"):
        sys.settrace(surveiller)
        try:
            resultat = fonction(*arguments)
            if mesurer and resultat is not None:
                resultat = mesurer(resultat)
        except (Exception, SystemExit, Interminable) as panne:
            a_l_appel = isinstance(panne, TypeError) and not getattr(
                panne.__traceback__, "tb_next", None
            )
            nom = (
                getattr(panne, "name", None)
                if isinstance(panne, NameError | AttributeError)
                else None
            )
            return {
                "panne": "Arguments" if a_l_appel else type(panne).__name__,
                "nom": en_json(nom),
            }
        finally:
            sys.settrace(traceur)
    if resultat is None:
        return {"rien": True, "affiche": bool(sortie.getvalue())}
    return {"valeur": en_json(resultat)}
