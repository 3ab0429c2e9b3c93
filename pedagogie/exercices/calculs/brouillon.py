"""Retrouver, dans le code d'un étudiant, le calcul qui donne sa réponse. Rien n'est exécuté."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import comb
from numbers import Real

from ..reponses.dependances import arbre_syntaxique
from ..reponses.nombres_tapes import NombreTape
from .terme import Terme, operer, somme

NOMBRES_MAX = 40  # au-delà, seul le résultat est commenté
_OPERATEURS = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Pow: "**",
    ast.BitXor: "^",
}
Objet = Terme | list["Objet"]


@dataclass(frozen=True)
class Brouillon:
    """Le code des cellules, celle de la réponse en dernier, et les variables du noyau."""

    cellules: Sequence[str] = ()
    variables: Mapping[str, object] = field(default_factory=dict)
    objet: object = None  # la réponse elle-même, quand on l'a encore

    @cached_property
    def instructions(self) -> list[ast.stmt]:
        arbres = filter(None, map(arbre_syntaxique, self.cellules))
        return [instruction for arbre in arbres for instruction in arbre.body]

    def calcul(self, resultat: NombreTape) -> Terme | None:
        """Le calcul de la réponse, à condition qu'il redonne ce résultat."""
        reponses = [*_Lecteur(self.variables).reponses(self.instructions)]
        return next((t for t in reversed(reponses) if resultat.vaut(t.valeur)), None)

    def fonction(self, nom: str) -> ast.FunctionDef | None:
        """La définition de la fonction donnée pour réponse ; à défaut, de celle de ce nom."""
        for instruction in self.instructions:
            match instruction:
                case ast.Assign([ast.Name("reponse")], ast.Name(autre)):
                    nom = autre
        definitions = (i for i in reversed(self.instructions) if isinstance(i, ast.FunctionDef))
        return next((definition for definition in definitions if definition.name == nom), None)

    def destinataire(self) -> str | None:
        """Le nom que l'étudiant donne à la question : `q1`, dans `q1.verifier(…)`."""
        for instruction in reversed(self.instructions):
            match instruction:
                case ast.Expr(ast.Call(ast.Attribute(ast.Name(nom), "verifier"))):
                    return nom
        return None


def lire_les_retours(fonction: ast.FunctionDef, arguments: Mapping[str, object]) -> Iterator[Terme]:
    """Les calculs que cette fonction peut renvoyer, pour ces arguments."""
    lecteur = _Lecteur(arguments)
    affectations: list[ast.stmt] = [n for n in ast.walk(fonction) if isinstance(n, ast.Assign)]
    yield from lecteur.reponses(affectations)
    for noeud in ast.walk(fonction):
        match noeud:
            case ast.Return(ast.IfExp(_, a, b)):
                yield from filter(None, map(lecteur.terme, (a, b)))
            case ast.Return(ast.expr() as valeur):
                yield from filter(None, [lecteur.terme(valeur)])


def lire_le_calcul(noeud: ast.expr) -> Terme | None:
    """Le calcul que porte une expression sans variable."""
    return _Lecteur({}).terme(noeud)


