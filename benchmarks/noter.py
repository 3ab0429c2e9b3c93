"""`pedagogie noter` face à nbgrader et à otter-grader, du lancement au dernier rapport écrit.

Les deux pairs vont dans un environnement à eux, car nbgrader modifie JupyterLab :

    python -m venv pairs && pairs/bin/pip install nbgrader otter-grader ipykernel
    python benchmarks/noter.py --pairs pairs/bin --copies 200 --grande-classe 2000

Le devoir est fait des calculs des chapitres 1 à 6. Ses copies sont remplies devant un vrai noyau,
chacune avec ses chiffres et ses erreurs. Les pairs notent les mêmes cellules de réponse (voir
`noter_pairs.py`), et doivent trouver les mêmes points. Ils réexécutent toujours chaque copie.
"""

import argparse
import compileall
import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp
from time import perf_counter

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "aides"))

from chrono import imprimer
from enseignant_fictif import archiver, ecrire_le_sujet, feuille_de_moodle
from etudiant_fictif import CopieFictive, demarrer_un_noyau
from noter_pairs import Copie, nbgrader, otter

from pedagogie._entrees.ressources import PAQUET
from pedagogie.affichage.francais import nombre
from pedagogie.enseignant.devoir.sujet import Sujet
from pedagogie.exercices.sortes.calcul import Calcul, en_python

MODES = {"sorties enregistrées": [], "chaque copie réexécutée": ["--reexecuter"]}


def remplir(sujet: Sujet, effectif: int) -> list[tuple[CopieFictive, Copie]]:
    """Un calcul sur quatre tombe dans un piège, et une cellule sur cinq porte un commentaire."""
    hasard, classe = Random(0), []
    with demarrer_un_noyau(sujet.chemin.parent) as noyau:
        for n in range(effectif):
            rendue, copie = CopieFictive(sujet, str(21_000_000 + n), noyau), Copie()
            for id, points in sujet.bareme.items():
                q = rendue.question(id)
                if piegee := isinstance(q, Calcul) and hasard.random() < 0.25:
                    code = f"reponse = {en_python(hasard.choice(q.pieges)[1])}"
                else:
                    code = q.code.strip()
                if hasard.random() < 0.2:
                    code += f"  # essai {hasard.randrange(10**6)}"
                rendue.repondre(id, code)
                copie.ajouter(q, code, points, not piegee)
            classe.append((rendue.executer(), copie))
    return classe


def pedagogie(classe: list[tuple[CopieFictive, Copie]], options: list[str], tours: int) -> float:
    """La durée médiane de la commande, de l'archive de Moodle à tous ses résultats."""
    sujet = classe[0][0].sujet
    dossier, durees = sujet.chemin.parent, []
    inscrits = [(n, f"Copie Fictive {n:05}", p.numero) for n, (p, _) in enumerate(classe)]
    depots = {f"{nom}_{n}_assignsubmission_file/d.ipynb": classe[n][0] for n, nom, _ in inscrits}
    (dossier / "rendus.zip").write_bytes(archiver(depots))
    (dossier / "feuille.csv").write_bytes(feuille_de_moodle(*inscrits))
    ligne = [sys.executable, "-m", "pedagogie", "noter", "rendus.zip", "--sujet", sujet.chemin]
    ligne += ["--moodle", "feuille.csv", "--json", *options, "--sortie"]
    for _ in range(tours):
        debut = perf_counter()
        fait = subprocess.run([*ligne, mkdtemp(dir=dossier)], cwd=dossier, capture_output=True)
        durees.append(perf_counter() - debut)
        assert fait.returncode == 0, fait.stderr.decode()
        for resultat, (_, copie) in zip(json.loads(fait.stdout), classe, strict=True):
            assert abs(resultat["note"] - 20 * copie.acquis / sum(sujet.bareme.values())) < 0.01
    return median(durees)


def secondes(duree: float) -> str:
    return f"{nombre(duree, 2 if duree < 10 else 0)} s"


def principal() -> None:
    analyseur = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    option = analyseur.add_argument
    option("--pairs", type=Path, metavar="DOSSIER", help="où sont nbgrader et otter")
    option("--coeurs", type=int, default=os.cpu_count(), metavar="N", help="pour les pairs")
    option("--copies", type=int, default=200, metavar="N")
    option("--grande-classe", type=int, default=0, metavar="N", help="pour pedagogie seul")
    option("--tours", type=int, default=3, metavar="N", help="pour pedagogie, sur --copies")
    o = analyseur.parse_args()
    compileall.compile_dir(PAQUET, quiet=1)  # comme pip l'a fait pour les pairs
    with TemporaryDirectory() as dossier:
        sujet = ecrire_le_sujet(Path(dossier, "devoir.ipynb"), range(1, 7))
        classe = remplir(sujet, max(o.copies, o.grande_classe))
        petite = classe[: o.copies]
        durees = {mode: pedagogie(petite, options, o.tours) for mode, options in MODES.items()}
        copies = [copie for _, copie in petite]
        pairs = {
            pair.__name__: pair(copies, o.pairs.absolute(), Path(dossier), o.coeurs)
            for pair in ((nbgrader, otter) if o.pairs else ())
        }
        imprimer(
            {"Copies": o.copies, "Mode de pedagogie": mode, "pedagogie": secondes(duree)}
            | {nom: secondes(d) for nom, d in pairs.items()}
            | ({"Gain": f"× {nombre(min(pairs.values()) / duree, 1)}"} if pairs else {})
            for mode, duree in durees.items()
        )
        print()
        imprimer(
            {
                "Copies": o.grande_classe,
                "Mode de pedagogie": mode,
                "pedagogie": secondes(duree := pedagogie(classe[: o.grande_classe], options, 1)),
                f"Face à {o.copies} copies": f"× {nombre(duree / durees[mode], 1)}",
            }
            for mode, options in MODES.items()
            if o.grande_classe
        )


if __name__ == "__main__":
    principal()
