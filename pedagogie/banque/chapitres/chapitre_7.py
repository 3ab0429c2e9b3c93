"""Chapitre 7 : du score à la décision."""

from dataclasses import dataclass
from itertools import accumulate, compress

from ...exercices.chiffres import Chiffres, chiffres
from ...exercices.grandeur import Grandeur, Piege, Rapport
from ...exercices.sortes.choix import Choix, Option
from ...exercices.sortes.fonction import Fonction
from ...matrice import MatriceConfusion
from .. import erreurs as e
from ..grandeurs.scores import AUC_OU_TAUX, REGLE_SUR_LE_TEST, SENS_DU_SEUIL, Tarif, classement
from ..poser import en_lignes, poser
from ..situations import SITUATIONS

_CAMPAGNE = MatriceConfusion.binaire(
    vp=36, fn=44, fp=114, vn=806, classes=("acheteur", "non-acheteur")
)


@dataclass(frozen=True, kw_only=True)
class Rangs(Chiffres):
    """Si chaque exemple est positif, du plus haut score au plus bas."""

    reel: list[bool]


def _precisions(c: Rangs) -> list[float]:
    """La précision quand on retient 1, 2, 3… exemples."""
    return [vp / rang for rang, vp in enumerate(accumulate(c.reel), start=1)]


_PRECISION_MOYENNE = Grandeur[Rangs](
    chiffres=Rangs,
    forme="part",
    calcul=lambda c: Rapport(sum(compress(_precisions(c), c.reel)), sum(c.reel)),
    chapitre=7,
    piste="À chaque positif, divisez le nombre de positifs déjà rencontrés, lui compris, par son rang, compté à partir de 1.",
    pieges=(
        Piege(
            e.AUTRE_MESURE,
            lambda c: Rapport(sum(c.reel), len(c.reel)),
            "c'est la prévalence, qui ne dépend pas de l'ordre des exemples.",
        ),
        Piege(
            e.PAR_LE_TOTAL,
            lambda c: Rapport(sum(compress(_precisions(c), c.reel)), len(c.reel)),
            "vous divisez par le nombre d'exemples.",
            "Combien de précisions avez-vous additionnées ?",
        ),
        Piege(
            e.FORMULE,
            lambda c: Rapport(sum(_precisions(c)), len(c.reel)),
            "vous notez la précision à *tous* les rangs.",
            "Le rappel n'avance qu'aux rangs où se trouve un positif.",
        ),
        Piege(
            e.FORMULE,
            lambda c: sum(compress(_precisions(c), c.reel)),
            "c'est la somme des précisions, pas encore leur moyenne.",
            "Combien en avez-vous additionné ?",
        ),
        Piege(
            e.LIGNE_COLONNE,
            lambda c: Rapport(sum(c.reel) + 1, 2 * sum(c.reel)),
            "vous divisez par le nombre total de positifs, ce qui donne des *rappels*.",
        ),
        Piege(
            e.FORMULE,
            lambda c: [None, *compress(_precisions(c), c.reel)][-1],
            "vous ne gardez que la dernière précision.",
        ),
    ),
)

