"""Les grandeurs enseignées qu'aucun exercice du cours ne demande, mais qu'un enseignant peut poser."""

from dataclasses import dataclass
from math import fsum, isnan, log
from statistics import fmean
from typing import Any

from ...affichage.francais import nombre
from ...couts import MatriceCouts
from ...exercices.chiffres import Comptes
from ...exercices.grandeur import Grandeur, Piege, Rapport
from ...exercices.verdict import Erreur
from ...matrice import MatriceConfusion
from ...mesures import MESURES
from .. import erreurs as e
from .scores import SEUIL_PAR_DEFAUT, Classement
from .syntheses import MOYENNE_PONDEREE


@dataclass(frozen=True, kw_only=True)
class Ponderation(Comptes):
    beta: float


@dataclass(frozen=True, kw_only=True)
class Reglage(Classement):
    couts: MatriceCouts


def _autre(nom: str, erreur: Erreur = e.AUTRE_MESURE) -> Piege:
    mesure = MESURES[nom]
    return Piege(erreur, lambda c: getattr(c.b, nom), f"c'est {mesure.article} **{mesure.nom}**.")


def _mesure(nom: str, chapitre: int, *pieges: Piege) -> Grandeur:
    """Une mesure que décrit assez la table des mesures."""
    mesure = MESURES[nom]
    sens = f"{mesure.avec_article.capitalize()} est {mesure.sens}."
    return Grandeur(
        forme="part" if mesure.denominateur else "decimal",
        calcul=lambda c: getattr(c.b, nom),
        chapitre=chapitre,
        titre=mesure.titre,
        demande=f"Calculez {mesure.article} **{mesure.nom}**.",
        piste=sens,
        indices=(sens, f"La formule est {mesure.formule}."),
        corrige=f"Avec VP = {{vp}}, FN = {{fn}}, FP = {{fp}} et VN = {{vn}}, la formule {mesure.formule} donne **{{valeur}}**.",
        pieges=pieges,
    )


def _de_chaque_classe(c: Comptes, nom: str) -> list[float]:
    valeurs = (getattr(c.m.un_contre_tous(classe), nom) for classe in c.classes)
    return [x for x in valeurs if not isnan(x)]  # une mesure non définie reste hors de la moyenne


def _macro(nom: str, du_nom: str) -> Grandeur:
    piste = f"Prenez chaque classe contre toutes les autres, et calculez {MESURES[nom].avec_article}. Chaque classe doit peser autant."
    return Grandeur(
        forme="part",
        calcul=lambda c: fmean(_de_chaque_classe(c, nom)),
        approchees=lambda c: [
            fmean(round(x, n) for x in _de_chaque_classe(c, nom)) for n in (2, 3)
        ],
        chapitre=5,
        titre=f"Moyenne macro {du_nom}",
        demande=f"Calculez la **moyenne macro {du_nom}**.",
        piste=piste,
        indices=(piste, "Faites la moyenne simple, sans tenir compte des effectifs."),
        corrige=lambda c: (
            f"Classe par classe, on trouve {' ; '.join(map(nombre, _de_chaque_classe(c, nom)))}. Leur moyenne simple : **{{valeur:%}}**."
        ),
        pieges=(
            MOYENNE_PONDEREE,
            Piege(
                e.AUTRE_MESURE,
                lambda c: c.m.taux_de_succes_equilibre,
                "c'est la moyenne macro du *rappel*.",
            ),
        ),
    )


def _au_seuil(c: Classement, seuil: float) -> MatriceConfusion:
    vp, fp = (sum(x >= seuil for x in s) for s in (c.scores_positifs, c.scores_negatifs))
    return MatriceConfusion.binaire(
        vp=vp, fn=len(c.scores_positifs) - vp, fp=fp, vn=len(c.scores_negatifs) - fp
    )


def _perte(c: Classement) -> float:
    donnees = [*c.scores_positifs, *(1 - x for x in c.scores_negatifs)]
    return -fmean(map(log, donnees))


def _precisions(c: Classement) -> list[Any]:
    return [_au_seuil(c, score).precision for score in sorted(c.scores_positifs, reverse=True)]


def _meilleur_seuil(c: Reglage) -> float:
    seuils = sorted({*c.scores_positifs, *c.scores_negatifs}, reverse=True)
    return min(seuils, key=lambda seuil: _au_seuil(c, seuil).cout(c.couts))


_SCORES = "Les {individus} réellement {positifs} ont pour scores {liste_positifs}. Les autres ont pour scores {liste_negatifs}. "

