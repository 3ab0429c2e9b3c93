"""Les mesures de chaque classe, et leurs moyennes macro, pondérée et micro."""

from collections.abc import Mapping, Sequence
from math import isnan

import pandas as pd

from ._entrees.etiquettes import Classe
from ._entrees.refus import citer
from .mesures import MARGES, MESURES
from .proportion import quotient

COLONNES = (*MARGES, "f1")


def moyenner(
    binaires: Mapping[Classe, object], effectifs: Sequence[int], cumul: object
) -> "TableDesMesures":
    """Les mesures de la matrice binaire de chaque classe ; `cumul` est la somme de ces matrices.

    Une mesure non définie pour une classe reste hors des moyennes, et la table le dit.
    """
    colonnes, exclues = {}, {}
    for nom in COLONNES:
        valeurs = [getattr(b, nom) for b in binaires.values()]
        definies = [(v, n) for v, n in zip(valeurs, effectifs, strict=True) if not isnan(v)]
        macro = quotient(sum(v for v, _ in definies), len(definies))
        ponderee = quotient(sum(v * n for v, n in definies), sum(n for _, n in definies))
        colonnes[nom] = [*valeurs, macro, ponderee, getattr(cumul, nom)]
        if absentes := [c for c, v in zip(binaires, valeurs, strict=True) if isnan(v)]:
            exclues[nom] = absentes
    table = TableDesMesures(
        {**colonnes, "effectif": [*effectifs, *[sum(effectifs)] * 3]},
        index=[*binaires, "moyenne macro", "moyenne pondérée", "moyenne micro"],
    )
    table.attrs["exclues"] = exclues
    return table


class TableDesMesures(pd.DataFrame):
    """Un DataFrame qui s'affiche en français, avec les classes laissées hors des moyennes."""

    @property
    def remarques(self) -> list[str]:
        return [
            f"{MESURES[nom].titre}\u00a0: 0/0 pour {citer(classes)}, "
            "qui n'entre pas dans les moyennes macro et pondérée."
            for nom, classes in self.attrs.get("exclues", {}).items()
        ]

    def __repr__(self) -> str:
        return "\n".join([super().__repr__(), *self.remarques])

    def _repr_html_(self) -> str:
        from .affichage.rendu import habiller, rendre

        return habiller(rendre("mesures.html", table=self))
