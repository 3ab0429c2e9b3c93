"""Chapitre 4 : classe positive, classe négative."""

from ...exercices.chiffres import chiffres
from ...exercices.grandeur import Grandeur, Piege, Rapport
from ...exercices.sortes.calcul import Calcul
from ...exercices.sortes.choix import Choix, Option
from ...exercices.sortes.cible import Cible, Objectif
from ...exercices.sortes.fonction import Fonction
from ...exercices.sortes.grille import Remplissage
from ...exercices.verdict import Erreur
from ...matrice import MatriceConfusion
from .. import erreurs as e
from ..poser import poser
from ..situations import SITUATIONS
from .chapitre_1 import DeuxListes, deux_listes, temoins

A_MOITIE = Erreur("echange-a-moitie", "Un changement de classe positive fait à moitié", 4)
DEUX_FOIS = Erreur("compte-deux-fois", "Des exemples comptés deux fois", 4)

_USINE = MatriceConfusion.binaire(vp=34, fn=6, fp=11, vn=149, classes=("défectueux", "conforme"))
_SAINS = MatriceConfusion.binaire(vp=66, fn=9, fp=4, vn=21, classes=("sain", "malade"))
_FRAUDE = MatriceConfusion.binaire(vp=24, fn=6, fp=21, vn=149, classes=("frauduleux", "régulier"))
_HUIT_CLIENTS = (True, True, True, False, False, False, False, False)


def _essai(reel: list[str], predit: list[str], positive: str) -> DeuxListes:
    return deux_listes(reel, predit, (positive, "non" if positive == "oui" else "oui"))