class _Lecteur:
    def __init__(self, variables: Mapping[str, object]) -> None:
        self.variables = variables
        self.noms: dict[str, Objet] = {}

    def reponses(self, instructions: list[ast.stmt]) -> Iterator[Terme]:
        """Ce que vaut `reponse`, et ce qui est donné à `verifier`."""
        for instruction in instructions:
            match instruction:
                case ast.Assign(cibles, valeur):
                    objet = self.objet(valeur)
                    for cible in cibles:
                        self._lier(cible, objet)
                case ast.AugAssign(ast.Name(nom) as cible, operation, valeur):
                    self._lier(cible, self.objet(ast.BinOp(ast.Name(nom), operation, valeur)))
                case ast.Expr(ast.Call(ast.Attribute(attr="verifier"), [argument])):
                    yield from filter(None, [self.terme(argument)])
                case _:  # une boucle, un test : les variables qu'ils écrivent ne se suivent plus
                    for noeud in ast.walk(instruction):
                        if isinstance(noeud, ast.Name) and isinstance(noeud.ctx, ast.Store):
                            self._lier(noeud, None)
            if isinstance(reponse := self.noms.get("reponse"), Terme):
                yield reponse

    def _lier(self, cible: ast.expr, objet: Objet | None) -> None:
        match cible:
            case ast.Name(nom) if objet is not None:
                self.noms[nom] = objet
            case ast.Name(nom):
                self.noms.pop(nom, None)
            case ast.Tuple(cibles) | ast.List(cibles):
                objets = objet if isinstance(objet, list) and len(objet) == len(cibles) else []
                for rang, element in enumerate(cibles):
                    self._lier(element, objets[rang] if objets else None)

    def terme(self, noeud: ast.expr) -> Terme | None:
        objet = self.objet(noeud)
        return objet if isinstance(objet, Terme) else None

    def objet(self, noeud: ast.expr) -> Objet | None:
        """`None` pour tout ce qui n'est pas un calcul sur des nombres connus."""
        with suppress(ValueError, LookupError, OverflowError, RecursionError):
            return self._lire(noeud)
        return None

    def _lire(self, noeud: ast.expr) -> Objet:
        objet = self._lire_sans_limite(noeud)
        if isinstance(objet, Terme) and objet.taille > NOMBRES_MAX:
            raise OverflowError
        return objet

    def _lire_sans_limite(self, noeud: ast.expr) -> Objet:
        match noeud:
            case ast.Constant(valeur):
                return _nombre(valeur)
            case ast.Name(nom):
                objet = self.noms[nom] if nom in self.noms else _nombre(self.variables[nom])
                return objet if nom == "reponse" else _tel_qu_ecrit(objet, noeud)
            case ast.List(elements) | ast.Tuple(elements):
                return [self._lire(element) for element in elements]
            case ast.Subscript(suite, ast.Constant(int(rang))):
                return _tel_qu_ecrit(_liste(self._lire(suite))[rang], noeud)
            case ast.UnaryOp(ast.USub(), operande):
                terme = _terme(self._lire(operande))
                if isinstance(operande, ast.Constant):
                    return Terme(-terme.valeur)
                return _tel_qu_ecrit(-1 * terme, noeud)
            case ast.BinOp(gauche, operation, droite):
                a, b = _terme(self._lire(gauche)), _terme(self._lire(droite))
                return operer(_OPERATEURS[type(operation)], a, b)
            case ast.Call(ast.Name(nom) | ast.Attribute(attr=nom), arguments, []):
                return _tel_qu_ecrit(_appeler(nom, [*map(self._lire, arguments)]), noeud)
        raise ValueError


def _tel_qu_ecrit(objet: Objet, noeud: ast.expr) -> Objet:
    return replace(objet, variable=ast.unparse(noeud)) if isinstance(objet, Terme) else objet


def _appeler(nom: str, arguments: list[Objet]) -> Objet:
    match nom, arguments:
        case "array" | "float", [objet]:
            return objet
        case "sqrt", [Terme() as x]:
            return x**0.5
        case "pow", [Terme() as x, Terme() as exposant]:
            return x**exposant
        case "Fraction" | "Proportion", [Terme() as a, Terme() as b]:
            return a / b
        case "sum", [list(suite)]:
            return somme(map(_terme, suite))
        case "mean" | "fmean", [list(suite)]:
            return somme(map(_terme, suite)) / len(suite)
        case "len", [list(suite)]:
            return Terme(len(suite))
        case "max" | "min", _:
            termes = map(_terme, _liste(arguments[0]) if len(arguments) == 1 else arguments)
            return (max if nom == "max" else min)(termes, key=lambda terme: terme.valeur)
        case "comb", [Terme(n), Terme(k)] if n <= 1000:
            return Terme(float(comb(int(n), int(k))))
        case "round" | "int" | "ceil" | "abs", _:
            return operer(nom, *map(_terme, arguments))
    raise ValueError


def _nombre(valeur: object) -> Terme:
    if isinstance(valeur, bool) or not isinstance(valeur, Real):
        raise ValueError
    return Terme(float(valeur))


def _terme(objet: Objet) -> Terme:
    if isinstance(objet, list):
        raise ValueError
    return objet


def _liste(objet: Objet) -> list[Objet]:
    if isinstance(objet, Terme):
        raise ValueError
    return objet
