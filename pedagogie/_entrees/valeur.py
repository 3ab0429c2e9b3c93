"""Des nombres qui savent se montrer, et des objets qui ne se modifient pas."""

from dataclasses import fields
from math import isnan, nan
from numbers import Real
from typing import TYPE_CHECKING, Any, NoReturn, Self

from .refus import NomInconnu

NON_DEFINI = "non défini"


class Valeur(float):
    """Un `float` qui s'affiche « non défini » quand il vaut NaN, suivi d'une remarque au besoin."""

    remarque = ""

    def __new__(cls, valeur: float, remarque: str = "") -> Self:
        self = super().__new__(cls, valeur)
        object.__setattr__(self, "remarque", remarque)
        return self

    def __setattr__(self, nom: str, valeur: object) -> NoReturn:
        raise AttributeError("Une mesure ne se modifie pas.")

    if not TYPE_CHECKING:

        def __getattr__(self, nom: str) -> NoReturn:
            if nom == "intervalle":
                raise NomInconnu("Seule une proportion, comme le rappel, a un intervalle.")
            raise NomInconnu(f"Une mesure est un nombre : elle n'a pas d'attribut « {nom} ».")

    def __repr__(self) -> str:
        texte = NON_DEFINI if isnan(self) else float.__repr__(round(self, 12))
        return f"{texte} ({self.remarque})" if self.remarque else texte


def quotient(numerateur: float, denominateur: float) -> Valeur:
    """La division, non définie quand le dénominateur est nul."""
    return Valeur(numerateur / denominateur if denominateur else nan)


def pourcent(part: float) -> str:
    """Une décimale ; deux si elles tombent juste ; davantage plutôt qu'un faux 0 % ou 100 %.

    >>> [pourcent(part)[:-2] for part in (3 / 4, 4 / 6, 377 / 400, 0.99996)]
    ['75', '66,7', '94,25', '99,996']
    """
    if isnan(part):
        return NON_DEFINI
    cent = round(100 * part, 10)
    decimales = 2 if round(cent, 2) == cent else 1
    while round(cent, decimales) in (0, 100) and cent not in (0, 100):
        decimales += 1
    texte = f"{cent:.{decimales}f}"
    if round(cent, decimales) == cent:
        texte = texte.rstrip("0").rstrip(".")
    return texte.replace(".", ",") + "\u00a0%"


def est_entier(n: object) -> bool:
    return isinstance(n, int) or (isinstance(n, Real) and n % 1 == 0)


def initialiser(objet: Any, *valeurs: object) -> None:
    """Donne leur valeur aux champs d'une dataclass figée, dans l'ordre, depuis son `__init__`."""
    for champ, valeur in zip(fields(objet), valeurs, strict=True):
        object.__setattr__(objet, champ.name, valeur)
