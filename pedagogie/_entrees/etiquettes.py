"""Des colonnes d'étiquettes aux classes : tout ce qui fausserait un comptage est refusé ici."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from collections.abc import Set as Ensemble
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .numerotation import numeroter
from .refus import Refus, citer

Classe = Hashable
CLASSES_MAX = 1000
_MOTS = [("true", "false"), ("vrai", "faux"), ("oui", "non"), ("1", "0")]
_SANS_COPIE = (list, pd.Series, pd.Index, pd.api.extensions.ExtensionArray)


class Colonne(NamedTuple):
    """Une colonne codée : l'exemple i porte l'étiquette `valeurs[codes[i]]`."""

    codes: NDArray[np.intp]
    valeurs: list[Any]
    ordre: list[Any]  # les catégories d'un Categorical ordonné


def aligner(**colonnes: Any) -> list[Any]:
    """Vérifie que les colonnes décrivent les mêmes exemples, dans le même ordre."""
    suites = {nom: _suite(nom, colonne) for nom, colonne in colonnes.items()}
    longueurs = {len(suite) for suite in suites.values()}
    if len(longueurs) > 1:
        detail = ", ".join(f"{len(suite)} pour {nom}" for nom, suite in suites.items())
        raise Refus(f"Les longueurs diffèrent : {detail}. Il faut une valeur par exemple.")
    if longueurs == {0}:
        raise Refus("Il n'y a aucun exemple à évaluer : les colonnes sont vides.")
    index = [suite.index for suite in suites.values() if isinstance(suite, pd.Series)]
    if not all(autre.equals(index[0]) for autre in index[1:]):
        raise Refus(
            "Les Series n'ont pas le même index. Pour les apparier par position, ajoutez "
            ".to_numpy() à chacune ; pour les apparier par index, écrivez b.loc[a.index]."
        )
    return list(suites.values())


def _suite(nom: str, colonne: Any) -> Any:
    if isinstance(colonne, str | Mapping | Ensemble) or not isinstance(colonne, Iterable):
        raise Refus(f'{nom} attend une valeur par exemple : une liste, ou tableau["colonne"].')
    if len(forme := getattr(colonne, "shape", [0])) != 1:
        conseil = " Avec predict_proba, prenez celle de la classe positive." * (nom == "score")
        raise Refus(f"{nom} attend une seule colonne, et non un tableau de forme {forme}.{conseil}")
    if type(colonne) is np.ndarray or isinstance(colonne, _SANS_COPIE):
        return colonne
    return colonne.tolist() if hasattr(colonne, "tolist") else list(colonne)


def situer(suite: Any, fautifs: NDArray[np.bool_]) -> str:
    """Dit où sont les valeurs fautives d'une colonne."""
    if isinstance(suite, pd.Series):
        return f"à l'index {citer(suite.index[fautifs])}"
    return f"en position {citer(np.flatnonzero(fautifs))} (la première est 0)"


def coder(nom: str, suite: Any) -> Colonne:
    """Numérote les étiquettes d'une colonne ; aucune ne doit manquer."""
    try:
        codes, valeurs = numeroter(suite)
    except TypeError:
        raise Refus(f"{nom} attend une seule étiquette par exemple, pas une liste.") from None
    if codes.min() < 0:
        raise Refus(
            f"Il manque une étiquette dans {nom}, {situer(suite, codes < 0)}. "
            "Complétez ces exemples, ou retirez-les vous-même."
        )
    genre = getattr(suite, "dtype", None)
    ordre = (
        list(genre.categories) if isinstance(genre, pd.CategoricalDtype) and genre.ordered else []
    )
    return Colonne(codes, natives(valeurs), ordre)


def natives(valeurs: Iterable[Any]) -> list[Any]:
    """Les mêmes valeurs en types de Python, où 1.0 s'écrit 1."""
    simples = (v.item() if isinstance(v, np.generic) else v for v in valeurs)
    return [int(v) if isinstance(v, float) and v.is_integer() else v for v in simples]


def reunir(colonnes: Mapping[str, Colonne], classes: Iterable[Classe] | None = None) -> list[Any]:
    """Les classes de plusieurs colonnes : celles qui sont déclarées, ou celles qui y figurent."""
    vues = list(dict.fromkeys(v for colonne in colonnes.values() for v in colonne.valeurs))
    _refuser_types_meles(colonnes)
    if classes is not None:
        declarees = _enumerer(classes)
        connues = set(declarees)
        if inconnues := [v for v in vues if v not in connues]:
            raise Refus(f"{citer(inconnues)} ne figure pas dans les classes {citer(declarees)}.")
        return limiter(declarees)
    _refuser_scores(colonnes)
    _refuser_autres_noms(colonnes)
    if set(vues) == {0, 1}:  # True et 0, ou False et 1, s'écrivent comme la première étiquette
        vues = [type(vues[0])(v) for v in vues]
    ordre = next((colonne.ordre for colonne in colonnes.values() if colonne.ordre), [])
    toutes = limiter(list(dict.fromkeys([*ordre, *sorted(limiter(vues))])))
    return _completer(toutes[0]) if len(toutes) == 1 else toutes


def _enumerer(classes: Any) -> list[Any]:
    if isinstance(classes, Iterable) and not isinstance(classes, str | set | frozenset):
        noms = natives(classes)
        if all(isinstance(nom, Hashable) for nom in noms):
            return noms
    raise Refus('classes attend une liste de noms, dans l\'ordre voulu, comme ["oui", "non"].')


def limiter(classes: list[Any]) -> list[Any]:
    """Refuse une colonne d'identifiants avant qu'elle ne devienne une matrice géante."""
    if len(classes) > CLASSES_MAX:
        raise Refus(
            f"{len(classes)} classes différentes, pour une limite de {CLASSES_MAX} : "
            "est-ce une colonne d'identifiants ?"
        )
    return classes


