"""Rien de ce que l'enseignant écrit dans notes.xlsx ne se perd."""

import re
from datetime import datetime
from zipfile import ZipFile

import pytest
from enseignant_fictif import NUMERO, archiver, feuille_de_moodle, retoucher_le_sujet
from openpyxl import load_workbook
from openpyxl.comments import Comment

POINTS = "q2 : points"


def test_le_classeur_a_une_ligne_par_etudiant(redigee, enseignant):
    attendu = {"Numéro": NUMERO, "État": "à vérifier", "Note": None, "Points acquis": 8}
    attendu |= {"q1 : points": 2, "rappel : points": 1, POINTS: None}
    attendu |= {"q2 : réponse": "Une classe est rare."}
    assert {titre: enseignant.case("copie", titre).value for titre in attendu} == attendu


@pytest.mark.parametrize(("retouche", "points"), [(3, 3), (0, 0), ("1,5", 1.5), (" 2 / 3 ", 2)])
def test_des_points_ecrits_sont_relus_a_chaque_notation(retouche, points, redigee, enseignant):
    enseignant.retoucher("copie", POINTS, retouche)
    for _ in range(3):
        assert enseignant.note(redigee) == round(20 * (8 + points) / 11, 2)
        assert enseignant.case("copie", POINTS).value == points
    assert len(list(enseignant.sortie.glob("sauvegardes/*.xlsx"))) == 3


@pytest.mark.parametrize("titre", ["Note ajustée", "Note"])
@pytest.mark.parametrize("note", [12.5, 0])
def test_une_note_ajustee_et_son_motif_sont_relus(titre, note, copie, enseignant):
    enseignant.note(copie)
    enseignant.retoucher("copie", titre, note)
    enseignant.retoucher("copie", "Motif", "Rendu en retard")
    assert enseignant.note(copie) == enseignant.note(copie) == note
    assert "Rendu en retard" in enseignant.page("retours/*").text
    assert enseignant.case("copie", "Note ajustée").value == note
    enseignant.retoucher("copie", "Note ajustée", None)
    assert enseignant.note(copie) == 20


def test_une_copie_illisible_se_note_a_la_main(enseignant):
    enseignant.doute(b"%PDF")
    enseignant.retoucher("copie", "Note ajustée", 14)
    assert enseignant.note(b"%PDF") == 14


def test_un_retour_ne_dit_plus_a_verifier_ce_que_l_enseignant_a_note(copie, enseignant):
    enseignant.doute(copie.repondre("rappel", 'reponse = "à peu près 3 ou 4"'))
    assert "À vérifier" in enseignant.page("retours/*").text
    enseignant.retoucher("copie", "rappel : points", 1)
    assert enseignant.note(copie) == 20
    assert "À vérifier" not in enseignant.page("retours/*").text


def test_un_retour_ne_dit_pas_a_revoir_ce_que_l_enseignant_a_accepte(copie, enseignant):
    enseignant.note(copie.repondre("rappel", "reponse = 2"))
    assert "À revoir" in enseignant.page("retours/*").text
    enseignant.retoucher("copie", "rappel : points", 1)
    assert enseignant.note(copie) == 20
    page = enseignant.page("retours/*").text
    assert "Acceptée" in page and "À revoir" not in page and "À relire" not in page


def test_des_points_automatiques_se_remplacent_puis_se_retrouvent(copie, enseignant):
    enseignant.note(copie)
    enseignant.retoucher("copie", "rappel : points", 0)
    assert enseignant.note(copie) == enseignant.note(copie) == 16.67
    enseignant.retoucher("copie", "rappel : points", None)
    assert enseignant.note(copie) == 20


@pytest.mark.parametrize("retouche", ["abs", 4, -1, "1/2", datetime(2027, 2, 1)])
def test_une_retouche_illisible_est_gardee_et_signalee(retouche, redigee, enseignant):
    enseignant.retoucher("copie", POINTS, retouche)
    for _ in range(2):
        assert "n'est pas entre 0 et 3" in enseignant.doute(redigee)
        assert str(enseignant.case("copie", POINTS).value) in (str(retouche), f"{retouche}.0")


def test_une_retouche_attend_sa_confirmation_quand_la_copie_change(redigee, enseignant):
    enseignant.retoucher("copie", POINTS, 3)
    enseignant.note(redigee)
    redigee.repondre("q2", 'reponse = "Tout autre chose."')
    for _ in range(2):
        resultat = enseignant.juger(redigee)
        assert resultat["etat"] == "à vérifier" and "la copie a changé" in resultat["remarques"]
    enseignant.retoucher("copie", "Motif", "Relu")
    assert enseignant.note(redigee) == 20


