"""Répondre à une question d'entraînement sans quitter son widget."""

import json
from typing import Any

from markupsafe import Markup

from ...affichage.francais import markdown, rediger
from ...affichage.rendu import rendre
from ...widgets.coque import Coque
from ..question import Question
from ..reponses.essai_de_fonction import appeler
from ..seance import SEANCE
from ..sortes.calcul import Calcul
from ..sortes.fonction import Fonction
from ..sortes.grille import Remplissage
from ..verdict import Verdict
from .serie import Serie


class Entrainement(Coque):
    """Un widget qui répond aussi à `verifier`, `juger`, `indice` et `solution`."""

    def __init__(self, serie: Serie) -> None:
        self.serie = serie
        self.verdict = self.secours = Markup()
        super().__init__()
        self._dessiner()

    @property
    def question(self) -> Question:
        return self.serie.question

    def __getattr__(self, nom: str) -> Any:
        if nom.startswith("_") or nom == "serie":
            raise AttributeError(nom)
        return getattr(self.question, nom)

    def agir(self, action: str) -> None:
        """« indice », « solution », « suivante », ou « valider: » et les champs en JSON."""
        match action.partition(":"):
            case "valider", _, champs:
                self.verdict = self._verifier(json.loads(champs))
            case "indice", _, _:
                self.secours = self.question.indice_suivant()
            case "solution", _, _:
                self.secours = self.question.devoiler(avec_code=_en_code(self.question))
            case "suivante", _, _:
                self.serie.suivante()
                self.verdict = self.secours = Markup()
        self._dessiner()

    def _verifier(self, champs: list[str]) -> Markup:
        q = self.question
        if not all(map(str.strip, champs)):
            return markdown(
                "Remplissez d'abord chaque case." if champs[1:] else "Tapez d'abord votre réponse."
            )
        if _en_code(q):
            verdict = _essayer(q, champs[0])
        else:
            verdict = q.juger(champs if champs[1:] else champs[0], champ=True)
        SEANCE.noter(q.id, verdict)
        return verdict.encadre

    def _dessiner(self) -> None:
        q = self.question
        self.montrer(
            rendre(
                "exercices/parcours/entrainement.html",
                w=self,
                q=q,
                classes=q.chiffres.classes if isinstance(q, Remplissage) else (),
                en_code=_en_code(q),
            )
        )

    def apercu(self) -> Markup:
        # La question change à chaque exécution ; ce qu'enregistre le notebook ne doit pas changer.
        return rendre("exercices/parcours/apercu.html")

    def __repr__(self) -> str:
        return "Widget « S'entraîner »"


def _en_code(q: Question) -> bool:
    """Une fonction, ou un nombre qu'on n'obtient qu'en programmant."""
    return isinstance(q, Fonction) or (isinstance(q, Calcul) and bool(q.resolu))


def _essayer(q: Question, code: str) -> Verdict:
    """Exécute le code de l'étudiant, comme le ferait une cellule, puis juge sa `reponse`."""
    espace: dict[str, Any] = {}
    if panne := appeler(lambda: exec(code, espace), [], espace).get("panne"):
        conseil = "Python ne peut pas exécuter ce code : `{panne}`. Essayez-le dans une cellule."
        return Verdict("illisible", rediger(conseil, panne=panne))
    reponse = espace.get("reponse", espace.get(q.nom) if isinstance(q, Fonction) else None)
    if reponse is None:
        return Verdict("vide", markdown("Votre code doit finir par `reponse = …`."))
    return q.juger(reponse, champ=True, code=code)
