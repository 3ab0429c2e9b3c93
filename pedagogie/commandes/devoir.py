"""`pedagogie devoir` : un seul notebook pour toute la classe, et des chiffres pour chacun."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from .._entrees.refus import Refus
from .epreuves import declarer_le_tirage, lire_chapitres, lire_graine


def declarer(analyseur: ArgumentParser) -> None:
    option = analyseur.add_argument
    option("--sortie", type=Path, required=True, metavar="FICHIER", help="le notebook à écrire")
    declarer_le_tirage(analyseur)


def executer(o: Namespace) -> None:
    from ..affichage.francais import typographie
    from ..affichage.rendu import rendre
    from ..cours.carnet import ecrire_carnet
    from ..enseignant.devoir.redaction import rediger_le_devoir

    if o.sortie.suffix != ".ipynb":
        raise Refus("Le nom du devoir doit finir par .ipynb, comme devoir.ipynb.")
    if o.sortie.exists():
        raise Refus(f"« {o.sortie} » existe déjà, et sert peut-être à noter : changez de nom.")
    graine = lire_graine(o.graine)
    carnet = rediger_le_devoir(lire_chapitres(o.chapitres), graine)
    nombre = sum(cellule["id"].startswith("reponse-") for cellule in carnet["cells"])
    if not nombre:
        raise Refus("Ces chapitres n'ont aucun modèle de question pour un devoir.")
    ecrire_carnet(carnet, o.sortie)
    mode_d_emploi = rendre(
        "enseignant/devoir/mode_d_emploi.txt", fichier=o.sortie, nombre=nombre, graine=graine
    )
    print(typographie(str(mode_d_emploi)))
