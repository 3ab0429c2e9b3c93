"""Choisir un modèle : les plis, la grille, le candidat le moins cher, et les records."""

from dataclasses import dataclass
from typing import Any

from ...exercices.calculs.terme import Terme
from ...exercices.chiffres import Chiffres
from ...exercices.grandeur import Grandeur, Piege
from ...exercices.verdict import Erreur
from .. import erreurs as e

# fmt: off
PLI_APPRIS = Erreur("pli-appris", "Le pli mis de côté et les plis appris confondus", 10)
TEST_DANS_LES_PLIS = Erreur("test-dans-les-plis", "Le jeu de test laissé dans les plis", 10)
GRILLE = Erreur("grille-mal-comptee", "Les essais d'une grille mal dénombrés", 10)
CRITERE = Erreur("critere-du-choix", "Un modèle choisi sur un autre critère que le sien", 10)
RECORD = Erreur("record-pour-mesure", "Le meilleur de nombreux essais jugé comme un seul", 10)
AU_MOINS_UN = Erreur("au-moins-un", "La probabilité d'« au moins un » mal calculée", 10)
POIDS = Erreur("poids-ou-seuil", "Le poids d'une classe mal traduit en seuil", 10)
# fmt: on


@dataclass(frozen=True, kw_only=True)
class Plis(Chiffres):
    total: int
    test: int
    plis: int

    @property
    def reste(self) -> int:
        return self.total - self.test

    @property
    def pli(self) -> int:
        return self.reste // self.plis

    def quantites(self) -> list[Terme]:
        total, test = Terme(self.total, "tous les {individus}"), Terme(self.test, "le jeu de test")
        plis = Terme(self.plis, "le nombre de plis")
        reste = (total - test).nommer("les {individus} qui restent hors du test")
        pli = (reste / plis).nommer("la taille d'un pli")
        return [total, test, plis, reste, pli, (plis - 1).nommer("le nombre de plis appris")]


def _appris(c: Plis) -> list[Terme]:
    _, _, _, reste, pli, plis_appris = c.quantites()
    return [reste - pli, pli * plis_appris]


@dataclass(frozen=True, kw_only=True)
class Grille(Chiffres):
    profondeurs: int
    poids: int
    plis: int

    @property
    def candidats(self) -> int:
        return self.profondeurs * self.poids

    def quantites(self) -> list[Terme]:
        profondeurs = Terme(self.profondeurs, "le nombre de profondeurs")
        poids = Terme(self.poids, "le nombre de poids")
        candidats = (profondeurs * poids).nommer("le nombre de candidats")
        return [profondeurs, poids, candidats, Terme(self.plis, "le nombre de plis")]


def _apprentissages(c: Grille) -> list[Terme]:
    _, _, candidats, plis = c.quantites()
    return [candidats * plis + 1]


@dataclass(frozen=True, kw_only=True)
class Candidats(Chiffres):
    """Les erreurs de trois réglages, A, B et C, sur l'ensemble des plis."""

    fn: tuple[int, ...]
    fp: tuple[int, ...]
    prix_fn: int
    prix_fp: int

    def peser(self, prix_fn: int, prix_fp: int) -> list[int]:
        return [prix_fn * fn + prix_fp * fp for fn, fp in zip(self.fn, self.fp, strict=True)]

    @property
    def couts(self) -> list[int]:
        return self.peser(self.prix_fn, self.prix_fp)

    def cout_du_gagnant(self, prix_fn: int, prix_fp: int) -> int | None:
        """Le vrai coût du réglage que ces prix font choisir, si ce n'est pas le bon."""
        _, cout = min(zip(self.peser(prix_fn, prix_fp), self.couts, strict=True))
        return cout if cout > min(self.couts) else None

    def factures(self) -> list[Terme]:
        prix_fn = Terme(self.prix_fn, "le coût d'un faux négatif")
        prix_fp = Terme(self.prix_fp, "le coût d'un faux positif")
        return [
            (
                prix_fn * Terme(fn, f"les faux négatifs de {nom}")
                + prix_fp * Terme(fp, f"les faux positifs de {nom}")
            ).nommer(f"le coût de {nom}")
            for nom, fn, fp in zip("ABC", self.fn, self.fp, strict=True)
        ]

    def quantites(self) -> list[Terme]:
        termes = (terme for facture in self.factures() for terme in facture.parcourir())
        return list(dict.fromkeys(terme for terme in termes if terme.sens))


@dataclass(frozen=True, kw_only=True)
class Essais(Chiffres):
    essais: int
    chance: float

    @property
    def echec(self) -> float:
        return 1 - self.chance

    @property
    def aucun(self) -> float:
        return self.echec**self.essais

    def quantites(self) -> list[Terme]:
        chance = Terme(self.chance, "la probabilité qu'un modèle donné y arrive")
        echec = (1 - chance).nommer("la probabilité qu'un modèle donné échoue")
        return [Terme(self.essais, "le nombre de modèles"), chance, echec]


