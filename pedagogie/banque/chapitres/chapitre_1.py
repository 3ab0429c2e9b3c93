"""Chapitre 1 : le taux de succès."""

from dataclasses import dataclass, replace
from itertools import product
from random import Random
from typing import Any

from ...affichage.arbre import dessiner
from ...arbre import ARBRE_BUYER
from ...exercices.chiffres import Comptes, chiffres
from ...exercices.grandeur import Grandeur, Piege, Rapport
from ...exercices.sortes.choix import Choix, Option
from ...exercices.sortes.cible import Cible, Objectif
from ...exercices.sortes.fonction import Fonction
from ...exercices.verdict import Erreur
from ...matrice import MatriceConfusion
from .. import erreurs as e
from ..grandeurs import GRANDEURS
from ..poser import poser
from ..situations import SITUATIONS

BRANCHE = Erreur("mauvaise-branche", "Une branche de l'arbre prise pour une autre", 1)
DEJA_VUS = Erreur("exemples-deja-vus", "Un modèle jugé sur des exemples qu'il a déjà vus", 1)
_UNE_CLASSE = replace(e.LOCAL, chapitre=1)

_FILTRE = MatriceConfusion.binaire(vp=16, fn=14, fp=8, vn=162, classes=("indésirable", "légitime"))
_FRAUDE = MatriceConfusion.binaire(vp=12, fn=8, fp=28, vn=152, classes=("frauduleux", "régulier"))
_DIX_CLIENTS = (False, True, False, False, False, False, True, False, False, False)
_TAUX: "Grandeur[DeuxListes]" = GRANDEURS["taux_de_succes"]


@dataclass(frozen=True, kw_only=True)
class DeuxListes(Comptes):
    """Un essai pour une fonction qui reçoit les classes réelles et les prédictions."""

    reel: list[Any]
    predit: list[Any]


def deux_listes(
    reel: list[Any], predit: list[Any], classes: tuple[Any, Any] = (True, False)
) -> DeuxListes:
    """La première des deux classes est la positive."""
    paires = list(zip(reel, predit, strict=True))
    cases = [[paires.count((r, p)) for p in classes] for r in classes]
    m = MatriceConfusion(cases, classes, classes[0])
    return DeuxListes(m=m, situation=chiffres(m).situation, reel=reel, predit=predit)


def temoins(classes: tuple[Any, Any] = (True, False)) -> tuple[DeuxListes, ...]:
    """Des listes dont les cases et leurs sommes diffèrent toutes, dans un ordre quelconque."""
    essais = []
    for cases in ((7, 2, 4, 16), (3, 12, 5, 1), (5, 1, 11, 2)):
        paires = [
            p for p, n in zip(product(classes, repeat=2), cases, strict=True) for _ in range(n)
        ]
        Random(sum(cases)).shuffle(paires)
        essais.append(deux_listes([r for r, _ in paires], [p for _, p in paires], classes))
    return tuple(essais)


