"""Les pages de retour et celle de la classe : un texte y reste un texte."""

import errno
import re
from zipfile import ZipFile

import pytest
from enseignant_fictif import FONCTION
from etudiant_fictif import CopieFictive
from openpyxl import load_workbook

from pedagogie import question
from pedagogie.enseignant.notation.bulletin import presenter
from pedagogie.exercices.enregistrement import MIME

BALISE = '<img src=x onerror="alert(1)"><script>alert(2)</script>'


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


@pytest.mark.parametrize("calcul", ["{m.vp} / ({m.fn} + {m.fp})", "a / (b + c)"])
def test_un_retour_lit_le_calcul_de_l_etudiant(calcul, copie, enseignant, sans_bac_a_sable):
    m = copie.question("rappel").chiffres.m
    copie.inserer(f"a, b, c = {m.vp}, {m.fn}, {m.fp}", avant="rappel")
    enseignant.note(copie.repondre("rappel", f"reponse = {calcul.format(m=m)}").executer())
    verdict = enseignant.page("retours/*").select(".pg-faux")[0].text
    assert f"{m.vp} / ({m.fn} + {m.fp})" in verdict and "Le numérateur est le bon" in verdict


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


def test_une_page_perimee_est_supprimee(copie, sujet, enseignant):
    enseignant.note(copie)
    (enseignant.sortie / "retours" / "ma page.html").write_text("<title>À moi</title>")
    enseignant.note(CopieFictive(sujet, "7001"))
    pages = sorted(page.name for page in enseignant.sortie.glob("retours/*"))
    assert pages == ["copie_7001.html", "ma page.html"]


@pytest.mark.parametrize("panne", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])
def test_un_arret_en_route_laisse_l_archive_precedente(panne, classe, enseignant, monkeypatch):
    enseignant.noter()
    avant, ecrire = (enseignant.sortie / "retours.zip").read_bytes(), ZipFile.writestr

    def tomber(archive, nom, *suite):
        if "Zoé" in str(nom):
            raise panne
        ecrire(archive, nom, *suite)

    monkeypatch.setattr(ZipFile, "writestr", tomber)
    code, _ = enseignant.lancer()
    assert code and ("Interrompu" in enseignant.messages or "disque" in enseignant.messages)
    assert (enseignant.sortie / "retours.zip").read_bytes() == avant


def test_le_latex_d_une_reponse_redigee_reste_lisible(redigee, enseignant):
    formule = r"$\frac{VP}{VP + FN} \times 100$"
    enseignant.doute(redigee.repondre("q2", f'reponse = """\n{formule}\n"""').executer("q2"))
    assert enseignant.case("copie", "q2 : réponse").value == formule


def test_une_erreur_de_calcul_renvoie_au_chapitre_de_sa_question(copie, enseignant):
    m = copie.question("rappel").chiffres.m
    enseignant.note(copie.repondre("rappel", f"reponse = {m.vp} / {m.vp} + {m.fn}"))
    assert re.search("Chapitre 5.*parenthèses", enseignant.page("retours/*").li.text)
    assert "voir le chapitre 5" in enseignant.page("classe.html").text


def test_une_question_redigee_ne_renvoie_pas_a_un_corrige():
    corrige = presenter(question("libre", enonce="Pourquoi ?", criteres=["Parce que."])).corrige
    assert "Parce que." in corrige and "Réponse attendue" not in corrige
