"""`pedagogie cours` : ouvrir le cours dans JupyterLab."""

import argparse
from pathlib import Path


def declarer(analyseur: argparse.ArgumentParser) -> None:
    analyseur.add_argument(
        "dossier",
        metavar="DOSSIER",
        nargs="?",
        type=Path,
        default=Path("cours-pedagogie"),
        help="votre dossier de travail (par défaut cours-pedagogie), ou un notebook à ouvrir",
    )
    analyseur.add_argument(
        "--port", metavar="N", type=int, help="le port à ouvrir (par défaut 8888, s'il est libre)"
    )
    analyseur.add_argument(
        "--sans-navigateur", action="store_true", help="afficher l'adresse sans l'ouvrir"
    )


def executer(options: argparse.Namespace) -> None:
    from ..cours.serveur import ouvrir

    ouvrir(options.dossier, port=options.port, navigateur=not options.sans_navigateur)
