"""Poser n'importe quelle grandeur : chacun des chiffres qu'elle lit est cherché par son nom."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import MISSING, fields
from difflib import get_close_matches
from math import isinf
from typing import Any

from markupsafe import Markup

from ..._entrees.refus import Refus, citer
from ...couts import MatriceCouts
from ...exercices.chiffres import Chiffres, Situation, chiffres
from ...exercices.question import Question
from ...matrice import MatriceConfusion
from ...mesures import AMBIGU
from ...proportion import Proportion
from ...scores import Scores
from ..grandeurs import GRANDEURS
from ..grandeurs.scores import Classement
from ..poser import en_lignes, poser

SCORES_MAX = 2000
SCORES_MONTRES_MAX = 60
_SYNONYMES = {
    "tableau": "matrice",
    "effectifs": "matrice",
    "matrice_de_confusion": "matrice",
    "sensibilite": "rappel",
    "taux_de_vrais_positifs": "rappel",
    "valeur_predictive_positive": "precision",
    "vpp": "precision",
    "vpn": "valeur_predictive_negative",
}
_COUTS = "des coûts, comme couts=MatriceCouts.binaire(fp=3, fn=1)"
_MANQUES = {
    "m": "une matrice de confusion qui ne soit pas vide, en deuxième argument",
    **dict.fromkeys(("scores_positifs", "scores_negatifs"), "des Scores, en deuxième argument"),
    **dict.fromkeys(("couts", "cout_fp", "cout_fn"), _COUTS),
}


def lire_le_nom(nom: str) -> str:
    """Le nom d'une sorte de question, avec ou sans accents.

    >>> lire_le_nom("Sensibilité"), lire_le_nom("taux d'erreur")
    ('rappel', 'taux_d_erreur')
    """
    sans_accent = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", str(nom)))
    lu = re.sub(r"\W+", "_", sans_accent.strip().lower())
    connus = ["choix", "libre", *sorted(GRANDEURS)]
    if (lu := _SYNONYMES.get(lu, lu)) in connus:
        return lu
    if "taux_de_vrais_negatifs" in lu:
        raise Refus(AMBIGU)
    proches = get_close_matches(lu, connus) or connus
    raise Refus(f"Il n'y a pas de question « {nom} ». Choisissez parmi {citer(proches, 80)}.")


def poser_un_calcul(
    nom: str, objet: object, valeurs: dict[str, Any], montrer: bool, champs: dict[str, Any]
) -> Question:
    c = _lire_les_chiffres(nom, objet, valeurs)
    if not montrer:
        champs = champs | {"donnees": Markup()}
    if isinstance(c, Classement):
        _verifier_les_scores(c, lisibles=montrer or not champs["enonce"])
        if montrer and champs["enonce"]:  # seul l'énoncé par défaut les cite
            lignes = {c.positive: c.scores_positifs, c.negative: c.scores_negatifs}
            champs = champs | {"donnees": en_lignes(lignes)}
    try:  # ce qui manque doit arrêter l'enseignant, et non plus tard un étudiant
        q = poser(nom, c, **champs)
        if isinstance(q.valeur, float) and isinf(q.valeur):
            raise OverflowError
        q.rediger(q.enonce), q.table
    except Refus:
        raise
    except LookupError:
        raise Refus(f"Pour « {nom} », il faut {_COUTS}.") from None
    except (ArithmeticError, TypeError, ValueError):
        raise Refus(f"« {nom} » ne se calcule pas avec ces chiffres : vérifiez-les.") from None
    return q


def _lire_les_chiffres(nom: str, objet: object, valeurs: dict[str, Any]) -> Chiffres:
    """Chaque chiffre vient d'un argument de ce nom ou, à défaut, de l'objet."""
    sorte: type[Chiffres] = GRANDEURS[nom].chiffres
    attendus = {champ.name: champ for champ in fields(sorte)}
    if (
        inconnus := valeurs.keys()
        - attendus.keys()
        - {"couts", "classe", "reel", "predit", "seuil"}
    ):
        raise Refus(f"La question « {nom} » ne se sert pas de {citer(sorted(inconnus))}.")
    offerts = _offrir(objet, valeurs)
    lus = {
        mot: x for mot in attendus if (x := offerts.get(mot, getattr(objet, mot, None))) is not None
    }
    manques = (
        _MANQUES.get(mot, f"{mot}=…")
        for mot, champ in attendus.items()
        if mot not in lus and champ.default is MISSING and champ.default_factory is MISSING
    )
    if conseil := ", et ".join(dict.fromkeys(manques)):
        raise Refus(f"Pour « {nom} », il faut {conseil}.")
    return sorte(**lus)


def _offrir(objet: object, valeurs: dict[str, Any]) -> dict[str, Any]:
    """Les chiffres qu'on tire d'un objet du cours, sous le nom que leur donnent les grandeurs."""
    offerts: dict[str, Any] = {"seuil": getattr(objet, "seuil", 0.5)}
    match objet:
        case MatriceConfusion():
            offerts["m"] = objet if objet.total else None
        case Scores():
            offerts["scores_positifs"] = tuple(objet.positifs[::-1].tolist())
            offerts["scores_negatifs"] = tuple(objet.negatifs[::-1].tolist())
            offerts["m"] = objet.matrice(valeurs.get("seuil", 0.5))
        case MatriceCouts():
            offerts["couts"] = objet
        case Proportion():
            offerts |= {"succes": objet.numerateur, "total": objet.denominateur}
        case Mapping():
            offerts["groupes"] = objet
    offerts |= valeurs
    m, couts, classe = (
        offerts.get("m", getattr(objet, "m", None)),
        offerts.get("couts"),
        valeurs.get("classe"),
    )
    if couts is not None and not isinstance(couts, MatriceCouts):
        raise Refus(f"Il faut {_COUTS}.")
    if couts is not None and len(couts.valeurs) == 2:
        (_, offerts["cout_fn"]), (offerts["cout_fp"], _) = couts.valeurs
    if m is not None:
        if classe is not None and len(m.classes) == 2:
            m = m.un_contre_tous(classe)
        mots = getattr(objet, "situation", Situation())
        c = chiffres(m, classe=classe, individu=mots.individu, individus=mots.individus)
        offerts |= {"m": m, "situation": c.situation}
    return offerts


def _verifier_les_scores(c: Classement, lisibles: bool) -> None:
    scores = (*c.scores_positifs, *c.scores_negatifs)
    if len(scores) > SCORES_MAX:
        raise Refus(f"Une question admet {SCORES_MAX} scores au plus : prenez un échantillon.")
    if lisibles and (
        len(scores) > SCORES_MONTRES_MAX or any(abs(x - round(x, 3)) > 1e-6 for x in scores)
    ):
        raise Refus(
            f"Un énoncé montre {SCORES_MONTRES_MAX} scores au plus, à trois décimales. "
            'Gardez-en moins et arrondissez-les, ou donnez enonce="…" et montrer=False.'
        )
