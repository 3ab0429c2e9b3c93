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
from ...exercices.reponses.format_json import ReponseJson, est_vide
from ...exercices.sortes.calcul import Calcul
from ...exercices.sortes.grille import Remplissage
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
_LETTRE = re.compile(r"(?im)\b(?:[b-h](?![\w'’])|a(?=[ .*»)]*$))")  # ni « c'est », ni « il a »
_UN_NOMBRE = re.compile(
    r"(?i)\d|^\W*une?\W*$|\b(z[ée]ro|deux|trois|quatre|cinq|six|sept|huit|neuf|dix|onze|douze|treize"
    r"|quatorze|quinze|seize|vingt|trente|quarante|cinquante|soixante|cent|mille|demi|moiti[ée]"
    r"|tiers|quart)s?\b"
)
_MOT = re.compile(r"[^\W\d_]{2,}")
_FONCTION = re.compile(r"\b(return|lambda)\b")
_MATRICE = re.compile(r"\[\s*\[[\d\s.,\[\]]{1,500}\]")
_PANNES = SyntaxError, ValueError, TypeError, ArithmeticError, RecursionError


def sautee(q: Question, valeur: ReponseJson) -> bool:
    """« ? », ou « je ne sais pas » quand un nombre est demandé, ne sont pas des réponses."""
    if not isinstance(valeur, str):
        return est_vide(valeur)
    ebauche = _UN_NOMBRE.search(valeur) if _demande_un_nombre(q) else re.search(r"\w", valeur)
    return not ebauche and q.juger_json(valeur).etat in ("vide", "illisible")


def proposition(cellule: dict[str, Any]) -> str:
    """Le contenu d'une voisine, si c'est du texte, un calcul isolé, ou s'il affecte `reponse`."""
    source = texte(cellule).strip()
    if cellule.get("cell_type") != "code" or "reponse" in (n := noms(source)).touches:
        return source
    chiffree = re.search(r"(?m)^[^#\n]*\d", source)
    return source if chiffree and not n.lus and not n.touches else ""


def se_lit(cellule: dict[str, Any], q: Question) -> bool:
    """Cette proposition contient-elle de quoi répondre à la question, juste ou non ?"""
    if cellule.get("cell_type") == "code" or isinstance(q, Libre):
        return True
    source = texte(cellule)
    if _demande_une_fonction(q):
        return bool(_FONCTION.search(source))
    if _demande_un_nombre(q) and _UN_NOMBRE.search(_RENVOI.sub(" ", source)):
        return True
    valeurs = islice(chain(_ecrites(source), _LETTRE.findall(source)), ESSAIS_MAX)
    return any(q.juger_json(q.en_json(x)).etat in ("juste", "faux") for x in valeurs)


def _demande_un_nombre(q: Question) -> bool:
    return isinstance(q, Calcul | Remplissage)


def _demande_une_fonction(q: Question) -> bool:
    return q.amorce.lstrip().startswith("def ")


def chercher(copie: Copie, id: str, q: Question) -> int | None:
    """Le rang de la cellule où l'étudiant a ajouté la bonne réponse.

    Loin de la question, seul le texte compte : le code y sert à autre chose. Une cellule déjà
    citée ne ressert que si elle contient la valeur juste.
    """
    proches, code = copie.rangs_proches(id), {c.rang: c.source for c in copie.cellules}
    ajouts = {rang: a for rang, a in copie.ajouts.items() if rang in proches or rang not in code}
    libres = ((rang, ajout) for rang, ajout in ajouts.items() if rang not in copie.citees)
    if isinstance(q, Libre):
        return next((r for r, a in libres if len(_MOT.findall(a)) >= MOTS_D_UNE_REDACTION), None)
    if _demande_une_fonction(q):
        return next((r for r, a in libres if r in proches and _FONCTION.search(a)), None)
    valeurs = chain(
        _calculees({rang: code[rang] for rang in proches if rang in code and rang in ajouts}),
        ((rang, valeur) for rang, ajout in ajouts.items() for valeur in _ecrites(ajout)),
    )
    for rang, valeur in islice(valeurs, ESSAIS_MAX):
        if q.juger_json(q.en_json(valeur)).etat == "juste":
            return rang
    return None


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
