"""Ce que calcule une fonction fausse, d'après ce qu'elle renvoie sur tous les cas d'essai."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, permutations
from math import isnan
from typing import Any

from .. import erreurs as e
from ..calculs.lexique import Remarque
from ..calculs.terme import appliquer, egaux
from ..reponses.essai_de_fonction import appeler
from ..reponses.nombres_tapes import lire_nombre
from .essai import Essai

_DEFORMATIONS: list[tuple[Callable[[float], float], Remarque]] = [
    (lambda x: 100 * x, Remarque(e.POURCENT, "elle renvoie un pourcentage, et non une part")),
    (lambda x: -x, Remarque(e.OPERATION, "le signe de son résultat est inversé")),
    (abs, Remarque(e.OPERATION, "son résultat perd son signe")),
    (lambda x: 1 - x, Remarque(e.COMPLEMENT, "elle renvoie 1 moins le bon résultat")),
    (lambda x: x + 1, Remarque(e.CUMUL, "elle compte toujours 1 de trop")),
    (lambda x: 2 * x, Remarque(e.EN_TROP, "elle renvoie toujours le double du bon résultat")),
    (lambda x: x / 2, Remarque(e.OUBLI, "elle renvoie toujours la moitié du bon résultat")),
    (int, Remarque(e.ARRONDI_GROSSIER, "son résultat est tronqué à l'entier")),
    (round, Remarque(e.ARRONDI_GROSSIER, "son résultat est arrondi à l'entier")),
    (lambda x: round(x, 1), Remarque(e.ARRONDI_GROSSIER, "son résultat est trop arrondi")),
]
_TRANCHES = {
    "elle saute le premier élément, qui porte le numéro 0": slice(1, None),
    "elle s'arrête avant le dernier élément": slice(None, -1),
    "elle ne tient compte que du premier élément": slice(None, 1),
    "elle ne tient compte que du dernier élément": slice(-1, None),
    "elle parcourt la liste à l'envers": slice(None, None, -1),
}


def hypotheses(
    essais: Sequence[Essai], solution: Callable[..., object] | None
) -> Iterator[Remarque]:
    """Les explications qui redonnent tous les résultats de la fonction."""

    def explique(valeurs: Sequence[float]) -> bool:
        paires = [
            (x, essai.rendu) for x, essai in zip(valeurs, essais, strict=True) if not isnan(x)
        ]
        return (
            len({rendu for _, rendu in paires}) > 1
            and all(egaux(*p) for p in paires)
            and any(
                not isnan(x) and not egaux(x, essai.juste)
                for x, essai in zip(valeurs, essais, strict=True)
            )
        )

    for deformer, remarque in _DEFORMATIONS:
        if explique([deformer(essai.juste) for essai in essais]):
            yield remarque
    if solution:
        for modele, changer in _autres_arguments(essais[0].arguments):
            lus = (
                lire_nombre(appeler(solution, changer([*x.arguments.values()]), None).get("valeur"))
                for x in essais
            )
            if explique([lu.valeur if lu else float("nan") for lu in lus]):
                yield Remarque(e.AUTRE_TERME, modele)
    par_essai = [{q.sens: q for q in essai.chiffres.quantites()} for essai in essais]
    communs = [sens for sens in par_essai[-1] if all(sens in connues for connues in par_essai)]
    valeurs = {sens: [connues[sens].valeur for connues in par_essai] for sens in communs}
    for sens in communs:
        if explique(valeurs[sens]):
            yield Remarque(e.AUTRE_TERME, "elle renvoie {t[0]}", (par_essai[-1][sens],))
    comptes = [sens for sens in communs if par_essai[-1][sens].operation != "/"]
    for haut, bas in permutations(comptes, 2):
        if explique([appliquer("/", *p) for p in zip(valeurs[haut], valeurs[bas], strict=True)]):
            termes = par_essai[-1][haut], par_essai[-1][bas]
            yield Remarque(e.AUTRE_TERME, "elle divise {t[0]} par {t[1]}", termes)


def _autres_arguments(
    arguments: dict[str, Any],
) -> Iterator[tuple[str, Callable[[list[Any]], list[Any]]]]:
    """Les arguments sur lesquels la bonne fonction donnerait peut-être ces résultats."""

    parametres, exemple = [*arguments], [*arguments.values()]

    def couper(tranche: slice) -> Callable[[list[Any]], list[Any]]:
        return lambda arguments: [a[tranche] if isinstance(a, list) else a for a in arguments]

    def echanger(i: int, j: int) -> Callable[[list[Any]], list[Any]]:
        return lambda arguments: [arguments[{i: j, j: i}.get(k, k)] for k in range(len(arguments))]

    if any(isinstance(argument, list) for argument in exemple):
        yield from ((modele, couper(tranche)) for modele, tranche in _TRANCHES.items())
    for i, j in combinations(range(len(parametres)), 2):
        if type(exemple[i]) is type(exemple[j]):
            yield (
                f"elle prend `{parametres[i]}` pour `{parametres[j]}`, ou l'inverse",
                echanger(i, j),
            )
