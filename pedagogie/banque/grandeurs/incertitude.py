"""Ce que vaut un chiffre mesuré sur un échantillon."""

from dataclasses import dataclass
from math import ceil, comb, sqrt
from typing import Any

from ...exercices.calculs.terme import Terme
from ...exercices.chiffres import Chiffres, Comptes
from ...exercices.grandeur import Grandeur, Piege, Rapport
from ...exercices.verdict import Erreur
from ...proportion import Proportion
from .. import erreurs as e

# fmt: off
MAUVAIS_EFFECTIF = Erreur("mauvais-effectif", "Une marge calculée sur le mauvais effectif", 8)
RACINE = Erreur("racine-oubliee", "La racine carrée oubliée dans la marge", 8)
LARGEUR = Erreur("marge-ou-largeur", "La marge confondue avec son double ou sa moitié", 8)
WALD = Erreur("marge-approchee", "La marge approchée employée sur trop peu d'exemples", 8)
AUTRE_BORNE = Erreur("autre-borne", "Une valeur prise pour la borne demandée", 8)
AUTRE_METHODE = Erreur("autre-intervalle", "Un autre intervalle que celui de Wilson", 8)
ECART = Erreur("ecart-ou-desaccords", "L'écart des succès pris pour les désaccords", 8)
ACCORDS = Erreur("accords-comptes", "Des exemples comptés alors qu'ils ne départagent rien", 8)
UN_SEUL_COTE = Erreur("un-seul-cote", "Un seul des deux classifieurs pris en compte", 8)
CAS_EXTREMES = Erreur("cas-extremes", "Les cas plus extrêmes oubliés dans la p-valeur", 8)
P_VALEUR = Erreur("sens-de-la-p-valeur", "Une p-valeur mal interprétée", 8)
FUITE = Erreur("fuite", "Une fuite de données mal repérée", 10)
# fmt: on

_Z = 1.96


@dataclass(frozen=True, kw_only=True)
class Echantillon(Chiffres):
    succes: int
    total: int

    def quantites(self) -> list[Terme]:
        succes, total = (
            Terme(self.succes, "les succès"),
            Terme(self.total, "le nombre {individus:de}"),
        )
        echecs = (total - succes).nommer("les échecs")
        return [succes, total, echecs, (succes / total).nommer("le taux mesuré")]


@dataclass(frozen=True, kw_only=True)
class MargeVisee(Chiffres):
    """La marge et la prévalence doivent donner un nombre entier d'exemples."""

    marge: float
    prevalence: float = 1


@dataclass(frozen=True, kw_only=True)
class Duel(Chiffres):
    """Les exemples, comptés selon celui des deux classifieurs qui les classe bien."""

    les_deux: int
    a_seul: int
    b_seul: int
    aucun: int

    @property
    def total(self) -> int:
        return self.les_deux + self.desaccords + self.aucun

    @property
    def desaccords(self) -> int:
        return self.a_seul + self.b_seul

    @property
    def succes_a(self) -> int:
        return self.les_deux + self.a_seul

    @property
    def succes_b(self) -> int:
        return self.les_deux + self.b_seul

    @property
    def duels(self) -> Terme:
        a = Terme(self.a_seul, "les {individus} où A est seul à avoir raison")
        b = Terme(self.b_seul, "les {individus} où B est seul à avoir raison")
        return (a + b).nommer("les désaccords")

    def quantites(self) -> list[Terme]:
        a, b = self.duels.termes
        les_deux = Terme(self.les_deux, "les {individus} où tous deux ont raison")
        aucun = Terme(self.aucun, "les {individus} où tous deux se trompent")
        total = (les_deux + a + b + aucun).nommer("l'ensemble des {individus}")
        return [
            *(a, b, les_deux, aucun, self.duels),
            (les_deux + a).nommer("les succès de A"),
            (les_deux + b).nommer("les succès de B"),
            (aucun + b).nommer("les échecs de A"),
            (aucun + a).nommer("les échecs de B"),
            (les_deux + aucun).nommer("les {individus} où A et B sont d'accord"),
            total,
            (self.duels / total).nommer("la part des désaccords"),
            (Terme(abs(self.a_seul - self.b_seul)) / total).nommer(
                "l'écart entre les deux taux de succès"
            ),
        ]


def duel(les_deux: int, a_seul: int, b_seul: int, aucun: int) -> Duel:
    return Duel(les_deux=les_deux, a_seul=a_seul, b_seul=b_seul, aucun=aucun)


def _marge(p: float, n: int, z: float = _Z) -> float:
    return z * sqrt(p * (1 - p) / n)


