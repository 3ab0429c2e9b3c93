"""De quelles autres cellules dépend la valeur d'une cellule, d'après leur seul texte."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from symtable import SymbolTable, symtable

SOURCE_MAX = 200_000
# Désigner une question, ou afficher, ne change la valeur d'aucune réponse.
_DESTINATAIRE = re.compile(r"\b\w+\.(?=(?:verifier|exercice|indice|solution|recapitulatif)\()")
_NEUTRES = {"verifier", "exercice", "indice", "solution", "recapitulatif", "print", "display"}
_MAGIE = re.compile(r"^([ \t]*)[%!].*", re.M)
_LIAISONS = ast.Assign, ast.AnnAssign, ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom


@dataclass
class Noms:
    lus: set[str] = field(default_factory=set)  # avant que la cellule ne les définisse
    differes: set[str] = field(default_factory=set)  # lus par une fonction, quand on l'appelle
    definis: set[str] = field(default_factory=set)  # à coup sûr
    touches: set[str] = field(default_factory=set)  # peut-être définis, ou modifiés sur place


def arbre_syntaxique(source: str) -> ast.Module | None:
    """L'arbre d'une cellule, sans ses commandes `%` et `!` ; `None` si ce n'est pas du Python."""
    if len(source) > SOURCE_MAX:
        return None
    with warnings.catch_warnings(action="ignore"):
        for texte in (source, _MAGIE.sub(r"\1pass", source)):
            try:
                return ast.parse(texte.strip())
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                continue
    return None


@lru_cache(maxsize=4096)
def noms(source: str) -> Noms:
    """Ce qu'une cellule lit et écrit.

    >>> n = noms("b = a + 1\\nreponse = b\\nex.verifier(reponse)")
    >>> n.lus, sorted(n.definis)
    ({'a'}, ['b', 'reponse'])
    """
    n, arbre = Noms(), arbre_syntaxique(_DESTINATAIRE.sub("", source))
    for instruction in arbre.body if arbre else []:
        try:
            table = symtable(ast.unparse(instruction), "cellule", "exec")
        except (SyntaxError, ValueError, RecursionError):
            continue
        symboles = table.get_symbols()
        ecrits = {s.get_name() for s in symboles if s.is_assigned() or s.is_imported()}
        internes = set(_globaux(table))
        lus = {s.get_name() for s in symboles if s.is_referenced()} | internes
        if isinstance(instruction, ast.For):
            lus -= _cites(instruction.target) - _cites(instruction.iter)
        n.lus |= lus - n.definis
        n.touches |= ecrits | set(_modifies(instruction))
        if isinstance(instruction, _LIAISONS):
            # symtable y mêle les variables des listes en compréhension.
            boucles = (b.target for b in ast.walk(instruction) if isinstance(b, ast.comprehension))
            n.definis |= ecrits.difference(*map(_cites, boucles))
        n.differes |= internes
        if partages := _partages(instruction, internes):
            n.touches |= partages
            n.differes |= ecrits  # tout ce qu'on fait ensuite de ce nom compte
    n.lus -= _NEUTRES
    return n


def _cites(noeud: ast.AST) -> set[str]:
    return {nom.id for nom in ast.walk(noeud) if isinstance(nom, ast.Name)}


def _globaux(table: SymbolTable) -> Iterator[str]:
    for portee in table.get_children():
        yield from (symbole.get_name() for symbole in portee.get_symbols() if symbole.is_global())
        yield from _globaux(portee)


def _partages(instruction: ast.stmt, globaux: set[str]) -> set[str]:
    """Ce qui pourra être modifié à travers le nom que définit cette instruction."""
    match instruction:
        case ast.Assign([ast.Name(alias)], ast.Name(nom)) if alias != "reponse":
            return {nom}
        case ast.FunctionDef(body=corps):
            declares = (g.names for g in ast.walk(instruction) if isinstance(g, ast.Global))
            return globaux & set[str]().union(*declares, *map(_modifies, corps))
    return set()


def _modifies(noeud: ast.AST) -> Iterator[str]:
    match noeud:
        case ast.FunctionDef():
            pass
        case ast.Expr(ast.Call(ast.Name(nom))) if nom in _NEUTRES:
            pass
        case ast.Expr(ast.Call()) | ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
            yield from _cites(noeud)
        case _:
            for enfant in ast.iter_child_nodes(noeud):
                yield from _modifies(enfant)


def amont(precedentes: Sequence[str], source: str) -> list[int]:
    """Les rangs de celles des cellules précédentes dont dépend cette cellule.

    >>> amont(["k = 1", "def f(): return k", "k = 2", "z = 0"], "reponse = f()")
    [0, 1, 2]
    """
    fin, rangs = len(precedentes), set[int]()
    a_chercher, vus = [(nom, fin) for nom in noms(source).lus], set[tuple[str, int]]()
    while a_chercher:
        nom, avant = a_chercher.pop()
        for rang in reversed(range(avant)):
            if (nom, rang) in vus:
                break
            vus.add((nom, rang))
            if nom not in precedentes[rang] or nom not in (n := noms(precedentes[rang])).touches:
                continue
            rangs.add(rang)
            a_chercher += [(lu, rang) for lu in n.lus] + [(lu, fin) for lu in n.differes]
            if nom in n.definis:
                break
    return sorted(rangs)
