"""Lire, sans l'exécuter, une cellule dont la réponse est un littéral ou un calcul simple."""

import ast
import re

from ...exercices.reponses.arithmetique import calculer
from ...exercices.reponses.dependances import arbre_syntaxique

# Python refuse `75 %` et `0,083`, mais leur sens ne fait aucun doute.
_A_LA_FRANCAISE = re.compile(r"^reponse *= *(\d+([.,]\d+)?[^\S\n]*%|\d+,0\d+) *$", re.M)
_SAUTEE = re.compile(r"^reponse *=[ ?]*(#.*)?$", re.M)


def lire_litteral(source: str) -> list[object]:
    """La réponse, seule dans une liste ; une liste vide si la cellule contient d'autre code.

    >>> lire_litteral('ex = exercice("a")\\nreponse = 3 / 4\\nex.verifier(reponse)')
    [0.75]
    >>> lire_litteral("ex.verifier(0,75)"), lire_litteral("reponse = f(3)")
    ([(0, 75)], [])
    """
    affectee: list[object] = []
    verifiees: list[object] = []
    arbre = arbre_syntaxique(source) or arbre_syntaxique(
        _A_LA_FRANCAISE.sub(r'reponse = "\1"', _SAUTEE.sub("reponse = ...", source))
    )
    try:
        for instruction in arbre.body if arbre else []:
            match instruction:
                case ast.Assign([ast.Name("reponse")], valeur) if affectee in ([], [...]):
                    affectee = [calculer(valeur)]
                case ast.Assign([ast.Name()], ast.Call(ast.Name(f) | ast.Attribute(attr=f))) if (
                    f == "exercice"
                ):
                    pass
                case ast.Expr(ast.Call(ast.Attribute(attr="indice" | "solution"), [], [])):
                    pass
                case ast.Expr(ast.Call(ast.Attribute(attr="verifier"), [ast.Name("reponse")], [])):
                    if not affectee:
                        return []
                    verifiees.append(affectee.pop())
                case ast.Expr(ast.Call(ast.Attribute(attr="verifier"), arguments, [])) if arguments:
                    valeurs = tuple(map(calculer, arguments))
                    verifiees.append(valeurs if len(valeurs) > 1 else valeurs[0])
                case _:
                    return []
    except (ValueError, TypeError, ArithmeticError, RecursionError):
        return []
    lues = verifiees + [valeur for valeur in affectee if valeur is not ...] or affectee
    return lues if len(lues) == 1 else []
