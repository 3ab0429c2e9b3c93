"""Écrire un devoir, le retoucher, le résoudre ; et faire de même d'un chapitre."""

import json
from hashlib import sha256

import nbformat
import pytest
from enseignant_fictif import FONCTION, NUMERO, QUESTIONS_PROPRES, ecrire_le_sujet
from etudiant_fictif import CopieFictive

from pedagogie import Refus
from pedagogie._entrees.ressources import CHAPITRES, NOTEBOOKS
from pedagogie.banque.catalogue import du_chapitre
from pedagogie.commandes import principal
from pedagogie.cours import preparer
from pedagogie.cours.carnet import ecrire_carnet
from pedagogie.enseignant.devoir.sujet import lire_sujet
from pedagogie.exercices.enregistrement import MIME


def commande(*arguments):
    return principal([*map(str, arguments)])


def affiche(copie, id):
    sorties = copie[id]["outputs"]
    textes = (s["data"]["text/plain"] if "data" in s else s["evalue"] for s in sorties)
    return "\n".join(textes).replace("\xa0", " ")


def sorties(chemin):
    return [s for c in json.loads(chemin.read_bytes())["cells"] for s in c.get("outputs", [])]


def test_le_devoir_est_un_notebook_sans_sortie_ni_solution(tmp_path):
    assert commande("devoir", "--sortie", tmp_path / "a.ipynb", "--graine", "g") == 0
    nbformat.validate(nbformat.read(tmp_path / "a.ipynb", as_version=4))
    sujet = lire_sujet(tmp_path / "a.ipynb")
    assert {poste.question.chapitre for poste in sujet.postes.values()} == {1, 2, 3, 4, 5, 6}
    assert not sorties(sujet.chemin) and not any(p.resolue for p in sujet.postes.values())


