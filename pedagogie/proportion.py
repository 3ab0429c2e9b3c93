"""Des nombres qui savent se montrer : 3/4 reste 3/4, et 0/0 n'est pas 0."""

from math import isnan, nan, sqrt
from numbers import Real
from statistics import NormalDist
from typing import TYPE_CHECKING, NoReturn, Self

from ._entrees.refus import NomInconnu, Refus

NON_DEFINI = "non défini"


class Valeur(float):
    """Un `float` qui s'affiche « non défini » quand il vaut NaN, suivi d'une remarque au besoin."""

    remarque = ""

    def __new__(cls, valeur: float, remarque: str = "") -> Self:
        self = super().__new__(cls, valeur)
        vars(self).update(remarque=remarque)
        return self

    def __setattr__(self, nom: str, valeur: object) -> NoReturn:
        raise AttributeError("Une mesure ne se modifie pas.")

    if not TYPE_CHECKING:

        def __getattr__(self, nom: str) -> NoReturn:
            if nom == "intervalle":
                raise NomInconnu("Seule une proportion, comme le rappel, a un intervalle.")
            raise NomInconnu(f"Une mesure est un nombre : elle n'a pas d'attribut « {nom} ».")

    def __repr__(self) -> str:
        texte = NON_DEFINI if isnan(self) else float.__repr__(round(self, 12))
        return f"{texte} ({self.remarque})" if self.remarque else texte


def quotient(numerateur: float, denominateur: float) -> Valeur:
    """La division, non définie quand le dénominateur est nul."""
    return Valeur(numerateur / denominateur if denominateur else nan)


def pourcent(part: float) -> str:
    """Une décimale ; deux si elles tombent juste ; davantage plutôt qu'un faux 0 % ou 100 %.

    >>> [pourcent(part)[:-2] for part in (3 / 4, 4 / 6, 377 / 400, 0.99996)]
    ['75', '66,7', '94,25', '99,996']
    """
    if isnan(part):
        return NON_DEFINI
    cent = round(100 * part, 10)
    decimales = 2 if round(cent, 2) == cent else 1
    while round(cent, decimales) in (0, 100) and cent not in (0, 100):
        decimales += 1
    texte = f"{cent:.{decimales}f}"
    if round(cent, decimales) == cent:
        texte = texte.rstrip("0").rstrip(".")
    return texte.replace(".", ",") + "\u00a0%"


def _entier(n: object) -> bool:
    return isinstance(n, int) or (isinstance(n, Real) and n % 1 == 0)


class Proportion(Valeur):
    """Un `float` qui garde sa fraction.

    >>> Proportion(3, 4) == 0.75, Proportion(3, 4).fraction
    (True, '3/4')
    """

    numerateur: int
    denominateur: int

    def __new__(cls, numerateur: int, denominateur: int) -> Self:
        if not (_entier(numerateur) and _entier(denominateur) and 0 <= numerateur <= denominateur):
            raise Refus(
                f"{numerateur!r}/{denominateur!r} n'est pas une proportion : "
                "il faut deux effectifs entiers, la partie puis le tout."
            )
        self = super().__new__(cls, numerateur / denominateur if denominateur else nan)
        vars(self).update(numerateur=int(numerateur), denominateur=int(denominateur))
        return self

    def __getnewargs__(self) -> tuple[int, int]:  # type: ignore[override]
        return self.numerateur, self.denominateur

    @property
    def fraction(self) -> str:
        return f"{self.numerateur}/{self.denominateur}"

    def __repr__(self) -> str:
        return f"{self.fraction} = {pourcent(self)}" if self.denominateur else NON_DEFINI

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
