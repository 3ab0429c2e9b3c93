"""Les erreurs que le correcteur reconnaît de lui-même, quelle que soit la question."""

from .verdict import Erreur

# fmt: off
ARRONDI_GROSSIER = Erreur("arrondi-grossier", "Un arrondi trop grossier", 1)
ARRONDI_INEXACT = Erreur("arrondi-inexact", "Un arrondi inexact", 1)
PARENTHESES = Erreur("parentheses", "Des parenthèses oubliées", 1)
PRINT = Erreur("print-pour-return", "Un résultat affiché au lieu d'être renvoyé", 1)
SANS_RETURN = Erreur("sans-return", "Une fonction qui ne renvoie rien", 1)
ZERO_SUR_ZERO = Erreur("zero-sur-zero", "Une valeur donnée à 0/0", 5)
INDEFINI_A_TORT = Erreur("indefini-a-tort", "Une mesure dite non définie alors qu'elle l'est", 5)
# fmt: on