def test_la_graine_fixe_le_devoir_et_change_d_elle_meme(tmp_path):
    for nom, options in zip("abcd", [["--graine", "g"]] * 2 + [[]] * 2, strict=True):
        commande("devoir", "--sortie", tmp_path / f"{nom}.ipynb", *options)
    a, b, c, d = (sha256(f.read_bytes()).digest() for f in sorted(tmp_path.iterdir()))
    assert a == b != c != d


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--chapitres", "0-3"], "de 1 à 9"),
        (["--chapitres", "6-1"], "de 1 à 9"),
        (["--chapitres", "tous"], "de 1 à 9"),
        (["--graine", 'a", x="'], "un mot"),
        (["--sortie", "devoir.pdf"], ".ipynb"),
        (["--sortie", "ancien.ipynb"], "existe déjà"),
    ],
)
def test_une_mauvaise_demande_n_ecrit_rien(options, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ancien.ipynb").write_bytes(b"ancien")
    assert commande("devoir", "--sortie", "devoir.ipynb", *options) == 1
    assert message in capsys.readouterr().err
    assert [fichier.read_bytes() for fichier in tmp_path.iterdir()] == [b"ancien"]


def test_chaque_numero_a_ses_chiffres(sujet, noyau):
    a, b, c = (affiche(CopieFictive(sujet, n, noyau).executer(), "enonce-rappel") for n in "112")
    assert a == b != c


def test_sans_numero_le_devoir_le_demande(sujet, noyau):
    assert "Écrivez votre numéro" in affiche(CopieFictive(sujet, "", noyau).executer(), "numero")


def test_changer_de_numero_avertit_que_les_reponses_sont_a_refaire(copie):
    copie["numero"]["source"] = copie["numero"]["source"].replace(NUMERO, "2")
    assert "vos chiffres ont changé" in str(copie.executer("numero")["numero"]["outputs"])
    assert "ont changé" not in str(copie.executer()["numero"]["outputs"])


def test_verifier_ne_donne_ni_verdict_ni_solution(copie):
    copie.repondre("precision", "reponse = 0.125\nex.indice()\nex.solution()")
    copie.repondre("taux-de-colonne", "reponse = 'beaucoup'").repondre("matrice", "reponse = ...")
    copie.executer()
    refus = "Un devoir se fait sans indice ni solution.\n"
    assert affiche(copie, "precision") == 2 * refus + "Réponse enregistrée : 0,125"
    assert affiche(copie, "rappel").startswith("Réponse enregistrée : 0,")
    assert "illisible" in affiche(copie, "taux-de-colonne")
    champs = {"version", "question", "numero", "tirage", "cellule", "valeur"}
    for id in ("rappel", "precision", FONCTION):
        enregistre = copie[id]["outputs"][-1]["data"]
        assert set(enregistre[MIME]) == champs
        assert '<div class="pg-verdict" role' in enregistre["text/html"]
    recapitulatif = affiche(copie, "recapitulatif")
    for attendu in (NUMERO, "3 réponses sur 5", "(matrice)", "est illisible", "Enregistrez"):
        assert attendu in recapitulatif


def test_le_sujet_retouche_fait_le_bareme(sujet_enrichi, noyau, enseignant, sans_bac):
    retouche = CopieFictive(sujet_enrichi, "")
    retouche["consignes"]["source"] = "# Partiel de janvier"
    retouche["enonce-rappel"]["source"] = 'devoir.exercice("rappel", points=4.5)'
    for id in ("enonce-precision", "precision", "p2", "q2"):
        retouche.cellules.remove(retouche[id])
    sujet = lire_sujet(retouche.enregistrer(enseignant.dossier / "partiel.ipynb"))
    assert sujet.bareme == {"matrice": 1, "taux-de-colonne": 1, "rappel": 4.5, FONCTION: 2, "q1": 2}
    copie = (
        CopieFictive(sujet, NUMERO, noyau).repondre("rappel").repondre("q1", "reponse = m.rappel")
    )
    assert enseignant.note(copie.executer()) == round(20 * 6.5 / 10.5, 2)
    assert "4,5 points" in affiche(copie, "enonce-rappel")
    assert affiche(copie, "q1").startswith("Réponse enregistrée")
    # Les chiffres d'une question ajoutée sont ceux du sujet, quoi qu'en fasse la copie.
    copie["p0"]["source"] = copie["p0"]["source"].replace("fn=3", "fn=0")
    assert enseignant.note(copie.executer()) == round(20 * 4.5 / 10.5, 2)


@pytest.mark.parametrize(
    ("ajouts", "message"),
    [
        (QUESTIONS_PROPRES[:1], "n'a pas de cellule de réponse"),
        (['devoir.exercice("f1").verifier(...)'], "n'a pas d'énoncé"),
        (['devoir.exercice("rapel")'], "pas de question"),
        (['devoir.exercice("rappel", points="deux")'], "points attend"),
        (['question("rapel", None)'], "échoue"),
        (['question("libre", id="rappel").verifier(...)'], "Deux questions"),
        (['question("libre", id="q", enonce=devoir.numero).verifier(...)'], "changent"),
    ],
)
def test_un_sujet_incoherent_est_refuse(ajouts, message, tmp_path):
    with pytest.raises(Refus, match=message):
        ecrire_le_sujet(tmp_path / "devoir.ipynb", ajouts=ajouts)


def test_le_corrige_d_un_devoir_complet_vaut_vingt(enseignant, sans_bac):
    enseignant.sujet = ecrire_le_sujet(
        enseignant.dossier / "d.ipynb", CHAPITRES, QUESTIONS_PROPRES[:2]
    )
    corrige = enseignant.rendus / "corrige.ipynb"
    assert (
        commande("solutions", enseignant.sujet.chemin, "--sortie", corrige, "--numero", "42") == 0
    )
    nbformat.validate(notebook := nbformat.read(corrige, as_version=4))
    assert sum("Solution." in c.source for c in notebook.cells) == len(enseignant.sujet.postes)
    resultat = enseignant.noter()["corrige"]
    assert (resultat["numero"], resultat["note"], resultat["remarques"]) == ("42", 20, "")


def test_un_corrige_ne_remplace_qu_un_corrige(sujet, copie, tmp_path, capsys):
    copie.enregistrer(tmp_path / "copie.ipynb")
    for cible in (sujet.chemin, tmp_path / "copie.ipynb"):
        assert commande("solutions", sujet.chemin, "--sortie", cible) == 1
    assert capsys.readouterr().err.count("existe déjà") == 2
    ecrire_carnet({"cells": [], "metadata": {"pedagogie": {"corrige": True}}}, tmp_path / "c.ipynb")
    assert commande("solutions", tmp_path / "copie.ipynb", "--sortie", tmp_path / "c.ipynb") == 0
    alertes = capsys.readouterr().err
    assert "contient la réponse" in alertes and "contient un numéro" in alertes


def test_un_noyau_qui_meurt_ne_laisse_pas_de_corrige(tmp_path, capsys):
    sujet = ecrire_le_sujet(tmp_path / "d.ipynb", [1], ["get_ipython(); import os; os._exit(1)"])
    assert commande("solutions", sujet.chemin, "--sortie", tmp_path / "c.ipynb") == 1
    assert "s'est arrêté" in capsys.readouterr().err and not (tmp_path / "c.ipynb").exists()


@pytest.mark.parametrize("fichier", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda f: f.stem)
def test_un_chapitre_se_resout_et_se_note(fichier, enseignant, avec_bac):
    preparer(enseignant.dossier)
    enseignant.sujet = sujet = lire_sujet(enseignant.dossier / fichier.name)
    assert list(sujet.postes) == [q.id for q in du_chapitre(int(fichier.name[:2]))]
    corrige = enseignant.rendus / "corrige.ipynb"
    assert commande("solutions", sujet.chemin, "--sortie", corrige) == 0
    assert all(sortie["output_type"] != "error" for sortie in sorties(corrige))
    figures = [
        sum("image/" in str([*s.get("data", [])]) for s in sorties(f)) for f in (corrige, fichier)
    ]
    assert figures[0] == figures[1]
    enseignant.deposer({"vierge.ipynb": fichier.read_bytes()})
    resultats = enseignant.deposer({"effacee.ipynb": CopieFictive(sujet, "").resoudre()}).noter()
    assert {nom: x["note"] for nom, x in resultats.items()} == {
        "corrige": 20,
        "effacee": 20,
        "vierge": 0,
    }, resultats
