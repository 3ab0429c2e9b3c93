"""D'une ligne de la table des tirages aux chiffres d'une question."""

from typing import Any

from ...couts import MatriceCouts
from ...exercices.grandeur import Chiffres, chiffres
from ...matrice import MatriceConfusion
from ..grandeurs.scores import classement
from ..situations import SITUATIONS, TRIS


def binaire(nom: str, vp: int, fn: int, fp: int, vn: int, *prix: float) -> Chiffres:
    """Les quatre cases, puis au besoin le coût d'un faux positif et celui d'un faux négatif."""
    situation = SITUATIONS[nom]
    classes = situation.positive, situation.negative
    m = MatriceConfusion.binaire(vp=vp, fn=fn, fp=fp, vn=vn, classes=classes)
    couts = MatriceCouts.binaire(fp=prix[0], fn=prix[1]) if prix else None
    return chiffres(m, situation, couts=couts)


def multiple(nom: str, effectifs: list[list[int]], i: int, j: int) -> Chiffres:
    """Plusieurs classes ; la question porte sur la classe i, ou sur la case (i, j)."""
    recit, individu, individus, classes = TRIS[nom]
    m = MatriceConfusion(effectifs, classes=classes[: len(effectifs)])
    mots: dict[str, Any] = {"recit": recit, "individu": individu, "individus": individus}
    return chiffres(m, classe=classes[i], reel=classes[i], predit=classes[j], **mots)


def scores(nom: str, positifs: list[float], negatifs: list[float], seuil: float) -> Chiffres:
    return classement(positifs, negatifs, seuil, SITUATIONS[nom])


def campagne(prix: int, recette: int, *cases: int) -> Chiffres:
    """Le prix d'une lettre et la recette d'une vente, puis au besoin les quatre cases."""
    c = binaire("campagne", *cases) if cases else chiffres(None, SITUATIONS["campagne"])
    c.prix, c.recette = prix, recette
    return c


def tarif(nom: str, fp: int, fn: int) -> Chiffres:
    return chiffres(None, SITUATIONS[nom], couts=MatriceCouts.binaire(fp=fp, fn=fn))


def rarete(nom: str, marge: float, prevalence: float) -> Chiffres:
    return chiffres(None, SITUATIONS[nom], marge=marge, prevalence=prevalence)
