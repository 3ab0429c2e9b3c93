"""Pose les espaces insécables du français dans des fichiers Markdown."""

import argparse
import re
from pathlib import Path

from markdown_it import MarkdownIt

from pedagogie.affichage.francais import typographie

HORS_PROSE = re.compile(
    r"""(?P<accents>`+).+?(?P=accents)                  # code
    | \\\$ | \$\$.+?\$\$ | \$[^$]+\$                    # TeX
    | <(?P<balise>code|pre|style|kbd)\b.*?</(?P=balise)>
    | </?[a-zA-Z][^>]*> | <!--.*?-->                    # HTML
    | ^[ >]*[ |:]*-[ |:-]*$                             # alignement d'un tableau
    | !\[                                               # début d'une image
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def insecables(texte: str) -> str:
    """Pose les espaces insécables dans la prose d'un texte en Markdown, et nulle part ailleurs."""
    lignes = texte.split("\n")
    for bloc in MarkdownIt().parse(texte):
        if bloc.type in ("fence", "code_block"):
            lignes[slice(*bloc.map)] = ["x" * len(ligne) for ligne in lignes[slice(*bloc.map)]]
    # Le masque a la longueur du texte : ses espaces insécables s'y reportent place pour place.
    masque = typographie(HORS_PROSE.sub(lambda zone: "x" * len(zone[0]), "\n".join(lignes)))
    return "".join(m if m == "\u00a0" else t for t, m in zip(texte, masque, strict=True))


if __name__ == "__main__":
    analyseur = argparse.ArgumentParser(description=__doc__)
    analyseur.add_argument("fichiers", metavar="FICHIER", nargs="+", type=Path)
    for fichier in analyseur.parse_args().fichiers:
        fichier.write_bytes(insecables(fichier.read_text(encoding="utf-8")).encode())
