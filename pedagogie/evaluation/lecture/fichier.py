"""D'un fichier à son texte."""

from pathlib import Path

from ..._entrees.refus import Refus
from ..._entrees.texte import decoder as decoder
from .limites import FORMATS, OCTETS_MAX, limiter_les_octets

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def feuilles(chemin: Path, choisie: str | None = None) -> dict[str, bytes]:
    """Le CSV de chaque feuille, en UTF-8 et sans retour chariot. Un fichier texte en a une."""
    limiter_les_octets(chemin.stat().st_size)
    with chemin.open("rb") as flux:
        octets = flux.read(OCTETS_MAX + 1)  # un tube n'annonce pas sa taille
    limiter_les_octets(len(octets))
    if octets.startswith((_ZIP, _XLS)):
        from .feuilles_de_calcul import convertir

        return convertir(octets, choisie)
    if choisie is not None:
        raise Refus("Ce fichier n'est pas un classeur : retirez --feuille.")
    texte = decoder(octets)
    del octets  # jamais plus de deux copies du fichier en mémoire
    if "\0" in texte or texte.startswith("%PDF"):
        raise Refus(f"Ce fichier n'est pas du texte, ou il est abîmé. {FORMATS}")
    if "\r" in texte:
        texte = texte.replace("\r\n", "\n").replace("\r", "\n")
    return {"": texte.encode(errors="replace")}
