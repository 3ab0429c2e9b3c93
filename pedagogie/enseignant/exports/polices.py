"""Les polices qu'emportent diapositives et PDF : leur mise en pages ne dépend pas de la machine."""

import logging
from functools import cache
from io import BytesIO
from pathlib import Path

import matplotlib

from .moteurs import dossier_du_paquet, importer
from .texte import embarquer

# Le latin, le grec, la ponctuation, les flèches, les mathématiques, les filets, les puces.
_SIGNES = "20-17f,370-3ff,2000-209f,20ac,2190-22ff,2500-257f,25a0-2606,2713-2717"
_SOURCE_SANS = "_static/revealjs/dist/theme/fonts/source-sans-pro/source-sans-pro"


@cache
def polices() -> str:
    """Une feuille de style, qui déclare les familles « Texte », « Signes » et « Code »."""
    texte = dossier_du_paquet("sphinx_revealjs") / _SOURCE_SANS
    dejavu = Path(matplotlib.get_data_path(), "fonts", "ttf")
    fontes = (
        ("Texte", "normal", 400, Path(f"{texte}-regular.woff").read_bytes()),
        ("Texte", "normal", 700, Path(f"{texte}-semibold.woff").read_bytes()),
        ("Texte", "italic", 400, Path(f"{texte}-italic.woff").read_bytes()),
        ("Signes", "normal", 400, _alleger(dejavu / "DejaVuSans.ttf")),
        ("Code", "normal", 400, _alleger(dejavu / "DejaVuSansMono.ttf")),
    )
    return "".join(
        f"@font-face {{ font-family: {famille}; font-style: {style}; font-weight: {graisse}; "
        f"src: url({embarquer(contenu, 'font/woff')}); }}\n"
        for famille, style, graisse, contenu in fontes
    )


def _alleger(fichier: Path) -> bytes:
    """La police réduite aux signes utiles, avec sa licence."""
    outils = importer("fontTools.subset")
    logging.getLogger("fontTools").setLevel(logging.ERROR)  # il cite chaque table qu'il écarte
    options = outils.Options(flavor="woff", hinting=False, layout_features=[], name_IDs=["*"])
    tri, fonte, flux = outils.Subsetter(options), outils.load_font(fichier, options), BytesIO()
    tri.populate(unicodes=outils.parse_unicodes(_SIGNES))
    tri.subset(fonte)
    outils.save_font(fonte, flux, options)
    return flux.getvalue()