GRANDEURS: dict[str, Grandeur[Any]] = {
    "taux_de_faux_negatifs": _mesure(
        "taux_de_faux_negatifs",
        5,
        _autre("rappel", e.COMPLEMENT),
        _autre("taux_de_faux_positifs", e.FP_FN),
        Piege(
            e.LIGNE_COLONNE,
            lambda c: Rapport(c.fn, c.fn + c.vn),
            "c'est la part des erreurs parmi les *prédictions* négatives.",
        ),
        Piege(
            e.PAR_LE_TOTAL,
            lambda c: Rapport(c.fn, c.total),
            "vous divisez par *tous* les {individus}.",
        ),
    ),
    "taux_de_selection": _mesure(
        "taux_de_selection",
        5,
        _autre("prevalence", e.REEL_OU_PREDIT),
        _autre("precision"),
        Piege(
            e.UNE_CASE,
            lambda c: Rapport(c.vp, c.total),
            "vous ne comptez que les prédictions positives qui sont justes.",
        ),
    ),
    **{
        f"rapport_de_vraisemblance_{signe}": _mesure(
            f"rapport_de_vraisemblance_{signe}",
            5,
            _autre(f"rapport_de_vraisemblance_{autre}"),
            Piege(
                e.FORMULE,
                effectifs,
                "vous divisez deux effectifs, alors qu'il faut diviser deux taux.",
            ),
        )
        for signe, autre, effectifs in (
            ("positif", "negatif", lambda c: Rapport(c.vp, c.fp)),
            ("negatif", "positif", lambda c: Rapport(c.fn, c.vn)),
        )
    },
    "precision_macro": _macro("precision", "de la précision"),
    "f1_macro": _macro("f1", "du F1"),
    "f_beta": Grandeur(
        chiffres=Ponderation,
        forme="part",
        calcul=lambda c: c.b.f_beta(c.beta),
        chapitre=5,
        titre="F-bêta",
        demande="Calculez le **F-bêta** pour β = {beta}, sans arrondir en chemin.",
        piste="Dans le F-bêta, un faux négatif pèse β² fois plus qu'un faux positif.",
        indices=(
            "Partez du F1, et donnez le poids β² aux faux négatifs.",
            "La formule est (1 + β²) × VP / ((1 + β²) × VP + β² × FN + FP).",
        ),
        corrige="(1 + {beta}²) × {vp} / ((1 + {beta}²) × {vp} + {beta}² × {fn} + {fp}) donne **{valeur:%}**.",
        pieges=(
            Piege(
                e.FP_FN,
                lambda c: c.b.f_beta(1 / c.beta) if c.beta else None,
                "le poids β² porte sur les faux positifs.",
            ),
            Piege(e.FORMULE, lambda c: c.b.f_beta(c.beta**0.5), "β n'est pas élevé au carré."),
            Piege(e.AUTRE_MESURE, lambda c: c.b.f1, "c'est le **F1**."),
        ),
    ),
    "perte_logarithmique": Grandeur(
        chiffres=Classement,
        forme="decimal",
        calcul=_perte,
        chapitre=7,
        titre="Perte logarithmique",
        demande=_SCORES + "Calculez la **perte logarithmique**.",
        piste="Pour chaque {individu}, partez de la probabilité que le modèle donne à sa classe *réelle*.",
        indices=(
            "C'est le score pour un positif, et 1 moins le score pour un négatif.",
            "Faites la moyenne de −ln de ces probabilités.",
        ),
        corrige="La moyenne de −ln(score) pour les positifs, et de −ln(1 − score) pour les négatifs, vaut **{valeur}**.",
        pieges=(
            Piege(
                e.FORMULE,
                lambda c: _perte(c) / log(10),
                "vous prenez le logarithme décimal, et non le logarithme népérien.",
            ),
            Piege(
                e.FORMULE,
                lambda c: _perte(c) * (len(c.scores_positifs) + len(c.scores_negatifs)),
                "c'est la somme des pertes, pas encore leur moyenne.",
            ),
        ),
    ),
    "aire_precision_rappel": Grandeur(
        chiffres=Classement,
        forme="part",
        calcul=lambda c: fmean(_precisions(c)),
        chapitre=7,
        titre="Précision moyenne",
        demande=_SCORES
        + "Calculez la **précision moyenne**, l'aire sous la courbe précision-rappel.",
        piste="Descendez le seuil, et notez la précision chaque fois qu'un positif est retrouvé.",
        indices=(
            "Prenez pour seuil le score de chaque positif.",
            "Faites la moyenne des précisions obtenues.",
        ),
        corrige=lambda c: (
            f"Au score de chaque positif, la précision vaut {', '.join(p.fraction for p in _precisions(c))}. Leur moyenne : **{{valeur:%}}**."
        ),
        pieges=(
            Piege(
                e.FORMULE,
                lambda c: fsum(_precisions(c)),
                "c'est la somme des précisions, pas encore leur moyenne.",
            ),
        ),
    ),
    "meilleur_seuil": Grandeur(
        chiffres=Reglage,
        forme="exact",
        calcul=_meilleur_seuil,
        chapitre=7,
        titre="Le seuil de moindre coût",
        demande=_SCORES
        + "Un faux positif coûte {couts.valeurs[1][0]}, et un faux négatif {couts.valeurs[0][1]}. Lequel de ces scores fait le **seuil de moindre coût** ? À égalité, donnez le plus haut.",
        piste="Essayez chaque score comme seuil, et chiffrez les erreurs.",
        indices=("Un score égal au seuil l'atteint.", "Descendez le seuil, score après score."),
        corrige=lambda c: (
            f"Le seuil **{{valeur}}** coûte {nombre(_au_seuil(c, _meilleur_seuil(c)).cout(c.couts))}, et aucun autre score ne fait mieux."
        ),
        pieges=(
            Piege(
                SEUIL_PAR_DEFAUT, lambda c: 0.5, "c'est le seuil par défaut, qui ignore les coûts."
            ),
        ),
    ),
}
