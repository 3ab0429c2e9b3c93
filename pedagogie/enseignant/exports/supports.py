"""Ce qu'un notebook réserve à un support : une cellule étiquetée, ou un passage balisé."""

from collections.abc import Iterable
from typing import Literal

from markupsafe import Markup

from .texte import lire_html

Support = Literal["site", "diapos", "papier"]
_SUPPORTS = {
    "pour-notebook": {"notebook"},
    "pour-ecran": {"notebook", "site", "diapos"},
    "pour-site": {"site"},
    "pour-diapos": {"diapos"},
    "pour-papier": {"papier"},
}


def convient(marques: Iterable[str], support: Support) -> bool:
    """Sans marque, un texte va partout. Avec plusieurs, il va partout où l'une d'elles le met.

    >>> convient(["pari"], "papier"), convient(["pour-ecran"], "papier")
    (True, False)
    """
    reserves = [_SUPPORTS[marque] for marque in marques if marque in _SUPPORTS]
    return not reserves or any(support in reserve for reserve in reserves)


def adapter(html: Markup, support: Support) -> Markup:
    """Un texte sans les passages réservés à d'autres supports."""
    page = lire_html(html)
    for passage in reversed(page.select(", ".join(f".{marque}" for marque in _SUPPORTS))):
        if convient(passage.get_attribute_list("class"), support):
            passage.unwrap()
            continue
        while (parent := passage.parent) and parent.name in ("p", "li", "ul", "ol", "blockquote"):
            if any(str(voisin).strip() for voisin in parent.contents if voisin is not passage):
                break
            passage = parent  # il ne reste ni paragraphe vide, ni puce seule
        passage.decompose()
    return Markup(str(page).strip())
