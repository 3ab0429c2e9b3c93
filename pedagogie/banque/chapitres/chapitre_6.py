"""Chapitre 6 : la matrice des coûts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...couts import MatriceCouts
from ...exercices.calculs.terme import Terme
from ...exercices.chiffres import Chiffres, Comptes, chiffres
from ...exercices.grandeur import Grandeur, Piege, Rapport
from ...exercices.sortes.calcul import Calcul
from ...exercices.sortes.choix import Choix, Option
from ...exercices.sortes.curseur import Curseur
from ...exercices.sortes.fonction import Fonction
from ...exercices.verdict import Erreur
from ...matrice import MatriceConfusion
from .. import erreurs as e
from ..poser import en_lignes, poser
from ..situations import SITUATIONS

PRODUIT = Erreur("produit-matriciel", "Un produit matriciel pour un produit case par case", 6)
RAPPORT = Erreur("rapport-des-couts", "Le rapport des deux coûts mal employé", 6)
SIGNE = Erreur("signe-des-gains", "Un gain compté comme une dépense", 6)
DIAGONALE = Erreur("diagonale-oubliee", "Un gain ou une dépense oubliés sur la diagonale", 6)
DEUX_FOIS = Erreur("gain-compte-deux-fois", "Un gain compté aussi comme un manque à gagner", 6)

_BANQUE = MatriceConfusion.binaire(vp=24, fn=6, fp=21, vn=149, classes=("frauduleux", "régulier"))
_USINE = MatriceConfusion.binaire(vp=34, fn=6, fp=11, vn=149, classes=("défectueux", "conforme"))
_FILTRE = MatriceConfusion.binaire(vp=72, fn=28, fp=6, vn=144, classes=("indésirable", "légitime"))
_TEST_A = MatriceConfusion.binaire(vp=46, fn=4, fp=40, vn=410)
_TEST_B = MatriceConfusion.binaire(vp=40, fn=10, fp=13, vn=437)
_TOURNEE = MatriceConfusion.binaire(
    vp=30, fn=12, fp=45, vn=113, classes=("acheteur", "non-acheteur")
)

_EN_DOUBLE = (
    "chaque vente manquée compte deux fois, comme un gain en moins et comme un coût en plus.",
    "Quand le vendeur ne se déplace pas, que sort-il de la caisse ?",
)
_MONTAGE = """
import ipywidgets

curseur = ipywidgets.IntSlider(min=0, max=100, description="Coût d'un FN")
resultat = ipywidgets.IntText(description="Coût total")


def actualiser(changement):
    resultat.value = {calcul}


