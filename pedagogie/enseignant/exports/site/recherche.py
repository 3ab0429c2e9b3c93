"""L'index de la recherche, et le passage qui enseigne chaque terme du glossaire."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from ....affichage.francais import en_texte, markdown
from ..glossaire import Terme
from ..liens import ancre
from ..texte import TITRES, lire_html

_BLOCS = f"p, div, li, tr, dt, dd, caption, {TITRES}"
# Réduite à son texte, une formule devient fausse : 1/√n donne « 1/n », et 10² donne « 102 ».
_BALISES_GARDEES = ("math", "sup", "sub", "s", "del", "code", "strong")
_COUPURE = "\0"


class Passage(NamedTuple):
    ancre: str  # celle de sa cellule
    html: str
    lecon: bool = False  # ni du code, ni un énoncé, ni un résumé


@dataclass
class Section:
    """Ce qui suit un titre : une entrée du sommaire, et un résultat de recherche."""

    titre: Markup
    chapitre: str
    page: str
    ancre: str = ""
    niveau: int = 1
    passages: list[Passage] = field(default_factory=list)

    def ajouter(self, html: str, ancre: str, lecon: bool = False) -> None:
        self.passages += [Passage(ancre, extrait, lecon) for extrait in decouper(html)]


def decouper(html: str) -> list[str]:
    """Les paragraphes et les lignes d'un fragment. Un extrait en montre un, toujours entier.

    >>> decouper("<p>10<sup>2</sup> <em>cas</em></p><table><tr><td>1</td><td>2</td></tr></table>")
    ['10<sup>2</sup> cas', '1 | 2']
    """
    page = lire_html(html)
    for muet in page.select("details, img, svg, script, style"):  # un repli cache une réponse
        muet.extract()
    for code in page.select("pre"):
        lignes = (Markup("<p><code>{}</code></p>").format(x) for x in code.get_text().splitlines())
        code.replace_with(lire_html("".join(lignes)))
    for bloc in page.select(_BLOCS):
        bloc.insert_before(_COUPURE)
        bloc.insert_after(_COUPURE)
    for case in page.select("td, th"):
        if case.find_next_sibling():
            case.append(" | ")
    for balise in page.select(":not(math *)"):
        if balise.name in _BALISES_GARDEES:
            balise.attrs.clear()
        else:
            balise.unwrap()
    morceaux = (re.sub(r"[ \n]+", " ", morceau).strip() for morceau in str(page).split(_COUPURE))
    return [morceau for morceau in morceaux if en_texte(morceau)]


def index(sections: list[Section], termes: list[Terme]) -> Iterator[dict[str, Any]]:
    """Ce que lit `recherche.js`."""
    for t in termes:
        sens = Markup("En anglais, {}\u00a0: {}. {}").format(t.anglais, markdown(t.sens), t.formule)
        definition = Passage(ancre(t.nom), sens)
        yield _entree(
            Section(escape(t.nom), "Glossaire", "glossaire.html", ancre(t.nom)), [definition]
        )
    for section in sections:
        yield _entree(section, section.passages)


def _entree(s: Section, passages: list[Passage]) -> dict[str, Any]:
    lieu = s.chapitre if s.ancre else ""
    return {"titre": s.titre, "lieu": lieu, "page": s.page, "ancre": s.ancre, "passages": passages}


def lecon(terme: Terme, sections: list[Section]) -> tuple[Section, str] | None:
    """Où un terme est enseigné : là où il est mis en gras, en titre, ou à défaut d'abord cité."""
    mots = [f"{re.escape(mot)}s?" for mot in terme.nom.partition(" (")[0].split()]
    nom = r"\s".join(mots)

    def passages(motif: str) -> Iterator[tuple[Section, str]]:
        for section in sections:
            for passage in section.passages:
                if passage.lecon and re.search(motif, passage.html, re.I):
                    yield section, passage.ancre

    graisses = [nom]
    if len(mots) == 2:  # « la classe est dite **positive** »
        graisses.append(mots[1])
    elif len(mots) > 3:  # « le **rapport de vraisemblance** positif »
        graisses.append(r"\s".join(mots[:-1]))
    en_gras = f"({'|'.join(graisses)})"
    lieux = chain(
        passages(rf"<strong>(l[ae] |les |l'|une? )?{en_gras}( \(\w+\))?\.?</strong>"),
        ((s, s.ancre) for s in sections if re.search(rf"\b{nom}\b", s.titre, re.I)),
        passages(rf"\b{nom}\b"),
    )
    return next(lieux, None)
