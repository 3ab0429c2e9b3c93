"""Les mesures de chaque classe, et leurs moyennes macro, pondérée et micro."""

from math import isnan

import pandas as pd

from ._entrees.refus import citer
from .matrice import MatriceConfusion
from .mesures import CASES, MARGES, MESURES
from .proportion import quotient

COLONNES = (*MARGES, "f1")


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


def par_classe(m: MatriceConfusion) -> TableDesMesures:
    """Une mesure non définie pour une classe reste hors des moyennes, et la table le dit."""
    binaires = [m.un_contre_tous(classe) for classe in m.classes]
    vp, fn, fp, vn = (sum(getattr(b, case) for b in binaires) for case in CASES)
    cumul = MatriceConfusion.binaire(vp=vp, fn=fn, fp=fp, vn=vn)
    colonnes, exclues = {}, {}
    for nom in COLONNES:
        valeurs = [getattr(b, nom) for b in binaires]
        definies = [(v, n) for v, n in zip(valeurs, m.reels, strict=True) if not isnan(v)]
        macro = quotient(sum(v for v, _ in definies), len(definies))
        ponderee = quotient(sum(v * n for v, n in definies), sum(n for _, n in definies))
        colonnes[nom] = [*valeurs, macro, ponderee, getattr(cumul, nom)]
        if absentes := [c for c, v in zip(m.classes, valeurs, strict=True) if isnan(v)]:
            exclues[nom] = absentes
    table = TableDesMesures(
        {**colonnes, "effectif": [*m.reels, *[m.total] * 3]},
        index=[*m.classes, "moyenne macro", "moyenne pondérée", "moyenne micro"],
    )
    table.attrs["exclues"] = exclues
    return table
