"""Le résultat d'un étudiant : ses points, sa note, et ce qui reste à vérifier."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from ...affichage.francais import typographie
from ...exercices.enregistrement import empreinte
from ...exercices.question import Question
from ...exercices.verdict import Verdict

SUR = 20
NOTE, A_VERIFIER = "noté", "à vérifier"


@dataclass
class Ligne:
    """Une question d'une copie. Sans verdict, `doute` dit pourquoi."""

    question: Question
    source: str
    lue: str = ""
    verdict: Verdict | None = None
    doute: str = ""
    releve: str = ""  # en JSON : son écriture, elle, ne change pas d'une version à l'autre

    @property
    def etat(self) -> str:
        return self.verdict.etat if self.verdict else A_VERIFIER

    @property
    def empreinte(self) -> str:
        """Change quand l'étudiant rend une autre réponse."""
        return empreinte(self.source + self.releve)


@dataclass
class Bulletin:
    cle: str
    etudiant: str
    participant: str | None
    bareme: dict[str, float]
    numero: str | None = None
    lignes: dict[str, Ligne] = field(default_factory=dict)  # aucune, si la copie est illisible
    contenu: str = ""  # l'empreinte des fichiers d'une copie illisible
    notes: list[str] = field(default_factory=list)  # à savoir ; ne retiennent pas la note
    doutes: list[str] = field(default_factory=list)  # une note ajustée les lève
    litiges: list[str] = field(default_factory=list)  # sur les saisies de l'enseignant
    marques: dict[str, float] = field(default_factory=dict)  # les points qu'il a donnés
    ajustee: float | None = None
    motif: str = ""

    def automatiques(self, id: str) -> float | None:
        """Les points que donne le correcteur, s'il le peut."""
        ligne = self.lignes.get(id)
        if ligne and ligne.verdict and ligne.etat != "à lire":
            return ligne.verdict.credit * self.bareme[id]
        return 0 if ligne and not self.bareme[id] else None

    def points(self, id: str) -> float | None:
        return self.marques[id] if id in self.marques else self.automatiques(id)

    @property
    def acquis(self) -> float:
        return sum(self.points(id) or 0 for id in self.bareme)

    @property
    def note(self) -> float | None:
        return self.note_sur(SUR)

    def note_sur(self, maximum: float) -> float | None:
        if self.ajustee is not None:
            return round(maximum * self.ajustee / SUR + 1e-9, 2)
        points = [p for id in self.bareme if (p := self.points(id)) is not None]
        if len(points) < len(self.bareme):
            return None
        return round(maximum * sum(points) / sum(self.bareme.values()) + 1e-9, 2)

    @property
    def definitive(self) -> float | None:
        """La note, quand rien ne reste à vérifier : la seule qui parte vers Moodle."""
        return None if self.litiges or (self.doutes and self.ajustee is None) else self.note

    @property
    def etat(self) -> str:
        return A_VERIFIER if self.definitive is None else NOTE

    @property
    def remarques(self) -> list[str]:
        attentes = defaultdict[str, list[str]](list)
        for id, ligne in self.lignes.items():
            if self.points(id) is None:
                attentes[ligne.doute or "réponse rédigée, à noter"].append(id)
        questions = [f"{', '.join(ids)} : {cause}." for cause, ids in attentes.items()]
        return [*map(typographie, [*self.litiges, *self.doutes, *questions, *self.notes])]

    @property
    def empreinte(self) -> str:
        return empreinte(self.contenu + "".join(ligne.empreinte for ligne in self.lignes.values()))

    def en_json(self) -> dict[str, Any]:
        champs = "etudiant", "numero", "note", "sur", "etat", "remarques"
        return {champ: SUR if champ == "sur" else getattr(self, champ) for champ in champs}
