"""Les grandeurs que l'on peut demander, avec leurs pièges, leurs indices et leur corrigé."""

from ..grandeur import Grandeur
from . import comptes, couts, globales, incertitude, scores, syntheses, taux

GRANDEURS: dict[str, Grandeur] = {
    nom: grandeur
    for module in (globales, comptes, taux, syntheses, couts, scores, incertitude)
    for nom, grandeur in module.GRANDEURS.items()
}
