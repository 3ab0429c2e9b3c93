"""Exécuter les cellules d'un notebook sans noyau, en gardant les objets qu'elles affichent."""

import io
import os
import shutil
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

import ipywidgets
import matplotlib
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from IPython.core.pylabtools import select_figure_formats
from markupsafe import Markup
from traitlets.config import Config

from ..._entrees.refus import Refus
from ...affichage.rendu import rendre
from ...affichage.toile import Figure
from ...banque.modeles.modele import Modele
from ...cours import preparer
from ...exercices.parcours.formulaire import Entrainement
from ...exercices.question import Question
from ...exercices.seance import seance_a_part
from ...widgets.coque import Widget
from ...widgets.etat import Etat
from .texte import embarquer, en_html, nettoyer

DOSSIER_MAX = 500_000_000  # octets
TIRAGES = 2  # les questions d'un `entrainement` que l'on imprime
_OBJET = "application/vnd.pedagogie.objet"


@dataclass(frozen=True)
class Sortie:
    """Ce qu'affiche une cellule : un HTML figé et, s'il y en a un, l'objet qu'il montre."""

    html: Markup
    etat: Etat | None = None  # un widget du cours
    figure: Figure | None = None  # une figure du cours
    question: Question | None = None  # un énoncé
    modeles: tuple[Modele, ...] = ()  # un entraînement
    tirages: tuple[Question, ...] = ()  # quelques-unes de ses questions
    demande_python: bool = False  # un widget qui n'est pas du cours


class Executer(Protocol):
    """Exécute une cellule. Son erreur est un refus, sauf si elle est prévue."""

    def __call__(self, code: str, erreur_prevue: bool) -> tuple[Sortie, ...]: ...


def _objets(objet: object) -> Iterator[Sortie]:
    match objet:
        case Question():
            yield Sortie(objet.html, question=objet)
        case Figure():
            details = {"image/png": {"alt": objet.description, "width": objet.largeur}}
            yield Sortie(_figer({"image/png": objet.png}, details), figure=objet)
        case Widget():
            yield Sortie(objet.etat.apercu(), etat=objet.etat)
        case Entrainement():
            modeles = tuple(sorted(objet.serie.modeles, key=lambda modele: modele.id))
            yield Sortie(Markup(), modeles=modeles, tirages=tuple(_tirer(objet)))
        case ipywidgets.Box() if any(isinstance(enfant, Widget) for enfant in objet.children):
            for enfant in objet.children:
                yield from _objets(enfant)
        case _:  # un curseur figé ferait croire à une panne
            yield Sortie(rendre("enseignant/exports/sortie.html", vivant=True), demande_python=True)


def _tirer(widget: Entrainement) -> Iterator[Question]:
    serie = widget.serie
    serie.hasard.seed(0)
    serie.modeles.sort(key=lambda modele: modele.id)
    serie.posees.clear()
    for _ in range(TIRAGES):
        serie.suivante()
        yield serie.question


