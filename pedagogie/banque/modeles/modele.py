"""Un modèle de question : une grandeur, et la façon de lire ses chiffres dans un tirage."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any

from ...exercices.chiffres import Chiffres
from ...exercices.sortes.chiffree import Chiffree
from ...exercices.sortes.fonction import Fonction
from ..grandeurs import GRANDEURS
from ..poser import poser
from .lectures import binaire


@dataclass(frozen=True)
class Modele:
    id: str
    grandeur: str
    chapitre: int
    etoiles: int = 1
    lire: Callable[..., Chiffres] = binaire
    au_devoir: bool = False
    plus_loin: bool = False  # sa notion n'est enseignée que dans « Pour aller plus loin »
    champs: dict[str, Any] = field(default_factory=dict)  # ce qui diffère de la grandeur
    tirer: Callable[[Random], list[Any]] | None = None  # s'il ne se tire pas comme sa lecture

    def poser(self, tirage: list[Any]) -> Chiffree[Any]:
        champs: dict[str, Any] = {"id": self.id, "chapitre": self.chapitre, "etoiles": self.etoiles}
        champs |= {"plus_loin": self.plus_loin, **self.champs}
        c = self.lire(*tirage)
        if "corps" not in champs:
            return poser(self.grandeur, c, **champs)
        limites = [(1, 2, 4, 7), (2, 1, 0, 0), (0, 0, 1, 2), (0, 3, 0, 1), (3, 0, 1, 0)]
        essais = (c, *(binaire(tirage[0], *cases) for cases in limites))
        grandeur = GRANDEURS[self.grandeur]
        return Fonction(grandeur=grandeur, essais=essais, **{"indices": grandeur.indices, **champs})
