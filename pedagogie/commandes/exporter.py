"""`pedagogie exporter` : produire une édition du cours."""

import argparse
from importlib import import_module
from pathlib import Path

from .._entrees.refus import citer
from .._entrees.ressources import NOTEBOOKS
from . import epreuves

# Chacune a son module dans `enseignant.exports`, dont `produire(options)` rend les fichiers.
EDITIONS = {
    "site": "le cours en pages statiques, avec ses widgets et ses exercices",
    "diapos": "un diaporama par chapitre, et un pour l'essentiel des chapitres 1 à 6",
    "polycopie": "le cours et ses exercices en PDF, et leurs solutions à part",
} | epreuves.EDITIONS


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
    epreuves.declarer(editions)


def executer(options: argparse.Namespace) -> None:
    from ..enseignant.exports.sortie import ecrire

    if options.edition in epreuves.EDITIONS:
        epreuves.lire(options)
    edition = import_module(f"..enseignant.exports.{options.edition}.edition", __package__)
    fichiers, dossier = edition.produire(options), options.sortie.expanduser()
    perimes = ecrire(fichiers, dossier, options.edition)
    if perimes and options.edition not in epreuves.EDITIONS:  # une ancienne épreuve peut servir
        print(f"Un export précédent a laissé {citer(perimes)}, que vous pouvez supprimer.")
    print(f"C'est prêt. Ouvrez {dossier / next(iter(fichiers))}")
