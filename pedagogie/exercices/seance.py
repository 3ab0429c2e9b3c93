"""Ce qui s'est passé dans ce notebook depuis le démarrage de son noyau."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from .verdict import Erreur, Verdict


@dataclass
class Seance:
    chapitres: set[int] = field(default_factory=set)  # ceux dont un exercice a été ouvert
    essais: list[tuple[str, Verdict]] = field(default_factory=list)  # (question, verdict)
    indices: Counter[str] = field(default_factory=Counter)
    solutions: set[str] = field(default_factory=set)
    a_revoir: list[Erreur] = field(default_factory=list)  # l'entraînement y revient
    retours: dict[str, Erreur] = field(default_factory=dict)  # question → l'erreur qu'elle guette
    # Dans un devoir, vérifier ne fait qu'enregistrer, sous le numéro de l'étudiant.
    devoir: bool = False
    numero: str | None = None
    tirage: tuple[str, int] | None = None  # la graine du devoir et la version de sa table
    posees: dict[str, Any] = field(default_factory=dict)  # ses questions, répondues ou non
    reponses: dict[str, tuple[Any, Verdict]] = field(default_factory=dict)  # les dernières

    def lire_la_solution(self, question: str) -> None:
        self.solutions.add(question)

    def noter(self, question: str, verdict: Verdict) -> None:
        """Retient un essai ; réexécuter une cellule sans rien y changer n'en est pas un."""
        precedent = next((v for q, v in reversed(self.essais) if q == question), None)
        if verdict.etat in ("juste", "faux") and verdict != precedent:
            self.essais.append((question, verdict))
            self.a_revoir += [erreur for erreur in verdict.erreurs if erreur not in self.a_revoir]
            # Une erreur est soldée quand la question qui la guettait est réussie du premier coup.
            guettee = self.retours.pop(question, None)
            if verdict.etat == "juste" and question not in self.solutions:
                self.a_revoir = [erreur for erreur in self.a_revoir if erreur != guettee]


SEANCE = Seance()


@contextmanager
def seance_a_part() -> Iterator[None]:
    """Une séance neuve, le temps d'exécuter un notebook ; la précédente reprend ensuite."""
    precedente = dict(vars(SEANCE))
    vars(SEANCE).update(vars(Seance()))
    try:
        yield
    finally:
        vars(SEANCE).update(precedente)
