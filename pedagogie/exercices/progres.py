"""Où en est l'étudiant, d'après tout ce qu'il a fait."""

from collections import Counter
from collections.abc import Iterable

from .memoire import Fait
from .verdict import Erreur


class Progres:
    """Un exercice résolu le reste. Une erreur est à revoir tant qu'elle n'a pas été évitée."""

    def __init__(self, faits: Iterable[Fait]) -> None:
        self.tentees: dict[str, None] = {}  # de la plus ancienne à la plus récente
        self.resolues: set[str] = set()
        self.aidees: set[str] = set()  # leur solution a été lue avant qu'elles soient résolues
        self.erreurs: dict[str, Erreur] = {}
        self.commises: Counter[tuple[str, str]] = Counter()  # par erreur et par question
        self.a_revoir: dict[str, str] = {}  # erreur → la dernière question où elle a été faite
        for fait in faits:
            self._retenir(fait)

    def _retenir(self, fait: Fait) -> None:
        self.tentees.pop(fait.question, None)
        self.tentees[fait.question] = None
        if fait.issue == "juste":
            self.resolues.add(fait.question)
            self.a_revoir.pop(fait.evitee, None)
        elif fait.issue == "solution" and fait.question not in self.resolues:
            self.aidees.add(fait.question)
        if len(fait.erreurs) == 1:  # de deux erreurs qui coïncident, on ne sait laquelle est faite
            (erreur,) = fait.erreurs
            self.erreurs[erreur.id] = erreur
            self.a_revoir.pop(erreur.id, None)
            self.a_revoir[erreur.id] = fait.question
            self.commises[erreur.id, fait.question] += 1
