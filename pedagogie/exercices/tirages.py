"""Les questions des devoirs et de l'entraînement, dont les chiffres viennent d'une table.

Une table publiée ne change jamais : un devoir en cours garderait sinon son sujet, mais pas sa note.
"""

import json
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from ..refus import Refus, citer
from .calcul import Chiffree
from .modeles import MODELES
from .question import Question

__all__ = ["MODELES", "VERSION", "fichier", "table", "tirage", "tirer"]

VERSION = 1


def fichier(version: int) -> Path:
    return Path(__file__).with_name(f"tirages-{version}.json")


@cache
def table(version: int = VERSION) -> dict[str, list[list[Any]]]:
    """Pour chaque modèle de question, les chiffres de tous ses tirages."""
    if version not in range(1, VERSION + 1):
        raise Refus(f"La table de tirages {version!r} est inconnue : mettez pedagogie à jour.")
    tirages: dict[str, list[list[Any]]] = json.loads(fichier(version).read_bytes())
    return tirages


@lru_cache(maxsize=8192)
def tirage(id: str, rang: int, version: int = VERSION) -> Chiffree:
    """La question que donne une ligne de la table."""
    return MODELES[id].poser(table(version)[id][rang])


def tirer(id: str, *, graine: str, numero: str, version: int = VERSION) -> Question:
    """La question de cet étudiant : toujours la même, sur toute machine."""
    if id not in table(version):
        raise Refus(f"Il n'y a pas de question « {id} ». Il y a {citer(table(version), 60)}.")
    condense = sha256(json.dumps([str(graine), str(numero), id]).encode()).digest()
    return tirage(id, int.from_bytes(condense) % len(table(version)[id]), version)
