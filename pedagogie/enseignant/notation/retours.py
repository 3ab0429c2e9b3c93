"""La page de retour de chaque étudiant, et leur archive pour Moodle."""

import re
from functools import cache
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from markupsafe import Markup

from ..._entrees.ressources import CHAPITRES
from ...affichage.page import page
from ...affichage.rendu import rendre
from ...exercices.question import Question
from .bulletin import SUR, Bulletin


def _nom_de_fichier(nom: str) -> str:
    """Valable sur tout système, et sans le tiret bas, dont Moodle fait un séparateur."""
    return re.sub(r"[^\w '-]+|_", "-", nom)[:60].strip(" -") or "copie"


def _a_relire(b: Bulletin) -> dict[int, list[str]]:
    """Les chapitres à reprendre, et les erreurs qui y renvoient."""
    chapitres: dict[int, list[str]] = {}
    for id, ligne in b.lignes.items():
        if ligne.verdict and ligne.etat in ("faux", "vide") and b.points(id) != b.bareme[id]:
            if ligne.verdict.erreur:
                erreur = ligne.verdict.erreurs[0]
                chapitres.setdefault(erreur.chapitre, []).append(erreur.titre)
            elif ligne.question.chapitre:
                chapitres.setdefault(ligne.question.chapitre, [])
    return {n: [*dict.fromkeys(chapitres[n])] for n in sorted(chapitres) if n in CHAPITRES}


def ecrire_les_retours(bulletins: list[Bulletin], sortie: Path) -> None:
    """Une page ne dit rien d'un autre étudiant : les remarques restent dans le classeur."""

    @cache  # plusieurs étudiants ont tiré les mêmes chiffres
    def morceaux(q: Question) -> tuple[Markup, Markup, Markup]:
        enonce, corrige = (
            rendre(f"{g}.html", q=q) for g in ("exercices/enonce", "enseignant/notation/corrige")
        )
        return q.rediger(q.titre), enonce, corrige

    (dossier := sortie / "retours").mkdir(exist_ok=True)
    pris: set[str] = set()
    with ZipFile(sortie / "retours.zip", "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for b in bulletins:
            valeurs = {"b": b, "sur": SUR, "morceaux": morceaux, "chapitres": CHAPITRES}
            titre = f"Copie corrigée\u00a0: {b.etudiant}"
            html = page(
                "enseignant/notation/retour.html", titre=titre, a_relire=_a_relire(b), **valeurs
            )
            nom = (
                f"{_nom_de_fichier(b.etudiant)}_{b.participant or _nom_de_fichier(b.numero or '')}"
            )
            while nom.casefold() in pris:
                nom += "+"
            pris.add(nom.casefold())
            (dossier / f"{nom}.html").write_bytes(octets := html.encode(errors="replace"))
            pour_moodle = f"{nom}_assignsubmission_file_/retour.html"
            archive.writestr(pour_moodle if b.participant else f"{nom}.html", octets)
