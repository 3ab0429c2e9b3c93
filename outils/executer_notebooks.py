"""Exécute les notebooks et les réécrit tels que le dépôt les garde (tous, par défaut).

Un notebook qui lève une erreur ou écrit sur stderr reste inchangé, et la commande échoue.
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from insecables import insecables
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from pedagogie._entrees.ressources import NOTEBOOKS
from pedagogie.cours import figer_les_widgets, preparer
from pedagogie.cours.noyau import CHIFFREMENT, NoyauDuCours

# Sans numéro de version : le fichier ne dépend pas du Python qui l'a exécuté.
NOYAU = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def executer(chemin: Path) -> str | None:
    """Réécrit le notebook, ou rend ce qui l'en empêche."""
    notebook = nbformat.read(chemin, as_version=4)
    noyau = AsyncKernelManager(kernel_spec_manager=NoyauDuCours())
    noyau.transport_encryption = CHIFFREMENT
    client = NotebookClient(
        notebook,
        noyau,
        timeout=300,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        force_raise_errors=True,
    )
    with TemporaryDirectory() as dossier:
        preparer(Path(dossier))
        try:
            client.execute(cwd=dossier, cleanup_kc=True)
        except CellExecutionError as erreur:
            return str(erreur)
    for cellule in notebook.cells:
        cellule.metadata.pop("execution", None)
        if cellule.cell_type == "markdown":
            cellule.source = insecables(cellule.source)
        for sortie in cellule.get("outputs", []):
            if sortie.get("name") == "stderr" or sortie.output_type == "error":
                return f"{cellule.source}\n---\n{sortie.get('text') or sortie.evalue}"
    figer_les_widgets({"type": "notebook", "content": notebook})
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(NOYAU)
    chemin.write_bytes(f"{nbformat.writes(notebook)}\n".encode())
    return None


def principal() -> int:
    analyseur = argparse.ArgumentParser(description=__doc__)
    analyseur.add_argument("notebooks", metavar="NOTEBOOK", nargs="*", type=Path)
    echecs = 0
    for chemin in analyseur.parse_args().notebooks or sorted(NOTEBOOKS.glob("*.ipynb")):
        if cause := executer(chemin):
            echecs += 1
            print(f"{chemin.name} : échec\n{cause}", file=sys.stderr)
        else:
            print(f"{chemin.name} : exécuté")
    return 1 if echecs else 0


if __name__ == "__main__":
    raise SystemExit(principal())
