"""Corriger tous les rendus. Aucune copie, si abîmée soit-elle, n'arrête les autres."""

import os
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from hashlib import sha256

from ..._entrees.refus import Refus, citer
from ...affichage.francais import accorder
from ...exercices.parcours.devoir import cle_du_numero
from ..devoir.sujet import Sujet
from .bac_a_sable import BacASable, Rejeu
from .bulletin import Bulletin, Ligne
from .copie import Copie, HorsSujet, Reperes
from .rendus import Rendu
from .reponses import Reponse, examiner


@dataclass
class _Examen:
    """Un notebook lu, et sa réexécution s'il en faut une."""

    nom: str
    numero: str | None
    remarques: list[str]
    reponses: dict[str, Reponse]
    rejeu: Future[Rejeu] | None

    def juger(self) -> dict[str, Ligne]:
        if self.rejeu:
            for reponse in self.reponses.values():
                reponse.completer(self.rejeu.result())
        return {id: reponse.juger() for id, reponse in self.reponses.items()}


@dataclass
class _Dossier:
    bulletin: Bulletin
    examens: list[_Examen] = field(default_factory=list)


def corriger(
    rendus: list[Rendu], sujet: Sujet, bac: BacASable, reexecuter: bool, avancer: Callable[[], None]
) -> list[Bulletin]:
    """Un bulletin par rendu ; `avancer` est appelé après chacun."""
    reperes, dossiers = Reperes(sujet), []
    ouvriers = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))

    def lire(nom: str, octets: bytes) -> _Examen:
        copie = Copie(octets, reperes)
        reponses = {id: examiner(copie, id, reexecuter) for id in sujet.postes}
        dernier = max((c.rang for r in reponses.values() for c in r.a_rejouer), default=-1)
        code = {c.rang: c.source for c in copie.cellules if reexecuter or c.rang <= dernier}
        rejeu = ouvriers.submit(bac.rejouer, code) if code else None
        return _Examen(nom, copie.numero, copie.remarques, reponses, rejeu)

    try:
        for rendu in rendus:
            bulletin = Bulletin(rendu.cle, rendu.etudiant, rendu.participant, sujet.bareme)
            dossier = _ouvrir(rendu, bulletin, lire)
            dossiers.append(dossier)
            if not any(examen.rejeu for examen in dossier.examens):
                _conclure(dossier)
                avancer()
        for dossier in dossiers:
            if dossier.examens:
                _conclure(dossier)
                avancer()
    finally:
        ouvriers.shutdown(wait=False, cancel_futures=True)
    bulletins = [dossier.bulletin for dossier in dossiers]
    _signaler_les_doublons(bulletins)
    return bulletins


def _ouvrir(rendu: Rendu, bulletin: Bulletin, lire: Callable[[str, bytes], _Examen]) -> _Dossier:
    dossier, condense, ecartes = _Dossier(bulletin), sha256(), list[str]()
    for fichier in [f for f in rendu.fichiers if f.est_un_notebook] or rendu.fichiers:
        octets = b""
        try:
            dossier.examens.append(lire(fichier.nom, octets := fichier.lire()))
            continue
        except Refus as refus:
            annexe = isinstance(refus, HorsSujet) or not fichier.est_un_notebook
            cause = str(refus).rstrip(".")
        except Exception as panne:  # une copie ne doit jamais arrêter le lot
            annexe, cause = False, f"sa lecture a échoué ({type(panne).__name__})"
        condense.update(octets)
        bulletin.contenu = condense.hexdigest()
        (ecartes if annexe else bulletin.doutes).append(f"{citer([fichier.nom])} : {cause}.")
    (bulletin.notes if dossier.examens else bulletin.doutes).extend(ecartes[:5])
    return dossier


def _conclure(dossier: _Dossier) -> None:
    """De plusieurs notebooks, les vierges sont écartés ; les autres doivent dire la même chose."""
    b, juges = dossier.bulletin, []
    try:
        juges = [(examen, examen.juger()) for examen in dossier.examens]
    except Exception as panne:  # une copie ne doit jamais arrêter le lot
        b.doutes.append(f"Sa correction a échoué ({type(panne).__name__}).")
    dossier.examens = []
    if not juges:
        return
    remplis = [(e, lignes) for e, lignes in juges if {x.etat for x in lignes.values()} != {"vide"}]
    examen, lignes = (remplis or juges)[0]
    b.numero = examen.numero
    versions = {(e.numero, *((x.lue, x.etat) for x in lignes.values())) for e, lignes in remplis}
    if len(versions) > 1:
        b.doutes.append(f"Plusieurs notebooks différents : {citer(e.nom for e, _ in remplis)}.")
        b.contenu += "".join(x.empreinte for _, lignes in remplis for x in lignes.values())
        return
    b.lignes = lignes
    b.notes += examen.remarques
    if len(juges) > 1:
        b.notes.append(f"Plusieurs notebooks rendus : {citer([examen.nom])} est noté.")
    if not remplis:
        b.notes.append("Aucune réponse : le notebook a-t-il été enregistré avant d'être rendu ?")


def _signaler_les_doublons(bulletins: list[Bulletin]) -> None:
    par_numero = defaultdict[str, list[Bulletin]](list)
    for b in bulletins:
        if b.numero:
            par_numero[cle_du_numero(b.numero)].append(b)
    for groupe in (groupe for groupe in par_numero.values() if len(groupe) > 1):
        copies = accorder(len(groupe), "copie", "copies")
        remarque = f"Même numéro sur {copies} : {citer((b.etudiant for b in groupe), 5)}."
        for b in groupe:
            b.notes.append(remarque)
