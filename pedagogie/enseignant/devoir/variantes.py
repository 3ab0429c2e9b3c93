"""Les variantes d'un sujet. Chacune est ce que verrait un étudiant, sous un numéro secret."""

from collections.abc import Iterator
from itertools import islice

from ...banque.problemes.hasard import Hasard
from ...banque.problemes.probleme import Partie
from ...exercices.question import Question
from ...exercices.reponses.nombres_tapes import lire_nombre
from ...exercices.sortes.calcul import Calcul
from ...exercices.sortes.choix import Choix
from ...exercices.sortes.grille import Remplissage
from .sujet import Sujet

Tirage = tuple[Partie, ...]  # des questions qui partagent leurs chiffres
_NUMEROS = 1000  # de quoi rencontrer presque à coup sûr les cent tirages d'une question
_CANDIDATS = 40


def groupes(sujet: Sujet) -> list[list[str]]:
    """Les questions qui se tirent ensemble : les parties d'un problème, ou une question seule."""
    reunies: dict[tuple[str, str], list[str]] = {}
    for id, poste in sujet.postes.items():
        probleme = poste.partie("1").probleme
        reunies.setdefault((probleme.id, "") if probleme else ("", id), []).append(id)
    return list(reunies.values())


def tirages(sujet: Sujet, groupe: list[str], graine: str) -> Iterator[Tirage]:
    """Les tirages de ces questions, sans redite."""
    postes, vus = [sujet.postes[id] for id in groupe], set()
    hasard = Hasard(graine, "numeros")
    for _ in range(_NUMEROS if postes[0].tiree else 1):
        numero = str(hasard.entier(1, 10**12))
        tirage = tuple(poste.partie(numero) for poste in postes)
        if (enonces := tuple(partie.autonome.html for partie in tirage)) not in vus:
            vus.add(enonces)
            yield tirage


def variantes(sujet: Sujet, graine: str, nombre: int) -> list[dict[str, Partie]]:
    """Des variantes qui se valent, et qu'on ne gagne rien à recopier l'une sur l'autre."""
    series = [_serie(tirages(sujet, groupe, graine), nombre) for groupe in groupes(sujet)]
    return [
        {partie.question.id: partie for serie in series for partie in serie[rang]}
        for rang in range(nombre)
    ]


def _serie(possibles: Iterator[Tirage], nombre: int) -> list[Tirage]:
    serie = [next(possibles)]
    candidats = list(serie)
    while len(serie) < nombre:
        candidats += islice(possibles, max(0, _CANDIDATS - len(candidats)))
        serie.append(min(candidats, key=lambda candidat: _defauts(candidat, serie)))
    return serie


def _defauts(candidat: Tirage, serie: list[Tirage]) -> tuple[int, int, int, int]:
    """Du plus grave au moins grave : une autre taille, un nombre, une lettre ou un décor repris."""
    paires = [
        (a.question, b.question) for tirage in serie for a, b in zip(candidat, tirage, strict=True)
    ]
    return (
        sum(_taille(a) != _taille(b) for a, b in paires),
        sum(_se_recopie(a, b) or _se_recopie(b, a) for a, b in paires),
        sum(isinstance(a, Choix) and a.attendu == b.attendu for a, b in paires),
        sum(_decor(a) == _decor(b) for a, b in paires),
    )


def _taille(q: Question) -> int:
    return len(q.chiffres.classes) if isinstance(q, Calcul | Remplissage) else 0


def _decor(q: Question) -> object:
    return q.chiffres.situation if isinstance(q, Calcul | Remplissage) else q.enonce


def _se_recopie(voisin: Question, q: Question) -> bool:
    """La réponse du voisin, exacte, arrondie ou tronquée, serait-elle acceptée ?"""
    if isinstance(voisin, Remplissage) and isinstance(q, Remplissage):
        return bool(voisin.valeur == q.valeur)
    if not isinstance(voisin, Calcul) or not isinstance(q, Calcul):
        return False
    x, justes = voisin.valeur, (q.valeur, *q.grandeur.approchees(q.chiffres))
    copies = filter(None, map(lire_nombre, (x, round(x, 2), 100 * x // 1 / 100)))
    return any(q.grandeur.concorde(copie, juste) for copie in copies for juste in justes)
