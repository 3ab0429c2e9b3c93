"""Le cours en pages statiques, qui s'ouvrent aussi bien depuis un disque."""

import json
import mimetypes
from argparse import Namespace
from base64 import b64decode
from pathlib import Path
from typing import Any, get_args
from urllib.parse import quote

from markupsafe import Markup

from ...._entrees.refus import Refus
from ...._entrees.ressources import DONNEES
from ....affichage.francais import markdown
from ....affichage.rendu import STYLE, rendre
from ....cours.carnet import en_octets, lire_carnet, sans_sorties
from ....cours.installation import cellule_d_installation, lire_adresse
from ....cours.roue import roue
from ....exercices.verdict import Etat, Verdict
from ..cellules import adaptes, lire_tous
from ..glossaire import termes
from ..liens import ancre
from ..moteurs import statique
from ..sortie import Fichiers
from ..vivant import script, vivant
from .archives import a_charger
from .entrainement import Reserve, choix
from .page import Page, volets
from .recherche import index, lecon

_PAGES = ("index", "glossaire", "progression", "recherche")
_STYLES = ("site.css", "exercices.css")
_SCRIPTS = (
    *("outils.js", "stockage.js", "memoire.js", "juger.js", "exercices.js", "entrainement.js"),
    *("progression.js", "lecture.js", "recherche.js"),
)


def _bout_a_bout(noms: tuple[str, ...]) -> str:
    return "\n".join(
        (Path(__file__).with_name("statique") / nom).read_text("utf-8") for nom in noms
    )


def _a_telecharger(notebook: Path, adresse: str | None) -> str:
    carnet = lire_carnet(sans_sorties(notebook))
    if adresse:
        carnet["cells"].insert(0, cellule_d_installation(adresse))
    return en_octets(carnet).decode()


def _logo(adresse: str) -> dict[str, bytes]:
    """Le logo a son fichier, pour ne pas peser sur chaque page."""
    if not adresse:
        return {}
    genre, contenu = adresse.removeprefix("data:").split(";base64,")
    return {f"ressources/logo{mimetypes.guess_extension(genre) or ''}": b64decode(contenu)}


def _catalogue(pages: list[Page], reserve: Reserve) -> str:
    """`COURS`, d'où les scripts tirent la progression et le choix des questions."""
    exercices = [e for page in pages for e in page.corriges]
    tirages = [tirage for suite in reserve.tirages.values() for tirage in suite]
    chapitres = {
        e.question.chapitre: {"titre": page.titre, "adresse": page.adresse}
        for page in reversed(pages)
        for e in page.corriges
    }
    erreurs = {erreur for exercice in (*exercices, *tirages) for erreur in exercice.erreurs}
    cours = {
        "exercices": {page.adresse: [e.cle for e in page.corriges] for page in pages},
        "verdicts": {etat: Verdict(etat, Markup()).encadre for etat in get_args(Etat)},
        "modeles": reserve.catalogue(),
        "erreurs": {
            e.id: {"titre": markdown(e.titre), "chapitre": chapitres.get(e.chapitre)}
            for e in sorted(erreurs, key=lambda e: (e.chapitre, e.id))
        },
    }
    return f"const COURS = {json.dumps(cours, ensure_ascii=False)};\n"


def produire(options: Namespace) -> Fichiers:
    adresse = lire_adresse(options.adresse) if options.adresse is not None else None
    for fichier in options.fichiers:
        if fichier.stem.casefold() in _PAGES:
            raise Refus(f"Renommez {fichier.name}\u00a0: le site a déjà une page de ce nom.")
    chapitres = adaptes(lire_tous(options.fichiers), "site")
    telechargements = {f.name: _a_telecharger(f, adresse) for f in options.fichiers}
    telechargements |= {f.name: f.read_bytes().decode() for f in sorted(DONNEES.glob("exemple_*"))}
    cibles = {nom: f"notebooks/{quote(nom)}" for nom in telechargements}
    pages_par_nom = {c.fichier.name: f"{quote(c.nom)}.html" for c in chapitres}
    pages = [Page(chapitre, cibles | pages_par_nom) for chapitre in chapitres]
    sections = [section for page in pages for section in page.sections]
    reserve, logo = Reserve(pages), _logo(options.couverture.logo)
    nom_de_la_roue, contenu_de_la_roue = roue()

    def remplir(gabarit: str, **valeurs: Any) -> str:
        cadre = {"couverture": options.couverture, "logo": next(iter(logo), ""), "pages": pages}
        return rendre(f"enseignant/exports/site/{gabarit}.html", **cadre, **valeurs)

    outils = {"vivant": vivant, "volets": volets, "choix": choix, "script": script()}
    glossaire = [(terme, ancre(terme.nom), lecon(terme, sections)) for terme in termes()]
    return {
        "index.html": remplir("accueil", fichiers=cibles, roue=nom_de_la_roue, adresse=adresse),
        **{f"{p.chapitre.nom}.html": remplir("chapitre", page=p, **outils) for p in pages},
        "glossaire.html": remplir("glossaire", glossaire=glossaire),
        "progression.html": remplir("progression", modeles=[*reserve.tirages]),
        "recherche.html": remplir("recherche"),
        "ressources/memoire.html": remplir(
            "memoire", stockage=Markup(_bout_a_bout(("stockage.js",)))
        ),
        "ressources/style.css": STYLE + statique("commun.css") + _bout_a_bout(_STYLES),
        "ressources/site.js": _catalogue(pages, reserve) + _bout_a_bout(_SCRIPTS),
        **logo,
        **reserve.fichiers(),
        **a_charger("recherche", list(index(sections, termes()))),
        **a_charger("telechargements", telechargements),
        **{f"notebooks/{nom}": contenu for nom, contenu in telechargements.items()},
        nom_de_la_roue: contenu_de_la_roue,
    }