QUESTIONS = (
    poser(
        "matrice_au_seuil",
        classement(
            [0.9, 0.7, 0.45, 0.4, 0.2], [0.6, 0.4, 0.3, 0.2, 0.1, 0.1, 0], 0.4, SITUATIONS["fraude"]
        ),
        id="seuil-des-paiements",
        bravo="Deux scores tombaient pile sur le seuil : la convention compte.",
    ),
    Choix(
        id="relever-le-seuil",
        titre="Relever le seuil",
        enonce="Vous gardez les mêmes scores, et vous relevez le seuil de 0,3 à 0,6. Qu'est-ce qui est **certain** ?",
        options=(
            Option(
                "Le nombre de faux négatifs ne peut pas augmenter.",
                "Un positif de score 0,4 était reconnu ; au seuil 0,6, il est manqué. Dans quel sens les exemples changent-ils de colonne ?",
                erreur=SENS_DU_SEUIL,
            ),
            Option(
                "La précision ne peut pas baisser.",
                "Elle monte souvent, mais pas toujours : si les exemples écartés sont tous de vrais positifs, elle baisse. Cherchez une mesure dont le dénominateur ne dépend pas du seuil.",
                erreur=e.LIGNE_COLONNE,
            ),
            Option(
                "Le rappel ne peut pas monter.",
                "Relever le seuil ne fait que retirer des prédictions positives. VP ne peut donc pas augmenter, tandis que VP + FN reste fixe. De même, la spécificité ne peut pas baisser.",
                juste=True,
            ),
            Option(
                "Le taux de succès ne peut pas baisser.",
                "Des faux positifs deviennent des succès, mais de vrais positifs deviennent des échecs : le solde peut aller dans les deux sens. Regardez une seule ligne de la matrice.",
                erreur=e.GLOBAL,
            ),
        ),
        indices=(
            "Seuls changent de prédiction les exemples dont le score est entre 0,3 et 0,6.",
            "Ils quittent la colonne des prédictions positives, sans changer de ligne.",
        ),
    ),
    poser(
        "abscisse_au_seuil",
        classement(
            [0.95, 0.8, 0.7, 0.6, 0.3],
            [0.75, 0.6, 0.55, 0.45, 0.35, 0.2, 0.1],
            0.6,
            SITUATIONS["spam"],
        ),
        id="point-de-la-courbe-roc",
        bravo="Au même seuil, le rappel vaut 4/5 : c'est l'ordonnée du point. Chaque seuil donne ainsi un point de la courbe.",
    ),
    poser(
        "auc",
        classement(
            [0.9, 0.6, 0.4, 0.4], [0.7, 0.4, 0.3, 0.2, 0.1], situation=SITUATIONS["depistage"]
        ),
        id="auc-du-depistage",
        etoiles=2,
        bravo="Vous n'avez eu besoin d'aucun seuil : seul l'ordre des scores a servi.",
    ),
    poser(
        "lift",
        chiffres(_CAMPAGNE, SITUATIONS["campagne"]),
        id="lift-de-la-campagne",
        etoiles=2,
        enonce="Sur {total} clients, une campagne cible les {m.precision.denominateur} dont le score est le plus haut : ce sont les prédits acheteurs. Calculez son **lift**.",
        bravo="Avec autant de lettres, ce ciblage trouve trois fois plus d'acheteurs que le hasard.",
    ),
    poser(
        "seuil_theorique",
        Tarif(cout_fp=20, cout_fn=60),
        id="seuil-de-l-usine",
        etoiles=2,
        enonce="Une caméra donne la probabilité, bien calibrée, qu'un composant soit défectueux : c'est la classe positive. Livrer un composant défectueux coûte {cout_fn} €. Jeter un composant conforme coûte {cout_fp} €. Les bonnes décisions ne coûtent rien. À partir de quel **seuil** faut-il jeter un composant ?",
        bravo="On jette donc des composants qui sont probablement conformes, et l'on a raison.",
    ).affiner(
        Piege(
            e.AUTRES_CHIFFRES,
            lambda c: 1 / 6,
            "c'est le seuil de la leçon, qui valait pour d'autres coûts.",
        ),
    ),
    Choix(
        id="seuil-trop-beau",
        titre="Trouvez l'erreur",
        etoiles=2,
        enonce="Une analyste entraîne son modèle sur le jeu d'apprentissage. Elle essaie cent seuils sur le jeu de test, garde le moins cher, et annonce ce coût à sa direction. Que faut-il lui dire ?",
        options=(
            Option(
                "Rien : le modèle n'a jamais vu le jeu de test pendant son apprentissage.",
                "Le modèle, non. Mais le classifieur, c'est le modèle *et* son seuil. D'où vient ce seuil ?",
                erreur=REGLE_SUR_LE_TEST,
            ),
            Option(
                "Ce coût est optimiste : le jeu de test a servi à choisir.",
                "Le meilleur de cent essais profite des hasards de ce jeu, qui ne se répéteront pas. Le seuil se choisit sur un jeu de validation ; le jeu de test ne sert qu'à mesurer.",
                juste=True,
            ),
            Option(
                "Il fallait garder le seuil dont l'AUC est la plus haute.",
                "L'AUC ne dépend d'aucun seuil : elle les résume tous, et ne peut donc pas en désigner un. Regardez plutôt à quoi sert chaque jeu de données.",
                erreur=AUC_OU_TAUX,
            ),
            Option(
                "Cent seuils ne suffisent pas : il fallait les essayer tous.",
                "Davantage d'essais ne ferait que mieux épouser les hasards de ce jeu. Le chiffre annoncé en serait-il plus fiable ?",
                erreur=REGLE_SUR_LE_TEST,
            ),
        ),
        indices=(
            "Un seuil est un réglage appris, tout comme les paramètres du modèle.",
            "Le coût est-il mesuré sur des exemples qui n'ont servi à aucun choix ?",
        ),
    ),
    poser(
        "brier",
        classement([0.9, 0.4], [0.7, 0.2, 0.1]),
        id="brier-de-la-meteo",
        plus_loin=True,
        titre="Noter des probabilités",
        etoiles=2,
        enonce="Chaque soir, une station annonce la probabilité qu'il pleuve le lendemain. Calculez son **score de Brier** sur ces cinq jours.",
        donnees=en_lignes(
            {
                "Probabilité annoncée": (0.9, 0.2, 0.7, 0.4, 0.1),
                "Pluie": ("oui", "non", "non", "oui", "non"),
            }
        ),
        bravo="Le seul jour sec annoncé à 0,7 fait plus de la moitié du score : le carré punit surtout l'assurance mal placée.",
    ),
    Fonction(
        id="programmer-la-precision-moyenne",
        plus_loin=True,
        titre="Programmer la précision moyenne",
        etoiles=3,
        enonce="La liste `reel` dit si chaque exemple est positif, du plus haut score au plus bas, sans ex æquo. Descendez ce classement. À chaque positif, notez la précision obtenue en coupant juste après lui. Renvoyez la moyenne de ces précisions : c'est l'**aire sous la courbe précision-rappel**. Sans aucun positif, renvoyez `float(\"nan\")`.",
        grandeur=_PRECISION_MOYENNE,
        nom="precision_moyenne",
        parametres=("reel",),
        essais=(
            Rangs(reel=[True, False]),
            Rangs(reel=[False, True]),
            Rangs(reel=[True, False, True]),
            Rangs(reel=[False] * 5),
            Rangs(reel=[False, True, True, False, True, False]),
        ),
        temoins=(
            Rangs(reel=[True, True, False, False, True, False, True]),
            Rangs(reel=[False, False, True, False, True, True, False, False]),
        ),
        corps="""
precisions = []
for rang, positif in enumerate(reel, start=1):
    if positif:
        precisions.append(sum(reel[:rang]) / rang)
if not precisions:
    return float("nan")
return sum(precisions) / len(precisions)
""",
        indices=(
            "Pour `[True, False, True]`, les deux précisions sont 1/1 et 2/3.",
            "`enumerate(reel, start=1)` donne chaque exemple avec son rang, qui vaut VP + FP.",
            "`sum(reel[:rang])` compte les vrais positifs. Rangez les précisions dans une liste, qui peut rester vide.",
        ),
        corrige="Couper après le rang *k*, c'est faire *k* prédictions positives : la précision est le nombre de positifs rencontrés, divisé par *k*. Chaque positif fait avancer le rappel d'un même pas. L'aire sous la courbe est donc la simple moyenne de ces précisions.",
        bravo="Vous avez réécrit `average_precision_score`, de scikit-learn, pour des scores sans ex æquo.",
    ),
)
