"""Le cours sur papier, et les solutions de ses exercices dans un second fichier."""

from argparse import Namespace
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from bs4 import Tag
from markupsafe import Markup, escape

from ...exercices.question import Question
from .cellules import Cellule, Chapitre, lire_tous, notebooks
from .glossaire import termes
from .impression import imprimante
from .liens import deplier, relier
from .qcm import erreurs_probables
from .sortie import Fichiers
from .texte import analyser

ENTRAINEMENT = 2  # les questions imprimées d'un `entrainement`
_MASQUES = {"reponse", "bilan"}


class Exercice(NamedTuple):
    numero: str
    question: Question


class Renvoi(NamedTuple):
    """Ce qu'un écran replie. Le papier le reporte à la fin du chapitre."""

    numero: str
    cellules: list[Cellule]
    question: Markup | None = None  # un pari n'en a pas : elle le précède


@dataclass
class Partie:
    """Un chapitre, ses exercices et ses renvois numérotés."""

    numero: int
    titre: str
    blocs: list[Cellule | Exercice | Renvoi] = field(default_factory=list)
    sections: dict[str, str] = field(default_factory=dict)  # les titres, par ancre
    exercices: list[Exercice] = field(default_factory=list)
    renvois: list[Renvoi] = field(default_factory=list)

    def poser(self, c: Cellule) -> None:
        if not c.code:
            self._texte(c)
        elif not any(s.question or s.tirages for s in c.sorties):
            self.blocs.append(c)
        else:
            for s in c.sorties:
                questions = [s.question] if s.question else s.tirages[:ENTRAINEMENT]
                for q in questions:
                    self.exercices.append(Exercice(f"{self.numero}.{len(self.exercices) + 1}", q))
                    self.blocs.append(self.exercices[-1])
                if not questions:
                    self.blocs.append(Cellule(True, Markup(), (s,), frozenset({"sans-code"})))

    def reporter(self, cellules: list[Cellule], question: Markup | None = None) -> None:
        ouvertes = [
            c if c.code else replace(c, html=Markup(deplier(relier(analyser(c.html), {}))))
            for c in cellules
        ]
        self.renvois.append(Renvoi(f"{self.numero}.{len(self.renvois) + 1}", ouvertes, question))
        self.blocs.append(self.renvois[-1])

    def _texte(self, c: Cellule) -> None:
        page = relier(analyser(c.html), {})
        for titre in page.select("h2"):
            titre["id"] = ancre = f"section-{self.numero}-{len(self.sections)}"
            self.sections[ancre] = titre.get_text()
        for replie, suite in groupby(page.contents, lambda e: getattr(e, "name", "") == "details"):
            html = Markup(
                "".join(e.decode() if isinstance(e, Tag) else escape(e.text) for e in suite).strip()
            )
            if replie:
                resume = analyser(html).summary
                question = Markup(resume.decode_contents() if resume else "Pour en savoir plus")
                self.reporter([replace(c, html=html)], question)
            elif html:
                self.blocs.append(replace(c, html=html))


def composer(chapitres: list[Chapitre]) -> list[Partie]:
    """Les chapitres gardent leur numéro, sauf s'il en manque un ou si deux se le partagent."""
    numeros = [c.numero for c in chapitres if c.numero is not None]
    if len(set(numeros)) < len(chapitres):
        numeros = list(range(1, len(chapitres) + 1))
    parties = []
    for numero, chapitre in zip(numeros, chapitres, strict=True):
        parties.append(partie := Partie(numero, chapitre.titre))
        cellules = (c for c in chapitre.cellules if not c.tags & _MASQUES)
        for cachees, suite in groupby(cellules, lambda c: "revelation" in c.tags):
            if cachees:
                partie.reporter(list(suite))
            else:
                for cellule in suite:
                    partie.poser(cellule)
    return parties


def produire(options: Namespace) -> Fichiers:
    fichiers = notebooks(options.notebooks.expanduser())
    with imprimante() as imprimer:
        parties = composer(lire_tous(fichiers))
        print("Mise en pages…", flush=True)
        return {
            "polycopie.pdf": imprimer("polycopie", parties=parties, termes=termes()),
            "solutions.pdf": imprimer("solutions", parties=parties, erreurs=erreurs_probables),
        }
