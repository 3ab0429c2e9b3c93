"""Le seuil : un curseur déplace ensemble la matrice, les mesures, le coût et les courbes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, inf
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from .._entrees.refus import Refus
from ..couts import MatriceCouts
from ..matrice import MatriceConfusion
from ..scores import Scores
from .etat import Defi, Etat
from .repere import Repere, graduer

if TYPE_CHECKING:
    from .coque import Widget

POINTS_MAX = 250  # par classe ; au-delà, un point représente plusieurs exemples
SOMMETS_MAX = 100


class Nuage:
    """Les scores d'une classe, en points dispersés sur une bande du graphique."""

    def __init__(self, scores: NDArray[np.float64], repere: Repere, bas: float) -> None:
        self.par_point = ceil(len(scores) / POINTS_MAX)
        self.scores = scores[self.par_point // 2 :: self.par_point]
        # Les multiples du nombre d'or étalent les points, sans hasard.
        hauteurs = (bas + 0.25 * (np.arange(1, len(self.scores) + 1) * 0.618034 % 1)).round(2)
        self.points = [
            repere.trace([x], [y]) + "h0" for x, y in zip(self.scores, hauteurs, strict=True)
        ]

    def couper(self, seuil: float) -> tuple[str, str]:
        """Le chemin SVG des points prédits négatifs, puis celui des points prédits positifs."""
        rang = self.scores.searchsorted(seuil)
        return "".join(self.points[:rang]), "".join(self.points[rang:])


class Decor:
    """Ce que le seuil ne change pas, calculé une fois : un million de scores ne ralentit rien."""

    def __init__(self, s: Scores, couts: MatriceCouts, seuils: Sequence[float]) -> None:
        self.s, self.couts, self.seuils = s, couts, seuils
        self.axe = Repere(seuils[0], seuils[-1])
        self.graduations = [
            x for x in graduer(seuils[0], seuils[-1], 5) if seuils[0] <= x <= seuils[-1]
        ]
        self.nuages = Nuage(s.positifs, self.axe, 0.54), Nuage(s.negatifs, self.axe, 0.04)
        self.matrices = {seuil: s.matrice(seuil) for seuil in seuils}
        self.totaux = {seuil: m.cout(couts) for seuil, m in self.matrices.items()}
        self.paliers = graduer(min(0, *self.totaux.values()), max(self.totaux.values()), 3)
        self.axe_cout = self.axe._replace(bas=self.paliers[0], haut=self.paliers[-1])
        self.cout = self.axe_cout.trace(seuils, self.totaux.values())
        # Les courbes passent par chaque position du curseur, et par une centaine d'exemples.
        dessines = sorted({*self.nuages[0].scores, *self.nuages[1].scores}, reverse=True)
        tous = sorted({*seuils, *dessines[:: ceil(len(dessines) / SOMMETS_MAX)], inf})
        vp, fp = (len(classe) - classe.searchsorted(tous) for classe in (s.positifs, s.negatifs))
        rappel, defini = vp / len(s.positifs), vp + fp > 0
        self.unite = Repere()
        self.roc = self.unite.trace(fp / len(s.negatifs), rappel)
        self.precision_rappel = self.unite.trace(rappel[defini], vp[defini] / (vp + fp)[defini])


@dataclass(frozen=True)
class Seuil(Etat):
    titre = "Déplacer le seuil"
    gabarit = "seuil"

    decor: Decor
    seuil: float
    initial: float

    @property
    def matrice(self) -> MatriceConfusion:
        return self.decor.matrices[self.seuil]

    def curseurs(self) -> dict[str, Sequence[float]]:
        return {"seuil": self.decor.seuils}

    def alleger(self) -> Self:
        d = self.decor
        gardes = {self.seuil, self.initial, min(d.totaux, key=d.totaux.__getitem__), d.seuils[-1]}
        return replace(self, decor=Decor(d.s, d.couts, sorted({*d.seuils[::4], *gardes})))

    def defis(self) -> list[Defi]:
        """Ceux qui sont à portée de ces scores, et ne sont pas relevés d'avance."""
        matrices, totaux = self.decor.matrices, self.decor.totaux
        moindre = min(totaux.values())
        defis = [
            (
                "Retrouvez au moins 90 % des positifs, sans tout prédire positif.",
                [x for x, m in matrices.items() if 10 * m.fn <= m.reels[0] and m.predits[1]],
                "Baisser le seuil fait monter le rappel, et les faux positifs avec lui.",
            ),
            (
                "Supprimez tous les faux positifs.",
                [x for x, m in matrices.items() if m.fp == 0],
                "Un seuil exigeant ne dérange aucun négatif. Regardez ce qui reste du rappel.",
            ),
            (
                "Trouvez la position du curseur qui coûte le moins.",
                [x for x, total in totaux.items() if total == moindre],
                "Ce seuil dépend des coûts. Choisi sur ces données, il se juge sur d'autres.",
            ),
        ]
        return [
            Defi(consigne, self.seuil in bons, lecon)
            for consigne, bons, lecon in defis
            if bons and self.initial not in bons
        ]


def seuil(s: Scores, couts: MatriceCouts | None = None) -> "Widget":
    """Des scores et leur seuil. Sans `couts`, chaque erreur coûte 1."""
    if not isinstance(s, Scores) or not len(s.positifs) or not len(s.negatifs):
        raise Refus("Donnez des Scores(reel=…, score=…), avec des positifs et des négatifs.")
    bas, haut = float(min(s.positifs[0], s.negatifs[0])), float(max(s.positifs[-1], s.negatifs[-1]))
    if max(-bas, haut) > 1e9 or 0 < haut - bas < 1e-6 * max(1, -bas, haut):
        raise Refus("Ces scores sont trop grands ou trop serrés pour un axe : changez d'échelle.")
    # Des probabilités gardent leur axe de 0 à 1, sauf si elles n'en occupent qu'un coin.
    probabilites = bas >= 0 and haut <= 1 and haut - bas > 0.2
    seuils = graduer(0, 1, 100) if probabilites else graduer(bas, haut, 100)
    depart = 0 if bas < 0 < haut else seuils[len(seuils) // 2]
    if seuils[-1] <= haut:  # une position de plus, où rien n'est prédit positif
        seuils += (round(2 * seuils[-1] - seuils[-2], 12),)
    couts = MatriceCouts.binaire(fp=1, fn=1) if couts is None else couts
    return Seuil(Decor(s, couts, seuils), depart, depart).widget()
