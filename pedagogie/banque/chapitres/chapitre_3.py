"""Chapitre 3 : plusieurs classes."""

from dataclasses import replace
from itertools import product
from json import dumps

from ... import donnees
from ...affichage.tableaux import tableau
from ...exercices.calculs.terme import Terme
from ...exercices.chiffres import Comptes, chiffres
from ...exercices.grandeur import Grandeur, Piege, Rapport
from ...exercices.sortes.calcul import Calcul
from ...exercices.sortes.choix import Choix, Option
from ...exercices.sortes.cible import Cible, Objectif
from ...matrice import MatriceConfusion
from ...proportion import Proportion
from .. import erreurs as e
from ..grandeurs import GRANDEURS
from ..poser import poser

_FRUITS = MatriceConfusion(
    [[27, 1, 2], [1, 7, 5], [1, 3, 3]], classes=("abricot", "pêche", "brugnon")
)
_VERGER = MatriceConfusion(
    [[31, 6, 3], [1, 17, 9], [0, 5, 8]], classes=("abricot", "pêche", "brugnon")
)
_LANGUES = MatriceConfusion(
    [[21, 9, 2, 1], [3, 48, 1, 2], [0, 4, 36, 0], [1, 7, 0, 25]],
    classes=("catalan", "espagnol", "italien", "portugais"),
)
_OISEAUX = ("grive", "grive", "merle", "merle", "pinson", "pinson")
_TRI = chiffres(_FRUITS, individu="fruit", individus="fruits")
_TAUX: Grandeur[Comptes] = GRANDEURS["taux_de_succes"]


def _aller(c: Comptes) -> int:
    return c.m.case(reel="pêche", predit="brugnon")


def _retour(c: Comptes) -> int:
    return c.m.case(reel="brugnon", predit="pêche")


def _formules_de_la_reunion(c: Comptes) -> list[Terme]:
    reunis = c.t.reunir(product((1, 2), (1, 2))).nommer("les succès de la nouvelle classe")
    succes = (c.t.cases[0, 0] + reunis).nommer("les succès, une fois les deux classes réunies")
    echecs = c.t.reunir([(0, 1), (0, 2), (1, 0), (2, 0)]).nommer("les échecs qui subsistent")
    return [succes / c.t.total, 1 - echecs / c.t.total]


_REUNION = Grandeur(
    forme="part",
    calcul=lambda c: Proportion(c.succes + _aller(c) + _retour(c), c.total),
    formules=_formules_de_la_reunion,
    chapitre=3,
    piste="Quelles confusions cessent d'être des échecs ?",
    pieges=(
        Piege(
            e.UNE_CASE,
            lambda c: c.m.taux_de_succes,
            "c'est le taux de succès d'avant, avec trois classes.",
        ),
        Piege(
            e.UNE_CASE,
            lambda c: Rapport(c.succes + _aller(c), c.total),
            "vous ajoutez les pêches prises pour des brugnons, mais la confusion existe dans les deux sens.",
        ),
        Piege(
            e.UNE_CASE,
            lambda c: Rapport(c.succes + _retour(c), c.total),
            "vous ajoutez les brugnons pris pour des pêches, mais la confusion existe dans les deux sens.",
        ),
        Piege(
            e.COMPLEMENT,
            lambda c: Rapport(c.echecs - _aller(c) - _retour(c), c.total),
            "c'est la part des *échecs* qui subsistent.",
            "Le dénominateur est le bon. Quels fruits sont bien classés ?",
        ),
        Piege(
            e.UNE_CASE,
            lambda c: Rapport(c.succes - c.m.diagonale[0] + _aller(c) + _retour(c), c.total),
            "vous ne comptez que les succès de la nouvelle classe.",
            "Et les abricots ?",
        ),
        Piege(
            e.LOCAL,
            lambda c: Rapport(
                c.succes - c.m.diagonale[0] + _aller(c) + _retour(c), sum(c.m.reels[1:])
            ),
            "c'est le taux de la seule ligne de la nouvelle classe.",
            "Et les abricots ?",
        ),
        Piege(
            e.EFFECTIF,
            lambda c: c.succes + _aller(c) + _retour(c),
            "vous comptez bien les succès, mais un taux est une part.",
            "Par quoi faut-il diviser ?",
        ),
    ),
)


