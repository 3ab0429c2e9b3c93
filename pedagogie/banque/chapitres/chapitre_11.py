"""Chapitre 11 : les mêmes erreurs pour tous ?"""

from dataclasses import dataclass
from functools import cache

from ... import donnees
from ...exercices.chiffres import Chiffres
from ...exercices.grandeur import Grandeur, Piege
from ...exercices.sortes.calcul import Calcul
from ...exercices.sortes.choix import Choix, Option
from ...exercices.sortes.fonction import Fonction
from ...exercices.verdict import Erreur
from ...matrice import MatriceConfusion
from ...scores import Scores
from .. import erreurs as e
from ..grandeurs.groupes import AUTRE_CRITERE, AUTRE_GROUPE, GROUPES_MELES
from ..modeles.chapitre_11 import contraintes, deux_groupes
from ..poser import poser

# fmt: off
PETIT_GROUPE = Erreur("petit-groupe", "Une conclusion tirée de trop peu d'exemples", 11)
ATTRIBUT_EFFACE = Erreur("attribut-efface", "Un groupe cru invisible parce que sa colonne est ôtée", 11)
ETIQUETTE = Erreur("etiquette-pour-verite", "L'étiquette enregistrée prise pour la vérité", 11)
DECISIONS = Erreur("decisions-pour-scores", "Des décisions données à la place des scores", 7)
# fmt: on


@dataclass(frozen=True, kw_only=True)
class Colonnes(Chiffres):
    reel: list[int]
    predit: list[int]
    groupe: list[str]
    nom: str

    def matrice(self, dedans: bool = True, dehors: bool = False) -> MatriceConfusion:
        lignes = zip(self.reel, self.predit, self.groupe, strict=True)
        paires = [(y, p) for y, p, g in lignes if (dedans if g == self.nom else dehors)]
        return MatriceConfusion([[paires.count((y, p)) for p in (1, 0)] for y in (1, 0)], [1, 0])


_FAUSSES_ALERTES = Grandeur[Colonnes](
    chiffres=Colonnes,
    forme="decimal",
    calcul=lambda c: c.matrice().taux_de_faux_positifs,
    chapitre=11,
    piste="Ne gardez que les exemples du groupe, puis cherchez la part de ses négatifs qui sont prédits positifs.",
    pieges=(
        Piege(
            GROUPES_MELES,
            lambda c: c.matrice(dehors=True).taux_de_faux_positifs,
            "le calcul porte sur tous les exemples, sans trier le groupe.",
        ),
        Piege(
            AUTRE_GROUPE,
            lambda c: c.matrice(False, True).taux_de_faux_positifs,
            "le calcul porte sur les *autres* groupes.",
        ),
        Piege(
            e.COMPLEMENT,
            lambda c: c.matrice().specificite,
            "c'est la spécificité : il reste à la retrancher de 1.",
        ),
        Piege(
            e.AUTRE_CLASSE,
            lambda c: c.matrice().taux_de_faux_negatifs,
            "c'est le taux de faux *négatifs*.",
            "Quelle classe `recall_score` juge-t-elle sans `pos_label` ? Dans quel ordre `confusion_matrix` range-t-elle les classes ?",
        ),
        Piege(e.AUTRE_MESURE, lambda c: c.matrice().rappel, "c'est le rappel des positifs."),
        Piege(
            e.LIGNE_COLONNE,
            lambda c: 1 - c.matrice().precision,
            "c'est la part des *alertes* qui sont fausses.",
        ),
        Piege(
            e.TRANSPOSEE,
            lambda c: 1 - c.matrice().valeur_predictive_negative,
            "`y_true` et `y_pred` sont intervertis.",
            "Nommez ces deux arguments.",
        ),
    ),
)


@cache
def _scores(condition: str) -> Scores:
    lignes = donnees.credit_avec_risque().query(condition)
    return Scores(reel=lignes["payeur"], score=lignes["risque"], positive="bad")


