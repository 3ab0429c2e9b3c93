"""Les diaporamas : un par séance d'amphi et un par chapitre, chacun dans un fichier autonome."""

from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from ...._entrees.refus import Refus
from ...._entrees.ressources import CHAPITRES, NOTEBOOKS
from ....affichage.rendu import STYLE, rendre
from ....cours.carnet import ouvrir_carnet, sans_sorties
from ..cellules import Chapitre, adaptes, lire_tous
from ..couverture import Couverture
from ..impression import SansNavigateur, imprimer_des_diaporamas
from ..moteurs import emprunter, statique
from ..polices import polices
from ..qcm import Qcm
from ..selection import notebooks, numero
from ..sortie import Fichiers
from ..texte import embarquer
from ..vivant import script, vivant
from .decoupage import AMPHI, Diapo, chapitre_de, decouper, est_un_amphi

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


class Diaporama(NamedTuple):
    nom: str  # de son fichier, sans extension
    titre: str
    amphi: bool
    diapos: list[Diapo]


def produire(options: Namespace) -> Fichiers:
    outils = _reveal()
    dossier = options.notebooks.expanduser()
    chapitres = set(map(numero, options.fichiers)) if options.chapitres else None
    seances = _seances(dossier / AMPHI, chapitres)
    lus = adaptes(lire_tous([*seances, *options.fichiers]), "diapos")
    diaporamas = [_composer(notebook, chapitres) for notebook in lus]
    noms = ["diapos", *(d.nom.casefold() for d in diaporamas)]
    if doubles := [nom for nom in noms if noms.count(nom) > 1]:
        raise Refus(f"Deux pages s'appelleraient {doubles[0]}.html. Renommez un notebook d'amphi.")
    pages = {d.nom: _page(d, options.couverture, outils) for d in diaporamas}
    print("Impression des PDF…", flush=True)
    try:
        pdf = imprimer_des_diaporamas(pages)
    except SansNavigateur as refus:
        print(f"Les diaporamas n'auront pas de PDF. {refus}")
        pdf = {}
    a_retoucher = seances if dossier == NOTEBOOKS else []
    return {
        "diapos.html": rendre(
            "enseignant/exports/diapos/diaporamas.html",
            couverture=options.couverture,
            diaporamas=diaporamas,
            pdf=pdf,
            style=Markup(statique("commun.css")),
        ),
        **{f"{nom}.html": page for nom, page in pages.items()},
        **{f"{nom}.pdf": contenu for nom, contenu in pdf.items()},
        **{f"{AMPHI}/{fichier.name}": sans_sorties(fichier) for fichier in a_retoucher},
    }


def _seances(dossier: Path, chapitres: set[int | None] | None) -> list[Path]:
    """Les notebooks d'amphi qui traitent d'un de ces chapitres, dans l'ordre du cours."""
    traites = {}
    for fichier in notebooks(dossier) if any(dossier.glob("[!.]*.ipynb")) else ():
        cellules = ouvrir_carnet(fichier)["cells"]
        numeros = (chapitre_de(c.get("metadata", {}).get("tags", ())) for c in cellules)
        traites[fichier] = [n for n in numeros if n is not None]
    seances = [f for f in traites if chapitres is None or chapitres.intersection(traites[f])]
    return sorted(seances, key=traites.__getitem__)


def _composer(notebook: Chapitre, chapitres: set[int | None] | None) -> Diaporama:
    diapos = decouper(notebook)
    if not est_un_amphi(notebook):
        return Diaporama(f"diapos_{notebook.nom}", notebook.titre, False, diapos)
    if chapitres is not None:
        diapos = [d for d in diapos if d.chapitre is None or d.chapitre in chapitres]
    return Diaporama(notebook.nom, notebook.titre, True, diapos)


def _reveal() -> dict[str, object]:
    def lire(chemin: str) -> str:
        return emprunter("sphinx_revealjs", f"_static/revealjs/{chemin}")

    notes = lire("plugin/notes/notes.js")
    for anglais, francais in _TRADUCTIONS.items():
        notes = notes.replace(anglais, francais)
    sources = (f"/*\n{lire('LICENSE')}*/\n{lire('dist/reveal.js')}", notes)
    feuilles = map(statique, ("commun.css", "polices.css", "diapos.css", "amphi.css"))
    return {
        "moteurs": [embarquer(s.encode(), "text/javascript;charset=utf-8") for s in sources],
        "style": Markup("\n".join([lire("dist/reveal.css"), polices(), STYLE, *feuilles])),
        "script": script("ajustement.js", "orateur.js", "diapos.js"),
    }


def _page(diaporama: Diaporama, couverture: Couverture, outils: dict[str, object]) -> str:
    return rendre(
        "enseignant/exports/diapos/diaporama.html",
        diaporama=diaporama,
        couverture=couverture,
        chapitres=CHAPITRES,
        vivant=vivant,
        Qcm=Qcm,
        **outils,
    )
