"""Où sont les notebooks et les données, et quels sont les chapitres."""

import re
from pathlib import Path

PAQUET = Path(__file__).resolve().parents[1]
# La roue les range dans le paquet ; dans le dépôt, ils sont à côté de lui.
_RACINE = PAQUET if (PAQUET / "data").is_dir() else PAQUET.parent
NOTEBOOKS = _RACINE / "notebooks"
DONNEES = _RACINE / "data"


def _titre(notebook: Path) -> list[tuple[str, str]]:
    with notebook.open(encoding="utf-8") as flux:  # il ouvre le fichier : le reste ne sert pas
        return re.findall(r'"# (\d+)\. (.+?)(?:\\n)?"', flux.read(2000))[:1]


# Un chapitre est un notebook dont le titre s'écrit « 5. Mesures ». L'accueil n'en est pas un.
CHAPITRES = {
    int(numero): titre
    for notebook in sorted(NOTEBOOKS.glob("*.ipynb"))
    for numero, titre in _titre(notebook)
    if int(numero)
}