_AUC_DES_PLUS_JEUNES = Grandeur[Chiffres](
    chiffres=Chiffres,
    forme="decimal",
    bornes=(0, 1),
    calcul=lambda c: float(_scores("age <= 22").auc),
    chapitre=11,
    piste="Gardez les lignes du groupe, puis donnez à `roc_auc_score` des booléens et les risques.",
    pieges=(
        Piege(
            GROUPES_MELES,
            lambda c: float(_scores("age > 0").auc),
            "c'est l'AUC de tous les emprunteurs.",
            "Ne gardez que les lignes du groupe.",
        ),
        Piege(
            AUTRE_GROUPE,
            lambda c: float(_scores("age <= 25").auc),
            "c'est l'AUC des emprunteurs de 25 ans ou moins, le groupe de la leçon.",
        ),
        Piege(
            e.AUTRE_CLASSE,
            lambda c: 1 - _scores("age <= 22").auc,
            "c'est 1 − AUC : devant `bad` et `good`, scikit-learn tient `good` pour la classe positive.",
            'Donnez-lui `groupe["payeur"] == "bad"`.',
        ),
        Piege(
            DECISIONS,
            lambda c: float(_scores("age <= 22").matrice(0.5).taux_de_succes_equilibre),
            "c'est ce qu'on obtient avec les décisions au seuil 0,5, et non avec les scores.",
        ),
    ),
)
_DEPART = """from pedagogie import donnees

emprunteurs = donnees.credit_avec_risque()
"""

