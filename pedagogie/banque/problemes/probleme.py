"""Un problème : une situation, et les questions qui en partagent les chiffres."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from markupsafe import Markup

from ...affichage.rendu import rendre
from ...exercices.question import Question
from ...exercices.sortes.choix import Choix, Option
from ...exercices.sortes.libre import Libre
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
