"""Des octets d'un fichier à son texte, et du texte d'un CSV à sa ligne d'en-tête."""

import csv
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from .graphies import propre

SEPARATEURS = "\t;,|"
_APERCU = 60  # lignes non vides


def decoder(octets: bytes) -> str:
    """Le texte d'un fichier en UTF-8, en UTF-16 ou en Windows-1252."""
    if not octets:  # UnicodeDammit s'en plaindrait, en anglais
        return ""
    from bs4 import UnicodeDammit

    return UnicodeDammit(octets, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


class Ligne(NamedTuple):
    numero: int  # à partir de 1
    cellules: list[str]


class Entete(NamedTuple):
    separateur: str
    numero: int
    noms: list[str]
    titres: list[Ligne]  # les lignes non vides qui précèdent
    reconnu: bool  # on y lit les noms attendus


def trouver_l_entete(
    lignes: list[str], reconnaitre: Callable[[list[str]], bool], separateurs: str = SEPARATEURS
) -> Entete | None:
    """La première ligne dont on reconnaît les noms ; à défaut, la plus plausible ; `None` si vide.

    >>> trouver_l_entete(["Notes", "", "nom;note", "Zoé;12,5"], lambda noms: "note" in noms)[:3]
    (';', 3, ['nom', 'note'])
    """
    essais = [essai for s in separateurs for essai in _essayer(lignes, s, reconnaitre)]
    return max(essais, key=lambda essai: essai[0])[1] if essais else None


def _essayer(
    textes: list[str], separateur: str, reconnaitre: Callable[[list[str]], bool]
) -> Iterator[tuple[tuple[int, ...], Entete]]:
    """Chaque ligne qui pourrait être l'en-tête, avec ce qui plaide pour elle."""
    lignes = list(islice(decouper(textes, separateur), _APERCU))
    largeurs = Counter(len(ligne.cellules) for ligne in lignes)
    for i, (numero, noms) in enumerate(lignes):
        reconnu = len(noms) > 1 and reconnaitre(noms)
        remplie = sum(map(bool, noms)) >= max(2, len(noms) / 2)
        # R ne nomme pas sa première colonne : son en-tête a une cellule de moins.
        semblables = 0 if reconnu else largeurs[len(noms)] + largeurs[len(noms) + 1]
        merite = reconnu, remplie, semblables, -numero
        yield merite, Entete(separateur, numero, noms, lignes[:i], reconnu)
        if reconnu:
            return


def decouper(textes: Iterable[str], separateur: str, debut: int = 1) -> Iterator[Ligne]:
    """Les lignes non vides. Un guillemet laissé ouvert dans un titre n'avale pas la suite."""
    for numero, ligne in enumerate(textes, debut):
        with suppress(csv.Error):
            cellules = next(csv.reader([ligne], delimiter=separateur, skipinitialspace=True))
            if any(cellules := list(map(propre, cellules))):
                yield Ligne(numero, cellules)
