"""La page et le correcteur de Python jugent de même ce qu'un étudiant tape ou coche."""

import json
import re
from collections import Counter
from math import floor, isnan
from pathlib import Path
from random import Random

import pytest

from pedagogie._entrees.ressources import CHAPITRES
from pedagogie.banque.catalogue import du_chapitre
from pedagogie.banque.tirages import table, tirage
from pedagogie.enseignant.exports import site
from pedagogie.enseignant.exports.site.exercices import Exercice
from pedagogie.exercices.reponses.nombres_tapes import lire_nombre

pytestmark = pytest.mark.lent

TIRAGES = 2  # par modèle de question
DIVERS = [
    *("0", "1", "-1", "2", "100", "178", "0 %", "100 %", "178 %", "1,0", "0,5", ",5", "5,", "007"),
    *("+3", "- 3", "−0,2", "1 000", "1\u202f250,5", "12 €", "3 sur 4", "3 ÷ 4", "1,5/2", "1/-2"),
    *("0/0", "3/0", "non défini", "Non defini", "indéfinie", "NaN", "abc", "1,2,3", "%", "/", "3/"),
]


def ecritures(x, hasard):
    """Une valeur telle qu'on la tape : exacte, arrondie, tronquée, ou manquée de peu."""
    if fraction := getattr(x, "fraction", None):
        yield from (fraction, fraction.replace("/", " / "))
    for decimales in (0, 1, 2, 3, 4, hasard.randint(5, 9)):
        pas = 10**-decimales
        for y, signe in [(x, ""), (100 * x, hasard.choice(["", "%", " %"]))]:
            for z in (y, floor(y / pas) * pas, y + hasard.choice([-1, 1]) * pas):
                yield f"{z:.{decimales}f}{signe}".replace(".", hasard.choice(".,"))


def reponses(exercice, hasard):
    """Des paires : ce que lit la page, et la même réponse donnée à Python."""
    q = exercice.question
    if exercice.sorte == "nombre":
        valeurs = [x for x in (q.valeur, *(x for _, x in q.resultats)) if not isnan(x)]
        textes = {texte for x in valeurs for texte in ecritures(x, hasard)}
        textes |= {f"{hasard.randrange(99)}/{hasard.randrange(1, 99)}" for _ in range(5)}
        yield from (([texte], texte) for texte in sorted(textes.union(DIVERS)))
    elif exercice.sorte == "matrice":
        for matrice in (q.valeur, *(x for _, x in q.resultats)):
            cases = [str(case) for ligne in matrice for case in ligne]
            yield cases, cases
            for texte in hasard.sample(DIVERS, 5):
                retouchees = [*cases]
                retouchees[hasard.randrange(len(cases))] = texte
                yield retouchees, retouchees
    elif exercice.sorte == "choix":
        yield from (([str(rang)], lettre) for rang, lettre in enumerate(q.lettres))
    elif exercice.sorte == "predictions":
        for liste in [q.exemple, *(hasard.choices(q.reel, k=len(q.reel)) for _ in range(40))]:
            yield [str(exercice.classes.index(classe)) for classe in liste], list(liste)


def juger(q, reponse):
    """L'état et les erreurs. Python seul lit une fraction terme à terme : sa valeur est jugée."""
    verdict = selon_la_valeur = q.juger(reponse)
    if isinstance(reponse, str) and re.search("/|÷|sur", reponse) and (lu := lire_nombre(reponse)):
        selon_la_valeur = q.juger(lu.valeur)
    return [verdict.etat, [erreur.id for erreur in selon_la_valeur.erreurs]]


def test_la_page_et_python_donnent_le_meme_verdict_et_la_meme_erreur(navigateur):
    hasard, ecarts, etats = Random(0), [], Counter()
    questions = [q for numero in (0, *CHAPITRES) for q in du_chapitre(numero)]
    for id, lignes in table().items():
        questions += [tirage(id, rang) for rang in hasard.sample(range(len(lignes)), TIRAGES)]
    with navigateur.new_page() as page:
        page.add_script_tag(path=Path(site.__file__).with_name("statique") / "juger.js")
        for exercice in filter(lambda e: e.sorte, map(Exercice, questions)):
            saisies, donnees = zip(*reponses(exercice, hasard), strict=True)
            verdicts = page.evaluate(
                """json => {
                  const [table, saisies] = JSON.parse(json);
                  const verdicts = saisies.map(saisie => juger(table, saisie));
                  return JSON.stringify(verdicts.map(({ etat, erreurs }) => [etat, erreurs]));
                }""",
                json.dumps([exercice.table(), saisies]),
            )
            for reponse, dans_la_page in zip(donnees, json.loads(verdicts), strict=True):
                etat, erreurs = en_python = juger(exercice.question, reponse)
                etats["erreur nommée" if erreurs else etat] += 1
                if dans_la_page != en_python:
                    ecarts.append((exercice.question.id, reponse, dans_la_page, en_python))
    print(etats)
    assert ecarts == []
    assert etats.total() > 20_000
    assert min(etats[etat] for etat in ("juste", "faux", "erreur nommée")) > 1000
