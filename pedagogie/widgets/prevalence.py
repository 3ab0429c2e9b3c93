"""La prévalence : le même classifieur, devant des positifs plus ou moins rares."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Self

from .._entrees.refus import usage
from ..matrice import MatriceConfusion
from ..mesures import MARGES, MESURES
from ..proportion import quotient
from .chargement import en_widget
from .etat import Actions, Defi, Etat, en_binaire

if TYPE_CHECKING:
    from .coque import Widget

EXCELLENT = 99  # le taux, en pour cent, d'un classifieur amélioré


@dataclass(frozen=True)
class Population(Etat):
    """10 000 exemples. Les trois taux sont en pour cent."""

    titre = "Quand les positifs se font rares"
    gabarit = "prevalence"

    prevalence: float = 50
    rappel: float = 80
    specificite: float = 90
    origine: tuple[float, float] = (80, 90)  # le rappel et la spécificité du classifieur
    prevalences: Sequence[float] = range(1, 100)

    @cached_property
    def attendus(self) -> dict[str, float]:
        """L'effectif de chaque case, avant tout arrondi."""
        p, n = self.prevalence, 100 - self.prevalence
        vp, vn = p * self.rappel, n * self.specificite
        return {"vp": vp, "fn": 100 * p - vp, "fp": 100 * n - vn, "vn": vn}

    @cached_property
    def taux(self) -> dict[str, float]:
        """Lus sur des effectifs arrondis, le rappel et la spécificité bougeraient un peu."""

        def somme(sigles: Sequence[str]) -> float:
            return sum(self.attendus[sigle] for sigle in sigles)

        return {
            nom: quotient(somme(MESURES[nom].numerateur), somme(MESURES[nom].denominateur))
            for nom in MARGES
        }

    @cached_property
    def matrice(self) -> MatriceConfusion:
        positifs = round(100 * self.prevalence)
        negatifs = 10_000 - positifs
        vp, vn = round(positifs * self.rappel / 100), round(negatifs * self.specificite / 100)
        return MatriceConfusion.binaire(vp=vp, fn=positifs - vp, fp=negatifs - vn, vn=vn)

    @property
    def reglages(self) -> dict[str, tuple[float, ...]]:
        """Chaque taux du classifieur, puis le même amélioré s'il peut l'être."""
        return {
            nom: (taux, EXCELLENT) if round(taux, 1) < EXCELLENT else (taux,)
            for nom, taux in zip(("rappel", "specificite"), self.origine, strict=True)
        }

    def boutons(self) -> Actions:
        reglages = self.reglages.items()
        return {f"{nom}:{taux:g}": {nom: taux} for nom, choix in reglages for taux in choix}

    def curseurs(self) -> dict[str, Sequence[float]]:
        return {"prevalence": self.prevalences}

    def alleger(self) -> Self:
        return replace(
            self, prevalences=tuple(sorted({1, 2, *range(5, 100, 5), 99, self.prevalence}))
        )

    def defis_envisages(self) -> list[Defi]:
        taux, (rappel, specificite) = self.taux, self.origine
        autre_remede = replace(self, rappel=EXCELLENT, specificite=specificite)
        return [
            Defi(
                "Sans toucher au classifieur, faites tomber la précision sous 50 %.",
                (self.rappel, self.specificite) == self.origine and taux["precision"] < 0.5,
                "Rappel et spécificité n'ont pas bougé, mais les faux positifs noient les vrais.",
            ),
            Defi(
                "À 1 % de prévalence, dépassez 40 % de précision en n'améliorant qu'un taux.",
                (self.prevalence, self.rappel) == (1, rappel)
                and taux["precision"] > 0.4 >= autre_remede.taux["precision"],
                "Quand les positifs sont rares, c'est la spécificité qui fait la précision.",
            ),
            Defi(
                "Faites qu'une prédiction négative soit fausse plus d'une fois sur deux.",
                taux["valeur_predictive_negative"] < 0.5,
                "Les deux mesures lues en colonne dépendent de la population testée.",
            ),
        ]


@usage("prevalence(m), avec une matrice de confusion")
def prevalence(m: MatriceConfusion | None = None) -> "Widget":
    """La précision bouge avec la prévalence ; le rappel et la spécificité, ceux de `m`, non."""
    if m is None:
        return en_widget(Population())
    m = en_binaire(m)
    p, rappel, specificite = (round(100 * x, 9) for x in (m.prevalence, m.rappel, m.specificite))
    prevalences = tuple(sorted({p, *range(1, 100)}))
    depart = Population(p, rappel, specificite, (rappel, specificite), prevalences)
    extremes = (
        replace(depart, prevalence=p, rappel=rappel, specificite=specificite)
        for p, rappel, specificite in product((1, 99), *depart.reglages.values())
    )
    return en_widget(depart.garder_les_defis(extremes))
