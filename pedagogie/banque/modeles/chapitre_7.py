"""Les questions tirées au hasard du chapitre 7."""

from .lectures import scores, tarif
from .modele import Modele

THEME = "scores"

MODELES = (
    Modele("matrice-au-seuil", "matrice_au_seuil", 7, 1, scores, au_devoir=True),
    Modele("taux-de-faux-positifs", "taux_de_faux_positifs", 7),
    Modele("auc", "auc", 7, 2, scores, au_devoir=True),
    Modele("lift", "lift", 7, 2),
    Modele("seuil-theorique", "seuil_theorique", 7, 2, tarif, au_devoir=True),
)
