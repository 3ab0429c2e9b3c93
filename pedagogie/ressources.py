"""Où sont les notebooks et les données."""

from pathlib import Path

PAQUET = Path(__file__).resolve().parent
# La roue les range dans le paquet ; dans le dépôt, ils sont à côté de lui.
_RACINE = PAQUET if (PAQUET / "data").is_dir() else PAQUET.parent
NOTEBOOKS = _RACINE / "notebooks"
DONNEES = _RACINE / "data"

CHAPITRES = {
    1: "Taux de succès",
    2: "Matrice de confusion",
    3: "Plusieurs classes",
    4: "Classe positive, classe négative",
    5: "Mesures",
    6: "Matrice des coûts",
    7: "Du score à la décision",
    8: "Peut-on se fier à ces chiffres\u00a0?",
    9: "Étude de cas",
}
