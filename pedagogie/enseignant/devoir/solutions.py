"""Le corrigé d'un sujet : ses cellules de réponse remplies, expliquées, puis exécutées."""

import ast
from copy import deepcopy

from ..._entrees.refus import Refus
from ...affichage.rendu import rendre
from ...cours.carnet import Carnet, cellule_de_texte, texte
from ...exercices.question import Question
from ...exercices.reponses.dependances import arbre_syntaxique
from .cellule_du_numero import inscrire_le_numero
from .sujet import Sujet

MARQUE = {"corrige": True}


def resoudre(sujet: Sujet, numero: str) -> Carnet:
    """Le sujet résolu pour ce numéro, pas encore exécuté."""
    carnet = deepcopy(sujet.carnet)
    contenu = carnet["cells"]
    for cellule in (c for c in contenu if c.get("cell_type") == "code"):
        cellule.update(
            source=inscrire_le_numero(texte(cellule), numero), outputs=[], execution_count=None
        )
    for n, (id, poste) in reversed(list(enumerate(sujet.postes.items()))):
        q, rang = sujet.question(id, numero), poste.cellule.rang
        contenu[rang]["source"] = _remplir(contenu[rang]["source"], q)
        if q.corrige:
            explication = str(rendre("enseignant/devoir/corrige.html", q=q))
            contenu.insert(rang + 1, cellule_de_texte(f"corrige-{n}", explication))
    carnet["metadata"] = {**carnet.get("metadata", {}), "pedagogie": MARQUE}
    return carnet


def _remplir(source: str, q: Question) -> str:
    """La solution prend la place de l'amorce ou, à défaut, de ce qui est affecté à `reponse`."""
    avant, amorce, apres = source.rpartition(q.amorce.strip())
    if amorce:
        return avant + q.code.strip() + apres
    lignes, arbre = source.strip().splitlines(), arbre_syntaxique(source)
    for instruction in reversed(arbre.body if arbre else []):
        match instruction:
            case ast.Assign([ast.Name("reponse")]):
                lignes[instruction.lineno - 1 : instruction.end_lineno] = [q.code.strip()]
                return "\n".join(lignes)
    raise Refus(f"Dans le sujet, la cellule de réponse de « {q.id} » doit dire « reponse = ... ».")


def executer(carnet: Carnet, sujet: Sujet) -> Carnet:
    """Le notebook avec ses sorties, exécuté dans le dossier du sujet."""
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbformat import from_dict

    from ...cours import figer_les_widgets
    from ...cours.noyau import CHIFFREMENT, NoyauDuCours

    for cellule in carnet["cells"]:
        cellule.update(source=texte(cellule), metadata=cellule.get("metadata", {}))
    notebook = from_dict(carnet)  # type: ignore[no-untyped-call]
    noyau = AsyncKernelManager(kernel_spec_manager=NoyauDuCours())
    noyau.transport_encryption = CHIFFREMENT
    options = {"record_timing": False, "store_widget_state": False, "allow_errors": True}
    client = NotebookClient(notebook, noyau, kernel_name="python3", timeout=None, **options)
    try:
        client.execute(cwd=str(sujet.chemin.parent), cleanup_kc=True)
    except RuntimeError:
        raise Refus(
            "Python s'est arrêté avant la fin du corrigé. Recommencez ; si cela se reproduit, "
            "exécutez le sujet dans JupyterLab pour trouver la cellule en cause."
        ) from None
    figer_les_widgets({"type": "notebook", "content": notebook})
    return dict(notebook)
