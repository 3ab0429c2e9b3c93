"""Développer une somme : `200 - 14` et `16 + 162` se comparent alors case par case."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import islice, product

from .terme import Terme

Monome = tuple[str, ...]  # le sens de chacun de ses facteurs
Polynome = dict[Monome, float]
DEVELOPPABLES = ("+", "-", "*")
_LECTURES_MAX, _MONOMES_MAX = 24, 80


class Polynomes:
    """Les quantités d'une question, développées jusqu'à celles qui ne se décomposent plus."""

    def __init__(
        self,
        quantites: Sequence[Terme],
        constantes: Collection[float],
        sens_possibles: Callable[[float], list[Terme]],
    ) -> None:
        self.constantes, self.sens_possibles = constantes, sens_possibles
        self.atomes: dict[str, Terme] = {}
        self.lectures = cache(self._lire)
        self.connus = {quantite.sens: self.developper(quantite) for quantite in quantites}

    def developper(self, formule: Terme) -> Polynome:
        if formule.constante:
            return {(): formule.valeur}
        if formule.operation in DEVELOPPABLES:
            return self._combiner(formule.operation, *map(self.developper, formule.termes))
        return self._atome(formule)

    def _lire(self, ecrit: Terme) -> list[Polynome]:
        """Un développement pour chaque sens que peuvent avoir les nombres de l'étudiant."""
        if ecrit.operation in DEVELOPPABLES:
            paires = islice(product(*map(self.lectures, ecrit.termes)), _LECTURES_MAX)
            return [self._combiner(ecrit.operation, *paire) for paire in paires]
        x = ecrit.valeur
        lectures = [
            self.connus[quantite.sens]
            for quantite in self.sens_possibles(x)
            if not (ecrit.termes and quantite.termes) or ecrit.a_les_termes_de(quantite)
        ]
        if x < 0 or not lectures:
            lectures += [ajouter({}, self.connus[q.sens], -1) for q in self.sens_possibles(-x)]
        if abs(x) in self.constantes:
            lectures.append({(): x})
        return lectures or [self._atome(ecrit)]

    def _atome(self, terme: Terme) -> Polynome:
        cle = terme.sens or str(terme)
        self.atomes[cle] = terme
        return {(cle,): 1} if terme.valeur else {}

    def _combiner(self, operation: str, a: Polynome, b: Polynome) -> Polynome:
        if operation != "*":
            return ajouter(a, b, 1 if operation == "+" else -1)
        produit = defaultdict[Monome, float](float)
        for (x, n), (y, p) in islice(product(a.items(), b.items()), _MONOMES_MAX):
            # Personne n'écrit « × 1 » : un prix de 1 ne compte pas parmi les facteurs.
            facteurs = [f for f in x + y if self.atomes[f].valeur != 1] or (x + y)[:1]
            produit[tuple(sorted(facteurs))] += n * p
        return produit


def ajouter(a: Polynome, b: Polynome, signe: int) -> Polynome:
    total = {monome: a.get(monome, 0) + signe * b.get(monome, 0) for monome in a | b}
    return {monome: n for monome, n in total.items() if n}
