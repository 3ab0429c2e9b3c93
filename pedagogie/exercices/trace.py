"""La trace d'une réponse, que `verifier` laisse dans la sortie de sa cellule."""

from hashlib import sha256
from typing import Any

from .releve import Releve

MIME = "application/vnd.pedagogie.reponse+json"
VERSION = 1


def empreinte(source: str) -> str:
    """Le condensé du code d'une cellule."""
    return sha256(source.strip().encode(errors="replace")).hexdigest()[:16]


def tracer(shell: Any, question: str, numero: str | None, valeur: Releve) -> dict[str, Any]:
    """La trace de la réponse que vérifie la cellule en cours."""
    source = shell.get_parent()["content"]["code"] if hasattr(shell, "get_parent") else ""
    return {
        "version": VERSION,
        "question": question,
        "numero": numero,
        "cellule": empreinte(source),
        "valeur": valeur,
    }
