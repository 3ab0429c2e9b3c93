"""Chercher, quand une réponse est restée vide, si l'étudiant l'a écrite ailleurs dans sa copie."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from ...cours.carnet import texte
from ...exercices.question import Question
from ...exercices.reponses.arithmetique import calculer
from ...exercices.reponses.dependances import arbre_syntaxique, noms
from ...exercices.sortes.libre import Libre
from .copie import Copie

ESSAIS_MAX = 300  # par texte
MOTS_D_UNE_REDACTION = 6
_RENVOI = re.compile(r"(?im)\b(question|exercice|chapitre|q)\s*\d+|^\W*\d+[.)]\s")
_VALEURS = [
    re.compile(r"[-−]?\(*\d[\d.,() ]*(?:[-+*/][ (]*\d[\d.,() ]*)*%?"),  # un calcul
    re.compile(r"(?<![\w.,/])\d+(?:[.,]\d+)?(?![\w/]|[.,]\d)"),  # un nombre, parmi d'autres
    re.compile(r"(?m)(?:^|(?<=[#=:]))[^#=:\n]{1,80}$"),  # une lettre, « non défini »
]
_MATRICE = re.compile(r"\[\s*\[[\d\s.,\[\]]{1,500}\]")
_PANNES = SyntaxError, ValueError, TypeError, ArithmeticError, RecursionError


def proposition(cellule: dict[str, Any]) -> str:
    """Le contenu d'une voisine, si c'est du texte, un calcul isolé, ou s'il affecte `reponse`."""
    source = texte(cellule).strip()
    if cellule.get("cell_type") != "code" or "reponse" in (n := noms(source)).touches:
        return source
    return (
        source if re.search(r"\d", source) and not n.lus and not n.touches and _code(source) else ""
    )


def _code(source: str) -> bool:
    return any(not ligne.lstrip().startswith("#") for ligne in source.splitlines())


def chercher(copie: Copie, id: str, q: Question) -> str:
    """Le texte, ajouté par l'étudiant, qui contient la bonne réponse ; rien, s'il n'y en a pas.

    Loin de la question, seul le texte compte : le code y sert à autre chose.
    """
    proches = copie.rangs_proches(id)
    for rang, ajout in copie.ajouts.items():
        cellule = copie.carnet["cells"][rang]
        du_code = cellule.get("cell_type") == "code"
        if du_code and rang not in proches:
            continue
        if isinstance(q, Libre):
            trouvee = len(re.findall(r"[^\W\d_]{2,}", ajout)) >= MOTS_D_UNE_REDACTION
        elif q.amorce.lstrip().startswith("def "):
            trouvee = rang in proches and bool(re.search(r"\b(return|lambda)\b", ajout))
        else:
            valeurs = [*islice(_ecrites(ajout), ESSAIS_MAX)]
            if du_code:
                valeurs += _calculees([copie.carnet["cells"][r] for r in proches if r <= rang])
            trouvee = any(q.juger_json(q.en_json(valeur)).etat == "juste" for valeur in valeurs)
        if trouvee:
            return ajout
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


def _calculees(cellules: list[dict[str, Any]]) -> list[object]:
    """Les valeurs des calculs simples de ces cellules, comme `r = vp / (vp + fn)`."""
    variables: dict[str, Any] = {}
    valeurs = []
    arbres = filter(None, (arbre_syntaxique(texte(cellule)) for cellule in cellules))
    for instruction in islice((i for arbre in arbres for i in arbre.body), ESSAIS_MAX):
        if isinstance(instruction, ast.Assign | ast.Expr):
            with suppress(*_PANNES):
                valeurs.append(valeur := calculer(_Remplacer(variables).visit(instruction.value)))
                match instruction:
                    case ast.Assign([ast.Name(nom)]):
                        variables[nom] = valeur
                    case ast.Assign([ast.Tuple(cibles)]):
                        variables |= zip(map(ast.unparse, cibles), valeur, strict=True)
    return valeurs