def test_les_retouches_d_une_copie_absente_l_attendent(redigee, enseignant):
    enseignant.retoucher("copie", POINTS, 3)
    (enseignant.rendus / "copie.ipynb").rename(enseignant.rendus / "renommee.ipynb")
    assert "sur la ligne « copie »" in enseignant.noter()["renommee"]["remarques"]
    assert enseignant.case("copie", "État").value == "copie absente"
    (enseignant.rendus / "renommee.ipynb").unlink()
    assert enseignant.note(redigee) == 20


def test_les_retouches_survivent_a_un_changement_du_sujet(redigee, sujet, enseignant):
    enseignant.retoucher("copie", POINTS, 0)
    enseignant.sujet = sujet
    assert enseignant.noter()["copie"]["note"] == 20
    assert enseignant.note(redigee) == 14.55


def test_un_classeur_trie_et_enrichi_est_respecte(redigee, enseignant):
    enseignant.deposer({"autre.ipynb": redigee}).noter()
    enseignant.retoucher("autre", POINTS, 0)
    enseignant.retoucher("copie", POINTS, 3)
    with enseignant.tableur() as feuille:
        feuille.move_range("A2:Z2", rows=3)
        feuille.insert_cols(2)
        feuille["B1"], feuille["B3"], feuille["B5"] = "Groupe", "TD 2", "=1+1"
        feuille["B3"].comment = Comment("À recevoir", "enseignant")
        feuille.parent.create_sheet("Jury")["A1"] = "Le 12"
    assert {nom: x["note"] for nom, x in enseignant.noter().items()} == {
        "autre": 14.55,
        "copie": 20,
    }
    assert enseignant.case("autre", "Groupe").comment.text == "À recevoir"
    assert enseignant.case("copie", "Groupe").data_type == "f"
    assert load_workbook(enseignant.sortie / "notes.xlsx")["Jury"]["A1"].value == "Le 12"


def dater_du_futur(enseignant):
    with enseignant.tableur() as feuille:
        feuille.parent["pedagogie"]["A1"] = "version 99"


def renommer_une_colonne(enseignant):
    with enseignant.tableur() as feuille:
        feuille["F1"] = "Ma note"


@pytest.mark.parametrize(
    ("incident", "message"),
    [
        (lambda enseignant: (enseignant.sortie / "~$notes.xlsx").touch(), "ouvert dans un tableur"),
        (
            lambda enseignant: (enseignant.sortie / ".~lock.notes.xlsx#").touch(),
            "ouvert dans un tableur",
        ),
        (lambda enseignant: (enseignant.sortie / "notes.xlsx").write_bytes(b"PK"), "abîmé"),
        (dater_du_futur, "mettez pedagogie à jour"),
        (renommer_une_colonne, "rendez son titre à la colonne « Note ajustée »"),
    ],
)
def test_un_classeur_qui_ne_se_relit_pas_n_est_pas_ecrase(incident, message, redigee, enseignant):
    incident(enseignant)
    avant = (enseignant.sortie / "notes.xlsx").read_bytes()
    assert message in enseignant.refus()
    assert (enseignant.sortie / "notes.xlsx").read_bytes() == avant


def test_des_points_donnes_suivent_un_changement_de_bareme(redigee, enseignant, tmp_path):
    origine = enseignant.sujet
    enseignant.retoucher("copie", POINTS, 1.5)
    for points, note in ((6, 15.71), (6, 15.71), (0, 20), (3, 17.27)):
        chemin = tmp_path / "sujet.ipynb"
        enseignant.sujet = retoucher_le_sujet(origine, chemin, "points=3", f"points={points}")
        copie = enseignant.noter()["copie"]
        assert (copie["note"], copie["etat"]) == (note, "noté")
        assert enseignant.case("copie", POINTS).value == (points or 6) / 2


@pytest.mark.parametrize("relancee", [False, True])
def test_retirer_une_question_ne_fait_pas_changer_la_copie(relancee, copie, enseignant, tmp_path):
    enseignant.note(copie)
    enseignant.retoucher("copie", "Note ajustée", 12)
    assert not relancee or enseignant.note(copie) == 12
    enseignant.sujet = retoucher_le_sujet(copie.sujet, tmp_path / "sujet.ipynb", sans="rappel")
    assert enseignant.note(bytes(copie)) == enseignant.note(bytes(copie)) == 12
    changee = enseignant.juger(bytes(copie.repondre("precision", "reponse = 2")))
    assert "la copie a changé" in changee["remarques"]


