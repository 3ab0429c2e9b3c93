"""L'arbre dessiné : des listes imbriquées, qui se lisent encore sans feuille de style."""

from collections.abc import Sequence

from markupsafe import Markup

from ..arbre import Arbre, Branche
from .rendu import rendre


def dessiner(arbre: Arbre, chemin: Sequence[Branche] = ()) -> Markup:
    """L'arbre, où s'allument les branches d'un `chemin` donné par `Arbre.chemin`."""
    return rendre("arbre.html", arbre=arbre, chemin=chemin)
