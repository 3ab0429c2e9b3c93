"""Le cours sur papier, et les solutions de ses exercices dans un second fichier."""

from argparse import Namespace
from dataclasses import replace
from itertools import chain, count

from markupsafe import Markup

from ....affichage.rendu import rendre
from ..cellules import Cellule, Chapitre, adaptes, lire_tous
from ..glossaire import termes
from ..impression import imprimante
from ..liens import deplier, relier
from ..qcm import erreurs_probables
from ..sortie import Fichiers
from ..texte import TITRES, lire_html

_MASQUES = {"reponse", "bilan"}
_CONTENU = 7  # le niveau de ce qui n'est pas un titre : sous les six du HTML


class Partie:
    """Un chapitre, ses titres ancrés et ses exercices numérotés."""

    def __init__(self, numero: int, chapitre: Chapitre) -> None:
        self.numero, self.titre = numero, chapitre.titre
        self.sections: dict[str, str] = {}  # les titres, par ancre
        imprimees = [c for c in map(_sans_widget_etranger, chapitre.cellules) if _s_imprime(c)]
        self.cellules = [c if c.code else self._poser(c) for c in _sans_section_vide(imprimees)]
        sorties = (s for c in self.cellules for s in c.sorties)
        questions = dict.fromkeys(q for s in sorties for q in (s.question, *s.tirages) if q)
        self.exercices = {q: f"{numero}.{rang}" for rang, q in enumerate(questions, 1)}

    def _poser(self, c: Cellule) -> Cellule:
        page = relier(lire_html(c.html), {})
        if "revelation" in c.tags:  # elle suit des pointillés : c'est le lecteur qui la cache
            deplier(page)
        for repli in reversed(page.select("details")):
            resume = Markup(repli.summary.extract().decode_contents() if repli.summary else "")
            contenu = Markup(repli.decode_contents())
            html = rendre("enseignant/exports/polycopie/repli.html", resume=resume, contenu=contenu)
            repli.replace_with(lire_html(html))
        for titre in page.select("h2"):
            titre["id"] = ancre = f"section-{self.numero}-{len(self.sections)}"
            self.sections[ancre] = titre.get_text()
        return replace(c, html=Markup(page))


def _sans_widget_etranger(c: Cellule) -> Cellule:
    return replace(c, sorties=tuple(s for s in c.sorties if not s.demande_python))


def _s_imprime(c: Cellule) -> bool:
    muette = "plomberie" in c.tags and not c.sorties
    return bool(c.html) and not muette and not c.tags & _MASQUES


def _sans_section_vide(cellules: list[Cellule]) -> list[Cellule]:
    """Un titre s'en va quand toute sa section était réservée à l'écran."""
    gardees = []
    suivant = 1  # le niveau du titre qui suit immédiatement
    for c in reversed(cellules):
        if c.code:
            suivant = _CONTENU
            gardees.append(c)
            continue
        page = lire_html(c.html)
        for bloc in reversed(page.find_all(recursive=False)):
            if not bloc.css.match(TITRES):
                suivant = _CONTENU
            elif suivant <= int(bloc.name[1]):
                bloc.decompose()
            else:
                suivant = int(bloc.name[1])
        if html := str(page).strip():
            gardees.append(replace(c, html=Markup(html)))
    return gardees[::-1]


def composer(chapitres: list[Chapitre]) -> list[Partie]:
    """Les chapitres gardent leur numéro, sauf si deux se le partagent. Les autres les suivent."""
    numeros = [c.numero for c in chapitres if c.numero is not None]
    if len(set(numeros)) < len(numeros):
        numeros = []
    suite = count(max(numeros, default=0) + 1)
    return list(map(Partie, chain(numeros, suite), chapitres))


def produire(options: Namespace) -> Fichiers:
    with imprimante(options.couverture) as imprimer:
        parties = composer(adaptes(lire_tous(options.fichiers), "papier"))
        print("Mise en pages…", flush=True)
        return {
            "polycopie.pdf": imprimer("polycopie/polycopie", parties=parties, termes=termes()),
            "solutions.pdf": imprimer(
                "polycopie/solutions", parties=parties, erreurs=erreurs_probables
            ),
        }
