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
from pedagogie.banque.problemes import corriger, points_par_defaut
from pedagogie.banque.problemes.hasard import Hasard
from pedagogie.commandes import principal
from pedagogie.cours import preparer
from pedagogie.cours.carnet import ecrire_carnet
from pedagogie.cours.installation import est_l_installation
from pedagogie.enseignant.devoir.cellule_du_numero import inscrire_le_numero
from pedagogie.enseignant.devoir.controle import alertes
from pedagogie.enseignant.devoir.solutions import resoudre
from pedagogie.enseignant.devoir.sujet import est_un_corrige, lire_sujet
from pedagogie.enseignant.devoir.variantes import groupes
from pedagogie.exercices.enregistrement import MIME
from pedagogie.exercices.sortes.choix import Choix
from pedagogie.exercices.sortes.libre import Libre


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
    sortes = [type(poste.question) for poste in sujet.postes.values()]
    assert Choix in sortes and Libre not in sortes
    assert max(map(len, groupes(sujet))) >= 6 and any("erreur-de-" in id for id in sujet.postes)
    assert all(points == points_par_defaut(id) for id, points in sujet.bareme.items())
    assert not sorties(sujet.chemin) and not any(p.resolue for p in sujet.postes.values())


def test_la_graine_fixe_le_devoir_et_change_d_elle_meme(tmp_path):
    for nom, options in zip("abcd", [["--graine", "g"]] * 2 + [[]] * 2, strict=True):
        commande("devoir", "--sortie", tmp_path / f"{nom}.ipynb", *options)
    a, b, c, d = (sha256(f.read_bytes()).digest() for f in sorted(tmp_path.iterdir()))
    assert a == b != c != d


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--chapitres", "0-3"], f"de 1 à {max(CHAPITRES)}"),
        (["--chapitres", "6-1"], f"de 1 à {max(CHAPITRES)}"),
        (["--chapitres", "tous"], f"de 1 à {max(CHAPITRES)}"),
        (["--graine", 'a", x="'], "un mot"),
        (["--adresse", "mon site"], "adresse"),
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


def test_le_sujet_retouche_fait_le_bareme(sujet_enrichi, noyau, enseignant, sans_bac_a_sable):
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
    copie["p0"]["source"] = copie["p0"]["source"].replace("fn=3", "fn=0")
    assert "d'autres chiffres" in enseignant.juger(copie.executer())["remarques"]


@pytest.mark.parametrize(
    ("ajouts", "message"),
    [
        (QUESTIONS_PROPRES[:1], "n'a pas de cellule de réponse"),
        (['devoir.exercice("f1").verifier(...)'], "n'a pas d'énoncé"),
        (['devoir.exercice("rapel")'], "pas de question"),
        (['devoir.exercice("rappel", points="deux")'], "points attend"),
        (['question("rapel", None)'], "échoue"),
        (['devoir.situation("s", classes="ab")'], "classes attend"),
        (['devoir.situation("s", classes=["a", "b"]).question("rappel")'], "Nommez"),
        (['question("libre", id="rappel").verifier(...)'], "Deux questions"),
        (['question("libre", id="q", enonce=devoir.numero).verifier(...)'], "changent"),
    ],
)
def test_un_sujet_incoherent_est_refuse(ajouts, message, tmp_path):
    with pytest.raises(Refus, match=message):
        ecrire_le_sujet(tmp_path / "devoir.ipynb", ajouts=ajouts)


@pytest.mark.lent
def test_le_corrige_d_un_devoir_complet_est_juste_et_se_reconnait(enseignant, sans_bac_a_sable):
    chemin, corrige = enseignant.dossier / "d.ipynb", enseignant.dossier / "corrige.ipynb"
    commande("devoir", "--sortie", chemin, "--chapitres", f"1-{max(CHAPITRES)}")
    enseignant.sujet = lire_sujet(chemin)
    assert commande("solutions", chemin, "--sortie", corrige, "--numero", "42") == 0
    nbformat.validate(notebook := nbformat.read(corrige, as_version=4))
    assert sum("Solution." in c.source for c in notebook.cells) == len(enseignant.sujet.postes)
    resultat = enseignant.juger(corrige.read_bytes())
    assert (resultat["numero"], resultat["note"], resultat["etat"]) == ("42", 20, "à vérifier")


