"""La coque des widgets, côté Python : elle reçoit les gestes, et fait foi sur ce qui s'affiche."""

from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from markupsafe import Markup

from ..affichage.rendu import STYLE, habiller, rendre
from ..matrice import MatriceConfusion
from .etat import Etat

NUMEROS_MAX = 20_000  # au-delà, un widget oublie les états qu'il a numérotés
VUES_GARDEES = 64


class Coque(anywidget.AnyWidget):
    """Du HTML dont les boutons, les curseurs et le formulaire appellent `agir`."""

    _esm = "".join(Path(__file__).with_name(f).read_text("utf-8") for f in ("coque.js", "noyau.js"))
    _css = STYLE
    _ipython_display_ = None  # ipywidgets 7 passerait par là, et l'aperçu serait perdu

    vue: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(sync=True)
    panne = traitlets.Unicode(str(rendre("widgets/panne.html"))).tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        self._compteur = count()
        super().__init__(**traits)
        self.on_msg(lambda _widget, message, _tampons: self._recevoir(message))

    def agir(self, action: str) -> None:
        """Fait ce que ferait un clic ou un curseur."""
        raise NotImplementedError

    def apercu(self) -> Markup:
        """Ce qu'en garde un notebook enregistré."""
        raise NotImplementedError

    def montrer(self, html: Markup) -> None:
        """Affiche une vue dont la page ne peut pas prévoir la suite."""
        self.vue = {"numero": next(self._compteur), "html": str(html), "suites": {}}

    def _recevoir(self, message: dict[str, Any]) -> None:
        with self.hold_sync():
            try:
                self.agir(message["action"])
            finally:  # même si un observateur échoue, la page apprend que son geste est compté
                self.vue = self.vue | {"recu": message["jeton"]}

    def _repr_mimebundle_(self, **options: Any) -> Any:
        formats, metadonnees = super()._repr_mimebundle_(**options) or ({}, {})
        statique = {"text/plain": repr(self), "text/html": habiller(self.apercu())}
        return formats | statique, metadonnees


class Widget(Coque):
    """Un widget ordinaire d'ipywidgets, dont `etat` et `matrice` peuvent être observés."""

    etat = traitlets.Instance(Etat)
    matrice = traitlets.Instance(MatriceConfusion, allow_none=True, read_only=True)

    def __init__(self, etat: Etat) -> None:
        self._numeros: dict[Etat, int] = {}
        self._etats: dict[int, Etat] = {}
        self._vue = lru_cache(VUES_GARDEES)(self._dessiner)
        super().__init__(etat=etat)

    def agir(self, action: str) -> None:
        """Fait ce que ferait un clic ou un curseur ; `etat.actions()` en donne la liste."""
        self.etat = self.etat.apres(action)

    def apercu(self) -> Markup:
        return self.etat.apercu()

    @traitlets.observe("etat")
    def _montrer_l_etat(self, _changement: object) -> None:
        if len(self._etats) > NUMEROS_MAX:
            self._numeros, self._etats = {}, {}
        self.vue = self._vue(self._numeroter(self.etat))
        self.set_trait("matrice", self.etat.matrice)

    def _recevoir(self, message: dict[str, Any]) -> None:
        """Une demande de vues ne change pas l'état : aucun observateur n'en sait rien."""
        if "voulues" in message:
            self.send({"vues": [self._vue(n) for n in message["voulues"] if n in self._etats]})
        else:
            super()._recevoir(message)

    def _numeroter(self, etat: Etat) -> int:
        numero = self._numeros.setdefault(etat, next(self._compteur))
        self._etats.setdefault(numero, etat)
        return numero

    def _dessiner(self, numero: int) -> dict[str, Any]:
        etat = self._etats[numero]
        suites = {action: self._numeroter(suite) for action, suite in etat.suites().items()}
        return {"numero": numero, "html": str(etat.html()), "suites": suites}

    def __repr__(self) -> str:
        return f"Widget « {self.etat.titre} »"