QUESTIONS = (
    Choix(
        id="suivre-l-arbre",
        titre="Suivre l'arbre",
        enonce="Pour lequel de ces clients l'arbre prédit-il `False` ?",
        donnees=dessiner(ARBRE_BUYER),
        options=(
            Option(
                "30 ans, étudiant, crédit `Excellent`.",
                "À 30 ans, on prend encore la branche `≤ 30`. L'arbre y lit `Student`, et non `Credit` : pour un étudiant, il prédit `True`. Commencez toujours par l'âge.",
                erreur=BRANCHE,
            ),
            Option(
                "40 ans, non étudiant, crédit `Excellent`.",
                "À 40 ans, on prend encore la branche `31..40`, qui mène à `True` sans autre question. À quel âge commence la branche suivante ?",
                erreur=BRANCHE,
            ),
            Option(
                "45 ans, étudiant, crédit `Excellent`.",
                "À 45 ans, l'arbre ne lit que `Credit`, et `Excellent` mène à `False`. Que ce client soit étudiant n'y change rien : seuls comptent les attributs lus en chemin.",
                juste=True,
            ),
            Option(
                "52 ans, non étudiant, crédit `Intermediate`.",
                "À 52 ans, l'arbre lit `Credit`, et non `Student` : `Intermediate` mène à `True`. Ne lisez que les attributs rencontrés en chemin.",
                erreur=BRANCHE,
            ),
        ),
        indices=(
            "L'âge décide de la question suivante. Les âges 30 et 40 appartiennent à la tranche qu'ils terminent.",
            "Deux feuilles seulement portent `False`. Remontez de chacune jusqu'en haut de l'arbre.",
        ),
    ),
    poser(
        "taux_de_succes",
        chiffres(_FILTRE, SITUATIONS["spam"]),
        id="succes-du-filtre",
        titre="Le taux de succès d'un filtre",
        corrige="Le filtre réussit sur 30 − 14 = 16 courriels indésirables et sur 170 − 8 = 162 courriels légitimes. Cela fait {succes} succès sur 30 + 170 courriels : **{valeur}**.",
        bravo="Laisser passer un courriel légitime est un succès, tout autant qu'écarter un indésirable.",
    ).affiner(
        Piege(
            _UNE_CLASSE,
            lambda c: Rapport(c.vp, c.vp + c.fn),
            "vous ne regardez que les courriels indésirables.",
        ),
        Piege(
            _UNE_CLASSE,
            lambda c: Rapport(c.vn, c.vn + c.fp),
            "vous ne regardez que les courriels légitimes.",
        ),
        Piege(
            e.UNE_CASE,
            lambda c: Rapport(c.total - c.fn, c.total),
            "vous oubliez de retirer les courriels légitimes mal classés.",
        ),
        Piege(
            e.UNE_CASE,
            lambda c: Rapport(c.total - c.fp, c.total),
            "vous oubliez de retirer les courriels indésirables mal classés.",
        ),
        Piege(e.COMPLEMENT, lambda c: c.echecs, "c'est le nombre des *échecs*."),
    ),
    poser(
        "taux_majoritaire",
        chiffres(_FRAUDE, SITUATIONS["fraude"]),
        id="reference-de-la-fraude",
        etoiles=2,
        enonce="Une banque est fière de son détecteur de fraude, qui obtient {m.taux_de_succes:%} de succès. Quel taux obtiendrait-elle en répondant **toujours la classe majoritaire** ?",
        bravo="Ne rien détecter du tout donne un meilleur taux que le détecteur, qui arrête pourtant 12 fraudes sur 20. Quand une classe est rare, le taux de succès ne suffit pas pour juger.",
    ).affiner(
        Piege(
            e.MODELE_OU_REFERENCE,
            lambda c: 0.5,
            "c'est ce qu'on obtiendrait à pile ou face, et non avec une réponse constante.",
        ),
        Piege(
            _UNE_CLASSE,
            lambda c: 1,
            "cette règle se trompe pourtant sur tous les paiements de l'autre classe.",
        ),
        Piege(
            e.MODELE_OU_REFERENCE,
            lambda c: Rapport(c.vn, c.total),
            "vous retirez les échecs du *détecteur*, que cette règle ne commet pas.",
        ),
        Piege(
            e.MODELE_OU_REFERENCE,
            lambda c: Rapport(c.vn, c.vn + c.fp),
            "c'est le taux du *détecteur* sur les seuls paiements réguliers.",
        ),
    ),
    Choix(
        id="annonce-trop-belle",
        titre="Trouvez l'erreur",
        etoiles=2,
        enonce="Un prestataire écrit : « Nous avons construit notre modèle sur vos 2 000 clients, dont la moitié sont acheteurs. Il en classe correctement 1 960. Il aura donc raison pour 98 % de vos futurs clients. » Où est l'erreur ?",
        options=(
            Option(
                "Le taux est mesuré sur le jeu d'apprentissage.",
                "Le modèle a été construit sur ces 2 000 clients : il peut les avoir appris par cœur. Pour annoncer un taux sur de futurs clients, il fallait en tenir une partie à l'écart, comme jeu de test.",
                juste=True,
            ),
            Option(
                "Répondre toujours la même classe ferait aussi bien.",
                "C'est un bon réflexe, mais faites le calcul : la moitié des clients sont acheteurs, donc le taux majoritaire n'est que de 50 %. Regardez plutôt d'où viennent ces clients.",
                erreur=e.MODELE_OU_REFERENCE,
            ),
            Option(
                "Il fallait diviser par le nombre d'acheteurs.",
                "Un taux de succès se rapporte à tous les exemples, acheteurs ou non : 1 960/2 000 fait bien 98 %. Le calcul est juste ; la conclusion l'est-elle ?",
                erreur=e.RESTE,
            ),
            Option(
                "Nulle part : 2 000 clients suffisent pour conclure.",
                "Leur nombre n'est pas en cause. Un modèle qui réciterait ce fichier obtiendrait 100 %. Que saurait-il dire d'un nouveau client ?",
                erreur=DEJA_VUS,
            ),
        ),
        indices=(
            "Vérifiez trois choses : le calcul, la référence à battre, l'origine des exemples.",
            "Le modèle connaissait-il déjà les clients sur lesquels on le juge ?",
        ),
    ),
    Cible(
        id="bon-taux-sans-acheteur",
        plus_loin=True,
        titre="Un taux honorable, un modèle inutile",
        etoiles=2,
        enonce=f"Voici la classe réelle de dix clients, dont deux acheteurs :\n\n`{list(_DIX_CLIENTS)}`\n\nConstruisez des prédictions qui atteignent **exactement 70 % de succès**, sans reconnaître **aucun acheteur**.",
        reel=_DIX_CLIENTS,
        objectifs=(
            Objectif(
                "le nombre d'acheteurs reconnus",
                lambda m: m.case(reel=True, predit=True),
                "exactement",
                0,
                "Que faut-il prédire pour le deuxième client et pour le septième ?",
            ),
            Objectif(
                "le taux de succès",
                lambda m: m.taux_de_succes,
                "exactement",
                0.7,
                "Combien d'échecs faut-il en tout, acheteurs manqués compris ?",
            ),
        ),
        exemple=(True, *[False] * 9),
        avec_matrice=False,
        indices=(
            "Sur dix clients, 70 % de succès laissent trois échecs.",
            "Manquer les deux acheteurs fait déjà deux échecs. Sur qui placer le troisième ?",
        ),
        corrige="Prédire `False` pour tous manque les deux acheteurs, et donne 8 succès sur 10. Il reste à se tromper une fois de plus, en prédisant `True` pour un non-acheteur, n'importe lequel.",
        bravo="Votre classifieur a raison sept fois sur dix, et sa seule publicité va à un client qui n'achète pas.",
    ),
    Fonction(
        id="programmer-le-taux",
        plus_loin=True,
        titre="Programmer le taux de succès",
        etoiles=3,
        enonce='Écrivez, sans scikit-learn, la fonction qui reçoit deux listes Python de même longueur, les classes réelles et les prédictions, et renvoie le **taux de succès**, entre 0 et 1. Si les listes sont vides, ce taux n\'existe pas : renvoyez `float("nan")`, qui veut dire « non défini ».',
        grandeur=replace(
            _TAUX,
            forme="decimal",  # l'énoncé veut un nombre entre 0 et 1 : 75 n'est pas 0,75
            pieges=(
                *_TAUX.pieges,
                Piege(
                    e.POURCENT,
                    lambda c: 100 * c.m.taux_de_succes,
                    "vous renvoyez un pourcentage.",
                    "On demande un nombre entre 0 et 1.",
                ),
                Piege(
                    e.RETURN_EN_BOUCLE,
                    lambda c: Rapport(c.reel[:1] == c.predit[:1], c.total),
                    "votre `return` est dans la boucle, qui s'arrête donc au premier exemple.",
                    "Alignez-le sur le `for`.",
                ),
                Piege(
                    e.REEL_OU_PREDIT,
                    lambda c: Rapport(sum(c.predit), c.total),
                    "vous comptez les prédictions `True`, sans les comparer aux classes réelles.",
                ),
                Piege(
                    e.REEL_OU_PREDIT,
                    lambda c: Rapport(sum(c.reel), c.total),
                    "vous comptez les classes réelles `True`, sans les comparer aux prédictions.",
                ),
                Piege(
                    Erreur("listes-en-bloc", "Deux listes comparées d'un seul bloc", 1),
                    lambda c: Rapport(c.reel == c.predit, c.total),
                    "entre deux listes, `==` ne rend qu'un seul `True` ou `False`, contrairement à pandas.",
                    "Comparez les éléments deux à deux, avec `zip`.",
                ),
            ),
        ),
        nom="taux_de_succes",
        parametres=("reel", "predit"),
        essais=(
            deux_listes([], []),
            deux_listes([False], [False]),
            deux_listes([True, False], [False, True]),
            deux_listes([True, True, False], [True, False, False]),
            deux_listes([True] * 3 + [False] * 5, [True, True, False, True, True, *[False] * 3]),
        ),
        temoins=temoins(),
        corps="""
if len(reel) == 0:
    return float("nan")
succes = sum(r == p for r, p in zip(reel, predit))
return succes / len(reel)
""",
        indices=(
            "`for r, p in zip(reel, predit)` parcourt les deux listes ensemble.",
            "Comptez les paires où `r == p`, puis divisez par `len(reel)`.",
            "Traitez les listes vides avant de diviser : `if len(reel) == 0`.",
        ),
        corrige="`zip` associe chaque classe réelle à sa prédiction. La somme compte les égalités, car `True` y vaut 1. Sans aucun exemple, la division serait 0/0 : le taux n'est ni bon ni mauvais, il n'est pas défini.",
        bravo="Vous venez d'écrire l'essentiel de `accuracy_score`.",
    ),
)
