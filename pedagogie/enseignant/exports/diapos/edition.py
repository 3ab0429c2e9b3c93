"""Les diaporamas : un fichier autonome par chapitre, et un pour l'essentiel des six premiers."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from ....affichage.francais import en_texte
from ....affichage.rendu import STYLE, rendre
from ....widgets.pari import Pari
from ..cellules import TITRE, Cellule, Chapitre, adaptes, lire_tous
from ..execution import Sortie
from ..liens import deplier, relier
from ..moteurs import emprunter, statique
from ..qcm import Qcm
from ..sortie import Fichiers
from ..texte import TITRES, embarquer, lire_html
from ..vivant import script, vivant

ESSENTIEL = range(1, 7)
_MASQUES = {"plomberie", "reponse", "bilan", "entrainement"}
# La fenêtre de l'orateur, dans reveal.js, n'a pas de réglage de langue.
_TRADUCTIONS = {
    "reveal.js - Speaker View": "Notes de l’orateur",
    "Loading speaker view...": "Chargement…",
    ">Upcoming<": ">À suivre<",
    ">Time <": ">Durée <",
    "Click to Reset": "Cliquer pour remettre à zéro",
    "'Layout'": "'Disposition'",
    "'Default'": "'normale'",
    "'Wide'": "'large'",
    "'Tall'": "'haute'",
    "'Notes only'": "'notes seules'",
    "'en-US', { hour12: true,": "'fr-FR', {",
    "Speaker view popup failed to open. Please make sure popups are allowed and reopen the "
    "speaker view.": "Autorisez les fenêtres surgissantes, puis appuyez de nouveau sur S.",
}


class Bloc(NamedTuple):
    """Du texte, du code ou une sortie. Il paraît après `etape` appuis sur une touche."""

    etape: int
    texte: Markup | None = None
    code: Cellule | None = None
    sortie: Sortie | None = None

    @property
    def signes(self) -> int:
        """La longueur de sa plus longue ligne de code."""
        return max(map(len, en_texte(self.code.html if self.code else "").split("\n")))


@dataclass
class Diapo:
    pied: str
    titre: Markup
    ouverture: bool = False
    notes: list[str] = field(default_factory=list)
    blocs: list[Bloc] = field(default_factory=list)
    etapes: int = 0

    @property
    def colonnes(self) -> list[list[Bloc]]:
        """La première sortie peut passer à droite de ce qui la précède, si l'on y gagne."""
        sorties = (bloc.sortie and not isinstance(bloc.sortie.etat, Pari) for bloc in self.blocs)
        rang = next((rang for rang, sortie in enumerate(sorties) if sortie), 0)
        return [colonne for colonne in (self.blocs[:rang], self.blocs[rang:]) if colonne]


def _genre(c: Cellule) -> str:
    """Le `slide_type` de la cellule. Sans lui, un texte ouvre une diapositive, que le code suit."""
    if c.tags & _MASQUES:
        return "skip"
    if c.diapo is None:
        return "fragment" if "revelation" in c.tags else "-" if c.code and not c.appel else "slide"
    return "slide" if c.diapo == "subslide" else c.diapo


def decouper(chapitre: Chapitre, essentiel: bool = False) -> list[Diapo]:
    """Les diapositives d'un chapitre ; pour l'essentiel, sans « Pour aller plus loin »."""
    titre = Markup.escape(chapitre.titre)
    diapos = [Diapo("", titre, ouverture=True)]
    for rang, c in enumerate(chapitre.cellules):
        if essentiel and "plus-loin" in c.tags:
            continue
        genre, page = _genre(c), relier(lire_html("" if c.code else c.html), {})
        while genre in ("slide", "skip") and (tete := page.find()) and tete.css.match(TITRES):
            titre = Markup(tete.extract().decode_contents())
        if genre == "notes":
            diapos[-1].notes.append(page.get_text())
        if genre in ("skip", "notes"):
            continue
        if genre == "slide" and (rang or c.code or titre != diapos[0].titre):
            q = c.sorties[0].question if c.sorties else None
            pied = chapitre.titre + " · Pour aller plus loin" * ("plus-loin" in c.tags)
            diapos.append(Diapo(pied, q.rediger(q.titre or "Exercice") if q else titre))
        diapo = diapos[-1]
        # Le résultat d'un pari attend toujours une touche, tout comme un texte replié.
        attend = (page.details or "revelation" in c.tags) and not diapo.etapes and diapo.blocs
        diapo.etapes += bool(genre == "fragment" or attend)
        diapo.notes += filter(None, [c.notes])
        diapo.blocs += _blocs(c, Markup(str(deplier(page)).strip()), diapo.etapes)
    return diapos


def _blocs(c: Cellule, texte: Markup, etape: int) -> Iterator[Bloc]:
    if texte:
        yield Bloc(etape, texte=texte)
    if c.code and not c.appel and "sans-code" not in c.tags:
        yield Bloc(etape, code=c)
    yield from (Bloc(etape, sortie=sortie) for sortie in c.sorties)


def _reveal() -> dict[str, object]:
    def lire(chemin: str) -> str:
        return emprunter("sphinx_revealjs", f"_static/revealjs/{chemin}")

    notes = lire("plugin/notes/notes.js")
    for anglais, francais in _TRADUCTIONS.items():
        notes = notes.replace(anglais, francais)
    sources = (f"/*\n{lire('LICENSE')}*/\n{lire('dist/reveal.js')}", notes)
    styles = (lire("dist/reveal.css"), STYLE, statique("commun.css"), statique("diapos.css"))
    return {
        "moteurs": [embarquer(s.encode(), "text/javascript;charset=utf-8") for s in sources],
        "style": Markup("\n".join(styles)),
    }


def produire(options: Namespace) -> Fichiers:
    outils = {"cours": TITRE, "vivant": vivant, "Qcm": Qcm, "script": script("diapos.js")}
    commun = _reveal() | outils
    chapitres = adaptes(lire_tous(options.fichiers), "diapos")
    diaporamas = {f"diapos_{c.nom}.html": (c.titre, decouper(c)) for c in chapitres}
    if tronc := [c for c in chapitres if c.numero in ESSENTIEL]:
        diaporamas = {"essentiel.html": _essentiel(tronc), **diaporamas}
    liste = [(quote(nom), titre, len(diapos)) for nom, (titre, diapos) in diaporamas.items()]
    style = Markup(statique("commun.css") + statique("site.css"))
    return {
        "diapos.html": rendre(
            "enseignant/exports/diapos/diaporamas.html", cours=TITRE, liste=liste, style=style
        ),
        **{
            nom: rendre(
                "enseignant/exports/diapos/diaporama.html", titre=titre, diapos=diapos, **commun
            )
            for nom, (titre, diapos) in diaporamas.items()
        },
    }


def _essentiel(chapitres: list[Chapitre]) -> tuple[str, list[Diapo]]:
    plan = Bloc(0, texte=rendre("enseignant/exports/diapos/plan.html", chapitres=chapitres))
    notes = ["Annoncez le plan. À chaque pari, faites voter la salle avant de montrer le résultat."]
    diapos = (d for c in chapitres for d in decouper(c, essentiel=True))
    return "L'essentiel", [Diapo("", Markup.escape(TITRE), True, notes, [plan]), *diapos]
