"""Chapitre 7 : du score à la décision."""

from ...couts import MatriceCouts
from ...matrice import MatriceConfusion
from .. import erreurs as e
from ..choix import Choix, Option
from ..fabrique import poser
from ..fonction import Fonction
from ..grandeur import chiffres
from ..grandeurs import GRANDEURS
from ..grandeurs.scores import AUC_OU_TAUX, REGLE_SUR_LE_TEST, SENS_DU_SEUIL, classement
from ..situations import SITUATIONS

_CAMPAGNE = MatriceConfusion.binaire(
    vp=36, fn=44, fp=114, vn=806, classes=("acheteur", "non-acheteur")
)

QUESTIONS = (
    poser(
        "matrice_au_seuil",
        classement(
            [0.9, 0.7, 0.4, 0.4, 0.2], [0.6, 0.4, 0.3, 0.2, 0.1, 0.1, 0], 0.4, SITUATIONS["fraude"]
        ),
        id="seuil-des-paiements",
        bravo="Trois scores tombaient pile sur le seuil : la convention compte.",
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
        bravo="À nombre de lettres égal, ce ciblage trouve trois fois plus d'acheteurs que le hasard.",
    ),
    poser(
        "seuil_theorique",
        chiffres(couts=MatriceCouts.binaire(fp=20, fn=60)),
        id="seuil-de-l-usine",
        etoiles=2,
        enonce="Une caméra donne la probabilité, bien calibrée, qu'un composant soit défectueux : c'est la classe positive. Livrer un composant défectueux coûte {cout_fn} €. Jeter un composant conforme coûte {cout_fp} €. Les bonnes décisions ne coûtent rien. À partir de quel **seuil** faut-il jeter un composant ?",
        bravo="On jette donc des composants qui sont probablement conformes, et l'on a raison.",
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
    Fonction(
        id="programmer-auc",
        titre="Programmer l'AUC",
        etoiles=3,
        enonce="Écrivez la fonction qui reçoit deux listes de scores, celle des positifs et celle des négatifs, et renvoie l'**AUC** en comptant les paires. S'il n'y a aucune paire, renvoyez `float(\"nan\")`.",
        grandeur=GRANDEURS["auc"],
        nom="auc",
        parametres=("scores_positifs", "scores_negatifs"),
        essais=(
            classement([0.8], [0.3]),
            classement([0.5], [0.5]),
            classement([0.9, 0.4], [0.6, 0.1]),
            classement([0.9, 0.7, 0.5, 0.3], []),
            classement([0.2, 0.9, 0.5], [0.5, 0.1, 0.7, 0.2]),
        ),
        corps="""
paires = [(p, n) for p in scores_positifs for n in scores_negatifs]
if not paires:
    return float("nan")
return sum((p > n) + 0.5 * (p == n) for p, n in paires) / len(paires)
""",
        indices=(
            "Deux boucles, l'une dans l'autre, parcourent toutes les paires.",
            "Ajoutez 1 si `p > n`, et 0.5 si `p == n`.",
            "Divisez par le produit des deux longueurs, après avoir vérifié qu'il n'est pas nul.",
        ),
        corrige="Chaque paire rapporte 1, un demi-point ou 0, et l'AUC est la moyenne de ces points. En Python, `True` vaut 1 dans une somme. Sans positif ou sans négatif, il n'y a aucune paire : l'AUC n'est pas définie.",
        bravo="Sur un million d'exemples, il y aurait trop de paires : les bibliothèques trient les scores, et trouvent le même nombre.",
    ),
)
