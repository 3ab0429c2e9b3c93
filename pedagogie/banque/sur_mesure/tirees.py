"""Des chiffres tirés pour un étudiant, dans les mots de l'enseignant."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...exercices.chiffres import Situation
from ...matrice import MatriceConfusion
from ..problemes.hasard import Hasard
from ..problemes.terrains import tirer_des_cases, tirer_des_effectifs, tirer_des_scores


@dataclass(frozen=True)
class ChiffresTires:
    """De quoi poser une question sur une matrice, sur des scores ou sur deux classifieurs."""

    situation: Situation
    m: MatriceConfusion
    scores_positifs: tuple[float, ...]
    scores_negatifs: tuple[float, ...]
    seuil: float
    succes: int
    total: int
    les_deux: int
    a_seul: int
    b_seul: int
    aucun: int


def tirer_des_chiffres(hasard: Hasard, classes: Sequence[str], mots: Situation) -> ChiffresTires:
    """À deux classes, la première est la positive."""
    if len(classes) == 2:
        vp, fn, fp, vn = tirer_des_cases(hasard)
        m = MatriceConfusion.binaire(vp=vp, fn=fn, fp=fp, vn=vn, classes=(classes[0], classes[1]))
    else:
        m = MatriceConfusion(tirer_des_effectifs(hasard, len(classes)), classes=classes)
    positifs, negatifs = tirer_des_scores(hasard)
    (commun,) = {*positifs} & {*negatifs}
    a_seul, b_seul = hasard.melanger(range(2, 9))[:2]
    return ChiffresTires(
        *(mots, m, positifs, negatifs, commun, m.succes, m.total),
        *(m.succes - a_seul, a_seul, b_seul, m.echecs - b_seul),
    )
