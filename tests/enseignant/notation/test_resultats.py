"""Le classeur, la feuille de Moodle, les pages : rien ne s'y perd, un texte y reste un texte."""

import csv
import io
from datetime import datetime
from zipfile import ZipFile

import pytest
from enseignant_fictif import FONCTION, NUMERO, feuille_de_moodle
from etudiant_fictif import CopieFictive
from openpyxl import load_workbook
from openpyxl.comments import Comment

from pedagogie.exercices.enregistrement import MIME

POINTS = "q2 : points"
BALISE = '<img src=x onerror="alert(1)"><script>alert(2)</script>'


@pytest.fixture
def redigee(sujet_enrichi, noyau, enseignant):
    """Une copie juste, déjà passée par `noter` : sa réponse rédigée attend ses 3 points."""
    copie = CopieFictive(sujet_enrichi, NUMERO, noyau).resoudre()
    copie.repondre("q2", 'reponse = """\nUne classe est rare.\n"""').executer()
    assert enseignant.doute(copie) == "q2 : réponse rédigée, à noter."
    return copie


# Les saisies de l'enseignant


def test_le_classeur_a_une_ligne_par_etudiant(redigee, enseignant):
    attendu = {"Numéro": NUMERO, "État": "à vérifier", "Note": None, "Points acquis": 8}
    attendu |= {"q1 : points": 2, "rappel : points": 1, POINTS: None}
    attendu |= {"q2 : réponse": "Une classe est rare."}
    assert {titre: enseignant.case("copie", titre).value for titre in attendu} == attendu


@pytest.mark.parametrize(("saisie", "points"), [(3, 3), (0, 0), ("1,5", 1.5), (" 2 / 3 ", 2)])
def test_des_points_saisis_sont_relus_a_chaque_notation(saisie, points, redigee, enseignant):
    enseignant.saisir("copie", POINTS, saisie)
    for _ in range(3):
        assert enseignant.note(redigee) == round(20 * (8 + points) / 11, 2)
        assert enseignant.case("copie", POINTS).value == points
    assert len(list(enseignant.sortie.glob("sauvegardes/*.xlsx"))) == 3


@pytest.mark.parametrize("titre", ["Note ajustée", "Note"])
@pytest.mark.parametrize("note", [12.5, 0])
def test_une_note_ajustee_et_son_motif_sont_relus(titre, note, copie, enseignant):
    enseignant.note(copie)
    enseignant.saisir("copie", titre, note)
    enseignant.saisir("copie", "Motif", "Rendu en retard")
    assert enseignant.note(copie) == enseignant.note(copie) == note
    assert "Rendu en retard" in enseignant.page("retours/*").text
    assert enseignant.case("copie", "Note ajustée").value == note
    enseignant.saisir("copie", "Note ajustée", None)
    assert enseignant.note(copie) == 20


def test_une_copie_illisible_se_note_a_la_main(enseignant):
    enseignant.doute(b"%PDF")
    enseignant.saisir("copie", "Note ajustée", 14)
    assert enseignant.note(b"%PDF") == 14


def test_un_retour_ne_dit_plus_a_verifier_ce_que_l_enseignant_a_note(copie, enseignant):
    enseignant.doute(copie.repondre("rappel", 'reponse = "à peu près tout"'))
    assert "À vérifier" in enseignant.page("retours/*").text
    enseignant.saisir("copie", "rappel : points", 1)
    assert enseignant.note(copie) == 20
    assert "À vérifier" not in enseignant.page("retours/*").text


def test_des_points_automatiques_se_remplacent_puis_se_retrouvent(copie, enseignant):
    enseignant.note(copie)
    enseignant.saisir("copie", "rappel : points", 0)
    assert enseignant.note(copie) == enseignant.note(copie) == 16.67
    enseignant.saisir("copie", "rappel : points", None)
    assert enseignant.note(copie) == 20


@pytest.mark.parametrize("saisie", ["abs", 4, -1, "1/2", "=1+1", datetime(2027, 2, 1)])
def test_une_saisie_illisible_est_gardee_et_signalee(saisie, redigee, enseignant):
    enseignant.saisir("copie", POINTS, saisie)
    for _ in range(2):
        assert "n'est pas entre 0 et 3" in enseignant.doute(redigee)
        assert str(enseignant.case("copie", POINTS).value) in (str(saisie), f"{saisie}.0")


def test_une_saisie_attend_sa_confirmation_quand_la_copie_change(redigee, enseignant):
    enseignant.saisir("copie", POINTS, 3)
    enseignant.note(redigee)
    redigee.repondre("q2", 'reponse = "Tout autre chose."')
    for _ in range(2):
        resultat = enseignant.juger(redigee)
        assert resultat["etat"] == "à vérifier" and "la copie a changé" in resultat["remarques"]
    enseignant.saisir("copie", "Motif", "Relu")
    assert enseignant.note(redigee) == 20


