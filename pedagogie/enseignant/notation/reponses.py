"""Ce qu'une copie répond à une question : les règles du tableau de `docs/noter.md`."""

import ast
import builtins
import json
import re
from dataclasses import dataclass, field
from typing import Any

from ...cours.carnet import Cellule, texte
from ...exercices.question import Question
from ...exercices.reponses.dependances import amont, arbre_syntaxique, noms
from ...exercices.reponses.format_json import ReponseJson, est_vide
from .bac_a_sable import Rejeu
from .bulletin import Ligne
from .copie import Copie, Trace
from .litteral import lire_litteral

_PREDEFINIS = frozenset(dir(builtins))
_ROUTINE = re.compile(r"\w+ = [\w.]*exercice\(.*\)|\w+\.(indice|solution|verifier)\((reponse)?\)")
# Ces pannes d'une fonction peuvent tenir au bac à sable, ou à l'ordre des cellules.
_PANNES_DU_LIEU = "NameError", "ImportError", "ModuleNotFoundError", "FileNotFoundError", "EOFError"


@dataclass
class Reponse:
    """Ce qu'on sait d'une réponse, avant puis après la réexécution de sa copie."""

    question: Question
    sources: list[str] = field(default_factory=list)
    valeurs: list[ReponseJson] = field(default_factory=list)
    a_rejouer: list[Cellule] = field(default_factory=list)
    doute: str = ""
    soupcon: str = ""  # devient un doute si la réponse n'est pas juste
    ebauche: str = ""  # devient un doute si elle est vide

    def completer(self, rejeu: Rejeu) -> None:
        for cellule in self.a_rejouer:
            valeurs = [v for id, v in rejeu.valeurs.get(cellule.rang, []) if id == self.question.id]
            self.valeurs += valeurs
            if not valeurs:
                panne = rejeu.pannes.get(cellule.rang, "n'enregistre aucune réponse")
                self.doute = self.doute or rejeu.echec or f"réexécutée, sa cellule {panne}"
            elif avant := [rang for rang in rejeu.pannes if rang < cellule.rang]:
                panne = rejeu.pannes[avant[0]]
                self.soupcon = f"fausse à la réexécution, où la cellule {avant[0] + 1} {panne}"
            elif pannes := [p for p in _PANNES_DU_LIEU if f"'panne': '{p}'" in repr(valeurs)]:
                self.soupcon = f"fausse à la réexécution, où sa fonction échoue ({pannes[0]})"

    def juger(self) -> Ligne:
        q, source = self.question, "\n\n".join(dict.fromkeys(self.sources))
        try:
            valeurs = [valeur for valeur in self.valeurs if not est_vide(valeur)] or [None]
            verdicts = [q.juger_json(valeur) for valeur in valeurs]
            lues = [*dict.fromkeys(map(q.montrer, valeurs))]
            reponse_json = json.dumps(valeurs[0], sort_keys=True)
        except Exception:  # un relevé retouché peut avoir n'importe quelle forme
            return Ligne(q, source, doute="la réponse enregistrée est abîmée")
        verdict, doute = verdicts[0], self.doute
        if not doute and (len(lues) > 1 or len({(v.etat, v.credit) for v in verdicts}) > 1):
            doute = "plusieurs réponses différentes"
        if not doute and verdict.etat == "illisible":
            doute = "réponse illisible"
        if not doute and verdict.etat in ("faux", "vide"):
            doute = self.soupcon
        if not doute and verdict.etat == "vide":
            doute = self.ebauche
        lue = "" if valeurs == [None] else " ; ".join(lues[:5])
        return Ligne(q, source, lue, None if doute else verdict, doute, reponse_json)


