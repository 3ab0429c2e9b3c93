"""Le rapport d'évaluation en HTML : dans un notebook, ou en page autonome."""

from math import isnan
from typing import TYPE_CHECKING, Any

from ..affichage.francais import typographie
from ..affichage.page import page
from ..affichage.rendu import Rendu, rendre
from ..affichage.tableaux import afficher
from . import commentaire
from .resultat import Resultat

if TYPE_CHECKING:
    from ..affichage.toile import Figure


def en_page(e: Resultat) -> str:
    """Une page qui contient jusqu'à ses images."""
    return page(
        "evaluation/page_rapport.html",
        titre=commentaire.titre(e),
        figures=_figures(e),
        **_valeurs(e),
    )


def montrer(e: Resultat) -> None:
    """Les tableaux, puis les courbes, chacun dans sa sortie de cellule."""
    from IPython.display import display

    display(Rendu(rendre("evaluation/rapport.html", niveau=4, **_valeurs(e)), commentaire.titre(e)))
    if courbes := _figures(e):
        from ..affichage.figures import cote_a_cote

        display(cote_a_cote(*courbes[:2]), cote_a_cote(*courbes[2:]))


def _valeurs(e: Resultat) -> dict[str, Any]:
    return {
        "e": e,
        "commentaire": commentaire,
        "remarques": list(map(typographie, e.remarques)),
        "matrice": afficher(e.matrice, "totaux").html,
    }


def _figures(e: Resultat) -> "list[Figure]":
    s = e.scores
    if s is None or isnan(s.auc):
        return []
    from ..affichage import figures

    courbes = figures.roc(s, e.seuil), figures.precision_rappel(s, e.seuil)
    return [*courbes, figures.lift(s), figures.cout(s, e.bareme)]
