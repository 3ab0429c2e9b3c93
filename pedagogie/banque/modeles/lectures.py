"""D'une ligne de la table des tirages aux chiffres d'une question."""

from typing import Any

from ...couts import MatriceCouts
from ...exercices.chiffres import Comptes, chiffres
from ...matrice import MatriceConfusion
from ..grandeurs.incertitude import MargeVisee
from ..grandeurs.scores import Campagne, Classement, Offre, Tarif, classement
from ..situations import SITUATIONS, TRIS


def binaire(nom: str, vp: int, fn: int, fp: int, vn: int, *prix: float) -> Comptes:
    """Les quatre cases, puis au besoin le coût d'un faux positif et celui d'un faux négatif."""
    situation = SITUATIONS[nom]
    classes = situation.positive, situation.negative
    m = MatriceConfusion.binaire(vp=vp, fn=fn, fp=fp, vn=vn, classes=classes)
    couts = MatriceCouts.binaire(fp=prix[0], fn=prix[1]) if prix else None
    return chiffres(m, situation, couts=couts)


def multiple(nom: str, effectifs: list[list[int]], i: int, j: int) -> Comptes:
    """Plusieurs classes ; la question porte sur la classe i, ou sur la case (i, j)."""
    recit, individu, individus, classes = TRIS[nom]
    m = MatriceConfusion(effectifs, classes=classes[: len(effectifs)])
    mots: dict[str, Any] = {"recit": recit, "individu": individu, "individus": individus}
    return chiffres(m, classe=classes[i], reel=classes[i], predit=classes[j], **mots)


def scores(nom: str, positifs: list[float], negatifs: list[float], seuil: float) -> Classement:
    return classement(positifs, negatifs, seuil, SITUATIONS[nom])


def campagne(prix: int, recette: int, *cases: int) -> Offre:
    """Le prix d'une lettre et la recette d'une vente, puis au besoin les quatre cases."""
    situation = SITUATIONS["campagne"]
    if not cases:
        return Offre(situation=situation, prix=prix, recette=recette)
    return Campagne(
        m=binaire("campagne", *cases).m, situation=situation, prix=prix, recette=recette
    )


def tarif(nom: str, fp: int, fn: int) -> Tarif:
    return Tarif(situation=SITUATIONS[nom], cout_fp=fp, cout_fn=fn)


def rarete(nom: str, marge: float, prevalence: float) -> MargeVisee:
    return MargeVisee(situation=SITUATIONS[nom], marge=marge, prevalence=prevalence)
