"""Ce qu'une copie répond à une question : les règles du tableau de `docs/noter.md`.

Quand deux indices se contredisent, la réponse est à vérifier, et les deux sont montrés.
"""

import ast
import json
import re
from dataclasses import dataclass, field
from functools import lru_cache

from ...cours.carnet import Cellule
from ...exercices.question import Question
from ...exercices.reponses.dependances import arbre_syntaxique, noms
from ...exercices.reponses.format_json import ReponseJson, est_vide
from ...exercices.sortes.libre import Libre
from ...exercices.verdict import Verdict
from . import reponse_egaree
from .bac_a_sable import Reexecution
from .bulletin import Ligne, presenter
from .copie import Copie, Enregistrement
from .litteral import lire_litteral
from .reponse_egaree import sautee

_ROUTINE = re.compile(r"\w+ = [\w.]*exercice\(.*\)|\w+\.(indice|solution|verifier)\((reponse)?\)")
# Ces pannes d'une fonction peuvent tenir au bac à sable, ou à l'ordre des cellules.
_PANNES_DU_LIEU = "NameError", "ImportError", "ModuleNotFoundError", "FileNotFoundError", "EOFError"


@dataclass
class Reponse:
    """Ce qu'on sait d'une réponse, avant puis après la réexécution de sa copie."""

    question: Question
    sources: list[str] = field(default_factory=list)
    calcul: list[str] = field(default_factory=list)  # le code que lit sa cellule, puis le sien
    valeurs: list[ReponseJson] = field(default_factory=list)
    a_reexecuter: list[Cellule] = field(default_factory=list)
    ancienne: ReponseJson = None  # enregistrée, mais ce que lisait sa cellule a changé depuis
    recu: str = ""  # tout ce qui reste d'un enregistrement perdu
    doute: str = ""
    soupcon: str = ""  # devient un doute si la réponse n'est pas juste
    ebauche: str = ""  # devient un doute si elle est vide
    ailleurs: str = ""
    sous_un_autre_numero: bool = False

    @property
    def retenue(self) -> ReponseJson:
        """La valeur que l'étudiant a donnée, quand il n'y a pas de doute."""
        remplies = (x for x in [self.ancienne, *self.valeurs] if not est_vide(x))
        return next(remplies, None)

    def completer(self, reexecution: Reexecution) -> None:
        for cellule in self.a_reexecuter:
            obtenues = reexecution.valeurs.get(cellule.rang, [])
            valeurs = [valeur for id, valeur in obtenues if id == self.question.id]
            if valeurs and _ecritures(valeurs) <= _ecritures(self.valeurs):
                continue  # l'étudiant avait obtenu la même chose, pannes comprises
            self.valeurs += valeurs
            if not valeurs:
                panne = reexecution.pannes.get(cellule.rang, "n'enregistre aucune réponse")
                self.doute = self.doute or reexecution.echec or f"réexécutée, sa cellule {panne}"
            elif avant := [rang for rang in reexecution.pannes if rang < cellule.rang]:
                panne = reexecution.pannes[avant[0]]
                self.soupcon = f"fausse à la réexécution, où la cellule {avant[0] + 1} {panne}"
            elif pannes := [p for p in _PANNES_DU_LIEU if f"'panne': '{p}'" in repr(valeurs)]:
                self.soupcon = f"fausse à la réexécution, où sa fonction échoue ({pannes[0]})"

    def juger(self) -> Ligne:
        q = self.question
        ligne = Ligne(presenter(q), "\n\n".join(dict.fromkeys(self.sources)))
        try:
            valeurs = [valeur for valeur in self.valeurs if not est_vide(valeur)] or [None]
            ligne.reponse_json = json.dumps(valeurs[0], sort_keys=True)
            verdicts = [q.juger_json(None if sautee(q, x) else x, self.calcul) for x in valeurs]
            lues = [*dict.fromkeys(q.montrer(valeur) for valeur in valeurs if valeur is not None)]
            ligne.lue, ligne.verdict = " ; ".join(lues[:5]), verdicts[0]
            ligne.doute = self.doute
            if len(lues) > 1 or len(set(map(_issue, verdicts))) > 1:
                ligne.doute = ligne.doute or f"plusieurs réponses différentes ({ligne.lue[:400]})"
            self._confronter(ligne, verdicts[0])
        except Exception:  # un enregistrement retouché peut avoir n'importe quelle forme
            return Ligne(ligne.question, ligne.source, doute="la réponse enregistrée est abîmée")
        ligne.doute = ligne.doute or self._reserve(ligne.etat)
        if ligne.doute:
            ligne.verdict, ligne.ailleurs = None, self.ailleurs
        return ligne

    def _confronter(self, ligne: Ligne, verdict: Verdict) -> None:
        """Compare ce que donne aujourd'hui la cellule à ce que l'étudiant a vu s'enregistrer."""
        q = self.question
        if self.ancienne is not None:
            vue, ancien = q.montrer(self.ancienne), q.juger_json(self.ancienne)
            if vue == ligne.lue:
                return
            if not ligne.doute and _issue(ancien) == _issue(verdict):
                ligne.lue, ligne.verdict = vue, ancien
                return
        elif self.recu and verdict.etat != "juste" and self.recu.split() != ligne.lue.split():
            vue, ancien = self.recu, q.juger_json(self.recu)
        else:
            return
        constat = ligne.doute or f"sa cellule donne maintenant « {ligne.lue[:200] or '...'} »"
        ligne.doute = f"{_enregistree(vue, ancien)} ; {constat}"
        ligne.lue = vue

    def _reserve(self, etat: str) -> str:
        match etat:
            case "illisible":
                return "réponse illisible"
            case "faux":
                return self.soupcon
            case "vide":
                return self.soupcon or self.ebauche
        return ""


