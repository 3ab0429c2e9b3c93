"""Le seuil : un curseur déplace ensemble la matrice, les mesures, le coût et les courbes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, inf
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .._entrees.refus import Refus
from ..couts import MatriceCouts
from ..matrice import MatriceConfusion
from ..scores import Scores
from .chargement import en_widget
from .course import Course, choisir_la_course
from .etat import Defi, Etat
from .repere import Reglette, Repere, graduer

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

    def __init__(self, s: Scores, couts: MatriceCouts, course: Course) -> None:
        self.couts, self.course, seuils = couts, course, course.seuils
        self.axe = Reglette(positions=seuils)
        self.nuages = Nuage(s.positifs, self.axe, 0.54), Nuage(s.negatifs, self.axe, 0.04)
        self.matrices = {seuil: s.matrice(seuil) for seuil in seuils}
        self.totaux = {seuil: m.cout(couts) for seuil, m in self.matrices.items()}
        self.moindre = min(self.totaux.values())
        self.paliers = graduer(min(0, self.moindre), max(self.totaux.values()), 3)
        self.axe_cout = replace(self.axe, bas=self.paliers[0], haut=self.paliers[-1])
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

    @property
    def matrice(self) -> MatriceConfusion:
        return self.decor.matrices[self.seuil]

    def curseurs(self) -> dict[str, Sequence[float]]:
        return {"seuil": self.decor.course.seuils}

    def defis_envisages(self) -> list[Defi]:
        m = self.matrice
        return [
            Defi(
                "Retrouvez au moins 90 % des positifs, sans tout prédire positif.",
                10 * m.fn <= m.reels[0] and m.predits[1] > 0,
                "Baisser le seuil fait monter le rappel, et les faux positifs avec lui.",
            ),
            Defi(
                "Supprimez tous les faux positifs.",
                m.fp == 0,
                "Un seuil exigeant ne dérange aucun négatif. Regardez ce qui reste du rappel.",
            ),
            Defi(
                "Trouvez la position du curseur qui coûte le moins.",
                self.decor.totaux[self.seuil] == self.decor.moindre,
                "Ce seuil dépend des coûts. Choisi sur ces données, il se juge sur d'autres.",
            ),
        ]


def seuil(s: Scores, couts: MatriceCouts | None = None) -> "Widget":
    """Des scores et leur seuil. Sans `couts`, chaque erreur coûte 1."""
    if not isinstance(s, Scores) or not len(s.positifs) or not len(s.negatifs):
        raise Refus("Donnez des Scores(reel=…, score=…), avec des positifs et des négatifs.")
    couts = MatriceCouts.binaire(fp=1, fn=1) if couts is None else couts
    s.matrice(0).cout(couts)  # refuse des coûts qui ne vont pas avec ces classes
    course = choisir_la_course(s, couts)
    depart = Seuil(Decor(s, couts, course), course.depart)
    if course.logarithmique:  # rien n'y impose un départ : on évite qu'il relève un défi
        depart = min(
            depart.suites().values(),
            key=lambda e: (sum(d.releve for d in e.defis()), abs(e.seuil - course.depart)),
        )
    return en_widget(depart.garder_les_defis(depart.suites().values()))
