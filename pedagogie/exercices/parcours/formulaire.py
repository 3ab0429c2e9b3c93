"""Répondre à une question d'entraînement sans écrire de code."""

from typing import TYPE_CHECKING, Any

import ipywidgets as w
from markupsafe import Markup

from ...affichage.francais import markdown
from ...affichage.rendu import habiller, rendre
from ..question import Question
from ..seance import SEANCE
from ..sortes.grille import Remplissage

if TYPE_CHECKING:
    from .entrainement import Serie

_APERCU = "Exécutez cette cellule pour tirer une question d'entraînement."


class Entrainement(w.VBox):  # type: ignore[misc]
    """Un widget qui répond aussi à `verifier`, `juger`, `indice` et `solution`."""

    def __init__(self, serie: "Serie") -> None:
        self.serie = serie
        self.cadre, self.verdict, self.secours, self.saisie = w.HTML(), w.HTML(), w.HTML(), w.VBox()
        actions = {
            "Vérifier": self._verifier,
            "Un indice": lambda: self._aider(self.question.indice_suivant()),
            "La solution": lambda: self._aider(self.question.devoiler(avec_code=False)),
            "Autre question": self._suivante,
        }
        self.boutons = {nom: w.Button(description=nom) for nom in actions}
        for bouton in self.boutons.values():
            bouton.on_click(lambda clique: actions[clique.description]())
        barre = w.HBox(list(self.boutons.values()), layout={"flex_flow": "row wrap"})
        super().__init__([self.cadre, self.saisie, barre, self.verdict, self.secours])
        self._poser()

    @property
    def question(self) -> Question:
        return self.serie.question

    def __getattr__(self, nom: str) -> Any:
        if nom.startswith("_") or "serie" not in vars(self):
            raise AttributeError(nom)
        return getattr(self.question, nom)

    def _poser(self) -> None:
        q, retour = self.question, self.serie.retour
        self.cadre.value = habiller(
            rendre("exercices/parcours/entrainement.html", q=q, retour=retour)
        )
        self.verdict.value = self.secours.value = ""
        lignes = [[self._champ("Votre réponse")]]
        if isinstance(q, Remplissage):
            classes = q.chiffres.classes
            lignes = [[self._champ(f"{r}, prédit {p}", 18) for p in classes] for r in classes]
        self.champs = [champ for ligne in lignes for champ in ligne]
        self.saisie.children = [w.HBox(ligne, layout={"flex_flow": "row wrap"}) for ligne in lignes]

    def _champ(self, nom: str, largeur: int = 7) -> w.Text:
        style, cadre = {"description_width": f"{largeur}em"}, {"width": "25em"}
        champ = w.Text(description=nom, style=style, layout=cadre)
        champ.on_msg(lambda *_: self._verifier())  # son seul message vient de la touche Entrée
        return champ

    def _verifier(self) -> None:
        textes = [champ.value for champ in self.champs]
        if any(map(str.strip, textes)):
            verdict = self.question.juger(textes if len(textes) > 1 else textes[0])
            SEANCE.noter(self.question.id, verdict)
            self.verdict.value = habiller(verdict.encadre)
        else:
            self.verdict.value = habiller(markdown("Tapez d'abord votre réponse."))

    def _aider(self, html: Markup) -> None:
        self.secours.value = habiller(html)

    def _suivante(self) -> None:
        self.serie.suivante()
        self._poser()

    def __repr__(self) -> str:
        return repr(self.question)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        # La question change à chaque exécution ; ce qu'enregistre le notebook ne doit pas changer.
        statique = {"text/plain": _APERCU, "text/html": habiller(markdown(_APERCU))}
        return super()._repr_mimebundle_(**options) | statique