def _refuser_types_meles(colonnes: Mapping[str, Colonne]) -> None:
    temoins = {
        float if isinstance(v, int | float) else type(v): (nom, v)
        for nom, colonne in colonnes.items()
        for v in colonne.valeurs
    }
    if len(temoins) > 1:
        detail = " et ".join(f"{v!r} ({type(v).__name__}) dans {n}" for n, v in temoins.values())
        raise Refus(
            f"Les étiquettes sont de types différents : {detail}. "
            "Elles ne seraient jamais égales : convertissez-les, par exemple avec .astype()."
        )


def _refuser_scores(colonnes: Mapping[str, Colonne]) -> None:
    for nom, colonne in colonnes.items():
        if decimaux := [v for v in colonne.valeurs if isinstance(v, float)]:
            ailleurs = {v for n, autre in colonnes.items() if n != nom for v in autre.valeurs}
            if not ailleurs.issuperset(decimaux):
                raise Refus(
                    f"{nom} contient des scores ({citer(decimaux, 3)}), et non des classes. "
                    "Donnez un seuil : Scores(reel=…, score=…).matrice(0.5)."
                )


def _refuser_autres_noms(colonnes: Mapping[str, Colonne]) -> None:
    """Une prédiction « Oui » ou « Yes » face à un réel « oui » compterait pour un échec."""
    (_, reel), *predictions = colonnes.items()
    for nom, colonne in predictions:
        connues = set(limiter(reel.valeurs))
        graphies = {"", *(str(v).strip().casefold() for v in connues)}
        seules = [v for v in limiter(colonne.valeurs) if v not in connues]
        disjointes = len(connues) > 1 and len(seules) == len(colonne.valeurs) > 1
        if fautives := [v for v in seules if disjointes or str(v).strip().casefold() in graphies]:
            raise Refus(
                f"{nom} contient {citer(map(repr, fautives))}, alors que les classes réelles sont "
                f"{citer(map(repr, reel.valeurs))}. Écrivez les classes de la même façon partout "
                "ou, si elles sont bien distinctes, énumérez-les toutes : depuis(…, classes=[…])."
            )


def _completer(classe: Any) -> list[Any]:
    """Un jeu où tout vaut « non » garde sa classe « oui »."""
    if not isinstance(classe, str):
        return [type(classe)(1), type(classe)(0)] if classe in (0, 1) else [classe]
    paires = ([casse(mot) for mot in p] for p in _MOTS for casse in (str, str.title, str.upper))
    return next((paire for paire in paires if classe in paire), [classe])


def choisir_positive(classes: Sequence[Classe], positive: Classe | None) -> Classe | None:
    """La classe positive demandée ; à défaut, celle des paires vrai/faux, 1/0 et oui/non."""
    if positive is not None:
        return classes[rang(classes, positive)]
    mots = {str(classe).lower(): classe for classe in classes}
    paires = (paire for paire in _MOTS if len(classes) == 2 and set(paire) == set(mots))
    return next((mots[oui] for oui, _ in paires), None)


def rang(classes: Sequence[Classe], classe: Classe) -> int:
    """La place d'une classe parmi les autres."""
    if not isinstance(classe, Hashable) or classe not in classes:
        raise Refus(
            f"La classe {classe!r} n'existe pas. Les classes : {citer(map(repr, classes))}."
        )
    return classes.index(classe)


def carre(valeurs: Any, classes: Iterable[Classe] | None) -> tuple[NDArray[Any], list[Any] | None]:
    """Un tableau carré de nombres, et ses classes ; un DataFrame se lit par ses étiquettes."""
    noms = None if classes is None else _enumerer(classes)
    if isinstance(valeurs, pd.DataFrame) and any(map(_etiquete, valeurs.axes)):
        lignes, colonnes = natives(valeurs.index), natives(valeurs.columns)
        noms = noms or lignes
        if not set(lignes) == set(colonnes) == set(noms):
            raise Refus(f"Les lignes et les colonnes doivent porter les classes {citer(noms)}.")
        valeurs = valeurs.iloc[[lignes.index(n) for n in noms], [colonnes.index(n) for n in noms]]
    try:
        cases = np.array(valeurs)
    except ValueError:
        raise Refus("La matrice doit être carrée : ses lignes sont inégales.") from None
    if cases.ndim == 1:
        raise Refus(
            "Une matrice s'écrit ligne par ligne, comme [[3, 1], [1, 1]]. Pour compter des "
            "exemples, écrivez MatriceConfusion.depuis(reel=…, predit=…)."
        )
    if cases.ndim != 2 or cases.shape[0] != cases.shape[1] or not cases.size:
        raise Refus(f"La matrice doit être carrée ; sa forme est {cases.shape}.")
    if cases.dtype.kind not in "iuf" or not np.isfinite(cases).all():
        raise Refus("Chaque case de la matrice doit contenir un nombre fini.")
    if noms is not None and not len(noms) == len(set(noms)) == len(cases):
        raise Refus(f"Il faut {len(cases)} classes distinctes, et non {citer(noms)}.")
    if noms and str(noms[-1]).lower() in ("all", "total") and _avec_marges(cases):
        raise Refus(f"{citer(noms[-1:])} est un total, et non une classe : retirez les marges.")
    return cases, noms


def _avec_marges(cases: NDArray[Any]) -> bool:
    """La dernière ligne et la dernière colonne sont-elles la somme des autres ?"""
    return len(cases) > 2 and all((2 * c[-1] == c.sum(0)).all() for c in (cases, cases.T))


def _etiquete(axe: "pd.Index[Any]") -> bool:
    return axe.name is not None or not isinstance(axe, pd.RangeIndex) or axe.step != 1
