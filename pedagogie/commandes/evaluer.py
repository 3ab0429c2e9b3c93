"""`pedagogie evaluer` : le rapport d'un fichier de prédictions."""

import json
import re
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from shutil import get_terminal_size

from .._entrees.refus import Refus
from ..affichage.inoffensif import inoffensif
from ..evaluation.lecture.demande import MANQUANTS, Demande

_SIGNATURE = b'id="pedagogie-evaluer"'  # voir page_rapport.html


def declarer(analyseur: ArgumentParser) -> None:
    option = analyseur.add_argument
    option("fichier", type=Path, metavar="FICHIER", help="CSV, xlsx ou ods ; une ligne par exemple")
    option("--reel", metavar="COL", help="la colonne des classes réelles")
    option("--predit", metavar="COL", help="la colonne des prédictions")
    option("--positive", metavar="CLASSE", help="la classe positive")
    option("--classes", nargs="+", metavar="CLASSE", help="toutes les classes, pour lever un doute")
    option("--score", metavar="COL", help="la colonne du score de la classe positive")
    option("--seuil", metavar="S", help="prédire la classe positive quand le score atteint S")
    option("--cout-fp", metavar="N", help="le coût d'un faux positif (1 par défaut)")
    option("--cout-fn", metavar="N", help="le coût d'un faux négatif (1 par défaut)")
    option(
        "--manquants",
        choices=MANQUANTS,
        default="refuser",
        help="que faire d'une étiquette vide, NA ou « ? » (refuser par défaut)",
    )
    option("--feuille", metavar="NOM", help="la feuille à lire, dans un classeur")
    option("--html", type=Path, metavar="FICHIER", help="écrire aussi une page HTML autonome")
    option("--json", action="store_true", help="écrire du JSON au lieu des tableaux")


def executer(o: Namespace) -> None:
    from ..evaluation.evaluer import conduire

    demande = Demande(
        reel=o.reel,
        predit=o.predit,
        score=o.score,
        positive=o.positive,
        classes=o.classes and _classes(o.classes),
        seuil=o.seuil,
        cout_fp=o.cout_fp,
        cout_fn=o.cout_fn,
        manquants=o.manquants,
        feuille=o.feuille,
        en_python=False,
    )
    if o.html and o.html.is_file() and not _est_un_rapport(o.html, o.fichier):
        raise Refus(f"« {o.html} » existe déjà, et n'est pas un rapport : choisissez un autre nom.")
    try:
        e = conduire(o.fichier, demande)
    except Refus as refus:
        raise Refus(inoffensif(str(refus))) from None
    if o.html:
        o.html.parent.mkdir(parents=True, exist_ok=True)
        o.html.write_text(e.page(), encoding="utf-8", errors="replace")
    if o.json:
        print(json.dumps(e.en_json()))
        for remarque in (*e.remarques, *e.mises_en_garde):
            print(inoffensif(remarque), file=sys.stderr)
    else:
        from ..evaluation.terminal import en_terminal

        print(en_terminal(e, max(get_terminal_size((100, 0)).columns, 40)))
    if o.html:
        print(f"\nPage écrite : {o.html}", file=sys.stderr)


def _classes(arguments: list[str]) -> list[str] | list[int]:
    """Les classes se séparent par des espaces ou des virgules ; des entiers restent des entiers."""
    noms = arguments if len(arguments) > 1 else [nom.strip() for nom in arguments[0].split(",")]
    entiers = all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", nom) for nom in noms)
    return list(map(int, noms)) if entiers else noms


def _est_un_rapport(page: Path, fichier: Path) -> bool:
    """Seul un rapport précédent se laisse remplacer, et jamais le fichier évalué."""
    return (
        not page.samefile(fichier)
        and page.stat().st_size < 10**7
        and _SIGNATURE in page.read_bytes()
    )
