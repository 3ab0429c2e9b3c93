"""`pedagogie exporter` : produire une édition du cours."""

import argparse
from importlib import import_module
from pathlib import Path

from ..refus import citer
from ..ressources import NOTEBOOKS
from .tirage import declarer_le_tirage, lire_chapitres, lire_graine

# Chacune a son module dans `enseignant.exports`, dont `produire(options)` rend les fichiers.
EDITIONS = {
    "site": "le cours en pages statiques, avec ses widgets et ses exercices",
    "diapos": "un diaporama par chapitre, et un pour l'essentiel des chapitres 1 à 6",
    "polycopie": "le cours et ses exercices en PDF, et leurs solutions à part",
    "examen": "un sujet d'examen en PDF, en plusieurs variantes, et le corrigé de chacune",
}


def declarer(analyseur: argparse.ArgumentParser) -> None:
    sous = analyseur.add_subparsers(
        title="éditions", metavar="ÉDITION", dest="edition", required=True
    )
    editions = {
        nom: sous.add_parser(nom, help=aide, description=f"Produire {aide}.", allow_abbrev=False)
        for nom, aide in EDITIONS.items()
    }
    for edition in editions.values():
        edition.add_argument(
            "--sortie",
            metavar="DOSSIER",
            type=Path,
            required=True,
            help="où écrire ; aucun de vos fichiers n'y est écrasé",
        )
    for nom in ("site", "diapos", "polycopie"):
        editions[nom].add_argument(
            "--notebooks",
            metavar="DOSSIER",
            type=Path,
            default=NOTEBOOKS,
            help="vos propres notebooks, qui seront exécutés (par défaut, ceux du cours)",
        )
    declarer_le_tirage(editions["examen"])
    option = editions["examen"].add_argument
    option("--variantes", type=int, default=2, metavar="N", help="de 1 à 6 (par défaut 2)")


def executer(options: argparse.Namespace) -> None:
    from ..enseignant.exports.sortie import ecrire

    if options.edition == "examen":
        options.chapitres = lire_chapitres(options.chapitres)
        options.graine = lire_graine(options.graine)
    edition = import_module(f"..enseignant.exports.{options.edition}", __package__)
    fichiers, dossier = edition.produire(options), options.sortie.expanduser()
    perimes = ecrire(fichiers, dossier, options.edition)
    if perimes and options.edition != "examen":  # un ancien examen reste peut-être à corriger
        print(f"Un export précédent a laissé {citer(perimes)}, que vous pouvez supprimer.")
    print(f"C'est prêt. Ouvrez {dossier / next(iter(fichiers))}")