QUESTIONS = (
    Choix(
        id="convocation-perdue",
        titre="Nommer une erreur",
        enonce="Un filtre écarte les courriels indésirables : c'est sa classe positive. Il vient d'écarter votre convocation à un examen, qui était bien sûr légitime. Comment appelle-t-on ce courriel ?",
        options=(
            Option(
                "Un vrai positif.",
                "Le filtre a bien répondu « positif ». Mais « vrai » voudrait dire qu'il a eu raison. Est-ce le cas ?",
                erreur=e.VRAI_FAUX,
            ),
            Option(
                "Un faux négatif.",
                "C'est bien une erreur, et ce courriel est réellement négatif. Mais le second mot nomme la *prédiction*, pas la réalité. Qu'a répondu le filtre ?",
                erreur=e.FP_FN,
            ),
            Option(
                "Un faux positif.",
                "Le filtre a répondu « indésirable », donc *positif*, et il a eu tort, donc *faux*. Un faux positif est un exemple réellement négatif.",
                juste=True,
            ),
            Option(
                "Un vrai négatif.",
                "Ce courriel est vraiment négatif, mais un « vrai négatif » est une *prédiction* négative qui est juste. Qu'a répondu le filtre, et a-t-il eu raison ?",
                erreur=e.REEL_OU_PREDIT,
            ),
        ),
        indices=(
            "Commencez par le second mot : le filtre a-t-il prédit la classe positive, ou la négative ?",
            "Le premier mot est le verdict : « vrai » si le filtre a eu raison, « faux » sinon.",
        ),
    ),
    poser(
        "fn",
        chiffres(_USINE, SITUATIONS["usine"]),
        id="faux-negatifs-de-l-usine",
        bravo="Ces 6 composants défectueux partiront chez le client. Les 11 faux positifs, eux, seront jetés pour rien.",
    ).affiner(
        Piege(
            e.TOTAL_POUR_CASE,
            lambda c: c.echecs,
            "vous comptez toutes les erreurs, des deux sortes.",
        ),
        Piege(
            e.PART,
            lambda c: Rapport(c.fn, c.vp + c.fn),
            "c'est une part, et l'on demande un effectif.",
            "Ne divisez pas.",
        ),
    ),
    Remplissage(
        id="changer-de-classe-positive",
        titre="Changer de classe positive",
        etoiles=2,
        enonce="Avec « malade » pour classe positive, un test donne VP = {vn}, FN = {fp}, FP = {fn} et VN = {vp}. Une collègue préfère prendre **« sain » pour classe positive**. Écrivez sa matrice de confusion.",
        chiffres=chiffres(_SAINS),
        grandeur=Grandeur(
            forme="matrice",
            calcul=lambda c: c.m.effectifs,
            comptes=True,
            chapitre=4,
            piste="Traduisez chaque nombre en phrase : quelle classe réelle, quelle prédiction ? Ces phrases, elles, ne changent pas.",
            pieges=(
                Piege(
                    e.AUTRE_CLASSE,
                    lambda c: ((c.vn, c.fp), (c.fn, c.vp)),
                    "c'est la matrice de départ, où « malade » vient d'abord.",
                ),
                Piege(
                    A_MOITIE,
                    lambda c: ((c.vp, c.fp), (c.fn, c.vn)),
                    "vous avez échangé les succès, mais pas les erreurs.",
                    "Un malade déclaré sain reçoit maintenant une prédiction *positive*. Où va-t-il ?",
                ),
                Piege(
                    A_MOITIE,
                    lambda c: ((c.vn, c.fn), (c.fp, c.vp)),
                    "vous avez échangé les erreurs, mais pas les succès.",
                    "Qui sont maintenant les vrais positifs ?",
                ),
                Piege(
                    A_MOITIE,
                    lambda c: ((c.fn, c.vp), (c.vn, c.fp)),
                    "vous avez échangé les lignes, mais pas les colonnes.",
                    "Les succès doivent rester sur la diagonale.",
                ),
                Piege(
                    A_MOITIE,
                    lambda c: ((c.fp, c.vn), (c.vp, c.fn)),
                    "vous avez échangé les colonnes, mais pas les lignes.",
                    "Les succès doivent rester sur la diagonale.",
                ),
            ),
        ),
        indices=(
            "Les patients et leurs résultats restent les mêmes. Combien de patients sains sont déclarés sains ?",
            "Les {fn} faux positifs de départ sont des patients sains déclarés malades. Ils vont dans la ligne « sain ».",
        ),
        corrige="La ligne « sain » vient d'abord : {vp} patients y sont déclarés sains, et {fn} malades. Dans la ligne « malade », {fp} sont déclarés sains, et {vn} malades. VP et VN se sont échangés, FP et FN aussi.",
        bravo="La matrice a fait un demi-tour. Le taux de succès, lui, reste de 87 %.",
    ),
    Choix(
        id="quatre-noms-a-l-envers",
        titre="Trouvez l'erreur",
        etoiles=2,
        enonce="Dans `reel` et `predit`, la classe positive `1` désigne les fraudes, qui sont rares : 20 paiements sur 1 000. Pourtant, ce code annonce 950 vrais positifs. Pourquoi ?\n\n```python\ncases = confusion_matrix(y_true=reel, y_pred=predit)\nvp, fn, fp, vn = cases.ravel()\n```",
        options=(
            Option(
                "Il manque `labels=[1, 0]`.",
                "Sans `labels`, scikit-learn trie les classes : `0` vient d'abord, et les cases sortent dans l'ordre VN, FP, FN, VP. Les 950 sont des vrais *négatifs*. Un contrôle simple révèle la faute : VP + FN doit valoir 20.",
                juste=True,
            ),
            Option(
                "`y_true` et `y_pred` sont intervertis.",
                "Ils sont à leur place. Les intervertir échangerait d'ailleurs FP et FN, sans toucher à la diagonale. Quelle classe scikit-learn met-il en premier ?",
                erreur=e.TRANSPOSEE,
            ),
            Option(
                "Il fallait écrire `vp, fp, fn, vn`.",
                "`vp` recevrait toujours la première case, donc 950. Que contient cette case, quand `0` est rangé avant `1` ?",
                erreur=e.ORDRE,
            ),
            Option(
                "Le code est juste : le modèle est excellent.",
                "Un vrai positif est une fraude reconnue. Avec 20 fraudes, combien peut-il y en avoir, au plus ?",
                erreur=e.AUTRE_CLASSE,
            ),
        ),
        indices=(
            "Quelle case peut contenir 950 paiements, quand 980 sont réguliers ?",
            "scikit-learn ne sait pas quelle classe vous importe : il range `0` avant `1`.",
        ),
    ),
    Cible(
        id="trois-erreurs-sur-commande",
        plus_loin=True,
        titre="Des erreurs sur commande",
        etoiles=2,
        enonce=f"Voici la classe réelle de huit clients, `True` étant la classe positive :\n\n`{list(_HUIT_CLIENTS)}`\n\nConstruisez des prédictions qui donnent **exactement 2 faux négatifs et 1 faux positif**.",
        reel=_HUIT_CLIENTS,
        positive=True,
        objectifs=(
            Objectif(
                "le nombre de faux négatifs",
                lambda m: m.fn,
                "exactement",
                2,
                "Un faux négatif est un acheteur pour qui vous prédisez `False`.",
            ),
            Objectif(
                "le nombre de faux positifs",
                lambda m: m.fp,
                "exactement",
                1,
                "Un faux positif est un non-acheteur pour qui vous prédisez `True`.",
            ),
        ),
        exemple=(True, False, False, True, False, False, False, False),
        indices=(
            "Recopiez les classes réelles : vous n'avez alors aucune erreur. Changez ensuite trois prédictions.",
            "Les faux négatifs se prennent parmi les trois acheteurs, le faux positif parmi les cinq autres clients.",
        ),
        corrige="On prédit `False` pour deux des trois acheteurs, et `True` pour un des cinq non-acheteurs. Il reste 1 vrai positif et 4 vrais négatifs.",
        bravo="Vous n'aviez pas le choix des deux autres cases : le total de chaque ligne est fixé par la réalité.",
    ),
    Calcul(
        id="retrouver-les-vrais-negatifs",
        plus_loin=True,
        titre="Retrouver une case",
        etoiles=3,
        enonce="Sur {total} paiements, {m.reels[0]} sont frauduleux : c'est la classe positive. Un modèle bloque {m.predits[0]} paiements, dont {vp} sont bien des fraudes. Combien y a-t-il de **vrais négatifs** ?",
        chiffres=chiffres(_FRAUDE),
        grandeur=Grandeur(
            forme="exact",
            calcul=lambda c: c.vn,
            formules=lambda c: [c.t.vn],
            comptes=True,
            chapitre=4,
            piste="Dessinez la matrice avec ses totaux, placez-y les quatre nombres, puis complétez par soustraction.",
            pieges=(
                Piege(
                    DEUX_FOIS,
                    lambda c: c.vn - c.vp,
                    "vous retirez deux fois les {vp} vrais positifs, avec les fraudes, puis avec les paiements bloqués.",
                ),
                Piege(
                    DEUX_FOIS,
                    lambda c: c.vn - 2 * c.vp,
                    "vous retirez trois fois les {vp} vrais positifs, qui sont déjà parmi les fraudes et parmi les paiements bloqués.",
                ),
                Piege(
                    e.TOTAL_POUR_CASE,
                    lambda c: c.vn + c.fp,
                    "ce sont tous les paiements réguliers, même bloqués à tort.",
                ),
                Piege(
                    e.TOTAL_POUR_CASE,
                    lambda c: c.vn + c.fn,
                    "ce sont tous les paiements acceptés, même frauduleux.",
                ),
                Piege(
                    e.TOTAL_POUR_CASE,
                    lambda c: c.succes,
                    "ce sont tous les succès, vrais positifs compris.",
                ),
                Piege(
                    e.AUTRE_CASE,
                    lambda c: c.total - c.vp,
                    "vous ne retirez que les vrais positifs. Il reste les deux sortes d'erreurs.",
                ),
                Piege(e.AUTRE_CLASSE, lambda c: c.vp, "ce sont les vrais *positifs*."),
                Piege(e.VRAI_FAUX, lambda c: c.fn, "ce sont les *faux* négatifs."),
                Piege(e.REEL_OU_PREDIT, lambda c: c.fp, "ce sont les *faux positifs*."),
            ),
        ),
        indices=(
            "Les {m.reels[0]} fraudes sont le total d'une ligne, les {m.predits[0]} paiements bloqués celui d'une colonne.",
            "Combien de paiements sont bloqués à tort ? Retirez-les des paiements réguliers.",
        ),
        corrige="Il y a {m.predits[0]} − {vp} = {fp} faux positifs, parmi {total} − {m.reels[0]} = {m.reels[1]} paiements réguliers. Les autres sont les vrais négatifs : {m.reels[1]} − {fp} = **{valeur}**.",
        bravo="Une fois les totaux connus, une seule case détermine les trois autres.",
    ),
    Fonction(
        id="programmer-les-faux-positifs",
        plus_loin=True,
        titre="Compter les faux positifs",
        etoiles=3,
        enonce='Écrivez la fonction qui renvoie le nombre de **faux positifs**. Elle reçoit deux listes de même longueur, les classes réelles et les prédictions, puis le nom de la classe positive, comme `"oui"`.',
        grandeur=Grandeur[DeuxListes](
            chiffres=DeuxListes,
            forme="exact",
            calcul=lambda c: c.fp,
            chapitre=4,
            piste="Un faux positif remplit deux conditions : l'une sur sa prédiction, l'autre sur sa classe réelle.",
            pieges=(
                Piege(e.FP_FN, lambda c: c.fn, "vous comptez les faux *négatifs*."),
                Piege(e.VRAI_FAUX, lambda c: c.vp, "vous comptez les *vrais* positifs."),
                Piege(e.REEL_OU_PREDIT, lambda c: c.vn, "vous comptez les *vrais négatifs*."),
                Piege(
                    e.TOTAL_POUR_CASE,
                    lambda c: c.vp + c.fp,
                    "vous comptez toutes les prédictions positives, même justes.",
                ),
                Piege(
                    e.TOTAL_POUR_CASE,
                    lambda c: c.fn + c.fp,
                    "vous comptez toutes les erreurs, des deux sortes.",
                ),
                Piege(
                    e.AUTRE_CLASSE,
                    lambda c: c.fp if c.positive == "oui" else c.fn,
                    'vous prenez toujours `"oui"` pour classe positive.',
                    "Comparez plutôt au paramètre `positive`.",
                ),
                Piege(
                    e.AUTRE_CLASSE,
                    lambda c: 0,
                    "votre condition n'est jamais remplie.",
                    "Ici, les classes sont des textes : comparez-les au paramètre `positive`, sans guillemets.",
                ),
            ),
        ),
        nom="faux_positifs",
        parametres=("reel", "predit", "positive"),
        essais=(
            _essai(["non"], ["oui"], "oui"),
            _essai(["oui"], ["oui"], "oui"),
            _essai(["oui"], ["non"], "oui"),
            _essai(["oui"], ["non"], "non"),
            _essai([], [], "oui"),
            _essai(["oui", "non", "non", "non"], ["non", "oui", "non", "oui"], "oui"),
        ),
        temoins=(*temoins(("oui", "non")), *temoins(("non", "oui"))),
        corps="return sum(p == positive and r != positive for r, p in zip(reel, predit))",
        indices=(
            "`for r, p in zip(reel, predit)` parcourt les exemples un à un.",
            "Comptez ceux dont la prédiction est égale à `positive`, alors que la classe réelle en diffère.",
        ),
        corrige="Un faux positif est prédit positif sans l'être. `sum` compte les exemples qui remplissent ces deux conditions, car `True` vaut 1.",
        bravo="Échangez les deux listes dans l'appel : la même fonction compte alors les faux négatifs.",
    ),
)
