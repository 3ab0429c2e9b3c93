"""Du HTML au PDF, par un Chromium sans réseau."""

import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from io import BytesIO
from typing import Any

from markupsafe import Markup

from ..._entrees.refus import Refus
from ...affichage.rendu import STYLE, rendre
from .couverture import Couverture
from .moteurs import importer, statique
from .polices import polices

_JUSTIFICATION = {"width": 657, "height": 1000}  # en pixels, une page A4 sans ses marges
_PASSES = 4  # deux suffisent, sauf si un numéro de page déplace une ligne
_PATIENCE = 300_000  # millisecondes
_PDF = {"prefer_css_page_size": True, "print_background": True, "outline": True, "tagged": True}


class SansNavigateur(Refus):
    """Aucun navigateur ne démarre, ou il ne va pas au bout de l'impression."""


@contextmanager
def imprimante(couverture: Couverture) -> Iterator[Callable[..., bytes]]:
    """Une fonction qui imprime le gabarit d'une édition, rempli de ses valeurs."""
    with _navigateur() as navigateur:  # les scripts de la page ne tournent pas
        page = navigateur.new_page(offline=True, java_script_enabled=False, viewport=_JUSTIFICATION)
        page.set_default_timeout(_PATIENCE)
        yield partial(_imprimer, page, couverture)


def imprimer_des_diaporamas(diaporamas: Mapping[str, str]) -> dict[str, bytes]:
    """Une page par diapositive, toutes ses étapes dévoilées."""
    pdf = {}
    with _navigateur() as navigateur:
        for nom, html in diaporamas.items():
            with navigateur.new_page(offline=True) as page:
                page.set_default_timeout(_PATIENCE)
                page.set_content(str(html))
                page.wait_for_function("'mettreAPlat' in window")
                page.evaluate("mettreAPlat()")
                pdf[nom] = page.pdf(**_PDF)
    return pdf


@contextmanager
def _navigateur() -> Iterator[Any]:
    playwright = importer("playwright.sync_api")
    with playwright.sync_playwright() as pilote, _lancer(pilote) as navigateur:
        try:
            yield navigateur
        except playwright.Error as panne:
            cause = panne.message.partition("\n")[0]
            raise SansNavigateur(f"Le navigateur n'a pas fini d'imprimer ({cause}).") from None


def _lancer(pilote: Any) -> Any:
    chemins = filter(None, map(shutil.which, ("chromium", "chromium-browser")))
    essais = [{"executable_path": chemin} for chemin in chemins]
    for essai in (*essais, {"channel": "chrome"}, {"channel": "msedge"}, {}):
        with suppress(importer("playwright.sync_api").Error):
            return pilote.chromium.launch(**essai)
    raise SansNavigateur(
        "Pour écrire un PDF, il faut Chromium, Chrome ou Edge, et aucun n'a pu démarrer. "
        "Installez l'un des trois, ou tapez\u00a0: python -m playwright install chromium"
    )


def _imprimer(page: Any, couverture: Couverture, gabarit: str, **valeurs: Any) -> bytes:
    """Chromium ne sait pas citer une page : on lit où mènent les liens du PDF, puis on refait."""
    style = Markup(
        polices() + STYLE + "".join(map(statique, ("commun.css", "polices.css", "papier.css")))
    )
    valeurs |= {
        "cours": couverture.titre,
        "couverture": couverture,
        "style": style,
        "en_css": _en_css,
    }
    pages: dict[str, int] = {}
    for _ in range(_PASSES):
        page.set_content(str(rendre(f"enseignant/exports/{gabarit}.html", pages=pages, **valeurs)))
        page.evaluate(statique("papier.js"))
        pdf: bytes = page.pdf(**_PDF)
        citees, pages = pages, _pages(pdf)
        if citees == pages:
            return pdf
    raise Refus("Les numéros de page ne se stabilisent pas\u00a0: retouchez un peu le texte.")


def _pages(pdf: bytes) -> dict[str, int]:
    lecteur = importer("pypdf").PdfReader(BytesIO(pdf))
    return {
        nom.removeprefix("/"): lecteur.get_destination_page_number(cible) + 1
        for nom, cible in lecteur.named_destinations.items()
    }


def _en_css(texte: str) -> Markup:
    r"""Une chaîne CSS, dont aucun signe ne peut fermer la feuille de style.

    >>> print(_en_css("1<"))
    "\000031\00003c"
    """
    return Markup('"' + "".join(f"\\{ord(signe):06x}" for signe in texte) + '"')
