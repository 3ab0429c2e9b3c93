"""Le pari : s'engager sur une réponse avant de voir le résultat."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from .._entrees.refus import Refus
from .chargement import en_widget
from .etat import Actions, Etat

if TYPE_CHECKING:
    from .coque import Widget


@dataclass(frozen=True)
class Pari(Etat):
    titre = "Votre pari"
    gabarit = "pari"

    options: tuple[str, ...]
    choix: str | None = None

    def boutons(self) -> Actions:
        return {f"choix:{rang}": {"choix": option} for rang, option in enumerate(self.options)}


def pari(*options: object) -> "Widget":
    """Fait choisir une réponse, sans la juger ni la garder : la cellule suivante tranche."""
    textes = tuple(map(str, options))
    if not 2 <= len(set(textes)) == len(textes):
        raise Refus('Un pari demande au moins deux options, toutes différentes : pari("a", "b").')
    return en_widget(Pari(textes))
