"""Comparer deux classifieurs sur les mêmes exemples : le test exact de McNemar."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ._entrees.comptage import confronter
from ._entrees.etiquettes import Classe
from ._entrees.refus import usage
from .proportion import Proportion


@dataclass(frozen=True)
class Comparaison:
    """Les exemples, comptés selon qui les classe bien."""

    les_deux: int
    a_seul: int
    b_seul: int
    aucun: int

    @property
    def total(self) -> int:
        return self.les_deux + self.a_seul + self.b_seul + self.aucun

    @property
    def taux_a(self) -> Proportion:
        return Proportion(self.les_deux + self.a_seul, self.total)

    @property
    def taux_b(self) -> Proportion:
        return Proportion(self.les_deux + self.b_seul, self.total)

    @property
    def p_valeur(self) -> float:
        """Probabilité d'un déséquilibre au moins aussi fort si chaque désaccord est à pile ou face.

        >>> round(Comparaison(les_deux=70, a_seul=6, b_seul=16, aucun=8).p_valeur, 6)
        0.052479
        """
        from scipy.special import bdtr  # la loi binomiale cumulée, sans charger scipy.stats

        desaccords = self.a_seul + self.b_seul
        return min(1.0, 2 * float(bdtr(min(self.a_seul, self.b_seul), desaccords, 0.5)))

    def _repr_html_(self) -> str:
        from .affichage.rendu import habiller, rendre

        return habiller(rendre("comparaison.html", c=self))


@usage("comparer(reel=…, a=…, b=…), avec les prédictions des deux modèles, exemple par exemple")
def comparer(*, reel: Any, a: Any, b: Any, classes: Iterable[Classe] | None = None) -> Comparaison:
    """Compare les prédictions `a` et `b`, exemple par exemple."""
    return Comparaison(*confronter(reel, a, b, classes))
