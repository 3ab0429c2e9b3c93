"""Le résultat d'un étudiant : ses points, sa note, et ce qui reste à vérifier.

Un bulletin ne contient que des données : il peut venir d'un autre processus.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup

from ...affichage.francais import typographie
from ...affichage.rendu import rendre
from ...exercices.enregistrement import empreinte
from ...exercices.question import Question
from ...exercices.verdict import Erreur, Verdict

SUR = 20
NOTE, A_VERIFIER = "noté", "à vérifier"


class Presentation(NamedTuple):
    """Ce que la page de retour montre d'une question."""

    titre: Markup
    chapitre: int | None
    enonce: Markup
    corrige: Markup


@lru_cache(maxsize=8192)  # plusieurs étudiants ont tiré les mêmes chiffres
def presenter(q: Question) -> Presentation:
    enonce = rendre("exercices/enonce.html", q=q)
    corrige = rendre("enseignant/notation/corrige.html", q=q)
    return Presentation(q.rediger(q.titre), q.chapitre, enonce, corrige)


@dataclass
class Ligne:
    """Une question d'une copie. Sans verdict, `doute` dit pourquoi."""

    question: Presentation
    source: str
    lue: str = ""
    verdict: Verdict | None = None
    doute: str = ""
    reponse_json: str = ""  # son écriture, elle, ne change pas d'une version à l'autre
    ailleurs: str = ""  # ce qu'une autre cellule contient, et qui motive le doute

    @property
    def etat(self) -> str:
        return self.verdict.etat if self.verdict else A_VERIFIER

    def chapitre_de(self, erreur: Erreur) -> int:
        """Une erreur de calcul, rangée au premier chapitre, se revoit dans celui de sa question."""
        return (self.question.chapitre or 1) if erreur.chapitre == 1 else erreur.chapitre

    @cached_property
    def empreinte(self) -> str:
        """Change quand l'étudiant rend une autre réponse. Le classeur la garde."""
        return empreinte(self.source + self.reponse_json)


class Ecart(NamedTuple):
    """Un énoncé de la copie qui n'est pas celui du sujet."""

    question: str
    constat: str
    points: float | None  # ceux qu'affiche la copie
    retient: bool  # sinon, c'est le sujet qui a été retouché après coup


@dataclass
class Bulletin:
    cle: str
    etudiant: str
    bareme: dict[str, float]
    participants: list[str] = field(default_factory=list)  # dans Moodle ; plusieurs, en équipe
    auteur_incertain: bool = False  # sa page ne leur va qu'une fois la note confirmée
    numero: str | None = None
    lignes: dict[str, Ligne] = field(default_factory=dict)  # aucune, si la copie est illisible
    contenu: str = ""  # l'empreinte des fichiers d'une copie illisible
    ecarts: list[Ecart] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # à savoir ; ne retiennent pas la note
    doutes: list[str] = field(default_factory=list)  # une note ajustée les lève
    litiges: list[str] = field(default_factory=list)  # elle ne les lève pas
    points_donnes: dict[str, float] = field(default_factory=dict)  # par l'enseignant
    ajustee: float | None = None
    motif: str = ""

    @property
    def sans_copie(self) -> bool:
        """L'enseignant a ajouté lui-même cette ligne au classeur."""
        return not self.lignes and not self.contenu

    @property
    def destinataires(self) -> list[str]:
        """Les participants qui reçoivent sa page de retour."""
        return [] if self.auteur_incertain and self.definitive is None else self.participants

    def automatiques(self, id: str) -> float | None:
        """Les points que donne le correcteur, s'il le peut."""
        ligne = self.lignes.get(id)
        if ligne and ligne.verdict and ligne.verdict.etat != "à lire":
            return ligne.verdict.credit * self.bareme[id]
        return None if self.bareme[id] else 0

    def points(self, id: str) -> float | None:
        return self.points_donnes[id] if id in self.points_donnes else self.automatiques(id)

    def etat_de(self, id: str) -> str:
        """L'état d'une réponse : les points de l'enseignant l'emportent sur le verdict."""
        if id not in self.points_donnes or not self.bareme[id]:
            return self.lignes[id].etat
        return "juste" if self.points_donnes[id] == self.bareme[id] else "faux"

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
        return {
            "etudiant": self.etudiant,
            "numero": self.numero,
            "note": self.note,
            "sur": SUR,
            "etat": self.etat,
            "remarques": self.remarques,
        }
