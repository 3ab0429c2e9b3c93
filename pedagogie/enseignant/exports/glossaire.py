"""Le glossaire français-anglais : les mesures et les cases de `mesures`, puis les autres termes."""

import unicodedata
from typing import NamedTuple

from ...mesures import CASES, MESURES


class Terme(NamedTuple):
    nom: str
    anglais: str
    sens: str
    formule: str = ""


# fmt: off
_AUTRES = (
    Terme("arbre de décision", "decision tree",
          "un classifieur qui pose une suite de questions sur les attributs"),
    Terme("attribut", "feature", "ce que l'on sait d'un exemple, et qui sert à prédire sa classe"),
    Terme("AUC", "area under the curve",
          "l'aire sous la courbe ROC : la probabilité qu'un positif ait un score plus haut "
          "qu'un négatif, une égalité comptant pour moitié"),
    Terme("bootstrap", "bootstrap",
          "l'imitation de nouveaux jeux de test, par des tirages avec remise dans celui qu'on a"),
    Terme("calibration", "calibration",
          "l'accord entre les probabilités annoncées et les fréquences observées"),
    Terme("cible", "target", "la variable à prédire, dont les valeurs sont les classes"),
    Terme("classe positive", "positive class",
          "la classe que l'on cherche à repérer ; l'autre est dite négative"),
    Terme("classe prédite", "predicted label",
          "la réponse du classifieur ; dans la matrice, elle se lit en colonne"),
    Terme("classe réelle", "true label",
          "la bonne réponse ; dans la matrice, elle se lit en ligne"),
    Terme("classifieur", "classifier", "un modèle qui attribue une classe à chaque exemple"),
    Terme("cote", "odds",
          "le nombre de positifs pour un négatif : 20 % de chances font 1 contre 4"),
    Terme("courbe d'apprentissage", "learning curve",
          "le résultat d'un modèle selon le nombre d'exemples dont il dispose pour apprendre"),
    Terme("courbe de lift", "cumulative gains curve",
          "la part des positifs atteints selon la part des exemples ciblés, par score décroissant"),
    Terme("courbe de validation", "validation curve",
          "le résultat d'un modèle, à l'apprentissage et en validation, selon un de ses réglages"),
    Terme("courbe précision-rappel", "precision-recall curve",
          "la précision selon le rappel, à tous les seuils"),
    Terme("courbe ROC", "ROC curve",
          "le rappel selon le taux de faux positifs, à tous les seuils"),
    Terme("diagramme de fiabilité", "reliability diagram",
          "la part observée des positifs selon la probabilité annoncée, par tranche de score"),
    Terme("écart type", "standard deviation", "l'écart typique entre des valeurs et leur moyenne"),
    Terme("égalité des chances", "equal opportunity", "le même rappel dans chaque groupe"),
    Terme("égalité des taux d'erreur", "equalized odds",
          "les mêmes taux de faux positifs et de faux négatifs dans chaque groupe"),
    Terme("F-bêta", "F-beta score",
          "une variante du F1 où le rappel importe β fois plus que la précision",
          "(1 + β²) × VP / ((1 + β²) × VP + β² × FN + FP)"),
    Terme("fuite de données", "data leakage",
          "une information qui profite au modèle pendant l'évaluation, et lui manquera ensuite"),
    Terme("hors pli", "out-of-fold",
          "se dit du score qu'un exemple reçoit, en validation croisée, d'un modèle "
          "qui ne l'a pas vu"),
    Terme("hyperparamètre", "hyperparameter",
          "un réglage fixé avant l'apprentissage, comme la profondeur d'un arbre"),
    Terme("intervalle de confiance", "confidence interval",
          "les valeurs d'une mesure qui sont compatibles avec le jeu de test"),
    Terme("jeu d'apprentissage", "training set", "les exemples qui servent à construire le modèle"),
    Terme("jeu de test", "test set", "les exemples mis de côté pour mesurer le résultat, à la fin"),
    Terme("jeu de validation", "validation set",
          "les exemples qui servent à choisir un modèle ou un seuil"),
    Terme("loi normale", "normal distribution",
          "la courbe en cloche, où 95 % des valeurs sont à moins de 1,96 écart type de la moyenne"),
    Terme("matrice de confusion", "confusion matrix",
          "le tableau qui compte les exemples par classe réelle et par classe prédite"),
    Terme("matrice des coûts", "cost matrix",
          "le prix d'un exemple dans chaque case de la matrice de confusion"),
    Terme("moyenne macro", "macro average", "la moyenne simple d'une mesure sur les classes"),
    Terme("moyenne micro", "micro average",
          "la mesure calculée après avoir additionné les cases de toutes les classes"),
    Terme("moyenne pondérée", "weighted average",
          "la moyenne d'une mesure, où chaque classe pèse son nombre d'exemples réels"),
    Terme("p-valeur", "p-value",
          "la probabilité d'un écart au moins aussi grand, si les deux classifieurs se valaient"),
    Terme("parité démographique", "demographic parity",
          "le même taux de sélection dans chaque groupe"),
    Terme("parité prédictive", "predictive parity", "la même précision dans chaque groupe"),
    Terme("perte logarithmique", "log loss",
          "la moyenne de −ln p, où p est la probabilité donnée à la classe réelle"),
    Terme("pipeline", "pipeline",
          "la préparation des données et le modèle, réappris ensemble à chaque tour"),
    Terme("pli", "fold",
          "une des parts entre lesquelles la validation croisée répartit les exemples"),
    Terme("recalibration", "probability calibration",
          "la correction des scores, apprise à part, qui en fait des probabilités calibrées"),
    Terme("recherche sur grille", "grid search",
          "l'essai de toutes les combinaisons de réglages, par validation croisée"),
    Terme("rééchantillonnage", "resampling",
          "la répétition ou le retrait d'exemples d'apprentissage, pour équilibrer les classes"),
    Terme("régression isotonique", "isotonic regression",
          "une recalibration par une fonction en escalier, qui ne descend jamais"),
    Terme("score", "score", "un nombre d'autant plus haut que l'exemple paraît positif"),
    Terme("score de Brier", "Brier score",
          "la moyenne du carré de l'écart entre la probabilité annoncée et le réel, noté 1 ou 0"),
    Terme("seuil", "threshold", "le score à partir duquel un exemple est prédit positif"),
    Terme("sous-apprentissage", "underfitting",
          "le défaut d'un modèle trop simple, qui classe mal jusqu'à ses propres exemples"),
    Terme("stratification", "stratification",
          "un partage des exemples qui garde la part de chaque classe"),
    Terme("surapprentissage", "overfitting",
          "le défaut d'un modèle qui épouse les hasards de ses exemples, et classe moins bien "
          "les nouveaux"),
    Terme("taux de vrais négatifs", "true negative rate",
          "d'ordinaire, la spécificité ; certains cours nomment ainsi la valeur prédictive "
          "négative"),
    Terme("test de McNemar", "McNemar's test",
          "la comparaison de deux classifieurs sur les exemples où un seul des deux a raison"),
    Terme("un contre tous", "one-vs-rest",
          "une classe prise pour positive, et toutes les autres réunies en une classe négative"),
    Terme("validation croisée", "cross-validation",
          "une évaluation où chaque pli juge à son tour un modèle appris sur les autres"),
    Terme("validation croisée imbriquée", "nested cross-validation",
          "une validation croisée où le choix des réglages est refait à chaque tour, "
          "sans le pli qui juge"),
)
# fmt: on


def termes() -> list[Terme]:
    """Tous les termes, dans l'ordre alphabétique."""
    mesures = [Terme(m.titre, m.anglais, m.sens, m.formule) for m in MESURES.values()]
    signes = ("positif", "négatif")
    cases = [
        Terme(
            f"{case.singulier} ({sigle.upper()})",
            case.anglais,
            f"un exemple réellement {signes[case.ligne]}, et prédit {signes[case.colonne]}",
        )
        for sigle, case in CASES.items()
    ]
    tous = [t._replace(nom=t.nom[0].upper() + t.nom[1:]) for t in (*mesures, *cases, *_AUTRES)]
    return sorted(tous, key=_sans_accents)


def _sans_accents(terme: Terme) -> bytes:
    return unicodedata.normalize("NFD", terme.nom.casefold()).encode("ascii", "ignore")
