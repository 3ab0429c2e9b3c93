"""Lire un littéral ou un calcul simple dans son arbre syntaxique, sans jamais l'exécuter."""

import ast
import operator
from math import sqrt
from typing import Any

_OPERATIONS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}


def calculer(noeud: ast.expr) -> Any:
    """La valeur de l'expression : ValueError si c'est du code, ArithmeticError si elle n'en a pas.

    >>> calculer(ast.parse("[26 / (26 + 6), -2**2, 'b']", mode="eval").body)
    [0.8125, -4.0, 'b']
    """
    match noeud:
        case ast.Constant(valeur):
            return valeur
        case ast.List(elements):
            return [calculer(element) for element in elements]
        case ast.Tuple(elements):
            return tuple(calculer(element) for element in elements)
        case ast.Dict(cles, valeurs) if all(isinstance(cle, ast.Constant) for cle in cles):
            return {calculer(c): calculer(v) for c, v in zip(cles, valeurs, strict=True) if c}
        case ast.UnaryOp(ast.USub() | ast.UAdd() as signe, terme):
            return -_nombre(terme) if isinstance(signe, ast.USub) else _nombre(terme)
        case ast.BinOp(gauche, operation, droite) if type(operation) in _OPERATIONS:
            # En flottants, 9**9**9 déborde aussitôt au lieu d'occuper la machine.
            return _OPERATIONS[type(operation)](float(_nombre(gauche)), float(_nombre(droite)))
        case ast.Call(ast.Name("sqrt"), [terme], []):
            return sqrt(_nombre(terme))
    raise ValueError("ni un littéral, ni un calcul simple")


def _nombre(noeud: ast.expr) -> float:
    valeur: float = calculer(noeud)
    if type(valeur) not in (int, float):
        raise ValueError("un calcul simple ne porte que sur des nombres")
    return valeur
