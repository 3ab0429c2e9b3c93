"""Les quantités d'une matrice de confusion : ses cases, ses totaux et ses taux, avec leur sens."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product

from ...mesures import CASES, MESURES
from .terme import Terme, somme

# Le cours ne nomme les cases, puis les mesures, qu'à partir de ces chapitres.
_CASES, _MESURES = 4, 5


def _savant(mesure: str) -> tuple[int, str]:
    return _MESURES, MESURES[mesure].avec_article


class Matrice:
    """`k` est le rang de la classe positive, s'il y en a une ; `couts` suit l'ordre des classes."""

    def __init__(
        self,
        effectifs: Sequence[Sequence[int]],
        k: int | None,
        couts: Sequence[Sequence[float]] | None = None,
    ) -> None:
        self.k, self.rangs = k, range(len(effectifs))
        self.binaire = len(effectifs) == 2 and k is not None
        self.cases = {
            (i, j): Terme(
                effectifs[i][j],
                f"les {{individus}} de classe réelle {_classe(i)} prédits {_classe(j)}",
                nom=(_CASES, f"les {self._sigle(i, j, pluriel=True)}") if self.binaire else None,
            )
            for i, j in product(self.rangs, repeat=2)
        }
        self.couts = {
            (i, j): Terme(
                couts[i][j],
                f"le coût d'un {self._sigle(i, j)}"
                if self.binaire
                else f"le coût d'un {_classe(i)} prédit {_classe(j)}",
            )
            for i, j in self.cases
            if couts and couts[i][j]
        }
        self.lignes = [
            self.reunir(product([i], self.rangs)).nommer(
                f"tous les {{individus}} de classe réelle {_classe(i)}"
            )
            for i in self.rangs
        ]
        self.colonnes = [
            self.reunir(product(self.rangs, [j])).nommer(
                f"tous les {{individus}} prédits {_classe(j)}"
            )
            for j in self.rangs
        ]
        self.total = somme(self.lignes).nommer("l'ensemble des {individus}")
        self.succes = self.reunir((i, i) for i in self.rangs).nommer("tous les succès")
        self.echecs = self.reunir((i, j) for i, j in self.cases if i != j).nommer("tous les échecs")
        self.taux_de_succes = (self.succes / self.total).nommer("le taux de succès")
        self.taux_d_erreur = (self.echecs / self.total).nommer("le taux d'erreur")
        self.rappels = [
            (self.cases[i, i] / self.lignes[i]).nommer(
                f"le taux de succès de la ligne {_classe(i)}",
                self._mesure(i, "rappel", "specificite"),
            )
            for i in self.rangs
        ]
        self.precisions = [
            (self.cases[j, j] / self.colonnes[j]).nommer(
                f"le taux de succès de la colonne {_classe(j)}",
                self._mesure(j, "precision", "valeur_predictive_negative"),
            )
            for j in self.rangs
        ]

    def _sigle(self, i: int, j: int, pluriel: bool = False) -> str:
        (case,) = (c for c in CASES.values() if (c.ligne, c.colonne) == (i != self.k, j != self.k))
        return case.pluriel if pluriel else case.singulier

    def _mesure(self, i: int, positive: str, negative: str) -> tuple[int, str]:
        if self.binaire:
            return _savant(positive if i == self.k else negative)
        return _MESURES, f"{MESURES[positive].avec_article} de {_classe(i)}"

    def reunir(self, places: Iterable[tuple[int, int]]) -> Terme:
        return somme(self.cases[place] for place in places)

    @cached_property
    def sigles(self) -> dict[str, Terme]:
        """VP, FN, FP et VN. Avec plus de deux classes, trois d'entre eux sont des sommes."""
        sens = {
            "fn": "les échecs de la ligne « {positive} »",
            "fp": "les échecs de la colonne « {positive} »",
            "vn": "les {individus} hors de la ligne et de la colonne « {positive} »",
        }
        sigles = {}
        for sigle, case in CASES.items():
            coin = case.ligne, case.colonne
            terme = self.reunir(p for p in self.cases if (p[0] != self.k, p[1] != self.k) == coin)
            nom = _CASES, f"les {case.pluriel}"
            sigles[sigle] = terme.nommer(sens[sigle], nom) if terme.termes else terme
        return sigles

    @property
    def vp(self) -> Terme:
        return self.sigles["vp"]

    @property
    def fn(self) -> Terme:
        return self.sigles["fn"]

    @property
    def fp(self) -> Terme:
        return self.sigles["fp"]

    @property
    def vn(self) -> Terme:
        return self.sigles["vn"]

    @property
    def positifs(self) -> Terme:
        return self.lignes[self.k or 0]

    @property
    def alertes(self) -> Terme:
        return self.colonnes[self.k or 0]

    @cached_property
    def negatifs(self) -> Terme:
        if self.binaire:
            return self.lignes[not self.k]
        return (self.fp + self.vn).nommer("les {individus} hors de la ligne « {positive} »")

    @cached_property
    def rejets(self) -> Terme:
        if self.binaire:
            return self.colonnes[not self.k]
        return (self.fn + self.vn).nommer("les {individus} hors de la colonne « {positive} »")

    @property
    def rappel(self) -> Terme:
        return self.rappels[self.k or 0]

    @property
    def precision(self) -> Terme:
        return self.precisions[self.k or 0]

    @cached_property
    def prevalence(self) -> Terme:
        sens = "la part des {individus} de classe réelle « {positive} »"
        return (self.positifs / self.total).nommer(sens, _savant("prevalence"))

    @cached_property
    def part_des_alertes(self) -> Terme:
        return (self.alertes / self.total).nommer("la part des {individus} prédits « {positive} »")

    @cached_property
    def manques(self) -> Terme:
        sens = "la part des échecs dans la ligne « {positive} »"
        return (self.fn / self.positifs).nommer(sens, _savant("taux_de_faux_negatifs"))

    @cached_property
    def fausses_alertes(self) -> Terme:
        sens = "la part des prédits « {positive} » parmi ceux qui ne le sont pas"
        return (self.fp / self.negatifs).nommer(sens, _savant("taux_de_faux_positifs"))

    @cached_property
    def cout(self) -> Terme:
        produits = (self.cases[place] * prix for place, prix in self.couts.items())
        return somme(produits).nommer("le coût total")

    def _autres_parts(self) -> list[Terme]:
        return [
            (self.negatifs / self.total).nommer("la part des {individus} réellement {negatifs}"),
            (self.rejets / self.total).nommer("la part des {individus} prédits {negatifs}"),
            (self.fp / self.alertes).nommer("la part des échecs dans la colonne « {positive} »"),
        ]

    def _echecs_par_classe(self) -> Iterator[Terme]:
        for k in self.rangs:
            if k != self.k:  # ceux de la classe positive sont FN et FP
                autres = [rang for rang in self.rangs if rang != k]
                ligne, colonne = (
                    self.reunir(product([k], autres)),
                    self.reunir(product(autres, [k])),
                )
                yield ligne.nommer(f"les échecs de la ligne {_classe(k)}")
                yield colonne.nommer(f"les échecs de la colonne {_classe(k)}")

    def toutes(self) -> list[Terme]:
        termes = [*self.cases.values(), *self.lignes, *self.colonnes, self.total, self.succes]
        termes += [self.echecs, self.taux_de_succes, self.taux_d_erreur]
        termes += [*self.rappels, *self.precisions]
        if self.k is not None:
            termes += [*self.sigles.values(), self.negatifs, self.rejets, self.prevalence]
            termes += [self.part_des_alertes, self.manques, self.fausses_alertes]
            termes += self._autres_parts()
        if len(self.rangs) > 2:
            termes += self._echecs_par_classe()
        if self.couts:
            termes += [*self.couts.values(), self.cout]
        return termes


def _classe(rang: int) -> str:
    return f"« {{classes[{rang}]}} »"
