"""Les questions tirées au hasard du chapitre 9."""

from .lectures import campagne
from .modele import Modele

THEME = "campagne"

MODELES = (
    Modele("seuil-de-rentabilite", "seuil_de_rentabilite", 9, 2, campagne),
    Modele("benefice", "benefice", 9, 2, campagne, au_devoir=True),
)
