"""L'arbre de décision du cours, qui prédit si un client achète."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import inf
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._entrees.refus import Refus, citer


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

    def _rang(self, valeur: Any, client: object) -> int:
        if pd.isna(valeur):
            raise Refus(f"Il manque la valeur de {self.attribut} (client {client}).")
        for rang, branche in enumerate(self.branches):
            if branche.accepte(valeur):
                return rang
        raise Refus(
            f"L'arbre ne connaît pas la valeur {valeur!r} de {self.attribut} (client {client}). "
            f"Ses branches : {citer(branche.libelle for branche in self.branches)}."
        )

    def chemin(self, client: Mapping[str, Any]) -> tuple[Branche, ...]:
        """Les branches que suit un client, de la racine à sa feuille."""
        if not isinstance(client, Mapping | pd.Series):
            raise Refus("chemin attend un seul client, comme clients.loc[17].")
        branche = self.branches[self._rang(client.get(self.attribut), "à classer")]
        suite = branche.suite.chemin(client) if isinstance(branche.suite, Arbre) else ()
        return (branche, *suite)

    def predire(self, clients: pd.DataFrame) -> "pd.Series[bool]":
        """La feuille qu'atteint chaque client du tableau."""
        if not isinstance(clients, pd.DataFrame):
            raise Refus("predire attend un DataFrame, avec une ligne par client.")
        return pd.Series(self._feuilles(clients), index=clients.index, name="Prediction")

    def _feuilles(self, clients: pd.DataFrame) -> NDArray[np.bool_]:
        if list(clients).count(self.attribut) != 1:
            raise Refus(f"Il faut une colonne {self.attribut}, une seule, parmi {citer(clients)}.")
        colonne = clients[self.attribut]
        codes, _ = pd.factorize(colonne, use_na_sentinel=False)
        rangs = [self._rang(valeur, client) for client, valeur in colonne.drop_duplicates().items()]
        suites = [b.suite for b in self.branches]
        issues: Any = [s._feuilles(clients) if isinstance(s, Arbre) else s for s in suites]
        return np.asarray(np.choose(np.array(rangs, dtype=int)[codes], issues), dtype=bool)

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
