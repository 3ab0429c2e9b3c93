"""Des questions où l'on cherche l'erreur d'un camarade. Il arrive qu'il n'en ait fait aucune."""

from collections.abc import Mapping
from typing import Any

from ...exercices.sortes.choix import Choix, Option
from ...matrice import MatriceConfusion
from ...mesures import MARGES, MESURES
from ...proportion import pourcent
from ..situations import TRIS
from .hasard import Hasard
from .probleme import choix, sans_sigles
from .terrains import TERRAINS, euros, tirer_des_cases, tirer_des_effectifs

_AUCUNE = "Il n'y a pas d'erreur."


def _diagnostic(hasard: Hasard, resultats: Mapping[str, str], commise: str, **champs: Any) -> Choix:
    """`resultats` dit à quoi mène chaque diagnostic, celui de l'absence d'erreur compris."""
    confirmation = f"Le résultat juste est {resultats[_AUCUNE]}."
    if commise != _AUCUNE:
        confirmation = f"On trouve bien ainsi {resultats[commise]}. {confirmation}"
    options = (
        Option(erreur, f"On trouverait alors {resultat}, et non {resultats[commise]}.")
        if erreur != commise
        else Option(erreur, confirmation, True)
        for erreur, resultat in resultats.items()
    )
    return choix(hasard, *options, etoiles=2, titre="Chercher l'erreur", **champs)


def _commettre(hasard: Hasard, resultats: Mapping[str, object]) -> str:
    """Chaque erreur est deux fois plus fréquente que son absence."""
    return hasard.choisir([*resultats, *(erreur for erreur in resultats if erreur != _AUCUNE)])


def matrice(hasard: Hasard, **champs: Any) -> Choix:
    t, (vp, fn, fp, vn) = hasard.choisir(TERRAINS), tirer_des_cases(hasard)
    matrices = {
        _AUCUNE: (vp, fn, fp, vn),
        "Les lignes et les colonnes sont échangées.": (vp, fp, fn, vn),
        "Les effectifs sont rangés dans l'ordre inverse des classes.": (vn, fp, fn, vp),
        "La diagonale porte l'effectif entier de chaque classe.": (vp + fn, fn, fp, vn + fp),
    }
    s, commise = t.mots, _commettre(hasard, matrices)
    return _diagnostic(
        hasard,
        {erreur: "[[{}, {}], [{}, {}]]".format(*cases) for erreur, cases in matrices.items()},
        commise,
        chapitre=2,
        enonce=f"Un modèle se trompe sur {fn} des {vp + fn} {s.individus} {s.positifs}, et sur {fp} des {fp + vn} {s.individus} {s.negatifs}. Un camarade en tire cette matrice. Qu'en pensez-vous ?",
        donnees=sans_sigles(t.matrice(*matrices[commise])),
        **champs,
    )


def plusieurs_classes(hasard: Hasard, **champs: Any) -> Choix:
    recit, _, individus, noms = TRIS[hasard.choisir(("fruits", "langues", "oiseaux"))]
    while True:
        m, classe = (
            MatriceConfusion(tirer_des_effectifs(hasard, 3), classes=noms[:3]),
            hasard.choisir(noms[:3]),
        )
        b = m.un_contre_tous(classe)
        if len({b.fn, b.fp, b.vp + b.fn, m.echecs}) == 4:
            break
    resultats = {
        _AUCUNE: str(b.fn),
        "Il a lu une colonne au lieu d'une ligne.": str(b.fp),
        "Il a compté aussi la case de la diagonale.": str(b.vp + b.fn),
        "Il a compté les échecs de toutes les classes.": str(m.echecs),
    }
    commise = _commettre(hasard, resultats)
    enonce = f"{recit} Un camarade affirme : « {resultats[commise]} {individus} de classe réelle “{classe}” sont mal classés. » Qu'en pensez-vous ?"
    return _diagnostic(
        hasard, resultats, commise, chapitre=3, enonce=enonce, donnees=sans_sigles(m), **champs
    )


