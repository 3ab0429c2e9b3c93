"""Une grandeur : ce qu'on peut demander de calculer, et les façons connues de s'y tromper.

Le calcul juste et chaque piège sont des fonctions des chiffres de la question. Ils servent donc
tels quels pour un nombre, pour une matrice et pour une fonction écrite par l'étudiant.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import isnan, nan
from typing import Any, Literal, Self

from .calculs.terme import Terme
from .chiffres import Chiffres, Comptes
from .reponses.nombres_tapes import NombreTape
from .verdict import Erreur

type Texte[C] = str | Callable[[C], str]  # un modèle pour `rediger`, ou de quoi le composer


class Rapport(float):
    """Un quotient qui garde son écriture, pour montrer à l'étudiant le calcul qu'il a fait."""

    numerateur: float
    denominateur: float

    def __new__(cls, numerateur: float, denominateur: float) -> Self:
        self = super().__new__(cls, numerateur / denominateur if denominateur else nan)
        self.numerateur, self.denominateur = numerateur, denominateur
        return self

    @property
    def fraction(self) -> str:
        return f"{self.numerateur:.12g}/{self.denominateur:.12g}".replace(".", ",")


@dataclass(frozen=True)
class Piege[C: Chiffres = Comptes]:
    """Une erreur, le résultat auquel elle mène (`None` si elle est sans objet), et son récit."""

    erreur: Erreur
    calcul: Callable[[C], Any]
    explication: Texte[C]  # la suite de « Vous avez calculé `26 / 41` : »
    piste: Texte[C] = ""  # le pas suivant, s'il diffère de celui de la grandeur


@dataclass(frozen=True, kw_only=True)
class Grandeur[C: Chiffres = Comptes]:
    """`forme` dit ce qui est admis : une part (0,75 ou 75), un décimal arrondi, un nombre exact."""

    chiffres: type[C] = Comptes  # type: ignore[assignment]  # ce que lisent ses calculs
    forme: Literal["part", "decimal", "exact", "matrice"]
    calcul: Callable[[C], Any]
    chapitre: int
    piste: Texte[C]  # le pas suivant, qui ne donne pas la réponse
    formules: Callable[[C], Iterable[Terme]] = lambda c: ()  # les chemins qui mènent au résultat
    bornes: tuple[float, float] | None = None  # d'un décimal qui en a
    comptes: bool = False  # la réponse, ou chacune de ses cases, compte des exemples
    pieges: tuple[Piege[C], ...] = ()
    titre: str = ""
    demande: str = ""
    indices: tuple[Texte[C], ...] = ()
    corrige: Texte[C] = ""
    approchees: Callable[[C], Iterable[float]] = lambda c: ()  # après des arrondis en route

    @property
    def arrondie(self) -> bool:
        return self.forme in ("part", "decimal")

    def concorde(self, nombre: NombreTape, cible: float) -> bool:
        """Ce nombre est-il une écriture admise de cette valeur ?"""
        if not self.arrondie or isnan(cible):
            return nombre.vaut(cible)
        return any(lu.arrondit(cible) for lu in nombre.lectures(self.forme == "part"))
