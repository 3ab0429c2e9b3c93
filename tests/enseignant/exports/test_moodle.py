"""La banque pour Moodle, relue et notée selon les règles de son importateur."""

import html
import re
from itertools import islice
from xml.etree import ElementTree

import pytest
from enseignant_fictif import ecrire_le_sujet
from PIL import Image

from pedagogie import MatriceConfusion, question
from pedagogie._entrees.ressources import CHAPITRES, NOTEBOOKS
from pedagogie.banque.problemes import parties
from pedagogie.banque.problemes.probleme import Partie
from pedagogie.banque.tirages import MODELES, tirage
from pedagogie.commandes import principal
from pedagogie.enseignant.exports.moodle.questions import convertir
from pedagogie.enseignant.exports.moodle.reponses import champ_du_nombre
from pedagogie.exercices.sortes.calcul import Calcul

M = MatriceConfusion.binaire(vp=26, fn=3, fp=15, vn=56)
PIEGE = "<b>{1:NM:=1} a~b #c } & ]]>"


def exporter(dossier, *options):
    assert principal(["exporter", "moodle", "--sortie", *map(str, (dossier, *options))]) == 0
    (fichier,) = dossier.glob("*.xml")
    banque = {}
    for q in ElementTree.parse(fichier).getroot():
        if q.get("type") == "category":
            categorie = banque.setdefault(q.findtext("category/text"), [])
        else:
            categorie.append(q)
    return banque


def noter(champ, tape):
    """Moodle lit le nombre qui commence la réponse, et retient la première qui convient."""
    x = float(re.match(r"-?[\d.]+", tape.replace(",", "."))[0])
    return next(
        r
        for r in champ.reponses
        if r.valeur == "*" or abs(x - float(r.valeur)) <= float(r.tolerance) + 1e-12
    )


def trous(enonce):
    """Le poids, la sorte et les réponses (note, valeur, commentaire) de chaque réponse intégrée."""
    lus = []
    for poids, sorte, corps in re.findall(r"\{(\d+):(\w+):(.*?)\}", enonce, re.S):
        motif = r"(=|%0%)(.+?)(?:(?<!\\)#(.*))?"
        morceaux = (re.fullmatch(motif, reponse, re.S).groups("") for reponse in corps.split("~"))
        reponses = [[html.unescape(x).replace(r"\#", "#") for x in trois] for trois in morceaux]
        lus.append((int(poids), sorte, reponses))
    return lus


def test_la_banque_a_une_categorie_par_question_et_des_tirages_distincts(tmp_path):
    banque = exporter(tmp_path, "--tirages", 3, "--graine", "g")
    assert {q.get("type") for qs in banque.values() for q in qs} == {
        "numerical",
        "multichoice",
        "cloze",
    }
    for rang, (nom, questions) in enumerate(banque.items(), 1):
        assert nom.startswith(f"Évaluer un classifieur/{rang:02} ")
        assert len({ElementTree.tostring(q).partition(b"</name>")[2] for q in questions}) == 3
        for q in questions:
            enonce = q.findtext("questiontext/text")
            assert q.findtext("generalfeedback/text") and not re.search(
                "pg-|Python|guillem", enonce
            )
            assert enonce.count("<table") == enonce.count('<table style="border-collapse')
            reponses = [(r.get("fraction"), r.findtext("feedback/text")) for r in q.iter("answer")]
            assert q.get("type") == "cloze" or "100" in dict(reponses)
            assert all(commentaire for note, commentaire in reponses if note == "0")


def test_un_etudiant_francais_a_ses_points_et_son_erreur():
    champ = champ_du_nombre(question("rappel", M).table)
    for tape in ("0,897", "89,7 %", "0.89", "0,9", "89,66", "90", "0,896552"):
        assert noter(champ, tape).juste, tape
    for tape in ("0,88", "0,91", "0,893", "8,97", "26/29"):
        assert not noter(champ, tape).juste, tape
    assert all("précision" in noter(champ, tape).commentaire for tape in ("0,63", "63,4 %"))
    assert champ.reponses[0].valeur == "0.8966" and champ.reponses[-1].valeur == "*"


def test_une_toute_petite_part_n_accepte_pas_les_grandes():
    m = MatriceConfusion.binaire(vp=3, fn=397, fp=9, vn=50)
    champ = champ_du_nombre(question("rappel", m).table)
    assert all(noter(champ, tape).juste for tape in ("0,0075", "0,01", "0,75 %", "0,8"))
    assert not any(noter(champ, tape).juste for tape in ("1", "0,79", "0,66"))


