"""Les figures : ce qu'elles tracent, et ce qu'elles en disent."""

import warnings
from base64 import b64decode

import numpy as np
import pytest

from pedagogie import MatriceCouts, Proportion, Refus, Scores, figures
from pedagogie.affichage.seuils import seuil_lisible

S = Scores(reel=[1, 0, 1, 1, 0, 0], score=[0.9, 0.8, 0.6, 0.3, 0.3, 0.1])


def test_la_courbe_roc_enferme_l_auc():
    figure = figures.roc(S)
    x, y = figure.figure.axes[0].lines[0].get_data()
    assert np.trapezoid(y, x) == pytest.approx(6.5 / 9)
    assert "0,722" in figure.description


def test_la_courbe_precision_rappel_enferme_la_precision_moyenne():
    x, y = figures.precision_rappel(S).figure.axes[0].lines[0].get_data()
    assert np.trapezoid(y, x) == pytest.approx((1 + 2 / 3 + 3 / 5) / 3)


def test_des_scores_arrondis_remplissent_egalement_les_barres():
    scores = [k / 100 for k in range(5, 85)]
    s = Scores(reel=[1] * 80 + [0] * 80, score=scores * 2)
    barres = [b.get_data().values for b in figures.distribution(s, 0.5).figure.axes[0].patches]
    assert set(np.abs(barres).flat) == {0, 5}
    assert [abs(b).sum() for b in barres] == [45, 45, 35, 35]


@pytest.mark.parametrize(
    "tracer",
    [
        lambda: figures.cote_a_cote(figures.roc({"a": S}, 0.5), figures.roc({"b": S}, 0.5)),
        lambda: figures.cote_a_cote(figures.lift(S), figures.precision_rappel(S, 2)),
        lambda: figures.calibration({"a": S, "b": S}, 4),
        lambda: figures.cout(S, MatriceCouts.binaire(fp=1, fn=5)),
        lambda: figures.distribution(Scores(reel=[1, 0], score=[3, 3])),
        lambda: figures.intervalles({"$a": Proportion(4, 6), "b": Proportion(0, 0)}),
    ],
)
def test_une_figure_se_dessine_sans_avertissement(tracer):
    with warnings.catch_warnings(action="error"):
        assert b64decode(tracer().png).startswith(b"\x89PNG")


def test_une_courbe_demande_les_deux_classes():
    with pytest.raises(Refus, match="négatifs"):
        figures.roc(Scores(reel=[True, True], score=[0.2, 0.4], positive=True))


def test_un_seuil_recopie_redonne_la_meme_matrice():
    scores = np.random.default_rng(0).random(200) / 50
    s = Scores(reel=[0, 1] * 100, score=scores)
    for seuil in scores:
        assert s.matrice(float(seuil_lisible(s, seuil).replace(",", "."))) == s.matrice(seuil)
