"""`question()` : une question complète, en une ligne, sur les chiffres de l'enseignant."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any
from zlib import crc32

from ..._entrees.etiquettes import Classe
from ..._entrees.refus import Refus, citer
from ...affichage.francais import markdown
from ...couts import MatriceCouts
from ...exercices.question import Question
from ...exercices.seance import SEANCE
from ...exercices.sortes.choix import Choix, Option
from ..problemes.probleme import a_rediger
from .calculs import lire_le_nom, poser_un_calcul


def question(
    nom: str,
    m: object = None,
    couts: MatriceCouts | None = None,
    *,
    id: str = "",
    points: float = 1,
    enonce: str = "",
    titre: str = "",
    classe: Classe | None = None,
    reel: Classe | None = None,
    predit: Classe | None = None,
    montrer: bool = True,
    **valeurs: Any,
) -> Question:
    """Une question sur une matrice, des scores…, avec son diagnostic, ses indices et son corrigé.

    >>> from pedagogie import MatriceConfusion
    >>> m = MatriceConfusion.binaire(vp=26, fn=3, fp=15, vn=56)
    >>> question("rappel", m).juger("89,7 %").etat, question("rappel", m).juger(26 / 41).erreur
    ('juste', 'ligne-ou-colonne')
    """
    nom = lire_le_nom(nom)
    # Des devoirs publiés tiennent à cet identifiant : sa recette ne change pas.
    signature = repr((m, couts, classe, reel, predit, enonce, *valeurs.items()))
    champs: dict[str, Any] = {
        "id": str(id) or f"{nom}-{crc32(signature.encode(errors='replace')):08x}",
        "points": lire_les_points(points),
        "enonce": markdown(enonce),
        "titre": markdown(titre),
    }
    q: Question
    if nom == "libre":
        q = _libre(champs, **valeurs)
    elif nom == "choix":
        q = _choix(champs, **valeurs)
    else:
        designes = {"couts": couts, "classe": classe, "reel": reel, "predit": predit}
        valeurs |= {mot: x for mot, x in designes.items() if x is not None}
        q = poser_un_calcul(nom, m, valeurs, montrer, champs)
    if SEANCE.devoir:
        SEANCE.posees[q.id] = q
    return q


def lire_les_points(points: float) -> float:
    if not isinstance(points, Real) or not 0 <= float(points) < 1000:
        raise Refus(f"points attend un nombre positif, et non {points!r}.")
    return points


def _libre(champs: dict[str, Any], criteres: Sequence[str] = (), **autres: Any) -> Question:
    if autres or not isinstance(criteres, list | tuple) or not all(map(_est_un_texte, criteres)):
        raise Refus('Une question libre admet enonce="…", et une liste criteres=["…", "…"].')
    return a_rediger(*criteres, **champs)


def _choix(
    champs: dict[str, Any], options: object = None, juste: object = None, **autres: Any
) -> Question:
    if (
        autres
        or not isinstance(options, Mapping)
        or not 2 <= len(options) <= 26
        or not all(map(_est_un_texte, (*options, *options.values())))
    ):
        raise Refus(
            "Une question à choix demande de 2 à 26 options, chacune avec son explication : "
            'options={"Le rappel": "Parce que…", "La précision": "Non, car…"}, juste="Le rappel".'
        )
    if not isinstance(juste, str) or juste not in options:
        raise Refus(f"juste doit reprendre mot pour mot une option, parmi {citer(options)}.")
    proposees = (Option(texte, pourquoi, texte == juste) for texte, pourquoi in options.items())
    return Choix(options=tuple(proposees), **champs)


def _est_un_texte(objet: object) -> bool:
    return isinstance(objet, str) and bool(objet.strip())
