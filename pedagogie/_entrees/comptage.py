"""Compter vite les exemples de chaque case, sans boucle de Python sur les exemples."""

from collections.abc import Iterable
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .colonnes import Colonne, aligner, classes_de, coder, en_scores, flottant_de
from .etiquettes import (
    CLASSES_MAX,
    Classe,
    choisir_positive,
    refuser_des_sosies,
    refuser_des_types_meles,
    trier,
)
from .refus import Refus, citer

_CASES_MAX = 10_000_000
Classes = Iterable[Classe] | None


def croiser(reel: Any, predit: Any, classes: Classes) -> tuple[NDArray[np.intp], list[Classe]]:
    """Les effectifs par classe réelle et par classe prédite, et le nom des classes."""
    reel, predit = aligner(reel=reel, predit=predit)
    y, p = coder("reel", reel), coder("predit", predit)
    noms = classes_de({"reel": y, "predit": p}, classes)
    return _compter((y, noms), (p, noms)), noms


def croiser_par_groupe(
    reel: Any, predit: Any, groupe: Any, classes: Classes
) -> tuple[dict[Classe, NDArray[np.intp]], list[Classe]]:
    """Les effectifs de chaque groupe ; tous ont les mêmes classes."""
    reel, predit, groupe = aligner(reel=reel, predit=predit, groupe=groupe)
    y, p, g = coder("reel", reel), coder("predit", predit), coder("groupe", groupe)
    noms = classes_de({"reel": y, "predit": p}, classes)
    if len(g.valeurs) > CLASSES_MAX or len(g.valeurs) * len(noms) ** 2 > _CASES_MAX:
        raise Refus(
            f"{len(g.valeurs)} groupes, c'est trop pour les comparer : réunissez-en, "
            "par exemple en tranches avec pd.cut."
        )
    refuser_des_types_meles({"groupe": g.valeurs})
    refuser_des_sosies(g.valeurs)
    groupes = trier(g.valeurs, [nom for nom in g.categories if nom in g.valeurs])
    return dict(zip(groupes, _compter((g, groupes), (y, noms), (p, noms)), strict=True)), noms


def confronter(reel: Any, a: Any, b: Any, classes: Classes) -> list[int]:
    """Les exemples que classent bien les deux modèles, A seul, B seul, et aucun."""
    suites = zip(("reel", "a", "b"), aligner(reel=reel, a=a, b=b), strict=True)
    colonnes = {nom: coder(nom, suite) for nom, suite in suites}
    noms = classes_de(colonnes, classes)
    y, p_a, p_b = (np.array([*map(noms.index, c.valeurs)])[c.codes] for c in colonnes.values())
    return list(map(int, np.bincount(2 * (p_a != y) + (p_b != y), minlength=4)))


def separer(
    reel: Any, score: Any, positive: Classe | None, classes: Classes
) -> tuple[NDArray[np.float64], NDArray[np.bool_], tuple[Classe, Classe], type[np.floating[Any]]]:
    """Les scores, les exemples réellement positifs, les deux classes et le type des scores."""
    reel, suite = aligner(reel=reel, score=score)
    y, scores = coder("reel", reel), en_scores(suite)
    noms = classes_de({"reel": y}, classes)
    positive = choisir_positive(noms, positive)
    if positive is None:
        raise Refus(f"De quelle classe est-ce le score, parmi {citer(noms)} ? (positive=…)")
    autres = [classe for classe in noms if classe != positive]
    negative = autres[0] if len(autres) == 1 else f"non {positive}"
    code = y.valeurs.index(positive) if positive in y.valeurs else -1
    return scores, y.codes == code, (positive, negative), flottant_de(score)


def _compter(*axes: tuple[Colonne, list[Classe]]) -> NDArray[np.intp]:
    """Un tableau à un axe par colonne, où les étiquettes suivent l'ordre donné."""
    colonnes = [colonne for colonne, _ in axes]
    cases = colonnes[0].codes
    for colonne in colonnes[1:]:
        cases = cases * len(colonne.valeurs) + colonne.codes
    forme = [len(colonne.valeurs) for colonne in colonnes]
    comptes = np.bincount(cases, minlength=prod(forme)).reshape(forme)
    ranges = np.zeros([len(ordre) for _, ordre in axes], dtype=np.intp)
    places = np.ix_(*([ordre.index(v) for v in colonne.valeurs] for colonne, ordre in axes))
    np.add.at(ranges, places, comptes)
    return ranges
