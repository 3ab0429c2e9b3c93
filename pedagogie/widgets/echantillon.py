"""La taille du jeu de test : en tirer d'autres, et voir l'intervalle se resserrer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from random import Random
from typing import TYPE_CHECKING

from ..matrice import MatriceConfusion
from ..mesures import CASES
from ..proportion import Proportion
from .etat import Actions, Defi, Etat
from .repere import Repere

if TYPE_CHECKING:
    from .coque import Widget

POPULATION = MatriceConfusion.binaire(vp=40, fn=10, fp=10, vn=40)
TAILLES = (6, 12, 25, 50, 100, 200, 400, 800, 1600, 3200)
TIRAGES = 20
GRAINE = 60  # le premier jeu donne 4/6, comme au chapitre 1, et ne relève pas le défi 3


@cache
def _tirer(taille: int, tirage: int) -> MatriceConfusion:
    """Chaque tirage a sa graine : un grand jeu de test prolonge le petit."""
    poids = [getattr(POPULATION, sigle) for sigle in CASES]
    n = Counter(Random(GRAINE + tirage).choices(list(CASES), poids, k=taille))
    return MatriceConfusion.binaire(vp=n["vp"], fn=n["fn"], fp=n["fp"], vn=n["vn"])


@dataclass(frozen=True)
class Echantillon(Etat):
    titre = "Tirer d'autres jeux de test"
    gabarit = "echantillon"
    vrai = POPULATION.taux_de_succes
    repere = Repere(bas=TIRAGES + 1, haut=0)

    taille: int = TAILLES[0]
    tirage: int = 1

    @property
    def matrice(self) -> MatriceConfusion:
        return _tirer(self.taille, self.tirage)

    @cached_property
    def tirages(self) -> list[tuple[Proportion, float, float, bool]]:
        """Pour chaque jeu déjà tiré : son taux, son intervalle, et s'il manque le vrai taux."""
        taux = [_tirer(self.taille, k + 1).taux_de_succes for k in range(self.tirage)]
        bornes = [(p, *p.intervalle()) for p in taux]
        return [(p, bas, haut, not bas <= self.vrai <= haut) for p, bas, haut in bornes]

    def boutons(self) -> Actions:
        suivants = {"tirer": {"tirage": self.tirage + 1}, "tous": {"tirage": TIRAGES}}
        return {"depart": {"tirage": 1}} | (suivants if self.tirage < TIRAGES else {})

    def curseurs(self) -> dict[str, Sequence[float]]:
        return {"taille": TAILLES}

    def defis(self) -> list[Defi]:
        _, bas, haut, _ = self.tirages[-1]
        return [
            Defi(
                "Trouvez un jeu de test où le classifieur paraît parfait.",
                any(taux >= 1 for taux, *_ in self.tirages),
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


def echantillon() -> "Widget":
    """Un même classifieur, mesuré sur des jeux de test tirés au hasard."""
    return Echantillon().widget()
