"""Les moteurs des exports viennent des paquets de l'option `export`, jamais du réseau."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ..._entrees.refus import Refus


def dossier_du_paquet(paquet: str) -> Path:
    origine = getattr(find_spec(paquet), "origin", None)
    if origine is None:
        raise Refus(
            f"Il manque le paquet {paquet}, qui ne sert qu'aux exports. Depuis le dossier du "
            "projet, «\u00a0python lancer.py exporter …\u00a0» l'installe tout seul\u00a0; "
            'sinon, tapez\u00a0: python -m pip install ".[export]"'
        )
    return Path(origine).parent


def importer(module: str) -> Any:
    """Un module de l'option `export`."""
    dossier_du_paquet(module.partition(".")[0])
    return import_module(module)


def emprunter(paquet: str, chemin: str) -> str:
    """Un script ou une feuille de style que contient un paquet, sans importer celui-ci."""
    return (dossier_du_paquet(paquet) / chemin).read_text(encoding="utf-8")


def statique(nom: str) -> str:
    """Un de nos scripts, ou une de nos feuilles de style."""
    return (Path(__file__).with_name("statique") / nom).read_text(encoding="utf-8")
