"""Toute question tirée d'un sujet : un calcul, une question à choix, une partie d'un problème.

Les tirages sont publiés : le code qui tire les chiffres d'un identifiant, ou range ses options,
ne change plus. Une version retouchée prend un autre identifiant.
"""

from difflib import get_close_matches
from functools import lru_cache

from ..._entrees.refus import Refus, citer
from ..tirages import MODELES, table, tirer
from . import comprendre, corriger, decider, douter
from .hasard import Hasard
from .probleme import Partie

TIRAGES = 100
PROBLEMES = decider.PROBLEMES | douter.PROBLEMES
A_CHOIX = comprendre.QUESTIONS | corriger.QUESTIONS


@lru_cache(maxsize=4096)
def parties(nom: str, rang: int) -> dict[str, Partie]:
    """Un tirage d'un problème, ou d'une question à choix."""
    hasard = Hasard(nom, rang)
    if nom in A_CHOIX:
        return {nom: Partie(A_CHOIX[nom](hasard, id=nom))}
    probleme = PROBLEMES[nom](hasard)
    return {q.id: Partie(q, probleme) for q in probleme.questions}


def famille(id: str) -> str:
    """Ce qui se tire d'un seul coup : le problème d'une partie, et sinon la question."""
    nom = id.partition("-")[0]
    return nom if nom in PROBLEMES and id not in MODELES else id


def tirer_la_partie(id: str, *, graine: str, numero: str, version: int) -> Partie:
    """La question de cet étudiant : toujours la même, sur toute machine."""
    if id in table(version):
        return Partie(tirer(id, graine=graine, numero=numero, version=version))
    if (nom := famille(id)) in PROBLEMES | A_CHOIX:
        tirees = parties(nom, Hasard(graine, numero, nom).entier(0, TIRAGES - 1))
        if id in tirees:
            return tirees[id]
    connus = [*table(version), *(id for nom in PROBLEMES | A_CHOIX for id in parties(nom, 0))]
    proches = get_close_matches(str(id), connus, 5, 0.4) or connus
    raise Refus(f"Il n'y a pas de question « {id} ». Essayez {citer(proches)}.")


def points_par_defaut(id: str) -> float:
    """Le barème d'une question tirée, dans un devoir qui n'a pas été retouché."""
    return MODELES[id].etoiles if id in MODELES else parties(famille(id), 0)[id].question.points
