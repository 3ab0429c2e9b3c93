"""Poser le calcul de l'étudiant sur la formule, et relever le moins de différences possible."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, permutations, product, zip_longest

from .. import erreurs as e
from .lexique import Lexique, Remarque, poids
from .polynomes import DEVELOPPABLES
from .sommes import Sommes
from .terme import Terme, egaux, operer

Operande = tuple[Terme, bool]  # vrai s'il est retranché, ou s'il divise
_PUISSANCES = {0.5: "la racine carrée", 2: "le carré"}
_NOMS = {
    "+": "une somme",
    "-": "une différence",
    "*": "un produit",
    "/": "un quotient",
    "**": "une puissance",
}
_COMPARAISONS_MAX = 40  # de quoi lire tout calcul ordinaire, en un temps borné


@dataclass(frozen=True)
class _Chaine:
    """Une somme ou un produit, avec les verbes de son opération et de l'opération inverse."""

    operations: tuple[str, str]
    neutre: float
    infinitifs: tuple[str, str]
    verbes: tuple[str, str]


_SOMME = _Chaine(("+", "-"), 0, ("d'ajouter", "de retrancher"), ("ajoutez", "retranchez"))
_PRODUIT = _Chaine(
    ("*", "/"), 1, ("de multiplier par", "de diviser par"), ("multipliez par", "divisez par")
)


