"""Chapitre 10 : choisir un modèle."""

from ...exercices.chiffres import Chiffres
from ...exercices.grandeur import Grandeur, Piege
from ...exercices.sortes.calcul import Calcul
from ...exercices.sortes.choix import Choix, Option
from ...exercices.verdict import Erreur
from .. import erreurs as e
from ..grandeurs.incertitude import FUITE
from ..grandeurs.selection import CRITERE, RECORD
from ..modeles.chapitre_10 import candidats, essais, plis, ponderation
from ..poser import poser
from .chapitre_1 import DEJA_VUS

# fmt: off
SUR_OU_SOUS = Erreur("sur-ou-sous-apprentissage", "Surapprentissage et sous-apprentissage confondus", 10)
GROUPE_COUPE = Erreur("groupe-coupe", "Un même individu des deux côtés du découpage", 10)
AUTRES_PLIS = Erreur("autres-plis", "D'autres plis que ceux de l'énoncé", 10)
# fmt: on

# Les résultats de scikit-learn sont recopiés, pour noter sans le charger. Un test les recalcule.
_RAPPEL_PAR_PLIS = Grandeur[Chiffres](
    chiffres=Chiffres,
    forme="decimal",
    bornes=(0, 1),
    calcul=lambda c: 111 / 300,
    chapitre=10,
    piste='Appelez `cross_val_score` avec `cv=cinq_plis` et `scoring="recall"`, puis prenez la moyenne, avec `.mean()`.',
    pieges=(
        Piege(
            CRITERE,
            lambda c: 0.707,
            "c'est le taux de succès, que `cross_val_score` mesure quand on ne lui demande rien.",
            "Quel argument choisit la mesure ?",
        ),
        Piege(
            e.LIGNE_COLONNE,
            lambda c: 0.5235338326017769,
            "c'est la précision.",
            "En anglais, le rappel se dit *recall*.",
        ),
        Piege(
            DEJA_VUS,
            lambda c: 166 / 300,
            "c'est le rappel de l'arbre sur les exemples qu'il vient d'apprendre.",
        ),
        Piege(
            AUTRES_PLIS,
            lambda c: 125 / 300,
            "c'est le rappel sur les plis que scikit-learn découpe de lui-même, sans battre les lignes.",
            "Donnez-lui ceux de l'énoncé : `cv=cinq_plis`.",
        ),
    ),
)
_DEPART_DU_RAPPEL = """from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.tree import DecisionTreeClassifier

from pedagogie import donnees

dossiers = donnees.credit().drop(columns="payeur")
mauvais = donnees.credit()["payeur"] == "bad"
profond = DecisionTreeClassifier(max_depth=6, random_state=0)
cinq_plis = StratifiedKFold(5, shuffle=True, random_state=0)
"""

_SANS_FUITE = Grandeur[Chiffres](
    chiffres=Chiffres,
    forme="decimal",
    bornes=(0, 1),
    calcul=lambda c: 0.4604444444444445,
    chapitre=10,
    piste="Mettez `SelectKBest(k=10)` et la régression dans un *pipeline*, donnez-lui toutes les mesures, et découpez par patient, avec `shuffle=True, random_state=0`.",
    pieges=(
        Piege(
            FUITE,
            lambda c: 0.85,
            "c'est le taux annoncé, avec ses deux fuites.",
            "Qui a vu les plis de validation avant l'heure ? Et où sont les autres visites d'un patient ?",
        ),
        Piege(
            GROUPE_COUPE,
            lambda c: 193 / 240,
            "le choix des attributs ne fuit plus, mais un même patient figure encore des deux côtés.",
            "Changez de découpage, et donnez `groups=patient`.",
        ),
        Piege(
            FUITE,
            lambda c: 0.7497777777777778,
            "les patients sont bien séparés, mais les dix attributs ont été choisis en les regardant tous.",
            "Donnez au *pipeline* toutes les mesures, et non celles qui sont déjà triées.",
        ),
    ),
)
_DEPART_DES_FUITES = """from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline

from pedagogie import fictifs

mesures, atteint, patient = fictifs.patients()
"""

