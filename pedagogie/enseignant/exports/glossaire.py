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
    Terme("AUC", "area under the curve",
          "l'aire sous la courbe ROC : la probabilité qu'un positif ait un score plus haut "
          "qu'un négatif, une égalité comptant pour moitié"),
    Terme("arbre de décision", "decision tree",
          "un classifieur qui pose une suite de questions sur les attributs"),
    Terme("attribut", "feature", "ce que l'on sait d'un exemple, et qui sert à prédire sa classe"),
    Terme("calibration", "calibration",
          "l'accord entre les probabilités annoncées et les fréquences observées"),
    Terme("classe positive", "positive class",
          "la classe que l'on cherche à repérer ; l'autre est dite négative"),
    Terme("classe prédite", "predicted label",
          "la réponse du classifieur ; dans la matrice, elle se lit en colonne"),
    Terme("classe réelle", "true label",
          "la bonne réponse ; dans la matrice, elle se lit en ligne"),
    Terme("classifieur", "classifier", "un modèle qui attribue une classe à chaque exemple"),
    Terme("courbe de lift", "cumulative gains curve",
          "la part des positifs atteints selon la part des exemples ciblés, par score décroissant"),
    Terme("courbe précision-rappel", "precision-recall curve",
          "la précision selon le rappel, à tous les seuils"),
    Terme("courbe ROC", "ROC curve",
          "le rappel selon le taux de faux positifs, à tous les seuils"),
    Terme("fuite de données", "data leakage",
          "une information qui profite au modèle pendant l'évaluation, et lui manquera ensuite"),
    Terme("intervalle de confiance", "confidence interval",
          "les valeurs d'une mesure qui sont compatibles avec le jeu de test"),
    Terme("jeu d'apprentissage", "training set", "les exemples qui servent à construire le modèle"),
    Terme("jeu de test", "test set", "les exemples mis de côté pour mesurer le résultat, à la fin"),
    Terme("jeu de validation", "validation set",
          "les exemples qui servent à choisir un modèle ou un seuil"),
    Terme("matrice de confusion", "confusion matrix",
          "le tableau qui compte les exemples par classe réelle et par classe prédite"),
    Terme("matrice des coûts", "cost matrix",
          "le prix d'un exemple dans chaque case de la matrice de confusion"),
    Terme("moyenne macro", "macro average", "la moyenne simple d'une mesure sur les classes"),
    Terme("moyenne micro", "micro average",
          "la mesure calculée après avoir additionné les cases de toutes les classes"),
    Terme("moyenne pondérée", "weighted average",
          "la moyenne d'une mesure, où chaque classe pèse son nombre d'exemples réels"),
    Terme("score", "score", "un nombre d'autant plus haut que l'exemple paraît positif"),
    Terme("seuil", "threshold", "le score à partir duquel un exemple est prédit positif"),
    Terme("taux de faux positifs", "false positive rate",
          "la part des exemples réellement négatifs qui sont prédits positifs", "FP / (FP + VN)"),
    Terme("taux de vrais négatifs", "true negative rate",
          "d'ordinaire, la spécificité ; dans le cours magistral, la valeur prédictive négative"),
    Terme("test de McNemar", "McNemar's test",
          "la comparaison de deux classifieurs sur les exemples où un seul des deux a raison"),
    Terme("un contre tous", "one-vs-rest",
          "une classe prise pour positive, et toutes les autres réunies en une classe négative"),
    Terme("validation croisée", "cross-validation",
          "une évaluation où chaque part des données sert à son tour de jeu de test"),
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
    return sorted(tous, key=lambda t: unicodedata.normalize("NFD", t.nom.casefold()))
