"""Les questions tirées au hasard du chapitre 10."""

from random import Random
from typing import Any

from ..grandeurs.selection import Candidats, Essais, Grille, Plis, Ponderation
from ..situations import SITUATIONS
from .modele import Modele

THEME = "selection"

_POSITIFS_RARES = ("campagne", "depistage", "fraude", "usine")


def plis(nom: str, total: int, test: int, nombre: int) -> Plis:
    return Plis(total=total, test=test, plis=nombre, situation=SITUATIONS[nom])


def _tirer_des_plis(hasard: Random) -> list[Any]:
    nombre = hasard.choice([3, 4, 5, 10])
    test, reste = (10 * nombre * hasard.randint(*bornes) for bornes in ((3, 8), (15, 40)))
    return [hasard.choice(list(SITUATIONS)), test + reste, test, nombre]


def grille(profondeurs: int, poids: int, nombre: int) -> Grille:
    return Grille(profondeurs=profondeurs, poids=poids, plis=nombre)


def _tirer_une_grille(hasard: Random) -> list[Any]:
    return [hasard.randint(3, 12), hasard.randint(2, 7), hasard.choice([3, 4, 5, 10])]


def candidats(nom: str, fn: list[int], fp: list[int], prix_fn: int, prix_fp: int) -> Candidats:
    return Candidats(
        fn=tuple(fn), fp=tuple(fp), prix_fn=prix_fn, prix_fp=prix_fp, situation=SITUATIONS[nom]
    )


def _tirer_des_candidats(hasard: Random) -> list[Any]:
    """Le moins cher n'est ni celui qui se trompe le moins, ni celui qui manque le moins."""
    entier = hasard.randint
    while True:
        erreurs = [
            (entier(30, 45), entier(5, 20)),
            (entier(12, 22), entier(40, 70)),
            (entier(3, 9), entier(90, 160)),
        ]
        fn, fp = map(list, zip(*hasard.sample(erreurs, 3), strict=True))
        tirage: list[Any] = [hasard.choice(_POSITIFS_RARES), fn, fp, entier(5, 12), entier(2, 3)]
        c = candidats(*tirage)
        if c.cout_du_gagnant(1, 1) and c.cout_du_gagnant(1, 0):
            return tirage


def essais(nombre: int, chance: float) -> Essais:
    return Essais(essais=nombre, chance=chance)


def _tirer_des_essais(hasard: Random) -> list[Any]:
    pour_cent = hasard.randint(1, 8)
    return [hasard.randint(30 // pour_cent + 2, 95 // pour_cent), pour_cent / 100]


def ponderation(nom: str, positif: int, negatif: int) -> Ponderation:
    return Ponderation(positif=positif, negatif=negatif, situation=SITUATIONS[nom])


def _tirer_des_poids(hasard: Random) -> list[Any]:
    negatif = hasard.randint(1, 4)
    return [hasard.choice(_POSITIFS_RARES), hasard.randint(2 * negatif + 1, 6 * negatif), negatif]


MODELES = (
    Modele(
        "exemples-appris", "exemples_appris", 10, 1, plis, au_devoir=True, tirer=_tirer_des_plis
    ),
    Modele("apprentissages", "apprentissages", 10, 2, grille, tirer=_tirer_une_grille),
    Modele(
        "cout-du-meilleur",
        "cout_du_meilleur",
        10,
        2,
        candidats,
        au_devoir=True,
        tirer=_tirer_des_candidats,
    ),
    Modele("chance-d-un-record", "chance_d_un_record", 10, 3, essais, tirer=_tirer_des_essais),
    Modele(
        "seuil-equivalent",
        "seuil_equivalent",
        10,
        3,
        ponderation,
        plus_loin=True,
        tirer=_tirer_des_poids,
    ),
)