class _Affichage(DisplayPublisher):
    """Reçoit, dans l'ordre, ce qu'une cellule imprime et ce qu'elle affiche."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self.sorties: list[Sortie] = []
        self.imprime = io.StringIO()

    def vider(self) -> None:
        if texte := self.imprime.getvalue().rstrip():
            self.sorties.append(Sortie(rendre("enseignant/exports/sortie.html", texte=texte)))
        self.imprime.seek(0)
        self.imprime.truncate()

    def publish(self, data: Any, metadata: Any = None, *_: Any, **__: Any) -> None:
        self.vider()
        if _OBJET in data:
            self.sorties += _objets(data[_OBJET])
        elif data:
            self.sorties.append(Sortie(_figer(data, metadata or {})))

    def clear_output(self, wait: bool = False) -> None:
        self.vider()
        self.sorties.clear()


def _figer(formats: dict[str, Any], details: dict[str, Any]) -> Markup:
    if "text/html" in formats:
        return nettoyer(formats["text/html"])
    for genre in ("text/markdown", "text/latex"):
        if genre in formats:
            return en_html(formats[genre], Path())
    for genre in ("image/svg+xml", "image/png", "image/jpeg"):
        if image := formats.get(genre):
            image = image.encode() if genre == "image/svg+xml" else image
            brute = isinstance(image, bytes)
            adresse = embarquer(image, genre) if brute else f"data:{genre};base64,{image}"
            return rendre(
                "enseignant/exports/sortie.html", image=adresse, details=details.get(genre, {})
            )
    return rendre("enseignant/exports/sortie.html", texte=formats.get("text/plain", ""))


class _Resultat(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        self.shell.display_pub.publish(format_dict, md_dict)  # type: ignore[union-attr]


class _Shell(InteractiveShell):
    def enable_gui(self, gui: object = None) -> None:
        pass

    def _showtraceback(self, *_: Any) -> None:
        pass


def _recopier(source: Path, cible: Path) -> None:
    """Un notebook lit les fichiers voisins, mais ce qu'il écrit ne doit pas les remplacer."""
    poids = 0
    for dossier, sous_dossiers, noms in os.walk(source):
        sous_dossiers[:] = [
            nom
            for nom in sous_dossiers
            if nom[0] != "." and not Path(dossier, nom, "pyvenv.cfg").exists()
        ]
        copie = cible / Path(dossier).relative_to(source)
        copie.mkdir(exist_ok=True)
        for fichier in filter(Path.is_file, (Path(dossier, nom) for nom in noms)):
            if (poids := poids + fichier.stat().st_size) > DOSSIER_MAX:
                raise Refus(
                    f"Le dossier {source} dépasse {DOSSIER_MAX // 10**6}\u00a0Mo. "
                    "N'y gardez que les notebooks et les fichiers qu'ils lisent."
                )
            shutil.copyfile(fichier, copie / fichier.name)


@contextmanager
def atelier(source: Path) -> Iterator[Executer]:
    """De quoi exécuter un notebook, cellule après cellule, dans une copie de son dossier."""
    with ExitStack() as pile:
        travail = Path(pile.enter_context(TemporaryDirectory(prefix="pedagogie-")), "cours")
        _recopier(source, travail)
        preparer(travail)
        pile.enter_context(chdir(travail))
        pile.enter_context(warnings.catch_warnings(action="ignore"))
        pile.enter_context(matplotlib.rc_context())
        pile.callback(setattr, sys, "path", sys.path)
        pile.callback(setattr, sys, "stdin", sys.stdin)
        pile.callback(sys.modules.update, __main__=sys.modules["__main__"])
        pile.enter_context(seance_a_part())
        sys.path, sys.stdin = [str(travail), *sys.path], io.StringIO()
        shell: Any = _Shell.instance(
            config=Config(HistoryManager={"enabled": False}),
            ipython_dir=str(travail.parent),
            display_pub_class=_Affichage,
            displayhook_class=_Resultat,
        )
        pile.callback(_Shell.clear_instance)
        shell.enable_matplotlib("inline")
        select_figure_formats(shell, {"png"}, bbox_inches="tight")
        formater, affichage = shell.display_formatter.format, shell.display_pub
        shell.display_formatter.format = lambda objet, *reste, **options: (
            ({_OBJET: objet}, {})
            if isinstance(objet, Question | Figure | ipywidgets.Widget)
            else formater(objet, *reste, **options)
        )

        def executer(code: str, erreur_prevue: bool) -> tuple[Sortie, ...]:
            with redirect_stdout(affichage.imprime), redirect_stderr(io.StringIO()):
                resultat = shell.run_cell(code, store_history=True)
            if erreur := resultat.error_before_exec or resultat.error_in_exec:
                if isinstance(erreur, KeyboardInterrupt):
                    raise erreur
                cause = (
                    erreur if isinstance(erreur, Refus) else f"{type(erreur).__name__}: {erreur}"
                )
                if not erreur_prevue:
                    raise Refus(f"son exécution échoue.\n{cause}")
                print(cause, file=affichage.imprime)
            affichage.vider()
            sorties, affichage.sorties = tuple(affichage.sorties), []
            return sorties

        yield executer
