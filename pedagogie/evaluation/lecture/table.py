"""Les colonnes à évaluer, d'où qu'elles viennent, et la place de chaque exemple."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from ..._entrees.refus import citer
from .colonnes import Demande, choisir
from .graphies import propre


@dataclass
class Table:
    """Une colonne par rôle ; l'index est le numéro de ligne que l'utilisateur voit."""

    colonnes: pd.DataFrame
    rangs: dict[str, int]
    entete: list[str]
    remarques: list[str] = field(default_factory=list)
    numerotee: bool = True  # sinon, l'index est celui d'un DataFrame

    def nom(self, role: str) -> str:
        return citer([self.entete[self.rangs[role]]])

    def situer(self, masque: Any) -> str:
        places = self.colonnes.index[masque]
        return lignes(places) if self.numerotee else f"index {citer(places[:13])}"

    def ecarter(self, masque: Any, motif: str) -> None:
        """Retire des lignes, et le dit."""
        if masque.any():
            self.remarques.append(f"{motif} ({self.situer(masque)}).")
            self.colonnes = self.colonnes[~masque]


def lignes(numeros: "Sequence[int] | pd.Index[int]") -> str:
    """
    >>> lignes([3]), lignes([3, 8])
    ('ligne 3', 'lignes 3, 8')
    """
    suite = f"… : {len(numeros)} en tout" if len(numeros) > 12 else ""
    return f"ligne{'s' * (len(numeros) > 1)} {', '.join(map(str, numeros[:12]))}{suite}"


def depuis_tableau(tableau: pd.DataFrame, demande: Demande) -> Table:
    """Les colonnes d'un DataFrame, qui reste intact."""
    noms = list(map(propre, tableau.columns))
    rangs = choisir(noms, demande)
    colonnes = tableau.iloc[:, list(rangs.values())].set_axis(list(rangs), axis=1)
    return Table(colonnes, rangs, noms, numerotee=False)
