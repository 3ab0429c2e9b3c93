"""La roue (*wheel*) du cours, refaite sans réseau à partir de ce qui est installé."""

import io
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from .._entrees.ressources import DONNEES, NOTEBOOKS, PAQUET

_FORMAT = "Wheel-Version: 1.0\nGenerator: pedagogie\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def nom_de_la_roue() -> str:
    return f"pedagogie-{distribution('pedagogie').version}-py3-none-any.whl"


def roue() -> tuple[str, bytes]:
    """Son nom et ses octets, qui ne changent que si le cours change."""
    paquet = distribution("pedagogie")
    fiche = f"pedagogie-{paquet.version}.dist-info"
    fichiers = _fichiers_du_cours() | {f"{fiche}/WHEEL": _FORMAT.encode()}
    for nom in ("METADATA", "entry_points.txt"):
        fichiers[f"{fiche}/{nom}"] = (paquet.read_text(nom) or "").encode()
    lignes = [f"{nom},sha256={_condense(octets)},{len(octets)}" for nom, octets in fichiers.items()]
    fichiers[f"{fiche}/RECORD"] = "\n".join([*lignes, f"{fiche}/RECORD,,\n"]).encode()
    tampon = io.BytesIO()
    with ZipFile(tampon, "w") as archive:
        for nom, octets in fichiers.items():
            archive.writestr(ZipInfo(nom), octets, ZIP_DEFLATED)
    return nom_de_la_roue(), tampon.getvalue()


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
