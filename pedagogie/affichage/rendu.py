"""Des gabarits au HTML qu'affiche un notebook."""

import re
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
def _regles() -> list[tuple[set[str], str]]:
    lignes = [ligne for ligne in STYLE.splitlines() if ligne.endswith("}")]
    return [(set(re.findall(r"\.(pg-[\w-]+)", ligne)), ligne) for ligne in lignes]


def habiller(fragment: Markup) -> str:
    """Une sortie de cellule autonome : le fragment, et les seules règles de style qui le visent."""
    presentes = set(re.findall(r"pg-[\w-]+", fragment))
    regles = [regle for classes, regle in _regles() if not classes or classes & presentes]
    return str(rendre("sortie.html", style=Markup("".join(regles)), fragment=fragment))


@dataclass(frozen=True, repr=False)
class Rendu:
    """Un fragment à afficher dans un notebook, et son équivalent en texte."""

    html: Markup
    texte: str = ""

    def __repr__(self) -> str:
        return self.texte or re.sub(r"\s*\n\s*", "\n", en_texte(self.html))

    def _repr_html_(self) -> str:
        return habiller(self.html)
