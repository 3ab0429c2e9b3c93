"""Les noms que les gens et leurs outils donnent au réel, aux prédictions et aux scores."""

import re
from collections.abc import Collection

from .graphies import mot

# Un nom se lit sans casse, accents ni ponctuation : « Vraie valeur », « y_true », « .pred_class ».
_CHOSE = "(y|class|classe|categorie|category|valeur|value|etiquette|label)?s?"
_ROLES = {
    "reel": f"{_CHOSE}(reel(le)?|vraie?|observee?|attendue?|true|actual|observed|target|cible)"
    f"{_CHOSE}|realite|verite(terrain)?|(ground)?truth|ytest",
    "predit": f"{_CHOSE}(predite?|prediction|predicted|predict|pred){_CHOSE}|yhat|scoredlabels?",
    "score": "y?(score|prob|proba|probabilite|probability)s?|scoredprobabilities",
    "poids": "(sample|case|instance)weights?",
}
_MOTIFS = {role: re.compile(motif) for role, motif in _ROLES.items()}
_PREDICTION_DE = re.compile(r"prediction ?\((.+)\)", re.I)  # KNIME, RapidMiner
_PROBABILITE_DE = re.compile(
    r"(?:(?:y_)?(?:proba?|probabilit[éey])[ _.]|\.pred_)(.+)"  # mlr3, tidymodels
    r"|(?:p ?\(.+?=|confidence ?\()(.+)\)",  # KNIME, RapidMiner
    re.I,
)
# Ces noms-là servent aussi bien à un attribut, ou à l'autre rôle.
VAGUES = {
    "reel": {"y", "label", "response", "class", "classe", "etiquette", "obs", "reference"},
    "predit": {"label", "response"},
}


def role_du_nom(nom: object) -> str | None:
    """Le rôle qu'un nom annonce sans laisser de doute.

    >>> [role_du_nom(nom) for nom in ("Vraie valeur", "Prediction (x)", "proba", "label")]
    ['reel', 'predit', 'score', None]
    """
    if cible_de(str(nom)):
        return "predit"
    lettres = mot(nom)
    return next((role for role, motif in _MOTIFS.items() if motif.fullmatch(lettres)), None)


def cible_de(nom: str) -> str | None:
    """La colonne que prédit une colonne « Prediction (x) »."""
    return lu[1] if (lu := _PREDICTION_DE.fullmatch(nom)) else None


def classe_de(nom: str, voisins: Collection[str]) -> str | None:
    """La classe dont une colonne donne la probabilité. Sans « p0 », « p1 » est un attribut.

    >>> [classe_de(nom, []) for nom in ("proba_1", ".pred_oui", "P (x=1)", "p1")]
    ['1', 'oui', '1', None]
    """
    if re.fullmatch(r"p\d+", nom):  # H2O
        return nom[1:] if "p0" in voisins else None
    return (lu[1] or lu[2]) if (lu := _PROBABILITE_DE.fullmatch(nom)) else None