def test_les_saisies_d_une_copie_absente_l_attendent(redigee, enseignant):
    enseignant.saisir("copie", POINTS, 3)
    (enseignant.rendus / "copie.ipynb").rename(enseignant.rendus / "renommee.ipynb")
    assert "sur la ligne « copie »" in enseignant.noter()["renommee"]["remarques"]
    assert enseignant.case("copie", "État").value == "copie absente"
    (enseignant.rendus / "renommee.ipynb").unlink()
    assert enseignant.note(redigee) == 20


def test_les_saisies_survivent_a_un_changement_du_sujet(redigee, sujet, enseignant):
    enseignant.saisir("copie", POINTS, 0)
    enseignant.sujet = sujet
    assert enseignant.noter()["copie"]["note"] == 20
    assert enseignant.note(redigee) == 14.55


def test_un_classeur_trie_et_enrichi_est_respecte(redigee, enseignant):
    enseignant.deposer({"autre.ipynb": redigee}).noter()
    enseignant.saisir("autre", POINTS, 0)
    enseignant.saisir("copie", POINTS, 3)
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
        feuille.parent["pedagogie"]["A1"] = "version 2"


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


# Moodle


def lignes(octets):
    return list(csv.reader(io.StringIO(octets.decode("utf-8-sig"), newline="")))


@pytest.fixture
def classe(sujet, noyau, enseignant):
    """Une copie juste, une qui divise par la colonne, une illisible, et un inscrit sans copie."""
    juste, fausse = (CopieFictive(sujet, numero, noyau).resoudre() for numero in ("7001", "7002"))
    fausse.repondre("rappel", f"reponse = {fausse.question('rappel').chiffres.m.precision + 0}")
    depots = {"Zoé Fictive_11": juste.executer(), "Noé Fictif_12": fausse.executer()}
    depots["Léo Inventé_13"] = b"%PDF"
    enseignant.deposer_l_archive(
        {f"{d}_assignsubmission_file/d.ipynb": c for d, c in depots.items()}
    )
    inscrits = [(14, "Ève Absente", "7004"), (13, "Léo Inventé", "7003")]
    return [*inscrits, (12, "Noé Fictif", "007002"), (11, "Zoé Fictive", "7001")]


def remplir(enseignant, feuille):
    (chemin := enseignant.dossier / "feuille.csv").write_bytes(feuille)
    resultats = enseignant.noter("--moodle", chemin)
    assert chemin.read_bytes() == feuille
    return resultats, (enseignant.sortie / "moodle.csv").read_bytes()


@pytest.mark.parametrize("marque", [0, 3], ids=["avec BOM", "sans"])
def test_seule_la_note_change_dans_la_feuille_de_moodle(marque, classe, enseignant):
    feuille = feuille_de_moodle(*classe)[marque:]
    _, remplie = remplir(enseignant, feuille)
    for numero, note in ((b"7001", b'"20,00"'), (b"7002", b'"16,67"')):
        feuille = feuille.replace(numero + b",Remis,", numero + b",Remis," + note)
    assert remplie == feuille
    assert "1 inscrit sans copie : « Ève Absente »" in enseignant.messages


@pytest.mark.parametrize(("maximum", "note"), [("100,00", "83,33"), ("10.00", "8.33")])
def test_la_note_suit_le_maximum_de_moodle(maximum, note, classe, enseignant):
    assert lignes(remplir(enseignant, feuille_de_moodle(*classe, maximum=maximum))[1])[3][4] == note


def test_une_feuille_passee_par_excel_ou_en_anglais_est_lue(classe, enseignant):
    feuille = feuille_de_moodle(*classe)
    csv.writer(flux := io.StringIO(), delimiter=";").writerows(lignes(feuille))
    attendu = lignes(remplir(enseignant, feuille)[1])
    assert lignes(remplir(enseignant, flux.getvalue().encode("cp1252"))[1]) == attendu
    anglaise = b"Identifier,Grade,Maximum grade\nParticipant 12,,20.00\n"
    assert remplir(enseignant, anglaise)[1] == anglaise.replace(b",,", b",16.67,")


def test_un_numero_que_moodle_dement_retient_la_note(classe, enseignant):
    feuille = feuille_de_moodle(*classe).replace(b"7001", b"7010")
    resultats, remplie = remplir(enseignant, feuille)
    assert "le numéro 7001, et Moodle donne 7010" in resultats["Zoé Fictive"]["remarques"]
    assert lignes(remplie)[4][4] == ""
    enseignant.saisir("Zoé Fictive", "Note ajustée", 20)
    assert lignes(remplir(enseignant, feuille)[1])[4][4] == "20,00"


