"""Les erreurs communes à plusieurs chapitres. Le bilan et le rapport de classe les comptent."""

from ..exercices.erreurs import COMPLEMENT as COMPLEMENT
from ..exercices.erreurs import OPERATION as OPERATION
from ..exercices.erreurs import PARENTHESES as PARENTHESES
from ..exercices.erreurs import POURCENT as POURCENT
from ..exercices.erreurs import RENVERSE as RENVERSE
from ..exercices.erreurs import RETURN_EN_BOUCLE as RETURN_EN_BOUCLE
from ..exercices.erreurs import TRANSPOSEE as TRANSPOSEE
from ..exercices.verdict import Erreur

# fmt: off
EFFECTIF = Erreur("effectif-pour-part", "Un effectif à la place d'une part", 1)
PART = Erreur("part-pour-effectif", "Une part à la place d'un effectif", 1)
RESTE = Erreur("divise-par-le-reste", "Une partie divisée par le reste, et non par le tout", 1)
UNE_CASE = Erreur("une-seule-case", "Une des cases oubliée dans la somme", 1)
REEL_OU_PREDIT = Erreur("reel-ou-predit", "La classe réelle et la prédiction confondues", 1)
MINORITAIRE = Erreur("classe-minoritaire", "La classe minoritaire prise pour la majoritaire", 1)
MODELE_OU_REFERENCE = Erreur("modele-pour-reference", "Le modèle pris pour sa référence", 1)

ORDRE = Erreur("ordre-scikit-learn", "Les classes dans l'ordre de scikit-learn", 2)
LIGNE_COLONNE = Erreur("ligne-ou-colonne", "Une colonne lue pour une ligne, ou l'inverse", 2)
GLOBAL = Erreur("taux-global", "Le taux de succès global à la place d'un taux par classe", 2)
LOCAL = Erreur("taux-par-classe", "Un taux par classe à la place d'une mesure globale", 2)
PAR_LE_TOTAL = Erreur("divise-par-le-total", "Une case divisée par tous les exemples", 2)
PAR_LES_SUCCES = Erreur("divise-par-les-succes", "Une case divisée par tous les succès", 2)
DEUX_TOTAUX = Erreur("deux-totaux", "Un total divisé par un autre total", 2)
MOYENNE_DES_TAUX = Erreur("moyenne-des-taux", "Une moyenne de taux à la place du taux global", 2)
AUTRES_CHIFFRES = Erreur("autres-chiffres", "Le résultat de la leçon repris tel quel", 1)
TOTAL_POUR_CASE = Erreur("total-pour-case", "Un total à la place d'une case", 2)
AUTRE_CASE = Erreur("autre-case", "Une case lue à la place d'une autre", 2)

FP_FN = Erreur("fp-fn-echanges", "Faux positifs et faux négatifs échangés", 4)
AUTRE_CLASSE = Erreur("mauvaise-classe-positive", "Une classe prise pour l'autre", 4)
VRAI_FAUX = Erreur("vrai-ou-faux", "« Vrai » et « faux » échangés dans le nom d'une case", 4)

AUTRE_MESURE = Erreur("autre-mesure", "Une mesure à la place d'une autre", 5)
SENS_COURANT = Erreur("precision-au-sens-courant", "« Précision » pris dans son sens courant", 5)
DEUX_NOMS = Erreur("specificite-ou-vpn", "Spécificité et valeur prédictive négative confondues", 5)
ARITHMETIQUE = Erreur("moyenne-arithmetique", "Une moyenne arithmétique pour une harmonique", 5)
FORMULE = Erreur("formule-incomplete", "Une formule appliquée à moitié", 5)
DIAGONALE = Erreur("vn-diagonale", "Les vrais négatifs réduits à la diagonale", 5)
AUTRE_MOYENNE = Erreur("autre-moyenne", "Une moyenne pondérée pour une moyenne macro", 5)

COUTS_ECHANGES = Erreur("couts-echanges", "Les deux coûts échangés", 6)
SANS_PESER = Erreur("erreurs-non-ponderees", "Les erreurs comptées sans être pondérées", 6)
MOYEN_OU_TOTAL = Erreur("cout-moyen-ou-total", "Le coût moyen et le coût total confondus", 6)
COUT_OUBLIE = Erreur("cout-oublie", "Une sorte d'erreur oubliée dans le coût", 6)
SUCCES_PAYES = Erreur("succes-factures", "Un coût donné aux succès", 6)
# fmt: on
