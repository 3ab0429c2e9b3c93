"""Le cours sur papier, et les solutions de ses exercices dans un second fichier."""

from argparse import Namespace
from dataclasses import replace

from markupsafe import Markup

from ....affichage.rendu import rendre
from ..cellules import Cellule, Chapitre, adaptes, lire_tous
from ..glossaire import termes
from ..impression import imprimante
from ..liens import deplier, relier
from ..qcm import erreurs_probables
from ..sortie import Fichiers
from ..texte import lire_html

ENTRAINEMENT = 2  # les questions imprimées d'un `entrainement`
_MASQUES = {"reponse", "bilan"}


class Partie:
    """Un chapitre, ses titres ancrés et ses exercices numérotés."""

    def __init__(self, numero: int, chapitre: Chapitre) -> None:
        self.numero, self.titre = numero, chapitre.titre
        self.sections: dict[str, str] = {}  # les titres, par ancre
        self.cellules = [self._poser(c) for c in chapitre.cellules if not c.tags & _MASQUES]
        sorties = (s for c in self.cellules for s in c.sorties)
        questions = dict.fromkeys(q for s in sorties for q in (s.question, *s.tirages) if q)
        self.exercices = {q: f"{numero}.{rang}" for rang, q in enumerate(questions, 1)}

    def _poser(self, c: Cellule) -> Cellule:
        if c.code:
            sorties = tuple(replace(s, tirages=s.tirages[:ENTRAINEMENT]) for s in c.sorties)
            return replace(c, sorties=sorties)
        page = relier(lire_html(c.html), {})
        if "revelation" in c.tags:  # elle ouvre une page : c'est le papier qui la cache
            deplier(page)
        for repli in reversed(page.select("details")):
            resume = Markup(repli.summary.extract().decode_contents() if repli.summary else "")
            contenu = Markup(repli.decode_contents())
            repli.replace_with(
                lire_html(
                    rendre(
                        "enseignant/exports/polycopie/repli.html", resume=resume, contenu=contenu
                    )
                )
            )
        for titre in page.select("h2"):
            titre["id"] = ancre = f"section-{self.numero}-{len(self.sections)}"
            self.sections[ancre] = titre.get_text()
        return replace(c, html=Markup(page))


def composer(chapitres: list[Chapitre]) -> list[Partie]:
    """Les chapitres gardent leur numéro, sauf s'il en manque un ou si deux se le partagent."""
    numeros = [c.numero for c in chapitres if c.numero is not None]
    if len(set(numeros)) < len(chapitres):
        numeros = list(range(1, len(chapitres) + 1))
    return list(map(Partie, numeros, chapitres))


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
