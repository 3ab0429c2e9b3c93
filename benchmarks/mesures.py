"""Des étiquettes ou des scores à une mesure, face à scikit-learn ; par groupe, face à Fairlearn."""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from chrono import chronometrer, colonnes, imprimer
from fairlearn.metrics import MetricFrame, false_positive_rate
from sklearn import metrics
from sklearn.calibration import calibration_curve

from pedagogie import MatriceConfusion, Scores, par_groupe
from pedagogie.affichage.francais import nombre

CONTENANTS = {"liste": np.ndarray.tolist, "ndarray": np.asarray, "Series": pd.Series}
LIGNES_PAR_GROUPE_MAX = 100_000  # au-delà, Fairlearn ferait durer le banc plusieurs minutes


def travaux(y: Any, p: Any, s: Any, g: Any) -> dict[str, tuple[Callable[[], Any], ...]]:
    """Pour chaque travail, l'appel de pedagogie, puis celui de son rival."""
    matrice = partial(MatriceConfusion.depuis, reel=y, predit=p)
    scores = partial(Scores, reel=y, score=s)

    def taux() -> list[float]:
        m = matrice()
        return [m.taux_de_faux_positifs, m.taux_de_faux_negatifs]

    def rapports() -> list[float]:
        m = matrice()
        return [m.rapport_de_vraisemblance_positif, m.rapport_de_vraisemblance_negatif]

    def groupes() -> list[list[float]]:
        matrices = par_groupe(reel=y, predit=p, groupe=g).values()
        return [[m.taux_de_faux_positifs, m.precision] for m in matrices]

    def avec_fairlearn() -> Any:
        mesures = {"faux positifs": false_positive_rate, "précision": metrics.precision_score}
        return MetricFrame(metrics=mesures, y_true=y, y_pred=p, sensitive_features=g).by_group

    tous = {
        "taux de FP et de FN": (
            taux,
            lambda: metrics.confusion_matrix(y, p, normalize="true").flat[1:3],
        ),
        "F2": (lambda: matrice().f_beta(2), lambda: metrics.fbeta_score(y, p, beta=2)),
        "rapports de vraisemblance": (rapports, lambda: metrics.class_likelihood_ratios(y, p)),
        "Brier": (lambda: scores().brier, lambda: metrics.brier_score_loss(y, s)),
        "perte logarithmique": (
            lambda: scores().perte_logarithmique,
            lambda: metrics.log_loss(y, s),
        ),
        "calibration": (
            lambda: scores().calibration().to_numpy()[:, 1::-1].T,
            lambda: calibration_curve(y, s, n_bins=10, strategy="uniform"),
        ),
    }
    if len(y) <= LIGNES_PAR_GROUPE_MAX:
        tous["par groupe"] = groupes, avec_fairlearn
    return tous


def lignes(tailles: list[int], tours: int) -> Iterator[dict[str, str]]:
    hasard = np.random.default_rng(0)
    for taille, contenant in product(tailles, CONTENANTS):
        score = hasard.beta(2, 3, taille)
        reel, predit = (hasard.random(taille) < score).astype(int), (score >= 0.5).astype(int)
        groupe = hasard.choice(["est", "nord", "ouest", "sud"], taille)
        entrees = map(CONTENANTS[contenant], (reel, predit, score, groupe))
        for travail, (notre, rival) in travaux(*entrees).items():
            np.testing.assert_allclose(notre(), rival(), rtol=1e-9)
            cas = {"Lignes": nombre(taille), "Travail": travail, "Entrée": contenant}
            yield cas | colonnes(chronometrer({"pedagogie": notre, "Rival": rival}, tours))


if __name__ == "__main__":
    analyseur = argparse.ArgumentParser(description=__doc__)
    analyseur.add_argument("--lignes", type=int, nargs="+", default=[200, 100_000, 1_000_000])
    analyseur.add_argument("--tours", type=int, default=3)
    options = analyseur.parse_args()
    imprimer(lignes(options.lignes, options.tours))
