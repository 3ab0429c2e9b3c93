"""Un étudiant fictif, qui remplit sa copie devant un vrai noyau Jupyter, sans navigateur."""

import json
from contextlib import contextmanager
from copy import deepcopy
from itertools import count

from jupyter_client.manager import KernelManager

from pedagogie.cours.carnet import cellule_de_code, cellule_de_texte, ecrire_carnet, texte
from pedagogie.cours.noyau import CHIFFREMENT, NoyauDuCours
from pedagogie.enseignant.devoir.cellule_du_numero import inscrire_le_numero

_REDEMARRER = """
from pedagogie.exercices.seance import seance_a_part
get_ipython().seance = None  # referme la précédente
get_ipython().seance = seance_a_part()
get_ipython().seance.__enter__()
get_ipython().reset()
"""
_DEJA_EXECUTES = {}
_SORTIES = {
    "display_data": ("data", "metadata"),
    "execute_result": ("data", "metadata", "execution_count"),
    "stream": ("name", "text"),
    "error": ("ename", "evalue", "traceback"),
}


@contextmanager
def demarrer_un_noyau(dossier):
    gerant = KernelManager(kernel_spec_manager=NoyauDuCours())
    gerant.transport_encryption = CHIFFREMENT
    gerant.start_kernel(cwd=str(dossier), extra_arguments=["--HistoryManager.enabled=False"])
    client = gerant.client()
    try:
        client.start_channels()
        client.wait_for_ready(timeout=180)
        yield client
    finally:
        client.stop_channels()
        gerant.shutdown_kernel(now=True)


class CopieFictive:
    """La copie d'un sujet. Une cellule se désigne par son identifiant, ou celui de sa question."""

    def __init__(self, sujet, numero, noyau=None):
        self.sujet, self.numero, self.noyau = sujet, numero, noyau
        self.carnet = deepcopy(sujet.carnet)
        self.cellules = self.carnet["cells"]
        self._ajouts, self._a_rattraper = count(1), ()
        for cellule in self.code:
            cellule["source"] = inscrire_le_numero(texte(cellule), numero)
        self.effacer()

    @property
    def code(self):
        return [cellule for cellule in self.cellules if cellule["cell_type"] == "code"]

    def __getitem__(self, id):
        if id in self.sujet.postes:
            id = self.sujet.postes[id].cellule.id
        return next(cellule for cellule in self.cellules if cellule["id"] == id)

    def question(self, id):
        return self.sujet.question(id, self.numero)

    def repondre(self, id, code=None):
        """Écrit ce code, ou la solution, dans la cellule de réponse, sans l'exécuter."""
        q, vierge = self.question(id), self.sujet.postes[id].cellule.source
        amorce = q.amorce.strip()
        if amorce not in vierge:  # les premiers sujets n'écrivaient pas r"""
            amorce = amorce.replace('r"""', '"""')
        assert amorce in vierge
        self[id]["source"] = vierge.replace(amorce, code or q.code.strip())
        return self

    def resoudre(self):
        for id in self.sujet.postes:
            self.repondre(id)
        return self

    def inserer(self, source, avant):
        """Ajoute une cellule, et rend son identifiant."""
        cellule = cellule_de_code(f"ajout-{next(self._ajouts)}", source, "ajout")
        self.cellules.insert(self.cellules.index(self[avant]), cellule)
        return cellule["id"]

    def annoter(self, source, avant):
        """Ajoute une cellule de texte."""
        self.cellules.insert(self.cellules.index(self[avant]), cellule_de_texte("note", source))
        return self

    def executer(self, *ids):
        """Exécute ces cellules ; sans en désigner, redémarre le noyau et les exécute toutes.

        Un notebook déjà exécuté reprend ses sorties : le noyau ne le rattrape que s'il le faut.
        """
        if ids:
            if self._a_rattraper:
                self._tout_executer(self._a_rattraper)
            cellules = [self[id] for id in ids]
            resultats = [self._executer(cellule["source"]) for cellule in cellules]
        else:
            cellules = self.code
            self._a_rattraper = sources = tuple(map(texte, cellules))
            if sources not in _DEJA_EXECUTES:
                _DEJA_EXECUTES[sources] = self._tout_executer(sources)
            resultats = deepcopy(_DEJA_EXECUTES[sources])
        for cellule, resultat in zip(cellules, resultats, strict=True):
            cellule.update(resultat)
        return self

    def _tout_executer(self, sources):
        self._a_rattraper = ()
        self.noyau.execute_interactive(_REDEMARRER, silent=True, timeout=180)
        return [self._executer(source) for source in sources]

    def _executer(self, source):
        messages = []
        fin = self.noyau.execute_interactive(
            source, output_hook=messages.append, stop_on_error=False, timeout=180
        )
        sorties = [
            {"output_type": sorte, **{nom: m["content"][nom] for nom in _SORTIES[sorte]}}
            for m in messages
            if (sorte := m["msg_type"]) in _SORTIES
        ]
        return {"execution_count": fin["content"].get("execution_count"), "outputs": sorties}

    def effacer(self):
        for cellule in self.code:
            cellule.update(outputs=[], execution_count=None)
        return self

    def __bytes__(self):
        return json.dumps(self.carnet, ensure_ascii=False).encode()

    def enregistrer(self, chemin):
        ecrire_carnet(self.carnet, chemin)
        return chemin
