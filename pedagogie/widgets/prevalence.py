"""La prévalence : le même classifieur, devant des positifs plus ou moins rares."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

from ..matrice import MatriceConfusion
from .etat import Actions, Defi, Etat

if TYPE_CHECKING:
    from .coque import Widget

REGLAGES = {"rappel": (80, 99), "specificite": (90, 99)}


@dataclass(frozen=True)
class Population(Etat):
    """Les trois taux sont en pour cent : sur 10 000 exemples, chaque case tombe juste."""

    titre = "Quand les positifs se font rares"
    gabarit = "prevalence"
    reglages = REGLAGES

    prevalence: int = 50
    rappel: int = 80
    specificite: int = 90
    prevalences: Sequence[int] = range(1, 100)

    @cached_property
    def matrice(self) -> MatriceConfusion:
        p, n = self.prevalence, 100 - self.prevalence
        vp, vn = p * self.rappel, n * self.specificite
        return MatriceConfusion.binaire(vp=vp, fn=100 * p - vp, fp=100 * n - vn, vn=vn)

    def boutons(self) -> Actions:
        return {f"{nom}:{taux}": {nom: taux} for nom in REGLAGES for taux in REGLAGES[nom]}

    def curseurs(self) -> dict[str, Sequence[float]]:
        return {"prevalence": self.prevalences}

    def alleger(self) -> Self:
        return replace(
            self, prevalences=tuple(sorted({1, 2, *range(5, 100, 5), 99, self.prevalence}))
        )

    def defis(self) -> list[Defi]:
        m, ameliores = self.matrice, [self.rappel, self.specificite].count(99)
        return [
            Defi(
                "Sans toucher au classifieur, faites tomber la précision sous 50 %.",
                not ameliores and m.precision < 0.5,
                "Rappel et spécificité n'ont pas bougé, mais les faux positifs noient les vrais.",
            ),
            Defi(
                "À 1 % de prévalence, dépassez 40 % de précision en n'améliorant qu'un taux.",
                self.prevalence == ameliores == 1 and m.precision > 0.4,
                "Quand les positifs sont rares, c'est la spécificité qui fait la précision.",
            ),
            Defi(
                "Faites qu'une prédiction négative soit fausse plus d'une fois sur deux.",
                m.valeur_predictive_negative < 0.5,
                "Les deux mesures lues en colonne dépendent de la population testée.",
            ),
        ]


def prevalence() -> "Widget":
    """La précision bouge avec la prévalence ; le rappel et la spécificité, non."""
    return Population().widget()
