"""Les questions tirées au hasard du chapitre 8."""

from ..grandeurs.incertitude import duel
from .lectures import rarete
from .modele import Modele

THEME = "incertitude"

MODELES = (
    Modele("marge-du-rappel", "marge_du_rappel", 8, 2, au_devoir=True),
    Modele("taille-pour-le-rappel", "taille_pour_le_rappel", 8, 3, rarete),
    Modele("desaccords", "desaccords", 8, 2, duel, au_devoir=True),
)
