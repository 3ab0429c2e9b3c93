"""Chaque ligne doit être un exemple, et un seul, avec sa classe."""

import re
from itertools import pairwise
from math import isfinite

from ..._entrees.etiquettes import refuser_une_regression
from ..._entrees.graphies import en_nombre
from ..._entrees.noms import role_du_nom
from ..._entrees.refus import Refus, citer
from ...matrice import MatriceConfusion
from .colonnes import Apercu
from .demande import Demande

_VECTEUR = re.compile(r"\[ ?[\d.e-]++([, ]++[\d.e-]++)++ ?\]")


def refuser_un_autre_tableau(apercu: Apercu, rangs: dict[str, int], demande: Demande) -> None:
    """Des poids, des vecteurs ou des quantités se voient dès les premières lignes."""
    poids = [nom for nom in apercu.noms if role_du_nom(nom) == "poids"]
    poids += [nom for nom, role in zip(apercu.noms, apercu.roles, strict=False) if role == "weight"]
    if poids:
        raise Refus(
            f"La colonne {citer(poids)} donne un poids à chaque exemple, alors qu'ici chacun "
            "compte pour un. Retirez-la pour vous en passer, ou pondérez avec "
            "sklearn.metrics.confusion_matrix(…, sample_weight=…)."
        )
    if demande.classes is not None:
        return
    etiquettes = [rangs[role] for role in ("reel", "predit") if role in rangs]
    for rang in etiquettes:
        if vecteurs := [*filter(_VECTEUR.fullmatch, apercu.colonne(rang))]:
            raise Refus(
                f"La colonne {citer([apercu.noms[rang]])} contient des vecteurs (one-hot), comme "
                f"{citer(vecteurs[:1])}. Gardez le rang de la classe : colonne.map(np.argmax)."
            )
    nombres = [{*filter(isfinite, map(en_nombre, apercu.classes(rang)))} for rang in etiquettes]
    inconnus = [n for n in nombres[-1] - nombres[0] if n % 1]
    if 2 * len(inconnus) > len(nombres[-1]):
        refuser_une_regression([list(colonne) for colonne in nombres])


def refuser_des_effectifs(apercu: Apercu, rangs: dict[str, int], m: MatriceConfusion) -> None:
    """Une ligne par case, avec son effectif : c'est déjà une matrice, et non des exemples."""
    if m.total < 2 or max(map(max, m.effectifs)) > 1:
        return
    for rang, nom in enumerate(apercu.noms):
        nombres = [en_nombre(cellule) for cellule in apercu.colonne(rang) if cellule]
        entiers = all(n >= 0 and n.is_integer() for n in nombres) and max(nombres, default=0) > 1
        numeros = all(b == a + 1 for a, b in pairwise(nombres)) and rang < rangs["reel"]
        if entiers and not numeros and rang not in rangs.values():
            raise Refus(
                f"Chaque ligne semble résumer plusieurs exemples, comptés dans {citer([nom])}. "
                f"Il faut une ligne par exemple : evaluer(t.loc[t.index.repeat(t[{nom!r}])]). "
                "Si c'est déjà le cas, retirez cette colonne."
            )
