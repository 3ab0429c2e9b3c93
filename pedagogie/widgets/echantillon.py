"""La taille du jeu de test : en tirer d'autres, et voir l'intervalle se resserrer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain, product
from random import Random
from typing import TYPE_CHECKING

from .._entrees.refus import Refus, usage
from ..matrice import MatriceConfusion
from ..proportion import Proportion
from .chargement import en_widget
from .etat import Actions, Defi, Etat
from .repere import Repere

if TYPE_CHECKING:
    from .coque import Widget

POPULATION = MatriceConfusion.binaire(vp=40, fn=10, fp=10, vn=40)
TAILLES = (6, 12, 25, 50, 100, 200, 400, 800, 1600, 3200)
TIRAGES = 20
CLASSES_MAX = 50
GRAINE = 60  # le premier jeu donne 4/6, comme au chapitre 1, et ne relève pas le défi 3


@lru_cache(maxsize=1000)
def _tirer(population: MatriceConfusion, taille: int, tirage: int) -> MatriceConfusion:
    """Chaque tirage a sa graine : un grand jeu de test prolonge le petit."""
    rangs, poids = range(len(population.classes)), list(chain(*population.effectifs))
    n = Counter(Random(GRAINE + tirage).choices(list(product(rangs, rangs)), poids, k=taille))
    effectifs = [[n[i, j] for j in rangs] for i in rangs]
    return MatriceConfusion(effectifs, population.classes, population.positive)


@dataclass(frozen=True)
class Echantillon(Etat):
    titre = "Tirer d'autres jeux de test"
    gabarit = "echantillon"
    repere = Repere(bas=TIRAGES + 1, haut=0)

    population: MatriceConfusion = POPULATION
    tailles: Sequence[int] = TAILLES
    taille: int = TAILLES[0]
    tirage: int = 1

    @property
    def vrai(self) -> Proportion:
        return self.population.taux_de_succes

    @property
    def suppose(self) -> bool:
        """Le taux d'une matrice de l'utilisateur est mesuré : on fait comme s'il était le vrai."""
        return self.population is not POPULATION

    @property
    def matrice(self) -> MatriceConfusion:
        return _tirer(self.population, self.taille, self.tirage)

    @cached_property
    def tirages(self) -> list[tuple[Proportion, float, float, bool]]:
        """Pour chaque jeu déjà tiré : son taux, son intervalle, et s'il manque le vrai taux."""
        jeux = [_tirer(self.population, self.taille, k + 1) for k in range(self.tirage)]
        bornes = [(m.taux_de_succes, *m.taux_de_succes.intervalle()) for m in jeux]
        return [(p, bas, haut, not bas <= self.vrai <= haut) for p, bas, haut in bornes]

    def boutons(self) -> Actions:
        suivants = {"tirer": {"tirage": self.tirage + 1}, "tous": {"tirage": TIRAGES}}
        return {"depart": {"tirage": 1}} | (suivants if self.tirage < TIRAGES else {})

    def curseurs(self) -> dict[str, Sequence[float]]:
        return {"taille": self.tailles}

    def defis_envisages(self) -> list[Defi]:
        _, bas, haut, _ = self.tirages[-1]
        return [
            Defi(
                "Trouvez un jeu de test où le classifieur paraît parfait.",
                self.vrai < 1 and any(taux >= 1 for taux, *_ in self.tirages),
                "Sur si peu d'exemples, un sans-faute peut n'être qu'un coup de chance.",
            ),
            Defi(
                "Obtenez un intervalle large de moins de 5 points.",
                haut - bas < 0.05,
                "Il faut quatre fois plus d'exemples pour un intervalle deux fois plus étroit.",
            ),
            Defi(
                "Avec 100 exemples ou plus, trouvez un intervalle qui manque le vrai taux.",
                self.taille >= 100 and any(manque for *_, manque in self.tirages),
                "À 95 %, un intervalle sur vingt environ le manque, même sur un grand jeu de test.",
            ),
        ]


@usage("echantillon(m), avec une matrice de confusion")
def echantillon(m: MatriceConfusion | None = None) -> "Widget":
    """Un même classifieur, mesuré sur des jeux de test tirés au hasard dans les cases de `m`."""
    if m is None:
        return en_widget(Echantillon())
    if not isinstance(m, MatriceConfusion) or not m.total:
        raise Refus("Donnez une MatriceConfusion qui compte au moins un exemple.")
    if len(m.classes) > CLASSES_MAX:
        raise Refus(f"Ce widget admet {CLASSES_MAX} classes au plus. Essayez m.un_contre_tous(…).")
    taille = min(m.total, TAILLES[-1])
    depart = Echantillon(m, tuple(sorted({*TAILLES, taille})), taille)
    series = (replace(depart, taille=taille, tirage=TIRAGES) for taille in depart.tailles)
    return en_widget(depart.garder_les_defis(series))
