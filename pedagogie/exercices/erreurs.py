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
RETURN_EN_BOUCLE = Erreur("return-dans-la-boucle", "Un résultat renvoyé en pleine boucle", 1)
PROGRAMME = Erreur("faute-de-programmation", "Un code qui ne fait pas ce qu'on voulait", 1)
CUMUL = Erreur("cumul", "Un compte qui ne s'accumule pas comme il faut", 1)
COMPLEMENT = Erreur("complement", "Les échecs comptés à la place des succès, ou l'inverse", 1)
RENVERSE = Erreur("rapport-renverse", "Un rapport écrit à l'envers", 1)
POURCENT = Erreur("pourcentage-pour-part", "Un pourcentage pour un nombre entre 0 et 1", 1)
NUMERATEUR = Erreur("autre-numerateur", "Une autre quantité au numérateur", 1)
DENOMINATEUR = Erreur("autre-denominateur", "Une autre quantité au dénominateur", 1)
AUTRE_TERME = Erreur("autre-terme", "Une quantité prise pour une autre dans le calcul", 1)
OUBLI = Erreur("terme-oublie", "Un terme oublié dans le calcul", 1)
EN_TROP = Erreur("terme-en-trop", "Un terme en trop dans le calcul", 1)
OPERATION = Erreur("autre-operation", "Une opération ou un signe pour un autre", 1)
DECOMPTE = Erreur("nombre-inexact", "Un nombre mal compté ou mal recopié", 1)
TRANSPOSEE = Erreur("transposee", "Les lignes et les colonnes échangées", 2)
# fmt: on
