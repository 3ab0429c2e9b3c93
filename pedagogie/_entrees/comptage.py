"""Compter vite les exemples de chaque case, sans boucle de Python sur les exemples."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .etiquettes import Classe, Colonne, aligner, coder, reunir
from .refus import Refus

_CASES_MAX = 10_000_000
Classes = Iterable[Classe] | None


def croiser(reel: Any, predit: Any, classes: Classes) -> tuple[NDArray[np.intp], list[Classe]]:
    """Les effectifs par classe réelle et par classe prédite, et le nom des classes."""
    reel, predit = aligner(reel=reel, predit=predit)
    y, p = coder("reel", reel), coder("predit", predit)
    noms = reunir({"reel": y, "predit": p}, classes)
    return _compter((y, noms), (p, noms)), noms


def croiser_par_groupe(
    reel: Any, predit: Any, groupe: Any, classes: Classes
) -> tuple[dict[Classe, NDArray[np.intp]], list[Classe]]:
    """Les effectifs de chaque groupe ; tous ont les mêmes classes."""
    reel, predit, groupe = aligner(reel=reel, predit=predit, groupe=groupe)
    y, p, g = coder("reel", reel), coder("predit", predit), coder("groupe", groupe)
    noms, groupes = reunir({"reel": y, "predit": p}, classes), sorted(g.valeurs)
    if len(groupes) * len(noms) ** 2 > _CASES_MAX:
        raise Refus("Ces matrices auraient plus de 10 millions de cases : réunissez des groupes.")
    return dict(zip(groupes, _compter((g, groupes), (y, noms), (p, noms)), strict=True)), noms


def _compter(*axes: tuple[Colonne, list[Classe]]) -> NDArray[np.intp]:
    """Un tableau à un axe par colonne, où les étiquettes suivent l'ordre donné."""
    colonnes = [colonne for colonne, _ in axes]
    cases = colonnes[0].codes
    for colonne in colonnes[1:]:
        cases = cases * len(colonne.valeurs) + colonne.codes
    forme = [len(colonne.valeurs) for colonne in colonnes]
    comptes = np.bincount(cases, minlength=np.prod(forme)).reshape(forme)
    ranges = np.zeros([len(ordre) for _, ordre in axes], dtype=np.intp)
    places = np.ix_(*([ordre.index(v) for v in colonne.valeurs] for colonne, ordre in axes))
    np.add.at(ranges, places, comptes)
    return ranges