class Comparaison:
    def __init__(self, lexique: Lexique) -> None:
        self.lexique, self.reste = lexique, _COMPARAISONS_MAX
        self.vues: dict[tuple[Terme, Terme], list[Remarque]] = {}

    @cached_property
    def sommes(self) -> Sommes:
        return Sommes(self.lexique)

    def fautes(self, ecrit: Terme, formule: Terme) -> list[Remarque]:
        """Les fautes du calcul entier. Dans un quotient, elles disent leur étage."""
        lectures = [self.comparer(ecrit, formule)]
        if lectures[0] == [self.lexique.substitution(ecrit, formule)]:
            # D'un calcul inconnu, dire qu'il n'est pas la formule n'apprendrait rien.
            connu = self.lexique.reconnaitre(ecrit) or self.lexique.de_meme_valeur(ecrit)
            lectures = lectures if connu else []
        if ecrit.operation == formule.operation == "/":
            lectures.insert(0, self._etages(ecrit, formule))
        return min(filter(None, lectures), key=poids, default=[])

    def _etages(self, ecrit: Terme, formule: Terme) -> list[Remarque]:
        justes, fautes = [], []
        etages = ("numérateur", e.NUMERATEUR), ("dénominateur", e.DENOMINATEUR)
        for (etage, erreur), lu, voulu in zip(etages, ecrit.termes, formule.termes, strict=True):
            if not (remarques := self.comparer(lu, voulu)):
                rappel = " : {t[0]}" if voulu.sens else ""
                justes.append(Remarque(None, f"le {etage} est le bon{rappel}", (voulu,), 0))
                continue
            premiere = remarques[0]
            fautes.append(
                replace(
                    premiere,
                    modele=f"au {etage}, {premiere.modele}",
                    erreur=erreur if premiere.erreur == e.AUTRE_TERME else premiere.erreur,
                )
            )
            fautes += remarques[1:]
        return justes + fautes if fautes else []

    def comparer(self, ecrit: Terme, voulu: Terme) -> list[Remarque]:
        if egaux(ecrit.valeur, voulu.valeur):
            return []
        if (ecrit, voulu) not in self.vues:
            self.reste -= 1
            lectures = filter(None, self._lectures(ecrit, voulu))
            self.vues[ecrit, voulu] = min(lectures, key=poids)
        return self.vues[ecrit, voulu]

    def _lectures(self, ecrit: Terme, voulu: Terme) -> Iterator[list[Remarque] | None]:
        """Les façons de passer de l'un à l'autre, de la plus parlante à la moins parlante."""
        substitution = self.lexique.substitution(ecrit, voulu)
        developpable = ecrit.operation in DEVELOPPABLES and voulu.operation in ("", *DEVELOPPABLES)
        lisible = developpable and self.reste > 0 and not self.lexique.equivoque(ecrit, voulu)
        ecarts = self.sommes.comparer(ecrit, voulu) if lisible else []
        if len(ecarts) == 1 and voulu.termes and self.lexique.reconnaitre(ecrit):
            yield [substitution, replace(ecarts[0], poids=0)]
        yield [substitution]
        yield ecarts
        if self.reste < 0:
            return
        if ecrit.operation == "+" and voulu.operation == "/" and self._sont_des_taux(ecrit):
            modele = "vous additionnez des taux, qui ne se rapportent pas au même tout"
            yield [Remarque(e.OPERATION, modele, poids=1.6)]
        if egaux(ecrit.valeur * voulu.valeur, 1) and "/" in (ecrit.operation, voulu.operation):
            yield [
                Remarque(
                    e.RENVERSE,
                    "{t[0]} est à l'envers : c'est l'inverse de ce qu'il faut",
                    (ecrit,),
                    0.9,
                )
            ]
        if egaux(ecrit.valeur, -voulu.valeur):
            yield [Remarque(e.OPERATION, "le signe de {t[0]} est inversé", (ecrit,), 0.9)]
        if egaux(ecrit.valeur, 1 - voulu.valeur) and 0 < voulu.valeur < 1 and voulu.sens:
            modele = "{t[0]} vaut 1 moins ce qu'il faut ici : {t[1]}"
            yield [Remarque(e.COMPLEMENT, modele, (ecrit, voulu), 1.1)]
        if egaux(ecrit.valeur, 100 * voulu.valeur) and not ecrit.termes:
            modele = "{t[0]} est un pourcentage, qu'il faut diviser par 100 pour obtenir {t[1]}"
            yield [Remarque(e.POURCENT, modele, (ecrit, voulu), 0.5)]
        yield _autre_operation(ecrit, voulu)
        yield from self._puissances(ecrit, voulu)
        for chaine in (_PRODUIT, _SOMME):
            if {ecrit.operation, voulu.operation} & set(chaine.operations):
                for a_fond in (False, True):
                    lus, voulus = (self._aplatir(t, chaine, a_fond) for t in (ecrit, voulu))
                    yield self._apparier(lus, voulus, chaine)

    def _sont_des_taux(self, somme: Terme) -> bool:
        termes = [terme for terme, _ in self._aplatir(somme, _SOMME, a_fond=True)]
        quotients = [terme for terme in termes if terme.operation == "/" and terme.valeur <= 1]
        return quotients == termes and len({terme.termes[1].valeur for terme in termes}) > 1

    def _puissances(self, ecrit: Terme, voulu: Terme) -> Iterator[list[Remarque]]:
        if ecrit.operation == voulu.operation == "**":
            (base, exposant), (base_voulue, exposant_voulu) = ecrit.termes, voulu.termes
            noms = [_PUISSANCES.get(terme.valeur) for terme in (exposant, exposant_voulu)]
            autre = self.comparer(exposant, exposant_voulu)
            if autre and all(noms):
                autre = [Remarque(e.OPERATION, "vous prenez {}, là où il faut {}".format(*noms))]
            yield self.comparer(base, base_voulue) + autre
        elif voulu.operation == "**" and (nom := _PUISSANCES.get(voulu.termes[1].valeur)):
            manque = Remarque(e.OUBLI, f"il manque {nom} sur {{t[0]}}", (ecrit,))
            yield [*self.comparer(ecrit, voulu.termes[0]), manque]
        elif ecrit.operation == "**" and (nom := _PUISSANCES.get(ecrit.termes[1].valeur)):
            trop = Remarque(e.EN_TROP, f"{nom} de {{t[0]}} est de trop", ecrit.termes[:1])
            yield [*self.comparer(ecrit.termes[0], voulu), trop]

    def _aplatir(self, terme: Terme, chaine: _Chaine, a_fond: bool) -> list[Operande]:
        """Ses opérandes. Sauf `a_fond`, une quantité connue reste d'un seul tenant."""

        def ouvrir(t: Terme, inverse: bool) -> Iterator[Operande]:
            entier = t is not terme and not a_fond and (t.sens or self.lexique.reconnaitre(t))
            if entier or t.operation not in chaine.operations:
                yield t, inverse
            else:
                yield from ouvrir(t.termes[0], inverse)
                yield from ouvrir(t.termes[1], inverse != (t.operation == chaine.operations[1]))

        return [*ouvrir(terme, False)]

    def _apparier(
        self, lus: list[Operande], voulus: list[Operande], chaine: _Chaine
    ) -> list[Remarque] | None:
        """Les opérandes égaux s'annulent ; les autres se comparent deux à deux."""
        communs = [terme for terme, _ in _retirer_les_egaux(lus, voulus, meme_sens=True)]
        communs += _retirer_les_faits_de_tete(lus, voulus, chaine)
        voulus = [(_sans_nom_douteux(terme, communs), sens) for terme, sens in voulus]
        remarques = [
            Remarque(
                e.OPERATION,
                f"vous {chaine.verbes[inverse]} {{t[0]}}, "
                f"au lieu {chaine.infinitifs[not inverse]} ce terme",
                (voulu,),
            )
            for voulu, inverse in _retirer_les_egaux(lus, voulus, meme_sens=False)
        ]
        lus, voulus = ([o for o in os if o[0].valeur != chaine.neutre] for os in (lus, voulus))
        for inverse in (False, True):
            a, b = ([t for t, sens in os if sens == inverse] for os in (lus, voulus))
            if max(len(a), len(b)) > 3:
                return None
            lectures = [*self._appariements(a, b, chaine, inverse)]
            if communs and sorted([len(a), len(b)]) == [1, 2]:  # un opérande en remplace deux
                x, y = (operer(chaine.operations[0], *t) if len(t) == 2 else t[0] for t in (a, b))
                lectures += filter(None, [_autre_operation(x, y)])
            remarques += min(lectures, key=poids)
        # Sans rien de commun, la ressemblance des deux calculs est moins sûre.
        return remarques if communs else [replace(r, poids=r.poids + 0.3) for r in remarques]

    def _appariements(
        self, ecrits: list[Terme], voulus: list[Terme], chaine: _Chaine, inverse: bool
    ) -> Iterator[list[Remarque]]:
        places = [*ecrits, *[None] * (len(voulus) - len(ecrits))]
        for ordre in permutations(places):
            paires = zip_longest(ordre, voulus)
            yield [remarque for x, y in paires for remarque in self._paire(x, y, chaine, inverse)]

    def _paire(
        self, ecrit: Terme | None, voulu: Terme | None, chaine: _Chaine, inverse: bool
    ) -> list[Remarque]:
        if ecrit and voulu:
            return self.comparer(ecrit, voulu)
        if voulu:
            modele = f"vous oubliez {chaine.infinitifs[inverse]} {{t[0]}}"
            return [Remarque(e.OUBLI, modele, (voulu,), 1 if voulu.sens else voulu.taille)]
        assert ecrit
        quantite = self.lexique.reconnaitre(ecrit)
        modele = f"vous {chaine.verbes[inverse]} {{t[0]}}{' ({t[1]})' if quantite else ''}, à tort"
        lourdeur = 1 if quantite else 0.2 + ecrit.taille
        return [Remarque(e.EN_TROP, modele, (ecrit, quantite or ecrit), lourdeur)]