def test_la_marque_du_corrige_survit_a_tout_nettoyage(sujet):
    code = [c for c in resoudre(sujet, "1")["cells"] if c["cell_type"] == "code"]
    assert est_un_corrige({"cells": [{"cell_type": "code", "source": c["source"]} for c in code]})
    assert not est_un_corrige(sujet.carnet)
    assert not est_un_corrige(CopieFictive(sujet, NUMERO).resoudre().carnet)


def test_un_sujet_essaye_puis_distribue_avec_ses_sorties_ne_trompe_pas(sujet, noyau, tmp_path):
    essai = CopieFictive(sujet, "999", noyau).executer()
    essai["numero"]["source"] = inscrire_le_numero(essai["numero"]["source"], "")
    distribue = lire_sujet(essai.enregistrer(tmp_path / "devoir.ipynb"))
    (alerte,) = alertes(distribue, {"cells": []})
    assert "gardé ses sorties" in alerte
    assert "Chiffres du numéro 999. Pas le vôtre ?" in affiche(essai, "enonce-rappel")
    # L'étudiant écrit son numéro, et répond sans exécuter l'énoncé.
    essai["numero"]["source"] = inscrire_le_numero(essai["numero"]["source"], NUMERO)
    vu = affiche(essai.repondre("rappel").executer("numero", "rappel"), "rappel")
    assert "Vérifiez vos chiffres" in vu and f"Chiffres du numéro {NUMERO}" in vu
    assert f"| {sujet.question('rappel', NUMERO).chiffres.vp} |" in vu
    assert "Vérifiez" not in affiche(essai.executer(), "rappel")


def test_le_controle_signale_un_essai_et_une_reponse_lisible(tmp_path):
    choix = 'q = question("choix", id="q", options={"Oui": "Car.", "Non": "Non."}, juste="Oui")\nq'
    sujet = ecrire_le_sujet(
        tmp_path / "d.ipynb", [1], [choix, 'reponse = "b"\nq.verifier(reponse)']
    )
    essai, secret = alertes(sujet, {"cells": []})
    assert "un essai de réponse" in essai and "«\u00a0q\u00a0» montre la réponse attendue" in secret
    sujet.carnet["cells"][-4]["metadata"]["jupyter"] = {"source_hidden": True}
    assert list(alertes(sujet, {"cells": []})) == [essai]


def test_le_recapitulatif_compte_une_question_ajoutee_et_laissee(sujet_enrichi, noyau):
    copie = CopieFictive(sujet_enrichi, NUMERO, noyau).resoudre()
    for id in ("q1", "q2"):
        copie.cellules.remove(copie[id])
    recapitulatif = affiche(copie.executer(), "recapitulatif")
    assert all(x in recapitulatif for x in ("5 réponses sur 7", "(q1)", "(q2)"))


def test_une_reponse_redigee_garde_ses_barres_obliques(tmp_path):
    commande("devoir", "--sortie", tmp_path / "d.ipynb", "--rediger", "--chapitres", "5-6")
    postes = lire_sujet(tmp_path / "d.ipynb").postes.values()
    sources = [p.cellule.source for p in postes if isinstance(p.question, Libre)]
    assert len(sources) == 2 and all('reponse = r"""' in source for source in sources)


