"""Le titre, l'auteur et le logo dont un enseignant signe une édition."""

from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from PIL import Image

from ..._entrees.refus import Refus
from .texte import embarquer

TITRE = "Évaluer un classifieur"
SIGNES_MAX = 200
LOGO_MAX = 5_000_000  # octets


@dataclass(frozen=True)
class Couverture:
    titre: str = TITRE
    auteur: str = ""
    logo: str = ""  # une adresse `data:`, pour le `src` d'une image


def lire_couverture(titre: str | None, auteur: str | None, logo: Path | None) -> Couverture:
    """Ce que donnent `--titre`, `--auteur` et `--logo`."""
    titre, auteur = (" ".join((texte or "").split()) for texte in (titre, auteur))
    if max(len(titre), len(auteur)) > SIGNES_MAX:
        raise Refus(f"--titre et --auteur admettent {SIGNES_MAX} signes. Abrégez le plus long.")
    return Couverture(titre or TITRE, auteur, _lire_logo(logo.expanduser()) if logo else "")


def _lire_logo(fichier: Path) -> str:
    if fichier.stat().st_size > LOGO_MAX:
        raise Refus(f"Le logo {fichier} dépasse {LOGO_MAX // 10**6}\u00a0Mo. Réduisez l'image.")
    contenu = fichier.read_bytes()
    if fichier.suffix.lower() == ".svg" and b"<svg" in contenu:
        return embarquer(contenu, "image/svg+xml")
    try:
        with Image.open(BytesIO(contenu), formats=("PNG", "JPEG", "GIF", "WEBP")) as image:
            image.load()
            return embarquer(contenu, image.get_format_mimetype())
    except (OSError, Image.DecompressionBombError):
        raise Refus(
            f"Le logo {fichier} n'est pas une image lisible. Enregistrez-le en PNG, JPEG ou SVG."
        ) from None
