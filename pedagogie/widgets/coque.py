"""La coque de tous les widgets : le navigateur envoie une action, Python répond par une vue."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..affichage.rendu import STYLE, habiller
from ..matrice import MatriceConfusion
from .etat import Etat


class Widget(anywidget.AnyWidget):
    """Un widget ordinaire d'ipywidgets, dont `etat` et `matrice` peuvent être observés."""

    _esm = Path(__file__).with_name("coque.js").read_text(encoding="utf-8")
    _css = STYLE

    etat = traitlets.Instance(Etat)
    matrice = traitlets.Instance(MatriceConfusion, allow_none=True, read_only=True)
    # Le numéro fait de chaque vue un accusé de réception, même quand le HTML ne change pas.
    vue: "traitlets.Dict[str, Any]" = traitlets.Dict({"numero": 0}).tag(sync=True)

    def __init__(self, etat: Etat) -> None:
        super().__init__(etat=etat)
        self.on_msg(lambda _widget, action, _tampons: self.agir(str(action)))

    def agir(self, action: str) -> None:
        """Fait ce que ferait un clic ou un curseur ; `etat.actions()` en donne la liste."""
        suite = self.etat.apres(action)
        if suite == self.etat:
            self._montrer()
        self.etat = suite

    @traitlets.observe("etat")
    def _montrer(self, _changement: object = None) -> None:
        self.vue = {"numero": self.vue["numero"] + 1, "html": str(self.etat.html())}
        self.set_trait("matrice", self.etat.matrice)

    def __repr__(self) -> str:
        return f"Widget « {self.etat.titre} »"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        formats, metadonnees = super()._repr_mimebundle_(**options) or ({}, {})
        statique = {"text/plain": repr(self), "text/html": habiller(self.etat.apercu())}
        return formats | statique, metadonnees
