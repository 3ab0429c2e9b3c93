"""Un classeur devient du CSV, feuille par feuille : la suite est la même pour tous les formats."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import ParseError, fromstring
from zipfile import BadZipFile, ZipFile
from zlib import error as ErreurZlib

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from ..._entrees.graphies import cle
from ..._entrees.refus import Refus, citer
from .limites import FORMATS, limiter_les_cellules, limiter_les_octets

_DIMENSION = re.compile(rb'dimension ref="(?:\w+:)?([A-Z]{1,3})(\d{1,9})"')
_LIGNES_REPETEES = re.compile(rb'number-rows-repeated="(\d{1,18})"')
_CELLULES_REPETEES = re.compile(rb'number-columns-repeated="(\d{1,18})"')
_MASQUEE_XLSX = re.compile(rb'<(?:\w+:)?row [^<>]*hidden="(?:1|true)"[^<>]*(?<!/)>(?!</)')
_MASQUEE_ODS = re.compile(rb'[^>]*visibility="(?:filter|collapse)"')


class Feuille(NamedTuple):
    texte: bytes
    masquees: int = 0  # les lignes qu'un filtre cache à l'écran


def convertir(octets: bytes, choisie: str | None) -> dict[str, Feuille]:
    """Le CSV de la feuille choisie, ou de chacune."""
    try:
        if archive := ZipFile(io.BytesIO(octets)) if octets.startswith(b"PK") else None:
            limiter_les_octets(sum(membre.file_size for membre in archive.infolist()))
            limiter_les_cellules(sum(_etendues(archive)))
        classeur = CalamineWorkbook.from_filelike(io.BytesIO(octets))
        noms = [nom for nom in classeur.sheet_names if choisie is None or cle(nom) == cle(choisie)]
        if not noms:
            raise Refus(f"Pas de feuille « {choisie} » parmi {citer(classeur.sheet_names)}.")
        return {
            nom: Feuille(
                _en_csv(classeur.get_sheet_by_name(nom, load_merged_cells=False)),
                _masquees(archive, classeur.sheet_names.index(nom)) if archive else 0,
            )
            for nom in noms
        }
    except (CalamineError, BadZipFile, ErreurZlib, EOFError, RuntimeError, LookupError, ParseError):
        raise Refus(f"Ce classeur est illisible. {FORMATS}") from None


def _masquees(archive: ZipFile, rang: int) -> int:
    """Les lignes masquées d'une feuille, que calamine ne distingue pas des autres."""
    if "content.xml" in archive.namelist():
        lignes = (
            archive.read("content.xml").split(b"<table:table ")[rang + 1].split(b"<table:table-row")
        )
        masquees = (
            ligne for ligne in lignes if _MASQUEE_ODS.match(ligne) and b"value-type" in ligne
        )
        return sum(int(n[1]) if (n := _LIGNES_REPETEES.search(ligne)) else 1 for ligne in masquees)
    if "xl/workbook.xml" not in archive.namelist():
        return 0
    feuille = fromstring(archive.read("xl/workbook.xml")).findall(".//{*}sheet")[rang]
    lien = next(valeur for nom, valeur in feuille.items() if nom.endswith("}id"))
    liens = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    chemin = {e.get("Id"): e.attrib["Target"] for e in liens}[lien]
    xml = archive.read(chemin[1:] if chemin.startswith("/") else f"xl/{chemin}")
    return len(_MASQUEE_XLSX.findall(xml)) if b'hidden="' in xml else 0


def _etendues(archive: ZipFile) -> Iterator[int]:
    """Les cellules de chaque feuille : calamine les déplie toutes en mémoire, même les vides."""
    for nom in archive.namelist():
        with archive.open(nom) as flux:
            if nom == "content.xml":
                yield from map(_etendue_ods, flux.read().split(b"<table:table "))
            elif "worksheets/" in nom and (coin := _DIMENSION.search(flux.read(10_000))):
                largeur = sum((c - 64) * 26**i for i, c in enumerate(reversed(coin[1])))
                yield largeur * int(coin[2])


def _etendue_ods(feuille: bytes) -> int:
    """Le format ods écrit une seule fois ce qui se répète ; le vide de la fin ne compte pas."""

    def compter(xml: bytes, balise: bytes, repetitions: re.Pattern[bytes]) -> int:
        fin = xml.find(b">", xml.rfind(b"office:value-type"))
        return xml.count(balise, 0, fin) + sum(int(n) - 1 for n in repetitions.findall(xml, 0, fin))

    lignes = (ligne for ligne in feuille.split(b"<table:table-row") if b"value-type" in ligne)
    largeurs = (compter(ligne, b"<table:table-cell", _CELLULES_REPETEES) for ligne in lignes)
    return max(largeurs, default=0) * compter(feuille, b"<table:table-row", _LIGNES_REPETEES)


def _en_csv(feuille: CalamineSheet) -> bytes:
    """Une ligne de texte par ligne de la feuille, pour garder ses numéros."""
    limiter_les_cellules((feuille.total_height + 1) * (feuille.total_width + 1))
    texte = io.StringIO()
    csv.writer(texte, delimiter="\t", lineterminator="\0").writerows(
        feuille.iter_rows(preserve_errors=True)  # une erreur s'écrit comme à l'écran : #N/A
    )
    return texte.getvalue().encode().translate(bytes.maketrans(b"\0\r\n", b"\n  "))
