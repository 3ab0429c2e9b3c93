"""Les exercices du cours, dans leurs modules et dans leurs notebooks."""

from collections import Counter
from math import isnan

import nbformat
import pytest
from formes import ecritures_d_erreur, formes

from pedagogie import Refus, exercice
from pedagogie._entrees.ressources import CHAPITRES, NOTEBOOKS
from pedagogie.banque.catalogue import du_chapitre
from pedagogie.banque.tirages import MODELES
from pedagogie.cours import preparer
from pedagogie.cours.noyau import executer_carnet
from pedagogie.exercices.enregistrement import MIME
from pedagogie.exercices.sortes.calcul import Calcul
from pedagogie.exercices.sortes.choix import Choix
from pedagogie.exercices.sortes.fonction import Fonction
from pedagogie.exercices.sortes.grille import Remplissage

QUESTIONS = [q for numero in (0, *CHAPITRES) for q in du_chapitre(numero)]


def chacune(*sortes):
    choisies = [q for q in QUESTIONS if isinstance(q, sortes)]
    return pytest.mark.parametrize("q", choisies, ids=lambda q: q.id)


def lire(numero):
    (chemin,) = NOTEBOOKS.glob(f"{numero:02}_*.ipynb")
    return nbformat.read(chemin, as_version=4)


def etiquetees(notebook, etiquette):
    return [c for c in notebook.cells if etiquette in c.metadata.get("tags", [])]


def test_les_identifiants_sont_uniques():
    assert max(Counter([*(q.id for q in QUESTIONS), *MODELES]).values()) == 1
    with pytest.raises(Refus, match="rappel-campagne"):
        exercice("rapel-campagne")


@pytest.mark.parametrize("numero", CHAPITRES)
def test_un_chapitre_a_cinq_exercices_de_toutes_difficultes(numero):
    questions = du_chapitre(numero)
    assert len(questions) >= 5
    assert {q.etoiles for q in questions} == {1, 2, 3}
    assert all(len(q.indices) >= 2 and q.corrige and q.titre for q in questions)


@chacune(Calcul, Remplissage)
def test_la_solution_est_juste_et_chaque_piege_est_nomme(q):
    assert {q.juger(x).etat for x in formes(q, q.valeur)} == {"juste"}
    assert q.resultats
    for piege, valeur in q.resultats:
        assert {q.juger(x).etat for x in formes(q, valeur)} == {"faux"}, piege.erreur.id
        for ecriture in ecritures_d_erreur(q, valeur):
            assert piege.erreur in q.juger(ecriture).erreurs, ecriture


def methodes_fausses_admises(q):
    """Les pièges, et les autres taux de l'énoncé, qui donnent pourtant la bonne réponse."""
    attendus = {str(formule) for formule in q.formules}
    taux = [t for t in q.chiffres.quantites() if t.operation == "/" and str(t) not in attendus]
    valeurs = [*((p.erreur.id, x) for p, x in q.resultats), *((str(t), t.valeur) for t in taux)]
    return [nom for nom, x in valeurs if not isnan(x) and q.juger(x).etat == "juste"]


@chacune(Calcul)
def test_aucune_methode_fausse_ne_donne_la_bonne_reponse(q):
    assert methodes_fausses_admises(q) == []
    assert all(q.juger(formule.valeur).etat == "juste" for formule in q.formules)


def test_un_exercice_retire_se_note_encore():
    q = exercice("reunir-deux-classes")
    assert "taux-par-classe" in methodes_fausses_admises(q)
    assert q.juger(45 / 50).etat == "juste"
    assert q not in du_chapitre(3)


@chacune(Fonction)
def test_les_essais_d_une_fonction_demasquent_chaque_piege(q):
    for piege in q.grandeur.pieges:
        paires = [(piege.calcul(c), q.grandeur.calcul(c)) for c in q.essais]
        assert any(x is not None and x == x and x != juste for x, juste in paires), piege.erreur.id


@chacune(Choix)
def test_chaque_option_a_son_explication(q):
    verdicts = [q.juger(f" {lettre.upper()}) ") for lettre in q.lettres]
    assert Counter(v.etat for v in verdicts) == {"juste": 1, "faux": len(verdicts) - 1}
    assert len({v.message for v in verdicts}) == len(verdicts)
    assert q.juger("z").etat == "illisible"


@pytest.mark.parametrize("numero", [0, *CHAPITRES])
def test_le_notebook_pose_ses_exercices_sans_y_repondre(numero):
    notebook, questions = lire(numero), du_chapitre(numero)
    cellules = etiquetees(notebook, "reponse")
    assert [c.source for c in cellules] == [q.cellule() for q in questions]
    facultatifs = ["plus-loin" in c.metadata.tags for c in etiquetees(notebook, "enonce")]
    assert facultatifs == [q.plus_loin for q in questions]
    assert all(c.outputs[-1].data["text/plain"].startswith("Pas encore") for c in cellules)


@pytest.mark.lent
@pytest.mark.parametrize("numero", [0, *CHAPITRES])
def test_le_notebook_resolu_est_juste_partout(numero, tmp_path):
    notebook, questions = lire(numero), du_chapitre(numero)
    cellules = etiquetees(notebook, "reponse")
    for cellule, q in zip(cellules, questions, strict=True):
        cellule.source = q.cellule(resolue=True)
    preparer(tmp_path)
    notebook = nbformat.from_dict(executer_carnet(notebook, tmp_path))
    assert not [s for c in notebook.cells for s in c.get("outputs", []) if s.output_type == "error"]
    cellules = etiquetees(notebook, "reponse")
    for cellule, q in zip(cellules, questions, strict=True):
        sortie = cellule.outputs[-1].data
        assert sortie["text/plain"].startswith("✓ Juste"), q.id
        assert q.juger_json(sortie[MIME]["valeur"]).etat == "juste"
    for cellule in etiquetees(notebook, "bilan"):
        bilan = cellule.outputs[-1].data["text/plain"]
        if numero == 0:  # son bilan est celui du cours, où ses deux essais ne comptent pas
            total = sum(len(du_chapitre(n)) for n in CHAPITRES)
            assert f"Aucun exercice résolu sur {total}" in bilan
        else:
            assert f"résolus sur {len(questions)}" in bilan
            assert "à faire" not in bilan
