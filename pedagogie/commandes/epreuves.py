"""Les options des trois usages d'un sujet : un devoir, un examen, une banque pour Moodle."""

import re
import secrets
from argparse import ArgumentParser, Namespace
from pathlib import Path

from .._entrees.refus import Refus
from .._entrees.ressources import CHAPITRES
from ..enseignant.exports.selection import lire_chapitres

EDITIONS = {
    "examen": "un sujet d'examen en PDF, en plusieurs variantes, et le corrigé de chacune",
    "moodle": "une banque de questions pour Moodle, avec assez de tirages pour une classe",
}


def declarer(editions: dict[str, ArgumentParser]) -> None:
    for nom in EDITIONS:
        declarer_le_tirage(editions[nom])
        editions[nom].add_argument(
            "--sujet", type=Path, metavar="SUJET", help="votre notebook, dont le code est exécuté"
        )
    option = editions["examen"].add_argument
    option("--variantes", type=int, default=2, metavar="N", help="de 1 à 6 (par défaut 2)")
    option("--rattrapage", type=Path, metavar="SUJET", help="éviter les questions de ce sujet")
    option("--etablissement", default="", metavar="TEXTE", help="pour l'en-tête")
    option("--date", default="", metavar="TEXTE", help="comme « 12 janvier 2027 »")
    option("--duree", default="", metavar="TEXTE", help="comme « 1 h 30 » (par défaut, estimée)")
    option(
        "--documents", default="", metavar="TEXTE", help="ce qui est autorisé (par défaut, rien)"
    )
    option("--anonyme", action="store_true", help="demander un numéro d'anonymat, et pas de nom")
    editions["moodle"].add_argument(
        "--tirages", type=int, default=30, metavar="N", help="par question, de 1 à 100 (défaut 30)"
    )


def lire(options: Namespace) -> None:
    if options.sujet and (options.chapitres or getattr(options, "rattrapage", None)):
        raise Refus("--sujet fixe déjà les questions : retirez --chapitres et --rattrapage.")
    lire_le_tirage(options)


def declarer_le_tirage(analyseur: ArgumentParser) -> None:
    option = analyseur.add_argument
    option("--chapitres", metavar="LISTE", help="comme 2,5-7 (par défaut 1-6)")
    option("--graine", metavar="G", help="le mot qui fixe les tirages (par défaut, pris au hasard)")


def lire_le_tirage(options: Namespace) -> None:
    """À défaut de graine, en prend une qu'un étudiant ne devinera pas."""
    if options.graine is not None and not re.fullmatch(r"[\w.-]{1,60}", options.graine):
        raise Refus("La graine est un mot sans espace, comme 2027 ou groupe-A.")
    options.graine = options.graine or secrets.token_hex(4)
    liste = "1-6" if options.chapitres is None else options.chapitres
    options.chapitres = lire_chapitres(liste, CHAPITRES)
