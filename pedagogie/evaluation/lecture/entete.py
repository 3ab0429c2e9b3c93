"""Le haut d'un CSV : son séparateur, sa ligne d'en-tête, et ce qui l'entoure."""

import csv
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ..._entrees.refus import Refus
from .colonnes import Demande, candidates
from .graphies import propre

_SEPARATEURS = "\t;,|"
_APERCU = 60  # lignes non vides
_TYPES_ORANGE = {"continuous", "discrete", "string", "d"}
_ROLES_ORANGE = {"class", "meta", "weight", "ignore"}


class Ligne(NamedTuple):
    numero: int
    cellules: list[str]


class Entete(NamedTuple):
    separateur: str
    numero: int
    noms: list[str]
    titres: list[Ligne]  # les lignes non vides qui précèdent
    suite: list[Ligne]  # les premières qui suivent
    reconnu: bool  # on y lit les noms attendus

    @property
    def types(self) -> list[Ligne]:
        """Les deux lignes où Orange écrit le type, puis le rôle, de chaque colonne."""
        if len(self.suite) < 2:
            return []
        declares = any(" " in t or t in _TYPES_ORANGE for t in self.suite[0].cellules)
        roles = {mot for mot in " ".join(self.suite[1].cellules).split() if "=" not in mot}
        connus = roles & {"class", "meta"} and roles <= _ROLES_ORANGE
        return self.suite[:2] if declares and connus else []

    @property
    def cible(self) -> int | None:
        """La colonne qu'Orange déclare réelle."""
        roles = self.types[1].cellules[: len(self.noms)] if self.types else []
        return roles.index("class") if roles.count("class") == 1 else None


def trouver(texte: bytes, demande: Demande) -> Entete:
    """L'en-tête est la première ligne où se lisent les noms de deux rôles."""
    debut = texte[:1_000_000].decode(errors="ignore").split("\n")
    essais = [essai for s in _SEPARATEURS for essai in _essayer(debut, s, demande)]
    if not essais:
        raise Refus("Il n'y a aucun exemple à évaluer : le fichier est vide.")
    entete = max(essais, key=lambda essai: essai[0])[1]
    if len(entete.noms) < 2:
        raise Refus(
            f"La ligne {entete.numero} n'a qu'une colonne. Il en faut deux, séparées par une "
            "virgule, un point-virgule ou une tabulation."
        )
    return entete


def _essayer(
    debut: list[str], separateur: str, demande: Demande
) -> Iterator[tuple[tuple[int, ...], Entete]]:
    """Chaque ligne qui pourrait être l'en-tête, avec ce qui plaide pour elle."""
    lignes = list(islice(_decouper(debut, separateur), _APERCU))
    largeurs = Counter(len(ligne.cellules) for ligne in lignes)
    for i, (numero, noms) in enumerate(lignes):
        places = [rangs for r, v in demande.items() if (rangs := candidates(noms, r, v))]
        reconnu = len(places) >= 2 and len(set().union(*places)) >= 2
        remplie = sum(map(bool, noms)) >= max(2, len(noms) / 2)
        merite = reconnu, remplie, largeurs[len(noms)] if not reconnu else 0, -numero
        yield merite, Entete(separateur, numero, noms, lignes[:i], lignes[i + 1 :], reconnu)
        if reconnu:
            return


def _decouper(debut: list[str], separateur: str) -> Iterator[Ligne]:
    """Les lignes non vides. Un guillemet laissé ouvert dans un titre n'avale pas la suite."""
    for numero, ligne in enumerate(debut, 1):
        with suppress(csv.Error):
            cellules = next(csv.reader([ligne], delimiter=separateur, skipinitialspace=True))
            if any(cellules := list(map(propre, cellules))):
                yield Ligne(numero, cellules)
