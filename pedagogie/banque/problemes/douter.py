"""Les problèmes d'après le chapitre 6 : régler un seuil, douter d'un chiffre, puis d'un protocole."""

from collections.abc import Sequence
from math import sqrt

from ...affichage.francais import nombre
from ...affichage.rendu import rendre
from ...exercices.sortes.choix import Choix, Option
from ...matrice import MatriceConfusion
from ...proportion import pourcent
from ..grandeurs.incertitude import FUITE
from ..grandeurs.scores import classement
from ..poser import en_lignes
from .hasard import Hasard
from .probleme import Probleme, a_rediger, calcul, choix, paragraphes, sans_sigles
from .terrains import TERRAINS, Terrain, euros, tirer_des_cases, tirer_des_scores


def _au_seuil(
    t: Terrain, positifs: Sequence[float], negatifs: Sequence[float], seuil: float
) -> MatriceConfusion:
    vp, fp = (sum(score >= seuil for score in scores) for scores in (positifs, negatifs))
    return t.matrice(vp, len(positifs) - vp, fp, len(negatifs) - fp)


def courbe(hasard: Hasard) -> Probleme:
    """Neuf scores : une matrice, trois points de la courbe ROC, l'AUC et le seuil le moins cher."""
    t = hasard.choisir(TERRAINS)
    s, couts = t.mots, t.tirer_les_couts(hasard)
    while True:
        positifs, negatifs = tirer_des_scores(hasard)
        seuils = sorted(hasard.melanger(sorted({*positifs, *negatifs}))[:3], reverse=True)
        matrices = {x: _au_seuil(t, positifs, negatifs, x) for x in seuils}
        prix = {x: m.cout(couts) for x, m in matrices.items()}
        milieu, par_defaut = matrices[seuils[1]], _au_seuil(t, positifs, negatifs, 0.5)
        if (
            len({*prix.values()}) == 3
            and all(0 < m.vp + m.fp < 9 for m in matrices.values())
            and milieu.fn != milieu.fp
            and milieu.effectifs != par_defaut.effectifs
            and matrices[seuils[0]].vp < matrices[seuils[2]].vp
        ):
            break
    situation = paragraphes(
        t.recit,
        f"Le modèle donne un score à chaque {s.individu}, et prédit « {s.positive} » quand ce score atteint un seuil. {t.tarif(couts)} Voici les scores de neuf {s.individus} d'un jeu de validation.",
    ) + en_lignes({f"Réellement {s.positifs}": positifs, f"Réellement {s.negatifs}": negatifs})
    c = classement(positifs, negatifs, seuils[1], s)
    meilleur = min(seuils, key=prix.__getitem__)
    details = {
        x: f"{nombre(x)} laisse {m.fn} FN et {m.fp} FP, soit {euros(prix[x])}"
        for x, m in matrices.items()
    }
    options = (
        Option(
            f"Le seuil {nombre(x)}", f"C'est le moins cher : {' ; '.join(details.values())}.", True
        )
        if x == meilleur
        else Option(f"Le seuil {nombre(x)}", f"Le seuil {details[x]}. Un autre coûte moins.")
        for x in seuils
    )
    haut, moyen, bas = map(nombre, seuils)
    questions = [
        calcul(
            "courbe-matrice",
            "matrice_au_seuil",
            c,
            chapitre=7,
            points=1,
            titre="La matrice à un seuil",
            enonce=f"Construisez la **matrice de confusion au seuil {moyen}**.",
        ),
        a_rediger(
            *(
                f"Au seuil {nombre(x)}, le point ({m.fp}/5 ; {m.vp}/4), soit ({nombre(m.fp / 5)} ; {nombre(m.vp / 4)})."
                for x, m in matrices.items()
            ),
            "En abscisse, le taux de faux positifs ; en ordonnée, le rappel.",
            id="courbe-points",
            chapitre=7,
            points=2,
            titre="Trois points de la courbe ROC",
            enonce=f"Donnez les points de la **courbe ROC** au seuil {haut}, au seuil {moyen} et au seuil {bas}, en nommant les deux axes.",
            donnees=rendre("banque/repere.html", colonnes=5, lignes=4),
        ),
        calcul(
            "courbe-auc",
            "auc",
            c,
            chapitre=7,
            points=1.5,
            titre="L'AUC",
            enonce="Calculez l'**AUC** en comptant les paires.",
        ),
        Choix(
            options=tuple(options),
            id="courbe-seuil",
            chapitre=7,
            etoiles=2,
            points=1.5,
            titre="Choisir le seuil",
            enonce=f"Sur ces neuf {s.individus}, lequel de ces seuils coûte le moins ?",
        ),
    ]
    return Probleme("courbe", "Du score au seuil", situation, questions)


