"""Les questions tirées au hasard du chapitre 6."""

from .modele import Modele

THEME = "couts"

MODELES = (
    Modele("matrice-des-couts", "matrice_des_couts", 6, au_devoir=True),
    Modele("cout", "cout", 6, 2, au_devoir=True),
    Modele("cout-moyen", "cout_moyen", 6, 2, plus_loin=True),
)
