"""Les questions tirées au hasard du chapitre 4."""

from .modele import Modele

THEME = "cases"

MODELES = (
    Modele("vrais-positifs", "vp", 4),
    Modele("faux-negatifs", "fn", 4, au_devoir=True),
    Modele("faux-positifs", "fp", 4, au_devoir=True),
    Modele("vrais-negatifs", "vn", 4),
)
