"""Ce que représente un nombre, parmi les quantités d'une question, et les mots pour le dire."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import isnan

from markupsafe import Markup

from ...affichage.francais import nombre, rediger
from .. import erreurs as e
from ..chiffres import Chiffres
from ..reponses.nombres_tapes import tel_quel
from ..verdict import Erreur
from .polynomes import DEVELOPPABLES, Polynomes
from .terme import Terme

_SIGNES = {"*": "×", "-": "−", "**": "à la puissance"}


@dataclass(frozen=True)
class Remarque:
    """Une faute du calcul. Plus elle est `lourde`, moins on est sûr d'avoir compris l'étudiant."""

    erreur: Erreur | None
    modele: str  # une proposition, sans majuscule ni point, dont les champs sont des termes
    termes: tuple[Terme, ...] = ()
    poids: float = 1


def poids(remarques: Sequence[Remarque]) -> float:
    return sum(remarque.poids for remarque in remarques)


class Lexique:
    """Les quantités de la question : celles de ses formules, puis celles de ses chiffres."""

    def __init__(self, chiffres: Chiffres, formules: Sequence[Terme], chapitre: int) -> None:
        self.chiffres, self.chapitre = chiffres, chapitre
        attendus = [terme for formule in formules for terme in formule.parcourir()]
        self.constantes = {1, 2, *(terme.valeur for terme in attendus if terme.constante)}
        self.attendues = [terme for terme in attendus if terme.sens]
        par_nom: dict[str, Terme] = {}
        for terme in (*self.attendues, *chiffres.quantites()):
            par_nom.setdefault(self._nom(terme), terme)
        self.quantites = [*par_nom.values()]
        self._par_valeur: dict[str, list[Terme]] = {}
        for terme in self.quantites:
            if not isnan(terme.valeur):
                self._par_valeur.setdefault(f"{terme.valeur:z.10g}", []).append(terme)

    def _nom(self, terme: Terme) -> str:
        return terme.nom[1] if terme.nom and terme.nom[0] <= self.chapitre else terme.sens

    @cached_property
    def polynomes(self) -> Polynomes:
        return Polynomes(self.quantites, self.constantes, self.sens_possibles)

    def sens_possibles(self, valeur: float) -> list[Terme]:
        return self._par_valeur.get(f"{valeur:z.10g}", [])

    def reconnaitre(self, terme: Terme) -> Terme | None:
        """La quantité qu'est ce terme, s'il n'y a pas à hésiter."""
        possibles = self.sens_possibles(terme.valeur)
        if not terme.termes:
            if terme.valeur in self.constantes and not terme.variable:
                return None
        else:  # un calcul peut tomber sur une valeur par hasard : il lui faut aussi les termes
            possibles = [quantite for quantite in possibles if self._a_la_forme(terme, quantite)]
        return possibles[0] if len(possibles) == 1 else None

    def _a_la_forme(self, ecrit: Terme, quantite: Terme) -> bool:
        if ecrit.operation in DEVELOPPABLES:
            return self.polynomes.connus[quantite.sens] in self.polynomes.lectures(ecrit)
        return ecrit.a_les_termes_de(quantite)

    def de_meme_valeur(self, terme: Terme) -> Terme | None:
        """La quantité que suggère sa seule valeur : un nombre de l'énoncé, avant toute somme."""
        possibles = self.sens_possibles(terme.valeur)
        if not terme.termes and terme.valeur not in self.constantes:
            possibles = [quantite for quantite in possibles if not quantite.termes]
        elif round(terme.valeur, 2) == round(terme.valeur, 9):
            return None  # un nombre rond ne suggère rien
        return possibles[0] if len(possibles) == 1 else None

    def equivoque(self, ecrit: Terme, voulu: Terme) -> bool:
        """Un de ses nombres a plusieurs sens, et ce qu'on attend ne dit pas lequel choisir."""
        return any(len(self.sens_possibles(x)) > 1 for x in ecrit.nombres - voulu.nombres)

    def sans_arrondi(self, terme: Terme, decimales: int = 2) -> Terme:
        """Le nombre exact dont celui-ci est l'arrondi, si c'est celui d'une quantité."""
        x, tape = terme.valeur, tel_quel(terme.valeur)
        if not tape or not tape.decimales or x in self.constantes or self.sens_possibles(x):
            return terme
        for quantites in (self.attendues, self.quantites):
            exactes = {q.valeur for q in quantites if tape.arrondit(q.valeur, decimales)}
            if exactes:
                exacte = min(exactes, key=lambda exacte: abs(exacte - x))
                return Terme(exacte, variable=terme.ecrire(variables=True))
        return terme

    def decrire(self, terme: Terme) -> Markup:
        """Un terme de la formule en mots, sans sa valeur ; un terme de l'étudiant, en chiffres."""
        if terme.sens:
            return self.chiffres.rediger(self._nom(terme))
        if terme.constante:
            return Markup(nombre(terme.valeur))
        if not any(partie.sens for partie in terme.parcourir()):
            return rediger("`{calcul}`", calcul=terme.ecrire(variables=True)[:200])
        signe = _SIGNES.get(terme.operation, terme.operation)
        return Markup(f" {signe} ").join(
            Markup("({})").format(self.decrire(partie))
            if not partie.sens and terme.entre_parentheses(rang)
            else self.decrire(partie)
            for rang, partie in enumerate(terme.termes)
        )

    def dire(self, remarques: Sequence[Remarque], calcul: Terme | None = None) -> Markup:
        """Une phrase par remarque. Le `calcul` entier, qui vient d'être cité, n'est pas redit."""
        phrases = (
            rediger(
                r.modele + ".",
                t=["ce calcul" if t is calcul else self.decrire(t) for t in r.termes],
            )
            for r in remarques
        )
        return Markup(" ").join(p[:1].upper() + p[1:] for p in dict.fromkeys(phrases))

    def substitution(self, ecrit: Terme, attendu: Terme) -> Remarque:
        """L'étudiant a écrit ceci à la place de cela."""
        flou = 0 if attendu.sens or attendu.constante else 0.15 * attendu.taille**2
        quantite = self.reconnaitre(ecrit)
        # Un petit entier égal à un prix n'est pas ce prix, si c'est un effectif qu'il remplace.
        banal = not ecrit.termes and ecrit.valeur in range(6)
        if quantite and not (banal and quantite.effectif != attendu.effectif):
            modele = "{t[0]} représente {t[1]}, là où il faut {t[2]}"
            # D'une somme de produits, mieux vaut dire quel facteur est faux.
            vague = 0.15 if any(t.operation == "*" for t in ecrit.parcourir()) else 0
            return Remarque(e.AUTRE_TERME, modele, (ecrit, quantite, attendu), 1 + flou + vague)
        if not banal and (egale := self.de_meme_valeur(ecrit)):
            modele = "vous écrivez {t[0]}, qui vaut autant que {t[1]}, là où il faut {t[2]}"
            doute = 0.6 if ecrit.termes else 0.2
            return Remarque(e.AUTRE_TERME, modele, (ecrit, egale, attendu), 1 + flou + doute)
        if ecrit.termes or attendu.constante or self.sens_possibles(ecrit.valeur):
            modele = "vous écrivez {t[0]}, là où il faut {t[1]}"
            return Remarque(e.AUTRE_TERME, modele, (ecrit, attendu), 0.2 + ecrit.taille + flou)
        compte = not (attendu.valeur % 1 or ecrit.valeur % 1) and self.chiffres.inconnu
        modele = (
            f"{{t[0]}} {self.chiffres.inconnu} : recomptez {{t[1]}}"
            if compte and attendu.effectif
            else "{t[0]} ne convient pas : à cette place, il faut {t[1]}"
        )
        return Remarque(e.DECOMPTE, modele, (ecrit, attendu), 1.2 + flou)
