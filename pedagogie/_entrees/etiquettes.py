"""Des étiquettes aux classes : tout ce qui fausserait un comptage est refusé ici."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from enum import Enum
from typing import Any

from .graphies import ABSENCES, silhouette
from .refus import Refus, citer

Classe = Hashable
CLASSES_MAX = 1000
_MOTS = [("true", "false"), ("vrai", "faux"), ("oui", "non"), ("1", "0")]
_DECLARER = "énumérez toutes les classes : classes=[…]"


def natives(valeurs: Iterable[Any]) -> list[Any]:
    """Les mêmes valeurs en types de Python, où 1.0 s'écrit 1."""
    simples = (v.item() if getattr(v, "shape", None) == () else v for v in valeurs)
    return [_nombre_natif(v) if isinstance(v, float) else v for v in simples]


def _nombre_natif(nombre: float) -> float:
    return int(nombre) if nombre.is_integer() else float(nombre)


def reunir(
    colonnes: Mapping[str, list[Any]],
    classes: Iterable[Classe] | None = None,
    categories: Sequence[Classe] = (),
) -> list[Any]:
    """Les classes déclarées, ou celles qui figurent dans les colonnes, dont la première est réelle.

    Les `categories` d'un Categorical ordonné viennent d'abord, et sont tenues pour réelles.
    """
    vues = list(dict.fromkeys(v for valeurs in colonnes.values() for v in valeurs))
    refuser_des_types_meles(colonnes)
    if classes is not None:
        declarees = enumerer(classes)
        connues = set(declarees)
        if inconnues := [v for v in vues if v not in connues]:
            raise Refus(f"{citer(inconnues)} ne figure pas dans les classes {citer(declarees)}.")
        return limiter(declarees)
    _refuser_des_decimaux(colonnes)
    limiter(vues)
    for nom, valeurs in colonnes.items():
        if marques := [v for v in valeurs if isinstance(v, str) and silhouette(v) in ABSENCES]:
            raise Refus(
                f"{nom} contient {citer(map(repr, marques))} : est-ce une étiquette qui manque ? "
                f"Complétez ou retirez ces exemples ; sinon, {_DECLARER}."
            )
    refuser_des_sosies(vues, f" ; si elles sont bien distinctes, {_DECLARER}")
    (_, reelles), *predictions = colonnes.items()
    for nom, predites in predictions:
        if autre_vocabulaire([*reelles, *categories], predites):
            raise Refus(
                f"{nom} contient {citer(map(repr, predites))}, alors que les classes réelles sont "
                f"{citer(map(repr, reelles))}. Écrivez les classes de la même façon partout ; "
                f"si c'est déjà le cas, {_DECLARER}."
            )
    if set(vues) == {0, 1}:  # True et 0, ou False et 1, s'écrivent comme la première étiquette
        vues = [type(vues[0])(v) for v in vues]
    return ordonner(vues, categories)


def ordonner(vues: Iterable[Any], categories: Sequence[Classe] = ()) -> list[Any]:
    """Les classes triées. Un jeu où tout vaut « non » garde sa classe « oui »."""
    toutes = limiter(trier(vues, categories))
    if len(toutes) > 1:
        return toutes
    [classe] = toutes
    if type(classe) in (int, bool) and classe in (0, 1):
        return [type(classe)(1), type(classe)(0)]
    paires = ([casse(mot) for mot in p] for p in _MOTS for casse in (str, str.title, str.upper))
    return next((paire for paire in paires if classe in paire), toutes)


def trier(valeurs: Iterable[Any], categories: Sequence[Classe] = ()) -> list[Any]:
    """L'ordre des catégories, celui d'une énumération, ou l'ordre croissant."""
    triees = sorted(valeurs, key=lambda v: [*type(v)].index(v) if isinstance(v, Enum) else v)
    return list(dict.fromkeys([*categories, *triees]))


def enumerer(classes: Any) -> list[Any]:
    """Les classes que l'on déclare, dans l'ordre."""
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


def refuser_des_types_meles(colonnes: Mapping[str, list[Any]]) -> None:
    temoins = {
        float if isinstance(v, int | float) else type(v): (nom, v)
        for nom, valeurs in colonnes.items()
        for v in valeurs
    }
    if len(temoins) > 1:
        detail = " et ".join(f"{v!r} ({type(v).__name__}) dans {n}" for n, v in temoins.values())
        raise Refus(
            f"Les étiquettes sont de types différents : {detail}. "
            "Elles ne seraient jamais égales : convertissez-les, par exemple avec .astype()."
        )


def _refuser_des_decimaux(colonnes: Mapping[str, list[Any]]) -> None:
    """Un décimal n'est une classe que s'il se retrouve dans une autre colonne."""
    for nom, valeurs in colonnes.items():
        ailleurs = {v for autre in colonnes if autre != nom for v in colonnes[autre]}
        if decimaux := [v for v in valeurs if isinstance(v, float) and v not in ailleurs]:
            refuser_une_regression(colonnes.values())
            raise Refus(
                f"{nom} contient des scores ({citer(decimaux, 3)}), et non des classes. "
                "Donnez un seuil : Scores(reel=…, score=…).matrice(0.5)."
            )


def refuser_une_regression(colonnes: Collection[list[Any]]) -> None:
    """Des décimaux face à toute une gamme de nombres ne sont pas des scores."""
    nombres = [[v for v in valeurs if isinstance(v, int | float)] for valeurs in colonnes]
    decimaux = [[v for v in colonne if v % 1] for colonne in nombres]
    probabilites = not all(decimaux) and all(0 < v < 1 for colonne in decimaux for v in colonne)
    if len(nombres) > 1 and min(map(len, nombres)) > 2 and not probabilites:
        raise Refus(
            "Ces colonnes portent des quantités, et non des classes : c'est une régression, pas "
            "une classification. Mesurez-la avec sklearn.metrics.mean_absolute_error."
        )


def refuser_des_sosies(etiquettes: Iterable[Any], sinon: str = "") -> None:
    """« haut. » à côté de « haut » ferait une classe de trop."""
    familles: dict[str, list[str]] = {}
    for etiquette in etiquettes:
        if isinstance(etiquette, str):
            familles.setdefault(silhouette(etiquette), []).append(etiquette)
    if sosies := [citer(map(repr, f)) for f in familles.values() if len(f) > 1]:
        raise Refus(
            f"Des étiquettes ne diffèrent que par leur graphie : {' ; '.join(sosies[:5])}. "
            f"Écrivez-les de la même façon partout{sinon}."
        )


def autre_vocabulaire(reelles: Iterable[Classe], predites: Iterable[Classe]) -> bool:
    """Une classe n'est-elle que réelle, et une autre que prédite, comme 0/1 face à -1/1 ?"""
    y, p = set(reelles), set(predites)
    return bool(y - p and p - y) and choisir_positive([*(y | p)], None) is None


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
