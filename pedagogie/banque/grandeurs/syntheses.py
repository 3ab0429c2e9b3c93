"""Les mesures qui en résument d'autres : F1, moyennes, kappa et coefficient de Matthews."""

from collections.abc import Callable
from math import isnan
from statistics import fmean, harmonic_mean
from typing import Any

from ...exercices.calculs.terme import Terme, somme
from ...exercices.chiffres import Comptes
from ...exercices.grandeur import Grandeur, Piege, Rapport
from .. import erreurs as e


def _rappels(c: Comptes) -> list[Rapport]:
    return [Rapport(d, n) for d, n in zip(c.m.diagonale, c.m.reels, strict=True) if n]


def _precisions(c: Comptes) -> list[Rapport]:
    return [Rapport(d, n) for d, n in zip(c.m.diagonale, c.m.predits, strict=True) if n]


def _apres_arrondi(formule: Callable[[list[float]], float], *termes: float) -> list[float]:
    """Ce que donne la formule à qui arrondit ses termes en chemin."""
    if any(map(isnan, termes)):
        return []
    arrondis = ([round(x + biais, n) for x in termes] for n in (2, 3, 4) for biais in (0, 1e-12))
    return [formule(liste) for liste in arrondis]


def _hasard(c: Comptes) -> Rapport:
    return Rapport(sum(r * p for r, p in zip(c.m.reels, c.m.predits, strict=True)), c.total**2)


def _formules_de_la_moyenne(c: Comptes) -> list[Terme]:
    rappels = [rappel for rappel, n in zip(c.t.rappels, c.m.reels, strict=True) if n]
    classes = Terme(len(rappels), "le nombre de classes")
    return [somme(rappels).nommer("la somme des rappels de toutes les classes") / classes]


def _formules_du_f1(c: Comptes) -> list[Terme]:
    t, p, r = c.t, c.t.precision, c.t.rappel
    return [
        2 * p * r / (p + r),
        2 * t.vp / (2 * t.vp + t.fp + t.fn),
        2 / (1 / p + 1 / r),
        t.vp / (t.vp + (t.fp + t.fn) / 2),
    ]


def _formules_du_kappa(c: Comptes) -> list[Terme]:
    produits = somme(r * p for r, p in zip(c.t.lignes, c.t.colonnes, strict=True))
    hasard = (produits / c.t.total**2).nommer("le taux du hasard")
    return [(c.t.taux_de_succes - hasard) / (1 - hasard)]


def _formules_de_matthews(c: Comptes) -> list[Terme]:
    if not (c.binaire and c.orientee):
        return []
    t = c.t
    totaux = (t.positifs * t.negatifs * t.alertes * t.rejets).nommer("le produit des quatre totaux")
    return [(t.vp * t.vn - t.fp * t.fn) / totaux**0.5]


MOYENNE_PONDEREE = Piege(
    e.AUTRE_MOYENNE,
    lambda c: c.m.taux_de_succes,
    "c'est le taux de succès, où chaque classe pèse selon son effectif.",
)


def _moyenne_des_rappels(titre: str, demande: str) -> Grandeur:
    return Grandeur(
        forme="part",
        calcul=lambda c: c.m.taux_de_succes_equilibre,
        formules=_formules_de_la_moyenne,
        approchees=lambda c: _apres_arrondi(fmean, *_rappels(c)),
        chapitre=5,
        titre=titre,
        demande=demande,
        piste="Calculez le rappel de chaque classe, ligne par ligne. Chacun doit peser autant.",
        indices=(
            "Chaque classe a son rappel : sa case de la diagonale, divisée par le total de sa ligne.",
            "Faites la moyenne simple de ces rappels, sans tenir compte des effectifs.",
        ),
        corrige=lambda c: (
            f"Les rappels des classes sont {', '.join(r.fraction for r in _rappels(c))}. Leur moyenne simple : **{{valeur:%}}**."
        ),
        pieges=(
            MOYENNE_PONDEREE,
            Piege(
                e.LIGNE_COLONNE,
                lambda c: fmean(_precisions(c)) if c.total else None,
                "c'est la moyenne des *précisions*, lues en colonne.",
            ),
            Piege(
                e.FORMULE,
                lambda c: sum(_rappels(c)),
                "c'est la somme des rappels, pas encore leur moyenne.",
                "Par quoi faut-il diviser ?",
            ),
        ),
    )


_GLOBAL = Piege(e.AUTRE_MESURE, lambda c: c.m.taux_de_succes, "c'est le **taux de succès**.")

