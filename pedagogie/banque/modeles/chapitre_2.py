"""Les questions tirées au hasard du chapitre 2."""

from .modele import Modele

THEME = "matrice"

MODELES = (
    Modele("matrice", "matrice", 2, au_devoir=True),
    Modele("taux-de-ligne", "taux_de_ligne", 2),
    Modele("taux-de-colonne", "taux_de_colonne", 2, au_devoir=True),
)
