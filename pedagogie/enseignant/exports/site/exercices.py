"""Une question sans Python : son formulaire, et la table où `juger.js` cherche la réponse."""

from collections import Counter
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import product
from typing import Any, Literal

from markupsafe import Markup

from ...._entrees.etiquettes import Classe
from ....affichage.rendu import rendre
from ....exercices.question import Question
from ....exercices.sortes.calcul import Calcul
from ....exercices.sortes.choix import Choix
from ....exercices.sortes.cible import Cible
from ....exercices.sortes.grille import Remplissage
from ....exercices.table import Commentaire, TableDeMatrices, TableDeNombres
from ....exercices.verdict import Erreur, Verdict
from ..vivant import compresser

LISTES_MAX = 5000  # de prédictions possibles ; au-delà, la question reste au notebook


@dataclass(frozen=True)
class TableDeChoix:
    """Toutes les façons de cocher un formulaire, jugées d'avance."""

    commentaires: list[Commentaire]
    rangs: dict[str, int]  # « 0,1,1 », le rang de chaque option cochée, mène à son commentaire


def _commenter(verdict: Verdict) -> Commentaire:
    return Commentaire(verdict.etat, verdict.html, erreur=next(iter(verdict.erreurs), None))


def _table_d_un_choix(q: Choix) -> TableDeChoix:
    commentaires = [_commenter(q.juger(lettre)) for lettre in q.lettres]
    return TableDeChoix(commentaires, {str(rang): rang for rang in range(len(commentaires))})


def _table_d_une_cible(q: Cible, classes: list[Classe]) -> TableDeChoix:
    """Deux listes qui donnent la même matrice ont le même verdict : une seule est jugée."""
    table, matrices = TableDeChoix([], {}), {}
    for coches in product(range(len(classes)), repeat=len(q.reel)):
        matrice = frozenset(Counter(zip(q.reel, coches, strict=True)).items())
        if matrice not in matrices:
            matrices[matrice] = len(table.commentaires)
            table.commentaires.append(_commenter(q.juger([classes[rang] for rang in coches])))
        table.rangs[",".join(map(str, coches))] = matrices[matrice]
    return table


@dataclass(frozen=True)
class Exercice:
    """Une question d'un chapitre, ou un tirage, qui n'a ni clé ni ancre."""

    question: Question
    cle: str = ""  # sous laquelle le navigateur garde la réponse
    ancre: str = ""

    @property
    def classes(self) -> list[Classe]:
        """Celles entre lesquelles on choisit une prédiction."""
        return [*dict.fromkeys(self.question.reel)] if isinstance(self.question, Cible) else []

    @property
    def sorte(self) -> Literal["nombre", "matrice", "choix", "predictions"] | None:
        """Son formulaire. Une question qui demande du code n'en a pas."""
        match self.question:
            case Calcul(resolu=""):  # sinon, sa solution est un programme
                return "nombre"
            case Remplissage():
                return "matrice"
            case Choix():
                return "choix"
            case Cible(reel=reel) if len(self.classes) ** len(reel) <= LISTES_MAX:
                return "predictions"
        return None

    @cached_property
    def _table(self) -> TableDeNombres | TableDeMatrices | TableDeChoix:
        match q := self.question:
            case Calcul() | Remplissage():
                return q.table
            case Cible():
                return _table_d_une_cible(q, self.classes)
        assert isinstance(q, Choix)
        return _table_d_un_choix(q)

    def table(self) -> dict[str, Any]:
        return {"sorte": self.sorte, **asdict(self._table)}

    @cached_property
    def erreurs(self) -> set[Erreur]:
        """Celles que la page peut reconnaître dans une réponse."""
        match table := self._table:
            case TableDeNombres():
                lignes = [ligne for ligne in table.erreurs if ligne.valeur not in table.justes]
                commentaires = [table.indefini, *(ligne.commentaire for ligne in lignes)]
                commentaires += [plage.commentaire for plage in table.plages]
            case TableDeMatrices():
                commentaires = [ligne.commentaire for ligne in table.erreurs]
            case TableDeChoix():
                commentaires = table.commentaires
        return {commentaire.erreur for commentaire in commentaires if commentaire.erreur}

    def html(self, notebook: str = "") -> Markup:
        return rendre(
            "enseignant/exports/site/exercice.html",
            e=self,
            q=self.question,
            archive=compresser(self.table()) if self.cle and self.sorte else "",
            notebook=notebook,
        )
