"""La table des mesures : noms, formule, cases et phrase. Tout ce qui en parle lit cette table."""

from dataclasses import dataclass

from ._entrees.orientation import AMBIGU as AMBIGU


@dataclass(frozen=True)
class Case:
    """Une des quatre cases d'une matrice binaire."""

    singulier: str
    pluriel: str
    anglais: str
    ligne: int
    colonne: int


CASES = {
    "vp": Case("vrai positif", "vrais positifs", "true positive", 0, 0),
    "fn": Case("faux négatif", "faux négatifs", "false negative", 0, 1),
    "fp": Case("faux positif", "faux positifs", "false positive", 1, 0),
    "vn": Case("vrai négatif", "vrais négatifs", "true negative", 1, 1),
}


@dataclass(frozen=True)
class Mesure:
    """Ce qu'on dit d'une mesure. Seules les proportions ont des cases et une phrase chiffrée."""

    article: str
    nom: str
    anglais: str
    formule: str
    sens: str
    numerateur: tuple[str, ...] = ()
    denominateur: tuple[str, ...] = ()
    phrase: str = ""  # n : numérateur, d : dénominateur ; voir affichage.francais.rediger
    autre_nom: str = ""
    binaire: bool = True  # demande une classe positive

    @property
    def avec_article(self) -> str:
        return f"{self.article} {self.nom}"

    @property
    def non_defini(self) -> str:
        """Ce qu'on écrit pour 0/0, accordé avec le nom de la mesure."""
        return "non définie" if self.article == "la" else "non défini"

    @property
    def intitule(self) -> str:
        return self.nom[0].upper() + self.nom[1:]

    @property
    def titre(self) -> str:
        """Les deux noms de la mesure, quand elle en a deux."""
        return f"{self.intitule} ({self.autre_nom})" if self.autre_nom else self.intitule


_TOUTES = tuple(CASES)
_SUR = "Sur {d:exemple|exemples}"
_RECONNUS = "{n:aucun n'est reconnu|est reconnu|sont reconnus}"
_PREDITS = "{n:aucun n'est prédit|est prédit|sont prédits}"
_JUSTES = "{n:aucune n'est juste|est juste|sont justes}"

# fmt: off
MESURES = {
    "taux_de_succes": Mesure(
        "le", "taux de succès", "accuracy", "(VP + VN) / total",
        "la part des exemples qui sont bien classés", ("vp", "vn"), _TOUTES,
        _SUR + ", {n:aucun n'est bien classé|est bien classé|sont bien classés}.", binaire=False),
    "taux_d_erreur": Mesure(
        "le", "taux d'erreur", "error rate", "(FN + FP) / total",
        "la part des exemples qui sont mal classés", ("fn", "fp"), _TOUTES,
        _SUR + ", {n:aucun n'est mal classé|est mal classé|sont mal classés}.", binaire=False),
    "taux_majoritaire": Mesure(
        "le", "taux majoritaire", "majority baseline", "plus grand total de ligne / total",
        "le taux de succès de qui répond toujours la classe la plus fréquente",
        phrase="Répondre toujours la classe la plus fréquente donne {n:succès|succès} sur {d}.",
        binaire=False),
    "prevalence": Mesure(
        "la", "prévalence", "prevalence", "(VP + FN) / total",
        "la part des exemples qui sont réellement positifs", ("vp", "fn"), _TOUTES,
        _SUR + ", {n:aucun n'est|est|sont} de classe réelle « {positive} »."),
    "rappel": Mesure(
        "le", "rappel", "recall", "VP / (VP + FN)",
        "la part des exemples réellement positifs qui sont reconnus", ("vp",), ("vp", "fn"),
        _SUR + " de classe réelle « {positive} », " + _RECONNUS + ".", "sensibilité"),
    "specificite": Mesure(
        "la", "spécificité", "specificity", "VN / (VN + FP)",
        "la part des exemples réellement négatifs qui sont reconnus", ("vn",), ("vn", "fp"),
        _SUR + " de classe réelle « {negative} », " + _RECONNUS + "."),
    "precision": Mesure(
        "la", "précision", "precision", "VP / (VP + FP)",
        "la part des prédictions positives qui sont justes", ("vp",), ("vp", "fp"),
        "Sur {d:prédiction|prédictions} « {positive} », " + _JUSTES + ".",
        "valeur prédictive positive"),
    "valeur_predictive_negative": Mesure(
        "la", "valeur prédictive négative", "negative predictive value", "VN / (VN + FN)",
        "la part des prédictions négatives qui sont justes", ("vn",), ("vn", "fn"),
        "Sur {d:prédiction|prédictions} « {negative} », " + _JUSTES + "."),
    "taux_de_faux_positifs": Mesure(
        "le", "taux de faux positifs", "false positive rate", "FP / (FP + VN)",
        "la part des exemples réellement négatifs qui sont prédits positifs", ("fp",), ("fp", "vn"),
        _SUR + " de classe réelle « {negative} », " + _PREDITS + " « {positive} »."),
    "taux_de_faux_negatifs": Mesure(
        "le", "taux de faux négatifs", "false negative rate", "FN / (FN + VP)",
        "la part des exemples réellement positifs qui sont prédits négatifs", ("fn",), ("fn", "vp"),
        _SUR + " de classe réelle « {positive} », " + _PREDITS + " « {negative} »."),
    "taux_de_selection": Mesure(
        "le", "taux de sélection", "selection rate", "(VP + FP) / total",
        "la part des exemples qui sont prédits positifs", ("vp", "fp"), _TOUTES,
        _SUR + ", " + _PREDITS + " « {positive} »."),
    "f1": Mesure(
        "le", "F1", "F1 score", "2 × VP / (2 × VP + FP + FN)",
        "la moyenne harmonique de la précision et du rappel"),
    "taux_de_succes_equilibre": Mesure(
        "le", "taux de succès équilibré", "balanced accuracy", "(rappel + spécificité) / 2",
        "la moyenne des rappels de toutes les classes", binaire=False),
    "mcc": Mesure(
        "le", "coefficient de Matthews", "Matthews correlation coefficient",
        "(VP × VN − FP × FN) / √((VP + FN) × (FP + VN) × (VP + FP) × (FN + VN))",
        "la corrélation entre le réel et le prédit, de −1 à 1", binaire=False),
    "kappa": Mesure(
        "le", "kappa de Cohen", "Cohen's kappa",
        "(taux de succès − taux du hasard) / (1 − taux du hasard)",
        "le gain sur le hasard : 1 sans faute, 0 au hasard, négatif si c'est pire", binaire=False),
    "rapport_de_vraisemblance_positif": Mesure(
        "le", "rapport de vraisemblance positif", "positive likelihood ratio",
        "rappel / (1 − spécificité)",
        "le nombre par lequel une prédiction positive multiplie la cote d'être positif"),
    "rapport_de_vraisemblance_negatif": Mesure(
        "le", "rapport de vraisemblance négatif", "negative likelihood ratio",
        "(1 − rappel) / spécificité",
        "le nombre par lequel une prédiction négative multiplie la cote d'être positif"),
}
# fmt: on

# Les mesures qui se lisent en marge de la matrice : ses deux lignes, puis ses deux colonnes.
MARGES = ("rappel", "specificite", "precision", "valeur_predictive_negative")
