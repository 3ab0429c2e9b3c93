"""Chapitre 2 : la matrice de confusion."""

from dataclasses import replace

from ...exercices.chiffres import chiffres
from ...exercices.grandeur import Piege, Rapport
from ...exercices.sortes.choix import Choix, Option
from ...exercices.sortes.fonction import Fonction
from ...exercices.sortes.grille import Remplissage
from ...exercices.verdict import Erreur
from ...matrice import MatriceConfusion
from .. import erreurs as e
from ..grandeurs import GRANDEURS
from ..poser import en_lignes, poser
from ..situations import SITUATIONS
from .chapitre_1 import deux_listes, temoins

_DIX = deux_listes(
    [True, False, False, True, False, True, False, False, True, False],
    [True, False, True, True, False, False, False, True, True, False],
)
_DEPISTAGE = MatriceConfusion.binaire(vp=42, fn=8, fp=54, vn=96, classes=("malade", "sain"))
_FRAUDE = MatriceConfusion.binaire(vp=36, fn=4, fp=54, vn=156, classes=("frauduleux", "régulier"))
_RAPPORT = MatriceConfusion.binaire(
    vp=40, fn=10, fp=60, vn=90, classes=("acheteur", "non-acheteur")
)
_MATRICE = GRANDEURS["matrice"]
_PARMI_QUI = "Parmi qui compte-t-on ? Ce groupe est-il défini par la réalité ou par la prédiction ?"
_NUMERATEUR = "Le numérateur est sur la diagonale."

