"""Les lignes d'un DataFrame, sous une forme qui tient dans un état figé."""

from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from .._entrees.etiquettes import Classe, natives
from .._entrees.refus import Refus, citer
from ..affichage.francais import nombre
from ..matrice import MatriceConfusion

ATTRIBUTS_MAX = 4  # au-delà, le tableau ne se lit plus à côté de la matrice


class Exemple(NamedTuple):
    nom: str
    attributs: tuple[str, ...]
    reel: Classe
    predit: Classe


class Exemples(NamedTuple):
    """Des lignes, et les titres de leurs colonnes : le nom, les attributs, puis le réel."""

    titres: tuple[str, ...] = ()
    lignes: tuple[Exemple, ...] = ()


def verifier_la_colonne(table: pd.DataFrame, role: str, nom: object) -> None:
    if not isinstance(nom, str | int) or nom not in table:
        raise Refus(f"{role}=… attend le nom d'une colonne, parmi {citer(table.columns)}.")


def croiser(
    table: pd.DataFrame,
    reel: str,
    predit: str,
    positive: Classe | None = None,
    classes: Iterable[Classe] | None = None,
) -> MatriceConfusion:
    """La matrice de confusion de deux colonnes, désignées par leur nom."""
    if not isinstance(table, pd.DataFrame):
        raise Refus("Donnez un DataFrame, avec une ligne par exemple.")
    verifier_la_colonne(table, "reel", reel)
    verifier_la_colonne(table, "predit", predit)
    return MatriceConfusion.depuis(
        reel=table[reel], predit=table[predit], positive=positive, classes=classes
    )


def _texte(valeur: object) -> str:
    return nombre(valeur) if isinstance(valeur, float) else str(valeur)


def lire(table: pd.DataFrame, reel: str, predit: str, m: MatriceConfusion) -> Exemples:
    """Les lignes, avec leurs premiers attributs et leurs classes écrites comme dans `m`."""
    autres = table.drop(columns=[reel, predit]).iloc[:, :ATTRIBUTS_MAX]
    y, p = ([m.classes[m.classes.index(v)] for v in natives(table[c])] for c in (reel, predit))
    lignes = zip(autres.itertuples(name=None), y, p, strict=True)
    return Exemples(
        tuple(map(str, (table.index.name or "Exemple", *autres.columns, reel))),
        tuple(Exemple(str(v[0]), tuple(map(_texte, v[1:])), *classes) for v, *classes in lignes),
    )
