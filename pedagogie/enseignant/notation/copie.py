"""Une copie, lue sans l'exécuter : son numéro, et les cellules qui répondent à chaque question."""

import builtins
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
from ...exercices.reponses.dependances import amont, noms
from ...exercices.reponses.format_json import ReponseJson
from ..devoir.cellule_du_numero import est_un_entete, lire_entetes
from ..devoir.sujet import Sujet

FACULTATIF = "facultatif"  # une étiquette de cellule
CELLULES_MAX = 2_000
ANCIENS_MAX = 10
VALEUR_MAX = 500_000  # caractères de JSON
_EXERCICE = re.compile(r"""\bexercice\(\s*["']([^"'\n]+)""")
_AFFECTATION = re.compile(r"\breponse *=")
_POSE = re.compile(r"\b(exercice|question)\([^#]*")  # ses points ne sont pas une réponse
_PREDEFINIS = frozenset(dir(builtins))
_RECU = re.compile(r"Réponse enregistrée\s*:\s*(.+)", re.S)
_REMPLACE = re.compile(r"Il remplace le numéro ([\w.-]+),")
_DESTINATAIRE = re.compile(r"\b(\w+)\.verifier\b")


class HorsSujet(Refus):
    """Un notebook lisible, mais où rien ne répond à ce sujet."""


@dataclass(frozen=True)
class Enregistrement:
    """Ce que `verifier` a laissé dans la sortie d'une cellule : voir `docs/formats.md`."""

    question: str
    valeur: ReponseJson
    numero: str | None
    tirage: Any
    cellule: str
    amont: frozenset[str]
    anciens: tuple[str, ...]


def _lire(donnees: Any) -> Enregistrement | None:
    """Un enregistrement mal formé compte comme absent : la cellule sera lue ou réexécutée."""
    match donnees:
        case {"version": int(v), "question": str(id), "cellule": str(cellule), "valeur": valeur}:
            amont, anciens = donnees.get("amont", []), donnees.get("anciens", [])
            if v > VERSION or not isinstance(amont, list) or not isinstance(anciens, list):
                return None
            if isinstance(valeur, list | dict | str) and len(json.dumps(valeur)) > VALEUR_MAX:
                return None
            numero, tirage = lire_numero(donnees.get("numero")), donnees.get("tirage")
            lues, remplaces = frozenset(map(str, amont)), tuple(map(str, anciens))
            return Enregistrement(id, valeur, numero, tirage, cellule, lues, remplaces)
    return None


def bareme(sujet: Sujet) -> dict[str, float]:
    """Les points de chaque question. Celle dont la cellule de réponse est facultative vaut zéro."""
    points = sujet.bareme
    for id, poste in sujet.postes.items():
        match sujet.carnet["cells"][poste.cellule.rang]:
            case {"metadata": {"tags": list(etiquettes)}} if FACULTATIF in etiquettes:
                points[id] = 0
    if not sum(points.values()):
        raise Refus(f"Toutes les questions de « {sujet.chemin} » sont facultatives.")
    return points


