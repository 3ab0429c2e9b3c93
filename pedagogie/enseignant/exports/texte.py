"""Le Markdown, les formules et le code d'un notebook, en HTML qui ne charge rien d'ailleurs."""

import mimetypes
import re
from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..._entrees.refus import Refus
from ...affichage.francais import formule

TITRES = "h1, h2, h3, h4, h5, h6"


def lire_html(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def embarquer(contenu: bytes, genre: str | None) -> str:
    """Une adresse `data:` qui porte ce contenu."""
    return f"data:{genre or ''};base64,{b64encode(contenu).decode()}"


def _couleurs(code: str, langue: str = "python", _options: str = "") -> str:
    return highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)) if langue == "python" else ""


def colorer(code: str) -> Markup:
    """Du code Python, dont chaque mot porte sa classe de Pygments."""
    return Markup(_couleurs(code).rstrip())


def _formule(tex: str, options: Mapping[str, bool]) -> str:
    return formule(tex, bloc=options["display_mode"])


@cache
def _convertisseur() -> MarkdownIt:
    convertisseur = MarkdownIt("js-default", {"html": True, "highlight": _couleurs})
    return convertisseur.use(
        dollarmath_plugin, double_inline=True, allow_labels=False, renderer=_formule
    )


def en_html(markdown: str, dossier: Path, jointes: Mapping[str, Any] | None = None) -> Markup:
    """Une cellule de texte. Ses images, jointes ou rangées dans `dossier`, y sont incorporées."""
    # Un passage réservé à un export se cache dans un commentaire, que tout notebook ignore.
    markdown = re.sub(r'(?s)(<span class="pour-[^"]*">)<!--\s*(.*?)\s*-->', r"\1\2", markdown)
    page = lire_html(_convertisseur().render(markdown))
    for image in page.select("img[src]"):
        adresse = urlsplit(str(image["src"]))
        nom = unquote(adresse.path)
        if adresse.scheme == "attachment" and jointes and nom in jointes:
            genre, contenu = next(iter(jointes[nom].items()))
            image["src"] = f"data:{genre};base64,{''.join(contenu)}"
        elif adresse.scheme in ("", "attachment") and not adresse.netloc:
            if not (dossier / nom).is_file():
                raise Refus(f"l'image «\u00a0{nom}\u00a0» est introuvable.")
            image["src"] = embarquer((dossier / nom).read_bytes(), mimetypes.guess_type(nom)[0])
    return nettoyer(str(page))


def nettoyer(html: str) -> Markup:
    """Ôte les styles que la page a déjà, et fait défiler sur place ce qui serait trop large."""
    page = lire_html(html)
    for style in page.select(".pg > style:first-child, style[scoped]"):
        style.decompose()
    for tete in page.select(".dataframe thead:has(> tr:nth-child(2):last-child)"):
        haut, bas = (ligne.select("th") for ligne in tete.select("tr"))
        if not any(case.get_text() for case in (haut[0], *bas[1:])):  # une ligne pour le seul index
            haut[0].string = bas[0].get_text()
            tete.select("tr")[1].decompose()
    for table in page.select("table:not(.pg-defile table)"):
        del table["border"]
        table.wrap(page.new_tag("div", attrs={"class": "pg-defile", "tabindex": "0"}))
    for large in page.select("pre, .math.block"):
        large["tabindex"] = "0"
    return Markup(page)
