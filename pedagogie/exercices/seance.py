"""Ce qui se passe dans ce notebook, et ce que le cours en retient."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any
from zlib import crc32

from .memoire import Fait, ajouter, relire, trouver_le_journal
from .verdict import Verdict


@dataclass
class Seance:
    chapitres: set[int] = field(default_factory=set)  # ceux dont un exercice a été ouvert
    indices: Counter[str] = field(default_factory=Counter)
    retours: dict[str, str] = field(default_factory=dict)  # question → l'erreur qu'elle guette
    hors_journal: list[Fait] = field(default_factory=list)  # ils s'oublient avec le noyau
    # Dans un devoir, vérifier ne fait qu'enregistrer, sous le numéro de l'étudiant.
    devoir: bool = False
    numero: str | None = None
    anciens: list[str] = field(default_factory=list)  # les numéros que celui-ci a remplacés
    tirage: tuple[str, int] | None = None  # la graine du devoir et la version de sa table
    posees: dict[str, Any] = field(default_factory=dict)  # ses questions, répondues ou non
    reponses: dict[str, tuple[Any, Verdict]] = field(default_factory=dict)  # avec leur question

    @cached_property
    def journal(self) -> Path | None:
        return trouver_le_journal()

    def faits(self) -> list[Fait]:
        """Le journal est relu chaque fois : un autre notebook a pu y écrire."""
        return (relire(self.journal) if self.journal else []) + self.hors_journal

    def noter(self, question: str, verdict: Verdict) -> None:
        """Retient un essai. Une erreur est évitée si ce qui la guettait réussit du premier coup."""
        if verdict.etat == "juste":
            self._retenir(Fait(question, "juste", evitee=self.retours.pop(question, "")))
        elif verdict.etat == "faux":
            self.retours.pop(question, None)
            empreinte = f"{crc32(verdict.html.encode(errors='replace')):08x}"
            self._retenir(Fait(question, "faux", verdict.erreurs, empreinte))

    def lire_la_solution(self, question: str) -> None:
        self.retours.pop(question, None)
        self._retenir(Fait(question, "solution"))

    def _retenir(self, fait: Fait) -> None:
        if self.devoir or (fait in self.faits() and not fait.evitee):
            return  # réexécuter une cellule, même un autre jour, n'est pas un nouvel essai
        if self.journal and not self.hors_journal:
            try:
                return ajouter(self.journal, fait)
            except OSError:  # un disque plein n'empêche pas de travailler ; le bilan le dira
                pass
        self.hors_journal.append(fait)


SEANCE = Seance()


@contextmanager
def seance_a_part(journal: Path | None = None) -> Iterator[None]:
    """Une séance neuve, le temps d'exécuter un notebook ; la précédente reprend ensuite."""
    precedente, SEANCE.__dict__ = SEANCE.__dict__, Seance().__dict__
    SEANCE.journal = journal
    try:
        yield
    finally:
        SEANCE.__dict__ = precedente
