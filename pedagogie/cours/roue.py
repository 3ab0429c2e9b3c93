"""La roue (*wheel*) du cours, refaite sans réseau à partir du dépôt ou du cours installé."""

import io
import tomllib
from base64 import urlsafe_b64encode
from hashlib import sha256
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from .._entrees.ressources import DONNEES, NOTEBOOKS, PAQUET

_COPIE_DU_PYPROJECT = "extra_metadata/pyproject.toml"
_FORMAT = "Wheel-Version: 1.0\nGenerator: pedagogie\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def projet() -> dict[str, Any]:
    """Le nom, la version et les dépendances du cours."""
    return dict(tomllib.loads(_pyproject())["project"])


def nom_de_la_roue() -> str:
    return f"pedagogie-{projet()['version']}-py3-none-any.whl"


def roue() -> tuple[str, bytes]:
    """Son nom et ses octets, qui ne changent que si le cours change."""
    fiche = f"pedagogie-{projet()['version']}.dist-info"
    fichiers = _fichiers_du_cours()
    fichiers |= {f"{fiche}/{nom}": texte.encode() for nom, texte in _metadonnees().items()}
    lignes = [f"{nom},sha256={_condense(octets)},{len(octets)}" for nom, octets in fichiers.items()]
    fichiers[f"{fiche}/RECORD"] = "\n".join([*lignes, f"{fiche}/RECORD,,\n"]).encode()
    tampon = io.BytesIO()
    with ZipFile(tampon, "w") as archive:
        for nom, octets in fichiers.items():
            archive.writestr(ZipInfo(nom), octets, ZIP_DEFLATED)
    return nom_de_la_roue(), tampon.getvalue()


def _pyproject() -> str:
    """Celui du dépôt, s'il y en a un : une installation modifiable a pu en garder un plus vieux."""
    if NOTEBOOKS.parent != PAQUET:
        return (NOTEBOOKS.parent / "pyproject.toml").read_text(encoding="utf-8")
    from importlib.metadata import distribution  # lent à charger, et `noter` s'en passe

    return distribution("pedagogie").read_text(_COPIE_DU_PYPROJECT) or ""


def _metadonnees() -> dict[str, str]:
    cours = projet()
    champs = [
        "Metadata-Version: 2.1",
        f"Name: {cours['name']}",
        f"Version: {cours['version']}",
        f"Requires-Python: {cours['requires-python']}",
        *(f"Requires-Dist: {exigence}" for exigence in cours["dependencies"]),
    ]
    for extra, exigences in cours["optional-dependencies"].items():
        champs.append(f"Provides-Extra: {extra}")
        champs += [f"Requires-Dist: {exigence}; extra == '{extra}'" for exigence in exigences]
    return {
        "METADATA": "".join(f"{champ}\n" for champ in champs),
        "WHEEL": _FORMAT,
        "entry_points.txt": f"[console_scripts]\npedagogie = {cours['scripts']['pedagogie']}\n",
        _COPIE_DU_PYPROJECT: _pyproject(),
    }


def _fichiers_du_cours() -> dict[str, bytes]:
    fichiers = {}
    for nom, dossier, motif in [
        ("pedagogie", PAQUET, "*"),
        ("pedagogie/data", DONNEES, "*"),
        ("pedagogie/notebooks", NOTEBOOKS, "*.ipynb"),
    ]:
        for fichier in filter(Path.is_file, dossier.rglob(motif)):
            relatif = fichier.relative_to(dossier)
            if not any(partie.startswith((".", "__pycache__")) for partie in relatif.parts):
                fichiers[f"{nom}/{relatif.as_posix()}"] = fichier.read_bytes()
    return dict(sorted(fichiers.items()))


def _condense(octets: bytes) -> str:
    return urlsafe_b64encode(sha256(octets).digest()).rstrip(b"=").decode()
