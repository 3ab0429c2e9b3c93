"""Les options communes à un devoir et à un examen : leurs chapitres, et leur graine."""

import re
import secrets
from argparse import ArgumentParser, Namespace

from .._entrees.refus import Refus
from .._entrees.ressources import CHAPITRES

EDITIONS = {
    "examen": "un sujet d'examen en PDF, en plusieurs variantes, et le corrigé de chacune",
}


def declarer(editions: dict[str, ArgumentParser]) -> None:
    declarer_le_tirage(editions["examen"])
    option = editions["examen"].add_argument
    option("--variantes", type=int, default=2, metavar="N", help="de 1 à 6 (par défaut 2)")


def lire(options: Namespace) -> None:
    options.chapitres, options.graine = (
        lire_chapitres(options.chapitres),
        lire_graine(options.graine),
    )


def declarer_le_tirage(analyseur: ArgumentParser) -> None:
    option = analyseur.add_argument
    option("--chapitres", default="1-6", metavar="LISTE", help="comme 2,5-7 (par défaut 1-6)")
    option("--graine", metavar="G", help="le mot qui fixe les tirages (par défaut, pris au hasard)")


def lire_graine(graine: str | None) -> str:
    """La graine donnée ; à défaut, une graine qu'un étudiant ne devinera pas."""
    if graine is not None and not re.fullmatch(r"[\w.-]{1,60}", graine):
        raise Refus("La graine est un mot sans espace, comme 2027 ou groupe-A.")
    return graine or secrets.token_hex(4)


def lire_chapitres(liste: str) -> list[int]:
    """Les chapitres d'une liste.

    >>> lire_chapitres("5-6, 2")
    [2, 5, 6]
    """
    chapitres: set[int] = set()
    for morceau in liste.split(","):
        bornes = re.fullmatch(r"\s*(\d\d?)\s*(?:[-–]\s*(\d\d?)\s*)?", morceau)
        suite = set(range(int(bornes[1]), int(bornes[2] or bornes[1]) + 1)) if bornes else set()
        if not suite or not suite <= set(CHAPITRES):
            raise Refus(
                f"--chapitres attend des numéros de 1 à {max(CHAPITRES)}, comme 1-6 ou 2,5-7, "
                f"et non « {liste} »."
            )
        chapitres |= suite
    return sorted(chapitres)