QUESTIONS = (
    poser(
        "matrice",
        _DIX,
        id="dix-clients-a-ranger",
        enonce="Voici dix autres clients, et les prédictions d'un autre modèle. Remplissez sa **matrice de confusion**.",
        donnees=en_lignes(
            {"Client": range(21, 31), "Classe réelle": _DIX.reel, "Prédiction": _DIX.predit}
        ),
        indices=(
            "Prenez les clients un par un : la classe réelle choisit la ligne, la prédiction choisit la colonne.",
            "La première ligne répartit les clients 21, 24, 26 et 29. Combien sont prédits `True` ?",
            "Pour contrôler, additionnez les quatre cases : vous devez trouver {total}.",
        ),
        bravo="Les deux sortes d'échecs sont maintenant séparées : un acheteur manqué, et deux non-acheteurs pris pour des acheteurs.",
    ),
    poser(
        "taux_de_ligne",
        chiffres(_DEPISTAGE, SITUATIONS["depistage"]),
        id="malades-reconnus",
        titre="Les malades sont-ils reconnus ?",
        enonce="{recit} Quelle **part des malades** reconnaît-il ?",
        indices=(
            _PARMI_QUI,
            "Les malades occupent la ligne « malade » : son total est le dénominateur.",
            _NUMERATEUR,
        ),
        bravo="« Parmi les malades » désigne une classe réelle : vous avez lu une ligne.",
    ).affiner(
        Piege(
            e.DEUX_TOTAUX,
            lambda c: c.m.prevalence,
            "c'est la part des malades parmi tous les patients, qu'ils soient reconnus ou non.",
        ),
    ),
    poser(
        "taux_de_colonne",
        chiffres(_FRAUDE, SITUATIONS["fraude"]),
        id="croire-une-alerte",
        titre="Faut-il croire une alerte ?",
        etoiles=2,
        enonce="{recit} Un paiement vient d'être bloqué. D'après ce jeu de test, quelle chance a-t-il d'être **vraiment frauduleux** ?",
        indices=(
            _PARMI_QUI,
            "Les paiements bloqués occupent la colonne « frauduleux » : son total est le dénominateur.",
            _NUMERATEUR,
        ),
        bravo="Le modèle reconnaît 90 % des fraudes, et pourtant la plupart de ses alertes sont fausses : les paiements réguliers sont bien plus nombreux.",
    ).affiner(
        Piege(
            e.DEUX_TOTAUX,
            lambda c: c.m.prevalence,
            "c'est la part des fraudes parmi *tous* les paiements, bloqués ou non.",
        ),
        Piege(
            e.DEUX_TOTAUX,
            lambda c: Rapport(c.vp + c.fp, c.total),
            "c'est la part des paiements bloqués, à tort ou à raison.",
        ),
    ),
    Choix(
        id="matrice-sans-etiquettes",
        titre="Trouvez l'erreur",
        etoiles=2,
        enonce="Un collègue appelle `confusion_matrix` sans `labels`, sur des acheteurs (`True`) et des non-acheteurs (`False`). Il obtient :\n\n```\n[[50, 10],\n [15, 25]]\n```\n\nIl conclut : « Le modèle reconnaît 50 acheteurs sur 60. » Que fallait-il dire ?",
        options=(
            Option(
                "Il reconnaît 50 acheteurs sur 65.",
                "Vous passez de la ligne à la colonne, mais vous gardez la même case. Sans `labels`, quelle classe scikit-learn met-il en premier ?",
                erreur=e.ORDRE,
            ),
            Option(
                "Il reconnaît 25 acheteurs sur 35.",
                "La case est la bonne, mais 10 + 25 est le total d'une colonne : ce sont les clients *prédits* acheteurs. Où sont ceux qui ont réellement acheté ?",
                erreur=e.LIGNE_COLONNE,
            ),
            Option(
                "Il reconnaît 75 acheteurs sur 100.",
                "75 sur 100 est le taux global, qui mêle acheteurs et non-acheteurs. Quelle ligne ne contient que les acheteurs ?",
                erreur=e.GLOBAL,
            ),
            Option(
                "Il reconnaît 25 acheteurs sur 40.",
                "scikit-learn met `False` en premier : les acheteurs sont dans la seconde ligne, `[15, 25]`, et ceux qui sont reconnus, sur la diagonale. Votre collègue a lu la ligne des non-acheteurs.",
                juste=True,
            ),
        ),
        indices=(
            "Écrivez les étiquettes autour des quatre nombres. Dans quel ordre scikit-learn range-t-il les classes ?",
            "`False` vient avant `True`, et la classe réelle est en ligne.",
        ),
    ),
    Remplissage(
        id="retrouver-la-matrice",
        plus_loin=True,
        titre="Retrouver la matrice",
        etoiles=3,
        enonce="Un rapport ne donne que ceci : « Sur 200 clients, 50 sont acheteurs. Le modèle reconnaît 80 % des acheteurs. Quand il prédit un achat, il a raison dans 40 % des cas. » Retrouvez sa **matrice de confusion**.",
        chiffres=chiffres(_RAPPORT, SITUATIONS["campagne"]),
        grandeur=replace(
            _MATRICE,
            piste="Contrôlez les quatre chiffres du rapport sur votre matrice : lequel n'est pas respecté ?",
            pieges=(
                *_MATRICE.pieges,
                Piege(
                    e.LIGNE_COLONNE,
                    lambda c: ((20, 30), (5, 145)),
                    "les deux taux sont échangés, avec 40 % pour la ligne et 80 % pour la colonne.",
                    "« 80 % des acheteurs » part d'une classe réelle.",
                ),
                Piege(
                    e.LIGNE_COLONNE,
                    lambda c: ((40, 10), (90, 60)),
                    "vous appliquez les 40 % à la ligne des non-acheteurs.",
                    "« Quand il prédit un achat » désigne une colonne. Quel doit être son total ?",
                ),
                Piege(
                    e.RENVERSE,
                    lambda c: ((40, 10), (16, 134)),
                    "vous prenez 40 % des 40 acheteurs reconnus, alors que ce sont eux qui font 40 % de leur colonne.",
                    "Quel doit être le total de cette colonne ?",
                ),
                Piege(
                    e.TOTAL_POUR_CASE,
                    lambda c: ((40, 10), (100, 50)),
                    "100 est le total de la première colonne, et non sa seconde case.",
                    "Retirez-en les acheteurs reconnus.",
                ),
                Piege(
                    e.TOTAL_POUR_CASE,
                    lambda c: ((40, 10), (60, 140)),
                    "votre seconde ligne compte 200 clients, alors que c'est le total des deux lignes.",
                    "Combien y a-t-il de non-acheteurs ?",
                ),
            ),
        ),
        indices=(
            "Commencez par la ligne des acheteurs : vous connaissez son total et son taux.",
            "Les acheteurs reconnus représentent 40 % de la première colonne. Quel est donc son total ?",
            "La dernière case complète le total de 200.",
        ),
        corrige="Le modèle reconnaît 80 % des 50 acheteurs : **40**, et il en manque **10**. Ces 40 succès font 40 % de la première colonne, dont le total est donc 100 : **60** non-acheteurs y figurent. Sur 150 non-acheteurs, il en reste **90**, bien classés.",
        bravo="Vous pouvez maintenant calculer ce que le rapport taisait : son taux de succès, 65 %, est inférieur au taux majoritaire, 75 %.",
    ),
    Fonction(
        id="programmer-la-matrice",
        plus_loin=True,
        titre="Programmer la matrice",
        etoiles=3,
        enonce="Écrivez, sans pandas ni scikit-learn, la fonction qui reçoit deux listes de `True` et de `False`, et renvoie leur **matrice de confusion** : une liste de deux lignes, le réel en ligne, `True` en premier. Elle a toujours quatre cases, même quand une classe est absente.",
        grandeur=_MATRICE,
        nom="matrice",
        parametres=("reel", "predit"),
        essais=(
            deux_listes([], []),
            deux_listes([True], [False]),
            deux_listes([True, True], [True, True]),
            deux_listes([False, False, True], [True, False, True]),
            _DIX,
        ),
        temoins=temoins(),
        corps="""
cases = [[0, 0], [0, 0]]
for r, p in zip(reel, predit):
    ligne = 0 if r else 1
    colonne = 0 if p else 1
    cases[ligne][colonne] += 1
return cases
""",
        indices=(
            "Partez de `[[0, 0], [0, 0]]`, et parcourez les exemples avec `zip(reel, predit)`.",
            "Chaque exemple ajoute 1 à une seule case : `cases[ligne][colonne] += 1`.",
            "`True` doit mener au rang 0. Or, pris comme indice, `True` vaut 1.",
        ),
        corrige="Chaque exemple choisit sa ligne par sa classe réelle, sa colonne par sa prédiction, et ajoute 1 à cette case. Partir de quatre zéros règle les cas limites. Écrire `cases[r][p]` donnerait l'ordre de scikit-learn, puisque `False` vaut 0.",
        bravo="Un seul passage sur les exemples suffit, qu'ils soient six ou six millions.",
    ).affiner(
        Piege(
            Erreur("ligne-partagee", "Une même liste pour les deux lignes", 2),
            lambda c: (c.m.predits,) * 2,
            "vos deux lignes sont une seule et même liste, comme avec `[[0, 0]] * 2`.",
            "Écrivez-les toutes les deux.",
        ),
    ),
)