def _reunir(id: str, m: MatriceConfusion, recit: str) -> Calcul:
    return Calcul(
        id=id,
        plus_loin=True,
        titre="Réunir deux classes",
        etoiles=2,
        enonce=recit
        + " décide de vendre les pêches et les brugnons dans les mêmes cagettes : ils ne forment plus qu'**une seule classe**. La machine ne change pas. Que devient son **taux de succès** ?",
        chiffres=chiffres(m, individu="fruit", individus="fruits"),
        donnees=tableau(m, "aucune"),
        grandeur=_REUNION,
        indices=(
            "Une pêche prise pour un brugnon finit maintenant dans la bonne cagette.",
            "Réunissez les deux dernières lignes, puis les deux dernières colonnes : quatre cases n'en font plus qu'une, sur la diagonale.",
        ),
        corrige="La nouvelle classe réunit {m.effectifs[1][1]} + {m.effectifs[1][2]} + {m.effectifs[2][1]} + {m.effectifs[2][2]} succès. Avec les {m.effectifs[0][0]} abricots reconnus, le taux passe de {m.taux_de_succes:%} à **{valeur}**.",
        bravo="Le taux monte sans que la machine ait progressé. Deux taux de succès ne se comparent que sur les mêmes classes.",
    )


# Avec ces chiffres-là, le taux de la seule nouvelle classe donnait aussi la bonne réponse.
RETIREES = (_reunir("reunir-deux-classes", _FRUITS, "Le producteur"),)

