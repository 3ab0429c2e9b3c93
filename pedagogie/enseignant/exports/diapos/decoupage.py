"""Des cellules d'un notebook à ses diapositives."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from bs4 import BeautifulSoup
from markupsafe import Markup

from ....affichage.francais import en_texte, markdown
from ....widgets.pari import Pari
from ..cellules import Cellule, Chapitre
from ..execution import Sortie
from ..liens import deplier, relier
from ..texte import TITRES, lire_html

AMPHI = "amphi"  # le dossier des notebooks écrits pour être projetés
_MASQUES = {"plomberie", "reponse", "bilan", "entrainement"}


class Bloc(NamedTuple):
    """Du texte, du code ou les sorties d'une cellule. Il paraît après `etape` appuis."""

    etape: int
    texte: Markup | None = None
    code: Cellule | None = None
    sorties: tuple[Sortie, ...] = ()

    @property
    def signes(self) -> int:
        """La longueur de sa plus longue ligne de code."""
        return max(map(len, en_texte(self.code.html if self.code else "").split("\n")))


@dataclass
class Diapo:
    titre: Markup
    chapitre: int | None = None
    plus_loin: bool = False
    resultat: bool = False  # elle s'ouvre sur le résultat d'un pari
    conclusion: Bloc | None = None  # le titre qui remplace la question, une fois le pari dévoilé
    notes: list[Markup] = field(default_factory=list)
    blocs: list[Bloc] = field(default_factory=list)
    etapes: int = 0

    @property
    def colonnes(self) -> list[list[Bloc]]:
        """La première sortie peut passer à droite de ce qui la précède, si l'on y gagne."""
        sorties = (any(not isinstance(s.etat, Pari) for s in b.sorties) for b in self.blocs)
        rang = next((rang for rang, sortie in enumerate(sorties) if sortie), 0)
        return [colonne for colonne in (self.blocs[:rang], self.blocs[rang:]) if colonne]


def est_un_amphi(chapitre: Chapitre) -> bool:
    return chapitre.fichier.parent.name == AMPHI


def decouper(notebook: Chapitre) -> list[Diapo]:
    """Les diapositives d'un notebook. La première est sa page de titre."""
    titre, chapitre = Markup.escape(notebook.titre), None
    diapos = [Diapo(titre)]
    for rang, c in enumerate(notebook.cellules):
        genre, page = _genre(c), relier(lire_html("" if c.code else c.html), {})
        chapitre = chapitre_de(c.tags) or chapitre
        if genre == "notes":
            diapos[-1].notes.append(Markup(page))
            continue
        if genre in ("slide", "skip"):
            titre = _oter_les_titres(page) or titre
        if genre == "skip":
            continue
        # Un titre seul attend son contenu : le widget ou l'énoncé qui le suit.
        en_attente = len(diapos) > 1 and not diapos[-1].blocs and diapos[-1].titre == titre
        if genre == "slide" and (rang or c.code or titre != diapos[0].titre) and not en_attente:
            q = c.sorties[0].question if c.sorties else None
            nom = q.rediger(q.titre or "Exercice") if q else titre
            diapos.append(Diapo(nom, chapitre, "plus-loin" in c.tags, "revelation" in c.tags))
        _ajouter(diapos[-1], c, page, avec_le_code=not est_un_amphi(notebook))
    return diapos


def _genre(c: Cellule) -> str:
    """Le `slide_type` de la cellule. Sans lui, un texte ouvre une diapositive, que le code suit."""
    if c.tags & _MASQUES:
        return "skip"
    if c.diapo is not None:
        return "slide" if c.diapo == "subslide" else c.diapo
    if "revelation" in c.tags or (c.code and not c.appel):
        return "-"
    return "slide"


def chapitre_de(tags: Iterable[str]) -> int | None:
    """Le numéro d'une étiquette comme `chapitre-3`."""
    trouves = (re.fullmatch(r"chapitre-(\d+)", tag) for tag in sorted(tags))
    return next((int(trouve[1]) for trouve in trouves if trouve), None)


def _oter_les_titres(page: BeautifulSoup) -> Markup | None:
    """Retire les titres qui ouvrent un texte, et rend le dernier."""
    titre = None
    while (tete := page.find()) and tete.css.match(TITRES):
        titre = Markup(tete.extract().decode_contents())
    return titre


def _ajouter(diapo: Diapo, c: Cellule, page: BeautifulSoup, avec_le_code: bool) -> None:
    # Le résultat d'un pari attend toujours une touche, tout comme un texte replié.
    cache = page.details or "revelation" in c.tags
    if c.diapo == "fragment" or (cache and diapo.blocs and not diapo.etapes):
        diapo.etapes += 1
    if "revelation" in c.tags and diapo.etapes and (titre := _oter_les_titres(page)):
        diapo.conclusion = Bloc(diapo.etapes, titre)
    if c.notes:
        diapo.notes.append(markdown(c.notes))
    diapo.blocs += _blocs(c, Markup(str(deplier(page)).strip()), diapo.etapes, avec_le_code)


def _blocs(c: Cellule, texte: Markup, etape: int, avec_le_code: bool) -> Iterator[Bloc]:
    if texte:
        yield Bloc(etape, texte=texte)
    if avec_le_code and c.code and not c.appel and "sans-code" not in c.tags:
        yield Bloc(etape, code=c)
    if c.sorties:
        yield Bloc(etape, sorties=c.sorties)