QUESTIONS = (
    poser(
        "ecart_de_faux_positifs",
        deux_groupes("fraude", [14, 6, 18, 162], [57, 3, 42, 98]),
        id="cartes-bloquees",
        bravo="Un client honnête est bloqué trois fois plus souvent en ligne qu'en magasin.",
    ),
    poser(
        "faux_positifs_imposes",
        contraintes("depistage", 0.4, 0.9, 0.75),
        id="fausses-alertes-imposees",
        etoiles=3,
        enonce="Un test a partout un rappel de {rappel:%} et une précision de {precision:%}. Chez les patients jeunes, où la prévalence est de 10 %, son taux de faux positifs est de 3,3 %. Que vaut ce taux chez les patients âgés, où la prévalence est de {prevalence:%} ?",
        bravo="Six fois plus de fausses alertes parmi les personnes saines, pour un même rappel et une même précision.",
    ),
    Choix(
        id="quel-critere",
        titre="Quelle égalité réclame-t-elle ?",
        enonce="Un modèle repère les mauvais payeurs, à qui la banque refuse le prêt. Une association déclare : « Une personne **qui rembourserait** doit avoir les mêmes chances d'obtenir son prêt, quel que soit son âge. » Que faut-il égaliser entre les groupes ?",
        options=(
            Option(
                "Le taux de sélection.",
                "Il porte sur tous les demandeurs, qu'ils remboursent ou non. De qui parle l'association ?",
                erreur=AUTRE_CRITERE,
            ),
            Option(
                "Le rappel.",
                "Il porte sur les *mauvais* payeurs, qui sont ici la classe positive. L'association parle des bons.",
                erreur=e.AUTRE_CLASSE,
            ),
            Option(
                "Le taux de faux positifs.",
                "Parmi les bons payeurs, c'est la part de ceux à qui l'on refuse le prêt. L'association lit donc la ligne des négatifs.",
                juste=True,
            ),
            Option(
                "La précision.",
                "Elle part des prêts *refusés*, donc d'une colonne. L'association part de ce que les gens feraient réellement.",
                erreur=e.LIGNE_COLONNE,
            ),
        ),
        indices=(
            "Demandez-vous : parmi qui ?",
            "Une personne qui rembourserait est réellement négative. Comment s'appelle l'erreur qui la prive de son prêt ?",
        ),
    ),
    Fonction(
        id="programmer-un-groupe",
        titre="Les fausses alertes d'un groupe",
        etoiles=2,
        enonce="Les listes `reel` et `predit` contiennent des 1, pour les positifs, et des 0. La liste `groupe` donne le groupe de chaque exemple. Avec `recall_score` ou `confusion_matrix`, de scikit-learn, renvoyez le **taux de faux positifs** du groupe `nom`. Chaque groupe compte des positifs et des négatifs.",
        grandeur=_FAUSSES_ALERTES,
        nom="fausses_alertes",
        parametres=("reel", "predit", "groupe", "nom"),
        essais=(
            Colonnes(
                reel=[0, 0, 0, 1, 0, 1], predit=[1, 0, 0, 1, 1, 0], groupe=list("aaaabb"), nom="a"
            ),
            Colonnes(
                reel=[1, 0, 0, 1, 0, 0, 1, 0, 1],
                predit=[0, 1, 0, 1, 1, 1, 1, 0, 0],
                groupe=list("bbaabbbbb"),
                nom="b",
            ),
            Colonnes(
                reel=[0, 1, 0, 1, 0, 1, 1, 0],
                predit=[0, 0, 1, 1, 1, 1, 1, 0],
                groupe=list("ccaabbcc"),
                nom="c",
            ),
        ),
        corps="""
import pandas as pd
from sklearn.metrics import recall_score

table = pd.DataFrame({"reel": reel, "predit": predit, "groupe": groupe})
lignes = table[table["groupe"] == nom]
return 1 - recall_score(y_true=lignes["reel"], y_pred=lignes["predit"], pos_label=0)
""",
        indices=(
            "Rangez les trois listes dans un `pd.DataFrame`, et gardez les lignes où le groupe vaut `nom`.",
            "Le taux de faux positifs vaut 1 − spécificité, et la spécificité est le rappel de la classe 0.",
        ),
        corrige="On trie d'abord les lignes du groupe. Avec `pos_label=0`, `recall_score` donne leur spécificité ; le taux de faux positifs en est le complément.",
    ),
    Choix(
        id="effacer-la-colonne",
        titre="Un modèle qui ne sait pas",
        etoiles=2,
        enonce="Un recruteur affirme : « Notre modèle ne reçoit pas le sexe des candidats. Ses erreurs sont donc les mêmes pour les femmes et pour les hommes. » Que lui répondez-vous ?",
        options=(
            Option(
                "Il a raison, puisque le modèle ignore cette information.",
                "D'autres attributs peuvent la trahir : une école, un sport, une interruption de carrière. Qu'est-il arrivé quand nous avons ôté l'âge ?",
                erreur=ATTRIBUT_EFFACE,
            ),
            Option(
                "Il suffit de vérifier que le taux de succès global est très élevé.",
                "Un taux global mêle les groupes : un petit groupe peut y concentrer presque toutes les erreurs.",
                erreur=GROUPES_MELES,
            ),
            Option(
                "Il suffit de vérifier que les deux sexes sont retenus aussi souvent.",
                "Des taux de sélection égaux ne disent pas *qui* est retenu : les erreurs peuvent encore différer.",
                erreur=AUTRE_CRITERE,
            ),
            Option(
                "Il faut dresser une matrice par sexe pour le savoir.",
                "Ôter une colonne ne garantit rien, car les autres peuvent en tenir lieu. Pour vérifier, il faut connaître le groupe de chaque exemple de test, même si le modèle ne s'en sert pas.",
                juste=True,
            ),
        ),
        indices=(
            "Sans la colonne `age`, l'écart entre nos deux groupes avait-il disparu ?",
            "Que faut-il savoir de chaque candidat pour comparer les erreurs ?",
        ),
    ),
    Calcul(
        id="auc-des-plus-jeunes",
        titre="Un score qui range moins bien ?",
        etoiles=2,
        enonce="Un seuil ne répare pas un score qui range mal. La colonne `risque` de `donnees.credit_avec_risque()` contient les scores de ce chapitre ; leur AUC est de 0,78. Avec `roc_auc_score`, de scikit-learn, calculez-la sur les seuls emprunteurs de **22 ans ou moins**. La classe positive est `bad`.",
        grandeur=_AUC_DES_PLUS_JEUNES,
        chiffres=Chiffres(),
        depart=_DEPART + "reponse = ...",
        resolu="from sklearn.metrics import roc_auc_score\n\n"
        + _DEPART
        + 'groupe = emprunteurs.query("age <= 22")\nreponse = roc_auc_score(groupe["payeur"] == "bad", groupe["risque"])',
        indices=(
            '`emprunteurs.query("age <= 22")` ne garde que ce groupe.',
            "Relisez les deux pièges de `roc_auc_score`, au chapitre 7.",
        ),
        corrige="Sur ces 57 emprunteurs, l'AUC tombe à **{valeur:2}**. L'effectif est petit, et nous avons choisi la limite d'âge la plus défavorable : à 23 ans, l'AUC remonte à 0,70. Un groupe choisi après coup se vérifie sur d'autres données.",
        bravo="À peine mieux que le hasard, mais sur 57 emprunteurs, et nous avons choisi la pire limite : à 23 ans, vous auriez trouvé 0,70. Un groupe choisi après coup se vérifie sur d'autres données.",
    ),
    Choix(
        id="rappel-d-un-petit-groupe",
        titre="Quatre malades",
        etoiles=2,
        enonce="Un test reconnaît 360 des 400 malades d'un groupe, et 3 des 4 malades d'un autre. Le rappel est donc de 90 %, contre 75 %. Que concluez-vous ?",
        options=(
            Option(
                "Le test est moins bon pour le second groupe.",
                "Un seul malade de plus ferait 100 %. L'intervalle de Wilson de 3/4 va de 30 % à 95 %.",
                erreur=PETIT_GROUPE,
            ),
            Option(
                "On ne sait presque rien du second groupe.",
                "L'intervalle de 3/4 va de 30 % à 95 % : le test y est peut-être aussi bon, peut-être bien pire. Il faut davantage de malades de ce groupe.",
                juste=True,
            ),
            Option(
                "Le test est aussi bon pour les deux groupes.",
                "Un écart qui n'est pas prouvé n'est pas une égalité prouvée. Un vrai rappel de 40 % serait compatible avec 3 sur 4.",
                erreur=PETIT_GROUPE,
            ),
            Option(
                "Le rappel est d'environ 90 % pour tous : 363 sur 404.",
                "Ce total ne parle guère que du premier groupe, cent fois plus grand.",
                erreur=GROUPES_MELES,
            ),
        ),
        indices=(
            "Sur combien d'exemples repose chacun des deux rappels ?",
            "`Proportion(3, 4).intervalle()` donne les vrais rappels compatibles avec 3 sur 4.",
        ),
    ),
    Choix(
        id="ce-que-dit-l-etiquette",
        titre="Ce que mesure l'étiquette",
        etoiles=3,
        enonce="Un modèle prédit la fraude. Dans ses données, un dossier est noté « fraude » si un contrôle l'a établie, et « régulier » sinon. Le Nord est contrôlé trois fois plus que le Sud. Dans le jeu de test, les deux régions ont le même taux de faux positifs, et le même taux de faux négatifs. Qu'est-ce que cela prouve ?",
        options=(
            Option(
                "Les gens honnêtes sont aussi souvent soupçonnés dans les deux régions.",
                "La ligne « régulier » contient aussi les fraudeurs jamais contrôlés, sans doute plus nombreux au Sud. Ce n'est pas la ligne des gens honnêtes.",
                erreur=ETIQUETTE,
            ),
            Option(
                "Les fraudeurs sont aussi souvent repérés dans les deux régions.",
                "La ligne « fraude » ne contient que les fraudeurs *déjà pris*. Que sait-on des autres ?",
                erreur=ETIQUETTE,
            ),
            Option(
                "Les fraudes établies sont aussi souvent repérées dans les deux régions.",
                "Une matrice compare la prédiction à l'étiquette, et non à la vérité. Pour juger la fraude elle-même, il faudrait contrôler des dossiers tirés au sort dans chaque région.",
                juste=True,
            ),
            Option(
                "Une alerte est aussi fiable dans les deux régions.",
                "C'est l'égalité des précisions, qui ne découle pas de celle des taux d'erreur : elle dépend des prévalences.",
                erreur=AUTRE_CRITERE,
            ),
        ),
        indices=(
            "Où se trouve, dans la matrice, un fraudeur que personne n'a contrôlé ?",
            "À quoi la matrice compare-t-elle la prédiction ?",
        ),
    ),
)
