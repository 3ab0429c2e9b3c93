"""Situer la faute d'une fonction : la seule petite retouche qui la rendrait juste.

Les variantes s'exécutent là où l'étudiant vient d'exécuter sa fonction, jamais sur une copie
rendue, et n'ont accès qu'à des fonctions sans effet.
"""

import ast
import builtins
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

VARIANTES_MAX = 60
_SANS_EFFET = "abs all any bool enumerate float int len list map max min range round set sum zip"
_OPERATEURS: dict[type[ast.AST], tuple[Any, ...]] = {
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Add: (ast.Sub, ast.Mult),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add, ast.Div),
    ast.Div: (ast.Mult,),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
}
_OPERATEUR = "l'opérateur n'est pas le bon"
_DECALE = "il y a un décalage de 1, et Python compte à partir de 0"


def reparer(fonction: ast.FunctionDef, est_juste: Callable[[Any], bool]) -> str | None:
    """Le récit, en Markdown, de la première retouche qui rend la fonction juste."""
    noeuds = [noeud for instruction in fonction.body for noeud in ast.walk(instruction)]
    if fonction.decorator_list or any(isinstance(n, ast.While | ast.Import) for n in noeuds):
        return None
    noms = [a.arg for a in fonction.args.args]
    noms += [n.id for n in noeuds if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    places = [*_places(fonction)]
    retouches = (
        (place, autre, faute)
        for chercher in (_operateurs, _decalages, lambda n: _autres_noms(n, noms))
        for place in places
        for autre, faute in chercher(place[1])
    )
    for (parent, noeud, remplacer), autre, faute in islice(retouches, VARIANTES_MAX):
        remplacer(ast.fix_missing_locations(ast.copy_location(autre, noeud)))
        variante = _definir(fonction)
        remplacer(noeud)
        if variante and est_juste(variante):
            autour = parent if isinstance(noeud, ast.Name | ast.Constant) else noeud
            return f"Dans `{ast.unparse(autour).splitlines()[0][:120]}`, {faute}."
    return None


def _places(fonction: ast.FunctionDef) -> Iterator[tuple[ast.AST, Any, Callable[[Any], None]]]:
    """Chaque nœud du corps, avec son parent et de quoi le remplacer."""
    for parent in ast.walk(fonction):
        for champ, enfant in ast.iter_fields(parent):
            if isinstance(enfant, ast.expr):
                yield parent, enfant, partial(setattr, parent, champ)
            elif isinstance(enfant, list):
                for rang, element in enumerate(enfant):
                    yield parent, element, partial(enfant.__setitem__, rang)


def _definir(fonction: ast.FunctionDef) -> Any:
    espace: dict[str, Any] = {
        "__builtins__": {n: getattr(builtins, n) for n in _SANS_EFFET.split()}
    }
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        exec(compile(ast.Module([fonction], []), "variante", "exec"), espace)
    return espace.get(fonction.name)


def _operateurs(noeud: ast.AST) -> Iterator[tuple[ast.AST, str]]:
    match noeud:
        case ast.BoolOp(op, valeurs):
            faute = "revoyez le mot de liaison : `and` exige les deux conditions, `or` une seule"
            yield from ((ast.BoolOp(o(), valeurs), faute) for o in _OPERATEURS[type(op)])
        case ast.Compare(a, [op], b):
            faute = "la comparaison n'est pas la bonne"
            yield from ((ast.Compare(a, [o()], b), faute) for o in _OPERATEURS.get(type(op), ()))
        case ast.BinOp(a, op, b):
            yield from ((ast.BinOp(a, o(), b), _OPERATEUR) for o in _OPERATEURS.get(type(op), ()))
            yield a, f"`{ast.unparse(b)[:60]}` est de trop"
        case ast.AugAssign(cible, op, valeur):
            yield from (
                (ast.AugAssign(cible, o(), valeur), _OPERATEUR)
                for o in _OPERATEURS.get(type(op), ())
            )
        case ast.Call(ast.Name("abs" | "int" | "round" as nom), [argument, *_]):
            yield argument, f"`{nom}` est de trop"
        case ast.Call(ast.Name("min"), arguments, []):
            yield ast.Call(ast.Name("max", ast.Load()), arguments, []), "`min` garde le plus petit"
        case ast.Subscript(ast.Subscript(table, i), j, contexte):
            echange = ast.Subscript(ast.Subscript(table, j, ast.Load()), i, contexte)
            yield echange, "les deux indices sont échangés"


def _decalages(noeud: ast.AST) -> Iterator[tuple[ast.AST, str]]:
    def plus_un(x: ast.expr) -> ast.expr:
        return ast.BinOp(x, ast.Add(), ast.Constant(1))

    match noeud:
        case ast.Constant(0 | 1 as n) if not isinstance(n, bool):
            yield ast.Constant(1 - n), f"{n} n'est pas la bonne valeur"
        case ast.BinOp(a, ast.Div(), b):
            yield ast.BinOp(a, ast.Div(), plus_un(b)), _DECALE
            yield (
                ast.BinOp(plus_un(a), ast.Div(), b),
                "le numérateur compte 1 de moins qu'il ne faut",
            )
        case ast.Slice(debut, ast.expr() as fin, pas):
            yield ast.Slice(debut, plus_un(fin), pas), "la tranche s'arrête un élément trop tôt"
        case ast.Call(ast.Name("range") as f, [*debut, fin], []):
            yield ast.Call(f, [*debut, plus_un(fin)], []), "la boucle s'arrête un tour trop tôt"


def _autres_noms(noeud: ast.AST, noms: list[str]) -> Iterator[tuple[ast.AST, str]]:
    match noeud:
        case ast.Name(nom, ast.Load()) if nom in noms:
            for autre in dict.fromkeys(noms):
                if autre != nom:
                    yield ast.Name(autre, ast.Load()), f"`{nom}` n'est pas la bonne variable"
