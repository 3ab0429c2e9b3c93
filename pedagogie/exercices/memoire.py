"""Ce que le cours retient d'un jour à l'autre : un journal, dans le dossier de travail.

Ce format est stocké : `docs/formats.md` le décrit. On ne fait qu'y ajouter des lignes, si bien que
plusieurs notebooks y écrivent à la fois, et qu'une panne n'abîme que la dernière.
"""

import json
import os
import sys
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

from .verdict import Erreur

VERSION = 1
JOURNAL = Path(".pedagogie", "progres.jsonl")


@dataclass(frozen=True)
class Fait:
    """Un essai de l'étudiant, ou une solution qu'il a lue."""

    question: str
    issue: Literal["juste", "faux", "solution"]
    erreurs: tuple[Erreur, ...] = ()
    empreinte: str = ""  # celle du verdict : deux réponses fausses différentes font deux essais
    evitee: str = ""  # l'erreur que guettait cette question d'entraînement, réussie d'emblée


def trouver_le_journal() -> Path | None:
    """Celui du dossier de travail qui contient ce notebook. Hors d'un notebook, il n'y en a pas."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if not hasattr(shell, "kernel") or os.environ.get("PEDAGOGIE_SANS_MEMOIRE"):
        return None
    ici = Path.cwd()
    return next((d for d in (ici, *ici.parents) if (d / JOURNAL.parent).is_dir()), ici) / JOURNAL


def ajouter(journal: Path, fait: Fait) -> None:
    journal.parent.mkdir(exist_ok=True)
    with journal.open("ab") as flux:  # le saut vient d'abord : il clôt une ligne tronquée
        flux.write(f"\n{json.dumps({'version': VERSION} | asdict(fait))}".encode())


def relire(journal: Path) -> list[Fait]:
    """Les faits, dans l'ordre. Une ligne abîmée, ou d'une version inconnue, est sautée."""
    faits = []
    with suppress(OSError):
        for ligne in journal.read_bytes().splitlines():
            with suppress(ValueError, TypeError, KeyError):
                if (lu := json.loads(ligne))["version"] == VERSION:
                    erreurs = tuple(
                        Erreur(e["id"], e["titre"], e["chapitre"]) for e in lu["erreurs"]
                    )
                    faits.append(
                        Fait(lu["question"], lu["issue"], erreurs, lu["empreinte"], lu["evitee"])
                    )
    return faits