class Reperes:
    """Ce qui, dans le sujet, permet de reconnaître une cellule de réponse."""

    def __init__(self, sujet: Sujet) -> None:
        self.sujet = sujet
        self.cellules = cellules(sujet.carnet)
        self.empreintes = {cellule.empreinte for cellule in self.cellules}
        self.enregistrements = [
            e for c in self.cellules for e in map(_lire, c.enregistrements) if e
        ]
        self.bareme = bareme(sujet)
        self.textes = {texte(cellule) for cellule in sujet.carnet["cells"]}
        self.lignes = {ligne.strip() for source in self.textes for ligne in source.splitlines()}
        self.ids = {str(cellule["id"]) for cellule in sujet.carnet["cells"] if "id" in cellule}
        sources = {id: poste.cellule.source for id, poste in sujet.postes.items()}
        appels = [
            (nom, id)
            for id, source in sources.items()
            if not _EXERCICE.search(source)
            for nom in set(_DESTINATAIRE.findall(source))
        ]
        emplois = Counter(nom for nom, _ in appels)
        self.par_nom = {nom: id for nom, id in appels if emplois[nom] == 1}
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
        self.enregistrements = {
            c.rang: [*filter(None, map(_lire, c.enregistrements))] for c in self.cellules
        }
        self.places = defaultdict[str, list[Cellule]](list)
        self.partagees: set[int] = set()  # les cellules qui répondent à plusieurs questions
        self._repartir()
        if not self.places.keys() & self.sujet.postes.keys():
            raise HorsSujet("le notebook ne contient aucune question de ce sujet")
        self.remarques: list[str] = []
        self.citees: set[int] = set()  # les cellules où une réponse vide est peut-être écrite
        self.numero = self._identifier() if self.sujet.tirage else None

    @cached_property
    def rangs(self) -> dict[str, int]:
        """Où se trouve d'abord chaque texte de cellule, d'après son empreinte."""
        return {cellule.empreinte: cellule.rang for cellule in reversed(self.cellules)}

    def _repartir(self) -> None:
        """Par son enregistrement, sinon par la question qu'elle nomme, sinon par son id."""
        dernier: list[str] = []  # la question que désigne `ex`
        for c in self.cellules:
            nommes, objets = _EXERCICE.findall(c.source), _DESTINATAIRE.findall(c.source)
            propres = [self.reperes.par_nom[nom] for nom in objets if nom in self.reperes.par_nom]
            dernier = nommes[-1:] or dernier
            ids = [e.question for e in self.enregistrements[c.rang] if e.cellule == c.empreinte]
            ids = ids or (nommes if objets or _AFFECTATION.search(c.source) else []) + propres
            ids = ids or self.reperes.par_id.get(c.id) or (dernier if "ex" in objets else [])
            for id in set(ids):
                self.places[id].append(c)
            if len(set(ids)) > 1:
                self.partagees.add(c.rang)

    def amont(self, cellule: Cellule) -> list[Cellule]:
        """Les cellules que celle-ci lirait, si l'on exécutait tout dans l'ordre."""
        if noms(cellule.source).lus <= _PREDEFINIS:
            return []
        avant = [c for c in self.cellules if c.rang < cellule.rang]
        return [avant[i] for i in amont([c.source for c in avant], cellule.source)]

    def voisines(self, cellule: Cellule) -> Iterator[int]:
        """Les rangs des cellules que l'étudiant a ajoutées juste au-dessus ou au-dessous."""
        reponses = {c.rang for places in self.places.values() for c in places}
        toutes, reperes = self.carnet["cells"], self.reperes
        for rangs in (reversed(range(cellule.rang)), range(cellule.rang + 1, len(toutes))):
            for rang in rangs:
                voisine = toutes[rang]
                du_sujet = texte(voisine) in reperes.textes or str(voisine.get("id")) in reperes.ids
                if (
                    rang in reponses
                    or (du_sujet and texte(voisine))
                    or _POSE.search(texte(voisine))
                ):
                    break
                yield rang

    def rangs_proches(self, id: str) -> list[int]:
        """Les rangs de l'énoncé d'une question, de sa cellule de réponse et de leurs voisines."""
        siennes = self.places[id] + [c for c in self.cellules if f'"{id}"' in c.source]
        rangs = {rang for c in siennes for rang in (c.rang, *self.voisines(c))}
        autres = [c for autre, places in self.places.items() if autre != id for c in places]
        return sorted(rangs - {c.rang for autre in autres for c in (autre, *self.amont(autre))})

    @cached_property
    def ajouts(self) -> dict[int, str]:
        """Par rang de cellule, les lignes qui ne viennent pas du sujet."""
        ajouts, du_sujet = {}, self.reperes.lignes
        for rang, source in enumerate(map(texte, self.carnet["cells"])):
            if source not in self.reperes.textes:
                lignes = (
                    _POSE.sub("", x) for x in source.splitlines() if x.strip() not in du_sujet
                )
                ajouts[rang] = "\n".join(lignes).strip()
        return {rang: ajout for rang, ajout in ajouts.items() if ajout}

    @cached_property
    def a_ses_ids(self) -> bool:
        """Certains éditeurs changent les identifiants de toutes les cellules."""
        return any(cellule.id in self.reperes.ids for cellule in self.cellules)

    def recu(self, cellule: Cellule) -> str:
        """La réponse, telle que le notebook l'a confirmée en toutes lettres."""
        sorties = self.carnet["cells"][cellule.rang].get("outputs")
        for sortie in reversed(sorties) if isinstance(sorties, list) else []:
            match sortie:
                case {"data": {"text/plain": ecrit}} | {"text": ecrit}:
                    if recu := _RECU.search(texte({"source": ecrit})):
                        return recu[1].strip()
        return ""

    def _identifier(self) -> str:
        entetes = lire_entetes(self.cellules)
        if autres := {e.tirage for e in entetes if e.tirage} - {self.sujet.tirage}:
            graine, table = min(autres)
            raise Refus(f"la copie vient d'un autre sujet (graine {graine}, table {table})")
        saisis = [entete.numero for entete in entetes if entete.numero]
        if not saisis:
            saisis = [e.numero for tous in self.enregistrements.values() for e in tous if e.numero]
            self.remarques.append("Numéro effacé de la copie : il est repris de ses réponses.")
        if not (numeros := {cle_du_numero(numero): numero for numero in saisis}):
            raise Refus("le numéro d'étudiant manque")
        if len(numeros) > 1:
            raise Refus(f"la copie porte plusieurs numéros : {citer(numeros.values())}")
        return saisis[0]

    def anciens_numeros(self) -> list[str]:
        """Les autres numéros dont ses réponses, ou la sortie de son en-tête, gardent la trace."""
        enregistres = (e for tous in self.enregistrements.values() for e in tous)
        siens = (e for e in enregistres if e not in self.reperes.enregistrements)
        traces = [numero for e in siens for numero in (e.numero, *e.anciens)]
        for entete in (c for c in self.cellules if est_un_entete(c.source)):
            traces += _REMPLACE.findall(str(self.carnet["cells"][entete.rang].get("outputs")))
        lus = filter(None, map(lire_numero, dict.fromkeys(traces)))
        numeros = {cle_du_numero(numero): numero for numero in lus}
        numeros.pop(cle_du_numero(self.numero or ""), None)
        return [*numeros.values()][-ANCIENS_MAX:]

    def etranger(self, e: Enregistrement) -> str:
        """Pourquoi cet enregistrement a été écrit devant d'autres chiffres ; rien, sinon."""
        if not self.sujet.tirage or not self.numero or not self.sujet.postes[e.question].tiree:
            return ""
        if e.numero is None or cle_du_numero(e.numero) != cle_du_numero(self.numero):
            return f"enregistrée sous un autre numéro ({e.numero or 'aucun'})"
        return "" if e.tirage == list(self.sujet.tirage) else "enregistrée sous une autre graine"
