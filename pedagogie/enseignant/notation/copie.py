"""Une copie, lue sans l'exécuter : son numéro, et les cellules qui répondent à chaque question."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..._entrees.refus import Refus, citer
from ...cours.carnet import Cellule, cellules, lire_carnet, texte
from ...exercices.enregistrement import VERSION
from ...exercices.parcours.devoir import cle_du_numero, lire_numero
from ...exercices.reponses.format_json import ReponseJson
from ..devoir.cellule_du_numero import lire_entetes
from ..devoir.sujet import Sujet

CELLULES_MAX = 2_000
RELEVE_MAX = 500_000  # caractères de JSON
_EXERCICE = re.compile(r"""\bexercice\(\s*["']([^"'\n]+)""")
_AFFECTATION = re.compile(r"\breponse *=")
_DESTINATAIRE = re.compile(r"\b(\w+)\.verifier\b")


class HorsSujet(Refus):
    """Un notebook lisible, mais où rien ne répond à ce sujet."""


@dataclass(frozen=True)
class Trace:
    question: str
    valeur: ReponseJson
    numero: str | None
    tirage: Any
    cellule: str
    amont: frozenset[str]


def lire_trace(donnees: Any) -> Trace | None:
    """Une trace mal formée compte comme absente : la cellule sera lue ou réexécutée."""
    match donnees:
        case {"version": int(v), "question": str(id), "cellule": str(cellule), "valeur": valeur}:
            amont = donnees.get("amont", [])
            if v > VERSION or not isinstance(amont, list):
                return None
            if isinstance(valeur, list | dict | str) and len(json.dumps(valeur)) > RELEVE_MAX:
                return None
            numero, tirage = lire_numero(donnees.get("numero")), donnees.get("tirage")
            return Trace(id, valeur, numero, tirage, cellule, frozenset(map(str, amont)))
    return None


class Reperes:
    """Ce qui, dans le sujet, permet de reconnaître une cellule de réponse."""

    def __init__(self, sujet: Sujet) -> None:
        self.sujet = sujet
        self.empreintes = {cellule.empreinte for cellule in cellules(sujet.carnet)}
        self.textes = {texte(cellule) for cellule in sujet.carnet["cells"]}
        self.ids = {str(cellule["id"]) for cellule in sujet.carnet["cells"] if "id" in cellule}
        sources = {id: poste.cellule.source for id, poste in sujet.postes.items()}
        noms = [
            (nom, id)
            for id, source in sources.items()
            if not _EXERCICE.search(source)
            for nom in set(_DESTINATAIRE.findall(source))
        ]
        emplois = Counter(nom for nom, _ in noms)
        self.par_nom = {nom: id for nom, id in noms if emplois[nom] == 1}
        self.par_id = defaultdict[str, list[str]](list)
        for id, poste in sujet.postes.items():
            if poste.cellule.id != "None":
                self.par_id[poste.cellule.id].append(id)


class Copie:
    def __init__(self, octets: bytes, reperes: Reperes) -> None:
        self.reperes, self.sujet = reperes, reperes.sujet
        self.carnet = lire_carnet(octets)
        if len(self.carnet["cells"]) > CELLULES_MAX:
            raise Refus(f"le notebook a plus de {CELLULES_MAX} cellules")
        self.cellules = cellules(self.carnet)
        self.traces = {c.rang: [*filter(None, map(lire_trace, c.traces))] for c in self.cellules}
        self.places = defaultdict[str, list[Cellule]](list)
        self.partagees: set[int] = set()  # les cellules qui répondent à plusieurs questions
        self._repartir()
        if not self.places.keys() & self.sujet.postes.keys():
            raise HorsSujet("le notebook ne contient aucune question de ce sujet")
        self.remarques: list[str] = []
        self.numero = self._identifier() if self.sujet.tirage else None

    @cached_property
    def rangs(self) -> dict[str, int]:
        """Où se trouve d'abord chaque texte de cellule, d'après son empreinte."""
        return {cellule.empreinte: cellule.rang for cellule in reversed(self.cellules)}

    def _repartir(self) -> None:
        """Par sa trace, sinon par la question qu'elle nomme, sinon par son identifiant."""
        dernier: list[str] = []  # la question que désigne `ex`
        for c in self.cellules:
            nommes, noms = _EXERCICE.findall(c.source), _DESTINATAIRE.findall(c.source)
            propres = [self.reperes.par_nom[nom] for nom in noms if nom in self.reperes.par_nom]
            dernier = nommes[-1:] or dernier
            ids = [t.question for t in self.traces[c.rang] if t.cellule == c.empreinte]
            ids = ids or (nommes if noms or _AFFECTATION.search(c.source) else []) + propres
            ids = ids or self.reperes.par_id.get(c.id) or (dernier if "ex" in noms else [])
            for id in set(ids):
                self.places[id].append(c)
            if len(set(ids)) > 1:
                self.partagees.add(c.rang)

    def voisines(self, cellule: Cellule) -> Iterator[dict[str, Any]]:
        """Les cellules que l'étudiant a ajoutées juste au-dessus ou au-dessous de celle-ci."""
        reponses = {c.rang for places in self.places.values() for c in places}
        toutes, reperes = self.carnet["cells"], self.reperes
        for rangs in (reversed(range(cellule.rang)), range(cellule.rang + 1, len(toutes))):
            for rang in rangs:
                voisine = toutes[rang]
                du_sujet = texte(voisine) in reperes.textes or str(voisine.get("id")) in reperes.ids
                if rang in reponses or (du_sujet and texte(voisine)):
                    break
                yield voisine

    def _identifier(self) -> str:
        entetes = lire_entetes(self.cellules)
        if autres := {e.tirage for e in entetes if e.tirage} - {self.sujet.tirage}:
            graine, table = min(autres)
            raise Refus(f"la copie vient d'un autre sujet (graine {graine}, table {table})")
        saisis = [entete.numero for entete in entetes if entete.numero]
        if not saisis:
            saisis = [t.numero for traces in self.traces.values() for t in traces if t.numero]
            self.remarques.append("Numéro effacé de la copie : il est repris de ses réponses.")
        if not (numeros := {cle_du_numero(numero): numero for numero in saisis}):
            raise Refus("le numéro d'étudiant manque")
        if len(numeros) > 1:
            raise Refus(f"la copie porte plusieurs numéros : {citer(numeros.values())}")
        return saisis[0]

    def etrangere(self, trace: Trace) -> str:
        """Pourquoi cette trace a été écrite devant d'autres chiffres ; rien, sinon."""
        if not self.sujet.tirage or not self.numero or not self.sujet.postes[trace.question].tiree:
            return ""
        if trace.numero is None or cle_du_numero(trace.numero) != cle_du_numero(self.numero):
            return f"enregistrée sous un autre numéro ({trace.numero or 'aucun'})"
        return (
            "" if trace.tirage == list(self.sujet.tirage) else "enregistrée sous une autre graine"
        )