def _ecritures(valeurs: list[ReponseJson]) -> set[str]:
    return {json.dumps(valeur, sort_keys=True) for valeur in valeurs}


def _enregistree(vue: str, verdict: Verdict) -> str:
    avis = {"juste": ", qui est juste", "faux": ", qui est faux"}.get(verdict.etat, "")
    return f"le notebook a enregistré « {vue[:200]} »{avis}"


def _issue(verdict: Verdict) -> tuple[str, float]:
    return verdict.etat, verdict.credit


def examiner(copie: Copie, reexecuter: bool) -> dict[str, Reponse]:
    """Ce que disent, sans rien exécuter, les cellules qui répondent à chaque question."""
    reponses = {id: _examiner(copie, id, reexecuter) for id in copie.sujet.postes}
    # Toute phrase peut passer pour une rédaction : les autres questions se servent d'abord.
    for id, r in sorted(reponses.items(), key=lambda paire: isinstance(paire[1].question, Libre)):
        if copie.places[id] and all(sautee(r.question, x) for x in r.valeurs) and copie.ajouts:
            _chercher_ailleurs(r, copie, id)
    return reponses


def _examiner(copie: Copie, id: str, reexecuter: bool) -> Reponse:
    reponse = Reponse(copie.sujet.question(id, copie.numero))
    if not copie.places[id]:
        reponse.doute = "ni cellule de réponse, ni réponse enregistrée"
        return reponse
    for cellule in copie.places[id]:
        enregistres = [e for e in copie.enregistrements[cellule.rang] if e.question == id]
        if _intacte(copie, cellule, id):
            _noter_l_effacee(reponse, copie, enregistres)
        else:
            _lire_la_cellule(reponse, copie, cellule, enregistres, reexecuter)
    return reponse


def _noter_l_effacee(reponse: Reponse, copie: Copie, enregistres: list[Enregistrement]) -> None:
    """Une cellule revenue à `...` sous une réponse qui valait des points : une fausse manœuvre ?"""
    q = reponse.question
    for e in enregistres:
        sien = e.numero == copie.numero and e not in copie.reperes.enregistrements
        if sien and not est_vide(e.valeur):
            verdict = q.juger_json(e.valeur)
            if verdict.credit or verdict.etat == "à lire":
                reponse.ebauche = (
                    f"{_enregistree(q.montrer(e.valeur), verdict)} ; sa cellule est vide"
                )


