"""Le temps de juger une réponse, lecture de son calcul comprise, sur des questions jamais jugées.

python benchmarks/correcteur.py [--sans-ramasse-miettes]
"""

import gc
import sys
from collections import defaultdict
from dataclasses import replace
from random import Random
from statistics import median
from time import process_time

from chrono import imprimer

from pedagogie._entrees.ressources import CHAPITRES
from pedagogie.affichage.francais import nombre
from pedagogie.banque.catalogue import du_chapitre
from pedagogie.banque.tirages import MODELES, tirage
from pedagogie.exercices.sortes.calcul import Calcul
from pedagogie.exercices.sortes.fonction import Fonction

TOURS = 10


def au_hasard(hasard: Random, nombres: list[float], taille: int) -> str:
    """Un calcul quelconque sur les nombres de la question : le cas le plus long à lire."""
    if taille == 1:
        return f"{hasard.choice(nombres):.4g}"
    gauche = hasard.randrange(1, taille)
    a, b = (au_hasard(hasard, nombres, n) for n in (gauche, taille - gauche))
    return f"({a} {hasard.choice('++-*/')} {b})"


def principal() -> None:
    if "--sans-ramasse-miettes" in sys.argv:
        gc.disable()
    hasard, durees = Random(0), defaultdict(list)
    questions = [q for numero in CHAPITRES for q in du_chapitre(numero)]
    questions += [tirage(id, hasard.randrange(100)) for id in MODELES]
    for q in [q for q in questions if isinstance(q, Calcul)] * TOURS:
        termes = [*q.chiffres.quantites(), *(t for f in q.formules for t in f.parcourir())]
        nombres = [t.valeur for t in termes if t.valeur > 0] or [1, 2, 3]
        reponses = {"La bonne valeur": q.valeur, "Un nombre faux": hasard.random()}
        reponses |= {f"Un calcul de {n} nombres": au_hasard(hasard, nombres, n) for n in (3, 8, 16)}
        for nom, reponse in reponses.items():
            neuve, debut = replace(q), process_time()
            neuve.juger(reponse)
            durees[nom].append(1000 * (process_time() - debut))
    for q in [q for q in questions if isinstance(q, Fonction) and q.corps] * TOURS:
        code, espace = q.code.replace("return ", "return 7 or "), {}
        if "import" not in code:  # sinon, c'est scikit-learn qu'on chronomètre
            exec(code, espace)
            debut = process_time()
            q.juger(espace["reponse"], code=code)
            durees["Une fonction fausse"].append(1000 * (process_time() - debut))
    imprimer(
        {
            "Réponse": nom,
            "Médiane": f"{nombre(median(ms), 2)} ms",
            "99 % en moins de": f"{nombre(sorted(ms)[len(ms) * 99 // 100], 1)} ms",
            "Au pire": f"{nombre(max(ms), 1)} ms",
        }
        for nom, ms in durees.items()
    )


if __name__ == "__main__":
    principal()