GRANDEURS: dict[str, Grandeur[Any]] = {
    "f1": Grandeur(
        chiffres=Comptes,
        forme="part",
        calcul=lambda c: c.b.f1,
        formules=_formules_du_f1,
        approchees=lambda c: _apres_arrondi(harmonic_mean, c.b.precision, c.b.rappel),
        chapitre=5,
        titre="F1",
        demande="Calculez le **F1**.",
        piste="Le F1 est la moyenne *harmonique* de la précision et du rappel : il penche vers le plus faible des deux.",
        indices=(
            "Calculez d'abord la précision P et le rappel R.",
            "F1 = 2 × P × R / (P + R), ou encore 2 × VP / (2 × VP + FP + FN).",
        ),
        corrige="La précision vaut {b.precision:/} et le rappel {b.rappel:/}. Leur moyenne harmonique est 2 × {vp} / (2 × {vp} + {fp} + {fn}) : **{valeur}**.",
        pieges=(
            Piege(
                e.ARITHMETIQUE,
                lambda c: (c.b.precision + c.b.rappel) / 2,
                "c'est la moyenne *arithmétique* de la précision et du rappel.",
            ),
            Piege(
                e.FORMULE,
                lambda c: c.b.f1 / 2,
                "c'est P × R / (P + R), où il manque un facteur.",
                "Si P et R valent 1, que doit valoir leur moyenne ?",
            ),
            Piege(
                e.FORMULE,
                lambda c: Rapport(c.vp, c.vp + c.fp + c.fn),
                "dans le F1, les vrais positifs comptent double, en haut comme en bas.",
            ),
            Piege(
                e.AUTRE_CLASSE,
                lambda c: Rapport(2 * c.vn, 2 * c.vn + c.fp + c.fn),
                "c'est le F1 de la classe « {negative} ».",
                "La classe positive est « {positive} ».",
            ),
            Piege(e.AUTRE_MESURE, lambda c: c.b.precision, "c'est la **précision** seule."),
            Piege(e.AUTRE_MESURE, lambda c: c.b.rappel, "c'est le **rappel** seul."),
            _GLOBAL,
        ),
    ),
    "taux_de_succes_equilibre": _moyenne_des_rappels(
        "Taux de succès équilibré", "Calculez le **taux de succès équilibré**."
    ),
    "rappel_macro": _moyenne_des_rappels(
        "Rappel macro", "Calculez la **moyenne macro du rappel**."
    ),
    "kappa": Grandeur(
        chiffres=Comptes,
        forme="decimal",
        calcul=lambda c: c.m.kappa,
        formules=_formules_du_kappa,
        bornes=(-1, 1),
        approchees=lambda c: _apres_arrondi(
            lambda t: Rapport(t[0] - t[1], 1 - t[1]), c.m.taux_de_succes, _hasard(c)
        ),
        chapitre=5,
        titre="Kappa de Cohen",
        demande="Calculez le **kappa de Cohen**.",
        piste="Le kappa rapporte le gain sur le hasard au plus grand gain possible.",
        indices=(
            "Pour le taux du hasard, multipliez le total de chaque ligne par celui de sa colonne, additionnez, puis divisez par le carré du total.",
            "Kappa = (taux de succès − taux du hasard) / (1 − taux du hasard).",
        ),
        corrige=lambda c: (
            f"Le taux de succès vaut {{m.taux_de_succes:/}}, celui du hasard {_hasard(c).fraction}. Leur écart, divisé par 1 moins le taux du hasard, donne **{{valeur}}**."
        ),
        pieges=(
            _GLOBAL,
            Piege(e.FORMULE, _hasard, "c'est le taux du hasard, une étape du calcul."),
            Piege(
                e.FORMULE,
                lambda c: c.m.taux_de_succes - _hasard(c),
                "c'est le gain sur le hasard, qu'il reste à diviser.",
            ),
            Piege(e.AUTRE_MESURE, lambda c: c.m.mcc, "c'est le **coefficient de Matthews**."),
        ),
    ),
    "mcc": Grandeur(
        chiffres=Comptes,
        forme="decimal",
        calcul=lambda c: c.m.mcc,
        formules=_formules_de_matthews,
        bornes=(-1, 1),
        chapitre=5,
        titre="Coefficient de Matthews",
        demande="Calculez le **coefficient de Matthews**.",
        piste="Ce coefficient est une corrélation : il vaut 1 sans aucune erreur, et 0 au hasard.",
        indices=(
            "À deux classes, le numérateur est VP × VN − FP × FN.",
            "Le dénominateur est alors la racine carrée du produit des quatre totaux : deux de ligne, deux de colonne.",
        ),
        corrige=lambda c: (
            "({m.diagonale[0]} × {m.diagonale[1]} − {m.effectifs[1][0]} × {m.effectifs[0][1]}) / √({m.reels[0]} × {m.reels[1]} × {m.predits[0]} × {m.predits[1]}) : **{valeur}**."
            if c.binaire
            else "Avec n exemples, s succès, et les totaux r des lignes et p des colonnes, (n × s − Σ r × p) / √((n² − Σ r²) × (n² − Σ p²)) : **{valeur}**."
        ),
        pieges=(
            _GLOBAL,
            Piege(
                e.RENVERSE,
                lambda c: -c.m.mcc,
                "le signe est inversé.",
                "Au numérateur, les succès viennent d'abord.",
            ),
            Piege(e.AUTRE_MESURE, lambda c: c.m.kappa, "c'est le **kappa de Cohen**."),
        ),
    ),
}
