"""Les questions tirées au hasard du chapitre 1."""

from .modele import Modele

THEME = "succes"

MODELES = (
    Modele("taux-de-succes", "taux_de_succes", 1, au_devoir=True),
    Modele("taux-d-erreur", "taux_d_erreur", 1),
    Modele("taux-majoritaire", "taux_majoritaire", 1, 2, au_devoir=True),
)
