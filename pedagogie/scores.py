"""Des scores à la décision : un exemple est prédit positif quand son score atteint le seuil."""

from dataclasses import dataclass
from functools import cached_property
from math import inf, isnan
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._entrees.etiquettes import Classe, aligner, choisir_positive, coder, reunir, situer
from ._entrees.refus import Refus, citer, usage
from .couts import MatriceCouts
from .matrice import MatriceConfusion
from .proportion import Valeur, quotient


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Scores:
    """Les scores d'un modèle, face aux classes réelles.

    >>> Scores(reel=[1, 1, 0, 0], score=[0.8, 0.5, 0.5, 0.2]).auc
    0.875
    """

    positifs: NDArray[np.float64]  # les scores des exemples réellement positifs, triés
    negatifs: NDArray[np.float64]
    classes: tuple[Classe, Classe]  # la positive, puis la négative
    _flottant: type[np.floating[Any]]  # en float32, 0.7 s'arrondit : le seuil doit l'être aussi

    @usage("Scores(reel=…, score=…), avec ces deux noms")
    def __init__(self, *, reel: Any, score: Any, positive: Classe | None = None) -> None:
        reel, score = aligner(reel=reel, score=score)
        y, s = coder("reel", reel), _nombres(score)
        classes = reunir({"reel": y})
        positive = choisir_positive(classes, positive)
        if positive is None:
            raise Refus(f"De quelle classe est-ce le score, parmi {citer(classes)} ? (positive=…)")
        autres = [classe for classe in classes if classe != positive]
        negative = autres[0] if len(autres) == 1 else f"non {positive}"
        est_positif = np.array([valeur == positive for valeur in y.valeurs])[y.codes]
        positifs, negatifs = s.compress(est_positif), s.compress(~est_positif)
        for part in (positifs, negatifs):
            part.sort()
            part.flags.writeable = False
        vars(self).update(positifs=positifs, negatifs=negatifs, classes=(positive, negative))
        simple = getattr(score, "dtype", None) == np.float32
        vars(self).update(_flottant=np.float32 if simple else np.float64)

    @property
    def positive(self) -> Classe:
        return self.classes[0]

    @usage("s.matrice(0.5), avec un point décimal")
    def matrice(self, seuil: float) -> MatriceConfusion:
        """La matrice de confusion à ce seuil."""
        if not isinstance(seuil, Real) or isnan(seuil):
            raise Refus(f"Le seuil doit être un nombre, comme 0.5, et non {seuil!r}.")
        limite = self._flottant(seuil)
        fn, vn = int(self.positifs.searchsorted(limite)), int(self.negatifs.searchsorted(limite))
        vp, fp = len(self.positifs) - fn, len(self.negatifs) - vn
        return MatriceConfusion.binaire(vp=vp, fn=fn, fp=fp, vn=vn, classes=self.classes)

    @cached_property
    def _balayage(self) -> tuple[NDArray[np.float64], NDArray[np.intp], NDArray[np.intp]]:
        """Les seuils décroissants, avec leurs VP et leurs FP. À l'infini, rien n'est positif."""
        tous = np.concatenate([self.positifs, self.negatifs, [inf]])
        ordre = tous.argsort(kind="stable")[::-1]  # une simple fusion : les deux parts sont triées
        scores = tous[ordre]
        # Un seuil retient tous les ex æquo : on s'arrête au dernier de chaque groupe.
        retenus = np.flatnonzero(np.append(scores[1:] != scores[:-1], True))
        vp = np.cumsum(ordre < len(self.positifs), dtype=np.intp)[retenus]
        return scores[retenus], vp, retenus - vp

    @property
    def tableau(self) -> pd.DataFrame:
        """Une ligne par seuil, du plus exigeant au plus large : de quoi tracer chaque courbe."""
        seuils, vp, fp = self._balayage
        p, n = len(self.positifs), len(self.negatifs)
        colonnes = {
            "seuil": seuils.copy(),
            "vp": vp.copy(),
            "fn": p - vp,
            "fp": fp.copy(),
            "vn": n - fp,
        }
        with np.errstate(invalid="ignore"):
            taux = {"rappel": vp / p, "taux_de_faux_positifs": fp / n, "precision": vp / (vp + fp)}
        return pd.DataFrame(colonnes | taux, copy=False)

    @cached_property
    def auc(self) -> float:
        """Aire sous la courbe ROC : part des paires (positif, négatif) bien ordonnées."""
        _, vp, fp = self._balayage
        aire = quotient(int(np.diff(fp) @ (vp[1:] + vp[:-1])), 2 * int(vp[-1]) * int(fp[-1]))
        soupcon = (
            f"moins bien que le hasard\u00a0: est-ce le score de {citer(self.classes[1:])}\u00a0?"
        )
        return Valeur(aire, soupcon if aire < 0.5 else "")

    @cached_property
    def aire_precision_rappel(self) -> float:
        """La précision moyenne (*average precision*) : celle de chaque positif retrouvé."""
        _, vp, fp = self._balayage
        return quotient(float(np.sum(np.diff(vp) * vp[1:] / (vp + fp)[1:])), int(vp[-1]))

    @property
    def brier(self) -> float:
        """Score de Brier : le carré moyen de l'écart entre la probabilité et le réel, 1 ou 0."""
        self.exiger_des_probabilites()
        return Valeur(np.mean(np.append(1 - self.positifs, self.negatifs) ** 2))

    @property
    def perte_logarithmique(self) -> float:
        """Moyenne de −ln(probabilité donnée à la classe réelle) ; infinie si l'une est nulle."""
        self.exiger_des_probabilites()
        with np.errstate(divide="ignore"):
            return Valeur(np.mean(-np.log(np.append(self.positifs, 1 - self.negatifs))))

    def calibration(self, tranches: int = 10) -> pd.DataFrame:
        """Par tranche de score : la probabilité moyenne annoncée, et la part des positifs."""
        self.exiger_des_probabilites()
        if not isinstance(tranches, Integral) or not 1 <= tranches <= 1000:
            raise Refus(f"Le nombre de tranches est un entier de 1 à 1000, et non {tranches!r}.")
        score = np.append(self.positifs, self.negatifs)
        tranche = np.linspace(0, 1, tranches + 1)[1:-1].searchsorted(score)
        exemples = pd.DataFrame({"score": score, "y": np.arange(len(score)) < len(self.positifs)})
        return exemples.groupby(tranche).agg(
            annoncee=("score", "mean"),
            observee=("y", "mean"),
            positifs=("y", "sum"),
            effectif=("y", "size"),
        )

    def exiger_des_probabilites(self) -> None:
        score = np.append(self.positifs, self.negatifs)
        if score.min() < 0 or score.max() > 1:
            raise Refus("Il faut ici des probabilités, de 0 à 1 : prenez celles de predict_proba.")

    def couts(self, couts: MatriceCouts) -> "pd.Series[float]":
        """Le coût total à chaque seuil."""
        self.matrice(inf).cout(couts)  # mêmes exigences que pour une seule matrice
        (c_vp, c_fn), (c_fp, c_vn) = np.array(couts.pour(self.classes), dtype=float)
        seuils, vp, fp = self._balayage
        total = c_vp * vp + c_fn * (vp[-1] - vp) + c_fp * fp + c_vn * (fp[-1] - fp)
        return pd.Series(total.round(10), pd.Index(seuils, name="seuil"), name="cout")

    @usage("s.meilleur_seuil(MatriceCouts.binaire(fp=…, fn=…))")
    def meilleur_seuil(self, couts: MatriceCouts) -> float:
        """Le seuil de moindre coût ; le plus haut à égalité, infini si mieux vaut aucun positif."""
        return float(self._balayage[0][self.couts(couts).argmin()])

    def __repr__(self) -> str:
        auc = Valeur(round(self.auc, 3), getattr(self.auc, "remarque", ""))
        effectifs = f"positifs={len(self.positifs)}, negatifs={len(self.negatifs)}"
        return f"Scores(positive={self.positive!r}, {effectifs}, auc={auc})"

    def _repr_html_(self) -> str:
        from .affichage.rendu import habiller, rendre

        return habiller(rendre("scores.html", s=self))


def _nombres(score: Any) -> NDArray[np.float64]:
    try:
        nombres = np.fromiter(score, float) if isinstance(score, list) else np.asarray(score, float)
    except (TypeError, ValueError):  # reste à trouver où
        nombres = pd.to_numeric(np.fromiter(score, object), errors="coerce").astype(float)
    if not np.isfinite(nombres).all():
        raise Refus(f"Le score doit être un nombre fini {situer(score, ~np.isfinite(nombres))}.")
    return nombres
