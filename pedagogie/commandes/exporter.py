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
    for nom, edition in editions.items():
        _declarer_les_options_communes(edition)
        if nom not in epreuves.EDITIONS:
            _declarer_les_notebooks(edition)
    editions["site"].add_argument(
        "--adresse", metavar="URL", help="où il sera hébergé : ses notebooks s'installent de là"
    )
    epreuves.declarer(editions)


def _declarer_les_options_communes(edition: argparse.ArgumentParser) -> None:
    option = edition.add_argument
    option(
        "--sortie",
        metavar="DOSSIER",
        type=Path,
        required=True,
        help="où écrire ; aucun de vos fichiers n'y est écrasé",
    )
    option("--titre", metavar="T", help="le titre de votre cours")
    option("--auteur", metavar="A", help="votre nom, ou celui de votre établissement")
    option("--logo", metavar="IMAGE", type=Path, help="une image PNG, JPEG ou SVG")


def _declarer_les_notebooks(edition: argparse.ArgumentParser) -> None:
    option = edition.add_argument
    option("--chapitres", metavar="LISTE", help="comme 2,5-7 (par défaut, tous)")
    option(
        "--notebooks",
        metavar="DOSSIER",
        type=Path,
        default=NOTEBOOKS,
        help="vos propres notebooks, qui seront exécutés (par défaut, ceux du cours)",
    )


def executer(options: argparse.Namespace) -> None:
    from ..enseignant.exports.couverture import lire_couverture
    from ..enseignant.exports.selection import notebooks
    from ..enseignant.exports.sortie import ecrire

    options.couverture = lire_couverture(options.titre, options.auteur, options.logo)
    if options.edition in epreuves.EDITIONS:
        epreuves.lire(options)
    else:
        options.fichiers = notebooks(options.notebooks.expanduser(), options.chapitres)
    edition = import_module(f"..enseignant.exports.{options.edition}.edition", __package__)
    fichiers, dossier = edition.produire(options), options.sortie.expanduser()
    perimes = ecrire(fichiers, dossier, options.edition)
    if perimes and options.edition not in epreuves.EDITIONS:  # une ancienne épreuve peut servir
        print(f"Un export précédent a laissé {citer(perimes)}, que vous pouvez supprimer.")
    print(f"C'est prêt. Ouvrez {dossier / next(iter(fichiers))}")
