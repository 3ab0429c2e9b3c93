"""Évaluer un classifieur : la bibliothèque du cours."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from . import donnees as donnees
    from . import widgets as widgets
    from ._entrees import fictifs as fictifs
    from ._entrees.refus import Refus as Refus
    from .affichage import figures as figures
    from .affichage.tableaux import afficher as afficher
    from .arbre import ARBRE_BUYER as ARBRE_BUYER
    from .banque.catalogue import exercice as exercice
    from .banque.sur_mesure import question as question
    from .comparaison import comparer as comparer
    from .couts import MatriceCouts as MatriceCouts
    from .evaluation.evaluer import evaluer as evaluer
    from .evaluation.lecture.attributs import lire_exemples as lire_exemples
    from .exercices.parcours.bilan import bilan as bilan
    from .exercices.parcours.devoir import Devoir as Devoir
    from .exercices.parcours.entrainement import entrainement as entrainement
    from .groupes import Groupes as Groupes
    from .groupes import par_groupe as par_groupe
    from .matrice import MatriceConfusion as MatriceConfusion
    from .proportion import Proportion as Proportion
    from .scores import Scores as Scores

# Chaque nom se charge à son premier usage : la première cellule d'un chapitre reste rapide.
_ORIGINES = {
    "ARBRE_BUYER": "arbre",
    "Devoir": "exercices.parcours.devoir",
    "Groupes": "groupes",
    "MatriceConfusion": "matrice",
    "MatriceCouts": "couts",
    "Proportion": "proportion",
    "Refus": "_entrees.refus",
    "Scores": "scores",
    "afficher": "affichage.tableaux",
    "bilan": "exercices.parcours.bilan",
    "comparer": "comparaison",
    "entrainement": "exercices.parcours.entrainement",
    "evaluer": "evaluation.evaluer",
    "exercice": "banque.catalogue",
    "lire_exemples": "evaluation.lecture.attributs",
    "par_groupe": "groupes",
    "question": "banque.sur_mesure",
}
_MODULES = {
    "donnees": "donnees",
    "fictifs": "_entrees.fictifs",
    "figures": "affichage.figures",
    "widgets": "widgets",
}
__all__ = sorted([*_ORIGINES, *_MODULES])


def __getattr__(nom: str) -> Any:
    if nom in _MODULES:
        return import_module(f".{_MODULES[nom]}", __name__)
    if nom in _ORIGINES:
        return getattr(import_module(f".{_ORIGINES[nom]}", __name__), nom)
    raise AttributeError(f"pedagogie n'a pas de « {nom} ». Ses noms : {', '.join(__all__)}.")


def __dir__() -> list[str]:
    return __all__
