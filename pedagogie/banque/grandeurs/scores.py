"""Du score à la décision : le seuil, les courbes, et ce que rapporte une campagne."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from ...affichage.francais import nombre
from ...exercices.calculs.terme import Terme, somme
from ...exercices.chiffres import Chiffres, Comptes, Situation
from ...exercices.grandeur import Grandeur, Piege, Rapport
from ...exercices.verdict import Erreur
from .. import erreurs as e
from .comptes import renverser, transposer

# fmt: off
SEUIL_STRICT = Erreur("seuil-strict", "Un score égal au seuil prédit négatif", 7)
SENS_DU_SEUIL = Erreur("sens-du-seuil", "L'effet du seuil pris à l'envers", 7)
SEUIL_PAR_DEFAUT = Erreur("seuil-par-defaut", "Le seuil laissé à 0,5", 7)
EX_AEQUO = Erreur("ex-aequo", "Une égalité de scores mal comptée dans l'AUC", 7)
PAIRES = Erreur("paires", "Les paires de l'AUC mal dénombrées", 7)
AUC_OU_TAUX = Erreur("auc-ou-taux", "L'AUC prise pour un taux à un seuil donné", 7)
LIFT = Erreur("lift-sans-reference", "Un lift qui n'est pas rapporté au hasard", 7)
RAPPORT_DES_COUTS = Erreur("rapport-des-couts", "Le rapport des coûts pris pour le seuil", 7)
REGLE_SUR_LE_TEST = Erreur("regle-sur-le-test", "Un réglage choisi sur le jeu de test", 7)
LETTRES_OUBLIEES = Erreur("lettres-oubliees", "Des lettres oubliées dans la dépense", 9)
BENEFICE_OU_COUT = Erreur("benefice-ou-cout", "Un bénéfice et un coût confondus", 9)
# fmt: on

Cases = tuple[tuple[int, int], tuple[int, int]]


@dataclass(frozen=True, kw_only=True)
class Classement(Chiffres):
    """Les scores des exemples réellement positifs, ceux des négatifs, et un seuil."""

    scores_positifs: tuple[float, ...]
    scores_negatifs: tuple[float, ...]
    seuil: float

    def quantites(self) -> list[Terme]:
        positifs = Terme(len(self.scores_positifs), "les {individus} réellement {positifs}")
        negatifs = Terme(len(self.scores_negatifs), "les {individus} réellement {negatifs}")
        return [positifs, negatifs, (positifs + negatifs).nommer("l'ensemble des {individus}")]

    @property
    def liste_positifs(self) -> str:
        return "\u00a0; ".join(map(nombre, self.scores_positifs))

    @property
    def liste_negatifs(self) -> str:
        return "\u00a0; ".join(map(nombre, self.scores_negatifs))


@dataclass(frozen=True, kw_only=True)
class Tarif(Chiffres):
    cout_fp: float
    cout_fn: float

    def quantites(self) -> list[Terme]:
        return [
            Terme(self.cout_fp, "le coût d'un faux positif"),
            Terme(self.cout_fn, "le coût d'un faux négatif"),
        ]


@dataclass(frozen=True, kw_only=True)
class Offre(Chiffres):
    """Le prix d'une lettre, et la recette d'une vente."""

    prix: float
    recette: float

    @property
    def lettre(self) -> Terme:
        return Terme(self.prix, "le prix d'une lettre")

    @property
    def vente(self) -> Terme:
        return Terme(self.recette, "la recette d'une vente")

    def quantites(self) -> list[Terme]:
        net = (self.vente - self.lettre).nommer("le gain d'une vente, lettre déduite")
        return [self.lettre, self.vente, net, *super().quantites()]


@dataclass(frozen=True, kw_only=True)
class Campagne(Offre, Comptes):
    """Une offre, faite aux clients qu'une matrice prédit acheteurs."""


