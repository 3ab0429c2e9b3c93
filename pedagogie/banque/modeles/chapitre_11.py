"""Les questions tirées au hasard du chapitre 11."""

from random import Random
from typing import Any

from ...groupes import Groupes
from ..grandeurs.groupes import Contraintes, DeuxGroupes
from ..situations import SITUATIONS
from .lectures import binaire
from .modele import Modele

THEME = "groupes"

_GROUPES = {
    "campagne": ("ville", "campagne"),
    "depistage": ("moins de 60 ans", "60 ans et plus"),
    "fraude": ("en magasin", "en ligne"),
}


def deux_groupes(nom: str, *cases: list[int]) -> DeuxGroupes:
    matrices = (binaire(nom, *quatre).m for quatre in cases)
    groupes = Groupes(dict(zip(_GROUPES[nom], matrices, strict=True)))
    return DeuxGroupes(groupes=groupes, situation=SITUATIONS[nom])


def _tirer_deux_groupes(hasard: Random) -> list[Any]:
    matrices = []
    for positifs, negatifs in hasard.sample(
        [(20, 80), (40, 160), (50, 100), (80, 120), (60, 240)], 2
    ):
        vp, fp = hasard.randint(positifs // 2, positifs - 2), hasard.randint(4, negatifs // 2)
        matrices.append([vp, positifs - vp, fp, negatifs - fp])
    return [hasard.choice(list(_GROUPES)), *matrices]


def contraintes(nom: str, prevalence: float, rappel: float, precision: float) -> Contraintes:
    return Contraintes(
        prevalence=prevalence, rappel=rappel, precision=precision, situation=SITUATIONS[nom]
    )


def _tirer_des_contraintes(hasard: Random) -> list[Any]:
    taux = (0.2, 0.25, 0.3, 0.4), (0.5, 0.6, 0.7, 0.8, 0.9), (0.4, 0.5, 0.6, 0.75, 0.8)
    return [hasard.choice(list(_GROUPES)), *map(hasard.choice, taux)]


MODELES = (
    Modele(
        "ecart-de-selection", "ecart_de_selection", 11, 1, deux_groupes, tirer=_tirer_deux_groupes
    ),
    Modele("ecart-de-rappel", "ecart_de_rappel", 11, 1, deux_groupes, tirer=_tirer_deux_groupes),
    Modele(
        "ecart-de-faux-positifs",
        "ecart_de_faux_positifs",
        11,
        2,
        deux_groupes,
        au_devoir=True,
        tirer=_tirer_deux_groupes,
    ),
    Modele(
        "ecart-de-precision", "ecart_de_precision", 11, 2, deux_groupes, tirer=_tirer_deux_groupes
    ),
    Modele(
        "faux-positifs-imposes",
        "faux_positifs_imposes",
        11,
        3,
        contraintes,
        au_devoir=True,
        tirer=_tirer_des_contraintes,
    ),
)
