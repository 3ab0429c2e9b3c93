"""Ce que calcule `evaluer` : la matrice, les scores et ce qu'il faut savoir de leur lecture."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import isfinite, nan
from typing import Any

from ..couts import MatriceCouts
from ..matrice import MatriceConfusion
from ..mesures import CASES, MESURES
from ..scores import Scores


@dataclass(frozen=True, repr=False)
class Resultat:
    """Les chiffres d'un rapport, avant toute mise en forme."""

    matrice: MatriceConfusion
    scores: Scores | None
    seuil: float | None  # quand les prédictions viennent du score
    couts: MatriceCouts | None
    fichier: str
    colonnes: Mapping[str, str]  # le nom de celle qui a tenu chaque rôle
    remarques: tuple[str, ...]

    @property
    def cout(self) -> float | None:
        return None if self.couts is None else self.matrice.cout(self.couts)

    @property
    def bareme(self) -> MatriceCouts:
        """Les coûts donnés ; à défaut, chaque erreur coûte 1."""
        return self.couts or MatriceCouts.binaire(fp=1, fn=1)

    @cached_property
    def meilleur_seuil(self) -> float | None:
        """Le seuil de moindre coût sur ces exemples, qu'il flatte."""
        return None if self.scores is None else self.scores.meilleur_seuil(self.bareme)

    @property
    def mises_en_garde(self) -> list[str]:
        """Ce qu'il faut savoir avant de se fier au score."""
        if self.scores is None:
            return []
        flatteur = (
            "Un seuil choisi sur ces exemples les flatte : choisissez-le sur un jeu de validation, "
            "puis mesurez son coût sur d'autres exemples."
        )
        soupcon = getattr(self.scores.auc, "remarque", "")
        return [f"Ce score fait {soupcon}", flatteur] if soupcon else [flatteur]

    @property
    def mesures(self) -> dict[str, float]:
        """Les mesures de la matrice ; certaines demandent une classe positive."""
        m = self.matrice
        possibles = (
            n for n, mesure in MESURES.items() if m.positive is not None or not mesure.binaire
        )
        return {nom: getattr(m, nom) for nom in possibles}

    def en_json(self) -> dict[str, Any]:
        """L'objet qu'écrit `--json`. Ce qui n'est pas défini y vaut `None`."""
        m, s = self.matrice, self.scores
        mesures = dict.fromkeys(MESURES, nan) | self.mesures
        mesures |= {case: nan if m.positive is None else getattr(m, case) for case in CASES}
        mesures |= {aire: getattr(s, aire, nan) for aire in ("auc", "aire_precision_rappel")}
        mesures["meilleur_seuil"] = nan if self.meilleur_seuil is None else self.meilleur_seuil
        return {
            "colonnes": {role: self.colonnes.get(role) for role in ("reel", "predit", "score")},
            "classes": list(m.classes),
            "positive": m.positive,
            "matrice": list(map(list, m.effectifs)),
            "mesures": {nom: v + 0 if isfinite(v) else None for nom, v in mesures.items()},
            "cout": self.cout,
        }
