"""Une question sans Python : un choix entre des réponses que le correcteur a jugées d'avance."""

from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from ...affichage.francais import markdown, nombre
from ...affichage.rendu import rendre
from ...exercices.erreurs import PARENTHESES
from ...exercices.question import Question
from ...exercices.sortes.calcul import Calcul
from ...exercices.sortes.choix import Choix
from ...exercices.sortes.grille import Remplissage
from ...exercices.table import Commentaire
from ...exercices.verdict import Verdict
from ...widgets.etat import Actions, Etat


class Proposition(NamedTuple):
    html: Markup
    verdict: Verdict


def ecrire_valeur(q: Calcul | Remplissage, x: Any) -> Markup:
    """Une valeur, juste ou fausse, telle qu'un étudiant l'écrirait."""
    if isinstance(q, Remplissage):
        return rendre("enseignant/exports/grille.html", cases=x)
    effectif = q.grandeur.forme == "part" and x > 1  # 80 succès ne s'écrivent pas 8000 %
    return escape(nombre(x) if effectif else q.ecrire(x))


def erreurs_probables(q: Question) -> list[tuple[Markup, Commentaire]]:
    """Les valeurs fausses qu'on trouve sans Python, et l'erreur qui mène à chacune."""
    if not isinstance(q, Calcul | Remplissage):
        return []
    return [
        (ecrire_valeur(q, ligne.valeur), ligne.commentaire)
        for ligne in q.table.erreurs
        if ligne.commentaire.erreur not in (None, PARENTHESES)
        and q.juger(ligne.valeur).etat == "faux"
    ]


@cache
def propositions(q: Question, plafond: int | None = None) -> tuple[Proposition, ...]:
    """Les options d'un choix, ou la bonne valeur et celles des erreurs nommées ; sinon, rien."""
    if isinstance(q, Choix):
        return tuple(Proposition(markdown(o.texte), q.juger(x)) for x, o in q.lettres.items())
    if not isinstance(q, Calcul | Remplissage):
        return ()
    verdicts: dict[Markup, Verdict] = {}
    for x in (q.valeur, *(x for _, x in q.pieges)):  # deux valeurs peuvent s'écrire pareil
        verdicts.setdefault(ecrire_valeur(q, x), q.juger(x))
    melange = [Proposition(*paire) for paire in verdicts.items()][:plafond]
    Random(q.id).shuffle(melange)
    return tuple(melange) if len(melange) > 1 else ()


@dataclass(frozen=True)
class Qcm(Etat):
    question: Question
    plafond: int | None = None  # de propositions ; les erreurs les plus courantes viennent d'abord
    choix: int | None = None

    @property
    def propositions(self) -> tuple[Proposition, ...]:
        return propositions(self.question, self.plafond)

    @property
    def juste(self) -> int:
        return [p.verdict.etat for p in self.propositions].index("juste")

    def boutons(self) -> Actions:
        choix = {f"choix:{rang}": {"choix": rang} for rang in range(len(self.propositions))}
        return {"depart": {"choix": None}, **choix}

    def html(self) -> Markup:
        q = self.question
        return rendre(
            "enseignant/exports/question.html",
            e=self,
            q=q,
            longues=isinstance(q, Choix),
            consigne=q.consigne if isinstance(q, Remplissage) else "",
        )