QUESTIONS = (
    poser(
        "case",
        chiffres(donnees.medicaments(), reel="Produit-X", predit="Produit-Y", individus="patients"),
        id="case-des-medicaments",
        enonce="Combien de patients se voient proposer le **Produit-Y**, alors qu'ils avaient besoin du **Produit-X** ?",
        indices=(
            "Quel produit est la classe réelle ? Ce n'est pas forcément le premier de la phrase.",
            "Suivez la ligne « {reel} » jusqu'à la colonne « {predit} ».",
        ),
        bravo="La confusion inverse n'arrive que 3 fois : une matrice de confusion n'a aucune raison d'être symétrique.",
    ),
    Calcul(
        id="succes-du-tri",
        titre="Le taux de succès d'un tri",
        enonce="Une machine trie des fruits. Calculez son **taux de succès**.",
        chiffres=_TRI,
        donnees=tableau(_FRUITS, "aucune"),
        grandeur=replace(
            _TAUX,
            pieges=(
                *_TAUX.pieges,
                Piege(
                    e.UNE_CASE,
                    lambda c: Rapport(c.m.diagonale[0], c.total),
                    "vous ne comptez que les abricots bien classés.",
                    "Chaque classe a ses succès. Où sont les autres ?",
                ),
                Piege(
                    e.LOCAL,
                    lambda c: Rapport(c.m.diagonale[0], c.m.reels[0]),
                    "c'est le taux de la seule ligne « abricot ».",
                ),
                Piege(
                    e.MODELE_OU_REFERENCE,
                    lambda c: c.m.taux_majoritaire,
                    "c'est le taux majoritaire, celui d'une machine qui répondrait toujours « abricot ».",
                ),
            ),
        ),
        indices=(
            "Les succès sont les cases où la ligne et la colonne portent le même nom.",
            "Additionnez les trois cases de la diagonale, puis divisez par la somme des neuf cases.",
        ),
        corrige="La diagonale compte 27 + 7 + 3 = {succes} succès, sur {total} fruits. D'où le taux de succès : **{valeur}**.",
        bravo="Ce taux doit beaucoup aux abricots, nombreux et faciles : seuls 3 brugnons sur 7 sont reconnus.",
    ),
    Choix(
        id="produit-a-sans-faute",
        titre="Trouvez l'erreur",
        etoiles=2,
        enonce="Un rapport affirme : « La colonne Produit-A est à 100 %, avec 35 succès sur 35. Tous les patients qui ont besoin de ce produit le recevront donc. » Où est l'erreur ?",
        options=(
            Option(
                "Il fallait diviser ces 35 succès par les 400 patients.",
                "35/400 mêlerait des patients qui n'ont aucun besoin du Produit-A. De quels patients parle la conclusion ?",
                erreur=e.PAR_LE_TOTAL,
            ),
            Option(
                "La conclusion porte sur la ligne, et non sur la colonne.",
                "La colonne dit que toute prédiction Produit-A est juste. Ceux qui *ont besoin* de ce produit forment la ligne : ils sont 42, et 7 d'entre eux se voient proposer le Produit-Y.",
                juste=True,
            ),
            Option(
                "Aucun taux ne peut dépasser le taux global, qui est de 94,25 %.",
                "Le taux global résume toutes les classes : certaines font mieux, d'autres moins bien. Ce 100 % est exact, mais à quelle question répond-il ?",
                erreur=e.GLOBAL,
            ),
            Option(
                "Nulle part : cette colonne ne contient aucun échec.",
                "C'est vrai de la colonne. Mais un patient qui a besoin du Produit-A, et à qui l'on propose autre chose, figure-t-il dans cette colonne ?",
                erreur=e.LIGNE_COLONNE,
            ),
        ),
        indices=(
            "« Les patients qui ont besoin de ce produit » : ce groupe est-il défini par la réalité ou par la prédiction ?",
            "Cherchez dans la matrice tous les patients dont la classe réelle est Produit-A.",
        ),
    ),
    Calcul(
        id="langue-predite-a-tort",
        titre="Une classe qui attire les échecs",
        etoiles=2,
        enonce="Un modèle devine la langue d'un message. Combien de messages déclare-t-il **espagnols à tort** ?",
        chiffres=chiffres(_LANGUES, classe="espagnol", individu="message", individus="messages"),
        donnees=tableau(_LANGUES, "aucune"),
        grandeur=Grandeur(
            forme="exact",
            calcul=lambda c: c.fp,
            formules=lambda c: [c.t.fp],
            comptes=True,
            chapitre=3,
            piste="Où sont tous les messages *prédits* espagnols, et lesquels sont des échecs ?",
            pieges=(
                Piege(
                    e.LIGNE_COLONNE,
                    lambda c: c.fn,
                    "ce sont les échecs de la *ligne* « espagnol », c'est-à-dire les messages espagnols pris pour une autre langue.",
                ),
                Piege(
                    e.TOTAL_POUR_CASE,
                    lambda c: c.vp + c.fp,
                    "c'est toute la colonne « espagnol », succès compris.",
                    "Dans laquelle de ses cases le modèle a-t-il raison ?",
                ),
                Piege(
                    e.LIGNE_COLONNE,
                    lambda c: c.vp + c.fn,
                    "c'est toute la *ligne* « espagnol », celle des messages réellement espagnols.",
                ),
                Piege(
                    e.COMPLEMENT,
                    lambda c: c.vp,
                    "ce sont les messages déclarés espagnols *à raison*.",
                ),
                Piege(
                    e.UNE_CASE,
                    lambda c: c.m.case(reel="catalan", predit="espagnol"),
                    "vous ne comptez que les messages catalans.",
                    "D'autres langues sont-elles prises pour de l'espagnol ?",
                ),
                Piege(
                    e.LIGNE_COLONNE,
                    lambda c: c.fp + c.fn,
                    "vous additionnez les échecs de la colonne « espagnol » et ceux de sa ligne.",
                ),
                Piege(
                    e.GLOBAL,
                    lambda c: c.echecs,
                    "ce sont tous les échecs du modèle, quelle que soit la langue prédite.",
                ),
            ),
        ),
        indices=(
            "« Déclare » désigne la prédiction : est-ce une ligne ou une colonne ?",
            "Additionnez la colonne « espagnol », sans sa case de la diagonale.",
        ),
        corrige="Les messages déclarés espagnols occupent la colonne « espagnol ». Hors de la diagonale, elle compte 9 messages catalans, 4 italiens et 7 portugais, soit **{valeur}** messages.",
        bravo="L'espagnol, classe majoritaire, attire {valeur} des {echecs} échecs, tout comme le Produit-Y.",
    ),
    _reunir("peches-et-brugnons", _VERGER, "Un autre producteur"),
    Cible(
        id="six-oiseaux",
        plus_loin=True,
        titre="Six oiseaux, trois contraintes",
        etoiles=3,
        enonce=f"Une application reconnaît les oiseaux à leur chant. Voici six classes réelles :\n\n`{dumps(_OISEAUX)}`\n\nConstruisez des prédictions telles que :\n\n- la colonne « grive » soit à **100 %** ;\n- la ligne « merle » soit à **100 %** ;\n- le taux de succès soit de **50 %** exactement.",
        reel=_OISEAUX,
        objectifs=(
            Objectif(
                "le taux de la colonne « grive »",
                lambda m: m.un_contre_tous("grive").precision,
                "exactement",
                1,
                "Prédisez « grive » au moins une fois, et jamais à tort.",
            ),
            Objectif(
                "le taux de la ligne « merle »",
                lambda m: m.un_contre_tous("merle").rappel,
                "exactement",
                1,
                "Chaque merle doit être reconnu.",
            ),
            Objectif(
                "le taux de succès",
                lambda m: m.taux_de_succes,
                "exactement",
                0.5,
                "Combien de succès les deux autres contraintes imposent-elles déjà ?",
            ),
        ),
        exemple=("grive", "pinson", "merle", "merle", "merle", "merle"),
        indices=(
            "Il faut trois succès. La ligne « merle » en impose deux, la colonne « grive » au moins un.",
            "Les trois autres oiseaux sont donc mal classés, sans qu'aucun soit prédit « grive ».",
        ),
        corrige="Les deux merles et une seule grive font les trois succès. L'autre grive est prédite « merle » ou « pinson ». Les pinsons doivent être des échecs, sans entrer dans la colonne « grive » : ils sont prédits « merle ».",
        bravo="Deux taux à 100 % font une belle plaquette. Pourtant, un oiseau sur deux est mal classé, et aucun pinson n'est reconnu.",
    ),
)