def classement(
    positifs: Sequence[float],
    negatifs: Sequence[float],
    seuil: float = 0.5,
    situation: Situation | None = None,
) -> Classement:
    return Classement(
        scores_positifs=tuple(positifs),
        scores_negatifs=tuple(negatifs),
        seuil=seuil,
        situation=situation or Situation(),
    )


def compter_au_seuil(c: Classement, seuil: float, retenu: Callable[[float, float], bool]) -> Cases:
    vp, fp = (sum(retenu(x, seuil) for x in s) for s in (c.scores_positifs, c.scores_negatifs))
    return (vp, len(c.scores_positifs) - vp), (fp, len(c.scores_negatifs) - fp)


def _au_seuil(c: Classement) -> Cases:
    return compter_au_seuil(c, c.seuil, operator.ge)


def _egal_au_seuil(c: Classement) -> bool:
    return c.seuil in (*c.scores_positifs, *c.scores_negatifs)


def _paires(c: Classement, ordre: Callable[[float, float], bool]) -> int:
    return sum(ordre(p, n) for p, n in product(c.scores_positifs, c.scores_negatifs))


def _points(c: Classement, egalite: float = 0.5) -> float:
    return _paires(c, operator.gt) + egalite * _paires(c, operator.eq)


def _auc(c: Classement, egalite: float = 0.5) -> Rapport:
    return Rapport(_points(c, egalite), len(c.scores_positifs) * len(c.scores_negatifs))


def _corriger_auc(c: Classement) -> str:
    p, n = len(c.scores_positifs), len(c.scores_negatifs)
    return (
        f"Il y a {p} × {n} = {p * n} paires. Le positif l'emporte dans {_paires(c, operator.gt)} "
        f"d'entre elles ; les égalités ajoutent {nombre(_paires(c, operator.eq) / 2)}. "
        "L'AUC vaut {valeur:/}, soit **{valeur:3}**."
    )


def _formules_de_l_auc(c: Classement) -> list[Terme]:
    positifs, negatifs, _ = c.quantites()
    paires = (positifs * negatifs).nommer("le nombre de paires")
    gagnees = Terme(_paires(c, operator.gt), "les paires où le positif l'emporte")
    egalites = Terme(_paires(c, operator.eq), "les paires à égalité")
    points = (gagnees + 0.5 * egalites).nommer("le total des points gagnés par les positifs")
    un_par_un = somme(
        Terme(
            sum((p > n) + (p == n) / 2 for n in c.scores_negatifs),
            f"les points du positif de score {nombre(p)}",
        )
        for p in c.scores_positifs
    )
    return [points / paires, un_par_un.nommer(points.sens) / paires]


def _formules_du_seuil(c: Tarif) -> list[Terme]:
    fp, fn = c.quantites()
    return [fp / (fp + fn).nommer("la somme des deux coûts"), 1 / (1 + fn / fp)]


def _benefice(c: Campagne) -> float:
    return c.recette * c.vp - c.prix * (c.vp + c.fp)


SCORES = (
    "Voici les scores obtenus.\n\n"
    "- Pour les {individus} réellement {positifs} : {liste_positifs}.\n"
    "- Pour les {individus} réellement {negatifs} : {liste_negatifs}.\n\n"
)
_TARIF = "Chaque lettre coûte {prix} €. Chaque vente rapporte {recette} €, dont il faut encore déduire la lettre. "

