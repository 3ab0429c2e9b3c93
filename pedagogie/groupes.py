"""Les mêmes erreurs pour tous ? Une matrice de confusion par groupe."""

from collections.abc import Iterable, Iterator, Mapping
from math import isnan, nan
from typing import TYPE_CHECKING, Any

from ._entrees.etiquettes import Classe
from ._entrees.refus import CleInconnue, Refus, citer, usage
from .matrice import MatriceConfusion
from .proportion import Valeur

if TYPE_CHECKING:
    import pandas as pd

_BINAIRES = ("prevalence", "taux_de_selection", "taux_de_faux_positifs", "taux_de_faux_negatifs")


@usage("par_groupe(reel=…, predit=…, groupe=…), avec ces trois noms")
def par_groupe(
    *,
    reel: Any,
    predit: Any,
    groupe: Any,
    positive: Classe | None = None,
    classes: Iterable[Classe] | None = None,
) -> "Groupes":
    """Croise les classes réelles et les prédictions, dans chaque groupe.

    >>> par_groupe(reel=[1, 1, 1, 0], predit=[1, 0, 1, 0], groupe=list("aabb"))["a"].rappel.fraction
    '1/2'
    """
    from ._entrees.comptage import croiser_par_groupe  # NumPy ne se charge que pour compter

    effectifs, noms = croiser_par_groupe(reel, predit, groupe, classes)
    return Groupes({g: MatriceConfusion(cases, noms, positive) for g, cases in effectifs.items()})


class Groupes(Mapping[Classe, MatriceConfusion]):
    """La matrice de chaque groupe, comme dans un dictionnaire ; le tout les compare."""

    def ecart(self, mesure: str) -> float:
        """La plus grande valeur d'une mesure, moins la plus petite, là où elle est définie."""
        valeurs = [v for m in self.values() if not isnan(v := getattr(m, mesure))]
        return Valeur(max(valeurs) - min(valeurs) if len(valeurs) > 1 else nan)

    @property
    def comparees(self) -> tuple[str, ...]:
        """Les mesures que l'on compare ; la plupart demandent une classe positive."""
        if any(m.positive is None for m in self.values()):
            return ("taux_de_succes", "taux_majoritaire")
        return (*_BINAIRES, "precision", "taux_de_succes")

    @property
    def tableau(self) -> "pd.DataFrame":
        """Une ligne par groupe : son effectif, puis ses mesures."""
        import pandas as pd

        lignes = [[m.total, *(getattr(m, nom) for nom in self.comparees)] for m in self.values()]
        index = pd.Index(list(self), name="groupe", tupleize_cols=False)
        return pd.DataFrame(lignes, index, ["effectif", *self.comparees])

    def __init__(self, matrices: Mapping[Any, MatriceConfusion]) -> None:
        valeurs = list(matrices.values()) if isinstance(matrices, Mapping) else []
        if not valeurs or not all(isinstance(m, MatriceConfusion) for m in valeurs):
            raise Refus('Donnez des matrices nommées, comme Groupes({"nord": a, "sud": b}).')
        if len({(frozenset(m.classes), m.positive) for m in valeurs}) > 1:
            raise Refus("Les matrices doivent avoir les mêmes classes, et la même classe positive.")
        self._matrices: dict[Classe, MatriceConfusion] = dict(matrices)

    def __getitem__(self, groupe: Classe) -> MatriceConfusion:
        if groupe not in self._matrices:
            raise CleInconnue(f"Il n'y a pas de groupe {groupe!r}. Les groupes : {citer(self)}.")
        return self._matrices[groupe]

    def __iter__(self) -> Iterator[Classe]:
        return iter(self._matrices)

    def __len__(self) -> int:
        return len(self._matrices)

    def __repr__(self) -> str:
        return self.tableau.round(3).to_string()

    def _repr_html_(self) -> str:
        from .affichage.rendu import habiller, rendre

        return habiller(rendre("groupes.html", groupes=self))