def _sans_nom_douteux(terme: Terme, trouves: list[Terme]) -> Terme:
    """De deux cases égales, une seule est écrite : on ne sait pas laquelle manque."""
    jumeau = any(t.valeur == terme.valeur and t.sens != terme.sens for t in trouves)
    return Terme(terme.valeur) if jumeau and not terme.termes else terme


def _autre_operation(ecrit: Terme, voulu: Terme) -> list[Remarque]:
    """Les deux bons termes, mal assemblés."""
    lus, voulus = (sorted(t.valeur for t in terme.termes) for terme in (ecrit, voulu))
    if not ({ecrit.operation, voulu.operation} <= set(_NOMS) and all(map(egaux, lus, voulus))):
        return []
    if ecrit.operation == voulu.operation:
        return [Remarque(e.RENVERSE, "dans {t[0]}, les deux termes sont intervertis", (ecrit,))]
    modele = f"{{t[0]}} est {_NOMS[ecrit.operation]}, là où il faut {_NOMS[voulu.operation]}"
    return [Remarque(e.OPERATION, modele, (ecrit,), 0.95)]


def _retirer_les_faits_de_tete(
    lus: list[Operande], voulus: list[Operande], chaine: _Chaine
) -> Iterator[Terme]:
    """Ôte des deux listes un nombre et les deux opérandes qu'il réunit : 0,18 pour 0,3 × 0,6."""
    for lu, (x, y) in product([*lus], combinations([*voulus], 2)):
        if lu in lus and x in voulus and y in voulus and lu[1] == x[1] == y[1]:
            reunis = operer(chaine.operations[0], x[0], y[0])
            if not lu[0].termes and egaux(lu[0].valeur, reunis.valeur):
                lus.remove(lu)
                voulus.remove(x)
                voulus.remove(y)
                yield reunis


def _retirer_les_egaux(
    lus: list[Operande], voulus: list[Operande], meme_sens: bool
) -> list[Operande]:
    """Ôte des deux listes les opérandes de même valeur ; rend les voulus, dans le sens lu."""
    retires = []
    for lu in list(lus):
        for voulu in voulus:
            if egaux(lu[0].valeur, voulu[0].valeur) and (lu[1] == voulu[1]) == meme_sens:
                lus.remove(lu)
                voulus.remove(voulu)
                retires.append((voulu[0], lu[1]))
                break
    return retires
