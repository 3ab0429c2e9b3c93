"""`pedagogie devoir` : un seul notebook pour toute la classe, et des chiffres pour chacun."""

import re
import secrets
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..refus import Refus
from ..ressources import CHAPITRES


def declarer(analyseur: ArgumentParser) -> None:
    option = analyseur.add_argument
    option("--sortie", type=Path, required=True, metavar="FICHIER", help="le notebook à écrire")
    option("--chapitres", default="1-6", metavar="LISTE", help="comme 2,5-7 (par défaut 1-6)")
    option("--graine", metavar="G", help="le mot qui fixe les tirages (par défaut, pris au hasard)")


def executer(o: Namespace) -> None:
    from ..affichage.francais import typographie
    from ..affichage.rendu import rendre
    from ..enseignant.carnet import ecrire_carnet
    from ..enseignant.redaction import rediger_le_devoir

    if o.sortie.suffix != ".ipynb":
        raise Refus("Le nom du devoir doit finir par .ipynb, comme devoir.ipynb.")
    if o.sortie.exists():
        raise Refus(f"« {o.sortie} » existe déjà, et sert peut-être à noter : changez de nom.")
    graine = secrets.token_hex(3) if o.graine is None else o.graine
    carnet = rediger_le_devoir(lire_chapitres(o.chapitres), graine)
    ecrire_carnet(carnet, o.sortie)
    nombre = sum(cellule["id"].startswith("reponse-") for cellule in carnet["cells"])
    mode_d_emploi = rendre(
        "devoir/mode_d_emploi.txt", fichier=o.sortie, nombre=nombre, graine=graine
    )
    print(typographie(str(mode_d_emploi)))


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
