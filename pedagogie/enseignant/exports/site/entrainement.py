"""Ce qu'il faut à l'entraînement du site : les tirages, et quand chaque modèle peut être posé."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from ....banque.grandeurs import GRANDEURS
from ....banque.modeles import MODELES
from ....banque.modeles.modele import Modele
from ....banque.tirages import table
from ....exercices.sortes.calcul import Chiffree
from ....exercices.verdict import Erreur
from .archives import a_charger
from .exercices import Exercice
from .page import Page


def _ouvre(exercice: Exercice, modele: Modele) -> bool:
    """Qui a tenté cet exercice a-t-il rencontré la notion de ce modèle ?"""
    q = exercice.question
    if q.chapitre != modele.chapitre or not exercice.sorte:
        return False
    if not modele.plus_loin:
        return True
    meme_calcul = isinstance(q, Chiffree) and q.grandeur.calcul is GRANDEURS[modele.grandeur].calcul
    return meme_calcul


def _offerts(page: Page, modeles: tuple[Modele, ...]) -> list[Modele]:
    """Ce qu'une page pose d'emblée. Si elle mêle des chapitres, les autres doivent être vus."""
    if len({modele.chapitre for modele in modeles}) == 1:
        return list(modeles)
    return [modele for modele in modeles if modele.chapitre == page.chapitre.numero]


class Reserve:
    """Les modèles de questions qu'un lecteur de ces pages peut rencontrer."""

    def __init__(self, pages: list[Page]) -> None:
        exercices = [exercice for page in pages for exercice in page.exercices.values()]
        offerts = {m.id for p in pages for s in p.sorties for m in _offerts(p, s.modeles)}
        self.ouvert_par = {
            id: cles
            for id, modele in MODELES.items()
            if (cles := [e.cle for e in exercices if _ouvre(e, modele)]) or id in offerts
            if Exercice(modele.poser(table()[id][0])).sorte
        }

    def choix(self, page: Page | None = None, modeles: tuple[Modele, ...] = ()) -> dict[str, Any]:
        """Ce qu'un entraînement pose d'emblée, et ce qu'il posera une fois la notion rencontrée."""
        if page is None:
            return {"offerts": [], "possibles": [*self.ouvert_par]}
        chapitres = {modele.chapitre for modele in modeles}
        facultatifs = [m for m in MODELES.values() if m.plus_loin and m.chapitre in chapitres]
        return {
            "offerts": [modele.id for modele in _offerts(page, modeles)],
            "possibles": [modele.id for modele in (*modeles, *facultatifs)],
        }

    @cached_property
    def tirages(self) -> dict[str, list[Exercice]]:
        return {
            id: [Exercice(MODELES[id].poser(ligne)) for ligne in table()[id]]
            for id in self.ouvert_par
        }

    def catalogue(self) -> dict[str, Any]:
        return {
            id: {
                "etoiles": MODELES[id].etoiles,
                "ouvert_par": self.ouvert_par[id],
                "erreurs": _ids(erreur for tirage in tirages for erreur in tirage.erreurs),
            }
            for id, tirages in self.tirages.items()
        }

    def fichiers(self) -> dict[str, str]:
        """Un fichier par modèle, avec tous ses tirages."""
        fichiers: dict[str, str] = {}
        for id, tirages in self.tirages.items():
            contenu = [
                {"html": t.html(), "table": t.table(), "erreurs": _ids(t.erreurs)} for t in tirages
            ]
            fichiers |= a_charger(f"tirages/{id}", contenu)
        return fichiers


def _ids(erreurs: Iterable[Erreur]) -> list[str]:
    return sorted({erreur.id for erreur in erreurs})
