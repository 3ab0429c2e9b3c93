"""Comparer deux sommes en les développant : ce qui y manque, ce qui y est en trop.

`200 - 14` et `16 + 162` se comparent ainsi case par case, quel que soit le chemin suivi.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, reduce
from itertools import islice, product
from operator import mul

from .. import erreurs as e
from .lexique import Lexique, Remarque, poids
from .terme import Terme

Monome = tuple[str, ...]  # le sens de chacun de ses facteurs
Polynome = dict[Monome, float]
_LECTURES_MAX, _MONOMES_MAX = 24, 80
_FAUTES = {
    "oubli": (e.OUBLI, "vous oubliez {t[0]}"),
    "retrait oublié": (e.OUBLI, "vous oubliez de retrancher {t[0]}"),
    "ajout": (e.EN_TROP, "vous comptez en trop {t[0]}"),
    "retrait": (e.EN_TROP, "vous retranchez {t[0]} une fois de trop"),
    "double": (e.EN_TROP, "vous comptez {t[0]} plus de fois qu'il ne faut"),
    "simple": (e.OUBLI, "vous comptez {t[0]} moins de fois qu'il ne faut"),
    "plus": (e.OPERATION, "vous ajoutez {t[0]}, au lieu de retrancher ce terme"),
    "moins": (e.OPERATION, "vous retranchez {t[0]}, au lieu d'ajouter ce terme"),
}


class Developpement:
    def __init__(self, lexique: Lexique) -> None:
        self.lexique = lexique
        self.atomes: dict[str, Terme] = {}
        self._lectures = cache(self._lire)
        self.connus = {q.sens: self._developper(q) for q in lexique.quantites}
        sommes = (q for q in lexique.quantites if len(self.connus[q.sens]) > 1)
        self.sommes = sorted(sommes, key=lambda q: -len(self.connus[q.sens]))

    def comparer(self, ecrit: Terme, attendu: Terme) -> list[Remarque] | None:
        """Les fautes, pour celle des lectures du calcul qui en suppose le moins."""
        voulu = self._developper(attendu)
        lectures = sorted(self._lectures(ecrit), key=lambda lu: len(_ajouter(lu, voulu, -1)))
        ecarts = (self._ecarts(lu, voulu) for lu in lectures[:4])
        return min(filter(None, ecarts), key=poids, default=None)

    def _atome(self, terme: Terme) -> Polynome:
        cle = terme.sens or str(terme)
        self.atomes[cle] = terme
        return {(cle,): 1} if terme.valeur else {}

    def _developper(self, terme: Terme) -> Polynome:
        if terme.constante:
            return {(): terme.valeur}
        if terme.operation in ("+", "-", "*"):
            return self._combiner(terme.operation, *map(self._developper, terme.termes))
        return self._atome(terme)

    def _combiner(self, operation: str, a: Polynome, b: Polynome) -> Polynome:
        if operation != "*":
            return _ajouter(a, b, 1 if operation == "+" else -1)
        produit = defaultdict[Monome, float](float)
        for (x, n), (y, p) in islice(product(a.items(), b.items()), _MONOMES_MAX):
            # Personne n'écrit « × 1 » : un prix de 1 ne compte pas parmi les facteurs.
            facteurs = [f for f in x + y if self.atomes[f].valeur != 1] or (x + y)[:1]
            produit[tuple(sorted(facteurs))] += n * p
        return produit

    def _lire(self, terme: Terme) -> list[Polynome]:
        """Un développement pour chaque sens que peuvent avoir ses nombres."""
        connues = [self.connus[q.sens] for q in self.lexique.sens_possibles(terme.valeur)]
        if terme.operation in ("+", "-", "*"):
            paires = islice(product(*map(self._lectures, terme.termes)), _LECTURES_MAX)
            return connues + [self._combiner(terme.operation, *paire) for paire in paires]
        if terme.valeur < 0 and not terme.termes:
            opposees = self.lexique.sens_possibles(-terme.valeur)
            connues += [_ajouter({}, self.connus[q.sens], -1) for q in opposees]
        if abs(terme.valeur) in self.lexique.constantes:
            connues.append({(): terme.valeur})
        return connues or [self._atome(terme)]

    def _ecarts(self, lu: Polynome, voulu: Polynome) -> list[Remarque]:
        fautes = defaultdict[str, list[Monome]](list)
        for monome in _ajouter(lu, voulu, -1):
            fautes[_faute(lu.get(monome, 0), voulu.get(monome, 0))].append(monome)
        if any(() in monomes for monomes in fautes.values()):
            return []  # un nombre isolé, qui n'a pas de sens à dire
        groupes = {faute: [*self._regrouper(monomes)] for faute, monomes in fautes.items()}
        remarques = [
            remarque
            for trop, manque in (("ajout", "oubli"), ("retrait", "retrait oublié"))
            for remarque in self._apparier(groupes.get(trop, []), groupes.get(manque, []))
        ]
        for faute, produits in groupes.items():
            erreur, modele = _FAUTES[faute]
            remarques += [
                Remarque(erreur, modele, (reduce(mul, p),), 1 if all(t.sens for t in p) else 2)
                for p in produits
            ]
        return remarques

    def _regrouper(self, monomes: list[Monome]) -> Iterator[list[Terme]]:
        """Ces monômes, en produits de quantités : deux cases peuvent former une ligne."""
        restants = dict.fromkeys(monomes)
        facteurs = [(), *{(f,): None for monome in monomes if len(monome) > 1 for f in monome}]
        for quantite, facteur in product(self.sommes, facteurs):
            parties = self.connus[quantite.sens]
            siens = [tuple(sorted(monome + facteur)) for monome in parties]
            if all(m in restants for m in siens) and min(parties.values()) > 0:
                for monome in siens:
                    del restants[monome]
                yield [quantite, *(self.atomes[f] for f in facteur)]
        yield from ([self.atomes[f] for f in monome[::-1]] for monome in restants)

    def _apparier(self, trop: list[list[Terme]], manque: list[list[Terme]]) -> Iterator[Remarque]:
        """Ôte des deux listes les produits qui ne diffèrent que d'un facteur, et dit lequel."""
        for ecrit, voulu in product(list(trop), list(manque)):
            a, b = Counter(ecrit), Counter(voulu)
            communs, ecrits, voulus = ([*c.elements()] for c in (a & b, a - b, b - a))
            if ecrit not in trop or voulu not in manque or len(ecrits) > 1 or len(voulus) > 1:
                continue
            trop.remove(ecrit)
            manque.remove(voulu)
            if not ecrits:
                modele = "vous oubliez de multiplier {t[0]} par {t[1]}"
                yield Remarque(e.OUBLI, modele, (communs[0], voulus[0]))
            elif not voulus:
                modele = "vous multipliez à tort {t[0]} par {t[1]}"
                yield Remarque(e.EN_TROP, modele, (communs[0], ecrits[0]))
            elif not ecrits[0].sens:
                yield self.lexique.substitution(ecrits[0], voulus[0])
            elif communs:
                modele = "vous multipliez {t[2]} par {t[0]}, là où il faut {t[1]}"
                yield Remarque(e.AUTRE_TERME, modele, (ecrits[0], voulus[0], communs[0]))
            else:
                modele = "vous comptez {t[0]}, là où il faut {t[1]}"
                yield Remarque(e.AUTRE_TERME, modele, (ecrits[0], voulus[0]), 1.1)


def _ajouter(a: Polynome, b: Polynome, signe: int) -> Polynome:
    total = {monome: a.get(monome, 0) + signe * b.get(monome, 0) for monome in a | b}
    return {monome: n for monome, n in total.items() if n}


def _faute(lu: float, voulu: float) -> str:
    """Ce qui est arrivé à un terme, compté `lu` fois au lieu de `voulu`."""
    if not lu:
        return "oubli" if voulu > 0 else "retrait oublié"
    if not voulu:
        return "ajout" if lu > 0 else "retrait"
    if lu * voulu < 0:
        return "plus" if lu > 0 else "moins"
    if abs(lu) < abs(voulu):
        return "simple"
    return "double" if lu > 0 else "retrait"
