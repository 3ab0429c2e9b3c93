"""anywidget est long à importer : il ne se charge qu'avec le premier widget."""

from typing import TYPE_CHECKING

from .etat import Etat

if TYPE_CHECKING:
    from .coque import Widget


def en_widget(depart: Etat) -> "Widget":
    """Le widget qui commence dans cet état."""
    from .coque import Widget

    return Widget(depart)