def examiner(copie: Copie, id: str, reexecuter: bool) -> Reponse:
    """Ce que disent, sans rien exécuter, les cellules qui répondent à cette question."""
    reponse = Reponse(q := copie.sujet.question(id, copie.numero))
    if not copie.places[id]:
        reponse.doute = "ni cellule de réponse, ni réponse enregistrée"
    for cellule in copie.places[id]:
        if _intacte(copie, cellule, id):
            continue
        reponse.sources.append(cellule.source)
        traces = [trace for trace in copie.traces[cellule.rang] if trace.question == id]
        for trace in traces:
            if (cause := copie.etrangere(trace)) and trace.valeur is not None:
                reponse.doute = f"réponse {cause}"
            elif cause:
                reponse.soupcon = f"réponse fausse, dans une cellule {cause}"
        if cellule.rang not in copie.partagees and (litteral := lire_litteral(cellule.source)):
            reponse.valeurs.append(q.en_json(litteral[0]))
            continue
        attendue = copie.sujet.postes[id].cellule.source
        if "reponse" in noms(cellule.source).lus - noms(attendue).lus:
            reponse.soupcon = "sa cellule vérifie « reponse » sans lui donner de valeur"
        fraiches = [trace for trace in traces if _fraiche(copie, cellule, trace)]
        reponse.valeurs += [trace.valeur for trace in fraiches]
        if reexecuter or not fraiches or _redefinie(copie, cellule, fraiches[-1]):
            reponse.a_rejouer.append(cellule)
        vide = not fraiches or est_vide(fraiches[-1].valeur)
        if vide and _instructions(cellule.source) - _instructions(attendue) - _instructions(
            q.amorce
        ):
            reponse.ebauche = "sa cellule contient du code, mais « reponse » reste vide"
    if copie.places[id] and all(map(est_vide, reponse.valeurs)):
        for source in filter(None, map(_proposition, copie.voisines(copie.places[id][0]))):
            reponse.sources.append(source)
            reponse.ebauche = "réponse vide, mais une cellule voisine en propose peut-être une"
    return reponse


def _proposition(cellule: dict[str, Any]) -> str:
    """Son contenu, si c'est du texte, un calcul isolé, ou une affectation à `reponse`."""
    source = texte(cellule).strip()
    if cellule.get("cell_type") != "code" or "reponse" in (n := noms(source)).touches:
        return source
    return source if re.search(r"\d", source) and not n.lus and not n.touches else ""


def _instructions(source: str) -> set[str]:
    """Le code d'une cellule, sans sa mise en forme ni ce qu'on trouve dans toutes."""
    arbre = arbre_syntaxique(source)
    return {i for i in map(ast.unparse, arbre.body if arbre else []) if not _ROUTINE.fullmatch(i)}


def _amont(copie: Copie, cellule: Cellule) -> set[str]:
    """Les empreintes des cellules que celle-ci lirait, si l'on exécutait tout dans l'ordre."""
    if noms(cellule.source).lus <= _PREDEFINIS:
        return set()
    avant = [c for c in copie.cellules if c.rang < cellule.rang]
    return {avant[i].empreinte for i in amont([c.source for c in avant], cellule.source)}


def _intacte(copie: Copie, cellule: Cellule, id: str) -> bool:
    poste = copie.sujet.postes[id]
    if poste.resolue or cellule.empreinte != poste.cellule.empreinte:
        return False
    return _amont(copie, cellule) <= copie.reperes.empreintes


def _fraiche(copie: Copie, cellule: Cellule, trace: Trace) -> bool:
    """Tout le code qui a produit la valeur est encore dans la copie, et s'est exécuté en entier."""
    if trace.cellule != cellule.empreinte:
        return False
    if not trace.amont:
        return not _amont(copie, cellule)
    return trace.amont <= {c.empreinte for c in copie.cellules if not c.en_erreur}


def _redefinie(copie: Copie, cellule: Cellule, trace: Trace) -> bool:
    """Une cellule s'est glissée entre la réponse et ce qu'elle lisait : la valeur a pu changer."""
    en_place = all(copie.rangs[empreinte] < cellule.rang for empreinte in trace.amont)
    return en_place and not _amont(copie, cellule) <= trace.amont
