"""D'un fichier à son texte."""

import gzip
import zlib
from pathlib import Path

from ..._entrees.refus import Refus
from ..._entrees.texte import decoder
from .demande import Demande
from .feuilles_de_calcul import Feuille, convertir
from .limites import FORMATS, OCTETS_MAX, limiter_les_octets

_ZIP, _XLS, _GZIP = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b"


def feuilles(chemin: Path, demande: Demande) -> dict[str, Feuille]:
    """Le CSV de chaque feuille, en UTF-8 et sans retour chariot. Un fichier texte en a une."""
    limiter_les_octets(chemin.stat().st_size)
    with chemin.open("rb") as flux:
        lecteur = gzip.GzipFile(fileobj=flux) if flux.peek(2).startswith(_GZIP) else flux
        try:
            octets = lecteur.read(OCTETS_MAX + 1)  # ni un tube ni gzip n'annoncent leur taille
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise Refus("Ce fichier compressé est abîmé : téléchargez-le de nouveau.") from None
    limiter_les_octets(len(octets))
    if octets.startswith((_ZIP, _XLS)):
        return convertir(octets, demande.feuille)
    if octets.startswith(b"PAR1") and octets.endswith(b"PAR1"):
        raise Refus(
            f"Un fichier Parquet se lit par pandas : evaluer(pd.read_parquet({chemin.name!r}))."
        )
    if demande.feuille is not None:
        raise Refus(f"Ce fichier n'est pas un classeur : retirez {demande.option('feuille')}.")
    texte = decoder(octets)
    del octets  # jamais plus de deux copies du fichier en mémoire
    if "\0" in texte or texte.startswith("%PDF"):
        raise Refus(f"Ce fichier n'est pas du texte, ou il est abîmé. {FORMATS}")
    if "\r" in texte:
        texte = texte.replace("\r\n", "\n").replace("\r", "\n")
    return {"": Feuille(texte.encode(errors="replace"))}
