"""Des gabarits au HTML qu'affiche un notebook."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from .._entrees.ressources import PAQUET
from ..mesures import CASES, MESURES
from ..proportion import pourcent
from .francais import accorder, en_texte, markdown, nombre

STYLE = "".join(f.read_text("utf-8") for f in sorted(PAQUET.glob("affichage/styles/*.css")))
# Les couleurs de VP, FN, FP et VN sont dites une fois, dans la feuille de style.
COULEURS = dict(re.findall(r"--(vp|fn|fp|vn): (#\w+)", STYLE))
_BALISE_STYLE = r"(?s)<style( scoped)?>.*?</style>"


def _gabarit(chemin: str) -> str:
    """Chaque dossier garde ses gabarits : « widgets/x.html » est dans `widgets/gabarits`."""
    dossier, _, nom = chemin.rpartition("/")
    return (PAQUET / (dossier or "affichage") / "gabarits" / nom).read_text("utf-8")


GABARITS = Environment(
    loader=FunctionLoader(_gabarit),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
GABARITS.filters.update(nombre=nombre, pourcent=pourcent, accorder=accorder, markdown=markdown)
GABARITS.globals.update(CASES=CASES, MESURES=MESURES, zip=zip)


def rendre(gabarit: str, /, **valeurs: Any) -> Markup:
    """Remplit un gabarit ; toute valeur y est échappée."""
    return Markup(GABARITS.get_template(gabarit).render(valeurs))


@cache
def regles(feuille: str) -> dict[str, set[str]]:
    r"""Chaque règle d'une feuille de style, mise sur une ligne, et les classes qu'elle nomme.

    >>> regles("/* Un titre */ .pg-titre {\n  color: red;\n}")
    {'.pg-titre { color: red; }': {'pg-titre'}}
    """
    sans_commentaires = re.sub(r"/\*.*?\*/", "", feuille, flags=re.S)
    trouvees, regle = {}, ""
    for morceau in sans_commentaires.split("}")[:-1]:
        regle += morceau + "}"
        if regle.count("{") == regle.count("}"):  # un bloc @media reste entier
            trouvees[" ".join(regle.split())] = set(re.findall(r"\.(pg-[\w-]+)", regle))
            regle = ""
    return trouvees


def _style_de(html: str) -> Markup:
    """Les seules règles qui visent ce HTML."""
    presentes = set(re.findall(r"pg-[\w-]+", html))
    utiles = (r for r, classes in regles(STYLE).items() if not classes or classes & presentes)
    return Markup("".join(utiles))


def habiller(fragment: Markup) -> str:
    """Une sortie de cellule autonome, avec son style : sur Colab, aucune ne voit ses voisines."""
    return str(rendre("sortie.html", style=_style_de(fragment), fragment=fragment))


def regrouper_les_styles(notebook: Mapping[str, Any]) -> None:
    """Ne laisse qu'un style à un notebook : sa première sortie le porte pour tous.

    Celui que pandas répète devant chaque tableau ne fait qu'aligner des titres : il disparaît.
    """
    sorties = [s for cellule in notebook["cells"] for s in cellule.get("outputs", [])]
    pages = [s["data"] for s in sorties if "text/html" in s.get("data", {})]
    textes = [re.sub(_BALISE_STYLE, "", "".join(page["text/html"])) for page in pages]
    if textes:
        textes[0] += f"<style>{_style_de(''.join(textes))}</style>"
    for page, texte in zip(pages, textes, strict=True):
        page["text/html"] = texte.splitlines(keepends=True)


@dataclass(frozen=True, repr=False)
class Rendu:
    """Un fragment à afficher dans un notebook, et son équivalent en texte."""

    html: Markup
    texte: str = ""

    def __repr__(self) -> str:
        return self.texte or re.sub(r"\s*\n\s*", "\n", en_texte(self.html))

    def _repr_html_(self) -> str:
        return habiller(self.html)
