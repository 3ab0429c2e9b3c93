"""La matrice de confusion : classe réelle en ligne, prédite en colonne, la positive d'abord."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import nan, sqrt
from numbers import Real
from typing import TYPE_CHECKING, Any, Self

from ._entrees.carres import en_dataframe, lire_des_effectifs
from ._entrees.etiquettes import Classe, rang
from ._entrees.orientation import orienter
from ._entrees.refus import NomInconnu, Refus, citer, usage
from ._entrees.valeur import initialiser
from .couts import MatriceCouts
from .mesures import CASES, MESURES
from .proportion import Proportion, Valeur, quotient

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, init=False)
class MatriceConfusion:
    """Compte les exemples par classe réelle et par classe prédite.

    >>> MatriceConfusion([[3, 0], [1, 2]], classes=["a", "b"], positive="a").precision.fraction
    '3/4'
    """

    effectifs: tuple[tuple[int, ...], ...]
    classes: tuple[Classe, ...]
    positive: Classe | None

    @property
    def taux_de_succes(self) -> Proportion:
        """Part des exemples qui sont bien classés."""
        return Proportion(self.succes, self.total)

    @property
    def rappel(self) -> Proportion:
        """Part des exemples réellement positifs qui sont reconnus."""
        return Proportion(self.vp, self.vp + self.fn)

    @property
    def specificite(self) -> Proportion:
        """Part des exemples réellement négatifs qui sont reconnus."""
        return Proportion(self.vn, self.vn + self.fp)

    @property
    def precision(self) -> Proportion:
        """Part des prédictions positives qui sont justes."""
        return Proportion(self.vp, self.vp + self.fp)

    @property
    def valeur_predictive_negative(self) -> Proportion:
        """Part des prédictions négatives qui sont justes."""
        return Proportion(self.vn, self.vn + self.fn)

    @property
    def taux_d_erreur(self) -> Proportion:
        """Part des exemples qui sont mal classés."""
        return Proportion(self.echecs, self.total)

    @property
    def taux_majoritaire(self) -> Proportion:
        """Taux de succès de qui répond toujours la classe réelle la plus fréquente."""
        return Proportion(max(self.reels), self.total)

    @property
    def prevalence(self) -> Proportion:
        """Part des exemples qui sont réellement positifs."""
        return Proportion(self.vp + self.fn, self.total)

    @property
    def taux_de_selection(self) -> Proportion:
        """Part des exemples qui sont prédits positifs."""
        return Proportion(self.vp + self.fp, self.total)

    @property
    def taux_de_faux_positifs(self) -> Proportion:
        """Part des exemples réellement négatifs qui sont prédits positifs : 1 − spécificité."""
        return Proportion(self.fp, self.fp + self.vn)

    @property
    def taux_de_faux_negatifs(self) -> Proportion:
        """Part des exemples réellement positifs qui sont prédits négatifs : 1 − rappel."""
        return Proportion(self.fn, self.fn + self.vp)

    # Les mesures qui en résument plusieurs

    @property
    def f1(self) -> float:
        """Moyenne harmonique de la précision et du rappel."""
        return quotient(2 * self.vp, 2 * self.vp + self.fp + self.fn)

    @usage("m.f_beta(2), ou m.f_beta(0.5) avec un point décimal")
    def f_beta(self, beta: float) -> float:
        """Comme le F1, mais le rappel y compte `beta` fois plus que la précision."""
        if not isinstance(beta, Real) or not 0 <= beta < 1e100:
            raise Refus(f"beta est un nombre positif, comme 2 ou 0.5, et non {beta!r}.")
        vp, fn, fp = self.vp, self.fn, self.fp
        return quotient((1 + beta**2) * vp, (1 + beta**2) * vp + beta**2 * fn + fp)

    @property
    def rapport_de_vraisemblance_positif(self) -> float:
        """Par combien une prédiction positive multiplie la cote d'être réellement positif."""
        return quotient(self.rappel, self.taux_de_faux_positifs)

    @property
    def rapport_de_vraisemblance_negatif(self) -> float:
        """Par combien une prédiction négative multiplie la cote d'être réellement positif."""
        return quotient(self.taux_de_faux_negatifs, self.specificite)

    @property
    def taux_de_succes_equilibre(self) -> float:
        """Moyenne des rappels des classes réellement présentes ; il en faut au moins deux."""
        rappels = [d / n for d, n in zip(self.diagonale, self.reels, strict=True) if n]
        return quotient(sum(rappels), len(rappels)) if len(rappels) > 1 else Valeur(nan)

    @property
    def kappa(self) -> float:
        """Kappa de Cohen : succès gagnés sur le hasard, rapportés à ce qui pouvait l'être."""
        return quotient(self.total * self.succes - self._hasard, self.total**2 - self._hasard)

    @property
    def mcc(self) -> float:
        """Coefficient de Matthews : corrélation entre le réel et le prédit, de -1 à 1."""
        r, p = (self.total**2 - sum(n**2 for n in marge) for marge in (self.reels, self.predits))
        return quotient(self.total * self.succes - self._hasard, sqrt(r * p))

    @property
    def _hasard(self) -> int:
        """Succès attendus de prédictions tirées au hasard, multipliés par le total."""
        return sum(r * p for r, p in zip(self.reels, self.predits, strict=True))

    @usage("m.cout(MatriceCouts.binaire(fp=…, fn=…))")
    def cout(self, couts: MatriceCouts) -> float:
        """Le coût total : chaque effectif, multiplié par le coût de sa case."""
        if not isinstance(couts, MatriceCouts):
            raise Refus("Donnez une matrice des coûts, comme MatriceCouts.binaire(fp=3, fn=1).")
        binaire = couts.classes is None and len(couts.valeurs) == 2
        effectifs = self._binaire if binaire else self.effectifs
        valeurs = couts.valeurs if binaire else couts.pour(self.classes)
        lignes = zip(effectifs, valeurs, strict=True)
        return round(sum(n * c for ligne in lignes for n, c in zip(*ligne, strict=True)), 10)

    def mesures(self) -> "pd.DataFrame":
        """Les mesures de chaque classe contre toutes les autres, puis leurs trois moyennes."""
        from .moyennes import moyenner

        binaires = {classe: self.un_contre_tous(classe) for classe in self.classes}
        vp, fn, fp, vn = (sum(getattr(b, case) for b in binaires.values()) for case in CASES)
        return moyenner(binaires, self.reels, cumul=self.binaire(vp=vp, fn=fn, fp=fp, vn=vn))

    # Les cases et leurs totaux

    @property
    def vp(self) -> int:
        """Vrais positifs : réellement positifs, prédits positifs."""
        return self._binaire[0][0]

    @property
    def fn(self) -> int:
        """Faux négatifs : réellement positifs, prédits négatifs."""
        return self._binaire[0][1]

    @property
    def fp(self) -> int:
        """Faux positifs : réellement négatifs, prédits positifs."""
        return self._binaire[1][0]

    @property
    def vn(self) -> int:
        """Vrais négatifs : réellement négatifs, prédits négatifs."""
        return self._binaire[1][1]

    @property
    def total(self) -> int:
        return sum(self.reels)

    @property
    def succes(self) -> int:
        return sum(self.diagonale)

    @property
    def echecs(self) -> int:
        return self.total - self.succes

    @cached_property
    def reels(self) -> tuple[int, ...]:
        """Le total de chaque ligne."""
        return tuple(map(sum, self.effectifs))

    @cached_property
    def predits(self) -> tuple[int, ...]:
        """Le total de chaque colonne."""
        return tuple(map(sum, zip(*self.effectifs, strict=True)))

    @cached_property
    def diagonale(self) -> tuple[int, ...]:
        return tuple(ligne[i] for i, ligne in enumerate(self.effectifs))

    @usage("m.case(reel=…, predit=…), avec ces deux noms")
    def case(self, *, reel: Classe, predit: Classe) -> int:
        """Le nombre d'exemples d'une classe réelle qui sont prédits dans une classe."""
        return self.effectifs[rang(self.classes, reel)][rang(self.classes, predit)]

    def un_contre_tous(self, classe: Classe) -> "MatriceConfusion":
        """La matrice binaire où `classe` est positive, et toutes les autres négatives."""
        i = rang(self.classes, classe)
        vp = self.diagonale[i]
        fn, fp = self.reels[i] - vp, self.predits[i] - vp
        reste = self.classes[1 - i] if len(self.classes) == 2 else f"non {classe}"
        vn = self.total - vp - fn - fp
        return self.binaire(vp=vp, fn=fn, fp=fp, vn=vn, classes=(self.classes[i], reste))

    @cached_property
    def _binaire(self) -> tuple[tuple[int, ...], ...]:
        if self.positive is None:
            raise Refus(
                f"Quelle est la classe positive, parmi {citer(self.classes)} ? Indiquez "
                "positive=…, appelez un_contre_tous(classe), ou lisez-les toutes dans mesures()."
            )
        return (self if len(self.classes) == 2 else self.un_contre_tous(self.positive)).effectifs

    @property
    def tableau(self) -> "pd.DataFrame":
        """Les effectifs, en DataFrame."""
        return en_dataframe(self.effectifs, self.classes)

    # Trois façons de construire une matrice

    @usage(
        "MatriceConfusion([[…], […]], classes=[…]), ou MatriceConfusion.depuis(reel=…, predit=…)"
    )
    def __init__(
        self,
        effectifs: Any,
        classes: Iterable[Classe] | None = None,
        positive: Classe | None = None,
    ) -> None:
        initialiser(self, *lire_des_effectifs(effectifs, classes, positive))

    @classmethod
    @usage("MatriceConfusion.depuis(reel=…, predit=…), avec ces deux noms")
    def depuis(
        cls,
        *,
        reel: Any,
        predit: Any,
        positive: Classe | None = None,
        classes: Iterable[Classe] | None = None,
    ) -> Self:
        """Croise les classes réelles et les prédictions, exemple par exemple."""
        from ._entrees.comptage import croiser

        return cls(*croiser(reel, predit, classes), positive)

    @classmethod
    @usage("MatriceConfusion.binaire(vp=…, fn=…, fp=…, vn=…), avec ces quatre noms")
    def binaire(
        cls,
        *,
        vp: int,
        fn: int,
        fp: int,
        vn: int,
        classes: tuple[Classe, Classe] = ("positif", "négatif"),
    ) -> Self:
        """La matrice à deux classes, la positive étant nommée la première."""
        return cls([[vp, fn], [fp, vn]], classes, positive=next(iter(classes), None))

    if not TYPE_CHECKING:

        def __getattr__(self, nom: str) -> Any:
            en_anglais = {attribut: mesure.anglais for attribut, mesure in MESURES.items()}
            raise NomInconnu(orienter(nom, dir(self), en_anglais))

    def _repr_html_(self) -> str:
        from .affichage.tableaux import afficher

        return afficher(self)._repr_html_()

    def _repr_pretty_(self, sortie: Any, _: bool) -> None:
        """Le texte qu'un notebook enregistre à côté du tableau, sans ses milliers de cases."""
        n = len(self.classes)
        sortie.text(repr(self) if n <= 100 else f"MatriceConfusion à {n} classes")
