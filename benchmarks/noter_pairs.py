"""Le devoir de `noter.py`, sous la forme qu'attendent nbgrader et otter-grader.

Tout est fait pour les avantager. Leurs notebooks n'importent rien et n'affichent aucun énoncé :
les résultats attendus y sont écrits en clair. Le lot est partagé entre les cœurs, ce que nbgrader
ne fait pas de lui-même. Otter tourne sans Docker. La préparation du cours n'est pas chronométrée.
"""

import csv
import json
import os
import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import Any

from pedagogie.cours.carnet import cellule_de_code, ecrire_carnet
from pedagogie.exercices.reponses.format_json import en_json
from pedagogie.exercices.sortes.fonction import Fonction

_NOYAU = {"kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}}
_OTTER = """
import json, pathlib, otter.api
for copie in pathlib.Path("copies").iterdir():
    resultat = otter.api.grade_submission(str(copie), quiet=True)
    pathlib.Path(copie.stem + ".txt").write_text(resultat.summary())
    pathlib.Path(copie.stem + ".note").write_text(json.dumps(resultat.total))
"""


@dataclass
class Copie:
    """Par question : la cellule de réponse, son test et ses points."""

    questions: list[tuple[str, str, float]] = field(default_factory=list)
    acquis: float = 0

    def ajouter(self, q: Any, code: str, points: float, juste: bool) -> None:
        n = len(self.questions)
        appel = f"(*{q._arguments(q.chiffres)})" if isinstance(q, Fonction) else ""
        if isinstance(q.valeur, int | float):
            attendu, test = en_json(q.valeur), f"abs(r{n} - a{n}) < 0.005"
        else:
            attendu, test = [*map(list, q.valeur)], f"r{n} == a{n}"
        self.questions.append((f"{code}\nr{n}, a{n} = reponse{appel}, {attendu}", test, points))
        self.acquis += points * juste

    def ecrire(self, chemin: Path, pour_nbgrader: bool) -> None:
        cellules = []
        for n, (code, test, points) in enumerate(self.questions):
            cellules.append(reponse := cellule_de_code(f"r{n}", code, "reponse"))
            if pour_nbgrader:
                cellules.append(essai := cellule_de_code(f"t{n}", f"assert {test}", "test"))
                for c, notee in ((reponse, False), (essai, True)):
                    roles = {"solution": not notee, "grade": notee, "locked": notee, "task": False}
                    c["metadata"]["nbgrader"] = {"grade_id": c["id"], "schema_version": 3, **roles}
                essai["metadata"]["nbgrader"]["points"] = points
        carnet = {"cells": cellules, "metadata": _NOYAU, "nbformat": 4, "nbformat_minor": 5}
        ecrire_carnet(carnet, chemin)


def _lancer(programmes: Path, dossier: Path, programme: str, *arguments: str) -> None:
    chemin = {"PATH": f"{programmes}{os.pathsep}{os.environ['PATH']}"}
    ligne = [programmes / programme, *arguments]
    fait = subprocess.run(ligne, cwd=dossier, env=os.environ | chemin, capture_output=True)
    assert fait.returncode == 0, fait.stderr.decode()


def _chronometrer(noter: Callable[[Path], None], lots: list[Path]) -> float:
    debut = perf_counter()
    with ThreadPoolExecutor(len(lots)) as ouvriers:
        list(ouvriers.map(noter, lots))
    return perf_counter() - debut


def nbgrader(copies: list[Copie], programmes: Path, dossier: Path, coeurs: int) -> float:
    """`autograde`, `generate_feedback`, puis `export`."""
    lots = [dossier / f"nbgrader-{n}" for n in range(min(coeurs, len(copies)))]
    for lot in lots:
        copies[0].ecrire(lot / "source" / "devoir" / "d.ipynb", True)
        _lancer(programmes, lot, "nbgrader", "generate_assignment", "devoir")
    for n, copie in enumerate(copies):
        copie.ecrire(lots[n % len(lots)] / "submitted" / str(n) / "devoir" / "d.ipynb", True)

    def noter(lot: Path) -> None:
        for etape in (["autograde", "devoir"], ["generate_feedback", "devoir"], ["export"]):
            _lancer(programmes, lot, "nbgrader", *etape)

    duree = _chronometrer(noter, lots)
    tables = (csv.DictReader((lot / "grades.csv").read_text().splitlines()) for lot in lots)
    notes = {int(ligne["student_id"]): float(ligne["score"]) for t in tables for ligne in t}
    assert notes == {n: copie.acquis for n, copie in enumerate(copies)}
    return duree


def otter(copies: list[Copie], programmes: Path, dossier: Path, coeurs: int) -> float:
    """`grade_submission`, dans un seul Python par cœur."""
    lots = [dossier / f"otter-{n}" for n in range(min(coeurs, len(copies)))]
    for lot in lots:
        (lot / "tests").mkdir(parents=True)
        for n, (_, test, points) in enumerate(copies[0].questions):
            suites = [{"type": "doctest", "cases": [{"code": f">>> assert {test}"}]}]
            essai = {"name": f"q{n}", "points": points, "suites": suites}
            (lot / "tests" / f"q{n}.py").write_text(f"OK_FORMAT = True\ntest = {essai}\n")
        _lancer(programmes, lot, "otter", "generate")
    for n, copie in enumerate(copies):
        copie.ecrire(lots[n % len(lots)] / "copies" / f"{n}.ipynb", False)
    duree = _chronometrer(lambda lot: _lancer(programmes, lot, "python", "-c", _OTTER), lots)
    notes = {int(f.stem): json.loads(f.read_bytes()) for lot in lots for f in lot.glob("*.note")}
    assert notes == {n: copie.acquis for n, copie in enumerate(copies)}
    return duree
