"""Ce que la fonction d'un étudiant a fait d'un cas, face à ce qu'on attendait d'elle."""

from dataclasses import dataclass
from functools import cached_property
from math import nan
from typing import Any

from ..grandeur import Grandeur
from ..reponses.nombres_tapes import lire_matrice, lire_nombre
from ..sortes.chiffree import indefini
from ..sortes.grille import ecarts


@dataclass(frozen=True)
class Essai:
    grandeur: Grandeur[Any]
    chiffres: Any
    arguments: dict[str, Any]
    appel: dict[str, Any]  # ce qu'en a noté `appeler`

    @cached_property
    def juste(self) -> Any:
        return self.grandeur.calcul(self.chiffres)

    @property
    def rendu(self) -> float:
        """Le nombre renvoyé ; NaN si ce n'en est pas un."""
        lu = lire_nombre(self.appel.get("valeur"))
        return lu.valeur if lu else nan

    def rend(self, cible: Any) -> bool:
        if self.grandeur.forme == "matrice":
            grille = lire_matrice(self.appel.get("valeur"), self.chiffres.classes)
            return grille is not None and not ecarts(grille, cible)
        lu = lire_nombre(self.appel.get("valeur"))
        return lu is not None and not lu.virgule and self.grandeur.concorde(lu, cible)

    @property
    def reussi(self) -> bool:
        return self.rend(self.juste)

    @property
    def limite(self) -> bool:
        """Le résultat n'est pas défini, ou il n'y a aucun exemple."""
        vide = any(isinstance(a, list) and not a for a in self.arguments.values())
        return vide or indefini(self.juste)