def _taille(marge: float, prevalence: float = 1, z: float = 2) -> int:
    """Au pire, pour un taux de 50 % ; avec z = 2, c'est la règle 1 / marge²."""
    return ceil(round((z / 2 / marge) ** 2 / prevalence, 6))


def _issues(c: Duel) -> int:
    """Les suites de pile ou face où le perdant ne gagne pas plus de désaccords qu'ici."""
    return sum(comb(c.desaccords, k) for k in range(min(c.a_seul, c.b_seul) + 1))


def _binomial(k: int, n: int) -> float | None:
    """La p-valeur de k succès sur n lancers, dans les deux sens."""
    return (
        min(1, 2 * sum(comb(n, i) for i in range(min(k, n - k) + 1)) / 2**n) if n < 1000 else None
    )


def _clopper_pearson(c: Echantillon) -> float:
    """Le taux sous lequel autant de succès, ou plus, ont moins de 2,5 % de chances d'arriver."""
    bas, haut = 0.0, 1.0
    for _ in range(50):
        t, n = (bas + haut) / 2, c.total
        chances = sum(comb(n, k) * t**k * (1 - t) ** (n - k) for k in range(c.succes, n + 1))
        bas, haut = (t, haut) if chances < 0.025 else (bas, t)
    return bas


def _formules_de_la_marge(c: Comptes) -> list[Terme]:
    t, n = c.t.rappel, c.t.positifs
    ecart_type = (t * (1 - t) / n) ** 0.5
    return [_Z * ecart_type, _Z * (t * c.t.manques / n) ** 0.5, 2 * ecart_type]


def _formules_de_la_taille(c: MargeVisee) -> list[Terme]:
    marge = Terme(c.marge, "la marge")
    tailles = [1 / marge**2, (1 / marge) ** 2]
    if c.prevalence == 1:
        return tailles
    prevalence = Terme(c.prevalence, "la prévalence")
    return [taille.nommer("le nombre de positifs qu'il faut") / prevalence for taille in tailles]


def _formules_de_la_p_valeur(c: Duel) -> list[Terme]:
    if c.a_seul == c.b_seul:
        return []
    issues = Terme(_issues(c), "les suites où le perdant gagne aussi peu de lancers, ou moins")
    suites = (Terme(2, constante=True) ** c.duels).nommer("toutes les suites de lancers possibles")
    return [2 * issues / suites]


_REGLE = "Servez-vous de la règle : marge ≈ 1/√*n*."

