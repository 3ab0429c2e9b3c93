"""Ce qui se lit dans une liste de scores : un point de la courbe ROC, le score de Brier."""

import operator
from collections.abc import Callable
from statistics import fmean
from typing import Any

from ...affichage.francais import nombre
from ...exercices.calculs.terme import Terme, somme
from ...exercices.grandeur import Grandeur, Piege, Rapport
from ...exercices.verdict import Erreur
from .. import erreurs as e
from .scores import SCORES, SEUIL_STRICT, Classement, compter_au_seuil

SANS_CARRE = Erreur("carre-oublie", "Des écarts qui ne sont pas élevés au carré", 7)


def _taux(
    calcul: Callable[[int, int, int, int], float],
    retenu: Callable[[float, float], bool] = operator.ge,
) -> Callable[[Classement], float]:
    """Écrit un calcul à partir de VP, FN, FP et VN."""

    def calculer(c: Classement) -> float:
        positifs, negatifs = compter_au_seuil(c, c.seuil, retenu)
        return calcul(*positifs, *negatifs)

    return calculer


def _abscisse(vp: int, fn: int, fp: int, vn: int) -> Rapport:
    return Rapport(fp, fp + vn)


def _formules_de_l_abscisse(c: Classement) -> list[Terme]:
    _, (fp, vn) = compter_au_seuil(c, c.seuil, operator.ge)
    alertes = Terme(fp, "les {individus} {negatifs} dont le score atteint le seuil")
    autres = Terme(vn, "les {individus} {negatifs} dont le score reste sous le seuil")
    negatifs = (alertes + autres).nommer("les {individus} réellement {negatifs}")
    return [alertes / negatifs, 1 - autres / negatifs]


def _ecarts(c: Classement) -> list[float]:
    """De chaque probabilité à ce qui est arrivé : 1 pour un positif, 0 pour un négatif."""
    return [*(1 - p for p in c.scores_positifs), *c.scores_negatifs]


def _brier(c: Classement) -> float:
    return fmean(ecart**2 for ecart in _ecarts(c))


def _formules_de_brier(c: Classement) -> list[Terme]:
    scores = *c.scores_positifs, *c.scores_negatifs
    carres = (
        (Terme(ecart, f"l'écart entre {nombre(score)} et ce qui est arrivé") ** 2).nommer(
            f"le carré de l'écart entre {nombre(score)} et ce qui est arrivé"
        )
        for score, ecart in zip(scores, _ecarts(c), strict=True)
    )
    total = somme(carres).nommer("la somme des carrés des écarts")
    return [total / Terme(len(scores), "l'ensemble des {individus}")]


GRANDEURS: dict[str, Grandeur[Any]] = {
    "abscisse_au_seuil": Grandeur(
        chiffres=Classement,
        forme="part",
        calcul=_taux(_abscisse),
        formules=_formules_de_l_abscisse,
        chapitre=7,
        titre="Placer un point de la courbe ROC",
        demande=SCORES
        + "Le seuil {seuil} donne un point de la courbe ROC. Calculez son abscisse, le **taux de faux positifs**.",
        piste="Ce taux part des {individus} réellement {negatifs} : combien d'entre eux ont un score qui atteint {seuil} ?",
        indices=(
            "Le taux de faux positifs ne regarde que les {individus} réellement {negatifs}.",
            "Comptez ceux dont le score est supérieur *ou égal* à {seuil}, puis divisez par leur nombre total.",
        ),
        corrige="Parmi les {valeur.denominateur} {individus} réellement {negatifs}, {valeur.numerateur:a|ont} un score qui atteint {seuil}. Le taux de faux positifs vaut {valeur:/}, soit **{valeur:%}**.",
        pieges=(
            Piege(
                SEUIL_STRICT,
                lambda c: (
                    _taux(_abscisse, operator.gt)(c) if c.seuil in c.scores_negatifs else None
                ),
                "vous ne retenez que les scores *strictement* supérieurs au seuil.",
                "Que prédit-on quand le score vaut exactement {seuil} ?",
            ),
            Piege(
                e.COMPLEMENT,
                _taux(_abscisse, operator.lt),
                "c'est la **spécificité**, la part des négatifs qui restent *sous* le seuil.",
            ),
            Piege(
                e.AUTRE_MESURE,
                _taux(lambda vp, fn, fp, vn: Rapport(vp, vp + fn)),
                "c'est le **rappel**, l'ordonnée du point.",
            ),
            Piege(
                e.LIGNE_COLONNE,
                _taux(lambda vp, fn, fp, vn: Rapport(fp, vp + fp)),
                "c'est la part des erreurs parmi les *prédictions* positives, soit 1 − précision.",
            ),
            Piege(
                e.PAR_LE_TOTAL,
                _taux(lambda vp, fn, fp, vn: Rapport(fp, vp + fn + fp + vn)),
                "vous divisez par tous les {individus}, alors qu'un positif ne peut pas devenir un faux positif.",
            ),
            Piege(
                e.FP_FN,
                _taux(lambda vp, fn, fp, vn: Rapport(fn, vp + fn)),
                "c'est le taux de faux *négatifs*, la part des positifs manqués.",
            ),
        ),
    ),
    "brier": Grandeur(
        chiffres=Classement,
        forme="decimal",
        calcul=_brier,
        formules=_formules_de_brier,
        bornes=(0, 1),
        chapitre=7,
        titre="Le score de Brier",
        demande=SCORES + "Ces scores sont des probabilités. Calculez le **score de Brier**.",
        piste="Comparez chaque probabilité à ce qui est arrivé, 1 ou 0. Le score est la moyenne des carrés de ces écarts.",
        indices=(
            "L'écart vaut 1 − *p* quand l'événement a lieu, et *p* sinon.",
            "Élevez chaque écart au carré, additionnez, puis divisez par le nombre de probabilités.",
        ),
        corrige=lambda c: (
            f"Les écarts à ce qui est arrivé sont {' ; '.join(map(nombre, _ecarts(c)))}. "
            "La moyenne de leurs carrés vaut **{valeur}**."
        ),
        pieges=(
            Piege(
                SANS_CARRE,
                lambda c: fmean(_ecarts(c)),
                "c'est la moyenne des écarts, sans le carré.",
            ),
            Piege(
                e.FORMULE,
                lambda c: sum(ecart**2 for ecart in _ecarts(c)),
                "c'est la somme des carrés, pas encore leur moyenne.",
                "Par quoi faut-il diviser ?",
            ),
            Piege(
                e.AUTRE_CLASSE,
                lambda c: fmean((1 - ecart) ** 2 for ecart in _ecarts(c)),
                "vous comparez chaque probabilité à l'*autre* issue, 0 pour 1 et 1 pour 0.",
            ),
            Piege(
                e.AUTRE_CLASSE,
                lambda c: fmean((1 - p) ** 2 for p in (*c.scores_positifs, *c.scores_negatifs)),
                "vous comparez toutes les probabilités à 1, même quand l'événement n'a pas eu lieu.",
            ),
            Piege(
                e.AUTRE_CLASSE,
                lambda c: fmean(p**2 for p in (*c.scores_positifs, *c.scores_negatifs)),
                "vous comparez toutes les probabilités à 0, même quand l'événement a eu lieu.",
            ),
            Piege(
                SANS_CARRE,
                lambda c: _brier(c) ** 0.5,
                "c'est la racine carrée du score.",
                "Le score de Brier garde ses carrés.",
            ),
        ),
    ),
}
