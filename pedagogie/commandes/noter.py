"""`pedagogie noter` : des copies d'une classe à ses notes."""

import atexit
import gc
import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .._entrees.refus import Refus
from ..affichage.francais import accorder, typographie
from ..affichage.inoffensif import inoffensif

if TYPE_CHECKING:
    from ..enseignant.notation.bulletin import Bulletin
    from ..enseignant.notation.lot import Demande

_SIGNALEES = 20


def declarer(analyseur: ArgumentParser) -> None:
    option = analyseur.add_argument
    option("rendus", type=Path, metavar="RENDUS", help="un notebook, un dossier, le zip de Moodle")
    option("--sujet", type=Path, required=True, help="votre notebook, ou un dossier de chapitres")
    option("--sortie", type=Path, required=True, metavar="DOSSIER", help="où écrire les résultats")
    option(
        "--moodle",
        type=Path,
        metavar="FEUILLE",
        help="la feuille d'évaluation, ou les participants",
    )
    option("--reexecuter", action="store_true", help="réexécuter chaque copie dans le bac à sable")
    option("--json", action="store_true", help="écrire les notes en JSON")


def executer(o: Namespace) -> None:
    # Presque tout ce qu'on crée sert jusqu'au bout : le ramasse-miettes chercherait pour rien.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    from ..enseignant.notation.lot import Demande

    demande = Demande(o.rendus, o.sujet, o.sortie, o.moodle, o.reexecuter, _progression)
    try:
        resultats, lignes = _plusieurs_sujets(demande) if o.sujet.is_dir() else _un_sujet(demande)
    except Refus as refus:
        raise Refus(inoffensif(typographie(str(refus)))) from None
    if o.json:
        print(json.dumps(resultats))
    if any(resultat["etat"] != "noté" for resultat in resultats):
        lignes.append(
            "Remplissez les cases jaunes de notes.xlsx, ou « Note ajustée », "
            "fermez-le, puis relancez la même commande."
        )
    for ligne in lignes:
        print(inoffensif(typographie(ligne)), file=sys.stderr if o.json else sys.stdout)


def _un_sujet(demande: "Demande") -> tuple[list[dict[str, Any]], list[str]]:
    from ..enseignant.notation.lot import noter

    bulletins, avis = noter(demande)
    fichiers = ["notes.xlsx", "classe.html", "retours", "retours.zip"]
    if demande.moodle:
        fichiers.append("moodle.csv")
    lignes = [*_resumer(bulletins), *avis, f"Dans {demande.sortie} : {', '.join(fichiers)}."]
    return [b.en_json() for b in bulletins], lignes


def _plusieurs_sujets(demande: "Demande") -> tuple[list[dict[str, Any]], list[str]]:
    from ..enseignant.notation.suivi import TABLEAU, suivre

    chapitres, avis = suivre(demande)
    resultats, lignes = [], []
    for chapitre, bulletins in chapitres.items():
        resultats += [{"chapitre": chapitre, **b.en_json()} for b in bulletins]
        total, *details = _resumer(bulletins)
        lignes += [f"{chapitre} : {total}", *details]
    fin = f"Dans {demande.sortie} : {TABLEAU}, et un dossier de résultats par chapitre."
    return resultats, [*lignes, *avis, fin]


def _progression(total: int) -> Callable[[], None]:
    """Un compteur dans un terminal ; ailleurs, une ligne par quart du lot."""
    faites, terminal = count(1), sys.stderr.isatty()

    def avancer() -> None:
        n = next(faites)
        if terminal or 4 * n // total > 4 * (n - 1) // total:
            fin = "\r" if terminal and n < total else "\n"
            print(f"Copies corrigées\u00a0: {n}/{total}", end=fin, file=sys.stderr, flush=True)

    return avancer


def _resumer(bulletins: list["Bulletin"]) -> list[str]:
    notees = sum(b.definitive is not None for b in bulletins)
    debut = accorder(notees, "Aucune copie notée", "copie notée", "copies notées")
    retenues = len(bulletins) - notees
    lignes = [f"{debut}, {retenues} à vérifier." if retenues else f"{debut}."]
    signalees = [(b, remarques) for b in bulletins if (remarques := b.remarques)]
    signalees.sort(key=lambda paire: not (paire[0].litiges or paire[0].doutes or paire[0].notes))
    lignes += [f"  {b.etudiant} ({b.etat}) : {' '.join(r)}" for b, r in signalees[:_SIGNALEES]]
    if reste := signalees[_SIGNALEES:]:
        lignes.append(f"  … et {accorder(len(reste), 'autre', 'autres')}, dans notes.xlsx.")
    return lignes
