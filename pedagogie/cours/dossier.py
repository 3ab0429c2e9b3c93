"""Le dossier de travail d'un étudiant."""

from pathlib import Path

from .._entrees.ressources import DONNEES, NOTEBOOKS
from .carnet import sans_sorties
from .fichiers import ecrire


def preparer(dossier: Path) -> list[str]:
    """Copie dans le dossier les fichiers du cours qui y manquent, et rend leurs noms."""
    fichiers = {source.name: sans_sorties(source) for source in sorted(NOTEBOOKS.glob("*.ipynb"))}
    fichiers |= {source.name: source.read_bytes() for source in DONNEES.glob("exemple_*")}
    copies = [nom for nom in fichiers if not (dossier / nom).exists()]
    for nom in copies:
        ecrire(dossier / nom, fichiers[nom])
    return copies
