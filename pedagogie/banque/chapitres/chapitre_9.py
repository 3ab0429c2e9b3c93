"""Chapitre 9 : étude de cas."""

from dataclasses import dataclass
from itertools import accumulate, takewhile

from ...couts import MatriceCouts
from ...exercices.chiffres import chiffres
from ...exercices.grandeur import Grandeur, Piege
from ...exercices.sortes.calcul import Calcul
from ...exercices.sortes.choix import Choix, Option
from ...exercices.sortes.cible import Cible, Objectif
from ...exercices.sortes.fonction import Fonction
from ...exercices.verdict import Erreur
from ...matrice import MatriceConfusion
from .. import erreurs as e
from ..grandeurs.scores import (
    AUC_OU_TAUX,
    LETTRES_OUBLIEES,
    REGLE_SUR_LE_TEST,
    SEUIL_PAR_DEFAUT,
    Campagne,
    Offre,
)
from ..poser import en_lignes, poser
from ..situations import SITUATIONS

TROP_PROMIS = Erreur("trop-promis", "Une estimation présentée comme une certitude", 8)
ARRET = Erreur("mauvais-arret", "Une campagne arrêtée trop tôt ou trop tard", 9)

_CAMPAGNE = MatriceConfusion.binaire(
    vp=42, fn=18, fp=258, vn=682, classes=("acheteur", "non-acheteur")
)
_DIX_CLIENTS = (False, False, True, False, False, False, False, True, False, False)
# Les matrices de exemple_predictions.csv, que le notebook résolu recalcule avec `evaluer`.
_AU_SEUIL = MatriceConfusion.binaire(vp=63, fn=14, fp=39, vn=184)
_TELLE_QUELLE = MatriceConfusion.binaire(vp=41, fn=36, fp=10, vn=213)
_COUTS = MatriceCouts.binaire(fp=1, fn=4)


@dataclass(frozen=True, kw_only=True)
class Fichier(Offre):
    """Si chaque client achète, du plus haut score au plus bas."""

    achats: list[bool]


def _soldes(c: Fichier) -> list[float]:
    """Le bénéfice après 0, 1, 2… lettres."""
    return [*accumulate((c.recette * achat - c.prix for achat in c.achats), initial=0)]


_MEILLEUR_BENEFICE = Grandeur[Fichier](
    chiffres=Fichier,
    forme="exact",
    calcul=lambda c: max(_soldes(c)),
    chapitre=9,
    piste="Notez le bénéfice après 0 lettre, 1 lettre, 2 lettres…, et gardez le plus grand.",
    pieges=(
        Piege(ARRET, lambda c: _soldes(c)[-1], "vous écrivez toujours à tout le monde."),
        Piege(
            ARRET,
            lambda c: max(0, _soldes(c)[-1]),
            "vous écrivez à tout le monde ou à personne, sans vous arrêter en chemin.",
        ),
        Piege(
            ARRET,
            lambda c: _soldes(c).index(max(_soldes(c))),
            "c'est le meilleur *nombre de lettres*, et l'on demande le bénéfice.",
        ),
        Piege(
            ARRET,
            lambda c: max(_soldes(c)[1:], default=None),
            "vous envoyez toujours au moins une lettre.",
            "Ne rien envoyer est aussi une décision. Que rapporte-t-elle ?",
        ),
        Piege(
            ARRET,
            lambda c: _soldes(c)[len([*takewhile(bool, c.achats)])],
            "vous vous arrêtez au premier client qui n'achète pas.",
            "Un acheteur placé plus loin peut rembourser plusieurs lettres perdues.",
        ),
        Piege(
            LETTRES_OUBLIEES,
            lambda c: (c.recette - c.prix) * sum(c.achats),
            "vous n'écrivez qu'aux acheteurs, comme si vous les connaissiez.",
            "Pour atteindre un client, il faut écrire à tous ceux qui le précèdent.",
        ),
        Piege(
            LETTRES_OUBLIEES,
            lambda c: max(accumulate((c.recette if a else -c.prix for a in c.achats), initial=0)),
            "vous ne payez que les lettres inutiles.",
            "Les acheteurs aussi ont reçu une lettre.",
        ),
    ),
)

