"""Exécute les notebooks et les réécrit tels que le dépôt les garde (tous, par défaut).

Un notebook qui lève une erreur ou écrit sur stderr reste inchangé, et la commande échoue.
"""

import argparse
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from insecables import insecables

from pedagogie._entrees.ressources import NOTEBOOKS
from pedagogie.affichage.rendu import regrouper_les_styles
from pedagogie.cours.carnet import ecrire_carnet, ouvrir_carnet, texte
from pedagogie.cours.noyau import executer_carnet

# Sans numéro de version : le fichier ne dépend pas du Python qui l'a exécuté.
NOYAU = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def executer(chemin: Path) -> str | None:
    """Réécrit le notebook, ou rend ce qui l'en empêche."""
    with TemporaryDirectory() as dossier:
        carnet = executer_carnet(ouvrir_carnet(chemin), Path(dossier))
    for cellule in carnet["cells"]:
        cellule["metadata"].pop("execution", None)
        if cellule["cell_type"] == "markdown":
            cellule["source"] = insecables(texte(cellule))
        for sortie in cellule.get("outputs", []):
            match sortie:
                case {"name": "stderr", "text": message}:
                    return f"{texte(cellule)}\n---\n{message}"
                case {"ename": nom, "evalue": message}:
                    return f"{texte(cellule)}\n---\n{nom}: {message}"
    regrouper_les_styles(carnet)
    carnet["metadata"].pop("widgets", None)
    carnet["metadata"].update(NOYAU)
    ecrire_carnet(json.loads(nbformat.writes(nbformat.from_dict(carnet))), chemin)  # en lignes
    return None


def principal() -> int:
    analyseur = argparse.ArgumentParser(description=__doc__)
    analyseur.add_argument("notebooks", metavar="NOTEBOOK", nargs="*", type=Path)
    tous = sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("amphi/*.ipynb")])
    echecs = 0
    for chemin in analyseur.parse_args().notebooks or tous:
        if cause := executer(chemin):
            echecs += 1
            print(f"{chemin.name} : échec\n{cause}", file=sys.stderr)
        else:
            print(f"{chemin.name} : exécuté")
    return 1 if echecs else 0


if __name__ == "__main__":
    raise SystemExit(principal())