def rapport(hasard: Hasard) -> Probleme:
    """Un rappel annoncé : sa marge, et ce qu'elle permet de conclure."""
    t, prouve = hasard.choisir(TERRAINS), hasard.choisir((True, False))
    while True:
        vp, fn, fp, vn = tirer_des_cases(hasard)
        m = t.matrice(vp, fn, fp, vn + 300)
        marge = 1.96 * sqrt(m.rappel * (1 - m.rappel) / (vp + fn))
        objectif = 5 * hasard.entier(8, 15) / 100
        avance = m.rappel - objectif
        # Loin des bornes, l'intervalle approché et celui de Wilson concluent de même.
        if fn >= 10 and (0.04 < avance - marge < 0.1 if prouve else 0.045 < avance < marge - 0.03):
            break
    situation = paragraphes(
        t.recit,
        f"Le cahier des charges exige un rappel d'au moins {pourcent(objectif)}. Le rapport de l'équipe donne cette matrice, mesurée sur le jeu de test.",
    ) + sans_sigles(m)
    bornes = f"L'intervalle va de {pourcent(m.rappel - marge)} à {pourcent(m.rappel + marge)}"
    lecture = (
        f"{bornes} : il {'reste au-dessus de' if prouve else 'contient'} {pourcent(objectif)}."
    )
    conclusions = (
        Option("L'exigence est tenue : tout l'intervalle est au-dessus.", lecture, prouve),
        Option("On ne peut pas trancher : l'exigence est dans l'intervalle.", lecture, not prouve),
        Option("L'exigence est manquée : tout l'intervalle est au-dessous.", lecture),
    )
    questions = [
        calcul(
            "rapport-marge",
            "marge_du_rappel",
            t.chiffres(m),
            chapitre=8,
            points=1.5,
            titre="La marge du rappel",
            enonce="Calculez la **marge d'erreur du rappel** à 95 %, par la formule 1,96 × √(*p* × (1 − *p*) / *n*).",
        ),
        choix(
            hasard,
            *conclusions,
            id="rapport-intervalle",
            chapitre=8,
            titre="Lire l'intervalle",
            enonce="Que dit l'intervalle à 95 % du rappel ?",
        ),
        a_rediger(
            f"Le rappel ne repose que sur les {vp + fn} {t.mots.individus} {t.mots.positifs} : la taille du jeu de test entier n'y change rien.",
            f"Un autre jeu de test donnerait un autre rappel : il faut comparer l'exigence à l'intervalle. {lecture}",
            id="rapport-critique",
            chapitre=8,
            lignes=4,
            points=1.5,
            titre="Critiquer le rapport",
            enonce=f"Le rapport conclut : « Avec {m.total} exemples de test, le hasard est négligeable. Le rappel mesuré dépasse l'exigence, qui est donc tenue. » Que vaut ce raisonnement ?",
        ),
    ]
    return Probleme("rapport", "Peut-on se fier à ce rapport ?", situation, questions)


# Chaque étape d'un protocole : faite dans les règles, faite avec une fuite, la cause, le remède.
_ETAPES = (
    (
        "Elle décrit chaque exemple par des variables connues au moment de prédire.",
        "Elle décrit chaque exemple par toutes les variables du fichier, dont la durée du contrôle qui a établi sa classe.",
        "Cette durée n'existe qu'une fois la classe connue : elle la trahit, et manquera au moment de prédire.",
        "Retirer cette variable, puis refaire l'apprentissage et la mesure.",
    ),
    (
        "Elle met de côté un tiers des exemples, tirés au hasard : c'est le jeu de test.",
        "Elle recopie trois fois chaque positif, puis met de côté un tiers des lignes, tirées au hasard : c'est le jeu de test.",
        "Des copies d'un même exemple se trouvent des deux côtés : le modèle est testé sur ce qu'il a déjà vu.",
        "Mettre le jeu de test de côté d'abord, et ne recopier que dans le jeu d'apprentissage.",
    ),
    (
        "Elle garde les dix variables les plus liées à la classe, d'après le jeu d'apprentissage.",
        "Elle garde les dix variables les plus liées à la classe, d'après l'ensemble des données.",
        "Les classes du jeu de test ont servi à choisir les variables.",
        "Choisir les variables sur le seul jeu d'apprentissage.",
    ),
    (
        "Elle entraîne vingt modèles, et garde le meilleur en validation croisée sur le jeu d'apprentissage.",
        "Elle entraîne vingt modèles sur le jeu d'apprentissage, et garde le meilleur sur le jeu de test.",
        "Le jeu de test a servi à choisir le modèle : le meilleur de vingt scores doit une part à la chance.",
        "Choisir sur un jeu de validation, ou par validation croisée, et ne mesurer qu'une fois sur le test.",
    ),
)


def protocole(hasard: Hasard) -> Probleme:
    """Quatre étapes, dont une laisse fuir une information."""
    t, fautive = hasard.choisir(TERRAINS), hasard.entier(0, len(_ETAPES) - 1)
    suivies = [etape[1] if rang == fautive else etape[0] for rang, etape in enumerate(_ETAPES)]
    situation = (
        paragraphes(f"{t.mots.recit} Une équipe construit ce modèle en quatre étapes.")
        + rendre("banque/protocole.html", etapes=suivies)
        + paragraphes(
            f"Elle annonce enfin un rappel de {hasard.entier(88, 98)} %, mesuré sur le jeu de test."
        )
    )
    _, _, cause, remede = _ETAPES[fautive]
    saine = "Cette étape ne livre rien du jeu de test, ni de la classe à prédire."
    options = (
        Option(f"L'étape {rang + 1}", cause, True)
        if rang == fautive
        else Option(f"L'étape {rang + 1}", saine, erreur=FUITE)
        for rang in range(len(_ETAPES))
    )
    questions = [
        Choix(
            options=tuple(options),
            id="protocole-fuite",
            chapitre=10,
            titre="Trouver la fuite",
            enonce="Une étape du protocole laisse fuir une information. Laquelle ?",
        ),
        a_rediger(
            f"{cause} La mesure est donc trop optimiste.",
            remede,
            id="protocole-remede",
            chapitre=10,
            lignes=4,
            points=1.5,
            titre="Réparer le protocole",
            enonce="Dites quelle information fuit dans ce protocole, et dans quel sens elle fausse la mesure. Proposez une correction.",
        ),
    ]
    return Probleme("protocole", "Un résultat trop beau", situation, questions)


PROBLEMES = {"courbe": courbe, "rapport": rapport, "protocole": protocole}