{suite}
""".strip()


@dataclass(frozen=True, kw_only=True)
class Bascule(Chiffres):
    """Deux tests, et le prix de l'examen qu'entraîne un faux positif."""

    a: MatriceConfusion
    b: MatriceConfusion
    examen: int

    @property
    def alertes(self) -> int:
        return self.a.fp - self.b.fp

    @property
    def oublis(self) -> int:
        return self.b.fn - self.a.fn


@dataclass(frozen=True, kw_only=True)
class Tournee(Comptes):
    visite: int
    vente: int


@dataclass(frozen=True, kw_only=True)
class DeuxMatrices(Chiffres):
    effectifs: list[list[int]]
    couts: list[list[int]]

    @property
    def n(self) -> NDArray[np.int64]:
        return np.array(self.effectifs)

    @property
    def prix(self) -> NDArray[np.int64]:
        return np.array(self.couts)


def _formules_de_la_bascule(c: Bascule) -> list[Terme]:
    fp_a, fp_b = Terme(c.a.fp, "les faux positifs de A"), Terme(c.b.fp, "les faux positifs de B")
    fn_a, fn_b = Terme(c.a.fn, "les faux négatifs de A"), Terme(c.b.fn, "les faux négatifs de B")
    alertes = (fp_a - fp_b).nommer("l'écart entre les faux positifs des deux tests")
    oublis = (fn_b - fn_a).nommer("l'écart entre les faux négatifs des deux tests")
    surcout = (Terme(c.examen, "le prix d'un examen") * alertes).nommer(
        "le prix des examens que A ajoute"
    )
    return [surcout / oublis]


def _formules_de_la_caisse(c: Tournee) -> list[Terme]:
    visite, vente = (
        Terme(c.visite, "le prix d'une visite"),
        Terme(c.vente, "la recette d'une vente"),
    )
    return [c.t.vp * (visite - vente).nommer("le coût d'une visite qui aboutit") + c.t.fp * visite]


def _position(cout_fn: int) -> Comptes:
    return chiffres(_USINE, couts=MatriceCouts.binaire(fp=5, fn=cout_fn))


def _caisse(c: Tournee) -> float:
    return c.m.cout(MatriceCouts.binaire(vp=c.visite - c.vente, fn=0, fp=c.visite))


def _essai(effectifs: list[list[int]], couts: list[list[int]]) -> DeuxMatrices:
    return DeuxMatrices(effectifs=effectifs, couts=couts)


QUESTIONS = (
    poser(
        "matrice_des_couts",
        chiffres(_BANQUE, SITUATIONS["fraude"], couts=MatriceCouts.binaire(fp=4, fn=60)),
        id="tarif-de-la-banque",
        enonce="{recit} Bloquer un paiement régulier lui coûte {cout_fp} €, le temps d'appeler le client. Laisser passer une fraude lui coûte {cout_fn} €. Les succès ne coûtent rien. Écrivez sa **matrice des coûts**.",
        bravo="Cette banque fait le choix inverse de notre magasin : un oubli lui coûte autant que 15 fausses alertes.",
    ).affiner(
        Piege(
            SIGNE,
            lambda c: ((0, -c.cout_fn), (-c.cout_fp, 0)),
            "un coût négatif serait un gain.",
            "Une dépense s'écrit sans signe moins.",
        ),
    ),
    poser(
        "cout",
        chiffres(_USINE, SITUATIONS["usine"], couts=MatriceCouts.binaire(fp=5, fn=40)),
        id="facture-de-l-usine",
        enonce="{recit} Un composant jeté pour rien coûte {cout_fp} €. Un composant défectueux livré au client coûte {cout_fn} €. Calculez le **coût pondéré des erreurs**, en euros.",
        bravo="Les 6 faux négatifs sont l'erreur la plus rare, mais ils font 240 € des 295 € de la facture.",
    ).affiner(
        Piege(
            e.SANS_PESER,
            lambda c: c.cout_fp + c.cout_fn,
            "vous additionnez les deux prix, comme si chaque erreur n'arrivait qu'une fois.",
        ),
        Piege(
            e.SANS_PESER,
            lambda c: c.echecs * (c.cout_fp + c.cout_fn),
            "vous faites payer les deux prix à chaque erreur.",
        ),
    ),
    Choix(
        id="facture-du-classifieur-parfait",
        titre="Trouvez l'erreur",
        etoiles=2,
        enonce="Pour éprouver son code, une collègue lui soumet un classifieur **parfait**. Elle obtient un coût de 200. Pourquoi ?\n\n```python\ncases = confusion_matrix(y_true=reel, y_pred=reel, labels=[True, False])\ncouts = np.array([[0, 1], [3, 0]])\n(cases @ couts).sum()\n```",
        options=(
            Option(
                "Le 1 et le 3 sont échangés.",
                "Un classifieur parfait n'a ni faux positif ni faux négatif : où que soient le 1 et le 3, ils devraient multiplier des zéros. Quelle opération les applique aux succès ?",
                erreur=e.COUTS_ECHANGES,
            ),
            Option(
                "Il fallait `labels=[False, True]`.",
                "Dans un ordre comme dans l'autre, les succès restent sur la diagonale, où les coûts sont nuls. Regardez comment les deux matrices sont combinées.",
                erreur=e.ORDRE,
            ),
            Option(
                "Il reste à diviser par le nombre de clients.",
                "Vous obtiendriez un coût par exemple, qui ne serait toujours pas nul. Or ce classifieur ne se trompe jamais. Quelle opération lui fait payer ses succès ?",
                erreur=e.MOYEN_OU_TOTAL,
            ),
            Option(
                "Il fallait `*` à la place de `@`.",
                "`@` est le produit matriciel : il croise les lignes de l'une avec les colonnes de l'autre, et facture ici les succès. `*` multiplie case par case. Gardez ce contrôle : quand les succès sont gratuits, un classifieur parfait coûte 0.",
                juste=True,
            ),
        ),
        indices=(
            "Écrivez la matrice de confusion d'un classifieur parfait. Quelles cases sont nulles ?",
            "Chaque effectif doit être multiplié par le coût de *sa* case, et par aucun autre.",
        ),
    ),
    Choix(
        id="frais-de-dossier",
        titre="Quand le tarif change",
        etoiles=2,
        enonce="Chaque erreur entraîne désormais 4 € de frais en plus : un faux positif coûte 7 €, et un faux négatif 5 €. Sans calculer les totaux, dites lequel de nos deux classifieurs est **le moins cher**.",
        options=(
            Option(
                "Le classifieur 1.",
                "Le rapport des coûts tombe de 3 à 7/5 = 1,4, donc sous 2. Les totaux le confirment : 10 × 7 + 5 × 5 = 95, contre 5 × 7 + 15 × 5 = 110. Des frais communs aux deux erreurs rapprochent de l'évaluation uniforme.",
                juste=True,
            ),
            Option(
                "Le classifieur 2, puisque le faux positif reste l'erreur la plus chère.",
                "Il évite 5 faux positifs, mais au prix de 10 faux négatifs. Qu'un faux positif soit plus cher ne suffit donc pas : à partir de quel rapport ce troc est-il avantageux ?",
                erreur=RAPPORT,
            ),
            Option(
                "Aucun : avec 2 € d'écart entre les deux coûts, ils sont à égalité.",
                "L'égalité demande qu'un faux positif coûte 2 *fois* plus, et non 2 € de plus. Divisez un coût par l'autre.",
                erreur=RAPPORT,
            ),
        ),
        indices=(
            "Seul compte le rapport des deux coûts. Que vaut-il maintenant ?",
            "Les deux classifieurs sont à égalité quand ce rapport vaut 2. De quel côté êtes-vous ?",
        ),
    ),
    Curseur(
        id="brancher-un-curseur",
        plus_loin=True,
        titre="Brancher un curseur",
        etoiles=2,
        enonce="La caméra de l'usine commet {fn} faux négatifs et {fp} faux positifs. Un faux positif coûte {cout_fp} €, mais le coût d'un faux négatif fait débat. **Reliez le curseur, qui règle ce coût, au coût total.** Donnez pour réponse les deux widgets, réunis dans une `VBox`, et affichez-la avec `display(reponse)`.",
        grandeur=Grandeur(
            forme="exact",
            calcul=lambda c: c.m.cout(c.tarif),
            chapitre=6,
            piste="Chaque sorte d'erreur paie son prix : l'un est fixe, l'autre se lit dans `curseur.value`.",
            pieges=(
                Piege(
                    e.COUTS_ECHANGES,
                    lambda c: c.fp * c.cout_fn + c.fn * c.cout_fp,
                    "votre curseur règle le coût des faux *positifs*.",
                ),
                Piege(
                    e.COUT_OUBLIE,
                    lambda c: c.fn * c.cout_fn,
                    "vous ne faites payer que les faux négatifs.",
                ),
                Piege(
                    e.SANS_PESER,
                    lambda c: c.fn * c.cout_fn + c.fp,
                    "vous *comptez* les faux positifs, comme si chacun coûtait 1.",
                ),
                Piege(
                    e.SANS_PESER,
                    lambda c: c.echecs * c.cout_fn,
                    "toutes les erreurs paient le prix du curseur, même les faux positifs.",
                ),
            ),
        ),
        parametres=("cout_fn",),
        essais=tuple(map(_position, (2, 10, 40, 100))),
        amorce=_MONTAGE.format(
            calcul="...", suite="# Reliez ici le curseur à la fonction.\nreponse = ..."
        ),
        code=_MONTAGE.format(
            calcul="6 * curseur.value + 11 * 5",
            suite='curseur.observe(actualiser, names="value")\n'
            "reponse = ipywidgets.VBox([curseur, resultat])\n"
            "display(reponse)",
        ),
        indices=(
            "Dans `actualiser`, écrivez le coût total, avec `curseur.value` pour coût d'un faux négatif.",
            'Après la fonction, `curseur.observe(actualiser, names="value")` la fait appeler à chaque déplacement.',
            "Il reste à écrire `reponse = ipywidgets.VBox([curseur, resultat])`.",
        ),
        corrige="Le coût total est une droite : {fp} × {cout_fp} = 55 € au départ, puis {fn} € de plus à chaque cran. `observe` reçoit la fonction elle-même, sans parenthèses : c'est le curseur qui l'appellera.",
        bravo="Placez le curseur sur 40 : vous retrouvez les 295 € de la facture de l'usine.",
    ),
    Calcul(
        id="point-de-bascule",
        plus_loin=True,
        titre="Trouver le point de bascule",
        etoiles=3,
        enonce="Deux tests de dépistage sont essayés sur les mêmes patients. Un faux positif entraîne un examen inutile, qui coûte {examen} €. Pour quel **coût d'un faux négatif**, en euros, les deux tests sont-ils à égalité ?",
        donnees=en_lignes(
            {
                "Test": ("A", "B"),
                "Faux négatifs": (_TEST_A.fn, _TEST_B.fn),
                "Faux positifs": (_TEST_A.fp, _TEST_B.fp),
            }
        ),
        chiffres=Bascule(a=_TEST_A, b=_TEST_B, examen=80),
        grandeur=Grandeur[Bascule](
            chiffres=Bascule,
            forme="exact",
            calcul=lambda c: c.examen * c.alertes / c.oublis,
            formules=_formules_de_la_bascule,
            chapitre=6,
            piste="En passant de B à A, combien d'oublis évite-t-on, et que paie-t-on en échange ?",
            pieges=(
                Piege(
                    RAPPORT,
                    lambda c: Rapport(c.alertes, c.oublis),
                    "c'est le *rapport* des deux coûts à l'égalité.",
                    "On demande des euros : que coûte un faux positif ?",
                ),
                Piege(
                    e.COUTS_ECHANGES,
                    lambda c: Rapport(c.examen * c.oublis, c.alertes),
                    "vous donnez le prix de l'examen aux faux *négatifs*.",
                ),
                Piege(
                    e.MOYEN_OU_TOTAL,
                    lambda c: c.examen * c.alertes,
                    "c'est le prix de tous les examens que A ajoute.",
                    "Sur combien d'oublis évités se répartit-il ?",
                ),
                Piege(
                    RAPPORT,
                    lambda c: 2 * c.examen,
                    "le rapport 2 ne valait que pour les deux classifieurs du magasin.",
                ),
                Piege(
                    e.SANS_PESER,
                    lambda c: c.examen,
                    "à coûts égaux, on ne fait que compter les erreurs, et B en commet moins.",
                ),
            ),
        ),
        indices=(
            "Appelez *x* le coût d'un faux négatif, et écrivez le coût total de chaque test.",
            "A évite {oublis} oublis, mais ajoute {alertes} examens inutiles. À l'égalité, ces oublis coûtent autant que ces examens.",
        ),
        corrige="A ajoute {alertes} faux positifs, et évite {oublis} faux négatifs. Les tests sont à égalité quand un oubli coûte {alertes} × {examen} / {oublis} = **{valeur}** €. Au-delà, A est le moins cher.",
        bravo="Inutile de savoir ce que coûte au juste un malade oublié : si c'est plus de 360 €, choisissez A.",
    ),
    poser(
        "cout_moyen",
        chiffres(_FILTRE, SITUATIONS["spam"], couts=MatriceCouts.binaire(fp=10, fn=1)),
        id="cout-par-courriel",
        plus_loin=True,
        etoiles=2,
        bravo="Ce coût sert à prévoir : sur 1 000 courriels semblables, attendez-vous à un total d'environ 352.",
    ),
    Calcul(
        id="gains-du-demarchage",
        plus_loin=True,
        titre="Compter les gains",
        etoiles=2,
        enonce="Un vendeur rend visite aux clients prédits acheteurs : VP = {vp}, FN = {fn}, FP = {fp} et VN = {vn}. Une visite coûte {visite} €, et une vente rapporte {vente} €, dont il faut déduire la visite. Sans visite, pas de vente. Posez au brouillon la matrice du comptable, puis donnez le **coût total, gains compris**, en euros.",
        chiffres=Tournee(m=_TOURNEE, situation=SITUATIONS["campagne"], visite=20, vente=90),
        grandeur=Grandeur[Tournee](
            chiffres=Tournee,
            forme="exact",
            calcul=_caisse,
            formules=_formules_de_la_caisse,
            chapitre=6,
            piste="Pour chaque case : la visite a-t-elle lieu ? Et la vente ? Comptez ce qui sort de la caisse, moins ce qui y entre.",
            pieges=(
                Piege(
                    SIGNE,
                    lambda c: -_caisse(c),
                    "c'est le *bénéfice*.",
                    "Quel est le signe d'un gain, quand on compte des coûts ?",
                ),
                Piege(
                    SIGNE,
                    lambda c: c.vp * (c.vente - c.visite) + c.fp * c.visite,
                    "une vente vous coûte de l'argent, au lieu d'en rapporter.",
                    "Comment écrit-on un gain dans une matrice des coûts ?",
                ),
                Piege(
                    DIAGONALE,
                    lambda c: _caisse(c) - c.vp * c.visite,
                    "vous ne payez pas la visite quand le client achète.",
                ),
                Piege(
                    DIAGONALE,
                    lambda c: c.fn * (c.vente - c.visite) + c.fp * c.visite,
                    "c'est le coût pondéré des *erreurs*, qui mesure l'écart à un classifieur parfait.",
                ),
                Piege(
                    e.COUT_OUBLIE,
                    lambda c: _caisse(c) - c.fp * c.visite,
                    "vous ne payez pas les visites inutiles.",
                ),
                Piege(DEUX_FOIS, lambda c: _caisse(c) + c.fn * (c.vente - c.visite), *_EN_DOUBLE),
                Piege(DEUX_FOIS, lambda c: _caisse(c) + c.fn * c.vente, *_EN_DOUBLE),
                Piege(
                    e.FP_FN,
                    lambda c: _caisse(c) + (c.fn - c.fp) * c.visite,
                    "vous faites payer une visite aux faux *négatifs*, et non aux faux positifs.",
                    "C'est la prédiction qui déclenche la visite. Qui est prédit acheteur ?",
                ),
            ),
        ),
        indices=(
            "Pour un client prédit non-acheteur, il n'y a ni visite ni vente : FN et VN coûtent 0.",
            "Pour les autres, la visite est toujours payée. Un vrai positif coûte {visite} − {vente}, un nombre négatif.",
        ),
        corrige="Un vrai positif coûte {visite} − {vente} = −70 €, et un faux positif {visite} €. Sans visite, rien n'entre ni ne sort. Le total est {vp} × (−70) + {fp} × {visite} = **{valeur}** € : un bénéfice.",
        bravo="Un coût négatif est un bénéfice. Les faux négatifs semblent gratuits, mais chacun prive le vendeur de 70 €.",
    ),
    Fonction(
        id="programmer-le-cout",
        plus_loin=True,
        titre="Programmer le coût",
        etoiles=3,
        enonce="Écrivez la fonction qui renvoie le **coût total**. Elle reçoit la matrice de confusion et la matrice des coûts : deux listes de lignes, de même taille. Il peut y avoir plus de deux classes, et des gains.",
        grandeur=Grandeur[DeuxMatrices](
            chiffres=DeuxMatrices,
            forme="exact",
            calcul=lambda c: int((c.n * c.prix).sum()),
            chapitre=6,
            piste="Chaque effectif se multiplie par le coût de la même ligne et de la même colonne.",
            pieges=(
                Piege(
                    e.COUTS_ECHANGES,
                    lambda c: int((c.n * c.prix.T).sum()),
                    "chaque erreur paie le prix de l'erreur symétrique.",
                ),
                Piege(
                    e.SANS_PESER,
                    lambda c: int(c.n.sum() - c.n.trace()),
                    "vous *comptez* les erreurs, comme si chacune coûtait 1.",
                ),
                Piege(
                    PRODUIT,
                    lambda c: int((c.n @ c.prix).sum()),
                    "c'est un produit matriciel, et non un produit case par case.",
                ),
                Piege(
                    e.MOYEN_OU_TOTAL,
                    lambda c: Rapport(int((c.n * c.prix).sum()), int(c.n.sum())),
                    "c'est le coût *moyen* par exemple.",
                    "On demande le total.",
                ),
                Piege(
                    DIAGONALE,
                    lambda c: int((c.n * c.prix).sum() - (c.n * c.prix).trace()),
                    "vous sautez la diagonale, qui peut porter des gains.",
                ),
                Piege(
                    e.COUT_OUBLIE,
                    lambda c: int((c.n * c.prix).trace()),
                    "vous ne lisez que la diagonale.",
                ),
                Piege(
                    PRODUIT,
                    lambda c: int(c.n.sum() * c.prix.sum()),
                    "vous multipliez chaque effectif par *tous* les coûts.",
                ),
                Piege(
                    e.COUT_OUBLIE,
                    lambda c: int((c.n * c.prix)[:2, :2].sum()),
                    "vous ne lisez que les deux premières classes.",
                    "Parcourez toutes les lignes, et toutes les cases de chacune.",
                ),
                Piege(
                    e.COUT_OUBLIE,
                    lambda c: int(c.n[0, 1] * c.prix[0, 1] + c.n[1, 0] * c.prix[1, 0]),
                    "vous ne faites payer que deux cases, FN et FP.",
                    "Avec des gains, ou avec plus de deux classes, toutes les cases comptent.",
                ),
            ),
        ),
        nom="cout_total",
        parametres=("effectifs", "couts"),
        essais=(
            _essai([[0, 0], [0, 0]], [[0, 1], [3, 0]]),
            _essai([[1, 0], [1, 2]], [[0, 2], [3, 0]]),
            _essai([[5, 1], [1, 2]], [[-2, 0], [3, 0]]),
            _essai([[4, 0, 1], [2, 3, 0], [0, 1, 5]], [[0, 1, 10], [1, 0, 1], [2, 5, 0]]),
            _essai([[45, 5], [10, 40]], [[0, 1], [3, 0]]),
        ),
        temoins=(
            _essai([[17, 3], [7, 29]], [[-5, 11], [2, 13]]),
            _essai([[19, 2, 5], [7, 23, 3], [11, 1, 13]], [[-3, 4, 17], [6, 1, 9], [2, 8, -7]]),
        ),
        corps="rangs = range(len(effectifs))\n"
        "return sum(effectifs[i][j] * couts[i][j] for i in rangs for j in rangs)",
        indices=(
            "`effectifs[i][j]` compte les exemples de la ligne `i` et de la colonne `j`. Chacun coûte `couts[i][j]`.",
            "Emboîtez deux boucles sur `range(len(effectifs))`, et additionnez les produits, diagonale comprise.",
        ),
        corrige="On multiplie case par case, puis on additionne tout. La diagonale n'a rien de particulier : ses coûts sont seulement nuls, le plus souvent.",
        bravo="C'est le calcul de `m.cout` : tapez `MatriceConfusion.cout??` dans une cellule pour comparer.",
    ),
)
