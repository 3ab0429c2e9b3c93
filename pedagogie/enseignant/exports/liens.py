"""Les ancres des titres, et les liens d'un notebook à l'autre."""

import re
from collections.abc import Mapping
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup


def ancre(titre: str) -> str:
    """Comme dans JupyterLab, pour que les liens d'un notebook restent bons.

    >>> ancre("Pour aller plus loin")
    'Pour-aller-plus-loin'
    """
    return re.sub(r"\s", "-", titre.strip())


def relier(page: BeautifulSoup, cibles: Mapping[str, str]) -> BeautifulSoup:
    """Mène chaque lien local à sa cible. Sans cible, le lien serait mort : son texte reste seul."""
    for lien in page.select("a[href]"):
        adresse = urlsplit(str(lien["href"]))
        if adresse.scheme or adresse.netloc or not adresse.path:
            continue
        if cible := cibles.get(unquote(adresse.path).removeprefix("./")):
            lien["href"] = cible + (adresse.fragment and "#" + ancre(unquote(adresse.fragment)))
        else:
            lien.unwrap()
    return page


def deplier(page: BeautifulSoup) -> BeautifulSoup:
    """Ôte le repli d'un commentaire, là où le résultat entier est déjà caché."""
    for repli in page.select("details"):
        if repli.summary:
            repli.summary.decompose()
        repli.unwrap()
    return page
