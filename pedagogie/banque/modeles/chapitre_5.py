"""Les questions tirées au hasard du chapitre 5."""

from .lectures import multiple
from .modele import Modele

THEME = "mesures"
_ECRIRE = {
    "titre": "Programmer la spécificité",
    "enonce": "Écrivez la fonction qui renvoie la **spécificité**. Si elle n'est pas définie, "
    'renvoyez `float("nan")`.',
    "nom": "specificite",
    "parametres": ("vp", "fn", "fp", "vn"),
    "corps": 'if vn + fp == 0:\n    return float("nan")\nreturn vn / (vn + fp)',
    "corrige": "La spécificité est VN / (VN + FP). Sans aucun exemple réellement négatif, elle "
    "n'est pas définie : ce cas se traite avant de diviser.",
}
_SI_INDEFINIE = {
    "corrige": "La colonne « {positive} » est vide : VP / (VP + FP) donne 0/0. La précision "
    "n'est **pas définie**.",
}

MODELES = (
    Modele("rappel", "rappel", 5, au_devoir=True),
    Modele("specificite", "specificite", 5),
    Modele("precision", "precision", 5, au_devoir=True),
    Modele("valeur-predictive-negative", "valeur_predictive_negative", 5),
    Modele("prevalence", "prevalence", 5, plus_loin=True),
    Modele("rappel-si-rare", "rappel", 5, 2),
    Modele("precision-si-rare", "precision", 5, 2),
    Modele("precision-sans-positif", "precision", 5, 2, champs=_SI_INDEFINIE, plus_loin=True),
    Modele("f1", "f1", 5, 2, plus_loin=True),
    Modele("taux-equilibre", "taux_de_succes_equilibre", 5, 2, plus_loin=True),
    Modele("vn-multiclasse", "vn", 5, 3, multiple, plus_loin=True),
    Modele("moyenne-des-rappels", "rappel_macro", 5, 3, multiple, plus_loin=True),
    Modele("programmer-specificite", "specificite", 5, 2, au_devoir=True, champs=_ECRIRE),
)
