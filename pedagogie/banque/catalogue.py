"""Les exercices du cours : un module par chapitre, dans `chapitres`."""

from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from importlib import import_module

from .._entrees.refus import Refus, citer
from .._entrees.ressources import CHAPITRES
from ..exercices.question import Question
from ..exercices.seance import SEANCE


@cache
def _liste(numero: int, nom: str) -> tuple[Question, ...]:
    if numero not in (0, *CHAPITRES):
        raise Refus(f"Les chapitres vont de 1 à {max(CHAPITRES)} : il n'y a pas de {numero!r}.")
    module = import_module(f".chapitres.chapitre_{numero}", __package__)
    return tuple(replace(q, chapitre=numero) for q in getattr(module, nom, ()))


def du_chapitre(numero: int) -> tuple[Question, ...]:
    """Les exercices d'un chapitre, dans l'ordre de son notebook ; 0 est le notebook d'accueil."""
    return _liste(numero, "QUESTIONS")


def exercice(id: str) -> Question:
    """L'exercice du cours qui porte cet identifiant, même s'il a quitté son notebook."""
    connus = []
    for numero in (*SEANCE.chapitres, 0, *CHAPITRES):  # celui du notebook d'abord
        for q in (*du_chapitre(numero), *_liste(numero, "RETIREES")):
            if q.id == id:
                SEANCE.chapitres.add(numero)
                return q
        connus += [q.id for q in du_chapitre(numero)]
    proches = get_close_matches(str(id), set(connus), cutoff=0.4)
    raise Refus(
        f"Il n'y a pas d'exercice « {id} »." + (f" Essayez {citer(proches)}." if proches else "")
    )