QUESTIONS = (
    Cible(
        id="se-tromper-et-gagner",
        titre="Se tromper souvent, et y gagner",
        enonce="Une lettre coûte 1 €, une vente rapporte 16 €. Pour ces dix clients, choisissez qui reçoit une lettre (`True`), de façon à obtenir **au plus 50 % de succès** et **au moins 23 € de bénéfice**.",
        donnees=en_lignes({"Client": range(1, 11), "Achète": _DIX_CLIENTS}),
        reel=_DIX_CLIENTS,
        positive=True,
        objectifs=(
            Objectif(
                "le taux de succès",
                lambda m: m.taux_de_succes,
                "au plus",
                0.5,
                "Commettez davantage d'erreurs, mais de celles qui coûtent peu.",
            ),
            Objectif(
                "le bénéfice",
                lambda m: 16 * m.vp - (m.vp + m.fp),
                "au moins",
                23,
                "Un acheteur manqué fait perdre 15 €, une lettre inutile 1 €.",
            ),
        ),
        exemple=(True, True, True, True, True, True, False, True, False, False),
        indices=(
            "Une seule vente ne suffit pas : écrivez aux deux acheteurs.",
            "Il faut au moins cinq erreurs, sans dépasser 9 € de dépense.",
        ),
        corrige="Écrivez aux deux acheteurs, et à cinq autres clients : 2 × 16 − 7 = 25 € de bénéfice, avec 50 % de succès. N'écrire à personne donnerait 80 % de succès, et ne rapporterait rien.",
        bravo="N'écrire à personne donnerait 80 % de succès, et ne rapporterait rien.",
    ),
    poser(
        "seuil_de_rentabilite",
        Offre(prix=4, recette=20),
        id="catalogue-rentable",
        etoiles=2,
        enonce="Pour un autre produit, l'assureur joint un catalogue à son courrier. Chaque lettre coûte alors {prix} €. Chaque vente rapporte {recette} €, dont il faut encore déduire la lettre. À partir de quelle **probabilité d'achat** faut-il écrire à un client ?",
        bravo="Un envoi plus cher rend plus exigeant. Le modèle n'a pas à changer : seul le seuil bouge.",
    ),
    poser(
        "benefice",
        Campagne(m=_CAMPAGNE, situation=SITUATIONS["campagne"], prix=2, recette=30),
        id="benefice-d-une-agence",
        etoiles=2,
        bravo="Seules 14 % des lettres aboutissent, et la campagne est pourtant rentable.",
    ),
    Choix(
        id="defendre-la-campagne",
        titre="Défendre la décision",
        etoiles=2,
        enonce="Sur 1 456 clients de test, votre campagne rapporte 575 €, avec un intervalle de 360 à 820 €. L'AUC vaut 0,77. Quelle phrase pouvez-vous écrire à la directrice ?",
        options=(
            Option(
                "« Le modèle classe correctement 77 % de nos clients. »",
                "L'AUC est une part de *paires* bien ordonnées, et non de clients bien classés. Et la directrice attend des euros.",
                erreur=AUC_OU_TAUX,
            ),
            Option(
                "« Avec nos hypothèses, comptez 0,25 à 0,56 € par client du fichier. »",
                "Cette phrase donne le critère qui compte, son incertitude, et rappelle qu'il repose sur des hypothèses. Ramené à un client, le bénéfice se transpose à un fichier de toute taille.",
                juste=True,
            ),
            Option(
                "« Nous gagnerons 575 € chaque fois que nous aurons 1 456 clients à trier. »",
                "Ce montant est celui d'un seul échantillon. Un autre donnerait un autre chiffre : que dit l'intervalle ?",
                erreur=TROP_PROMIS,
            ),
            Option(
                "« En ajustant le seuil sur ces clients, je peux annoncer plus. »",
                "Vous annonceriez plus, sans gagner plus : un seuil ajusté sur le jeu de test profite de ses hasards, et plus rien ne permet de le juger.",
                erreur=REGLE_SUR_LE_TEST,
            ),
        ),
        indices=(
            "Une phrase honnête dit ce qui a été mesuré, et à combien près.",
            "Divisez les deux bornes de l'intervalle par le nombre de clients.",
        ),
    ),
    Calcul(
        id="evaluer-un-fichier",
        titre="Évaluer un fichier",
        enonce="`donnees.exemple_predictions()` donne le chemin d'un fichier de prédictions. Ses colonnes `reel`, `predit` et `score` décrivent 300 clients fictifs ; la classe positive est `oui`. Un faux positif coûte 1, un faux négatif coûte 4. Avec `evaluer`, trouvez le **coût total au seuil 0,2**.",
        chiffres=chiffres(_AU_SEUIL, couts=_COUTS),
        grandeur=Grandeur(
            forme="exact",
            calcul=lambda c: c.m.cout(c.tarif),
            formules=lambda c: [c.t.cout],
            chapitre=9,
            piste="Donnez à `evaluer` le seuil et les deux coûts, puis lisez la section « Coût » du rapport.",
            pieges=(
                Piege(
                    SEUIL_PAR_DEFAUT,
                    lambda c: _TELLE_QUELLE.cout(c.tarif),
                    "c'est le coût de la colonne `predit`, obtenue au seuil 0,5.",
                    "L'argument `seuil` refait les prédictions à partir du score.",
                ),
                Piege(
                    e.COUTS_ECHANGES,
                    lambda c: c.cout_fn * c.fp + c.cout_fp * c.fn,
                    "les deux coûts sont **échangés**.",
                    "`cout_fp` est le coût d'un faux positif, `cout_fn` celui d'un faux négatif.",
                ),
                Piege(
                    e.SANS_PESER,
                    lambda c: c.echecs,
                    "vous *comptez* les erreurs, comme si chacune coûtait 1.",
                ),
            ),
        ),
        resolu="from pedagogie import donnees, evaluer\n\nreponse = evaluer(donnees.exemple_predictions(), seuil=0.2, cout_fp=1, cout_fn=4).cout",
        indices=(
            "Dans une nouvelle cellule, commencez par `evaluer(donnees.exemple_predictions())`.",
            "Ajoutez les arguments `seuil`, `cout_fp` et `cout_fn`.",
        ),
        corrige="Au seuil 0,2, il y a {fp} faux positifs et {fn} faux négatifs : {fp} × 1 + {fn} × 4 = **{valeur}**.",
        bravo="Ce seuil est celui que dictent les coûts : 1 / (1 + 4).",
    ),
    Fonction(
        id="ou-arreter-la-campagne",
        plus_loin=True,
        titre="Où arrêter la campagne ?",
        etoiles=3,
        enonce="La liste `achats` dit si chaque client achète, du plus haut score au plus bas. On écrit aux premiers de la liste, et l'on s'arrête où l'on veut, même avant le premier. Chaque lettre coûte `prix`, chaque vente rapporte `recette`. Écrivez la fonction qui renvoie le **plus grand bénéfice** possible.",
        grandeur=_MEILLEUR_BENEFICE,
        nom="meilleur_benefice",
        parametres=("achats", "prix", "recette"),
        essais=(
            Fichier(achats=[False], prix=1, recette=5),
            Fichier(achats=[True, False], prix=1, recette=5),
            Fichier(achats=[False, True, False], prix=1, recette=5),
            Fichier(achats=[True, True], prix=2, recette=9),
            Fichier(achats=[True, False, True, False, False, False, True], prix=3, recette=10),
        ),
        temoins=(
            Fichier(achats=[True, False, False, True, True, False, False], prix=3, recette=11),
            Fichier(achats=[False, False, True, True, *[False] * 6, True], prix=2, recette=7),
        ),
        corps="""
benefice = meilleur = 0
for achat in achats:
    benefice += recette * achat - prix
    meilleur = max(meilleur, benefice)
return meilleur
""",
        indices=(
            "Parcourez la liste en tenant à jour le bénéfice : chaque client coûte une lettre, et rapporte peut-être une vente.",
            "Gardez dans une seconde variable le plus grand bénéfice rencontré. Au départ, il vaut 0.",
        ),
        corrige="On descend le classement en cumulant les ventes et les lettres, et l'on retient le sommet. Le bénéfice peut baisser, puis remonter : il faut aller jusqu'au bout. Partir de 0 couvre le cas où mieux vaut ne rien envoyer.",
        bravo="C'est ce que fait `meilleur_seuil` : un tri, puis un seul parcours.",
    ),
)
