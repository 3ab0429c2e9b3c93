"""Un chapitre devient une page : ses liens, ses ancres, ses exercices et ce qu'on y cherche."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from urllib.parse import quote

from markupsafe import Markup, escape

from ....affichage.francais import en_texte
from ....affichage.rendu import rendre
from ....affichage.toile import Figure
from ....exercices.question import Question
from ....widgets.pari import Pari
from ..cellules import Cellule, Chapitre
from ..execution import Sortie
from ..liens import ancre, deplier, relier
from ..texte import TITRES, lire_html
from .exercices import Exercice
from .recherche import Section, decouper


@dataclass(frozen=True)
class Bloc:
    """Une cellule, à sa place dans la page."""

    cellule: Cellule
    ancre: str

    @property
    def bilan_du_cours(self) -> bool:
        return 'bilan("cours")' in en_texte(self.cellule.html)


class Page:
    def __init__(self, chapitre: Chapitre, cibles: Mapping[str, str]) -> None:
        self.chapitre, self.titre = chapitre, chapitre.titre
        self.adresse = cibles[chapitre.fichier.name]
        self.notebook = f"notebooks/{quote(chapitre.fichier.name)}"
        self.sections = [Section(escape(self.titre), self.titre, self.adresse)]
        self.exercices: dict[Question, Exercice] = {}
        cellules = [c for c in chapitre.cellules if "reponse" not in c.tags]
        self.sorties = [sortie for cellule in cellules for sortie in cellule.sorties]
        blocs = []
        for rang, cellule in enumerate(cellules):
            bloc = Bloc(cellule, f"cellule-{rang}")
            blocs.append(
                self._poser_code(bloc) if cellule.code else self._poser_texte(bloc, cibles)
            )
        self.suites = [
            (cachee, list(suite))
            for cachee, suite in groupby(blocs, lambda b: "revelation" in b.cellule.tags)
        ]
        premier = lire_html(cellules[0].html).p if cellules else None
        self.accroche = Markup(relier(lire_html(str(premier or "")), {}))

    @property
    def corriges(self) -> list[Exercice]:
        """Les exercices que la page sait corriger, seuls à compter dans la progression."""
        return [exercice for exercice in self.exercices.values() if exercice.sorte]

    def cle(self, sortie: Sortie) -> str:
        """Sous quel nom le navigateur garde un pari ou un entraînement ; rien pour le reste."""
        paris = [s for s in self.sorties if isinstance(s.etat, Pari)]
        entrainements = [s for s in self.sorties if s.modeles]
        for rubrique, semblables in [("pari", paris), ("entrainement", entrainements)]:
            for rang, semblable in enumerate(semblables):
                if semblable is sortie:  # deux paris peuvent avoir les mêmes options
                    return f"{rubrique}/{self.chapitre.nom}/{rang}"
        return ""

    def _poser_code(self, bloc: Bloc) -> Bloc:
        cellule, section = bloc.cellule, self.sections[-1]
        for q in (sortie.question for sortie in cellule.sorties if sortie.question):
            cle = f"reponse/{self.chapitre.nom}/{q.id}"
            if any(exercice.cle == cle for exercice in self.exercices.values()):
                cle += f"-{len(self.exercices)}"
            self.exercices.setdefault(q, Exercice(q, cle, bloc.ancre))
            section.ajouter(f"<p>{q.rediger(q.titre)}</p>{q.rediger(q.enonce)}", bloc.ancre)
        if not cellule.appel and not cellule.tags & {"plomberie", "bilan"}:
            section.ajouter(f"<pre>{cellule.html}</pre>", bloc.ancre)
        return bloc

    def _poser_texte(self, bloc: Bloc, cibles: Mapping[str, str]) -> Bloc:
        texte = relier(lire_html(bloc.cellule.html), cibles)
        if "revelation" in bloc.cellule.tags:  # la recherche n'évente pas un pari
            return replace(bloc, cellule=replace(bloc.cellule, html=Markup(deplier(texte))))
        lecon = "retenir" not in bloc.cellule.tags
        for balise in texte.find_all(recursive=False):
            if balise.css.match(TITRES):
                nom = ancre(balise.get_text())
                if any(section.ancre == nom for section in self.sections):
                    nom += f"-{len(self.sections)}"
                balise["id"] = nom
                titre = Markup(" ".join(decouper(str(balise))))
                self.sections.append(
                    Section(titre, self.titre, self.adresse, nom, int(balise.name[1]))
                )
            else:
                self.sections[-1].ajouter(str(balise), bloc.ancre, lecon)
        return replace(bloc, cellule=replace(bloc.cellule, html=Markup(texte)))


def volets(figure: Figure) -> Markup:
    """Des tracés côte à côte, en une image chacun : un téléphone les met l'un sous l'autre."""
    taille = figure.taille[0] / len(figure.traces), figure.taille[1]
    images = [replace(figure, traces=(trace,), taille=taille) for trace in figure.traces]
    return rendre("enseignant/exports/site/volets.html", figure=figure, images=images)
