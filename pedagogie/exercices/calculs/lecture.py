"""Ce qu'on dit d'un calcul faux, de l'explication la plus sûre à la plus prudente."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from markupsafe import Markup

from ...affichage.francais import rediger
from .. import erreurs as e
from ..grandeur import Piege
from .comparaison import Comparaison
from .lexique import Lexique, Remarque, poids
from .retouches import retouches
from .terme import Terme, egaux

_SUR, _DOUTEUX = 1, 1.5  # le poids d'une seule faute nette, puis celui dont on commence à douter
_POIDS_MAX = 3.7  # au-delà, le calcul ne ressemble plus assez à la formule pour l'y comparer
_TROP_TOT = "la méthode est la bonne, mais vous arrondissez trop tôt : n'arrondissez qu'à la fin"


@dataclass(frozen=True)
class Diagnostic:
    """Les fautes relevées dans un calcul, et les pièges où il tombe une fois celles-ci ôtées."""

    fautes: list[Remarque] = field(default_factory=list)
    pieges: list[Piege[Any]] = field(default_factory=list)
    memes_termes: bool = False  # sinon, le calcul n'a de ces pièges que le résultat
    gloses: list[Remarque] = field(default_factory=list)  # le sens de ses deux termes


@dataclass(frozen=True)
class Lecture:
    lexique: Lexique
    formules: Sequence[Terme]
    justes: Sequence[float]
    resultats: Sequence[tuple[Piege[Any], Any]]  # la valeur où mène chaque piège

    def diagnostiquer(self, ecrit: Terme) -> Diagnostic:
        calcul = self._a_l_echelle(ecrit).remplacer(self.lexique.sans_arrondi)
        if self._juste(calcul.valeur):
            return Diagnostic([Remarque(e.ARRONDI_INEXACT, _TROP_TOT)])
        pieges = self._pieges(ecrit) or self._pieges(calcul)
        # Bien des calculs tombent sur 0,5 ou sur 1 : un tel piège ne passe qu'après la formule.
        banal = abs(calcul.valeur) <= 1 and _decimales_au_plus(calcul.valeur, 1)
        net = self._meme_fraction(calcul) or not banal
        if pieges and net and all(piege.erreur != e.PARENTHESES for piege in pieges):
            return self._dans_un_piege(calcul, pieges)
        variantes = [*retouches(ecrit), *(retouches(calcul) if calcul is not ecrit else ())]
        if any(map(calcul.suit, self.formules)):  # ses parenthèses sont donc à leur place
            variantes = [(x, r) for x, r in variantes if r.erreur != e.PARENTHESES]
        reparations = [[retouche] for valeur, retouche in variantes if self._juste(valeur)]
        if sures := [reparation for reparation in reparations if poids(reparation) <= _SUR]:
            return Diagnostic(sures[0])
        if self._juste(ecrit.remplacer(lambda t: self.lexique.sans_arrondi(t, 1)).valeur):
            return Diagnostic([Remarque(e.ARRONDI_GROSSIER, _TROP_TOT)])
        comparaison = Comparaison(self.lexique)
        # Le nombre de comparaisons est borné : d'abord les formules dont il a les constantes.
        formules = sorted(self.formules, key=partial(_constantes_absentes, calcul))
        lectures = reparations + [comparaison.fautes(calcul, f) for f in formules]
        fautes = min(filter(None, lectures), key=poids, default=[])
        if not fautes or poids(fautes) > _DOUTEUX:
            if pieges:
                return self._dans_un_piege(calcul, pieges)
            for valeur, retouche in variantes:  # une faute d'écriture, par-dessus un piège
                probant = retouche.poids <= _SUR and not _decimales_au_plus(valeur, 1)
                if probant and (pieges := self._pieges(Terme(valeur))):
                    return Diagnostic([retouche], pieges)
        distinctes = {(f.modele, str(f.termes[0]) if f.termes else ""): f for f in fautes}
        if not fautes or poids([*distinctes.values()]) > _POIDS_MAX:  # répétée, une faute est une
            return Diagnostic(
                [*{str(r.termes[0]): r for r in self._glossaire(calcul)}.values()][:4]
            )
        quantite = self.lexique.reconnaitre(calcul)
        if quantite and all(quantite not in faute.termes for faute in fautes):
            return Diagnostic([Remarque(None, "ce calcul donne {t[0]}", (quantite,)), *fautes])
        return Diagnostic(fautes)

    def _dans_un_piege(self, calcul: Terme, pieges: list[Piege[Any]]) -> Diagnostic:
        if self._meme_fraction(calcul):
            return Diagnostic(pieges=pieges, memes_termes=True)
        if any(terme.operation != "/" for terme in calcul.termes):
            return Diagnostic(pieges=pieges)
        gloses = [glose for glose in self._glossaire(calcul) if glose.termes[0] in calcul.termes]
        return Diagnostic(pieges=pieges, gloses=gloses)

    def _a_l_echelle(self, calcul: Terme) -> Terme:
        """Qui raisonne sur 10 000 exemples, et non sur 1 000, écrit la même fraction."""
        nombres = calcul.nombres
        if len(nombres) > 1 and not any(map(self.lexique.sens_possibles, nombres)):
            for k in (10, 0.1, 0.01):
                autre = calcul.remplacer(partial(_multiplier, k))
                connus = all(self.lexique.sens_possibles(k * x) for x in nombres)
                if connus and egaux(autre.valeur, calcul.valeur):
                    return autre
        return calcul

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
        if terme.termes and (quantite := self.lexique.de_meme_valeur(terme)):
            yield Remarque(None, "{t[0]} vaut autant que {t[1]}", (terme, quantite))
            return
        for partie in terme.termes:
            yield from self._glossaire(partie)


def _constantes_absentes(calcul: Terme, formule: Terme) -> bool:
    return any(t.constante and t.valeur not in calcul.nombres for t in formule.parcourir())


def _multiplier(k: float, nombre: Terme) -> Terme:
    return Terme(round(k * nombre.valeur, 9), variable=nombre.ecrire(variables=True))


def _decimales_au_plus(valeur: float, n: int) -> bool:
    return round(valeur, n) == round(valeur, 10)


def sans_presentation(calcul: Terme, part: bool) -> Terme:
    """Le calcul, sans l'arrondi ni le « × 100 » qui ne font que présenter son résultat."""
    match calcul.operation, calcul.termes:
        case "round", [terme, Terme(decimales)] if decimales >= 2 or terme.valeur > 1.5:
            return sans_presentation(terme, part)
    return (part and _sans_cent(calcul)) or calcul


def _sans_cent(calcul: Terme) -> Terme | None:
    match calcul.operation, calcul.termes:
        case "*", [Terme(100, termes=()), terme] | [terme, Terme(100, termes=())]:
            return terme
        case "/", [haut, bas] if reste := _sans_cent(haut):
            return reste / bas
    return None


def citer(calcul: Terme) -> Markup:
    """Le calcul tel qu'il est écrit, puis en chiffres s'il est court et passe par des variables."""
    par_variables = any(terme.variable.isidentifier() for terme in calcul.parcourir())
    modele = "Vous avez calculé `{ecrit}`" + (
        ", soit `{chiffre}`" if par_variables and calcul.taille <= 6 else ""
    )
    return rediger(modele, ecrit=calcul.ecrire(variables=True)[:200], chiffre=str(calcul))
