"""Des listes, tableaux, Series ou tenseurs que l'on reçoit à des colonnes sûres et numérotées."""

import re
from collections.abc import Iterable, Mapping
from collections.abc import Set as Ensemble
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .etiquettes import Classe, natives, reunir
from .numerotation import numeroter
from .refus import Refus, citer


class Colonne(NamedTuple):
    """Une colonne codée : l'exemple i porte l'étiquette `valeurs[codes[i]]`."""

    codes: NDArray[np.intp]
    valeurs: list[Any]
    categories: list[Any]  # celles d'un Categorical ordonné


def aligner(**colonnes: Any) -> list[Any]:
    """Vérifie que les colonnes décrivent les mêmes exemples, dans le même ordre."""
    suites = {nom: _suite(nom, colonne) for nom, colonne in colonnes.items()}
    longueurs = {len(suite) for suite in suites.values()}
    if len(longueurs) > 1:
        detail = ", ".join(f"{len(suite)} pour {nom}" for nom, suite in suites.items())
        raise Refus(f"Les longueurs diffèrent : {detail}. Il faut une valeur par exemple.")
    if longueurs == {0}:
        raise Refus("Il n'y a aucun exemple à évaluer : les colonnes sont vides.")
    index = [suite.index for suite in suites.values() if hasattr(suite, "iloc")]
    if not all(autre.equals(index[0]) for autre in index[1:]):
        raise Refus(
            "Les Series n'ont pas le même index. Pour les apparier par position, ajoutez "
            ".to_numpy() à chacune ; pour les apparier par index, écrivez b.loc[a.index]."
        )
    return list(suites.values())


def _suite(nom: str, colonne: Any) -> Any:
    """Une liste, un tableau de NumPy ou une colonne de pandas, à une seule dimension."""
    forme = tuple(getattr(colonne, "shape", [0]))
    if (
        not forme
        or isinstance(colonne, str | Mapping | Ensemble)
        or not isinstance(colonne, Iterable)
    ):
        raise Refus(f'{nom} attend une valeur par exemple : une liste, ou tableau["colonne"].')
    if forme[1:] not in ((), (1,)):
        raise _plusieurs_colonnes(nom, forme)
    if hasattr(colonne, "iloc"):
        return colonne.iloc[:, 0] if forme[1:] else colonne
    if hasattr(colonne, "factorize"):  # un Index, ou un tableau de pandas
        return colonne
    if hasattr(colonne, "tolist") and type(colonne) is not np.ndarray:
        colonne = colonne.tolist()  # un tenseur, où qu'il soit ; un tableau masqué garde ses trous
    elif hasattr(colonne, "__array__"):
        return np.asarray(colonne).reshape(-1)
    suite = colonne if isinstance(colonne, list) else list(colonne)
    if suite and _est_un_contenant(suite[0]):
        return [_seule_valeur(nom, ligne, len(suite)) for ligne in suite]
    return suite


def _est_un_contenant(valeur: Any) -> bool:
    return isinstance(valeur, list) or (hasattr(valeur, "shape") and not np.isscalar(valeur))


def _seule_valeur(nom: str, ligne: Any, hauteur: int) -> Any:
    valeurs = np.ravel(ligne.tolist() if hasattr(ligne, "tolist") else ligne).tolist()
    if len(valeurs) != 1:
        raise _plusieurs_colonnes(nom, (hauteur, len(valeurs)))
    return valeurs[0]


def _plusieurs_colonnes(nom: str, forme: tuple[int, ...]) -> Refus:
    if nom == "score":
        remede = "Avec predict_proba, prenez celle de la classe positive."
    elif nom == "groupe":
        remede = "Pour croiser deux attributs, réunissez-les en un seul texte."
    else:
        remede = f"S'il a une colonne par classe (one-hot) : np.argmax({nom}, axis=1)."
    return Refus(f"{nom} attend une seule colonne, et non un tableau de forme {forme}. {remede}")


def _situer(suite: Any, fautifs: NDArray[np.bool_]) -> str:
    if hasattr(suite, "iloc"):
        return f"à l'index {citer(suite.index[fautifs])}"
    return f"en position {citer(np.flatnonzero(fautifs))} (la première est 0)"


def coder(nom: str, suite: Any) -> Colonne:
    """Numérote les étiquettes d'une colonne ; aucune ne doit manquer."""
    try:
        codes, valeurs = numeroter(suite)
    except TypeError:
        raise Refus(
            f"{nom} attend une seule étiquette par exemple, pas une liste. S'il y a une valeur "
            f"par classe (one-hot) : {nom}.map(np.argmax)."
        ) from None
    if codes.min() < 0:
        raise Refus(
            f"Il manque une étiquette dans {nom}, {_situer(suite, codes < 0)}. "
            "Complétez ces exemples, ou retirez-les vous-même."
        )
    genre: Any = getattr(suite, "dtype", None)
    categories = list(genre.categories) if getattr(genre, "ordered", False) else []
    return Colonne(codes, natives(valeurs), categories)


def classes_de(colonnes: Mapping[str, Colonne], classes: Iterable[Classe] | None) -> list[Any]:
    """Les classes communes à ces colonnes, dont la première est réelle."""
    categories = next((c.categories for c in colonnes.values() if c.categories), [])
    return reunir({nom: c.valeurs for nom, c in colonnes.items()}, classes, categories)


def en_scores(suite: Any) -> NDArray[np.float64]:
    """Une copie de la colonne, où chaque score est un nombre fini."""
    try:
        scores = np.fromiter(suite, float) if isinstance(suite, list) else np.array(suite, float)
    except (TypeError, ValueError):  # reste à trouver où
        from pandas import to_numeric

        scores = to_numeric(np.fromiter(suite, object), errors="coerce").astype(float)
    if not np.isfinite(scores).all():
        raise Refus(f"Le score doit être un nombre fini {_situer(suite, ~np.isfinite(scores))}.")
    return scores


def flottant_de(score: Any) -> type[np.floating[Any]]:
    """Le type dans lequel les scores ont été arrondis, quelle que soit leur bibliothèque."""
    temoin = score[0] if isinstance(score, list | tuple) else score
    genres = getattr(temoin, "dtype", getattr(temoin, "dtypes", ""))
    bits = re.search(r"\bfloat(16|32)\b", str(genres).lower())
    return np.dtype(bits[0] if bits else "float64").type
