"""Corriger les rendus. Aucune copie, si abîmée soit-elle, n'arrête les autres."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from hashlib import sha256

from ..._entrees.refus import Refus, citer
from ..devoir.sujet import est_un_corrige
from . import autre_edition, autres_chiffres
from .bac_a_sable import BacASable
from .bulletin import Bulletin, Ecart, Ligne
from .copie import Copie, HorsSujet, Reperes
from .rendus import Rendu
from .repartition import COEURS, repartir
from .reponses import examiner


class _AReexecuter(Exception):
    """Cette copie demande le bac à sable, que ce correcteur n'a pas."""


@dataclass
class _NotebookCorrige:
    nom: str
    numero: str | None
    lignes: dict[str, Ligne]
    ecarts: list[Ecart]
    doutes: list[str]
    remarques: list[str]


@dataclass(frozen=True)
class Correcteur:
    reperes: Reperes
    bac_a_sable: BacASable | None = None
    tout_reexecuter: bool = False

    @contextmanager
    def corriger_tout(self, rendus: list[Rendu]) -> Iterator[Iterator[Bulletin]]:
        """Les bulletins ; ceux des copies qui passent par le bac à sable viennent en dernier."""
        fils = ThreadPoolExecutor(COEURS + 1)  # ils attendent surtout le bac à sable

        def completer(lus: Iterator[Bulletin | None]) -> Iterator[Bulletin]:
            attendus = []
            for rendu, bulletin in zip(rendus, lus, strict=True):
                if bulletin:
                    yield bulletin
                else:
                    attendus.append(fils.submit(self.corriger, rendu))
            yield from (attendu.result() for attendu in attendus)

        try:
            with repartir(self._sans_reexecuter, rendus) as lus:
                yield completer(lus)
        finally:
            fils.shutdown(wait=False, cancel_futures=True)

    def _sans_reexecuter(self, rendu: Rendu) -> Bulletin | None:
        try:
            return None if self.tout_reexecuter else replace(self, bac_a_sable=None).corriger(rendu)
        except _AReexecuter:
            return None

    def corriger(self, rendu: Rendu) -> Bulletin:
        participants = [rendu.participant] if rendu.participant else []
        b = Bulletin(rendu.cle, rendu.etudiant, self.reperes.bareme, participants)
        corriges, condense, ecartes = list[_NotebookCorrige](), sha256(), list[str]()
        for fichier in [f for f in rendu.fichiers if f.est_un_notebook] or rendu.fichiers:
            octets = b""
            try:
                corriges.append(self._corriger_le_notebook(fichier.nom, octets := fichier.lire()))
                continue
            except _AReexecuter:
                raise
            except Refus as refus:
                annexe = isinstance(refus, HorsSujet) or not fichier.est_un_notebook
                cause = str(refus).rstrip(".")
            except Exception as panne:  # une copie ne doit jamais arrêter le lot
                annexe, cause = False, f"sa correction a échoué ({type(panne).__name__})"
            condense.update(octets)
            b.contenu = condense.hexdigest()
            (ecartes if annexe else b.doutes).append(f"{citer([fichier.nom])} : {cause}.")
        (b.notes if corriges else b.doutes).extend(ecartes[:5])
        if corriges:
            _conclure(b, corriges)
        return b

    def _corriger_le_notebook(self, nom: str, octets: bytes) -> _NotebookCorrige:
        copie, tout = Copie(octets, self.reperes), self.tout_reexecuter
        reponses = examiner(copie, tout)
        dernier = max((c.rang for r in reponses.values() for c in r.a_reexecuter), default=-1)
        if code := {c.rang: c.source for c in copie.cellules if tout or c.rang <= dernier}:
            if not self.bac_a_sable:
                raise _AReexecuter
            reexecution = self.bac_a_sable.reexecuter(code)
            for reponse in reponses.values():
                reponse.completer(reexecution)
        lignes = {id: reponse.juger() for id, reponse in reponses.items()}
        doutes = []
        if est_un_corrige(copie.carnet):
            doutes.append("Ce notebook porte la marque d'un corrigé, écrit par « solutions ».")
        autres_chiffres.retenir(copie, reponses, lignes)
        ecarts = [*autre_edition.ecarts(copie)]
        return _NotebookCorrige(nom, copie.numero, lignes, ecarts, doutes, copie.remarques)


def _conclure(b: Bulletin, corriges: list[_NotebookCorrige]) -> None:
    """De plusieurs notebooks, les vierges sont écartés ; les autres doivent dire la même chose."""
    remplis = [c for c in corriges if any(ligne.etat != "vide" for ligne in c.lignes.values())]
    retenu = (remplis or corriges)[0]
    b.numero = retenu.numero
    if len({(c.numero, *((x.lue, x.etat) for x in c.lignes.values())) for c in remplis}) > 1:
        b.doutes.append(f"Plusieurs notebooks différents : {citer(c.nom for c in remplis)}.")
        b.contenu += "".join(x.empreinte for c in remplis for x in c.lignes.values())
        return
    b.lignes, b.ecarts = retenu.lignes, retenu.ecarts
    b.doutes += dict.fromkeys(doute for c in remplis for doute in c.doutes)
    b.notes += retenu.remarques
    if len(corriges) > 1:
        b.notes.append(f"Plusieurs notebooks rendus : {citer([retenu.nom])} est noté.")
    if not remplis:
        b.notes.append("Aucune réponse : le notebook a-t-il été enregistré avant d'être rendu ?")
