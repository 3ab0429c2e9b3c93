"""Les notebooks qu'exporte une édition : ceux d'un dossier, ou seulement quelques chapitres."""

import re
from collections.abc import Collection
from pathlib import Path

from ..._entrees.refus import Refus


def numero(fichier: Path) -> int | None:
    """Le nombre par lequel commence le nom d'un notebook."""
    debut = re.match(r"\d+", fichier.name)
    return int(debut[0]) if debut else None


def notebooks(dossier: Path, chapitres: str | None = None) -> list[Path]:
    """Les notebooks d'un dossier : les numérotés dans leur ordre, puis les autres."""
    trouves = [f for f in dossier.iterdir() if f.suffix == ".ipynb" and f.name[0] != "."]
    if not trouves:
        raise Refus(f"Il n'y a aucun notebook (.ipynb) dans {dossier}.")
    if chapitres is not None:
        connus = {n for n in map(numero, trouves) if n is not None}
        if not connus:
            raise Refus(
                f"Aucun nom de notebook ne commence par un numéro dans {dossier}. "
                "Numérotez-les, ou retirez --chapitres."
            )
        voulus = lire_chapitres(chapitres, connus)
        trouves = [f for f in trouves if numero(f) in voulus]
    return sorted(trouves, key=lambda f: (numero(f) is None, numero(f), f.name))


def lire_chapitres(liste: str, connus: Collection[int]) -> list[int]:
    """Les chapitres connus que désigne une liste.

    >>> lire_chapitres("5-8, 2", [1, 2, 5, 6, 8])
    [2, 5, 6, 8]
    """
    chapitres: set[int] = set()
    for morceau in liste.split(","):
        bornes = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", morceau)
        if bornes:
            premier, dernier = int(bornes[1]), int(bornes[2] or bornes[1])
        if not bornes or premier > dernier or premier not in connus or dernier not in connus:
            raise Refus(
                f"--chapitres attend des numéros de chapitres, de {min(connus)} à {max(connus)}, "
                f"comme 1-6 ou 2,5-7, et non «\u00a0{liste}\u00a0»."
            )
        chapitres |= {n for n in connus if premier <= n <= dernier}
    return sorted(chapitres)