@pytest.mark.parametrize("id", MODELES)
def test_moodle_note_comme_le_correcteur(id):
    q = tirage(id, 1)
    if not isinstance(q, Calcul) or not q.table.justes:
        assert convertir([Partie(q)], [1]).sorte in ("cloze", "essay", "shortanswer", "multichoice")
        return
    champ = champ_du_nombre(q.table)
    for x in (q.valeur, q.valeur + 0.013, *(ligne.valeur for ligne in q.table.erreurs)):
        for tape in (f"{x:.2f}", f"{x:.3f}"):
            verdict, reponse = q.juger(float(tape)), noter(champ, tape)
            assert reponse.juste == (verdict.etat == "juste"), tape
            if verdict.erreur not in (None, "parentheses"):
                assert reponse.valeur != "*", tape


def test_une_matrice_a_une_reponse_par_case():
    cases = trous(convertir([Partie(question("matrice", M))], [1]).enonce)
    assert [reponses[0][:2] for _, _, reponses in cases] == [
        ["=", f"{n}:0"] for n in (26, 3, 15, 56)
    ]
    assert "transposée" in {valeur: mot for _, valeur, mot in cases[1][2]}["15:0"]


def test_un_probleme_garde_ses_chiffres_et_son_bareme():
    tirees = [parties("duel", 0)[f"duel-{id}"] for id in ("matrice", "mesure", "cout-a")]
    q = convertir(tirees, [2, 1, 1.5])
    assert [trou[:2] for trou in trous(q.enonce)] == [(1, "NM")] * 4 + [(2, "MCV"), (3, "NM")]
    assert q.enonce.count("La direction demande") == 1 and q.corrige.count("</li><li>") >= 2


def test_une_mesure_non_definie_se_tape_en_lettres():
    q = question("precision", MatriceConfusion.binaire(vp=0, fn=4, fp=0, vn=9))
    champ = convertir([Partie(q)], [1]).champ
    assert champ.sorte == "shortanswer" and champ.reponses[0].valeur == "non défini*"
    assert (
        "une part de rien" in next(r for r in champ.reponses if r.valeur == "0").commentaire.lower()
    )


def test_le_texte_de_l_enseignant_reste_du_texte(tmp_path):
    ajouts = [f's = devoir.situation("s", classes=["{PIEGE}", "sain"], recit="{PIEGE}\\x01")']
    appels = (
        's.question("matrice", id="a")',
        f's.question("choix", id="b", options={{"={PIEGE}": "{PIEGE}", "N": "Car."}}, juste="N")',
        'question("libre", id="c", titre="A/B", enonce="$x^2$", criteres=["Le carré."])',
    )
    for appel in appels:
        ajouts += [f"q = {appel}\nq", "reponse = ...\nq.verifier(reponse)"]
    sujet = ecrire_le_sujet(tmp_path / "d.ipynb", [1], ajouts)
    Image.new("RGB", (40, 20)).save(tmp_path / "logo.png")
    signature = "--titre", "M1/<i>", "--auteur", PIEGE, "--logo", tmp_path / "logo.png"
    banque = exporter(tmp_path / "s", "--sujet", sujet.chemin, "--tirages", 2, *signature)
    (entete,), *_, (integree, _), (redigee,) = banque.values()
    assert all(nom.count("/") == 1 for nom in islice(banque, 1, None))
    assert "&lt;b&gt;" in entete.findtext("questiontext/text")
    assert entete.find("questiontext/file").get("name") == "logo.png"
    enonce = integree.findtext("questiontext/text")
    *cases, (_, _, options) = trous(enonce)
    assert len(cases) == 4 and enonce.count("{") == 5 and "<b>" not in enonce.replace("<b>s", "")
    assert [html.unescape(x).replace("\xa0", " ") for x in options[0]] == [
        "%0%",
        f"={PIEGE}",
        PIEGE,
    ]
    assert redigee.get("type") == "essay" and "<msup>" in redigee.findtext("questiontext/text")
    assert "Le carré." in redigee.findtext("graderinfo/text")


@pytest.mark.parametrize("nombre", ["0", "101"])
def test_un_nombre_de_tirages_absurde_est_refuse(nombre, tmp_path, capsys):
    assert principal(["exporter", "moodle", "--sortie", str(tmp_path), "--tirages", nombre]) == 1
    assert "de 1 à 100" in capsys.readouterr().err and not any(tmp_path.iterdir())


@pytest.mark.lent
def test_tous_les_chapitres_s_exportent(tmp_path):
    banque = exporter(tmp_path / "a", "--chapitres", f"1-{max(CHAPITRES)}")
    assert all(len(questions) >= 20 for questions in banque.values())
    (chapitre,) = NOTEBOOKS.glob("05_*.ipynb")
    assert {len(qs) for qs in exporter(tmp_path / "b", "--sujet", chapitre).values()} == {1}
