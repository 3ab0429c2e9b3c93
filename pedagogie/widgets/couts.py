"""Les coûts : régler le prix de chaque erreur, et voir quel classifieur l'emporte."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from .. import donnees
from .._entrees.refus import Refus, usage
from ..affichage.francais import rediger
from ..couts import MatriceCouts
from ..matrice import MatriceConfusion
from .chargement import en_widget
from .etat import Defi, Etat, en_binaire
from .repere import Repere, graduer

if TYPE_CHECKING:
    from .coque import Widget

PRIX = (*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 75, 100)


@dataclass(frozen=True)
class Tarif(Etat):
    titre = "Quel classifieur coûte le moins ?"
    gabarit = "couts"

    classifieurs: tuple[MatriceConfusion, ...]
    prix_fp: Sequence[int] = PRIX
    prix_fn: Sequence[int] = PRIX
    fp: float = 1
    fn: float = 1

    def totaux(self, **autres: float) -> list[float]:
        """Le coût de chaque classifieur, à ce tarif ou avec d'autres prix."""
        couts = MatriceCouts.binaire(**{"fp": self.fp, "fn": self.fn} | autres)
        return [m.cout(couts) for m in self.classifieurs]

    @property
    def rapport_d_egalite(self) -> float | None:
        """Le rapport des deux prix où les faux positifs évités paient les faux négatifs ajoutés.

        Il n'y en a pas quand un classifieur fait au moins aussi bien sur les deux sortes d'erreurs.
        """
        a, b = self.classifieurs
        return (b.fn - a.fn) / (a.fp - b.fp) if (b.fn - a.fn) * (a.fp - b.fp) > 0 else None

    @property
    def egalite(self) -> float | None:
        """Le prix d'un faux positif où les deux droites se croisent, s'il est à portée."""
        prix = (self.rapport_d_egalite or 0) * self.fn
        return prix if 0 < prix <= self.prix_fp[-1] else None

    def axes(self) -> tuple[Repere, Sequence[float], Sequence[float]]:
        """Le repère et ses graduations. Il ne s'élargit que pour des prix élevés."""
        xs = graduer(0, max(10, self.fp, self.egalite or 0), 5)
        ys = graduer(0, max(*self.totaux(fp=xs[-1], fn=max(5, self.fn)), 5), 7)
        return Repere(droite=xs[-1], haut=ys[-1]), xs, ys

    @property
    def matrice(self) -> MatriceConfusion:
        """Celle du classifieur le moins cher ; la première à égalité."""
        totaux = self.totaux()
        return self.classifieurs[totaux.index(min(totaux))]

    def curseurs(self) -> dict[str, Sequence[float]]:
        return {"fp": self.prix_fp, "fn": self.prix_fn}

    def defis_envisages(self) -> list[Defi]:
        if self.rapport_d_egalite is None:
            return []
        m, totaux = self.classifieurs, self.totaux()
        sur, fautif = sorted(range(2), key=lambda rang: m[rang].echecs)
        if m[fautif].fp < m[sur].fp:
            atout = "faux positifs"
            lecon = (
                "Quand manquer un positif est le plus grave, comme en dépistage, le rappel prime."
            )
        else:
            atout = "faux négatifs"
            lecon = "Quand une fausse alerte est le plus grave, la spécificité prime."
        return [
            Defi(
                f"Faites gagner le classifieur {fautif + 1}, qui se trompe pourtant plus souvent.",
                m[fautif].echecs > m[sur].echecs and totaux[fautif] < totaux[sur],
                f"Il fait moins de {atout} : le meilleur taux de succès peut coûter cher.",
            ),
            Defi(
                "Mettez-les à égalité, sans laisser à 1 le coût d'un faux négatif.",
                totaux[0] == totaux[1] and self.fn > 1,
                rediger(
                    "Seul compte le rapport des deux coûts : l'égalité revient dès qu'il vaut {r}.",
                    r=self.rapport_d_egalite,
                ),
            ),
            Defi(
                f"Rendez le classifieur {sur + 1} au moins deux fois moins cher que l'autre.",
                2 * totaux[sur] <= totaux[fautif],
                lecon,
            ),
        ]


@usage("couts(a, b), avec la matrice de confusion de chaque classifieur")
def couts(a: MatriceConfusion | None = None, b: MatriceConfusion | None = None) -> "Widget":
    """Deux classifieurs, départagés par le coût de leurs erreurs ; ceux du cours par défaut."""
    if a is None and b is None:
        return en_widget(Tarif(tuple(donnees.classifieurs()), range(1, 11), range(1, 6)))
    if a is None or b is None:
        raise Refus("Il faut deux classifieurs à comparer : couts(a, b), avec leurs deux matrices.")
    a, b = en_binaire(a), en_binaire(b)
    if a.reels != b.reels:
        raise Refus(
            "Ces deux matrices n'ont pas les mêmes totaux de ligne : leurs coûts ne se comparent "
            "pas. Calculez-les sur les mêmes exemples, avec la même classe positive."
        )
    depart = Tarif((a, b))
    tarifs = (replace(depart, fp=fp, fn=fn) for fp in PRIX for fn in PRIX)
    return en_widget(depart.garder_les_defis(tarifs))
