"""L'entraînement : des questions neuves sur ce qui a été vu, et un retour sur chaque erreur."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .formulaire import Entrainement


def entrainement(theme: str | int | None = None, *, graine: int | None = None) -> "Entrainement":
    """Une question neuve, à laquelle on répond dans le widget ou avec `verifier`."""
    # La banque et ipywidgets attendent cet appel : la première cellule d'un chapitre reste rapide.
    from .formulaire import Entrainement
    from .serie import Serie

    return Entrainement(Serie(theme, graine))
