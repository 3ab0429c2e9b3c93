"""Reconnaître une copie qui répond à d'autres chiffres que les siens.

Un étudiant change de numéro, puis réexécute tout. Sa copie garde la trace de l'ancien, sauf si le
noyau a redémarré : il ne reste alors que des réponses sans rapport avec ses énoncés. Celles d'une
copie faible sont des erreurs connues, ou emploient ses effectifs.
"""

import re
from itertools import combinations, takewhile

from ...affichage.francais import accorder, en_texte
from ...exercices.chiffres import Comptes
from ...exercices.question import Question
from ...exercices.reponses.format_json import ReponseJson
from ...exercices.reponses.nombres_tapes import NombreTape, lire_nombre
from ...exercices.sortes.calcul import Calcul
from ...exercices.sortes.chiffree import Chiffree
from ...exercices.sortes.grille import Remplissage
from ..devoir.sujet import Sujet
from .bulletin import Ligne
from .copie import Copie
from .reponses import Reponse

AU_MOINS = 3  # réponses sans rapport : deux étourderies ne prouvent rien
AUTRES_NUMEROS = 200
_ENTIER = re.compile(r"(?<![\w.,])\d{1,9}(?!\w|[.,]\d)")
_HORS_CALCUL = re.compile(r"#.*|exercice\(.*?\)")


def retenir(copie: Copie, reponses: dict[str, Reponse], lignes: dict[str, Ligne]) -> None:
    """Met à vérifier les réponses qu'un autre numéro expliquerait, et dit ce qu'elles valent."""
    sujet, anciens = copie.sujet, copie.anciens_numeros()
    tirees = [id for id in lignes if sujet.postes[id].tiree]
    fausses = [id for id in tirees if lignes[id].etat == "faux"]

    def points(ids: list[str], numero: str | None) -> float:
        verdicts = {id: sujet.question(id, numero).juger_json(reponses[id].retenue) for id in ids}
        return sum(v.credit * copie.reperes.bareme[id] for id, v in verdicts.items())

    causes = {
        id: f"réponse fausse, qui vaut plus sous l'ancien numéro {ancien} que sous {copie.numero}"
        for ancien in anciens
        for id in fausses
        if points([id], ancien) > points([id], copie.numero)
    }
    if not causes and (etrangeres := _sans_rapport(sujet, reponses, lignes)):
        cause = (
            f"le numéro a peut-être changé après coup, car {len(etrangeres)} de ces réponses "
            f"fausses sont sans rapport avec les chiffres du numéro {copie.numero}"
        )
        causes = dict.fromkeys(fausses, cause)
    for id, cause in causes.items():
        lignes[id].verdict, lignes[id].doute = None, cause
    if retenues := [id for id in tirees if id in causes or reponses[id].sous_un_autre_numero]:
        totaux = (
            f"{accorder(round(points(retenues, n), 2), 'point', 'points')} sous le numéro {n}"
            for n in (copie.numero, *anciens)
        )
        copie.remarques.append(
            f"Les réponses retenues pour leur numéro valent {', et '.join(totaux)}."
        )


def _sans_rapport(
    sujet: Sujet, reponses: dict[str, Reponse], lignes: dict[str, Ligne]
) -> list[str]:
    """Les réponses sans rapport avec leur énoncé, si ce sont la plupart des réponses chiffrées.

    Quand la copie devient bonne à sa première réponse juste, seules comptent celles d'avant.
    """
    chiffrees = [
        id
        for id, ligne in lignes.items()
        if sujet.postes[id].tiree
        and ligne.etat in ("juste", "faux")
        and isinstance(reponses[id].question, Calcul | Remplissage)
    ]
    fausses = [id for id in chiffrees if lignes[id].etat == "faux"]
    justes = len(chiffrees) - len(fausses)
    debut = [*takewhile(lambda id: id in fausses, chiffrees)]
    if justes >= AU_MOINS and justes > 2 * (len(fausses) - len(debut)) and len(debut) >= AU_MOINS:
        fausses, justes = debut, 0
    if len(fausses) < AU_MOINS or len(fausses) <= justes:
        return []
    parlantes = [id for id in fausses if not _au_hasard(lire_nombre(reponses[id].retenue))]
    etrangeres = [id for id in parlantes if _etrangere(sujet, reponses[id], lignes[id])]
    la_plupart = len(etrangeres) >= AU_MOINS and 2 * len(etrangeres) > justes + len(parlantes)
    return etrangeres if la_plupart else []


def _etrangere(sujet: Sujet, reponse: Reponse, ligne: Ligne) -> bool:
    q, valeur = reponse.question, reponse.retenue
    effectifs = _entiers(en_texte(str(ligne.question.enonce).replace("<", " <")))
    connus = {*effectifs, *map(sum, combinations(effectifs, 2)), *_totaux(q)}
    termes = _entiers(_HORS_CALCUL.sub("", "\n".join(reponse.calcul)))
    verdict = q.juger_json(valeur)  # sans le calcul, qui aurait toujours quelque chose à dire
    if verdict.credit >= 0.5:
        return False
    if len(termes) > 1:  # un calcul, ou une matrice
        termes = [terme for terme in termes if terme not in (0, 1, 2, 100)]
        return not set(termes) <= connus and 2 * sum(t in effectifs for t in termes) < len(termes)
    tape = lire_nombre(valeur)
    if tape is None or verdict.erreurs or tape.valeur in connus:
        return False
    if tape.decimales > 3:
        return not any(tape.arrondit(a / b) for a in connus for b in connus if b)
    # Arrondi, presque tout nombre est un quotient d'effectifs : il faut qu'il convienne à un autre.
    return _juste_pour_un_autre(sujet, q.id, valeur)


def _totaux(q: Question) -> list[int]:
    if not isinstance(q, Chiffree) or not isinstance(q.chiffres, Comptes):
        return []
    m = q.chiffres.m
    binaires = [m.un_contre_tous(classe) for classe in m.classes]
    cases = [(b.vp, b.fn, b.fp, b.vn) for b in binaires]
    marges = [a + b for quatre in cases for a, b in combinations((0, *quatre), 2)]
    return [m.total, m.succes, m.echecs, *marges]


def _entiers(texte: str) -> list[int]:
    return [int(entier) for entier in _ENTIER.findall(texte.replace("\u202f", ""))[:40]]


def _au_hasard(tape: NombreTape | None) -> bool:
    """0, 1, 0,5 ou 80 ne viennent d'aucun calcul en particulier."""
    return tape is not None and len(re.sub(r"\D", "", f"{tape.valeur:.6g}").strip("0")) < 2


def _juste_pour_un_autre(sujet: Sujet, id: str, valeur: ReponseJson) -> bool:
    questions = (sujet.question(id, str(numero)) for numero in range(1, AUTRES_NUMEROS))
    return any(q.juger_json(valeur).etat == "juste" for q in questions)
