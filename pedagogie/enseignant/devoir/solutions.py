"""Le corrigé d'un sujet : ses cellules de réponse remplies et expliquées."""

import ast
from copy import deepcopy

from ..._entrees.refus import Refus
from ...affichage.rendu import rendre
from ...cours.carnet import Carnet, cellule_de_texte, texte
from ...cours.installation import est_l_installation
from ...exercices.question import Question
from ...exercices.reponses.dependances import arbre_syntaxique
from .cellule_du_numero import inscrire_le_numero
from .sujet import MARQUE_DU_CORRIGE, Sujet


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
        contenu[rang]["source"] = f"{MARQUE_DU_CORRIGE}\n{_remplir(contenu[rang]['source'], q)}"
        if q.corrige:
            explication = str(rendre("enseignant/devoir/corrige.html", q=q))
            contenu.insert(rang + 1, cellule_de_texte(f"corrige-{n}", explication))
    # Qui écrit un corrigé a déjà le cours : rien n'est à installer.
    carnet["cells"] = [cellule for cellule in contenu if not est_l_installation(cellule)]
    carnet["metadata"] = {**carnet.get("metadata", {}), "pedagogie": {"corrige": True}}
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
