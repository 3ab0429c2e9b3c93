"""`pedagogie evaluer`, processus entier, face à un script pandas et `classification_report`.

Le script reçoit le séparateur, la décimale et l'encodage, et ne lit que les colonnes utiles ;
pedagogie devine tout cela, et contrôle chaque ligne. Un premier passage, hors chronomètre, compare
les résultats et relève le pic de mémoire. `--lignes 1000000 10000000 --cas mots score` montre
comment la durée et la mémoire croissent.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import psutil
from chrono import chronometrer, colonnes, imprimer

from pedagogie.affichage.francais import nombre

SCRIPT = """
import pandas as pd
from sklearn.metrics import classification_report, roc_auc_score
t = pd.{lecteur}({fichier!r}, usecols={utiles!r}, **{format!r})
print(classification_report(t["reel"], t["predit"], digits=6))
if "score" in t:
    print(f"{{roc_auc_score(t['reel'], t['score']):.6f}}")
"""


class Cas(NamedTuple):
    classes: tuple[Any, ...] = ("non", "oui")
    score: bool = False
    autres: int = 0  # colonnes sans rapport avec l'évaluation
    format: dict[str, str] | None = None
    commentaire: str = ""
    classeur: bool = False


CAS = {
    "mots": Cas(),
    "entiers": Cas((0, 1)),
    "5-classes": Cas(("chat", "chien", "lapin", "cheval", "poule")),
    "score": Cas(score=True),
    "entiers-score": Cas((0, 1), score=True),
    "cp1252": Cas(
        ("guéri", "malade"), True, format={"sep": ";", "decimal": ",", "encoding": "cp1252"}
    ),
    "utf-16": Cas(format={"sep": "\t", "encoding": "utf-16"}),
    "guillemets": Cas(commentaire='vu, puis "revu"'),
    "large": Cas(autres=30),
    "xlsx": Cas(score=True, classeur=True),
    "xlsx-entiers": Cas((0, 1), classeur=True),
}


def ecrire(cas: Cas, taille: int, dossier: Path) -> dict[str, list[str]]:
    """Écrit le fichier de ce cas, et rend la commande de chaque rival."""
    hasard, classes = np.random.default_rng(0), np.array(cas.classes, object)
    reel, bruit = hasard.integers(len(classes), size=(2, taille))
    predit = np.where(hasard.random(taille) < 0.7, reel, bruit)
    t = pd.DataFrame({"reel": classes[reel], "predit": classes[predit]})
    if cas.score:
        t["score"] = (predit + hasard.random(taille)) / 2
    utiles, format = list(t), cas.format or {}
    t = t.assign(**{f"x{i}": hasard.integers(10_000, size=taille) for i in range(cas.autres)})
    if cas.commentaire:
        t["commentaire"] = np.where(hasard.random(taille) < 0.2, cas.commentaire, "")
    fichier = str(dossier / ("predictions.xlsx" if cas.classeur else "predictions.csv"))
    (t.to_excel if cas.classeur else t.to_csv)(fichier, **format)
    lecteur, format = (
        ("read_excel", {"engine": "calamine"}) if cas.classeur else ("read_csv", format)
    )
    script = SCRIPT.format(lecteur=lecteur, fichier=fichier, utiles=utiles, format=format)
    commande = ["-m", "pedagogie", "evaluer", fichier, "--positive", str(classes[1])]
    return {"pedagogie": [sys.executable, *commande], "script": [sys.executable, "-c", script]}


def observer(commande: list[str]) -> tuple[str, str]:
    """La sortie d'une commande, et le pic de sa mémoire, relevée toutes les 2 ms."""
    pic = 0
    with psutil.Popen(commande, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as processus:
        with suppress(psutil.NoSuchProcess):
            while processus.poll() is None:
                pic = max(pic, processus.memory_info().rss)
                sleep(0.002)
        return processus.communicate()[0].decode(errors="replace"), f"{nombre(pic // 10**6)} Mo"


def lignes(tailles: list[int], noms: list[str], tours: int) -> Iterator[dict[str, str]]:
    lancer = partial(subprocess.run, check=True, capture_output=True)
    for nom, taille in product(noms, tailles):
        with TemporaryDirectory() as dossier:
            commandes = ecrire(CAS[nom], taille, Path(dossier))
            rapport, pic = observer([*commandes["pedagogie"], "--json"])
            attendu, pic_du_script = observer(commandes["script"])
            mesures = json.loads(rapport)["mesures"]
            for mesure in ["taux_de_succes", "rappel", "precision"] + ["auc"] * CAS[nom].score:
                assert f"{mesures[mesure]:.6f}" in attendu.split(), (mesure, mesures, attendu)
            durees = chronometrer({n: partial(lancer, c) for n, c in commandes.items()}, tours)
        memoire = {"Mémoire": pic, "Mémoire du script": pic_du_script}
        yield {"Fichier": nom, "Lignes": nombre(taille)} | colonnes(durees) | memoire


if __name__ == "__main__":
    analyseur = argparse.ArgumentParser(description=__doc__)
    analyseur.add_argument("--lignes", type=int, nargs="+", default=[1_000_000])
    analyseur.add_argument("--cas", nargs="+", choices=CAS, default=list(CAS))
    analyseur.add_argument("--tours", type=int, default=3)
    options = analyseur.parse_args()
    imprimer(lignes(options.lignes, options.cas, options.tours))
