"""Des valeurs aux coordonnées d'un graphique, en pourcentages de son cadre."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import floor, log10


@dataclass(frozen=True)
class Repere:
    """Les bornes d'un graphique.

    >>> Repere(droite=10).trace([0, 5], [0, 1])
    'M0 100L50 0'
    """

    gauche: float = 0
    droite: float = 1
    bas: float = 0
    haut: float = 1

    def x(self, valeur: float) -> str:
        return f"{100 * (valeur - self.gauche) / (self.droite - self.gauche):.3g}"

    def y(self, valeur: float) -> str:
        return f"{100 * (self.haut - valeur) / (self.haut - self.bas):.3g}"

    def trace(self, xs: Iterable[float], ys: Iterable[float]) -> str:
        """Le chemin SVG qui relie ces points."""
        return "M" + "L".join(f"{self.x(x)} {self.y(y)}" for x, y in zip(xs, ys, strict=True))


@dataclass(frozen=True)
class Reglette(Repere):
    """Un repère dont l'abscisse suit un curseur : chaque position y tombe sous son cran.

    >>> Reglette(positions=(0, 1, 10)).trace([1, 5.5], [0, 1])
    'M50 100L75 0'
    """

    positions: Sequence[float] = (0, 1)

    def x(self, valeur: float) -> str:
        crans = len(self.positions) - 1
        cran = min(max(bisect(self.positions, valeur), 1), crans)
        avant, apres = self.positions[cran - 1 : cran + 1]
        return super().x((cran - (apres - valeur) / (apres - avant)) / crans)


def graduer(debut: float, fin: float, pas_max: int) -> tuple[float, ...]:
    """Des valeurs rondes qui couvrent l'intervalle, en `pas_max` pas environ.

    >>> graduer(3, 47, 5)
    (0, 10, 20, 30, 40, 50)
    """
    brut = (fin - debut or 1) / pas_max
    ordre = floor(log10(brut))
    pas = next(k * 10**ordre for k in (1, 2, 5, 10) if k * 10**ordre >= brut * (1 - 1e-9))
    premier, dernier = floor(round(debut / pas, 9)), -floor(round(-fin / pas, 9))
    return tuple(round(k * pas, -ordre) for k in range(premier, max(dernier, premier + 1) + 1))
