"""L'arbre de décision du cours, qui prédit si un client achète."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from math import inf
from numbers import Real
from typing import TYPE_CHECKING, Any

from ._entrees.clients import par_profil, valeurs_distinctes
from ._entrees.refus import Refus, citer

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Branche:
    """Une réponse à la question d'un nœud : elle mène à une feuille ou à un autre nœud."""

    libelle: str
    suite: "Arbre | bool"
    accepte: Callable[[Any], bool] = field(repr=False)


@dataclass(frozen=True, repr=False)
class Arbre:
    """Un nœud : il interroge un attribut, et chaque valeur suit une seule branche."""

    attribut: str
    branches: tuple[Branche, ...]

    def predire(self, clients: "pd.DataFrame") -> "pd.Series[bool]":
        """La feuille qu'atteint chaque client du tableau."""
        for noeud in self._noeuds():  # une valeur inconnue est une erreur, même hors du chemin
            for client, valeur in valeurs_distinctes(clients, noeud.attribut):
                noeud._branche(valeur, client)
        return par_profil(self._feuille, clients, {noeud.attribut for noeud in self._noeuds()})

    def _feuille(self, client: Mapping[str, Any]) -> bool:
        return bool(self.chemin(client)[-1].suite)

    def chemin(self, client: Mapping[str, Any]) -> tuple[Branche, ...]:
        """Les branches que suit un client, de la racine à sa feuille."""
        if not hasattr(client, "get") or hasattr(client, "columns"):
            raise Refus("chemin attend un seul client, comme clients.loc[17].")
        branche = self._branche(client.get(self.attribut), "à classer")
        if isinstance(branche.suite, Arbre):
            return (branche, *branche.suite.chemin(client))
        return (branche,)

    def _branche(self, valeur: Any, client: object) -> Branche:
        if valeur is None or str(valeur) in ("nan", "<NA>"):
            raise Refus(f"Il manque la valeur de {self.attribut} (client {client}).")
        for branche in self.branches:
            if branche.accepte(valeur):
                return branche
        raise Refus(
            f"L'arbre ne connaît pas la valeur {valeur!r} de {self.attribut} (client {client}). "
            f"Ses branches : {citer(branche.libelle for branche in self.branches)}."
        )

    def _noeuds(self) -> Iterator["Arbre"]:
        yield self
        for branche in self.branches:
            if isinstance(branche.suite, Arbre):
                yield from branche.suite._noeuds()

    def __repr__(self) -> str:
        suites = ", ".join(f"{branche.libelle} → {branche.suite}" for branche in self.branches)
        return f"{self.attribut} ({suites})"

    def _repr_html_(self) -> str:
        from .affichage.arbre import dessiner
        from .affichage.rendu import habiller

        return habiller(dessiner(self))


def _si(valeur: str, feuille: bool) -> Branche:
    return Branche(valeur, feuille, lambda v: bool(v == valeur))


def _age(libelle: str, accepte: Callable[[Any], bool], suite: Arbre | bool) -> Branche:
    return Branche(libelle, suite, lambda v: isinstance(v, Real) and accepte(v))


_STUDENT = Arbre("Student", (_si("Yes", True), _si("No", False)))
_CREDIT = Arbre("Credit", (_si("Intermediate", True), _si("Excellent", False)))
ARBRE_BUYER = Arbre(
    "Age",
    (
        _age("≤ 30", lambda age: 0 <= age <= 30, _STUDENT),
        _age("31..40", lambda age: 30 < age <= 40, True),
        _age("≥ 41", lambda age: 40 < age < inf, _CREDIT),
    ),
)
