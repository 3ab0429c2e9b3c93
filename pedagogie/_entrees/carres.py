"""Les cases d'une matrice qu'on écrit soi-même : des effectifs ou des coûts."""

from collections.abc import Iterable, Sequence
from itertools import chain
from math import isfinite
from typing import TYPE_CHECKING, Any

from .etiquettes import Classe, choisir_positive, enumerer, natives
from .noms import role_du_nom
from .refus import Refus, citer

if TYPE_CHECKING:
    import pandas as pd

Cases = tuple[tuple[Any, ...], ...]
Classes = tuple[Classe, ...]


def lire_des_effectifs(
    valeurs: Any, classes: Iterable[Classe] | None, positive: Classe | None
) -> tuple[Cases, Classes, Classe | None]:
    """Les effectifs, les classes et la positive, qui vient d'abord s'il n'y en a que deux."""
    cases, noms = lire_un_carre(valeurs, classes)
    if noms is None:
        raise Refus("Nommez les classes dans l'ordre des lignes : classes=[…].")
    if min(map(min, cases)) < 0 or _types(cases) != {int}:
        raise Refus("Une case compte des exemples : ni nombre négatif, ni nombre fractionnaire.")
    positive = choisir_positive(noms, positive)
    if len(noms) == 2 and positive == noms[1]:
        return (cases[1][::-1], cases[0][::-1]), noms[::-1], positive
    return cases, noms, positive


def lire_un_carre(valeurs: Any, classes: Iterable[Classe] | None) -> tuple[Cases, Classes | None]:
    """Un tableau carré de nombres de Python, qui ne débordent pas, et ses classes."""
    noms = None if classes is None else enumerer(classes)
    if hasattr(valeurs, "columns"):
        valeurs, noms = _lire_par_etiquettes(valeurs, noms)
    cases = _lignes(valeurs)
    if not cases or set(map(len, cases)) != {len(cases)}:
        largeurs = " ou ".join(map(str, sorted(set(map(len, cases))) or [0]))
        raise Refus(f"La matrice doit être carrée, et non de {len(cases)} sur {largeurs}.")
    if _types(cases) != {int}:
        cases = tuple(tuple(natives(ligne)) for ligne in cases)
        if not _types(cases) <= {int, float} or not all(map(isfinite, chain(*cases))):
            raise Refus("Chaque case de la matrice doit contenir un nombre fini.")
    if noms is None:
        return cases, None
    if not len(noms) == len(set(noms)) == len(cases):
        raise Refus(f"Il faut {len(cases)} classes distinctes, et non {citer(noms)}.")
    if str(noms[-1]).lower() in ("all", "total") and _avec_marges(cases):
        raise Refus(f"{citer(noms[-1:])} est un total, et non une classe : retirez les marges.")
    return cases, tuple(noms)


def en_dataframe(cases: Cases, classes: Sequence[Classe]) -> "pd.DataFrame":
    """Les cases, avec le réel en ligne et le prédit en colonne. pandas ne se charge qu'ici."""
    import pandas as pd

    noms = pd.Index(list[Any](classes), tupleize_cols=False)
    return pd.DataFrame(cases, noms.rename("réel"), noms.rename("prédit"))


def _lignes(valeurs: Any) -> Cases:
    try:
        return tuple(map(tuple, valeurs.tolist() if hasattr(valeurs, "tolist") else valeurs))
    except TypeError:
        raise Refus(
            "Une matrice s'écrit ligne par ligne, comme [[3, 1], [1, 1]]. Pour compter des "
            "exemples, écrivez MatriceConfusion.depuis(reel=…, predit=…)."
        ) from None


def _types(cases: Cases) -> set[type]:
    return set(map(type, chain(*cases)))


def _lire_par_etiquettes(tableau: Any, noms: list[Any] | None) -> tuple[Any, list[Any] | None]:
    """Un DataFrame se lit par le nom de ses axes et par leurs étiquettes, s'il en a."""
    import pandas as pd

    axes = getattr(tableau, "axes", ())  # polars n'en a pas
    if all(a.name is None and isinstance(a, pd.RangeIndex) and a.step == 1 for a in axes):
        return tableau.to_numpy(), noms
    en_ligne, en_colonne = (role_du_nom(axe.name) for axe in axes)
    if en_ligne != en_colonne and (en_ligne == "predit" or en_colonne == "reel"):
        tableau = tableau.T
    lignes, colonnes = natives(tableau.index), natives(tableau.columns)
    noms = noms or lignes
    if not set(lignes) == set(colonnes) == set(noms):
        raise Refus(f"Les lignes et les colonnes doivent porter les classes {citer(noms)}.")
    ranges = tableau.iloc[[lignes.index(n) for n in noms], [colonnes.index(n) for n in noms]]
    return ranges.to_numpy(), noms


def _avec_marges(cases: Cases) -> bool:
    """La dernière ligne et la dernière colonne sont-elles la somme des autres ?"""
    rangees = (*cases, *zip(*cases, strict=True))
    return len(cases) > 2 and all(2 * rangee[-1] == sum(rangee) for rangee in rangees)