def test_une_remarque_de_l_enseignant_reste_quand_les_notres_changent(redigee, enseignant):
    notre = enseignant.case("copie", "Remarques").value
    enseignant.retoucher("copie", "Remarques", f"{notre} Vu le 12.\nÀ recevoir : jeudi.")
    enseignant.retoucher("copie", POINTS, 3)
    for _ in range(2):
        assert enseignant.note(redigee) == 20
        assert enseignant.case("copie", "Remarques").value == "Vu le 12.\nÀ recevoir : jeudi."
    assert "jeudi" not in enseignant.page("retours/*").text


@pytest.mark.parametrize(
    ("titre", "valeur"), [("Points acquis", 5), ("État", "vu"), ("Numéro", "7"), ("Note", "=1+1")]
)
def test_une_case_calculee_puis_retouchee_est_gardee_et_nommee(titre, valeur, copie, enseignant):
    enseignant.note(copie)
    enseignant.retoucher("copie", titre, valeur)
    for _ in range(2):
        resultat, case = enseignant.juger(copie), enseignant.case("copie", titre)
        assert (resultat["etat"], case.value) == ("à vérifier", valeur)
        assert f"La case {case.coordinate} ({titre})" in resultat["remarques"]
    enseignant.retoucher("copie", titre, None)
    assert enseignant.note(copie) == 20


def calculer(enseignant, formule, resultat):
    """Écrit cette formule dans « Note ajustée », avec le résultat qu'y laisserait un tableur."""
    enseignant.retoucher("copie", "Note ajustée", formule)
    with enseignant.tableur() as feuille:
        feuille["Y2"], feuille["Z2"] = 12, "=E2"
    with ZipFile(chemin := enseignant.sortie / "notes.xlsx") as archive:
        membres = {nom: archive.read(nom) for nom in archive.namelist()}
    sorte = b' t="str"' if resultat == "" else b""
    vide = rb'(r="F2"[^>]*)(><f>.*?</f>)<v ?(/>|></v>)'
    calculee = rb"\1%s\2<v>%s</v>" % (sorte, str(resultat).encode())
    chemin.write_bytes(archiver({nom: re.sub(vide, calculee, x) for nom, x in membres.items()}))


def test_une_formule_reste_une_formule_et_compte(copie, enseignant):
    enseignant.note(copie)
    calculer(enseignant, "=SUM(X2:Y2)+1", 13)
    assert enseignant.note(copie) == enseignant.note(copie) == 13
    assert enseignant.case("copie", "Note ajustée").value == "=SUM(X2:Y2)+1"
    for resultat, note in ((12, 12), ("", 20)):
        calculer(enseignant, '=IF(Y2="","",Y2)', resultat)
        assert enseignant.note(copie) == enseignant.note(copie) == note


@pytest.mark.parametrize("formule", ["=E2-2", "=Z2-2", "=Notes!$E$2-2", '=INDIRECT("E2")-2'])
def test_une_formule_qui_lit_la_note_est_gardee_et_nommee(formule, copie, enseignant):
    enseignant.note(copie)
    calculer(enseignant, formule, 18)
    for _ in range(2):
        resultat = enseignant.juger(copie)
        assert resultat["etat"] == "à vérifier" and "La case F2" in resultat["remarques"]
        assert enseignant.case("copie", "Note ajustée").value == formule


@pytest.mark.parametrize(
    "ligne",
    [
        {"A": "ABSENTE Ève", "F": 9},
        {"A": "Ève Absente", "E": 9},
        {"A": "Ève", "B": "Participant14", "F": 9},
        {"A": "Ève", "C": 7004, "F": "9"},
    ],
)
def test_la_note_d_une_ligne_ajoutee_part_vers_moodle(ligne, classe, enseignant):
    enseignant.noter()
    with enseignant.tableur() as feuille:
        feuille.append(ligne)
        feuille.append({"A": "Moyenne", "E": "=AVERAGE(E2:E5)"})
    for _ in range(2):
        resultats, remplie = enseignant.remplir(feuille_de_moodle(*classe))
        assert 'Ève Absente,7004,Remis,"9,00"' in remplie.decode()
        assert "Moyenne" not in resultats and "sans copie" not in enseignant.messages


def test_une_ligne_ajoutee_qui_n_est_a_personne_est_signalee(classe, enseignant):
    enseignant.noter()
    with enseignant.tableur() as feuille:
        feuille.append({"A": "Personne Inconnue", "F": 9})
    inconnue = enseignant.remplir(feuille_de_moodle(*classe))[0]["Personne Inconnue"]
    assert inconnue["etat"] == "à vérifier" and "écrivez son nom" in inconnue["remarques"]
    with enseignant.tableur() as feuille:
        feuille.append({"F": 9})
    assert "la case A6" in enseignant.refus()
