"""Les questions tirées au hasard du chapitre 3."""

from .lectures import multiple
from .modele import Modele

THEME = "multiclasse"
_PLUSIEURS = {"titre": "Taux de succès à plusieurs classes"}

MODELES = (
    Modele("case-multiclasse", "case", 3, 1, multiple, au_devoir=True),
    Modele("succes-multiclasse", "taux_de_succes", 3, 1, multiple, True, champs=_PLUSIEURS),
    Modele("ligne-multiclasse", "taux_de_ligne", 3, 2, multiple),
    Modele("colonne-multiclasse", "taux_de_colonne", 3, 2, multiple),
)
