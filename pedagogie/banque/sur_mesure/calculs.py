"""Poser n'importe quelle grandeur : chacun des chiffres qu'elle lit est cherché par son nom."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from difflib import get_close_matches
from math import isinf
from typing import Any

from markupsafe import Markup

from ..._entrees.refus import Refus, citer
from ...couts import MatriceCouts
from ...exercices.chiffres import Chiffres, Situation, chiffres
from ...exercices.question import Question
from ...groupes import Groupes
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
_TOUJOURS_ADMIS = {"couts", "classe", "reel", "predit", "seuil"}
_COUTS = "des coûts, comme couts=MatriceCouts.binaire(fp=3, fn=1)"
_MANQUES = {
    "m": "une matrice de confusion qui ne soit pas vide, en deuxième argument",
    "groupes": "les matrices de deux groupes, comme celles de par_groupe, en deuxième argument",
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
    if isinstance(objet, Scores):
        getattr(objet, nom, None)  # ce que la leçon refuse de calculer ne se demande pas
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
    if inconnus := valeurs.keys() - attendus.keys() - _TOUJOURS_ADMIS:
        raise Refus(f"La question « {nom} » ne se sert pas de {citer(sorted(inconnus))}.")
    offerts: dict[str, Any] = {"seuil": 0.5} | _offrir(objet, valeurs.get("seuil", 0.5)) | valeurs
    if (couts := offerts.get("couts")) is not None:
        if not isinstance(couts, MatriceCouts):
            raise Refus(f"Il faut {_COUTS}.")
        if len(couts.valeurs) == 2:
            (_, offerts["cout_fn"]), (offerts["cout_fp"], _) = couts.valeurs
    if "m" in offerts:
        offerts |= _orienter(nom, offerts)
    manques = (
        _MANQUES.get(mot, f"{mot}=…")
        for mot, champ in attendus.items()
        if mot not in offerts and champ.default is MISSING and champ.default_factory is MISSING
    )
    if conseil := ", et ".join(dict.fromkeys(manques)):
        raise Refus(f"Pour « {nom} », il faut {conseil}.")
    return sorte(**{mot: offerts[mot] for mot in attendus if mot in offerts})


def _offrir(objet: object, seuil: float) -> dict[str, Any]:
    """Les chiffres qu'on tire d'un objet du cours, sous le nom que leur donnent les grandeurs."""
    match objet:
        case MatriceConfusion() if objet.total:
            return {"m": objet, "succes": objet.succes, "total": objet.total}
        case Scores():
            return {
                "scores_positifs": tuple(objet.positifs[::-1].tolist()),
                "scores_negatifs": tuple(objet.negatifs[::-1].tolist()),
                "m": objet.matrice(seuil),
            }
        case MatriceCouts():
            return {"couts": objet}
        case Proportion():
            return {"succes": objet.numerateur, "total": objet.denominateur}
        case Mapping() if len(objet) == 2:
            return {"groupes": Groupes(objet)}
        case _ if is_dataclass(objet):
            return {champ.name: getattr(objet, champ.name) for champ in fields(objet)}
    return {}


def _orienter(nom: str, offerts: dict[str, Any]) -> dict[str, Any]:
    """La matrice vue de la classe sur laquelle porte la question, et les mots qui la racontent."""
    m, classe, couts = offerts["m"], offerts.get("classe"), offerts.get("couts")
    if classe is not None and len(m.classes) == 2:
        m = m.un_contre_tous(classe)
    positive = m.positive if classe is None else classe
    binaires = couts is not None and couts.classes is None and len(couts.valeurs) == 2
    if nom == "matrice_des_couts" and positive is None:
        raise Refus(f"Sur quelle classe porte la question, parmi {citer(m.classes)} ? (classe=…)")
    if binaires and "cout" in nom and positive is not None:
        m = m.un_contre_tous(positive)
    elif binaires and "cout" not in nom and len(m.classes) > 2:
        couts = None  # ils ne vont pas à cette matrice, et la question s'en passe
    mots = offerts.get("situation", Situation())
    c = chiffres(m, classe=classe, individu=mots.individu, individus=mots.individus)
    return {"m": m, "couts": couts, "situation": c.situation}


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
