"""Une page HTML autonome : tout y est, et rien ne se charge d'ailleurs."""

from typing import Any

from markupsafe import Markup

from .rendu import STYLE, rendre


def page(gabarit: str = "page.html", /, *, titre: str, **valeurs: Any) -> str:
    """Remplit un gabarit qui étend `page.html` ; seul, celui-ci encadre un `fragment`."""
    return str(rendre(gabarit, titre=titre, style=Markup(STYLE), **valeurs))
