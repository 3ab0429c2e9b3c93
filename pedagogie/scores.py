"""Des scores à la décision : un exemple est prédit positif quand son score atteint le seuil."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import inf, isnan
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._entrees.balayage import Balayage, balayer, trier
from ._entrees.comptage import separer
from ._entrees.etiquettes import Classe
from ._entrees.refus import Refus, citer, usage
from ._entrees.valeur import Valeur, initialiser, quotient
from .couts import MatriceCouts
from .matrice import MatriceConfusion

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Scores:
    """Les scores d'un modèle, face aux classes réelles.

    >>> Scores(reel=[1, 1, 0, 0], score=[0.8, 0.5, 0.5, 0.2]).auc
    0.875
    """

    _score: NDArray[np.float64]
    _est_positif: NDArray[np.bool_]
    classes: tuple[Classe, Classe]  # la positive, puis la négative
    _flottant: type[np.floating[Any]]  # en float32, 0.7 s'arrondit : le seuil doit l'être aussi

    @usage("s.matrice(0.5), avec un point décimal")
    def matrice(self, seuil: float) -> MatriceConfusion:
        """La matrice de confusion à ce seuil."""
        if not isinstance(seuil, Real) or isnan(seuil):
            raise Refus(f"Le seuil doit être un nombre, comme 0.5, et non {seuil!r}.")
        limite = self._flottant(seuil)
        # Dans des scores triés, la place du seuil est le nombre de ceux qui restent dessous.
        fn, vn = int(self.positifs.searchsorted(limite)), int(self.negatifs.searchsorted(limite))
        vp, fp = len(self.positifs) - fn, len(self.negatifs) - vn
        return MatriceConfusion.binaire(vp=vp, fn=fn, fp=fp, vn=vn, classes=self.classes)

    @cached_property
    def auc(self) -> float:
        """Aire sous la courbe ROC : part des paires (positif, négatif) bien ordonnées.

        Une égalité compte pour moitié. `_entrees/balayage.py` compte les paires sans les former.
        """
        paires = len(self.positifs) * len(self.negatifs)
        aire = quotient(self._balayage.paires_bien_ordonnees(), paires)
        soupcon = f"moins bien que le hasard\u00a0: est-ce le score de {citer(self.classes[1:])}"
        return Valeur(aire, f"{soupcon}\u00a0?") if aire < 0.5 else aire

    @cached_property
    def aire_precision_rappel(self) -> float:
        """La précision moyenne (*average precision*) : celle de chaque positif retrouvé."""
        _, vp, fp = self._balayage
        retrouves, precision = np.diff(vp), vp[1:] / (vp + fp)[1:]
        return quotient(float(np.sum(retrouves * precision)), len(self.positifs))

    @cached_property
    def brier(self) -> float:
        """Score de Brier : le carré moyen de l'écart entre la probabilité et le réel, 1 ou 0."""
        return Valeur(float(np.mean((self._probabilites - self._est_positif) ** 2)))

    @cached_property
    def perte_logarithmique(self) -> float:
        """Moyenne de −ln(probabilité donnée à la classe réelle) ; infinie si l'une est nulle."""
        p = self._probabilites
        de_la_classe_reelle = np.where(self._est_positif, p, 1 - p)
        if de_la_classe_reelle.min() == 0:
            return Valeur(inf, "une classe réelle a reçu une probabilité nulle")
        return Valeur(float(np.mean(-np.log(de_la_classe_reelle))))

    def calibration(self, tranches: int = 10) -> "pd.DataFrame":
        """Par tranche de score : la probabilité moyenne annoncée, et la part des positifs."""
        import pandas as pd

        if not isinstance(tranches, Integral) or not 1 <= tranches <= 1000:
            raise Refus(f"Le nombre de tranches est un entier de 1 à 1000, et non {tranches!r}.")
        tranche = np.maximum(np.ceil(self._probabilites * tranches).astype(np.intp) - 1, 0)
        pleines = np.flatnonzero(np.bincount(tranche))
        n, somme, positifs = (
            np.bincount(tranche, poids)[pleines] for poids in (None, self._score, self._est_positif)
        )
        parts = {"annoncee": somme / n, "observee": positifs / n}
        return pd.DataFrame(parts | {"positifs": positifs.astype(int), "effectif": n}, copy=False)

    @property
    def tableau(self) -> "pd.DataFrame":
        """Une ligne par seuil, du plus exigeant au plus large : de quoi tracer chaque courbe."""
        import pandas as pd

        seuils, vp, fp = map(np.copy, self._balayage)
        p, n = len(self.positifs), len(self.negatifs)
        cases = {"seuil": seuils, "vp": vp, "fn": p - vp, "fp": fp, "vn": n - fp}
        with np.errstate(invalid="ignore"):
            taux = {"rappel": vp / p, "taux_de_faux_positifs": fp / n, "precision": vp / (vp + fp)}
        return pd.DataFrame(cases | taux, copy=False)

    def couts(self, couts: MatriceCouts) -> "pd.Series[float]":
        """Le coût total à chaque seuil."""
        import pandas as pd

        return pd.Series(
            self._couts(couts), pd.Index(self._balayage.seuils, name="seuil"), name="cout"
        )

    @usage("s.meilleur_seuil(MatriceCouts.binaire(fp=…, fn=…))")
    def meilleur_seuil(self, couts: MatriceCouts) -> float:
        """Le seuil de moindre coût ; le plus haut à égalité, infini si mieux vaut aucun positif."""
        return float(self._balayage.seuils[self._couts(couts).argmin()])

    def _couts(self, couts: MatriceCouts) -> NDArray[np.float64]:
        self.matrice(inf).cout(couts)  # mêmes exigences que pour une seule matrice
        (c_vp, c_fn), (c_fp, c_vn) = np.array(couts.pour(self.classes), dtype=float)
        _, vp, fp = self._balayage
        fn, vn = len(self.positifs) - vp, len(self.negatifs) - fp
        return np.asarray(c_vp * vp + c_fn * fn + c_fp * fp + c_vn * vn).round(10)

    @property
    def positive(self) -> Classe:
        return self.classes[0]

    @cached_property
    def positifs(self) -> NDArray[np.float64]:
        """Les scores des exemples réellement positifs, triés."""
        return trier(self._score, self._est_positif)

    @cached_property
    def negatifs(self) -> NDArray[np.float64]:
        """Les scores des exemples réellement négatifs, triés."""
        return trier(self._score, ~self._est_positif)

    @cached_property
    def _balayage(self) -> Balayage:
        return balayer(self.positifs, self.negatifs)

    @cached_property
    def _probabilites(self) -> NDArray[np.float64]:
        if self._score.min() < 0 or self._score.max() > 1:
            raise Refus("Il faut ici des probabilités, de 0 à 1 : prenez celles de predict_proba.")
        return self._score

    @usage("Scores(reel=…, score=…), avec ces deux noms")
    def __init__(
        self,
        *,
        reel: Any,
        score: Any,
        positive: Classe | None = None,
        classes: Iterable[Classe] | None = None,
    ) -> None:
        initialiser(self, *separer(reel, score, positive, classes))

    def __repr__(self) -> str:
        auc = Valeur(round(self.auc, 3), getattr(self.auc, "remarque", ""))
        effectifs = f"positifs={len(self.positifs)}, negatifs={len(self.negatifs)}"
        return f"Scores(positive={self.positive!r}, {effectifs}, auc={auc})"

    def _repr_html_(self) -> str:
        from .affichage.rendu import habiller, rendre

        return habiller(rendre("scores.html", s=self))
