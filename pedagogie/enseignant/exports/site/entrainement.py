"""Ce qu'il faut à l'entraînement du site : les tirages, et quand chaque modèle peut être posé."""

from collections.abc import Iterable
from typing import Any

from ....banque.modeles import MODELES
from ....banque.modeles.modele import Modele
from ....banque.tirages import table, tirage
from ....exercices.parcours.serie import prealables
from ....exercices.verdict import Erreur
from .archives import a_charger
from .exercices import Exercice
from .page import Page


def _acces(modele: Modele, exercices: list[Exercice]) -> list[list[str]]:
    """Des lots d'exercices : qui a tenté tous ceux d'un lot a rencontré la notion de ce modèle."""
    voisins = [e for e in exercices if e.question.chapitre == modele.chapitre]
    if not modele.plus_loin:
        return [[e.cle] for e in voisins]
    ids = {q.id for q in prealables(modele)}
    lot = [e.cle for e in voisins if e.question.id in ids]
    return [lot] if lot else []


def _offerts(page: Page, modeles: tuple[Modele, ...]) -> list[str]:
    """Ce qu'une page pose d'emblée : ni un autre chapitre, ni le facultatif, s'il y a le choix."""
    if len({modele.chapitre for modele in modeles}) > 1:
        modeles = tuple(m for m in modeles if m.chapitre == page.chapitre.numero)
    return [m.id for m in modeles if not m.plus_loin] or [m.id for m in modeles]


def choix(page: Page, modeles: tuple[Modele, ...]) -> dict[str, list[str]]:
    """Ce qu'un entraînement pose d'emblée, et ce qu'il posera une fois la notion rencontrée."""
    return {"offerts": _offerts(page, modeles), "possibles": [modele.id for modele in modeles]}


class Reserve:
    """Les modèles de questions qu'un lecteur de ces pages peut rencontrer, et leurs tirages."""

    def __init__(self, pages: list[Page]) -> None:
        exercices = [exercice for page in pages for exercice in page.corriges]
        offerts = {id for p in pages for sortie in p.sorties for id in _offerts(p, sortie.modeles)}
        self.acces = {id: _acces(modele, exercices) for id, modele in MODELES.items()}
        self.tirages = {
            id: [Exercice(modele.poser(ligne)) for ligne in table()[id]]
            for id, modele in MODELES.items()
            if (self.acces[id] or id in offerts) and Exercice(tirage(id, 0)).sorte
        }

    def catalogue(self) -> dict[str, Any]:
        return {
            id: {
                "etoiles": MODELES[id].etoiles,
                "acces": self.acces[id],
                "erreurs": _ids(erreur for t in tirages for erreur in t.erreurs),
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
