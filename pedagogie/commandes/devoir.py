"""`pedagogie devoir` : un seul notebook pour toute la classe, et des chiffres pour chacun."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from .._entrees.refus import Refus
from .epreuves import declarer_le_tirage, lire_le_tirage


def declarer(analyseur: ArgumentParser) -> None:
    option = analyseur.add_argument
    option("--sortie", type=Path, required=True, metavar="FICHIER", help="le notebook à écrire")
    declarer_le_tirage(analyseur)
    option("--rediger", action="store_true", help="demander des justifications, à noter à la main")
    option("--adresse", metavar="URL", help="le site d'où le devoir installe le cours, sur Colab")


def executer(o: Namespace) -> None:
    from ..affichage.francais import typographie
    from ..affichage.rendu import rendre
    from ..cours.carnet import ecrire_carnet
    from ..cours.commande import nom_de_la_commande
    from ..enseignant.devoir.plan import plan_du_devoir
    from ..enseignant.devoir.redaction import rediger_le_sujet

    sortie = o.sortie.expanduser()
    if sortie.suffix != ".ipynb":
        raise Refus("Le nom du devoir doit finir par .ipynb, comme devoir.ipynb.")
    if sortie.exists():
        raise Refus(f"« {sortie} » existe déjà, et sert peut-être à noter : changez de nom.")
    lire_le_tirage(o)
    plan = plan_du_devoir(o.chapitres, o.graine, o.rediger)
    ecrire_carnet(rediger_le_sujet(plan, o.graine, o.adresse), sortie)
    mode_d_emploi = rendre(
        "enseignant/devoir/mode_d_emploi.txt",
        fichier=sortie,
        argument=f'"{sortie}"' if " " in str(sortie) else sortie,
        commande=nom_de_la_commande(),
        nombre=sum(len(section.bareme) for section in plan),
        graine=o.graine,
    )
    print(typographie(str(mode_d_emploi)))
