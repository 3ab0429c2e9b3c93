"""`pedagogie solutions` : le corrigé exécuté d'un devoir ou d'un chapitre."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from .._entrees.refus import Refus


def declarer(analyseur: ArgumentParser) -> None:
    option = analyseur.add_argument
    option("sujet", type=Path, metavar="SUJET", help="le notebook d'un devoir ou d'un chapitre")
    option("--sortie", type=Path, required=True, metavar="FICHIER", help="le notebook à écrire")
    option("--numero", default="0", metavar="N", help="le numéro d'étudiant (par défaut 0)")


def executer(o: Namespace) -> None:
    from ..affichage.francais import accorder, typographie
    from ..cours.carnet import ecrire_carnet
    from ..cours.noyau import executer_carnet
    from ..enseignant.devoir.controle import alertes
    from ..enseignant.devoir.solutions import resoudre
    from ..enseignant.devoir.sujet import lire_sujet
    from ..exercices.parcours.devoir import lire_numero

    if (numero := lire_numero(o.numero)) is None:
        raise Refus(f"« {o.numero} » n'est pas un numéro d'étudiant.")
    if o.sortie.suffix != ".ipynb":
        raise Refus("Le nom du corrigé doit finir par .ipynb, comme corrige.ipynb.")
    sujet = lire_sujet(o.sujet)
    if o.sortie.exists() and (o.sortie.samefile(o.sujet) or not _est_un_corrige(o.sortie)):
        raise Refus(f"« {o.sortie} » existe déjà, et n'est pas un corrigé : changez de nom.")
    corrige = executer_carnet(resoudre(sujet, numero), sujet.chemin.parent)
    ecrire_carnet(corrige, o.sortie)
    questions = accorder(len(sujet.postes), "question", "questions")
    points = accorder(sum(sujet.bareme.values()), "point", "points")
    pour = f", numéro {numero}" if sujet.tirage else ""
    print(f"Corrigé écrit\u00a0: {o.sortie} ({questions}, {points}{pour}).")
    for alerte in alertes(sujet, corrige):
        print(typographie(f"À corriger avant de distribuer le sujet : {alerte}."), file=sys.stderr)


def _est_un_corrige(chemin: Path) -> bool:
    from ..cours.carnet import lire_carnet
    from ..enseignant.devoir.sujet import est_un_corrige

    with suppress(Refus):
        return est_un_corrige(lire_carnet(chemin.read_bytes()))
    return False
