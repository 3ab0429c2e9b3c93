"""Deux groupes, deux matrices : l'écart d'une mesure, et ce que la prévalence impose."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from markupsafe import Markup

from ...affichage.francais import rediger
from ...affichage.tableaux import tableau
from ...exercices.calculs.terme import Terme, somme
from ...exercices.chiffres import Chiffres
from ...exercices.grandeur import Grandeur, Piege
from ...exercices.verdict import Erreur
from ...groupes import Groupes
from ...mesures import CASES, MESURES
from .. import erreurs as e

# fmt: off
AUTRE_CRITERE = Erreur("autre-critere", "Un critère d'égalité pris pour un autre", 11)
UN_SEUL_GROUPE = Erreur("un-seul-groupe", "Le taux d'un seul groupe à la place d'un écart", 11)
GROUPES_MELES = Erreur("groupes-meles", "Les groupes réunis au lieu d'être séparés", 11)
AUTRE_GROUPE = Erreur("autre-groupe", "Un groupe pris pour l'autre", 11)
EFFECTIFS_COMPARES = Erreur("effectifs-compares", "Des effectifs comparés à la place de taux", 11)
SANS_PREVALENCE = Erreur("groupe-sans-prevalence", "La prévalence du groupe négligée", 11)
# fmt: on

_CRITERES = ("taux_de_selection", "rappel", "taux_de_faux_positifs", "precision")
_TAUX = (*_CRITERES, "prevalence", "taux_de_faux_negatifs", "taux_de_succes")
_TOTAUX = {
    ("vp", "fn"): "tous les exemples réellement positifs",
    ("fp", "vn"): "tous les exemples réellement négatifs",
    ("vp", "fp"): "tous les exemples prédits positifs",
    ("fn", "vn"): "tous les exemples prédits négatifs",
    ("vp", "fn", "fp", "vn"): "l'ensemble des exemples",
}


@dataclass(frozen=True, kw_only=True)
class DeuxGroupes(Chiffres):
    groupes: Groupes

    @property
    def noms(self) -> list[str]:
        return list(map(str, self.groupes))

    @property
    def donnees(self) -> Markup:
        """Une matrice par groupe."""
        return Markup().join(
            tableau(
                m,
                "aucune",
                sigles=False,
                titre=rediger(
                    "Groupe « {nom} » ; classe positive : **{p}**", nom=str(nom), p=str(m.positive)
                ),
            )
            for nom, m in self.groupes.items()
        )

    def taux(self, mesure: str) -> list[Terme]:
        """La mesure dans chaque groupe, écrite avec les cases qui la composent."""
        m = MESURES[mesure]
        return [
            (self._somme(rang, m.numerateur) / self._somme(rang, m.denominateur)).nommer(
                _du_groupe(m.avec_article, rang)
            )
            for rang in range(len(self._cases))
        ]

    def _somme(self, rang: int, sigles: Sequence[str]) -> Terme:
        total = somme(self._cases[rang][sigle] for sigle in sigles)
        sens = _TOTAUX.get(tuple(sigle for sigle in CASES if sigle in sigles))
        return total.nommer(_du_groupe(sens, rang)) if sens else total

    @cached_property
    def _cases(self) -> list[dict[str, Terme]]:
        return [
            {
                s: Terme(getattr(m, s), _du_groupe(f"les {case.pluriel}", rang))
                for s, case in CASES.items()
            }
            for rang, m in enumerate(self.groupes.values())
        ]

    def quantites(self) -> list[Terme]:
        termes = [terme for mesure in _TAUX for terme in self.taux(mesure)]
        for rang, cases in enumerate(self._cases):
            fausses = cases["fp"] / self._somme(rang, ("vp", "fp"))
            termes += [*cases.values(), *(self._somme(rang, sigles) for sigles in _TOTAUX)]
            termes.append(fausses.nommer(_du_groupe("la part de fausses alertes", rang)))
        return termes


def _du_groupe(sens: str, rang: int) -> str:
    return f"{sens} du groupe « {{noms[{rang}]}} »"


def _ecart(nom: str) -> Grandeur[DeuxGroupes]:
    mesure = MESURES[nom]

    def parts(c: DeuxGroupes) -> list[Any]:
        return [getattr(m, nom) for m in c.groupes.values()]

    def autre_mesure(autre: str) -> Piege[DeuxGroupes]:
        explication = f"c'est l'écart pour {MESURES[autre].article} **{MESURES[autre].nom}**, {MESURES[autre].sens}."
        return Piege(AUTRE_CRITERE, lambda c: c.groupes.ecart(autre), explication)

    def un_seul(rang: int) -> Piege[DeuxGroupes]:
        explication = f"c'est {mesure.avec_article} du seul groupe « {{noms[{rang}]}} »."
        return Piege(
            UN_SEUL_GROUPE,
            lambda c: parts(c)[rang],
            explication,
            "Faites de même pour l'autre groupe, puis soustrayez.",
        )

    def corrige(c: DeuxGroupes) -> str:
        a, b = parts(c)
        return f"La formule est {mesure.formule}. Elle donne {a} dans le groupe « {{noms[0]}} », et {b} dans le groupe « {{noms[1]}} ». L'écart est de **{{valeur:3}}**."

    return Grandeur(
        chiffres=DeuxGroupes,
        forme="part",
        calcul=lambda c: c.groupes.ecart(nom),
        formules=lambda c: [max(c.taux(nom), key=_valeur) - min(c.taux(nom), key=_valeur)],
        approchees=lambda c: [abs(round(parts(c)[0], n) - round(parts(c)[1], n)) for n in (2, 3)],
        chapitre=11,
        titre=f"Deux groupes : {mesure.avec_article}",
        demande=f"Calculez {mesure.article} **{mesure.nom}** de chaque groupe. Quel est leur **écart**, le plus grand moins le plus petit ?",
        piste=f"Dans chaque matrice, cherchez {mesure.sens}.",
        indices=(
            f"{mesure.avec_article.capitalize()} est {mesure.sens}.",
            f"Calculez {mesure.formule} dans chaque matrice, puis soustrayez.",
        ),
        corrige=corrige,
        pieges=(
            *(autre_mesure(autre) for autre in _CRITERES if autre != nom),
            un_seul(0),
            un_seul(1),
            Piege(
                GROUPES_MELES,
                lambda c: (
                    sum(p.numerateur for p in parts(c)) / sum(p.denominateur for p in parts(c))
                ),
                f"c'est {mesure.avec_article} des deux groupes réunis, qui cache leur différence.",
            ),
            Piege(
                EFFECTIFS_COMPARES,
                lambda c: (
                    ecart
                    if (ecart := abs(parts(c)[0].numerateur - parts(c)[1].numerateur)) > 1
                    else None
                ),
                "vous comparez deux effectifs, alors que les groupes n'ont pas la même taille.",
            ),
        ),
    )


def _valeur(terme: Terme) -> float:
    return terme.valeur


@dataclass(frozen=True, kw_only=True)
class Contraintes(Chiffres):
    """Trois taux d'un groupe, qui imposent le quatrième."""

    prevalence: float
    rappel: float
    precision: float

    @property
    def vp(self) -> float:
        """Comme les deux suivants, pour 1 000 exemples."""
        return 1000 * self.prevalence * self.rappel

    @property
    def fp(self) -> float:
        return self.vp / self.precision - self.vp

    @property
    def sains(self) -> float:
        return 1000 * (1 - self.prevalence)

    def quantites(self) -> list[Terme]:
        p = Terme(self.prevalence, "la prévalence")
        rappel, precision = Terme(self.rappel, "le rappel"), Terme(self.precision, "la précision")
        negatifs = (1 - p).nommer("la part des négatifs")
        return [
            p,
            rappel,
            precision,
            negatifs,
            (1 - precision).nommer("la part des alertes qui sont fausses"),
        ]


