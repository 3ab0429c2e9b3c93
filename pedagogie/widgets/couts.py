"""Les coûts : régler le prix de chaque erreur, et voir quel classifieur l'emporte."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from .. import donnees
from ..couts import MatriceCouts
from ..matrice import MatriceConfusion
from .etat import Defi, Etat
from .repere import Repere

if TYPE_CHECKING:
    from .coque import Widget


@dataclass(frozen=True)
class Tarif(Etat):
    titre = "Quel classifieur coûte le moins ?"
    gabarit = "couts"
    classifieurs = donnees.classifieurs()
    repere = Repere(droite=10, haut=125)

    fp: float = 1
    fn: float = 1

    @property
    def couts(self) -> MatriceCouts:
        return MatriceCouts.binaire(fp=self.fp, fn=self.fn)

    def totaux(self, **autres: float) -> list[float]:
        """Le coût de chaque classifieur, à ce tarif ou avec d'autres prix."""
        couts = replace(self, **autres).couts
        return [m.cout(couts) for m in self.classifieurs]

    @property
    def rapport_d_egalite(self) -> float:
        """Le rapport des deux prix où les faux positifs évités paient les faux négatifs ajoutés."""
        a, b = self.classifieurs
        return (b.fn - a.fn) / (a.fp - b.fp)

    @property
    def matrice(self) -> MatriceConfusion:
        """Celle du classifieur le moins cher ; la première à égalité."""
        return min(self.classifieurs, key=lambda m: m.cout(self.couts))

    def curseurs(self) -> dict[str, Sequence[float]]:
        return {"fp": range(1, 11), "fn": range(1, 6)}

    def defis(self) -> list[Defi]:
        un, deux = self.totaux()
        return [
            Defi(
                "Faites gagner le classifieur 2, qui se trompe pourtant plus souvent.",
                deux < un,
                "Il fait moins de faux positifs : le meilleur taux de succès peut coûter cher.",
            ),
            Defi(
                "Mettez-les à égalité, sans laisser à 1 le coût d'un faux négatif.",
                un == deux and self.fn > 1,
                "Seul compte le rapport des deux coûts : l'égalité revient dès qu'il vaut 2.",
            ),
            Defi(
                "Rendez le classifieur 1 au moins deux fois moins cher que l'autre.",
                2 * un <= deux,
                "Quand manquer un positif est le plus grave, comme en dépistage, le rappel prime.",
            ),
        ]


def couts() -> "Widget":
    """Les deux classifieurs du chapitre 6, départagés par le coût de leurs erreurs."""
    return Tarif().widget()
