"""La voie rapide de l'arbre : des clients au même profil ne le parcourent qu'une fois."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from .refus import Refus, citer

if TYPE_CHECKING:
    import pandas as pd


def valeurs_distinctes(clients: "pd.DataFrame", attribut: str) -> Iterable[tuple[Any, Any]]:
    """Chaque valeur d'un attribut, précédée du premier client qui la porte."""
    if not hasattr(clients, "iterrows"):
        raise Refus("predire attend un DataFrame, avec une ligne par client.")
    if list(clients).count(attribut) != 1:
        raise Refus(f"Il faut une colonne {attribut}, une seule, parmi {citer(clients)}.")
    return clients[attribut].drop_duplicates().items()


def par_profil(
    predire: Callable[[Mapping[Any, Any]], bool], clients: "pd.DataFrame", attributs: set[str]
) -> "pd.Series[bool]":
    """Comme `[predire(client) for client in clients]`, où seuls comptent ces attributs."""
    import numpy as np
    import pandas as pd

    profils = np.zeros(len(clients), np.intp)
    for attribut in attributs:
        codes, valeurs = pd.factorize(clients[attribut])
        profils, _ = pd.factorize(profils * len(valeurs) + codes)
    temoins = clients[~pd.Index(profils).duplicated()]
    lignes = zip(*(temoins[attribut].tolist() for attribut in attributs), strict=True)
    feuilles = np.array([predire(dict(zip(attributs, x, strict=True))) for x in lignes], bool)
    return pd.Series(feuilles[profils], clients.index, dtype=bool, name="Prediction")
