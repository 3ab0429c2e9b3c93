"""La feuille masquée où le classeur retient ce que la commande a écrit : voir `docs/formats.md`."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from ...._entrees.refus import Refus
from ..bulletin import SUR

FEUILLE = "pedagogie"
VERSION = "version 2"
NOTE, AJUSTEE, MOTIF = "Note", "Note ajustée", "Motif"


def colonne_des_points(id: str) -> str:
    return f"{id} : points"


class Retouche(NamedTuple):
    """Des points, ou une note, écrits par l'enseignant."""

    valeur: float | str  # un texte, s'ils sont illisibles
    motif: str
    reponse: str  # l'empreinte de ce qu'il a noté
    maximum: float


@dataclass
class Souvenir:
    """Une ligne du classeur à la dernière notation, par titre de colonne."""

    ecrits: dict[str, float | None] = field(default_factory=dict)  # les points calculés
    vus: dict[str, str] = field(default_factory=dict)  # l'empreinte de chaque réponse
    retouches: dict[str, Retouche] = field(default_factory=dict)
    calculees: dict[str, str] = field(default_factory=dict)  # l'empreinte des autres cases
    remarques: list[str] | None = field(default_factory=list)  # leurs empreintes
    formules: dict[str, list[Any]] = field(default_factory=dict)  # chacune, et son résultat

    def en_json(self) -> str:
        champs = self.ecrits, self.vus, self.retouches, self.calculees, self.remarques
        return json.dumps([*champs, self.formules])


@dataclass
class Memoire:
    graine: str
    questions: list[str] = field(default_factory=list)  # celles de la dernière notation
    baremes: dict[str, list[float]] = field(default_factory=dict)  # le plus récent en dernier
    souvenirs: dict[str, Souvenir] = field(default_factory=dict)

    @classmethod
    def lire(
        cls, lignes: Iterable[tuple[Any, ...]], maximum_de: Callable[[str], float | None]
    ) -> Self:
        """`maximum_de` lit un barème dans le titre d'une colonne : la version 1 ne l'a que là."""
        (version, entete), *suite = (ligne[:2] for ligne in lignes if ligne[0])
        if version not in ("version 1", VERSION):
            raise Refus("notes.xlsx vient d'une autre version : mettez pedagogie à jour.")
        memoire = cls(*json.loads(entete))
        for cle, souvenir in suite:
            ecrits, vus, retouches, *autres = json.loads(souvenir)
            if version == "version 1":
                retouches = {t: [*r, maximum_de(t) or SUR] for t, r in retouches.items() if r}
                autres = [{}, None]
            retouches = {titre: Retouche(*retouche) for titre, retouche in retouches.items()}
            memoire.souvenirs[cle] = Souvenir(ecrits, vus, retouches, *autres)
        for id in memoire.questions:
            memoire.baremes.setdefault(id, [maximum_de(colonne_des_points(id)) or 0])
        return memoire

    @property
    def dernier_bareme(self) -> dict[str, float]:
        return {id: points[-1] for id, points in self.baremes.items()}

    def retenir(self, bareme: dict[str, float]) -> None:
        self.questions = list(bareme)
        for id, points in bareme.items():
            self.baremes[id] = [*(p for p in self.baremes.get(id, []) if p != points), points]

    def en_lignes(self) -> list[tuple[str, str]]:
        entete = VERSION, json.dumps([self.graine, self.questions, self.baremes])
        return [entete, *((cle, souvenir.en_json()) for cle, souvenir in self.souvenirs.items())]
