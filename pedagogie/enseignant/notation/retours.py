"""La page de retour de chaque étudiant, et leur archive pour Moodle."""

import io
import re
from collections.abc import Iterable
from pathlib import Path
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZipFile

from ..._entrees.ressources import CHAPITRES
from ...affichage.page import page
from ...cours.fichiers import ecrire
from .bulletin import SUR, Bulletin

_TITRE = "Copie corrigée\u00a0: "


def _nom_de_fichier(nom: str) -> str:
    """Valable sur tout système, et sans le tiret bas, dont Moodle fait un séparateur."""
    return re.sub(r"[^\w '-]+|_", "-", nom)[:60].strip(" -") or "copie"


def _a_relire(b: Bulletin) -> dict[int, list[str]]:
    """Les chapitres à reprendre, et les erreurs qui y renvoient."""
    chapitres: dict[int, list[str]] = {}
    for id, ligne in b.lignes.items():
        if ligne.verdict and ligne.etat in ("faux", "vide") and b.bareme[id] != b.points(id):
            if ligne.verdict.erreur:
                erreur = ligne.verdict.erreurs[0]
                chapitres.setdefault(ligne.chapitre_de(erreur), []).append(erreur.titre)
            elif ligne.question.chapitre:
                chapitres.setdefault(ligne.question.chapitre, [])
    return {n: [*dict.fromkeys(chapitres[n])] for n in sorted(chapitres) if n in CHAPITRES}


def page_de_retour(b: Bulletin) -> bytes:
    """Elle ne dit rien d'un autre étudiant : les remarques restent dans le classeur."""
    valeurs = {"b": b, "sur": SUR, "chapitres": CHAPITRES, "a_relire": _a_relire(b)}
    html = page("enseignant/notation/retour.html", titre=_TITRE + b.etudiant, **valeurs)
    return html.encode(errors="replace")


def ecrire_les_retours(pages: Iterable[tuple[Bulletin, bytes]], sortie: Path) -> None:
    """Les pages d'une notation précédente qui n'ont plus de copie sont supprimées."""
    (dossier := sortie / "retours").mkdir(exist_ok=True)
    pris: set[str] = set()
    with ZipFile(flux := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for b, octets in pages:
            etudiant = _nom_de_fichier(b.etudiant)
            nom = f"{etudiant}_{min(b.participants, default='') or _nom_de_fichier(b.numero or '')}"
            while nom.casefold() in pris:
                nom += "+"
            pris.add(nom.casefold())
            ecrire(dossier / f"{nom}.html", octets)
            depots = [
                f"{etudiant}_{id}_assignsubmission_file_/retour.html" for id in b.destinataires
            ]
            for depot in depots or [f"{nom}.html"]:
                archive.writestr(depot, octets)
    ecrire(sortie / "retours.zip", flux.getvalue())
    for ancienne in (
        f for f in dossier.glob("*.html") if normalize("NFC", f.stem).casefold() not in pris
    ):
        if f"<title>{_TITRE}".encode() in ancienne.read_bytes():
            ancienne.unlink()
