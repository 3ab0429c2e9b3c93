"""Les colonnes à évaluer, d'où qu'elles viennent, et la place de chaque exemple."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from ..._entrees.graphies import propre
from ..._entrees.refus import citer
from .colonnes import APERCU, Apercu, choisir
from .demande import Demande
from .exemples import refuser_un_autre_tableau


@dataclass
class Table:
    """Une colonne par rôle ; l'index est le numéro de ligne que l'utilisateur voit."""

    colonnes: pd.DataFrame
    rangs: dict[str, int]
    apercu: Apercu
    demande: Demande
    remarques: list[str] = field(default_factory=list)
    numerotee: bool = True  # sinon, l'index est celui d'un DataFrame

    def titre(self, role: str) -> str:
        return self.apercu.noms[self.rangs[role]] or f"n° {self.rangs[role] + 1}"

    def nom(self, role: str) -> str:
        return citer([self.titre(role)])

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
    return f"{'lignes' if len(numeros) > 1 else 'ligne'} {', '.join(map(str, numeros[:12]))}{suite}"


def depuis_tableau(source: Any, demande: Demande) -> Table:
    """Les colonnes d'un DataFrame, de pandas ou de polars, qui reste intact."""
    if isinstance(source, pd.DataFrame):
        tableau = source
    else:
        tableau = pd.DataFrame({nom: source[nom].to_numpy() for nom in source.columns})

    def colonne(rang: int) -> list[str]:
        return list(map(propre, tableau.iloc[:APERCU, rang].tolist()))

    apercu = Apercu(list(map(propre, tableau.columns)), colonne)
    rangs = choisir(apercu, demande)
    refuser_un_autre_tableau(apercu, rangs, demande)
    colonnes = tableau.iloc[:, list(rangs.values())].set_axis(list(rangs), axis=1)
    return Table(colonnes, rangs, apercu, demande, numerotee=False)
