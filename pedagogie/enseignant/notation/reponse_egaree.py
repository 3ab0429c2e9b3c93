"""Chercher, quand une réponse est restée vide, si l'étudiant l'a écrite ailleurs dans sa copie."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from ...cours.carnet import texte
from ...exercices.question import Question
from ...exercices.reponses.arithmetique import calculer
from ...exercices.reponses.dependances import arbre_syntaxique, noms
from ...exercices.sortes.libre import Libre
from .copie import Copie

ESSAIS_MAX = 1_000  # par question
MOTS_D_UNE_REDACTION = 6
_RENVOI = re.compile(r"(?im)\b(question|exercice|chapitre|q)\s*\d+|^\W{0,5}\d+[.)]\s")
_VALEURS = [
    re.compile(r"[-−]?\({0,5}\d[\d.,() ]*(?:[-+*/][ (]*\d[\d.,() ]*)*%?"),  # un calcul
    re.compile(r"(?<![\w.,/])\d+(?:[.,]\d+)?(?![\w/]|[.,]\d)"),  # un nombre, parmi d'autres
    re.compile(r"(?m)(?:^|(?<=[#=:]))[^#=:\n]{1,80}$"),  # une lettre, « non défini »
]
_MOT = re.compile(r"[^\W\d_]{2,}")
_FONCTION = re.compile(r"\b(return|lambda)\b")
_MATRICE = re.compile(r"\[\s*\[[\d\s.,\[\]]{1,500}\]")
_PANNES = SyntaxError, ValueError, TypeError, ArithmeticError, RecursionError


def proposition(cellule: dict[str, Any]) -> str:
    """Le contenu d'une voisine, si c'est du texte, un calcul isolé, ou s'il affecte `reponse`."""
    source = texte(cellule).strip()
    if cellule.get("cell_type") != "code" or "reponse" in (n := noms(source)).touches:
        return source
    chiffree = re.search(r"(?m)^[^#\n]*\d", source)
    return source if chiffree and not n.lus and not n.touches else ""


def chercher(copie: Copie, id: str, q: Question) -> str:
    """Le texte, ajouté par l'étudiant, qui contient la bonne réponse ; rien, s'il n'y en a pas.

    Loin de la question, seul le texte compte : le code y sert à autre chose.
    """
    proches, code = copie.rangs_proches(id), {c.rang: c.source for c in copie.cellules}
    ajouts = {rang: a for rang, a in copie.ajouts.items() if rang in proches or rang not in code}
    if isinstance(q, Libre):
        return next(
            (a for a in ajouts.values() if len(_MOT.findall(a)) >= MOTS_D_UNE_REDACTION), ""
        )
    if q.amorce.lstrip().startswith("def "):
        return next(
            (a for rang, a in ajouts.items() if rang in proches and _FONCTION.search(a)), ""
        )
    valeurs = chain(
        _calculees({rang: code[rang] for rang in proches if rang in code and rang in ajouts}),
        ((rang, valeur) for rang, ajout in ajouts.items() for valeur in _ecrites(ajout)),
    )
    for rang, valeur in islice(valeurs, ESSAIS_MAX):
        if q.juger_json(q.en_json(valeur)).etat == "juste":
            return ajouts[rang]
    return ""


def _ecrites(ajout: str) -> Iterator[object]:
    ajout = _RENVOI.sub(" ", ajout[:20_000].replace("**", " ").replace("`", " "))
    for motif in _VALEURS:
        yield from (valeur.strip(" .,") for valeur in motif.findall(ajout))
    for matrice in _MATRICE.findall(ajout):
        with suppress(*_PANNES):
            yield ast.literal_eval(matrice)


class _Remplacer(ast.NodeTransformer):
    def __init__(self, variables: dict[str, Any]) -> None:
        self.variables = variables

    def visit_Name(self, nom: ast.Name) -> ast.expr:
        return ast.Constant(self.variables[nom.id]) if nom.id in self.variables else nom


def _calculees(sources: dict[int, str]) -> Iterator[tuple[int, object]]:
    """Les valeurs des calculs simples, comme `r = vp / (vp + fn)`, et le rang de leur cellule."""
    variables: dict[str, Any] = {}
    for rang, source in sources.items():
        arbre = arbre_syntaxique(source)
        for instruction in arbre.body if arbre else []:
            if not isinstance(instruction, ast.Assign | ast.Expr):
                continue
            with suppress(*_PANNES):
                valeur = calculer(_Remplacer(variables).visit(instruction.value))
                yield rang, valeur
                match instruction:
                    case ast.Assign([ast.Name(nom)]):
                        variables[nom] = valeur
                    case ast.Assign([ast.Tuple(cibles)]):
                        variables |= zip(map(ast.unparse, cibles), valeur, strict=True)