def test_une_copie_hors_de_moodle_retrouve_sa_ligne_par_son_numero(copie, enseignant):
    feuille = feuille_de_moodle((5, "Zoé Fictive", NUMERO))
    assert lignes(remplir(enseignant.deposer({"a.ipynb": copie}), feuille)[1])[1][4] == "20,00"


@pytest.mark.parametrize(
    ("feuille", "message"),
    [
        (b"", "n'a pas les colonnes"),
        (b"Nom,Note\nA,12\n", "n'a pas les colonnes"),
        (feuille_de_moodle((11, "A", "1"), maximum="Acquis"), "Ligne 2"),
        (feuille_de_moodle((99, "A", "1")), "celle de ce devoir"),
    ],
    ids=["vide", "autre tableau", "barème en mots", "autre devoir"],
)
def test_une_mauvaise_feuille_est_refusee(feuille, message, classe, enseignant):
    (enseignant.dossier / "feuille.csv").write_bytes(feuille)
    assert message in enseignant.refus("--moodle", enseignant.dossier / "feuille.csv")
    assert not enseignant.sortie.exists()


# Les pages


def test_un_retour_explique_l_erreur_avec_les_chiffres_de_l_etudiant(classe, sujet, enseignant):
    enseignant.noter()
    page, q = enseignant.page("retours/Noé*"), sujet.question("rappel", "7002")
    section, m = page.select("section")[2], q.chiffres.m
    assert "16,67 / 20" in page.text and "À relire" in page.text
    assert {str(m.vp), str(m.fn), str(m.fp), str(m.vn)} <= {c.text for c in section.select("td")}
    for attendu in (m.precision.fraction, q.attendu, "Votre réponse", "Solution."):
        assert attendu.replace("\xa0", " ") in section.text
    assert q.juger(m.precision).erreurs[0].titre in page.text.replace("\xa0", " ")
    assert "Zoé" not in page.text
    assert "Note en attente" in enseignant.page("retours/Léo*").text


def test_l_archive_des_retours_a_la_forme_qu_attend_moodle(classe, enseignant):
    enseignant.noter()
    with ZipFile(enseignant.sortie / "retours.zip") as archive:
        noms, derniere = archive.namelist(), archive.read(archive.namelist()[-1])
    assert [nom.split("_")[1:] for nom in noms] == [
        [id, "assignsubmission", "file", "/retour.html"] for id in ("13", "12", "11")
    ]
    assert derniere == (enseignant.sortie / "retours" / "Zoé Fictive_11.html").read_bytes()


def test_la_page_de_la_classe_compte_juste_et_ne_nomme_personne(classe, sujet, enseignant):
    enseignant.noter()
    page, q = enseignant.page("classe.html"), sujet.question("rappel", "7002")
    assert "2 copies notées sur 3" in page.text and "Moyenne : 18,3" in page.text
    assert [b.text for b in page.select(".pg-histogramme b")] == [*"0000000011"]
    reussites, erreurs = (t.select("td:last-child") for t in page.select("table"))
    assert [case.text for case in reussites] == ["100 %", "100 %", "50 %", "100 %", "100 %"]
    assert [case.text for case in erreurs] == ["1"]
    assert q.juger(q.chiffres.m.precision).erreurs[0].titre in page.text
    assert not any(mot in str(page) for _, *mots in classe for mot in mots)


@pytest.mark.parametrize("texte", [BALISE, "=HYPERLINK(A1)", "{{ 7 * 7 }}{q}", "\x1b[2J\x00\ud800"])
def test_noms_et_reponses_restent_du_texte(texte, redigee, enseignant):
    redigee.repondre("q2", f"reponse = {texte!a}").repondre("rappel", f"reponse = {texte!a}")
    enregistree = redigee[FONCTION]["outputs"][-1]["data"][MIME]
    enregistree["valeur"]["appels"][0] = {"panne": ascii(texte), "nom": ascii(texte)}
    nom, enseignant.sortie = (
        texte.replace("/", "").partition("\0")[0],
        enseignant.dossier / "autres",
    )
    enseignant.deposer_l_archive({f"{nom}_1_assignsubmission_file/d.ipynb": redigee}).noter()
    assert "\x1b" not in enseignant.messages
    feuille = load_workbook(enseignant.sortie / "notes.xlsx")["Notes"]
    assert {case.data_type for case in feuille[2]} == {"s", "n"}
    retour = enseignant.page("retours/*")
    assert not retour.select("img, script") + enseignant.page("classe.html").select("img, script")
    if texte.isprintable():
        assert enseignant.case(nom, "q2 : réponse").value == texte
        assert nom in retour.h1.text
        assert [lue.text for lue in retour.select(".pg-lue")].count(texte) == 2
