"""La cellule qui installe le cours depuis son site, là où il manque : sur Colab, par exemple."""

import inspect
import re
from typing import Any
from urllib.parse import quote, urlsplit

from .._entrees.refus import Refus
from .carnet import cellule_de_code, texte
from .installateur import installer_le_cours
from .roue import nom_de_la_roue, projet

# Colab replie une cellule sous son « @title », et Jupyter n'en montre que la première ligne.
_TITRE = "# @title Installer le cours : exécutez d'abord cette cellule"


def lire_adresse(adresse: str) -> str:
    """L'adresse du dossier où le site est publié.

    >>> lire_adresse("https://exemple.fr/mon cours/index.html")
    'https://exemple.fr/mon%20cours/'
    """
    if not re.fullmatch(r"(?i)https?://[\w.:-]+(/[^?#]*)?", adresse.strip()):
        raise Refus(
            f"«\u00a0{adresse}\u00a0» n'est pas l'adresse d'un site. Donnez celle de sa page "
            "d'accueil, sans «\u00a0?\u00a0» ni mot de passe, comme https://exemple.fr/cours/."
        )
    protocole, hote, chemin, *_ = urlsplit(adresse.strip())
    dossier = quote(chemin.removesuffix("/index.html").rstrip("/"), safe="/%")
    return f"{protocole}://{hote}{dossier}/"


def cellule_d_installation(adresse: str) -> dict[str, Any]:
    """La cellule à mettre en tête d'un notebook. La roue doit être à la racine de ce site."""
    roue = lire_adresse(adresse) + nom_de_la_roue()
    appel = f"installer_le_cours(\n    {roue!r},\n    {' '.join(_bibliotheques())!r},\n)"
    source = f"{_TITRE}\n{inspect.getsource(installer_le_cours)}\n\n{appel}"
    cellule = cellule_de_code("installation", source, "installation")
    cellule["metadata"] |= {"cellView": "form", "jupyter": {"source_hidden": True}}
    return cellule


def est_l_installation(cellule: dict[str, Any]) -> bool:
    """Sa première ligne la désigne : Colab ne garde pas l'identifiant d'une cellule."""
    return cellule.get("cell_type") == "code" and texte(cellule).startswith(_TITRE)


def _bibliotheques() -> list[str]:
    """Les dépendances du cours, hors Jupyter : qui exécute la cellule a déjà le sien."""
    noms = [re.split("[<>=]", exigence)[0] for exigence in projet()["dependencies"]]
    return [nom for nom in noms if not nom.startswith("jupyter")]
