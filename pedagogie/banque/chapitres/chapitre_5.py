"""Chapitre 5 : les mesures."""

from dataclasses import dataclass

from ... import donnees
from ...affichage.tableaux import tableau
from ...exercices.calculs.terme import Terme
from ...exercices.chiffres import Chiffres, Comptes, chiffres
from ...exercices.grandeur import Grandeur, Piege, Rapport
from ...exercices.sortes.calcul import Calcul
from ...exercices.sortes.choix import Choix, Option
from ...exercices.sortes.cible import Cible, Objectif
from ...exercices.sortes.fonction import Fonction
from ...exercices.verdict import Erreur
from ...matrice import MatriceConfusion
from .. import erreurs as e
from ..grandeurs import GRANDEURS
from ..modeles.lectures import binaire
from ..poser import poser
from .chapitre_4 import DEUX_FOIS

SANS_PREVALENCE = Erreur("prevalence-oubliee", "La prévalence oubliée dans la précision", 5)
COTE = Erreur("cote-ou-probabilite", "Une cote et une probabilité confondues", 5)


def _essai(*, vp: int, fn: int, fp: int, vn: int) -> Comptes:
    return chiffres(MatriceConfusion.binaire(vp=vp, fn=fn, fp=fp, vn=vn))


def _formules_de_bayes(c: Comptes) -> list[Terme]:
    """Avec les taux de la fiche, ou avec les effectifs d'une production imaginaire."""
    prevalence = Terme(c.m.prevalence, "la prévalence")
    specificite = Terme(c.m.specificite, "la spécificité")
    faux = (1 - specificite).nommer("le taux de faux positifs")
    conformes = (1 - prevalence).nommer(
        "la part des composants conformes, seuls à donner de fausses alertes"
    )
    justes = (Terme(c.m.rappel, "le rappel") * prevalence).nommer("la part des vrais positifs")
    fausses = (faux * conformes).nommer("la part des faux positifs")
    return [justes / (justes + fausses).nommer("la part de toutes les alertes"), c.t.precision]


@dataclass(frozen=True, kw_only=True)
class Depistage(Chiffres):
    """La probabilité d'être malade avant le test, et le rapport de vraisemblance positif."""

    avant: float
    rapport: float

    @property
    def cote(self) -> float:
        return self.avant / (1 - self.avant)

    @property
    def cote_apres(self) -> float:
        return self.cote * self.rapport


def _formules_de_la_cote(c: Depistage) -> list[Terme]:
    avant = Terme(c.avant, "la probabilité d'être malade avant le test")
    sain = (1 - avant).nommer("la probabilité d'être sain avant le test")
    rapport = Terme(c.rapport, "le rapport de vraisemblance")
    apres = ((avant / sain).nommer("la cote avant le test") * rapport).nommer(
        "la cote après le test"
    )
    return [apres / (1 + apres), avant * rapport / (avant * rapport + sain)]


_CAMPAGNE = binaire("campagne", vp=26, fn=3, fp=15, vn=56)
_DIX_CLIENTS = (True,) * 4 + (False,) * 6
_PRODUITS = donnees.medicaments()
_OISEAUX = MatriceConfusion(
    [[76, 3, 1], [4, 9, 2], [3, 1, 1]], classes=["merle", "pinson", "grive"]
)

