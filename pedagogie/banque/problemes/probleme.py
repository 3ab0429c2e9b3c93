"""Un problème : une situation, et les questions qui en partagent les chiffres."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from markupsafe import Markup

from ...affichage.francais import markdown
from ...affichage.rendu import rendre
from ...affichage.tableaux import tableau
from ...exercices.chiffres import Chiffres
from ...exercices.question import Question
from ...exercices.sortes.choix import Choix, Option
from ...exercices.sortes.libre import Libre
from ...matrice import MatriceConfusion
from ..poser import poser
from .hasard import Hasard


@dataclass(frozen=True)
class Probleme:
    """Aucune question n'en cite une autre : un sujet peut n'en garder que certaines."""

    id: str
    titre: str
    situation: Markup
    questions: Sequence[Question]


@dataclass(frozen=True)
class Partie:
    """Une question, et le problème dont elle fait partie s'il y en a un."""

    question: Question
    probleme: Probleme | None = None

    @cached_property
    def autonome(self) -> Question:
        """La question précédée de sa situation, qui se replie après la première."""
        if self.probleme is None:
            return self.question
        enonce = rendre("banque/partie.html", probleme=self.probleme, q=self.question)
        return replace(self.question, enonce=enonce)


def choix(hasard: Hasard, *options: Option, **champs: Any) -> Choix:
    """Une question dont les options changent de place d'un tirage à l'autre."""
    return Choix(options=tuple(hasard.melanger(options)), **champs)


def a_rediger(*criteres: str, **champs: Any) -> Libre:
    """Une question rédigée, dont le corrigé énumère ce qu'elle doit contenir."""
    puces = "".join(f"\n- {critere}" for critere in criteres)
    corrige = f"La réponse contient ces éléments.\n{puces}" if criteres else ""
    return Libre(criteres=criteres, corrige=corrige, **champs)


def calcul(
    id: str, grandeur: str, c: Chiffres, *, chapitre: int, points: float, titre: str, enonce: str
) -> Question:
    """Un calcul dont les données sont dans la situation du problème."""
    return poser(
        grandeur, c, id=id, chapitre=chapitre, points=points, etoiles=1 if points <= 1 else 2,
        titre=titre, enonce=markdown(enonce), donnees=Markup(),
    )  # fmt: skip


def sans_sigles(m: MatriceConfusion, legende: str = "") -> Markup:
    return tableau(m, "aucune", sigles=False, titre=legende)


def paragraphes(*textes: str) -> Markup:
    return Markup().join(Markup("<p>{}</p>").format(markdown(texte)) for texte in textes)
