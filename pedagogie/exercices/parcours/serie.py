"""Choisir la prochaine question d'un entraînement."""

import unicodedata
from collections import Counter
from dataclasses import replace
from random import Random
from typing import Any

from ..._entrees.refus import Refus, citer
from ..._entrees.ressources import CHAPITRES
from ...banque.catalogue import du_chapitre
from ...banque.grandeurs import GRANDEURS
from ...banque.modeles import MODELES, THEMES
from ...banque.modeles.modele import Modele
from ...banque.tirages import table, tirage
from ..progres import Progres
from ..question import Question
from ..seance import SEANCE
from ..sortes.chiffree import Chiffree
from ..verdict import Erreur

_SANS_CODE = [m for m in MODELES.values() if "corps" not in m.champs]


class Serie:
    """Une question sur deux revient sur une erreur, tant qu'il en reste : c'est son `retour`."""

    def __init__(self, theme: str | int | None, graine: int | None) -> None:
        self.vus = _des_chapitres_vus(Progres(SEANCE.faits()))
        self.modeles = self.vus if theme is None else _du_theme(theme)
        self.hasard = Random(graine)
        self.posees: list[tuple[str, int]] = []
        self.revues: Counter[str] = Counter()
        self.retour: Erreur | None = None
        self.suivante()

    def suivante(self) -> None:
        progres = Progres(SEANCE.faits())
        q = None if self.retour else self._revenir(progres)
        if q is None:
            self.retour = None
            q = self._tirer(_rencontres(self.modeles, progres) or self.modeles)
        self.question = q

    def _revenir(self, progres: Progres) -> Question | None:
        """Une question qui guette l'erreur la moins revue, et parmi elles la plus récente."""
        recentes = list(reversed(progres.a_revoir))
        for id in sorted(recentes, key=self.revues.__getitem__):
            if q := self._guetter(id, progres):
                self.retour = progres.erreurs[id]
                self.revues[id] += 1
                SEANCE.retours[q.id] = id
                return q
        return None

    def _guetter(self, erreur: str, progres: Progres) -> Question | None:
        """Des chiffres neufs où l'erreur peut se commettre ; à défaut, sa question d'origine."""
        for modeles in (_rencontres(self.modeles, progres), _rencontres(self.vus, progres)):
            if propices := [m for m in modeles if _guette(tirage(m.id, 0), erreur)]:
                return self._tirer(propices, erreur)
        origine = progres.a_revoir[erreur].partition("/")[0]
        if origine in MODELES:
            return self._tirer([MODELES[origine]], erreur)
        for numero in (0, *CHAPITRES):
            for q in du_chapitre(numero):
                if q.id == origine:
                    return replace(q, id=f"{origine}/{self.hasard.randrange(10**6)}")
        return None

    def _tirer(self, modeles: list[Modele], erreur: str = "") -> Question:
        modeles = self.hasard.sample(modeles, len(modeles))
        if len(self.posees) < 3:  # on commence par le plus facile
            modeles.sort(key=lambda m: (m.plus_loin, m.etoiles))
        fois = Counter(id for id, _ in self.posees)
        id = min(modeles, key=lambda m: fois[m.id]).id
        rangs = self.hasard.sample(range(len(table()[id])), len(table()[id]))
        rangs.sort(key=lambda rang: self.posees.count((id, rang)))
        rang = next((r for r in rangs if not erreur or _guette(tirage(id, r), erreur)), rangs[0])
        self.posees.append((id, rang))
        return replace(tirage(id, rang), id=f"{id}/{rang}")


def _guette(q: Chiffree[Any], erreur: str) -> bool:
    return any(piege.erreur.id == erreur for piege, _ in q.resultats)


def _des_chapitres_vus(progres: Progres) -> list[Modele]:
    """Ces chapitres sont ceux qui mènent à ce notebook, et ceux dont un exercice a été tenté."""
    vus = set(range(1, max([1, *SEANCE.chapitres]) + 1))
    autres = set(CHAPITRES) - vus if progres.tentees else set()
    vus |= {n for n in autres if any(q.id in progres.tentees for q in du_chapitre(n))}
    return [m for m in _SANS_CODE if m.chapitre in vus]


def _rencontres(modeles: list[Modele], progres: Progres) -> list[Modele]:
    return [
        m
        for m in modeles
        if not m.plus_loin or {q.id in progres.tentees for q in prealables(m)} == {True}
    ]


def prealables(modele: Modele) -> list[Question]:
    """Une notion facultative attend son exercice ou, si elle n'en a pas, tous les facultatifs."""
    facultatifs = [q for q in du_chapitre(modele.chapitre) if q.plus_loin]
    calcul = GRANDEURS[modele.grandeur].calcul
    siens = [q for q in facultatifs if isinstance(q, Chiffree) and q.grandeur.calcul is calcul]
    return [siens[0]] if siens else facultatifs


def _du_theme(theme: str | int) -> list[Modele]:
    mot = unicodedata.normalize("NFKD", str(theme)).encode("ascii", "ignore").decode()
    mot = "_".join(mot.lower().split())
    modeles = [m for m in _SANS_CODE if mot in (THEMES[m.chapitre], str(m.chapitre))]
    if modeles := modeles or [m for m in _SANS_CODE if mot == m.grandeur]:
        return modeles
    raise Refus(
        f"Il n'y a pas de thème « {theme} ». Choisissez parmi {citer(THEMES.values(), 20)}, "
        'ou donnez un numéro de chapitre, ou une mesure comme "rappel".'
    )
