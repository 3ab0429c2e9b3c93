"""Choisir les questions d'un devoir ou d'un examen, et leur barème."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from ..._entrees.refus import Refus
from ..._entrees.ressources import CHAPITRES
from ...banque.problemes import A_CHOIX, PROBLEMES, corriger, famille, parties, points_par_defaut
from ...banque.problemes.hasard import Hasard
from ...banque.tirages import MODELES, table, tirage
from ...exercices.question import Question
from ...exercices.sortes.fonction import Fonction
from ...exercices.sortes.libre import Libre

POINTS = 20  # le total d'un examen
_A_CHOIX = 4  # dont une moitié d'erreurs à chercher
_CALCULS_AU_MOINS = 3


@dataclass(frozen=True)
class Section:
    id: str
    titre: str
    bareme: dict[str, float]


def calculs_du_devoir(chapitres: Sequence[int], programmer: bool = True) -> list[Section]:
    """Les calculs essentiels de chaque chapitre."""
    retenus = [q for q in _calculs(chapitres, programmer) if MODELES[q.id].au_devoir]
    return [
        _section(f"chapitre-{n}", CHAPITRES[n], (q for q in retenus if q.chapitre == n))
        for n in chapitres
        if any(q.chapitre == n for q in retenus)
    ]


def plan_du_devoir(
    chapitres: Sequence[int], graine: str, rediger: bool = False, programmer: bool = True
) -> list[Section]:
    """Des calculs, des questions à choix, puis les problèmes. Sans rédaction, tout se note seul."""
    hasard = Hasard(graine, "devoir")
    problemes = _problemes(chapitres, hasard, (), rediger)
    return _sans_vide(
        *calculs_du_devoir(chapitres, programmer),
        _section_a_choix(_a_choix(chapitres, hasard, (), [])),
        *map(_section_du_probleme, problemes),
    )


def plan_de_l_examen(
    chapitres: Sequence[int], graine: str, deja: Collection[str] = ()
) -> list[Section]:
    """Les problèmes, des questions à choix et des calculs, en évitant les questions `deja` vues."""
    hasard = Hasard(graine, "examen")
    problemes = _problemes(chapitres, hasard, deja, rediger=True)
    posees = [q for probleme in problemes for q in probleme]
    choix = _a_choix(chapitres, hasard, deja, posees)
    calculs = _calculs_rapides(chapitres, hasard, deja, [*posees, *choix])
    sections = _sans_vide(
        *map(_section_du_probleme, problemes),
        _section_a_choix(choix),
        Section("calculs", "Calculs rapides", {q.id: 1 for q in calculs}),
    )
    poids = [points for section in sections for points in section.bareme.values()]
    points = iter(repartir(POINTS, poids, 0.5 if len(poids) <= POINTS else 0.25))
    return [Section(s.id, s.titre, {id: next(points) for id in s.bareme}) for s in sections]


def repartir(total: float, poids: Sequence[float], pas: float) -> list[float]:
    """Partage un total selon ces poids, en multiples du pas autant qu'il se peut.

    >>> repartir(2, [1, 1, 1], 0.25), repartir(0.6, [1, 1], 0.25)
    ([0.75, 0.75, 0.5], [0.35, 0.25])
    """
    parts, reste = [0.0] * len(poids), total
    while reste > 0:
        # La méthode de Sainte-Laguë, qui sert d'abord ceux qui n'ont rien.
        rang = min(range(len(poids)), key=lambda i: (parts[i] > 0, (parts[i] + pas / 2) / poids[i]))
        parts[rang] = round(parts[rang] + min(pas, reste), 9)
        reste = round(reste - pas, 9)
    return parts


def _problemes(
    chapitres: Sequence[int], hasard: Hasard, deja: Collection[str], rediger: bool
) -> list[list[Question]]:
    """Parmi les problèmes qui finissent au même chapitre, un seul est posé."""
    retenus: dict[int, list[Question]] = {}
    for nom in sorted(hasard.melanger(PROBLEMES), key=lambda nom: nom in map(famille, deja)):
        toutes = [partie.question for partie in parties(nom, 0).values()]
        au_programme = [q for q in toutes if q.chapitre in chapitres]
        gardees = [q for q in au_programme if rediger or not isinstance(q, Libre)]
        if len(au_programme) > 1 and gardees:
            retenus.setdefault(max(q.chapitre or 0 for q in toutes), gardees)
    return [retenus[chapitre] for chapitre in sorted(retenus)]


def _a_choix(
    chapitres: Sequence[int], hasard: Hasard, deja: Collection[str], posees: list[Question]
) -> list[Question]:
    toutes = (parties(id, 0)[id].question for id in hasard.melanger(A_CHOIX))
    restantes = [q for q in toutes if q.chapitre in chapitres]
    retenues: list[Question] = []
    while restantes and len(retenues) < _A_CHOIX:
        couverts = Counter(q.chapitre for q in retenues)
        abordes, chercher = {q.chapitre for q in posees}, len(retenues) % 2 == 1
        restantes.sort(
            key=lambda q: (
                q.id in deja,
                (q.id in corriger.QUESTIONS) != chercher,
                couverts[q.chapitre],
                q.chapitre in abordes,
            )
        )
        retenues.append(restantes.pop(0))
    return sorted(retenues, key=lambda q: q.chapitre or 0)


def _calculs(chapitres: Sequence[int], programmer: bool) -> list[Question]:
    modeles = (m for m in MODELES.values() if m.chapitre in chapitres and m.id in table())
    questions = (tirage(modele.id, 0) for modele in modeles)
    return [q for q in questions if programmer or not isinstance(q, Fonction)]


def _calculs_rapides(
    chapitres: Sequence[int], hasard: Hasard, deja: Collection[str], posees: list[Question]
) -> list[Question]:
    """De quoi couvrir tous les chapitres et atteindre le total, par des notions encore absentes."""
    possibles = hasard.melanger(_calculs(chapitres, programmer=False))
    essentiels = {q.chapitre for q in possibles if not q.plus_loin}
    restants = [q for q in possibles if not q.plus_loin or q.chapitre not in essentiels]
    retenus: list[Question] = []
    while restants:
        toutes = [*posees, *retenus]
        couverts = Counter(q.chapitre for q in toutes)
        vues = [getattr(q, "grandeur", None) for q in toutes]
        restants.sort(
            key=lambda q: (
                q.chapitre in couverts,
                q.id in deja,
                getattr(q, "grandeur", None) in vues,
                q.chapitre in (retenu.chapitre for retenu in retenus),
                couverts[q.chapitre],
            )
        )
        complet = sum(q.points for q in posees) + len(retenus) >= POINTS
        if complet and len(retenus) >= _CALCULS_AU_MOINS and restants[0].chapitre in couverts:
            break
        retenus.append(restants.pop(0))
    return sorted(retenus, key=lambda q: q.chapitre or 0)


def _section(id: str, titre: str, questions: Iterable[Question]) -> Section:
    return Section(id, titre, {q.id: points_par_defaut(q.id) for q in questions})


def _section_a_choix(questions: Iterable[Question]) -> Section:
    return _section("a-choix", "Questions à choix", questions)


def _section_du_probleme(questions: Sequence[Question]) -> Section:
    nom = famille(questions[0].id)
    probleme = parties(nom, 0)[questions[0].id].probleme
    assert probleme
    return _section(f"probleme-{nom}", f"Problème. {probleme.titre}", questions)


def _sans_vide(*sections: Section) -> list[Section]:
    if pleines := [section for section in sections if section.bareme]:
        return pleines
    raise Refus("Ces chapitres n'ont aucune question à tirer. Choisissez-en d'autres.")