def _chouldechova(c: Contraintes) -> list[Terme]:
    p, rappel, precision, negatifs, fausses = c.quantites()
    return [p / negatifs * fausses / precision * rappel]


GRANDEURS: dict[str, Grandeur[Any]] = {
    "ecart_de_selection": _ecart("taux_de_selection"),
    "ecart_de_rappel": _ecart("rappel"),
    "ecart_de_faux_positifs": _ecart("taux_de_faux_positifs"),
    "ecart_de_precision": _ecart("precision"),
    "faux_positifs_imposes": Grandeur(
        chiffres=Contraintes,
        forme="part",
        calcul=lambda c: c.fp / c.sains,
        formules=_chouldechova,
        chapitre=11,
        titre="Trois taux imposent le quatrième",
        demande="Dans un groupe, la prévalence est de {prevalence:%}. Le rappel y vaut {rappel:%}, et la précision {precision:%}. Quel est son **taux de faux positifs** ?",
        piste="Reconstruisez la matrice de 1 000 {individus} : les positifs, puis VP, puis FP.",
        indices=(
            "Sur 1 000 {individus}, la prévalence donne les positifs, et le rappel donne VP.",
            "La précision donne le nombre d'alertes : VP / précision. Celles qui ne sont pas des VP sont des FP.",
        ),
        corrige="Sur 1 000 {individus}, on compte {sains} négatifs, et VP = {vp}. Les alertes sont au nombre de {vp} / {precision}, d'où FP = {fp:1}. Le taux de faux positifs vaut {fp:1} / {sains}, soit **{valeur:%}**.",
        pieges=(
            Piege(
                e.LIGNE_COLONNE,
                lambda c: 1 - c.precision,
                "c'est 1 − précision, la part des *alertes* qui sont fausses. On demande une part des négatifs.",
            ),
            Piege(e.FP_FN, lambda c: 1 - c.rappel, "c'est 1 − rappel, le taux de faux *négatifs*."),
            Piege(
                SANS_PREVALENCE,
                lambda c: c.rappel * (1 - c.precision) / c.precision,
                "ce serait juste s'il y avait autant de positifs que de négatifs.",
            ),
            Piege(
                e.PAR_LE_TOTAL,
                lambda c: c.fp / 1000,
                "les faux positifs sont bien comptés, mais vous les divisez par *tous* les {individus}.",
            ),
            Piege(
                e.COMPLEMENT,
                lambda c: 1 - c.fp / c.sains,
                "c'est la spécificité, le complément du taux demandé.",
            ),
        ),
    ),
}