def _lire_la_cellule(
    reponse: Reponse,
    copie: Copie,
    cellule: Cellule,
    enregistres: list[Enregistrement],
    reexecuter: bool,
) -> None:
    q = reponse.question
    reponse.sources.append(cellule.source)
    for e in enregistres:
        if (cause := copie.etranger(e)) and e.valeur is not None:
            reponse.doute, reponse.sous_un_autre_numero = f"réponse {cause}", True
        elif cause:
            reponse.soupcon = f"réponse fausse, dans une cellule {cause}"
    if cellule.rang not in copie.partagees and (litteral := lire_litteral(cellule.source)):
        reponse.valeurs.append(q.en_json(litteral[0]))
        reponse.calcul = [cellule.source]
        if litteral[0] is ... and arbre_syntaxique(cellule.source) is None:  # « reponse = »
            _noter_l_effacee(reponse, copie, enregistres)
        return
    attendue = copie.sujet.postes[q.id].cellule.source
    if "reponse" in noms(cellule.source).lus - noms(attendue).lus:
        reponse.soupcon = "sa cellule vérifie « reponse » sans lui donner de valeur"
    amont = copie.amont(cellule)
    reponse.calcul = [c.source for c in (*amont, cellule)]
    frais = [e for e in enregistres if _frais(copie, cellule, amont, e)]
    reponse.valeurs += [e.valeur for e in frais]
    ajoute = _instructions(cellule.source) - _instructions(attendue) - _instructions(q.amorce)
    if ajoute and (not frais or est_vide(frais[-1].valeur)):
        reponse.ebauche = "sa cellule contient du code, mais « reponse » reste vide"
    if frais:
        if reexecuter or _redefinie(copie, cellule, amont, frais[-1]):
            reponse.a_reexecuter.append(cellule)
    elif amont or _instructions(cellule.source) != _instructions(attendue):  # hors commentaires
        reponse.a_reexecuter.append(cellule)
        if not enregistres:
            reponse.recu = copie.recu(cellule)
        elif _amont_change(copie, cellule, enregistres[-1]):
            reponse.ancienne = enregistres[-1].valeur


def _chercher_ailleurs(reponse: Reponse, copie: Copie, id: str) -> None:
    q, cellules = reponse.question, copie.carnet["cells"]
    voisines = {
        r: reponse_egaree.proposition(cellules[r]) for r in copie.voisines(copie.places[id][0])
    }
    if all(map(est_vide, reponse.valeurs)):
        reponse.sources += filter(None, voisines.values())
    libres = (rang for rang in voisines if voisines[rang] and rang not in copie.citees)
    rang = next((r for r in libres if reponse_egaree.se_lit(cellules[r], q)), None)
    if rang is not None:
        ecrit, constat = voisines[rang], "une cellule voisine en propose peut-être une"
    elif not reponse.ebauche and (rang := reponse_egaree.chercher(copie, id, q)) is not None:
        ecrit, constat = copie.ajouts[rang], "elle semble écrite ailleurs"
        reponse.ailleurs = ecrit
    else:
        return
    copie.citees.add(rang)
    reponse.ebauche = f"réponse vide, mais {constat} (« {' '.join(ecrit.split())[:80]} »)"


@lru_cache(maxsize=1024)
def _instructions(source: str) -> set[str]:
    """Le code d'une cellule, sans sa mise en forme ni ce qu'on trouve dans toutes."""
    arbre = arbre_syntaxique(source)
    if arbre is None:
        return {source}
    return {i for i in map(ast.unparse, arbre.body) if not _ROUTINE.fullmatch(i)}


def _intacte(copie: Copie, cellule: Cellule, id: str) -> bool:
    poste = copie.sujet.postes[id]
    if poste.resolue or cellule.empreinte != poste.cellule.empreinte:
        return False
    return all(c.empreinte in copie.reperes.empreintes for c in copie.amont(cellule))


def _frais(copie: Copie, cellule: Cellule, amont: list[Cellule], e: Enregistrement) -> bool:
    """Tout le code qui a produit la valeur est encore dans la copie, et s'est exécuté en entier."""
    if e.cellule != cellule.empreinte:
        return False
    if not e.amont:
        return not amont
    return e.amont <= {c.empreinte for c in copie.cellules if not c.en_erreur}


def _amont_change(copie: Copie, cellule: Cellule, e: Enregistrement) -> bool:
    """Une valeur périmée sans que l'étudiant l'ait voulu : son brouillon a resservi, ou disparu."""
    perimee = e.cellule == cellule.empreinte or not e.amont <= copie.rangs.keys()
    return perimee and not est_vide(e.valeur) and not copie.etranger(e)


def _redefinie(copie: Copie, cellule: Cellule, amont: list[Cellule], e: Enregistrement) -> bool:
    """Une cellule s'est glissée entre la réponse et ce qu'elle lisait : la valeur a pu changer."""
    en_place = all(copie.rangs[empreinte] < cellule.rang for empreinte in e.amont)
    return en_place and not {c.empreinte for c in amont} <= e.amont
