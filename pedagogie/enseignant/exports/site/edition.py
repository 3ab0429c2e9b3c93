"""Le cours en pages statiques, qui s'ouvrent aussi bien depuis un disque."""

import json
from argparse import Namespace
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from ...._entrees.refus import Refus
from ...._entrees.ressources import DONNEES
from ....affichage.francais import en_texte
from ....affichage.rendu import STYLE, rendre
from ....cours import sans_sorties
from ..cellules import TITRE, Cellule, Chapitre, lire_tous, notebooks
from ..glossaire import termes
from ..liens import ancre, deplier, relier
from ..moteurs import emprunter, statique
from ..sortie import Fichiers
from ..texte import TITRES, lire_html
from ..vivant import script, vivant
from .qcm import Qcm

_PAGES = ("index", "glossaire", "recherche")
_LUNR = (
    "contrib/search/templates/search/lunr.js",
    "contrib/search/lunr-language/lunr.stemmer.support.js",
    "contrib/search/lunr-language/lunr.fr.js",
)


@dataclass
class Section:
    """Ce qui suit un titre : une entrée du sommaire, et un résultat de recherche."""

    titre: str
    ancre: str = ""
    niveau: int = 1
    textes: list[str] = field(default_factory=list)


class Page:
    """Un chapitre, ses liens résolus et ses titres ancrés."""

    def __init__(self, chapitre: Chapitre, cibles: Mapping[str, str]) -> None:
        self.chapitre, self.titre = chapitre, chapitre.titre
        self.adresse = cibles[chapitre.fichier.name]
        self.notebook = f"notebooks/{quote(chapitre.fichier.name)}"
        self.sections = [Section(chapitre.titre)]
        cellules = [self._poser(c, cibles) for c in chapitre.cellules if "reponse" not in c.tags]
        self.blocs = [
            (cache, list(suite))
            for cache, suite in groupby(cellules, lambda c: "revelation" in c.tags)
        ]
        premier = lire_html(cellules[0].html).p if cellules else None
        self.accroche = Markup(relier(lire_html(str(premier or "")), {}))

    def _poser(self, cellule: Cellule, cibles: Mapping[str, str]) -> Cellule:
        if cellule.code:
            questions = [s.question for s in cellule.sorties if s.question]
            self.sections[-1].textes += [
                en_texte(q.rediger(q.titre) + ". " + q.rediger(q.enonce)) for q in questions
            ]
            return cellule
        page = relier(lire_html(cellule.html), cibles)
        if "revelation" in cellule.tags:  # la recherche n'évente pas un pari
            return replace(cellule, html=Markup(deplier(page)))
        for bloc in page.find_all(recursive=False):
            if bloc.css.match(TITRES):
                nom = ancre(titre := bloc.get_text())
                if any(section.ancre == nom for section in self.sections):
                    nom += f"-{len(self.sections)}"
                bloc["id"] = nom
                self.sections.append(Section(titre, nom, int(bloc.name[1])))
            elif bloc.name != "details":
                self.sections[-1].textes.append(bloc.get_text())
        return replace(cellule, html=Markup(page))


def _index(pages: list[Page]) -> Iterator[dict[str, str]]:
    for t in termes():
        yield {
            "titre": t.nom,
            "lieu": "Glossaire",
            "adresse": f"glossaire.html#{ancre(t.nom)}",
            "texte": f"En anglais, {t.anglais}\u00a0: {t.sens}. {t.formule}",
        }
    for page in pages:
        for s in page.sections:
            yield {
                "titre": s.titre,
                "lieu": page.titre,
                "adresse": f"{page.adresse}#{s.ancre}",
                "texte": " ".join(" ".join(s.textes).split("\n")),
            }


def produire(options: Namespace) -> Fichiers:
    lunr = "\n".join(emprunter("mkdocs", chemin) for chemin in _LUNR)
    fichiers = notebooks(options.notebooks.expanduser())
    for fichier in fichiers:
        if fichier.stem.casefold() in _PAGES:
            raise Refus(f"Renommez {fichier.name}\u00a0: le site a déjà une page de ce nom.")
    exemples = {f"notebooks/{f.name}": f.read_bytes() for f in sorted(DONNEES.glob("exemple_*"))}
    cibles = {nom.removeprefix("notebooks/"): nom for nom in exemples}
    cibles |= {fichier.name: f"{quote(fichier.stem)}.html" for fichier in fichiers}
    pages = [Page(chapitre, cibles) for chapitre in lire_tous(fichiers)]

    def remplir(gabarit: str, **valeurs: Any) -> str:
        return str(
            rendre(f"enseignant/exports/site/{gabarit}.html", cours=TITRE, pages=pages, **valeurs)
        )

    index = json.dumps(list(_index(pages)), ensure_ascii=False)
    outils = {"vivant": vivant, "Qcm": Qcm, "script": script("formules.js")}
    return {
        "index.html": remplir("accueil", exemples=exemples),
        **{f"{p.chapitre.nom}.html": remplir("chapitre", page=p, **outils) for p in pages},
        "glossaire.html": remplir("glossaire", termes=termes(), ancre=ancre),
        "recherche.html": remplir("recherche"),
        "ressources/style.css": STYLE + statique("commun.css") + statique("site.css"),
        "ressources/lunr.js": lunr,
        "ressources/recherche.js": f"const SECTIONS = {index};\n{statique('recherche.js')}",
        **{f"notebooks/{fichier.name}": sans_sorties(fichier) for fichier in fichiers},
        **exemples,
    }
