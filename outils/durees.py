"""Estime la durée de chaque chapitre, d'après ce qu'il contient. Les tests s'y tiennent.

Ni l'entraînement, ni les parties « Pour aller plus loin », ni les lectures ne comptent.
"""

import re
from pathlib import Path

from pedagogie._entrees.ressources import NOTEBOOKS
from pedagogie.cours.carnet import ouvrir_carnet, texte

MOTS_PAR_MINUTE = 150
MINUTES = {"exercice": 2.5, "widget": 2, "pari": 0.5, "code": 0.25}
HORS_DUREE = {"plus-loin", "lectures", "plomberie", "entrainement", "bilan", "enonce"}


def duree(notebook: Path) -> int:
    """En minutes, à cinq près."""
    total = 0.0
    for cellule in ouvrir_carnet(notebook)["cells"]:
        source, etiquettes = texte(cellule), set(cellule["metadata"].get("tags", []))
        if etiquettes & HORS_DUREE:
            continue
        if cellule["cell_type"] == "markdown":
            total += len(re.findall(r"[\w']+", re.sub(r"<[^>]*>", "", source))) / MOTS_PAR_MINUTE
        elif "reponse" in etiquettes:
            total += MINUTES["exercice"]
        elif "widgets." in source:
            total += MINUTES["pari" if "widgets.pari" in source else "widget"]
        else:
            total += MINUTES["code"]
    return 5 * round(total / 5)


if __name__ == "__main__":
    for chemin in sorted(NOTEBOOKS.glob("*.ipynb")):
        print(f"{duree(chemin):3} min  {chemin.name}")