GRANDEURS: dict[str, Grandeur[Any]] = {
    "matrice_au_seuil": Grandeur(
        chiffres=Classement,
        forme="matrice",
        calcul=_au_seuil,
        comptes=True,
        chapitre=7,
        titre="La matrice à un seuil",
        demande=SCORES + "Remplissez la **matrice de confusion au seuil {seuil}**.",
        piste="Dans chaque classe réelle, comptez les scores qui atteignent {seuil} : ils vont dans la première colonne.",
        indices=(
            "Un score supérieur *ou égal* à {seuil} fait prédire « {positive} ».",
            "La première ligne répartit les scores {liste_positifs} : d'abord ceux qui atteignent le seuil, puis les autres.",
        ),
        corrige="Un score égal au seuil l'atteint. Parmi les {positifs}, {valeur[0][0]:score atteint|scores atteignent} {seuil} : VP = {valeur[0][0]} et FN = {valeur[0][1]}. Parmi les {negatifs}, {valeur[1][0]:score l'atteint|scores l'atteignent} : FP = {valeur[1][0]} et VN = {valeur[1][1]}.",
        pieges=(
            Piege(
                SEUIL_STRICT,
                lambda c: compter_au_seuil(c, c.seuil, operator.gt) if _egal_au_seuil(c) else None,
                "vous ne retenez que les scores *strictement* supérieurs au seuil.",
                "Que prédit-on quand le score vaut exactement {seuil} ?",
            ),
            Piege(
                SEUIL_STRICT,
                lambda c: (
                    (_au_seuil(c)[0], compter_au_seuil(c, c.seuil, operator.gt)[1])
                    if c.seuil in c.scores_positifs and c.seuil in c.scores_negatifs
                    else None
                ),
                "vous tranchez un score égal au seuil selon la classe réelle, que le modèle ne connaît pas.",
                "Que prédit-on quand le score vaut exactement {seuil} ?",
            ),
            Piege(
                SENS_DU_SEUIL,
                lambda c: compter_au_seuil(c, c.seuil, operator.lt),
                "vous prédisez « {positive} » *sous* le seuil.",
                "Plus le score est haut, plus le modèle penche pour « {positive} ».",
            ),
            Piege(
                SEUIL_PAR_DEFAUT,
                lambda c: None if c.seuil == 0.5 else compter_au_seuil(c, 0.5, operator.ge),
                "c'est la matrice au seuil 0,5.",
            ),
            Piege(
                e.TRANSPOSEE,
                lambda c: transposer(_au_seuil(c)),
                "la matrice est **transposée**, avec les prédictions en ligne.",
                "Dans ce cours, une ligne est une classe *réelle*.",
            ),
            Piege(
                e.ORDRE,
                lambda c: renverser(_au_seuil(c)),
                "les classes sont dans l'ordre inverse.",
                "Ici, « {positive} » vient d'abord, en ligne comme en colonne.",
            ),
        ),
    ),
    "taux_de_faux_positifs": Grandeur(
        chiffres=Comptes,
        forme="part",
        calcul=lambda c: Rapport(c.fp, c.fp + c.vn),
        formules=lambda c: [c.t.fausses_alertes, 1 - c.t.vn / c.t.negatifs],
        chapitre=7,
        titre="Un point de la courbe ROC",
        demande="Cette matrice donne un point de la courbe ROC. Calculez son abscisse, le **taux de faux positifs**.",
        piste="Ce taux part des {individus} réellement {negatifs} : quelle part d'entre eux déclenche une fausse alerte ?",
        indices=(
            "Les deux axes de la courbe ROC se lisent chacun sur une *ligne* de la matrice.",
            "Le taux de faux positifs vaut 1 − spécificité, soit FP / (FP + VN).",
        ),
        corrige="Le taux de faux positifs vaut FP / (FP + VN) = {fp} / ({fp} + {vn}), soit **{valeur:%}**.",
        pieges=(
            Piege(
                e.COMPLEMENT,
                lambda c: Rapport(c.vn, c.fp + c.vn),
                "c'est la **spécificité**, la part des négatifs *reconnus*.",
            ),
            Piege(
                e.LIGNE_COLONNE,
                lambda c: Rapport(c.fp, c.vp + c.fp),
                "c'est la part des erreurs parmi les *prédictions* positives, soit 1 − précision.",
            ),
            Piege(
                e.PAR_LE_TOTAL,
                lambda c: Rapport(c.fp, c.total),
                "vous divisez par tous les {individus}, alors qu'un positif ne peut pas devenir un faux positif.",
            ),
            Piege(
                e.AUTRE_MESURE,
                lambda c: Rapport(c.vp, c.vp + c.fn),
                "c'est le **rappel**, l'ordonnée du point.",
            ),
            Piege(
                e.FP_FN,
                lambda c: Rapport(c.fn, c.vp + c.fn),
                "c'est le taux de faux *négatifs*, la part des positifs manqués.",
            ),
        ),
    ),
    "auc": Grandeur(
        chiffres=Classement,
        forme="part",
        calcul=_auc,
        formules=_formules_de_l_auc,
        chapitre=7,
        titre="L'AUC, paire par paire",
        demande=SCORES + "Calculez l'**AUC** en comptant les paires.",
        piste="Opposez chaque positif à chaque négatif : 1 point si le positif a le plus haut score, un demi-point à égalité.",
        indices=(
            "Une paire réunit un positif et un négatif. Combien peut-on en former ?",
            "Pour chaque positif, comptez les négatifs de score plus bas, et un demi-point par négatif de même score.",
            "Additionnez ces points, puis divisez par le nombre de paires.",
        ),
        corrige=_corriger_auc,
        pieges=(
            Piege(
                EX_AEQUO,
                lambda c: _auc(c, 0) if _paires(c, operator.eq) else None,
                "les égalités comptent pour 0, comme des paires mal ordonnées.",
                "À scores égaux, le modèle ne tranche pas : que gagnerait-on à pile ou face ?",
            ),
            Piege(
                EX_AEQUO,
                lambda c: _auc(c, 1) if _paires(c, operator.eq) else None,
                "les égalités comptent pour 1, comme des paires bien ordonnées.",
                "À scores égaux, le modèle ne tranche pas : que gagnerait-on à pile ou face ?",
            ),
            Piege(
                e.COMPLEMENT,
                lambda c: 1 - _auc(c),
                "c'est la part des paires *mal* ordonnées.",
                "Dans une paire bien ordonnée, le positif a le plus haut score.",
            ),
            Piege(
                PAIRES,
                lambda c: Rapport(_points(c), len(c.scores_positifs) + len(c.scores_negatifs)),
                "vous divisez par le nombre {individus:de}, et non par le nombre de paires.",
                "Chaque positif rencontre *tous* les négatifs.",
            ),
            Piege(
                e.EFFECTIF,
                _points,
                "c'est le total des points, et l'AUC est une part.",
                "Combien de paires y a-t-il en tout ?",
            ),
        ),
    ),
    "lift": Grandeur(
        chiffres=Comptes,
        forme="decimal",
        calcul=lambda c: c.m.precision / c.m.prevalence,
        formules=lambda c: [c.t.precision / c.t.prevalence, c.t.rappel / c.t.part_des_alertes],
        chapitre=7,
        titre="Le lift d'un ciblage",
        demande="On cible les {individus} prédits {positifs}. Calculez le **lift** de ce ciblage.",
        piste="Comparez deux parts de positifs : celle des {individus} ciblés, et celle de tous les {individus}.",
        indices=(
            "Le lift dit combien de fois le ciblage fait mieux qu'un tirage au hasard.",
            "Divisez la part des positifs parmi les ciblés (la précision) par leur part dans l'ensemble (la prévalence).",
        ),
        corrige="Parmi les ciblés, la part des positifs est {m.precision}. Dans l'ensemble, elle est {m.prevalence}. Le lift est le rapport des deux : **{valeur:2}**.",
        pieges=(
            Piege(
                LIFT,
                lambda c: c.m.precision,
                "c'est la **précision** du ciblage.",
                "Que donnerait un tirage au hasard ? Le lift compare les deux.",
            ),
            Piege(
                LIFT,
                lambda c: c.m.rappel,
                "c'est le **rappel**, la part des positifs atteints.",
                "Quelle part en atteindrait un tirage au hasard de même taille ? Le lift compare les deux.",
            ),
            Piege(
                e.RENVERSE,
                lambda c: c.m.prevalence / c.m.precision if c.vp else None,
                "le rapport est à l'envers.",
                "Un ciblage qui bat le hasard a un lift supérieur à 1.",
            ),
            Piege(
                e.LIGNE_COLONNE,
                lambda c: c.m.rappel / c.m.prevalence,
                "vous divisez le *rappel* par la prévalence.",
            ),
            Piege(
                e.LIGNE_COLONNE,
                lambda c: c.m.precision * c.total / (c.vp + c.fp),
                "vous divisez la *précision* par la part ciblée.",
            ),
            Piege(
                LIFT,
                lambda c: c.m.prevalence,
                "c'est la **prévalence**, la précision qu'obtiendrait le hasard.",
                "Combien de fois le ciblage fait-il mieux ?",
            ),
        ),
    ),
    "seuil_theorique": Grandeur(
        chiffres=Tarif,
        forme="part",
        calcul=lambda c: Rapport(c.cout_fp, c.cout_fp + c.cout_fn),
        formules=_formules_du_seuil,
        chapitre=7,
        titre="Le seuil que dictent les coûts",
        demande="Un faux positif coûte {cout_fp}, un faux négatif coûte {cout_fn}, un succès ne coûte rien. Les scores sont des probabilités calibrées. Calculez le **seuil de moindre coût**.",
        piste="Pour un score *p*, écrivez le coût moyen de chacune des deux décisions, et cherchez quand ils sont égaux.",
        indices=(
            "Prédire positif est une erreur avec la probabilité 1 − *p*. Prédire négatif en est une avec la probabilité *p*.",
            "Résolvez (1 − *p*) × {cout_fp} = *p* × {cout_fn}.",
        ),
        corrige="Prédire positif coûte en moyenne (1 − *p*) × {cout_fp}, et prédire négatif *p* × {cout_fn}. Les deux se valent pour *p* = {cout_fp} / ({cout_fp} + {cout_fn}), soit **{valeur:3}**.",
        pieges=(
            Piege(
                e.COUTS_ECHANGES,
                lambda c: Rapport(c.cout_fn, c.cout_fp + c.cout_fn),
                "les deux coûts sont **échangés**.",
                "Plus un faux positif coûte cher, plus il faut être sûr de soi pour prédire positif.",
            ),
            *(
                Piege(
                    RAPPORT_DES_COUTS,
                    rapport,
                    "c'est le simple rapport des deux coûts. Avec des coûts égaux, il donnerait 1, et non 0,5.",
                )
                for rapport in (
                    lambda c: Rapport(c.cout_fp, c.cout_fn),
                    lambda c: Rapport(c.cout_fn, c.cout_fp),
                )
            ),
            Piege(
                SEUIL_PAR_DEFAUT,
                lambda c: 0.5,
                "ce seuil ne convient que si les deux erreurs coûtent autant.",
            ),
        ),
    ),
    "seuil_de_rentabilite": Grandeur(
        chiffres=Offre,
        forme="part",
        calcul=lambda c: Rapport(c.prix, c.recette),
        formules=lambda c: [c.lettre / c.vente],
        chapitre=9,
        titre="À partir de quand écrire ?",
        demande=_TARIF
        + "À partir de quelle **probabilité d'achat** une lettre est-elle rentable ?",
        piste="Pour une probabilité d'achat *p*, comparez ce que la lettre rapporte en moyenne à ce qu'elle coûte.",
        indices=(
            "La lettre est payée dans tous les cas. La vente n'a lieu qu'avec la probabilité *p*.",
            "Résolvez *p* × {recette} = {prix}.",
        ),
        corrige="Une lettre rapporte en moyenne *p* × {recette} € et coûte {prix} €. Elle est rentable à partir de *p* = {valeur:/}, soit **{valeur:%}**. La formule du seuil dit la même chose : un faux positif coûte {prix} €, et un faux négatif {recette} − {prix} €.",
        pieges=(
            Piege(
                LETTRES_OUBLIEES,
                lambda c: Rapport(c.prix, c.prix + c.recette),
                "vous chiffrez un acheteur manqué à {recette} €, alors qu'on a aussi économisé sa lettre.",
            ),
            Piege(
                RAPPORT_DES_COUTS,
                lambda c: Rapport(c.prix, c.recette - c.prix),
                "c'est le simple rapport entre le coût d'un faux positif et celui d'un faux négatif.",
            ),
            Piege(
                e.COUTS_ECHANGES,
                lambda c: Rapport(c.recette - c.prix, c.recette),
                "les deux coûts sont **échangés**.",
                "Plus une vente rapporte, moins il faut être sûr de soi pour écrire.",
            ),
            Piege(
                e.RENVERSE,
                lambda c: Rapport(c.recette, c.prix),
                "c'est le nombre de lettres que paie une vente, et l'on demande une probabilité.",
            ),
            Piege(
                SEUIL_PAR_DEFAUT,
                lambda c: 0.5,
                "ce seuil ne convient que si les deux erreurs coûtent autant.",
            ),
        ),
    ),
    "benefice": Grandeur(
        chiffres=Campagne,
        forme="exact",
        calcul=_benefice,
        formules=lambda c: [c.t.vp * c.vente - c.t.alertes * c.lettre],
        chapitre=9,
        titre="Le bénéfice d'une campagne",
        demande="On écrit aux {individus} prédits {positifs}, et l'on ne vend rien aux autres. "
        + _TARIF
        + "Calculez le **bénéfice** de la campagne, en euros.",
        piste="Comptez les ventes, puis les lettres envoyées : seule la colonne des prédictions positives intervient.",
        indices=(
            "Qui reçoit une lettre ? Et parmi eux, qui achète ?",
            "Il y a VP ventes, pour VP + FP lettres.",
        ),
        corrige="Les ventes rapportent {vp} × {recette} €. Les lettres coûtent ({vp} + {fp}) × {prix} €. Il reste **{valeur} €**.",
        pieges=(
            Piege(
                LETTRES_OUBLIEES,
                lambda c: c.recette * c.vp - c.prix * c.fp,
                "vous ne payez que les lettres inutiles.",
                "Les acheteurs aussi ont reçu une lettre.",
            ),
            Piege(
                LETTRES_OUBLIEES,
                lambda c: (c.recette - c.prix) * c.vp,
                "vous ne payez que les lettres des acheteurs.",
                "Les faux positifs aussi ont reçu une lettre.",
            ),
            Piege(
                LETTRES_OUBLIEES,
                lambda c: c.recette * c.vp,
                "c'est ce que rapportent les ventes, sans aucune dépense.",
            ),
            Piege(
                BENEFICE_OU_COUT,
                lambda c: _benefice(c) - c.prix * c.vp,
                "vous payez *deux fois* les lettres des acheteurs.",
                "Déduisez-les des ventes, ou comptez-les dans la dépense, mais pas les deux.",
            ),
            Piege(
                BENEFICE_OU_COUT,
                lambda c: c.prix * c.fp + (c.recette - c.prix) * c.fn,
                "c'est le *coût des erreurs*, soit ce qui manque au bénéfice d'un ciblage parfait.",
            ),
            *(
                Piege(
                    BENEFICE_OU_COUT,
                    retrait,
                    "vous retranchez les acheteurs manqués. Or une vente qui n'a pas lieu ne fait sortir aucun euro de la caisse.",
                )
                for retrait in (
                    lambda c: _benefice(c) - c.recette * c.fn,
                    lambda c: _benefice(c) - (c.recette - c.prix) * c.fn,
                )
            ),
            Piege(
                e.LIGNE_COLONNE,
                lambda c: c.recette * c.vp - c.prix * (c.vp + c.fn),
                "vous payez une lettre par acheteur *réel*, en lisant une ligne pour une colonne.",
            ),
        ),
    ),
}
