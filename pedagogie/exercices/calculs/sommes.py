"""Comparer deux sommes développées : ce qui manque à l'une, ce qui y est en trop."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import reduce
from itertools import product
from operator import mul

from .. import erreurs as e
from .lexique import Lexique, Remarque, poids
from .polynomes import Monome, Polynome, ajouter
from .terme import Terme

_ECARTS_MAX = 16  # au-delà, le calcul est trop loin de la formule pour les énumérer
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


class Sommes:
    def __init__(self, lexique: Lexique) -> None:
        self.lexique, self.polynomes = lexique, lexique.polynomes
        self.connus, self.atomes = self.polynomes.connus, self.polynomes.atomes
        sommes = (q for q in lexique.quantites if len(self.connus[q.sens]) > 1)
        self.sommes = sorted(sommes, key=lambda q: -len(self.connus[q.sens]))

    def comparer(self, ecrit: Terme, attendu: Terme) -> list[Remarque]:
        """Les fautes, pour celle des lectures du calcul qui en suppose le moins."""
        voulu = self.polynomes.developper(attendu)
        lectures = sorted(
            self.polynomes.lectures(ecrit), key=lambda lu: len(ajouter(lu, voulu, -1))
        )
        ecarts = (self._ecarts(*cas, voulu) for cas in product((False, True), lectures[:3]))
        return min(filter(None, ecarts), key=poids, default=[])

    def _ecarts(self, par_groupes: bool, lu: Polynome, voulu: Polynome) -> list[Remarque]:
        fautes = defaultdict[str, list[Monome]](list)
        for monome in ajouter(lu, voulu, -1):
            fautes[_faute(lu.get(monome, 0), voulu.get(monome, 0))].append(monome)
        if any(() in monomes for monomes in fautes.values()):
            return []  # un nombre isolé, qui n'a pas de sens à dire
        groupes = {f: [*self._regrouper(monomes, par_groupes)] for f, monomes in fautes.items()}
        if sum(map(len, groupes.values())) > _ECARTS_MAX:
            return []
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

    def _regrouper(self, monomes: list[Monome], par_groupes: bool) -> Iterator[list[Terme]]:
        """Ces monômes, en produits de quantités : deux cases peuvent former une ligne."""
        restants = dict.fromkeys(monomes)
        facteurs = [(), *{(f,): None for monome in monomes if len(monome) > 1 for f in monome}]
        for quantite, facteur in product(self.sommes if par_groupes else (), facteurs):
            parties = self.connus[quantite.sens]
            siens = [tuple(sorted(monome + facteur)) for monome in parties]
            if all(m in restants for m in siens) and min(parties.values()) > 0:
                for monome in siens:
                    del restants[monome]
                yield [quantite, *(self.atomes[f] for f in facteur)]
        yield from ([self.atomes[f] for f in monome[::-1]] for monome in restants)

    def _apparier(self, trop: list[list[Terme]], manque: list[list[Terme]]) -> Iterator[Remarque]:
        """Ôte des deux listes les produits qui ne diffèrent que d'un facteur, et dit lequel."""
        for ecrit, voulu in sorted(product(trop, manque), key=lambda p: not {*p[0]} & {*p[1]}):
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
