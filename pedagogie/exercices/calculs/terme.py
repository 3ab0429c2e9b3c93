"""Un calcul, sous forme d'arbre : celui de l'étudiant, comme la formule qu'on attend de lui."""

import math
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, reduce

OPERATIONS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "**": math.pow,
    "^": lambda a, b: int(a) ^ int(b),
    "round": lambda x, decimales=0: round(x, int(decimales)),
    "int": math.trunc,
    "ceil": math.ceil,
    "abs": abs,
}
PRIORITES = {"^": 0, "+": 1, "-": 1, "*": 2, "/": 2, "//": 2, "**": 3}


def appliquer(operation: str, *valeurs: float) -> float:
    """Le résultat, ou NaN s'il n'y en a pas."""
    try:
        return float(OPERATIONS[operation](*valeurs))
    except (ArithmeticError, ValueError, TypeError):
        return math.nan


def egaux(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-13)


@dataclass(frozen=True, eq=False)
class Terme:
    """Un nombre, ou une opération sur d'autres termes. Les opérateurs de Python les assemblent.

    >>> vp, fn = Terme(26, "les vrais positifs"), Terme(3, "les faux négatifs")
    >>> str(vp / (vp + fn).nommer("les positifs"))
    '26 / (26 + 3)'
    """

    valeur: float
    sens: str = ""  # un groupe nominal avec son article : un modèle pour `Chiffres.rediger`
    operation: str = ""
    termes: tuple["Terme", ...] = ()
    nom: tuple[int, str] | None = None  # le nom que lui donne le cours, à partir de ce chapitre
    constante: bool = False  # le 2 ou le 1,96 d'une formule
    variable: str = ""  # le nom, ou l'appel, sous lequel l'étudiant l'a écrit

    def nommer(self, sens: str, nom: tuple[int, str] | None = None) -> "Terme":
        return (
            replace(self, sens=sens, nom=nom) if self.termes else Terme(self.valeur, sens, nom=nom)
        )

    @property
    def effectif(self) -> bool:
        """Son sens est celui d'un groupe d'individus, que l'on compte."""
        return self.sens.startswith(("les ", "tous ", "l'ensemble "))

    @cached_property
    def taille(self) -> int:
        return sum(terme.taille for terme in self.termes) or 1

    @cached_property
    def nombres(self) -> Counter[float]:
        return Counter(terme.valeur for terme in self.parcourir() if not terme.termes)

    def a_les_termes_de(self, autre: "Terme") -> bool:
        """La même opération sur les mêmes valeurs : 40 / 60 n'a pas les termes de 100 / 150."""
        a, b = ([terme.valeur for terme in calcul.termes] for calcul in (self, autre))
        return self.operation == autre.operation and all(map(egaux, a, b))

    def suit(self, formule: "Terme") -> bool:
        """Ses opérations sont celles de la formule, quels que soient ses nombres."""
        return not self.termes or (
            self.operation == formule.operation
            and all(map(Terme.suit, self.termes, formule.termes))
        )

    def parcourir(self) -> Iterator["Terme"]:
        """Ce terme, puis tous ceux qu'il contient."""
        yield self
        for terme in self.termes:
            yield from terme.parcourir()

    def remplacer(self, choisir: Callable[["Terme"], "Terme"]) -> "Terme":
        """Le même calcul, où `choisir` remplace chaque nombre."""
        if not self.termes:
            return choisir(self)
        termes = tuple(terme.remplacer(choisir) for terme in self.termes)
        if termes == self.termes:
            return self
        return replace(operer(self.operation, *termes), variable=self.variable)

    def entre_parentheses(self, rang: int) -> bool:
        """Faut-il des parenthèses pour écrire son terme de ce rang ?"""
        dedans, dehors = PRIORITES.get(self.termes[rang].operation, 9), PRIORITES[self.operation]
        return dedans < dehors or (dedans == dehors and (rang == 1) != (self.operation == "**"))

    def ecrire(self, variables: bool = False) -> str:
        if variables and self.variable:
            return self.variable
        if not self.termes:
            return (
                f"{self.valeur:.12g}"
                if round(self.valeur, 6) == self.valeur
                else f"{self.valeur:.4g}"
            )
        textes = [terme.ecrire(variables) for terme in self.termes]
        if self.operation not in PRIORITES:
            return f"{self.operation}({', '.join(textes)})"
        return f" {self.operation} ".join(
            f"({texte})" if self.entre_parentheses(rang) and texte != terme.variable else texte
            for rang, (terme, texte) in enumerate(zip(self.termes, textes, strict=True))
        )

    def __str__(self) -> str:
        return self.ecrire()

    def __add__(self, autre: "Terme | float") -> "Terme":
        return operer("+", self, autre)

    def __sub__(self, autre: "Terme | float") -> "Terme":
        return operer("-", self, autre)

    def __rsub__(self, autre: float) -> "Terme":
        return operer("-", autre, self)

    def __radd__(self, autre: float) -> "Terme":
        return operer("+", autre, self)

    def __mul__(self, autre: "Terme | float") -> "Terme":
        return operer("*", self, autre)

    def __rmul__(self, autre: float) -> "Terme":
        return operer("*", autre, self)

    def __truediv__(self, autre: "Terme | float") -> "Terme":
        return operer("/", self, autre)

    def __rtruediv__(self, autre: float) -> "Terme":
        return operer("/", autre, self)

    def __pow__(self, autre: "Terme | float") -> "Terme":
        return operer("**", self, autre)


def operer(operation: str, *operandes: Terme | float) -> Terme:
    termes = tuple(x if isinstance(x, Terme) else Terme(x, constante=True) for x in operandes)
    return Terme(appliquer(operation, *(t.valeur for t in termes)), "", operation, termes)


def somme(termes: Iterable[Terme]) -> Terme:
    premier, *autres = [*termes] or [Terme(0, constante=True)]
    return reduce(operator.add, autres, premier)
