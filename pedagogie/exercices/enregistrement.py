"""L'enregistrement d'une réponse, que `verifier` laisse dans la sortie de sa cellule.

Ce format est stocké : `docs/formats.md` le décrit.
"""

from hashlib import sha256
from typing import Any

from .reponses.dependances import amont
from .reponses.format_json import ReponseJson, est_vide
from .seance import SEANCE

MIME = "application/vnd.pedagogie.reponse+json"
VERSION = 1


def empreinte(source: str) -> str:
    """Le condensé du code d'une cellule."""
    return sha256(source.strip().encode(errors="replace")).hexdigest()[:16]


def cellule_en_cours(shell: Any) -> str:
    """Le code de la cellule que le noyau exécute."""
    message = shell.get_parent() if hasattr(shell, "get_parent") else {}
    return str(message.get("content", {}).get("code", ""))


def enregistrer(shell: Any, question: str, valeur: ReponseJson, intacte: str) -> dict[str, Any]:
    """Ce qui est gardé de la réponse de la cellule en cours, qui était `intacte` au départ."""
    source = cellule_en_cours(shell)
    enregistrement = {
        "version": VERSION,
        "question": question,
        "numero": SEANCE.numero,
        "cellule": empreinte(source),
        "valeur": valeur,
    }
    if SEANCE.tirage:
        enregistrement["tirage"] = list(SEANCE.tirage)
    if SEANCE.anciens:
        enregistrement["anciens"] = SEANCE.anciens
    if source.strip() not in ("", intacte) and not est_vide(valeur):
        executees = shell.history_manager.input_hist_raw[:-1]
        if lues := sorted({empreinte(executees[rang]) for rang in amont(executees, source)}):
            enregistrement["amont"] = lues
    return enregistrement