def test_le_mode_d_emploi_ne_cite_qu_un_fichier_et_la_commande_tapee(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PEDAGOGIE_COMMANDE", "python lancer.py")
    commande("devoir", "--sortie", "mon devoir.ipynb", "--chapitres", "1")
    dit = capsys.readouterr().out
    assert 'python lancer.py cours "mon devoir.ipynb"' in dit and "pedagogie " not in dit


def test_lire_ou_resoudre_un_sujet_n_installe_rien(tmp_path):
    chemin = tmp_path / "d.ipynb"
    commande(
        "devoir", "--sortie", chemin, "--chapitres", "1", "--adresse", "https://exemple.test/c"
    )
    carnet = json.loads(chemin.read_bytes())
    premiere = carnet["cells"][0]
    assert est_l_installation(premiere) and "https://exemple.test/c/" in premiere["source"]
    premiere["source"] = premiere["source"].partition("\n")[0] + "\nopen('temoin', 'w').close()"
    ecrire_carnet(carnet, chemin)
    corrige = resoudre(lire_sujet(chemin), "1")
    assert not (tmp_path / "temoin").exists() and "temoin" not in str(corrige)


def test_une_question_de_l_enseignant_se_tire_pour_chacun(enseignant, noyau, sans_bac_a_sable):
    lots = 'lots = devoir.situation("lots", classes=["<gâté>", "sain"], individus=["lot", "lots"])'
    ajouts = [
        lots,
        'q1 = lots.question("rappel", id="q1", points=3)\nq1',
        "reponse = ...\nq1.verifier(reponse)",
        'q2 = lots.question("cout", MatriceCouts.binaire(fp=1, fn=9), id="q2", points=2)\nq2',
        "reponse = ...\nq2.verifier(reponse)",
        'q3 = lots.question("auc", id="q3", points=2)\nq3',
        "reponse = ...\nq3.verifier(reponse)",
    ]
    sujet = ecrire_le_sujet(enseignant.dossier / "d.ipynb", [1], ajouts)
    assert list(sujet.bareme.values()) == [1, 2, 3, 2, 2]
    matrices = [sujet.question(id, n).chiffres.m for id, n in (["q1", "7"], ["q2", "007"])]
    assert matrices[0] == matrices[1] != sujet.question("q1", "8").chiffres.m
    copie = CopieFictive(sujet, NUMERO, noyau).resoudre().executer()
    assert f"<gâté> | {sujet.question('q1', NUMERO).chiffres.vp} |" in affiche(copie, "p1")
    assert "lots réellement" in affiche(copie, "p5") and enseignant.note(copie) == 20
    copie.repondre("q1", sujet.question("q1", "8").code).executer()
    assert enseignant.juger(copie)["note"] == 14


@pytest.mark.lent
def test_un_corrige_ne_remplace_qu_un_corrige(sujet, copie, tmp_path, capsys):
    copie.enregistrer(tmp_path / "copie.ipynb")
    for cible in (sujet.chemin, tmp_path / "copie.ipynb"):
        assert commande("solutions", sujet.chemin, "--sortie", cible) == 1
    assert capsys.readouterr().err.count("existe déjà") == 2
    ecrire_carnet({"cells": [], "metadata": {"pedagogie": {"corrige": True}}}, tmp_path / "c.ipynb")
    assert commande("solutions", tmp_path / "copie.ipynb", "--sortie", tmp_path / "c.ipynb") == 0
    dit = capsys.readouterr().err
    assert "contient la réponse" in dit and "contient un numéro" in dit


@pytest.mark.lent
def test_un_noyau_qui_meurt_ne_laisse_pas_de_corrige(tmp_path, capsys):
    sujet = ecrire_le_sujet(tmp_path / "d.ipynb", [1], ["get_ipython(); import os; os._exit(1)"])
    assert commande("solutions", sujet.chemin, "--sortie", tmp_path / "c.ipynb") == 1
    assert "s'est arrêté" in capsys.readouterr().err and not (tmp_path / "c.ipynb").exists()


@pytest.mark.lent
@pytest.mark.parametrize("fichier", sorted(NOTEBOOKS.glob("[0-9]*.ipynb")), ids=lambda f: f.stem)
def test_un_chapitre_se_resout_et_se_note(fichier, enseignant, avec_bac_a_sable):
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


def test_sans_erreur_a_trouver_le_resultat_n_est_dit_qu_une_fois():
    questions = [corriger.plusieurs_classes(Hasard("essai", str(n)), id="q") for n in range(40)]
    corriges = {"pas d'erreur" in q.lettres[q.attendu].texte: q.corrige for q in questions}
    assert corriges[True].startswith("Le résultat juste") and "bien ainsi" in corriges[False]
