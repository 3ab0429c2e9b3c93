"""Ce qu'on peut dire d'un calcul faux, de l'explication la plus sûre à la plus prudente."""

from collections.abc import Iterator, Sequence
from typing import Any

from .. import erreurs as e
from ..grandeur import Piege
from .comparaison import Comparaison
from .lexique import Lexique, Remarque, poids
from .retouches import retouches
from .terme import Terme, egaux

_POIDS_MAX = 3.7  # au-delà, le calcul ne ressemble plus assez à la formule pour l'y comparer
_TROP_TOT = "la méthode est la bonne, mais vous arrondissez trop tôt : n'arrondissez qu'à la fin"
Resultats = Sequence[tuple[Piege[Any], Any]]


class Lecture:
    """La lecture d'un calcul. `justes` sont les valeurs admises, `resultats` celles des pièges."""

    def __init__(
        self,
        lexique: Lexique,
        formules: Sequence[Terme],
        justes: Sequence[float],
        resultats: Resultats,
    ) -> None:
        self.lexique, self.formules = lexique, formules
        self.justes, self.resultats = justes, resultats

    def expliquer(self, ecrit: Terme) -> tuple[list[Remarque], list[Piege[Any]]]:
        """Les fautes relevées dans le calcul, et les pièges connus où il tombe."""
        calcul = ecrit.remplacer(self.lexique.sans_arrondi)
        if self._juste(calcul.valeur):
            return [Remarque(e.ARRONDI_INEXACT, _TROP_TOT)], []
        variantes = [*retouches(ecrit)]
        if not egaux(calcul.valeur, ecrit.valeur):
            exactes = (valeur for valeur, _ in retouches(calcul))
            variantes += zip(exactes, [remarque for _, remarque in variantes], strict=False)
        pieges = self._pieges(ecrit) or self._pieges(calcul)
        # Bien des calculs tombent sur 0,5 ou sur 1 : un tel piège ne passe qu'après la formule.
        banal = calcul.valeur <= 1 and not round(10 * calcul.valeur, 9) % 1
        sur = self._meme_fraction(calcul) or not banal
        if pieges and sur and all(piege.erreur != e.PARENTHESES for piege in pieges):
            return [], pieges
        reparations = [[retouche] for valeur, retouche in variantes if self._juste(valeur)]
        if sures := [reparation for reparation in reparations if poids(reparation) <= 1]:
            return sures[0], []
        if self._juste(ecrit.remplacer(lambda t: self.lexique.sans_arrondi(t, 1)).valeur):
            return [Remarque(e.ARRONDI_GROSSIER, _TROP_TOT)], []
        comparaison = Comparaison(self.lexique)
        lectures = reparations + [comparaison.fautes(calcul, f) for f in self.formules]
        fautes = min(filter(None, lectures), key=poids, default=[])
        if not fautes or poids(fautes) > 1.5:
            if pieges:
                return [], pieges
            for valeur, retouche in variantes:  # une faute d'écriture, par-dessus un piège
                if valeur % 1 and (pieges := self._pieges(Terme(valeur))):
                    return [retouche], pieges
        if not fautes or poids(fautes) > _POIDS_MAX:
            return [*{str(r.termes[0]): r for r in self._glossaire(calcul)}.values()][:4], []
        quantite = self.lexique.reconnaitre(calcul)
        if quantite and all(quantite not in faute.termes for faute in fautes):
            fautes = [Remarque(None, "ce calcul donne {t[0]}", (quantite,)), *fautes]
        return fautes, []

    def _juste(self, valeur: float) -> bool:
        return any(egaux(valeur, juste) for juste in self.justes)

    def _meme_fraction(self, calcul: Terme) -> list[Piege[Any]]:
        ecrite = [terme.valeur for terme in calcul.termes if calcul.operation == "/"]
        return [
            piege
            for piege, x in self.resultats
            if hasattr(x, "denominateur") and ecrite == [x.numerateur, x.denominateur]
        ]

    def _pieges(self, calcul: Terme) -> list[Piege[Any]]:
        """Ceux qui ont ce résultat, hormis les fractions qui ne l'ont que par coïncidence."""
        egales = [(piege, x) for piege, x in self.resultats if egaux(x, calcul.valeur)]
        connus = all(self.lexique.sens_possibles(terme.valeur) for terme in calcul.termes)
        if calcul.operation == "/" and connus and calcul.termes[1].valeur > 2:
            egales = [(piege, x) for piege, x in egales if not hasattr(x, "denominateur")]
        return self._meme_fraction(calcul) or [piege for piege, _ in egales]

    def _glossaire(self, terme: Terme) -> Iterator[Remarque]:
        """À défaut de situer la faute : ce que représente chaque partie du calcul."""
        if quantite := self.lexique.reconnaitre(terme):
            yield Remarque(None, "{t[0]} représente {t[1]}", (terme, quantite))
            return
        for partie in terme.termes:
            yield from self._glossaire(partie)