def mesure(hasard: Hasard, **champs: Any) -> Choix:
    t, rang = hasard.choisir(TERRAINS), hasard.entier(0, 3)
    m = t.matrice(*tirer_des_cases(hasard))
    # MARGES range les deux lignes, puis les deux colonnes.
    juste, autre_classe, autre_axe = (
        getattr(m, MARGES[i]) for i in (rang, (1, 0, 3, 2)[rang], (2, 3, 0, 1)[rang])
    )
    valeurs = {
        _AUCUNE: juste,
        "Il a confondu ligne et colonne.": autre_axe,
        "Il s'est trompé de classe positive.": autre_classe,
        f"Il a divisé la bonne case par le nombre total de {t.mots.individus}.": juste.numerateur
        / m.total,
    }
    resultats = {erreur: pourcent(x) for erreur, x in valeurs.items()}
    commise = _commettre(hasard, resultats)
    enonce = f"La classe positive est « {t.mots.positive} ». Un camarade calcule {MESURES[MARGES[rang]].avec_article} sur cette matrice, et trouve {resultats[commise]}. Qu'en pensez-vous ?"
    return _diagnostic(
        hasard, resultats, commise, chapitre=5, enonce=enonce, donnees=sans_sigles(m), **champs
    )


def cout(hasard: Hasard, **champs: Any) -> Choix:
    t = hasard.choisir(TERRAINS)
    m, couts = t.matrice(*tirer_des_cases(hasard)), t.tirer_les_couts(hasard)
    (_, prix_fn), (prix_fp, _) = couts.valeurs
    valeurs = {
        _AUCUNE: m.cout(couts),
        "Il a échangé les deux coûts.": m.fn * prix_fp + m.fp * prix_fn,
        "Il a oublié l'erreur la moins chère.": m.fn * prix_fn
        if t.manquer_est_pire
        else m.fp * prix_fp,
        "Il a compté toutes les erreurs au prix le plus haut.": m.echecs * max(prix_fn, prix_fp),
    }
    if len({*valeurs.values()}) < len(valeurs):
        return cout(hasard, **champs)
    resultats = {erreur: euros(x) for erreur, x in valeurs.items()}
    commise = _commettre(hasard, resultats)
    enonce = f"{t.recit} {t.tarif(couts)} Un camarade trouve un coût total de {resultats[commise]}. Qu'en pensez-vous ?"
    return _diagnostic(
        hasard, resultats, commise, chapitre=6, enonce=enonce, donnees=sans_sigles(m), **champs
    )


def benefice(hasard: Hasard, **champs: Any) -> Choix:
    vp, fn, fp, _ = tirer_des_cases(hasard)
    prix, recette = hasard.entier(2, 4), 5 * hasard.entier(6, 16)
    juste = recette * vp - prix * (vp + fp)
    valeurs = {
        _AUCUNE: juste,
        "Il n'a pas payé les lettres des acheteurs.": juste + prix * vp,
        "Il n'a pas payé les lettres des non-acheteurs.": juste + prix * fp,
        "Il a retranché les ventes manquées.": juste - recette * fn,
    }
    resultats = {erreur: euros(x) for erreur, x in valeurs.items()}
    commise = _commettre(hasard, resultats)
    enonce = f"Une campagne envoie {vp + fp} lettres à {prix} €. Elle obtient {vp} ventes à {recette} €, dont il faut encore déduire les lettres, et manque {fn} acheteurs. Un camarade trouve un bénéfice de {resultats[commise]}. Qu'en pensez-vous ?"
    return _diagnostic(hasard, resultats, commise, chapitre=9, enonce=enonce, **champs)


QUESTIONS = {
    "erreur-de-matrice": matrice,
    "erreur-de-lecture": plusieurs_classes,
    "erreur-de-mesure": mesure,
    "erreur-de-cout": cout,
    "erreur-de-benefice": benefice,
}