def _au_moins_un(c: Essais) -> list[Terme]:
    essais, _, echec = c.quantites()
    return [1 - (echec**essais).nommer("la probabilité que tous échouent")]


@dataclass(frozen=True, kw_only=True)
class Ponderation(Chiffres):
    positif: int
    negatif: int

    def quantites(self) -> list[Terme]:
        positif = Terme(self.positif, "le poids d'un positif")
        negatif = Terme(self.negatif, "le poids d'un négatif")
        return [positif, negatif, (positif + negatif).nommer("la somme des deux poids")]


def _seuil(c: Ponderation) -> list[Terme]:
    _, negatif, somme = c.quantites()
    return [negatif / somme]


GRANDEURS: dict[str, Grandeur[Any]] = {
    "exemples_appris": Grandeur(
        chiffres=Plis,
        forme="exact",
        calcul=lambda c: c.reste - c.pli,
        formules=_appris,
        chapitre=10,
        titre="Un tour de validation croisée",
        demande="Sur {total} {individus}, on en réserve {test} pour le jeu de test. Les autres servent à une validation croisée à {plis} plis. À chaque tour, sur combien {individus:de} le modèle **apprend**-il ?",
        piste="Ôtez le jeu de test, coupez le reste en plis, puis mettez un pli de côté.",
        indices=(
            "Le jeu de test n'entre dans aucun pli. Combien {individus:de} reste-t-il ?",
            "À chaque tour, le modèle apprend sur tous les plis, sauf un.",
        ),
        corrige="Il reste {reste} {individus}, soit {pli} par pli. Un pli est mis de côté : le modèle apprend sur {reste} − {pli} = **{valeur}** {individus}.",
        pieges=(
            Piege(
                PLI_APPRIS,
                lambda c: c.pli,
                "c'est la taille d'un seul pli, celui qui *juge* le modèle.",
                "Le modèle apprend sur tous les autres.",
            ),
            Piege(
                PLI_APPRIS,
                lambda c: c.reste,
                "ce sont tous les plis : il n'en resterait aucun pour juger le modèle.",
            ),
            Piege(
                TEST_DANS_LES_PLIS,
                lambda c: c.total - c.total / c.plis,
                "vos plis contiennent aussi le jeu de test, qui doit rester sous clé.",
            ),
            Piege(
                TEST_DANS_LES_PLIS,
                lambda c: c.total / c.plis,
                "c'est la taille qu'aurait un seul pli, si l'on y laissait le jeu de test.",
            ),
        ),
    ),
    "apprentissages": Grandeur(
        chiffres=Grille,
        forme="exact",
        calcul=lambda c: c.candidats * c.plis + 1,
        formules=_apprentissages,
        chapitre=10,
        titre="Le prix d'une grille",
        demande="Une grille croise {profondeurs} profondeurs d'arbre et {poids} poids pour la classe positive. Chaque combinaison passe une validation croisée à {plis} plis, puis la meilleure apprend une dernière fois, sur tous les plis. Combien d'**apprentissages** cela fait-il en tout ?",
        piste="Comptez les combinaisons, puis les tours de chacune, puis le dernier apprentissage.",
        indices=(
            "Chaque profondeur est essayée avec chaque poids.",
            "Une validation croisée fait un apprentissage par pli.",
        ),
        corrige="Il y a {profondeurs} × {poids} = {candidats} combinaisons, qui apprennent {plis} fois chacune. Avec le dernier apprentissage : {candidats} × {plis} + 1 = **{valeur}**.",
        pieges=(
            Piege(
                GRILLE,
                lambda c: c.candidats * c.plis,
                "il manque le dernier apprentissage, celui du gagnant.",
            ),
            Piege(
                GRILLE,
                lambda c: (c.profondeurs + c.poids) * c.plis + 1,
                "vous additionnez les deux listes, alors que *chaque* profondeur est essayée avec *chaque* poids.",
            ),
            Piege(
                GRILLE,
                lambda c: c.candidats + 1,
                "chaque combinaison n'apprend ici qu'une fois, et non une fois par pli.",
            ),
            Piege(
                PLI_APPRIS,
                lambda c: c.candidats * (c.plis - 1) + 1,
                "il y a autant de tours que de plis, car chacun est mis de côté une fois.",
            ),
        ),
    ),
    "cout_du_meilleur": Grandeur(
        chiffres=Candidats,
        forme="exact",
        calcul=lambda c: min(c.couts),
        formules=lambda c: [f for f in c.factures() if f.valeur == min(c.couts)],
        chapitre=10,
        titre="Choisir d'après le coût",
        demande="Un faux négatif coûte {prix_fn}, et un faux positif {prix_fp}. Voici les erreurs de trois réglages, sur l'ensemble des plis d'une validation croisée. Quel est le **coût total** de celui qu'il faut garder ?\n\n- A : {fn[0]} faux négatifs et {fp[0]} faux positifs.\n- B : {fn[1]} faux négatifs et {fp[1]} faux positifs.\n- C : {fn[2]} faux négatifs et {fp[2]} faux positifs.",
        piste="Calculez le coût de chacun des trois réglages, et gardez le plus petit.",
        indices=(
            "Le réglage qui se trompe le moins n'est pas toujours le moins cher.",
            "Pour chacun, calculez {prix_fn} × FN + {prix_fp} × FP.",
        ),
        corrige="Avec {prix_fn} × FN + {prix_fp} × FP, A coûte {couts[0]}, B coûte {couts[1]} et C coûte {couts[2]}. On garde le moins cher : **{valeur}**.",
        pieges=(
            Piege(
                CRITERE,
                lambda c: c.cout_du_gagnant(1, 1),
                "c'est le coût du réglage qui se *trompe* le moins. Un autre est moins cher.",
            ),
            Piege(
                CRITERE,
                lambda c: c.cout_du_gagnant(1, 0),
                "c'est le coût du réglage qui a le moins de faux négatifs. Ses faux positifs se paient aussi.",
            ),
            Piege(
                e.COUTS_ECHANGES,
                lambda c: min(c.peser(c.prix_fp, c.prix_fn)),
                "c'est le plus petit total quand les deux coûts sont échangés.",
            ),
            Piege(
                e.SANS_PESER,
                lambda c: min(c.peser(1, 1)),
                "c'est le plus petit *nombre* d'erreurs, sans leurs coûts.",
            ),
        ),
    ),
    "chance_d_un_record": Grandeur(
        chiffres=Essais,
        forme="part",
        calcul=lambda c: 1 - c.aucun,
        formules=_au_moins_un,
        chapitre=10,
        titre="Un record par hasard",
        demande="Un modèle qui répond au hasard a {chance:%} de chances d'atteindre le taux que vous visez. Vous en essayez {essais}, indépendants les uns des autres. Quelle est la probabilité qu'**au moins un** l'atteigne ? Une puissance s'écrit `**`.",
        piste="Cherchez d'abord la probabilité que tous échouent.",
        indices=(
            "« Au moins un réussit » est le contraire de « tous échouent ».",
            "Chacun échoue avec la probabilité {echec}. Pour des essais indépendants, ces probabilités se multiplient.",
        ),
        corrige="Tous échouent avec la probabilité {echec} à la puissance {essais}, soit {aucun:3}. Au moins un réussit dans tous les autres cas : **{valeur:%}**.",
        pieges=(
            Piege(
                RECORD,
                lambda c: c.chance,
                "c'est la chance d'un seul modèle, désigné d'avance. Vous en essayez {essais}.",
            ),
            Piege(
                AU_MOINS_UN,
                lambda c: c.essais * c.chance,
                "additionner les chances compte plusieurs fois les cas où plusieurs modèles réussissent.",
            ),
            Piege(
                AU_MOINS_UN,
                lambda c: c.chance**c.essais,
                "c'est la probabilité que *tous* l'atteignent, alors qu'un seul suffit.",
            ),
            Piege(
                e.COMPLEMENT,
                lambda c: c.aucun,
                "c'est la probabilité que *tous* échouent.",
                "On demande celle du cas contraire.",
            ),
        ),
    ),
    "seuil_equivalent": Grandeur(
        chiffres=Ponderation,
        forme="part",
        calcul=lambda c: c.negatif / (c.positif + c.negatif),
        formules=_seuil,
        chapitre=10,
        titre="Un poids, ou un seuil",
        demande="Une collègue donne le poids {positif} aux {positifs} et le poids {negatif} aux {negatifs}, puis coupe à 0,5. Votre modèle, sans poids, est bien calibré. À quel **seuil** prend-il à peu près les mêmes décisions ?",
        piste="Le poids d'une classe est le coût d'une erreur sur cette classe : reprenez le seuil du chapitre 7.",
        indices=(
            "Se tromper sur un positif, c'est un faux négatif : il coûte ici {positif}.",
            "Le seuil de moindre coût est le coût d'un faux positif, divisé par la somme des deux coûts.",
        ),
        corrige="Un faux négatif pèse {positif}, et un faux positif {negatif}. Le seuil vaut {negatif} / ({negatif} + {positif}), soit **{valeur:3}**.",
        pieges=(
            Piege(
                e.COUTS_ECHANGES,
                lambda c: c.positif / (c.positif + c.negatif),
                "les deux poids sont **échangés**. Un seuil si haut donne *moins* d'alertes, alors que le poids des positifs en fait donner davantage.",
            ),
            Piege(
                POIDS,
                lambda c: c.negatif / c.positif,
                "c'est le rapport des deux poids, et non la part de l'un dans leur somme.",
            ),
            Piege(
                POIDS,
                lambda c: 0.5,
                "c'est le seuil de votre collègue, dont les scores sont gonflés par les poids.",
            ),
        ),
    ),
}
