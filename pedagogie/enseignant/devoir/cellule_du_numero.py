"""La première cellule d'un devoir : le numéro de l'étudiant, la graine et la table.

Ils sont dans le code, qui survit à tout ce qui efface sorties et métadonnées. On les lit dans son
texte, car `numero=0123` n'est pas du Python.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ...cours.carnet import Cellule
from ...exercices.parcours.devoir import lire_numero

_APPEL = re.compile(r"^[^#\n]*?\bDevoir\(", re.M)
_NUMERO = re.compile(r"""^([^#\n]*?\bnumero *= *)("[^"\n]*"|'[^'\n]*'|\d[\d ]*(?=[,)\n])|)""", re.M)
_GRAINE = re.compile(r"""\bgraine *= *["']?([\w.-]+)""")
_TABLE = re.compile(r"\btable *= *(\d{1,6})")


@dataclass(frozen=True)
class CelluleDuNumero:
    numero: str | None
    tirage: tuple[str, int] | None


def ecrire_entete(graine: str, table: int) -> str:
    return (
        "from pedagogie import Devoir, MatriceConfusion, MatriceCouts, question\n\n"
        "devoir = Devoir(\n"
        '    numero="",  # votre numéro d\'étudiant, entre les guillemets\n'
        f'    graine="{graine}", table={table},  # à ne pas modifier\n'
        ")\n"
        "devoir"
    )


def est_un_entete(source: str) -> bool:
    return "Devoir(" in source and bool(_APPEL.search(source))


def lire_entetes(cellules: Iterable[Cellule]) -> list[CelluleDuNumero]:
    """Un notebook en a un s'il est un devoir, et plusieurs si la cellule a été dupliquée."""
    entetes = []
    for source in (cellule.source for cellule in cellules if est_un_entete(cellule.source)):
        numero, graine, table = (motif.search(source) for motif in (_NUMERO, _GRAINE, _TABLE))
        tirage = (graine[1], int(table[1])) if graine and table else None
        entetes.append(
            CelluleDuNumero(lire_numero(numero[2].strip("\"'")) if numero else None, tirage)
        )
    return entetes


def inscrire_le_numero(source: str, numero: str) -> str:
    """La même cellule, sous ce numéro si c'est un en-tête."""
    if not est_un_entete(source):
        return source
    return _NUMERO.sub(lambda lu: f'{lu[1]}"{numero}"', source, count=1)
