"""Les questions des devoirs et de l'entraînement, dont les chiffres viennent d'une table.

Une table publiée ne change jamais : un devoir en cours garderait sinon son sujet, mais pas sa note.
"""

import json
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from ..._entrees.refus import Refus, citer
from ...exercices.question import Question
from ...exercices.sortes.chiffree import Chiffree
from ..modeles import MODELES, THEMES

__all__ = ["MODELES", "VERSION", "fichier", "table", "tirage", "tirer"]

VERSION = 1


def fichier(version: int, chapitre: int) -> Path:
    return Path(__file__).with_name(f"{version}-chapitre_{chapitre}.json")


@cache
def table(version: int = VERSION) -> dict[str, list[list[Any]]]:
    """Pour chaque modèle de question, les chiffres de tous ses tirages."""
    if version not in range(1, VERSION + 1):
        raise Refus(f"La table de tirages {version!r} est inconnue : mettez pedagogie à jour.")
    parts = filter(Path.exists, (fichier(version, chapitre) for chapitre in THEMES))
    return {id: lignes for part in parts for id, lignes in json.loads(part.read_bytes()).items()}


@lru_cache(maxsize=8192)
def tirage(id: str, rang: int, version: int = VERSION) -> Chiffree[Any]:
    """La question que donne une ligne de la table."""
    return MODELES[id].poser(table(version)[id][rang])


def tirer(id: str, *, graine: str, numero: str, version: int = VERSION) -> Question:
    """La question de cet étudiant : toujours la même, sur toute machine."""
    if id not in table(version):
        raise Refus(f"Il n'y a pas de question « {id} ». Il y a {citer(table(version), 60)}.")
    condense = sha256(json.dumps([str(graine), str(numero), id]).encode()).digest()
    return tirage(id, int.from_bytes(condense) % len(table(version)[id]), version)
