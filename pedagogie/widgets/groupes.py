"""Un seuil par groupe : chaque égalité que l'on obtient en défait une autre."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from .. import donnees
from .._entrees.refus import Refus
from ..affichage.francais import rediger
from ..groupes import Groupes
from ..scores import Scores
from .chargement import en_widget
from .etat import Defi, Etat

if TYPE_CHECKING:
    from .coque import Widget

SEUILS = tuple(k / 20 for k in range(1, 20))
MESURES = ("taux_de_selection", "rappel", "taux_de_faux_positifs", "precision")
TOLERANCE = 0.03


@dataclass(frozen=True)
class DeuxSeuils(Etat):
    titre = "Un seuil par groupe"
    gabarit = "groupes"
    mesures = MESURES

    paire: tuple[tuple[str, Scores], ...]
    premier: float = 0.3
    second: float = 0.3

    @cached_property
    def groupes(self) -> Groupes:
        seuils = zip(self.paire, (self.premier, self.second), strict=True)
        return Groupes({nom: s.matrice(seuil) for (nom, s), seuil in seuils})

    @property
    def utile(self) -> bool:
        """Retenir tout le monde, ou personne, égalise tout à bon compte."""
        return all(0.3 <= m.rappel <= 0.95 for m in self.groupes.values())

    def curseurs(self) -> dict[str, Sequence[float]]:
        return {"premier": SEUILS, "second": SEUILS}

    def egalise(self, *mesures: str) -> bool:
        return all(self.groupes.ecart(nom) <= TOLERANCE for nom in mesures)

    def satisfait(self, critere: "Critere") -> bool:
        return self.utile and self.egalise(*critere.egales)

    def defis_envisages(self) -> list[Defi]:
        return [
            Defi(c.consigne, self.satisfait(c), rediger(c.lecon, n=self.points(c.sacrifiee)))
            for c in _CRITERES
        ]

    def points(self, mesure: str) -> float:
        return round(100 * self.groupes.ecart(mesure), 1)


class Critere(NamedTuple):
    consigne: str
    egales: tuple[str, ...]
    sacrifiee: str
    lecon: str


_CRITERES = [
    Critere(
        "Égalisez les taux de sélection.",
        ("taux_de_selection",),
        "precision",
        "Autant de sélection, mais les précisions diffèrent de {n:point|points}.",
    ),
    Critere(
        "Égalisez à la fois les rappels et les taux de faux positifs.",
        ("rappel", "taux_de_faux_positifs"),
        "precision",
        "Les taux d'erreur sont égaux, mais les précisions diffèrent de {n:point|points}.",
    ),
    Critere(
        "Égalisez à la fois les rappels et les précisions.",
        ("rappel", "precision"),
        "taux_de_faux_positifs",
        "Ce sont alors les taux de faux positifs qui diffèrent, de {n:point|points}.",
    ),
]


def groupes(scores: Mapping[str, Scores] | None = None) -> "Widget":
    """Compare deux groupes, chacun à son seuil ; par défaut, les emprunteurs du chapitre 11."""
    scores = _emprunteurs() if scores is None else scores
    deux = list(scores.values()) if isinstance(scores, Mapping) else []
    if len(deux) != 2 or not all(isinstance(s, Scores) for s in deux):
        raise Refus('Donnez les Scores de deux groupes : groupes({"nord": a, "sud": b}).')
    if any(s.matrice(0).predits[1] or s.matrice(1 + 1e-6).predits[0] for s in deux):
        raise Refus("Ce widget règle des probabilités : ramenez les scores entre 0 et 1.")
    depart = DeuxSeuils(tuple((str(nom), s) for nom, s in scores.items()))
    etats = (replace(depart, premier=a, second=b) for a, b in product(SEUILS, repeat=2))
    return en_widget(depart.garder_les_defis(etats))


def _emprunteurs() -> dict[str, Scores]:
    credit = donnees.credit_avec_risque()
    parts = {
        "25 ans ou moins": credit.query("age <= 25"),
        "plus de 25 ans": credit.query("age > 25"),
    }
    return {
        n: Scores(reel=p["payeur"], score=p["risque"], positive="bad") for n, p in parts.items()
    }
