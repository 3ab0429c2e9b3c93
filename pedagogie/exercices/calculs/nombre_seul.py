"""Ce qu'on peut dire d'un nombre donné sans son calcul, et qu'aucun piège n'explique."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import isnan, trunc
from typing import Any, NamedTuple

from markupsafe import Markup

from ...affichage.francais import markdown, rediger
from .. import erreurs as e
from ..grandeur import Grandeur
from ..reponses.nombres_tapes import BRUIT
from ..table import INFINI, Commentaire, Ligne, Plage
from .lexique import Lexique
from .terme import egaux

AUTRE = "Ce n'est pas le résultat attendu."
_GROSSIER = Commentaire(
    "faux",
    Markup("C'est arrondi trop grossièrement."),
    Markup("Gardez deux décimales au moins."),
    e.ARRONDI_GROSSIER,
)
_PROCHE = Commentaire(
    "faux",
    Markup("C'est tout près, mais ce n'est pas un arrondi du résultat."),
    Markup("Revoyez la formule, et n'arrondissez qu'à la fin."),
    e.ARRONDI_INEXACT,
)


class Bornes(NamedTuple):
    """Entre quoi reste le résultat, et la phrase qui le rappelle."""

    bas: float
    haut: float
    rappel: Markup


def bornes(grandeur: Grandeur[Any], lexique: Lexique) -> Bornes | None:
    if grandeur.forme == "part":
        return Bornes(0, 1, markdown("Or le résultat doit être entre 0 et 1, soit 100 %."))
    if grandeur.bornes:
        modele = "Or le résultat doit être entre {b[0]} et {b[1]}."
        return Bornes(*grandeur.bornes, rediger(modele, b=grandeur.bornes))
    if grandeur.comptes:
        total = max((q.valeur for q in lexique.quantites if q.effectif), default=INFINI)
        return Bornes(0, total, markdown("Or un effectif doit être entre 0 et le total."))
    return None


def autres_lignes(
    grandeur: Grandeur[Any],
    lexique: Lexique,
    prises: Sequence[float],
    piste: Markup,
    utile: Callable[[float], bool],
) -> Iterator[Ligne]:
    """Les quantités que leur valeur suffit à désigner. `prises` commence par la bonne réponse."""
    valeurs = Counter(quantite.valeur for quantite in lexique.quantites)
    marge = 0.012 if grandeur.arrondie else BRUIT  # deux valeurs plus proches s'écrivent pareil
    for quantite in lexique.quantites:
        x = quantite.valeur
        # Pour une part, 41 est plus souvent un pourcentage qu'un effectif.
        plausible = not isnan(x) and (x % 1 or grandeur.forme != "part" or x > 100)
        seule = valeurs[x] == 1 and not any(abs(x - prise) < marge for prise in prises)
        if plausible and seule and utile(x):
            # À deux décimales, un taux se rencontre aussi par hasard.
            modele = "Vous donnez peut-être {sens}." if x % 1 else "Ce nombre représente {sens}."
            constat = rediger(modele, sens=lexique.decrire(quantite))
            yield Ligne(x, Commentaire("faux", constat, piste))
    if grandeur.forme == "exact" and abs(prises[0]) >= 100:  # 60 pour 6 peut n'être qu'un hasard
        constat = markdown("Ce sont les bons chiffres, mais pas le bon ordre de grandeur.")
        for x in (prises[0] * 10**n for n in (-2, -1, 1, 2)):
            if utile(x) and not any(egaux(x, prise) for prise in (*prises, *valeurs)):
                yield Ligne(x, Commentaire("faux", constat, piste))


def plages(
    grandeur: Grandeur[Any], lexique: Lexique, juste: float, piste: Markup
) -> Iterator[Plage]:
    if limites := bornes(grandeur, lexique):
        hors = Commentaire("faux", limites.rappel, piste)
        yield Plage(-INFINI, limites.bas - BRUIT, hors)
        yield Plage(limites.haut + BRUIT, INFINI, hors)
    if grandeur.arrondie and not isnan(juste):
        for x in sorted({trunc(10 * juste) / 10, round(juste + BRUIT, 1)}):
            if x % 1:
                yield Plage(x - BRUIT, x + BRUIT, _GROSSIER)
        yield Plage(juste - 0.01 + BRUIT, juste + 0.01 - BRUIT, _PROCHE)
    yield Plage(-INFINI, INFINI, Commentaire("faux", markdown(AUTRE), piste))