GRANDEURS: dict[str, Grandeur[Any]] = {
    "marge_du_rappel": Grandeur(
        chiffres=Comptes,
        forme="part",
        calcul=lambda c: _marge(c.m.rappel, c.vp + c.fn),
        formules=_formules_de_la_marge,
        approchees=lambda c: [_marge(c.m.rappel, c.vp + c.fn, 2)],
        chapitre=8,
        titre="La marge d'un rappel",
        demande="Calculez la **marge d'erreur du rappel**, à 95 %, avec la formule approchée 1,96 × √(*t* × (1 − *t*) / *n*).",
        piste="Écrivez le rappel comme une fraction : sa valeur est *t*, son dénominateur est *n*.",
        indices=(
            "Sur quels {individus} le rappel est-il mesuré ? Eux seuls comptent dans *n*.",
            "Le rappel vaut {m.rappel:/}. En Python, la racine carrée de `x` s'écrit `x ** 0.5`.",
        ),
        corrige="Le rappel vaut {m.rappel} : il ne repose que sur {m.rappel.denominateur} {individus}. La marge vaut 1,96 × √({m.rappel:3} × (1 − {m.rappel:3}) / {m.rappel.denominateur}), soit **{valeur:3}**.",
        pieges=(
            Piege(
                MAUVAIS_EFFECTIF,
                lambda c: _marge(c.m.rappel, c.total),
                "vous prenez pour *n* tous les {individus}. Or les négatifs n'apprennent rien sur le rappel.",
            ),
            Piege(
                RACINE,
                lambda c: _marge(c.m.rappel, c.vp + c.fn) ** 2 / _Z,
                "il manque la racine carrée.",
                "En Python, la racine carrée de `x` s'écrit `x ** 0.5`.",
            ),
            Piege(
                LARGEUR,
                lambda c: _marge(c.m.rappel, c.vp + c.fn, 1),
                "il manque le facteur 1,96.",
                "Sans lui, l'intervalle ne contiendrait le vrai taux que deux fois sur trois.",
            ),
            Piege(
                LARGEUR,
                lambda c: 2 * _marge(c.m.rappel, c.vp + c.fn),
                "c'est la largeur de tout l'intervalle.",
                "La marge se compte d'un seul côté du taux mesuré.",
            ),
            Piege(
                e.AUTRE_MESURE,
                lambda c: c.m.rappel,
                "c'est le rappel lui-même.",
                "Reportez-le dans la formule, à la place de *t*.",
            ),
            Piege(
                AUTRE_BORNE,
                lambda c: c.m.rappel - _marge(c.m.rappel, c.vp + c.fn),
                "c'est la borne basse de l'intervalle.",
                "La marge est ce que vous avez retranché au rappel.",
            ),
            Piege(
                AUTRE_BORNE,
                lambda c: c.m.rappel + _marge(c.m.rappel, c.vp + c.fn),
                "c'est la borne haute de l'intervalle.",
                "La marge est ce que vous avez ajouté au rappel.",
            ),
        ),
    ),
    "borne_de_wilson": Grandeur(
        chiffres=Echantillon,
        forme="part",
        calcul=lambda c: Proportion(c.succes, c.total).intervalle()[0],
        chapitre=8,
        titre="Au pire, combien ?",
        demande="Un classifieur obtient {succes} succès sur {total} {individus}. Calculez la **borne basse** de l'intervalle de Wilson à 95 % de son taux de succès.",
        piste='Formez la `Proportion` des succès, puis demandez son `intervalle()`. Avec SciPy, précisez `method="wilson"`.',
        indices=(
            "Après `from pedagogie import Proportion`, une proportion s'écrit `Proportion(partie, tout)`.",
            "`Proportion({succes}, {total}).intervalle()` donne les deux bornes, la plus basse d'abord.",
        ),
        corrige="`Proportion({succes}, {total}).intervalle()[0]` donne **{valeur:%}**. Un vrai taux aussi bas reste compatible avec ce résultat.",
        pieges=(
            Piege(
                WALD,
                lambda c: c.succes / c.total - _marge(c.succes / c.total, c.total),
                "c'est le taux moins la marge *approchée*, trop optimiste sur si peu d'échecs.",
            ),
            Piege(
                AUTRE_METHODE,
                lambda c: _clopper_pearson(c) if c.total <= 500 else None,
                "c'est la borne de Clopper-Pearson, que SciPy donne par défaut, et non celle de Wilson.",
            ),
            Piege(
                AUTRE_BORNE,
                lambda c: Proportion(c.succes, c.total).intervalle()[1],
                "c'est la borne *haute*.",
                "En Python, le premier élément d'un couple porte le numéro 0.",
            ),
            Piege(
                AUTRE_BORNE,
                lambda c: Rapport(c.succes, c.total),
                "c'est le taux mesuré. Le vrai taux peut être plus bas.",
            ),
            Piege(
                AUTRE_BORNE,
                lambda c: Proportion(c.total - c.succes, c.total).intervalle()[0],
                "c'est la borne basse du taux d'*erreur*.",
            ),
            *(
                Piege(
                    AUTRE_METHODE,
                    calcul,
                    "c'est la borne pour un autre niveau de confiance que 95 %.",
                )
                for calcul in (
                    lambda c: Proportion(c.succes, c.total).intervalle(0.9)[0],
                    lambda c: Proportion(c.succes, c.total).intervalle(0.99)[0],
                )
            ),
            Piege(
                MAUVAIS_EFFECTIF,
                lambda c: (
                    Proportion(round(100 * c.succes / c.total), 100).intervalle()[0]
                    if c.total != 100
                    else None
                ),
                "c'est la borne qu'on aurait sur 100 exemples, et il y en a {total}.",
            ),
            Piege(
                WALD,
                lambda c: c.succes / c.total - 1 / sqrt(c.total),
                "c'est le taux moins 1/√*n*, une marge approchée qui ne vaut pas sur si peu d'exemples.",
            ),
            Piege(
                WALD,
                lambda c: _marge(c.succes / c.total, c.total),
                "c'est la marge *approchée*, et non une borne de Wilson.",
            ),
        ),
    ),
    "taille_du_test": Grandeur(
        chiffres=MargeVisee,
        forme="exact",
        calcul=lambda c: _taille(c.marge),
        approchees=lambda c: [_taille(c.marge, z=_Z)],
        formules=_formules_de_la_taille,
        chapitre=8,
        titre="Combien d'exemples ?",
        demande="Vous voulez connaître un taux de succès avec une marge d'au plus {marge:%}. **Combien d'exemples** faut-il dans le jeu de test ? "
        + _REGLE,
        piste="Écrivez {marge} = 1/√*n*, puis isolez *n*.",
        indices=("La marge s'écrit {marge}. Que vaut alors √*n* ?", "Élevez ce nombre au carré."),
        corrige="De {marge} = 1/√*n*, on tire *n* = 1 / {marge}², soit **{valeur} exemples**.",
        pieges=(
            Piege(
                RACINE,
                lambda c: 1 / c.marge,
                "c'est √*n*, et non *n*.",
                "Comment se défait une racine carrée ?",
            ),
            Piege(
                LARGEUR,
                lambda c: _taille(c.marge / 2),
                "c'est la taille qui donne un intervalle *large* de {marge:%}, donc une marge deux fois plus petite.",
            ),
            Piege(
                LARGEUR,
                lambda c: _taille(2 * c.marge),
                "avec cette taille, la marge serait deux fois trop grande.",
            ),
        ),
    ),
    "taille_pour_le_rappel": Grandeur(
        chiffres=MargeVisee,
        forme="exact",
        calcul=lambda c: _taille(c.marge, c.prevalence),
        formules=_formules_de_la_taille,
        approchees=lambda c: [
            _taille(c.marge, c.prevalence, _Z),
            round(_taille(c.marge, z=_Z) / c.prevalence),
        ],
        chapitre=8,
        titre="Mesurer un rappel quand les positifs sont rares",
        demande="Les positifs forment {prevalence:%} des {individus}. Vous voulez connaître le **rappel** avec une marge d'au plus {marge:%}. **Combien {individus:de}**, tirés au hasard, faut-il prévoir dans le jeu de test ? "
        + _REGLE,
        piste="Cherchez d'abord combien il faut de positifs, puis combien {individus:de} il faut tirer pour les trouver.",
        indices=(
            "Pour le rappel, *n* ne compte que les positifs.",
            "Il faut 1 / {marge}² positifs, et ils ne forment que {prevalence:%} du jeu de test.",
        ),
        corrige=lambda c: (
            f"Il faut 1 / {{marge}}² = {_taille(c.marge)} positifs. Comme ils forment {{prevalence:%}} des {{individus}}, "
            f"il faut en prévoir {_taille(c.marge)} / {{prevalence}}, soit **{{valeur}} {{individus}}**."
        ),
        pieges=(
            Piege(
                MAUVAIS_EFFECTIF,
                lambda c: _taille(c.marge),
                "c'est le nombre de *positifs* qu'il faut.",
                "Combien {individus:de} faut-il tirer pour en trouver autant ?",
            ),
            Piege(
                RACINE,
                lambda c: 1 / c.marge / c.prevalence,
                "vous prenez 1 / marge pour *n*, alors que c'est √*n*.",
            ),
            Piege(
                e.RENVERSE,
                lambda c: _taille(c.marge) * c.prevalence,
                "vous *multipliez* par la prévalence.",
                "Plus les positifs sont rares, plus le jeu de test doit être grand.",
            ),
        ),
    ),
    "desaccords": Grandeur(
        chiffres=Duel,
        forme="exact",
        calcul=lambda c: c.desaccords,
        formules=lambda c: [c.duels],
        comptes=True,
        chapitre=8,
        titre="Ce qui départage deux classifieurs",
        demande="Sur les mêmes {total} {individus}, A obtient {succes_a} succès et B en obtient {succes_b}. Tous deux ont raison sur {les_deux} {individus}. Sur combien {individus:de} **un seul des deux** a-t-il raison ?",
        piste="Dressez le tableau qui croise « A a raison ou se trompe » et « B a raison ou se trompe ».",
        indices=(
            "Parmi les {succes_a} succès de A, combien ne sont pas des succès de B ?",
            "Faites de même pour B, puis additionnez.",
        ),
        corrige="A est seul à avoir raison {succes_a} − {les_deux} = {a_seul} fois, et B {succes_b} − {les_deux} = {b_seul} fois. Cela fait **{valeur} désaccords**, les seuls {individus} que regarde le test de McNemar.",
        pieges=(
            Piege(
                ECART,
                lambda c: abs(c.a_seul - c.b_seul),
                "c'est l'écart entre les deux nombres de succès. Or chacun réussit des {individus} que l'autre manque.",
            ),
            Piege(
                ACCORDS,
                lambda c: c.total - c.les_deux,
                "vous comptez aussi les {individus} où *tous deux* se trompent.",
            ),
            Piege(
                ACCORDS,
                lambda c: c.total - c.aucun,
                "vous comptez aussi les {individus} où *tous deux* ont raison.",
            ),
            Piege(
                ACCORDS,
                lambda c: c.desaccords + 2 * c.aucun,
                "vous additionnez tous les échecs de A et de B, même ceux qu'ils ont en commun.",
            ),
            Piege(
                ACCORDS,
                lambda c: c.aucun,
                "c'est le nombre {individus:de} où tous deux se trompent.",
            ),
            Piege(
                UN_SEUL_COTE,
                lambda c: c.a_seul,
                "vous ne comptez que les {individus} où A est seul à avoir raison.",
                "Il arrive aussi que B soit seul à avoir raison.",
            ),
            Piege(
                UN_SEUL_COTE,
                lambda c: c.b_seul,
                "vous ne comptez que les {individus} où B est seul à avoir raison.",
                "Il arrive aussi que A soit seul à avoir raison.",
            ),
        ),
    ),
    "p_valeur": Grandeur(
        chiffres=Duel,
        forme="part",
        calcul=lambda c: Rapport(min(2 * _issues(c), 2**c.desaccords), 2**c.desaccords),
        formules=_formules_de_la_p_valeur,
        chapitre=8,
        titre="Le test de McNemar, à la main",
        demande="Sur {total} {individus}, A est seul à avoir raison {a_seul} fois, et B {b_seul} fois. Calculez la **p-valeur** du test exact de McNemar.",
        piste="Jouez les {desaccords} désaccords à pile ou face : quelle part des suites possibles est au moins aussi déséquilibrée, dans un sens ou dans l'autre ?",
        indices=(
            "Seuls comptent les {desaccords} désaccords. Combien y a-t-il de suites de {desaccords} lancers ?",
            "Comptez les suites où le perdant gagne aussi peu de lancers qu'ici, *ou moins encore*.",
            "Doublez ce compte, car le déséquilibre aurait pu favoriser l'autre classifieur.",
        ),
        corrige=lambda c: (
            f"Il y a {2**c.desaccords} suites de {{desaccords}} lancers. Dans {_issues(c)} d'entre elles, le perdant fait aussi mal ou pire, avec au plus {min(c.a_seul, c.b_seul)} sur {{desaccords}} ; "
            "il y en a autant dans l'autre sens. La p-valeur vaut {valeur:/}, soit **{valeur:3}**."
        ),
        pieges=(
            Piege(
                UN_SEUL_COTE,
                lambda c: Rapport(_issues(c), 2**c.desaccords),
                "vous ne comptez le déséquilibre que dans un sens.",
                "Le hasard aurait aussi bien pu favoriser l'autre classifieur.",
            ),
            *(
                Piege(
                    CAS_EXTREMES,
                    calcul,
                    "vous ne comptez que ce partage-là.",
                    "La p-valeur compte aussi les partages encore plus déséquilibrés, dans les deux sens.",
                )
                for calcul in (
                    lambda c: Rapport(2 * comb(c.desaccords, c.a_seul), 2**c.desaccords),
                    lambda c: Rapport(comb(c.desaccords, c.a_seul), 2**c.desaccords),
                )
            ),
            Piege(
                P_VALEUR,
                lambda c: Rapport(min(c.a_seul, c.b_seul), c.desaccords),
                "c'est la part des désaccords que gagne le perdant, et non la probabilité d'un tel partage.",
            ),
            Piege(
                P_VALEUR,
                lambda c: Rapport(max(c.a_seul, c.b_seul), c.desaccords),
                "c'est la part des désaccords que gagne le vainqueur, et non la probabilité d'un tel partage.",
            ),
            *(
                Piege(
                    ACCORDS,
                    calcul,
                    "vous jouez à pile ou face les {total} {individus}, alors que seuls les désaccords départagent A et B.",
                )
                for calcul in (
                    lambda c: _binomial(c.a_seul, c.total),
                    lambda c: _binomial(c.b_seul, c.total),
                    lambda c: _binomial(c.desaccords, c.total),
                )
            ),
            Piege(
                P_VALEUR,
                lambda c: Rapport((c.a_seul - c.b_seul) ** 2, c.desaccords),
                "c'est la statistique du khi-deux, qui sert au test approché, et non une probabilité.",
            ),
            *(
                Piege(
                    CAS_EXTREMES,
                    calcul,
                    "vous ne comptez que le partage où le même classifieur gagne *tous* les désaccords.",
                )
                for calcul in (
                    lambda c: Rapport(2, 2**c.desaccords) if c.a_seul and c.b_seul else None,
                    lambda c: Rapport(1, 2**c.desaccords) if c.a_seul and c.b_seul else None,
                )
            ),
            Piege(
                P_VALEUR,
                lambda c: 1 - 2 * _issues(c) / 2**c.desaccords,
                "c'est 1 moins la p-valeur, la probabilité d'un partage *plus équilibré*.",
            ),
        ),
    ),
}
