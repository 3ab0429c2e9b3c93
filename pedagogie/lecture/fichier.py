"""D'un fichier à son texte. Un classeur devient du CSV : la suite est la même pour tous."""

import csv
import io
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from ..refus import Refus, citer
from .graphies import cle

OCTETS_MAX = 500_000_000
_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FORMATS = "Enregistrez le tableau en CSV (UTF-8), en xlsx ou en ods, sans mot de passe."


def decoder(octets: bytes) -> str:
    """Le texte d'un fichier en UTF-8, en UTF-16 ou en Windows-1252."""
    from bs4 import UnicodeDammit

    return UnicodeDammit(octets, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


def feuilles(chemin: Path, choisie: str | None = None) -> dict[str, bytes]:
    """Le CSV de chaque feuille, en UTF-8 et sans retour chariot. Un fichier texte en a une."""
    _limiter(chemin.stat().st_size)
    with chemin.open("rb") as flux:
        octets = flux.read(OCTETS_MAX + 1)  # un tube n'annonce pas sa taille
    _limiter(len(octets))
    if octets.startswith((_ZIP, _XLS)):
        return _classeur(octets, choisie)
    if choisie is not None:
        raise Refus("Ce fichier n'est pas un classeur : retirez --feuille.")
    octets = decoder(octets).encode(errors="replace") if octets else b""
    if b"\0" in octets or octets.startswith(b"%PDF"):
        raise Refus(f"Ce fichier n'est pas du texte lisible. {_FORMATS}")
    return {"": octets.replace(b"\r\n", b"\n").replace(b"\r", b"\n")}


def _limiter(taille: int) -> None:
    if taille > OCTETS_MAX:
        raise Refus(
            f"Les données dépassent la limite de {OCTETS_MAX // 10**6} Mo. "
            "Ne gardez que les colonnes à évaluer."
        )


def _classeur(octets: bytes, choisie: str | None) -> dict[str, bytes]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if octets.startswith(_ZIP):
            _limiter(sum(membre.file_size for membre in ZipFile(io.BytesIO(octets)).infolist()))
        classeur = CalamineWorkbook.from_filelike(io.BytesIO(octets))
        noms = [nom for nom in classeur.sheet_names if choisie is None or cle(nom) == cle(choisie)]
        if not noms:
            raise Refus(f"Pas de feuille « {choisie} » parmi {citer(classeur.sheet_names)}.")
        return {nom: _en_csv(classeur.get_sheet_by_name(nom)) for nom in noms}
    except (CalamineError, BadZipFile):
        raise Refus(f"Ce classeur est illisible. {_FORMATS}") from None


def _en_csv(feuille: Any) -> bytes:
    """Une ligne de texte par ligne de la feuille, pour garder ses numéros."""
    texte = io.StringIO()
    csv.writer(texte, delimiter="\t", lineterminator="\n").writerows(
        [" ".join(str(getattr(cellule, "value", cellule)).split()) for cellule in ligne]
        for ligne in feuille.to_python(skip_empty_area=False, preserve_errors=True)
    )
    return texte.getvalue().encode()