QUESTIONS = (
    poser(
        "exemples_appris",
        plis("depistage", 1500, 300, 4),
        id="un-tour-de-plis",
        bravo="Et chacun des 1 200 patients sert exactement une fois à juger.",
    ),
    Calcul(
        id="rappel-par-plis",
        titre="Un rappel en validation croisée",
        etoiles=2,
        enonce="Avec `cross_val_score`, calculez le **rappel** de l'arbre `profond`, en moyenne sur les `cinq_plis`. Les attributs sont dans `dossiers`, et la classe dans `mauvais`.",
        grandeur=_RAPPEL_PAR_PLIS,
        chiffres=Chiffres(),
        depart=_DEPART_DU_RAPPEL + "reponse = ...",
        resolu=_DEPART_DU_RAPPEL
        + 'reponse = cross_val_score(profond, dossiers, mauvais, cv=cinq_plis, scoring="recall").mean()',
        indices=(
            "`cross_val_score` reçoit le modèle, les attributs, la classe, puis `cv=…`. Il rend un nombre par pli.",
            'Ajoutez `scoring="recall"`, et terminez par `.mean()`.',
        ),
        corrige='Avec `scoring="recall"`, la moyenne des cinq plis vaut **{valeur:3}**. Sans cet argument, on lirait 0,707 : le taux de succès.',
        bravo="Cet arbre a 71 % de succès, et manque près de deux mauvais payeurs sur trois.",
    ),
    Choix(
        id="lire-deux-taux",
        titre="Quel remède ?",
        enonce="Un arbre obtient 99 % de succès sur les exemples appris, et 71 % en validation croisée. La classe majoritaire en obtient 60 %. Que faut-il essayer ?",
        options=(
            Option(
                "Un arbre plus profond.",
                "Il réussit déjà presque tous les exemples appris : ce n'est pas la souplesse qui lui manque. Que dit l'écart entre ses deux taux ?",
                erreur=SUR_OU_SOUS,
            ),
            Option(
                "Rien : 99 %, c'est excellent.",
                "Ce taux est mesuré sur des exemples déjà vus. Lequel des deux annonce ce qui arrivera en service ?",
                erreur=DEJA_VUS,
            ),
            Option(
                "Un arbre moins profond, ou davantage d'exemples.",
                "Ces 28 points d'écart signalent un surapprentissage. Un modèle plus simple, ou mieux nourri, retient moins de coïncidences. La validation croisée dira si le remède agit.",
                juste=True,
            ),
            Option(
                "D'autres tirages des plis, pour garder le meilleur.",
                "Le chiffre monterait, mais l'arbre resterait le même : vous auriez seulement choisi un examen plus facile.",
                erreur=RECORD,
            ),
        ),
        indices=(
            "Comparez les deux taux de l'arbre.",
            "Sur la courbe de validation, de quel côté les deux courbes s'écartent-elles ?",
        ),
    ),
    poser(
        "cout_du_meilleur",
        candidats("fraude", [34, 6, 15], [12, 130, 52], 8, 2),
        id="trois-reglages",
        etoiles=2,
        bravo="D'après le taux de succès, on aurait gardé A ; d'après le rappel, B.",
    ),
    poser(
        "chance_d_un_record",
        essais(30, 0.03),
        id="trente-essais",
        etoiles=2,
        bravo="Ce qui est rare pour un modèle devient banal pour le meilleur de trente.",
    ),
    Choix(
        id="trouver-la-fuite",
        titre="Trouvez l'erreur",
        etoiles=3,
        enonce="Un hôpital dispose de 2 000 radiographies : dix par patient, pour 200 patients. Son modèle doit servir à de **nouveaux patients**. Il obtient 98 % de succès sur le jeu de test, puis 70 % une fois en service. Quelle étape a faussé l'évaluation ?",
        options=(
            Option(
                "Tirer au sort 400 des images pour former le jeu de test.",
                "Presque chaque image du test a des sœurs, du même patient, dans le jeu d'apprentissage. Il suffit au modèle de reconnaître le patient. Il fallait tirer au sort des *patients*, avec toutes leurs images : c'est ce que fait `GroupShuffleSplit`, dans scikit-learn.",
                juste=True,
            ),
            Option(
                "Réduire chaque image à 256 pixels de côté, avant le découpage.",
                "Chaque image est réduite sans regarder les autres, ni son diagnostic : rien ne passe du test à l'apprentissage. Cherchez ce que les deux jeux ont en commun.",
                erreur=FUITE,
            ),
            Option(
                "Régler le contraste d'après la moyenne du jeu d'apprentissage.",
                "C'est la bonne façon de faire : ce réglage est appris sans le jeu de test. Demandez-vous plutôt si les exemples du test sont vraiment nouveaux.",
                erreur=FUITE,
            ),
            Option(
                "Ne mesurer le modèle qu'une seule fois sur le jeu de test.",
                "C'est justement la règle. Le hasard du tirage n'expliquerait pas non plus une telle chute. Le jeu de test ressemble-t-il à de nouveaux patients ?",
                erreur=FUITE,
            ),
        ),
        indices=(
            "En service, le modèle ne connaît aucune autre image du patient qu'il examine.",
            "Prenez une image du jeu de test. Où sont les neuf autres images de ce patient ?",
        ),
    ),
    Calcul(
        id="boucher-deux-fuites",
        titre="Deux fuites à boucher",
        etoiles=3,
        enonce="Ce code annonce 85 % de succès sur nos patients fictifs, dont la classe est tirée au sort. Il contient **deux fuites** : réparez-le. Gardez dix attributs, la régression, et cinq plis avec `shuffle=True, random_state=0`.\n\n```python\ndix = SelectKBest(k=10).fit_transform(mesures, atteint)\ndecoupe = StratifiedKFold(5, shuffle=True, random_state=0)\nreponse = cross_val_score(LogisticRegression(), dix, atteint, cv=decoupe).mean()\n```",
        grandeur=_SANS_FUITE,
        chiffres=Chiffres(),
        depart=_DEPART_DES_FUITES + "reponse = ...",
        resolu=_DEPART_DES_FUITES
        + """etapes = make_pipeline(SelectKBest(k=10), LogisticRegression())
decoupe = GroupKFold(5, shuffle=True, random_state=0)
reponse = cross_val_score(etapes, mesures, atteint, cv=decoupe, groups=patient).mean()""",
        indices=(
            "La première ligne regarde la classe de tous les patients. La deuxième ignore qu'un patient a cinq lignes.",
            "Il faut `make_pipeline`, `GroupKFold`, et `groups=patient` dans `cross_val_score`.",
        ),
        corrige="Le *pipeline* refait le choix des attributs à chaque tour, et `GroupKFold` garde chaque patient d'un seul côté. Le taux tombe à **{valeur:2}**, le niveau du hasard. Une seule réparation laissait 0,80 ou 0,75.",
        bravo="C'est le niveau du hasard. Une seule des deux fuites suffisait pour annoncer 75 % ou plus.",
    ),
    poser(
        "seuil_equivalent",
        ponderation("fraude", 4, 1),
        id="poids-ou-seuil",
        etoiles=2,
        plus_loin=True,
        bravo="Et vos scores, eux, restent des probabilités.",
    ),
)
