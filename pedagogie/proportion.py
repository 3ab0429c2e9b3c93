"""Une part et son tout : 3/4 reste 3/4, et 0/0 n'est pas 0."""

from math import nan, sqrt
from numbers import Real
from statistics import NormalDist
from typing import Self

from ._entrees.refus import Refus
from ._entrees.valeur import NON_DEFINI, Valeur, est_entier, pourcent, quotient

__all__ = ["NON_DEFINI", "Proportion", "Valeur", "pourcent", "quotient"]


class Proportion(Valeur):
    """Un `float` qui garde sa fraction.

    >>> Proportion(3, 4) == 0.75, Proportion(3, 4).fraction
    (True, '3/4')
    """

    numerateur: int
    denominateur: int

    @property
    def fraction(self) -> str:
        return f"{self.numerateur}/{self.denominateur}"

    def intervalle(self, confiance: float = 0.95) -> tuple[float, float]:
        """L'intervalle de confiance de Wilson.

        >>> [round(borne, 3) for borne in Proportion(4, 6).intervalle()]
        [0.3, 0.903]
        """
        if not isinstance(confiance, Real) or not 0 < confiance < 1:
            raise Refus(f"La confiance se donne entre 0 et 1, comme 0.95, et non {confiance}.")
        p, n = float(self), self.denominateur
        if n == 0:
            return Valeur(nan), Valeur(nan)
        z = NormalDist().inv_cdf((1 + confiance) / 2)
        centre = (p + z**2 / (2 * n)) / (1 + z**2 / n)
        marge = z * sqrt(p * (1 - p) / n + z**2 / (4 * n**2)) / (1 + z**2 / n)
        return (0.0 if p == 0 else centre - marge), (1.0 if p == 1 else centre + marge)

    def __new__(cls, numerateur: int, denominateur: int) -> Self:
        entiers = est_entier(numerateur) and est_entier(denominateur)
        if not (entiers and 0 <= numerateur <= denominateur):
            raise Refus(
                f"{numerateur!r}/{denominateur!r} n'est pas une proportion : "
                "il faut deux effectifs entiers, la partie puis le tout."
            )
        self = float.__new__(cls, numerateur / denominateur if denominateur else nan)
        object.__setattr__(self, "numerateur", int(numerateur))
        object.__setattr__(self, "denominateur", int(denominateur))
        return self

    def __getnewargs__(self) -> tuple[int, int]:  # type: ignore[override]
        return self.numerateur, self.denominateur

    def __repr__(self) -> str:
        return f"{self.fraction} = {pourcent(self)}" if self.denominateur else NON_DEFINI
