"""Les widgets du cours. Chacun est un état et sa vue."""

from .arbre import arbre
from .couts import couts
from .decoupage import decoupage
from .echantillon import echantillon
from .groupes import groupes
from .matrice import matrice
from .pari import pari
from .predictions import predictions
from .prevalence import prevalence
from .seuil import seuil

__all__ = [
    "arbre",
    "couts",
    "decoupage",
    "echantillon",
    "groupes",
    "matrice",
    "pari",
    "predictions",
    "prevalence",
    "seuil",
]