QUESTIONS = (
    poser(
        "rappel",
        _CAMPAGNE,
        id="rappel-campagne",
        titre="Le rappel d'une campagne",
        bravo="La campagne ne manque que 3 acheteurs sur 29. Le rappel ne dit rien des 15 publicités envoyées pour rien.",
    ),
    poser(
        "precision",
        binaire("spam", vp=42, fn=28, fp=6, vn=84),
        id="precision-du-filtre",
        titre="La précision d'un filtre",
        bravo="Un courriel écarté sur huit était donc légitime. La précision ne dit rien des 28 indésirables qui sont passés.",
    ),
    poser(
        "valeur_predictive_negative",
        binaire("depistage", vp=48, fn=12, fp=42, vn=98),
        id="resultat-rassurant",
        titre="Un résultat rassurant ?",
        etoiles=2,
        enonce="Un test dépiste une maladie. Un patient vient d'être déclaré sain, et demande s'il peut s'y fier. **Quelle est sa chance d'être réellement sain ?** Choisissez la mesure qui lui répond, et calculez-la.",
        indices=(
            "Ce patient ignore sa classe réelle : il ne connaît que la réponse du test. Parmi qui se trouve-t-il ?",
            "Il est dans la colonne « sain ». Quelle part de ces prédictions est juste ?",
        ),
        bravo="C'est la valeur prédictive négative. Qui reçoit un résultat connaît sa colonne, et ignore sa ligne.",
    ).affiner(piste="Ce patient ne connaît que la réponse du test. Qui a reçu la même que lui ?"),
    Choix(
        id="precision-trop-flatteuse",
        titre="Trouvez l'erreur",
        etoiles=2,
        enonce="Une campagne touche 40 des 50 acheteurs, au prix de 200 publicités. Dans `reel` et `predit`, `True` désigne les acheteurs. Ce code annonce une précision de 0,8. Qu'en pensez-vous ?\n\n```python\nprecision_score(predit, reel)\n```",
        options=(
            Option(
                "Il a raison : 40/50 = 0,8.",
                "40/50 part des 50 acheteurs : c'est le rappel. La précision part des clients *prédits* acheteurs. Combien sont-ils ?",
                erreur=e.LIGNE_COLONNE,
            ),
            Option(
                "Il manque `pos_label=True`.",
                "Par défaut, la classe positive est `1`, que Python tient pour égal à `True` : c'est déjà la bonne. Quelle mesure vaut 0,8 dans cette campagne ?",
                erreur=e.AUTRE_CLASSE,
            ),
            Option(
                "Cette fonction donne le taux de succès.",
                "Le taux de succès s'appelle `accuracy_score`. Ici, la fonction est la bonne. Qu'attend-elle en premier ?",
                erreur=e.SENS_COURANT,
            ),
            Option(
                "Les deux arguments sont intervertis.",
                "La fonction attend le réel d'abord. Ici, lignes et colonnes s'échangent, et elle rend le *rappel*, 40/50. La précision n'est que de 40/200, soit 20 %. Nommez toujours `y_true` et `y_pred`.",
                juste=True,
            ),
        ),
        indices=(
            "Calculez la précision à la main : sur les publicités envoyées, quelle part va à un acheteur ?",
            "0,8 est une autre mesure de cette campagne. Qu'est-ce qui échange les lignes et les colonnes d'une matrice ?",
        ),
    ),
    Cible(
        id="mesures-sur-commande",
        plus_loin=True,
        titre="Des mesures sur commande",
        etoiles=2,
        enonce=f"Voici la classe réelle de dix clients, `True` étant la classe positive :\n\n`{list(_DIX_CLIENTS)}`\n\nConstruisez des prédictions qui donnent **exactement 75 % de rappel et 60 % de précision**.",
        reel=_DIX_CLIENTS,
        positive=True,
        objectifs=(
            Objectif(
                "le rappel",
                lambda m: m.rappel,
                "exactement",
                0.75,
                "Il ne dépend que de vos prédictions pour les quatre acheteurs.",
            ),
            Objectif(
                "la précision",
                lambda m: m.precision,
                "exactement",
                0.6,
                "Une fois le rappel atteint, réglez-la avec les six non-acheteurs.",
            ),
        ),
        exemple=(True, True, True, False, True, True, False, False, False, False),
        indices=(
            "Commencez par le rappel : combien des quatre acheteurs faut-il reconnaître ?",
            "Ces vrais positifs doivent former 60 % de vos prédictions `True`. Combien en faut-il en tout ?",
        ),
        corrige="Un rappel de 75 % impose 3 vrais positifs, sur 4 acheteurs. Pour qu'ils forment 60 % des prédictions `True`, il en faut 5 : on ajoute 2 faux positifs.",
        bravo="Les faux positifs ont réglé la précision sans toucher au rappel, qui ne les voit pas.",
    ),
    poser(
        "precision",
        binaire("fraude", vp=0, fn=12, fp=0, vn=188),
        id="precision-sans-alerte",
        plus_loin=True,
        titre="Un détecteur bien discret",
        etoiles=2,
        indices=(
            "Écrivez la fraction avant de la calculer. Combien de paiements le modèle bloque-t-il ?",
            'Une part se calcule dans un groupe. Si ce groupe est vide, répondez `"non défini"`.',
        ),
        corrige='Le modèle ne bloque aucun paiement : la colonne « frauduleux » est vide. La précision vaudrait 0/0 : elle est **non définie**, et l\'on répond `"non défini"`. Le rappel, lui, existe : 0/12, soit 0 %.',
        bravo="Sans aucune alerte, on ne peut pas dire si les alertes sont fiables. C'est le rappel, 0/12, qui condamne ce modèle.",
    ),
    Fonction(
        id="programmer-la-specificite",
        plus_loin=True,
        titre="Programmer la spécificité",
        etoiles=2,
        enonce='Écrivez la fonction qui renvoie la **spécificité**, à partir des quatre cases. Quand cette mesure n\'est pas définie, renvoyez `float("nan")`.',
        grandeur=GRANDEURS["specificite"],
        nom="specificite",
        parametres=("vp", "fn", "fp", "vn"),
        essais=(
            _essai(vp=2, fn=4, fp=1, vn=3),
            _essai(vp=6, fn=2, fp=3, vn=0),
            _essai(vp=0, fn=0, fp=0, vn=12),
            _essai(vp=9, fn=4, fp=0, vn=0),
            _essai(vp=26, fn=3, fp=15, vn=56),
        ),
        corps='if vn + fp == 0:\n    return float("nan")\nreturn vn / (vn + fp)',
        indices=(
            "La spécificité ne lit que la ligne des exemples réellement négatifs : deux des quatre paramètres suffisent.",
            "Avant de diviser, regardez si le total de cette ligne est nul.",
        ),
        corrige="La spécificité vaut VN / (VN + FP). Sans aucun exemple négatif, ce serait 0/0 : on traite ce cas d'abord. Si seul VN est nul, elle existe, et vaut 0.",
        bravo="Votre fonction distingue une spécificité nulle d'une spécificité non définie.",
    ).affiner(
        piste="Quelles sont les deux cases des exemples *réellement* négatifs ? Leur somme est le dénominateur.",
    ),
    Calcul(
        id="alertes-de-l-usine",
        plus_loin=True,
        titre="De la fiche technique au terrain",
        etoiles=3,
        enonce="Une caméra repère les composants défectueux. Sa fiche annonce un rappel de {m.rappel:%} et une spécificité de {m.specificite:%}. Dans votre usine, {m.prevalence:%} des composants sont défectueux. **Quelle sera sa précision ?**",
        chiffres=binaire("usine", vp=24, fn=16, fp=96, vn=864),
        grandeur=Grandeur(
            forme="part",
            calcul=lambda c: c.m.precision,
            formules=_formules_de_bayes,
            chapitre=5,
            piste="Imaginez {total} composants, et remplissez la matrice ligne par ligne.",
            pieges=(
                Piege(
                    e.LIGNE_COLONNE,
                    lambda c: float(c.m.rappel),
                    "c'est le **rappel**, qui part des composants défectueux. La précision part des alertes.",
                ),
                Piege(
                    e.AUTRE_MESURE,
                    lambda c: float(c.m.specificite),
                    "c'est la **spécificité**, qui part des composants conformes.",
                ),
                Piege(
                    SANS_PREVALENCE,
                    lambda c: c.m.rappel / (c.m.rappel + 1 - c.m.specificite),
                    "ce serait la précision s'il y avait autant de composants défectueux que de conformes.",
                ),
                Piege(
                    e.PAR_LE_TOTAL,
                    lambda c: c.vp / (c.vp + c.total * (1 - c.m.specificite)),
                    "vous comptez de fausses alertes parmi *tous* les composants, alors que seuls les conformes peuvent en donner.",
                ),
                Piege(
                    e.COMPLEMENT,
                    lambda c: Rapport(c.fp, c.vp + c.fp),
                    "c'est la part des alertes qui sont *fausses*.",
                    "Le dénominateur est le bon. Quelles alertes sont justes ?",
                ),
                Piege(
                    e.PAR_LE_TOTAL,
                    lambda c: Rapport(c.vp, c.total),
                    "c'est la part des vrais positifs parmi *tous* les composants.",
                    "Combien de composants déclenchent une alerte, à tort ou à raison ?",
                ),
                Piege(
                    e.RESTE,
                    lambda c: Rapport(c.vp, c.fp),
                    "vous divisez les alertes justes par les fausses, et non par toutes les alertes.",
                    "Quel est le total de la colonne ?",
                ),
                Piege(
                    e.AUTRE_MESURE,
                    lambda c: float(c.m.prevalence),
                    "c'est la **prévalence**, qui ne dépend pas de la caméra.",
                ),
                Piege(
                    e.DEUX_TOTAUX,
                    lambda c: Rapport(c.vp + c.fp, c.total),
                    "c'est la part des composants qui déclenchent une alerte.",
                    "Parmi ces alertes, combien sont justes ?",
                ),
            ),
        ),
        indices=(
            "Sur {total} composants, combien sont défectueux, et combien sont conformes ?",
            "Le rappel donne les vrais positifs, parmi les {m.reels[0]} défectueux. La spécificité donne les vrais négatifs, parmi les {m.reels[1]} autres.",
            "Les composants conformes qui restent sont les faux positifs. Lisez alors la colonne des alertes.",
        ),
        corrige="Sur {total} composants, {m.reels[0]} sont défectueux, dont {vp} sont repérés. Sur les {m.reels[1]} autres, {vn} sont reconnus conformes : il reste {fp} fausses alertes. La précision vaut {vp} / ({vp} + {fp}) : **{valeur}**.",
        bravo="Quatre alertes sur cinq seront fausses, sans que la fiche ait menti. Vous venez d'appliquer la formule de Bayes.",
    ),
    Calcul(
        id="cote-apres-le-test",
        plus_loin=True,
        titre="Ce que change un test positif",
        etoiles=3,
        enonce="D'après ses symptômes, une patiente a {avant:%} de risques d'être malade. Elle passe un test dont le rapport de vraisemblance positif vaut {rapport}. Le test est positif. Quelle est maintenant la **probabilité** qu'elle soit malade ?",
        chiffres=Depistage(avant=0.1, rapport=7),
        grandeur=Grandeur[Depistage](
            chiffres=Depistage,
            forme="part",
            calcul=lambda c: c.cote_apres / (1 + c.cote_apres),
            formules=_formules_de_la_cote,
            chapitre=5,
            piste="Passez de la probabilité à la cote, multipliez, puis revenez à une probabilité.",
            pieges=(
                Piege(
                    COTE,
                    lambda c: c.avant * c.rapport,
                    "vous multipliez la *probabilité* par le rapport de vraisemblance, qui multiplie une *cote*.",
                ),
                Piege(
                    COTE,
                    lambda c: c.cote_apres,
                    "c'est la *cote* après le test, et l'on demande une probabilité.",
                    "Avec une cote de *a* contre *b*, quelle part des patientes est malade ?",
                ),
                Piege(
                    COTE,
                    lambda c: c.avant * c.rapport / (1 + c.avant * c.rapport),
                    "vous prenez {avant:%} pour la cote de départ, alors que c'est une probabilité.",
                ),
                Piege(
                    SANS_PREVALENCE,
                    lambda c: c.rapport / (1 + c.rapport),
                    "ce serait la probabilité si la patiente partait d'une chance sur deux.",
                ),
                Piege(
                    e.COMPLEMENT,
                    lambda c: 1 / (1 + c.cote_apres),
                    "c'est la probabilité qu'elle soit *saine*.",
                ),
            ),
        ),
        indices=(
            "Sur 10 patientes comme elle, combien sont malades, et combien sont saines ? C'est la cote de départ.",
            "Un test positif multiplie cette cote par {rapport}. Une cote de *a* contre *b* donne la probabilité *a* / (*a* + *b*).",
        ),
        corrige="Une probabilité de {avant:%} est une cote de 1 contre 9. Le test positif la multiplie par {rapport} : elle passe à 7 contre 9. La probabilité vaut 7 / (7 + 9), soit **{valeur:%}**.",
        bravo="Le test a multiplié la cote par 7, et la patiente reste pourtant plus probablement saine que malade.",
    ),
    poser(
        "f1",
        _CAMPAGNE,
        id="f1-campagne",
        plus_loin=True,
        titre="Le F1 de la campagne",
        etoiles=2,
        bravo="Le F1 est plus près de la précision, 0,63, que du rappel, 0,90. Les 56 vrais négatifs n'ont servi à rien.",
    ),
    poser(
        "vn",
        chiffres(_PRODUITS, classe="Produit-X", individus="patients"),
        id="vrais-negatifs-du-produit-x",
        plus_loin=True,
        titre="Un produit contre tous",
        etoiles=2,
        enonce="Prenez « Produit-X » pour classe positive, contre les quatre autres. Sur ces {total} patients, combien y a-t-il de **vrais négatifs** ?",
        donnees=tableau(_PRODUITS, "totaux", sigles=False),
        indices=(
            "Une seule question compte ici : « Produit-X, ou non ? » Pour un vrai négatif, la réalité et la prédiction répondent toutes deux « non ».",
            "Retirez du total la ligne et la colonne « Produit-X », sans compter deux fois leur case commune.",
        ),
        bravo="Parmi eux, 11 patients ont reçu un mauvais produit. Mais ce n'était pas Produit-X, et ils n'en avaient pas besoin.",
    ).affiner(
        Piege(
            DEUX_FOIS,
            lambda c: c.vn - c.vp,
            "vous retirez deux fois les {vp} vrais positifs, avec leur ligne, puis avec leur colonne.",
        ),
        piste="Barrez la ligne et la colonne « {positive} » : que reste-t-il ?",
    ),
    poser(
        "rappel_macro",
        chiffres(_OISEAUX, individu="oiseau", individus="oiseaux"),
        id="rappel-macro-des-oiseaux",
        plus_loin=True,
        titre="Les oiseaux rares",
        etoiles=3,
        enonce="Une application reconnaît les oiseaux à leur chant, avec {m.taux_de_succes:%} de succès. Un naturaliste tient à chaque espèce autant qu'aux autres, même si elle est rare. **Calculez la moyenne des rappels qui lui convient.**",
        bravo="C'est la moyenne macro, ou taux de succès équilibré. Les 86 % de succès devaient presque tout aux merles.",
    ),
)
