"""La matrice des coûts, disposée comme la matrice de confusion."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from ._entrees.carres import en_dataframe, lire_un_carre
from ._entrees.etiquettes import Classe
from ._entrees.refus import Refus, citer, usage
from ._entrees.valeur import initialiser, quotient

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, init=False)
class MatriceCouts:
    """Le coût de chaque case ; un gain est un coût négatif.

    Sans `classes`, l'ordre est celui de la matrice de confusion : la classe positive d'abord.
    """

    valeurs: tuple[tuple[float, ...], ...]
    classes: tuple[Classe, ...] | None

    @usage("MatriceCouts([[…], […]], classes=[…]), ou MatriceCouts.binaire(fp=…, fn=…)")
    def __init__(self, valeurs: Any, classes: Iterable[Classe] | None = None) -> None:
        initialiser(self, *lire_un_carre(valeurs, classes))

    @classmethod
    @usage("MatriceCouts.binaire(fp=…, fn=…), avec ces deux noms")
    def binaire(cls, *, fp: float, fn: float, vp: float = 0, vn: float = 0) -> Self:
        """Le coût d'un faux positif et celui d'un faux négatif.

        >>> MatriceCouts.binaire(fp=3, fn=1).valeurs
        ((0, 1), (3, 0))
        """
        return cls([[vp, fn], [fp, vn]])

    def pour(self, classes: Sequence[Classe]) -> tuple[tuple[float, ...], ...]:
        """Les coûts, rangés dans l'ordre de ces classes."""
        if self.classes is None:
            if len(classes) != len(self.valeurs):
                raise Refus(f"Il faut une ligne de coûts pour chaque classe : {citer(classes)}.")
            return self.valeurs
        if absentes := [classe for classe in classes if classe not in self.classes]:
            raise Refus(f"Aucun coût pour {citer(absentes)}, seulement pour {citer(self.classes)}.")
        rangs = [self.classes.index(classe) for classe in classes]
        return tuple(tuple(self.valeurs[i][j] for j in rangs) for i in rangs)

    @property
    def seuil_theorique(self) -> float:
        """Le seuil de moindre coût pour des probabilités calibrées (Elkan, 2001).

        >>> MatriceCouts.binaire(fp=1, fn=15).seuil_theorique
        0.0625
        """
        if self.classes is not None or len(self.valeurs) != 2:
            raise Refus("Ce seuil demande des coûts binaires : MatriceCouts.binaire(fp=…, fn=…).")
        (vp, fn), (fp, vn) = self.valeurs
        if fp < vn or fn < vp:
            raise Refus("Ce seuil suppose qu'une erreur coûte au moins autant qu'un succès.")
        return quotient(fp - vn, (fp - vn) + (fn - vp))

    @property
    def noms(self) -> Sequence[Classe]:
        """Le nom de chaque ligne, même quand les classes ne sont pas données."""
        taille = len(self.valeurs)
        return self.classes or (("positif", "négatif") if taille == 2 else range(taille))

    @property
    def tableau(self) -> "pd.DataFrame":
        """Les coûts, en DataFrame."""
        return en_dataframe(self.valeurs, self.noms)

    def _repr_html_(self) -> str:
        from .affichage.rendu import habiller
        from .affichage.tableaux import tableau_couts

        return habiller(tableau_couts(self))
