"""Le dossier de travail d'un étudiant : il suit le cours, sans qu'aucun travail y soit écrasé.

Un registre y retient l'empreinte de chaque fichier copié. Ce format est stocké : `docs/formats.md`
le décrit.
"""

import json
from contextlib import suppress
from enum import Enum, auto
from hashlib import sha256
from itertools import count
from pathlib import Path

from .._entrees.refus import Refus
from .._entrees.ressources import DONNEES, NOTEBOOKS
from .carnet import lire_carnet, sans_sorties, texte
from .fichiers import ecrire

REGISTRE = Path(".pedagogie", "fichiers.json")
VERSION = 1
# Ce que copiait la première version du cours, qui ne tenait pas de registre.
_SANS_REGISTRE = {
    "00_bienvenue.ipynb": "050a103ea0e9beef",
    "01_taux_de_succes.ipynb": "4c86ee7a68145b28",
    "02_matrice_de_confusion.ipynb": "8a81f3153c8c72c4",
    "03_plusieurs_classes.ipynb": "34a15bc25ee924fc",
    "04_classe_positive.ipynb": "65c389ca1c8f2d25",
    "05_mesures.ipynb": "507f387193cdeb2c",
    "06_matrice_des_couts.ipynb": "e23b524dfbc1af76",
    "07_du_score_a_la_decision.ipynb": "a6fe0522f7e1ffe6",
    "08_incertitude.ipynb": "87b53c7b63eb89aa",
    "09_etude_de_cas.ipynb": "9206d37413fc396c",
    "exemple_predictions.csv": "fae12d0a29795757",
}


class Suivi(Enum):
    """Ce qu'il advient d'un fichier qui n'était pas à jour."""

    AJOUTE = auto()
    REMPLACE = auto()  # l'étudiant n'y avait rien écrit
    REPARE = auto()  # il était illisible : il est gardé sous un autre nom
    EN_RETARD = auto()  # il a une nouvelle version, mais l'étudiant y a travaillé


def preparer(dossier: Path) -> dict[str, Suivi]:
    """Met le dossier à jour, et dit ce qu'il en est de chaque fichier qui ne l'était pas."""
    dossier.mkdir(parents=True, exist_ok=True)
    registre = _lire_le_registre(dossier)
    origines, suivis = _SANS_REGISTRE | registre, {}
    for nom, neuf in _fichiers_du_cours().items():
        suivi = _examiner(dossier / nom, neuf, origines.get(nom))
        if suivi:
            suivis[nom] = suivi
        if suivi is Suivi.REPARE:
            _mettre_de_cote(dossier / nom)
        if suivi in (Suivi.AJOUTE, Suivi.REMPLACE, Suivi.REPARE):
            ecrire(dossier / nom, neuf)
        if suivi is not Suivi.EN_RETARD:
            origines[nom] = empreinte(nom, neuf)
    if origines != registre:
        ecrire(dossier / REGISTRE, json.dumps({"version": VERSION, "fichiers": origines}, indent=1))
    return suivis


def empreinte(nom: str, contenu: bytes) -> str:
    """D'un notebook, seul compte le texte des cellules : l'exécuter n'est pas y travailler."""
    if nom.endswith(".ipynb"):
        textes = [texte(cellule).strip() for cellule in lire_carnet(contenu)["cells"]]
        contenu = json.dumps(list(filter(None, textes))).encode()
    return sha256(contenu).hexdigest()[:16]


def _fichiers_du_cours() -> dict[str, bytes]:
    notebooks = {source.name: sans_sorties(source) for source in sorted(NOTEBOOKS.glob("*.ipynb"))}
    return notebooks | {source.name: source.read_bytes() for source in DONNEES.glob("exemple_*")}


def _examiner(fichier: Path, neuf: bytes, origine: str | None) -> Suivi | None:
    if not fichier.exists():
        return Suivi.AJOUTE
    derniere = empreinte(fichier.name, neuf)
    contenu = fichier.read_bytes()
    try:
        actuelle = empreinte(fichier.name, contenu)
    except Refus:
        # Jupyter garde ce double pendant qu'il enregistre, et sait en repartir.
        if not fichier.with_name(f".~{fichier.name}").exists():
            return Suivi.REPARE
        actuelle = None
    else:
        if actuelle != derniere and neuf.startswith(contenu) and not contenu.endswith(b"\n"):
            return Suivi.REPARE  # une copie arrêtée au milieu d'une ligne
    if derniere in (actuelle, origine):
        return None
    return Suivi.REMPLACE if actuelle and actuelle == origine else Suivi.EN_RETARD


def _mettre_de_cote(fichier: Path) -> None:
    noms = (fichier.with_name(f"{fichier.name}.illisible-{n}") for n in count(1))
    fichier.rename(next(nom for nom in noms if not nom.exists()))


def _lire_le_registre(dossier: Path) -> dict[str, str]:
    """Faute d'un registre lisible, tout fichier inconnu passe pour un travail."""
    with suppress(FileNotFoundError, ValueError):
        match json.loads((dossier / REGISTRE).read_bytes()):
            case {"version": version, "fichiers": dict(origines)} if version == VERSION:
                return origines
    return {}
