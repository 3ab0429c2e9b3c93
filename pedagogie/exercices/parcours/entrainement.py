"""L'entraînement : des questions neuves, qui reviennent sur les erreurs commises."""

import unicodedata
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from ..._entrees.refus import Refus, citer
from ...banque.modeles import MODELES, THEMES
from ...banque.modeles.modele import Modele
from ...banque.tirages import table, tirage
from ..question import Question
from ..seance import SEANCE
from ..verdict import Erreur

if TYPE_CHECKING:
    from .formulaire import Entrainement


def _guette(modele: Modele, erreur: Erreur) -> bool:
    """Cette erreur peut-elle se commettre sur ce modèle de question ?"""
    return any(piege.erreur == erreur for piege, _ in tirage(modele.id, 0).resultats)


class Serie:
    """Une suite de questions. `retour` est l'erreur sur laquelle revient la question en cours."""

    def __init__(self, theme: str | int | None, graine: int | None) -> None:
        self.modeles = [m for m in _modeles(theme) if "corps" not in m.champs]
        self.hasard = Random(graine)
        self.posees: list[tuple[str, int]] = []
        self.question, self.retour = self._tirer()

    def suivante(self) -> None:
        self.question, self.retour = self._tirer()

    def _tirer(self) -> tuple[Question, Erreur | None]:
        retours = [
            (m, erreur)
            for erreur in reversed(SEANCE.a_revoir)
            for m in self.modeles
            if _guette(m, erreur)
        ]
        retour = retours[0][1] if retours else None
        modeles = [m for m, erreur in retours if erreur == retour] or self.modeles
        self.hasard.shuffle(modeles)
        if len(self.posees) < 3:  # on commence par le plus facile
            modeles.sort(key=lambda m: (m.plus_loin, m.etoiles))
        id = min(modeles, key=lambda m: [id for id, _ in self.posees].count(m.id)).id
        rangs = self.hasard.sample(range(len(table()[id])), len(table()[id]))
        rang = min(rangs, key=lambda rang: self.posees.count((id, rang)))
        self.posees.append((id, rang))
        q = replace(tirage(id, rang), id=f"{id}-{rang}")
        if retour:
            SEANCE.retours[q.id] = retour
        return q, retour


def _modeles(theme: str | int | None) -> list[Modele]:
    if theme is None:  # tout ce qui a été vu jusqu'au chapitre de ce notebook
        dernier = max(SEANCE.chapitres, default=0) or max(THEMES)
        return [m for m in MODELES.values() if m.chapitre <= dernier]
    mot = unicodedata.normalize("NFKD", str(theme)).encode("ascii", "ignore").decode()
    mot = "_".join(mot.lower().split())
    modeles = [m for m in MODELES.values() if mot in (THEMES[m.chapitre], str(m.chapitre))]
    if not (modeles := modeles or [m for m in MODELES.values() if mot == m.grandeur]):
        raise Refus(
            f"Il n'y a pas de thème « {theme} ». Choisissez parmi {citer(THEMES.values(), 20)}, "
            'ou donnez un numéro de chapitre, ou une mesure comme "rappel".'
        )
    return modeles


def entrainement(theme: str | int | None = None, *, graine: int | None = None) -> "Entrainement":
    """Une question neuve, à laquelle on répond dans le widget ou avec `verifier`."""
    from .formulaire import Entrainement

    return Entrainement(Serie(theme, graine))
