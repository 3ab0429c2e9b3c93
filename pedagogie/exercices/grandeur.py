"""Une grandeur : ce qu'on peut demander de calculer, et les façons connues de s'y tromper.

Le calcul juste et chaque piège sont des fonctions des chiffres de la question. Ils servent donc
tels quels pour un nombre, pour une matrice et pour une fonction écrite par l'étudiant.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import isnan, nan
from types import SimpleNamespace
from typing import Any, Literal, Self

from .._entrees.etiquettes import Classe
from ..banque.situations import Situation
from ..couts import MatriceCouts
from ..matrice import MatriceConfusion
from ..mesures import CASES
from .reponses.nombres_tapes import NombreTape
from .verdict import Erreur

Chiffres = SimpleNamespace
Texte = str | Callable[[Chiffres], str]  # un modèle pour `rediger`, ou de quoi le composer


def chiffres(
    m: MatriceConfusion | None = None,
    situation: Situation | None = None,
    *,
    classe: Classe | None = None,
    couts: MatriceCouts | None = None,
    **autres: Any,
) -> Chiffres:
    """Les chiffres d'une question. De `m` viennent `vp`, `total`… ; le reste est gardé tel quel.

    `classe` est celle sur laquelle porte la question ; par défaut, la classe positive.
    """
    c = Chiffres(individu="exemple", individus="exemples", recit="")
    if m is not None:
        c.m, c.total, c.succes, c.echecs = m, m.total, m.succes, m.echecs
        c.classes, c.binaire = m.classes, len(m.classes) == 2
        classe = m.positive if classe is None else classe
        if classe is not None:
            c.b = m.un_contre_tous(classe)
            vars(c).update({sigle: getattr(c.b, sigle) for sigle in CASES})
            c.positive, c.negative = map(str, c.b.classes)
            c.positifs, c.negatifs = (f"«\u00a0{nom}\u00a0»" for nom in c.b.classes)
    if couts is not None:
        c.couts = couts
        if m is None or len(m.classes) == 2:
            (_, c.cout_fn), (c.cout_fp, _) = couts.pour(m.classes) if m else couts.valeurs
    vars(c).update(vars(situation) if situation else {}, **autres)
    return c


class Rapport(float):
    """Un quotient qui garde son écriture, pour montrer à l'étudiant le calcul qu'il a fait."""

    fraction: str

    def __new__(cls, numerateur: float, denominateur: float) -> Self:
        self = super().__new__(cls, numerateur / denominateur if denominateur else nan)
        self.fraction = f"{numerateur:.12g}/{denominateur:.12g}".replace(".", ",")
        return self


@dataclass(frozen=True)
class Piege:
    """Une erreur, le résultat auquel elle mène (`None` si elle est sans objet), et son récit."""

    erreur: Erreur
    calcul: Callable[[Chiffres], Any]
    explication: Texte  # la suite de « Vous avez calculé 26/41 : »
    piste: Texte = ""  # le pas suivant, s'il diffère de celui de la grandeur


@dataclass(frozen=True, kw_only=True)
class Grandeur:
    """`forme` dit ce qui est admis : une part (0,75 ou 75), un décimal arrondi, un nombre exact."""

    forme: Literal["part", "decimal", "exact", "matrice"]
    calcul: Callable[[Chiffres], Any]
    chapitre: int
    piste: Texte  # le pas suivant, qui ne donne pas la réponse
    pieges: tuple[Piege, ...] = ()
    titre: str = ""
    demande: str = ""
    indices: tuple[Texte, ...] = ()
    corrige: Texte = ""
    approchees: Callable[[Chiffres], Iterable[float]] = lambda c: ()  # après des arrondis en route

    def lectures(self, saisie: NombreTape) -> list[NombreTape]:
        """Pour une part, 89.7 se lit aussi 89,7 %."""
        sans_signe = self.forme == "part" and not saisie.pourcent and saisie.valeur > 1
        return [saisie, saisie.en_pourcent()] if sans_signe else [saisie]

    def concorde(self, saisie: NombreTape, cible: float) -> bool:
        """La saisie est-elle une écriture admise de cette valeur ?"""
        if self.forme in ("exact", "matrice") or isnan(cible):
            return saisie.vaut(cible)
        return any(lecture.arrondit(cible) for lecture in self.lectures(saisie))
