"""L'examen : sa composition, ses variantes, et ses PDF."""

import re
import subprocess
import sys
from functools import cache
from itertools import combinations, permutations
from math import floor
from pathlib import Path
from unicodedata import normalize

import pytest
from enseignant_fictif import QUESTIONS_PROPRES, ecrire_le_sujet
from jupyter_pilote import CHROMIUM
from markupsafe import escape
from PIL import Image
from pypdf import PdfReader

from pedagogie._entrees.ressources import CHAPITRES, NOTEBOOKS
from pedagogie.affichage.francais import en_texte
from pedagogie.banque.problemes import PROBLEMES, famille
from pedagogie.commandes import principal
from pedagogie.cours.carnet import cellule_de_texte, ecrire_carnet
from pedagogie.enseignant.devoir.plan import plan_de_l_examen
from pedagogie.enseignant.devoir.redaction import rediger_le_sujet
from pedagogie.enseignant.devoir.sujet import analyser_le_sujet, lire_sujet
from pedagogie.enseignant.devoir.variantes import variantes
from pedagogie.enseignant.exports.examen.epreuve import composer
from pedagogie.exercices.sortes.calcul import Calcul
from pedagogie.exercices.sortes.choix import Choix
from pedagogie.exercices.sortes.grille import Remplissage
from pedagogie.exercices.sortes.libre import Libre

ESSENTIEL, TOUS = (1, 2, 3, 4, 5, 6), tuple(CHAPITRES)
GRAINES = [str(n) for n in range(6)]


def bareme(chapitres, graine, deja=()):
    return {id: p for s in plan_de_l_examen(chapitres, graine, deja) for id, p in s.bareme.items()}


@cache
def examen(chapitres, graine):
    carnet = rediger_le_sujet(plan_de_l_examen(chapitres, graine), graine)
    return analyser_le_sujet(carnet, Path("sujet.ipynb"))


def epreuve(sujet, graine="g"):
    return composer(sujet, variantes(sujet, graine, 1)[0])


@pytest.mark.parametrize("graine", GRAINES)
def test_l_examen_par_defaut_a_un_probleme_des_choix_et_des_calculs(graine):
    e = epreuve(examen(ESSENTIEL, graine))
    probleme, choix, calculs = ([item.question for item in r.items] for r in e.rubriques)
    assert {type(q) for q in probleme} == {Remplissage, Calcul, Choix, Libre}
    assert sum(q.points for q in probleme) >= 10 and e.total == 20
    assert sum(bool(item.situation) for item in e.items) == 1
    assert [q.id.startswith("erreur-de-") for q in choix].count(True) == 2 and len(calculs) >= 3
    assert not any(item.question.plus_loin for item in e.items)
    assert 55 <= sum(item.minutes for item in e.items) <= 90


@pytest.mark.parametrize("chapitres", [ESSENTIEL, TOUS, (2, 7), *((n,) for n in TOUS)], ids=str)
def test_un_examen_couvre_ses_chapitres_et_vaut_vingt(chapitres):
    e = epreuve(examen(chapitres, "0"))
    assert {item.question.chapitre for item in e.items} == set(chapitres) and e.total == 20
    for item in e.items:
        assert item.question.points >= 0.25
        assert item.etapes or not isinstance(item.question, Libre | Remplissage)
        if item.etapes:
            assert sum(points for _, points in item.etapes) == pytest.approx(item.question.points)


def test_les_derniers_chapitres_ont_leurs_problemes():
    attendus = {"courbe-points", "courbe-seuil", "rapport-intervalle", "protocole-fuite"}
    assert attendus <= bareme(TOUS, "0").keys()


@pytest.mark.parametrize("graine", GRAINES)
def test_un_rattrapage_ne_reprend_aucune_question(graine):
    premier = bareme(ESSENTIEL, graine)
    second = bareme(ESSENTIEL, graine, premier)
    assert not {*map(famille, premier)} & {*map(famille, second)}
    assert any(famille(id) in PROBLEMES for id in second) and sum(second.values()) == 20


@pytest.mark.parametrize(
    ("chapitres", "graine", "nombre"),
    [
        (ESSENTIEL, "0", 2),
        *(pytest.param(ESSENTIEL, graine, 6, marks=pytest.mark.lent) for graine in GRAINES[:3]),
        pytest.param(TOUS, "0", 3, marks=pytest.mark.lent),
    ],
)
def test_les_variantes_se_valent_et_ne_se_recopient_pas(chapitres, graine, nombre):
    toutes = variantes(sujet := examen(chapitres, graine), graine, nombre)
    for id in sujet.postes:
        serie = [variante[id].question for variante in toutes]
        if isinstance(serie[0], Choix):
            assert serie[0].attendu != serie[1].attendu, id
        elif not isinstance(serie[0], Libre):
            assert len({len(q.chiffres.classes) for q in serie}) == 1
            for q, voisin in permutations(serie, 2):
                x = voisin.valeur
                copies = [x, round(x, 2), floor(x * 100) / 100] if isinstance(q, Calcul) else [x]
                assert all(q.juger(copie).etat == "faux" for copie in copies), id
    for moins, plus in zip(variantes(sujet, graine, nombre - 1), toutes, strict=False):
        assert [p.autonome.html for p in moins.values()] == [p.autonome.html for p in plus.values()]


@pytest.mark.parametrize("graine", GRAINES[:3])
def test_aucune_question_ne_souffle_la_reponse_d_une_autre(graine, tmp_path):
    devoir = ecrire_le_sujet(tmp_path / "d.ipynb", ESSENTIEL)
    for e in (epreuve(examen(ESSENTIEL, graine)), epreuve(devoir, graine)):
        for item in e.items:  # ni le nom d'une case, ni une matrice des coûts déjà remplie
            donnees = item.situation + item.question.donnees
            assert not re.search(r"\b(VP|FN|FP|VN)\b", en_texte(donnees)), item.question.id
            assert donnees.count("<table") <= 1, item.question.id
        tableaux = [item.question.donnees for item in e.items if item.question.donnees]
        assert all(a != b for a, b in combinations(tableaux, 2))


def test_un_probleme_garde_sa_situation_sans_sa_premiere_question():
    carnet = rediger_le_sujet(plan_de_l_examen(ESSENTIEL, "0"), "0")
    del carnet["cells"][3:5]
    premier, second, *_ = epreuve(analyser_le_sujet(carnet, Path("sujet.ipynb"))).items
    assert "La direction" in premier.situation and not second.situation


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--variantes", "0"], "de 1 à 6"),
        (["--variantes", "7"], "de 1 à 6"),
        (["--chapitres", "99"], f"de 1 à {max(CHAPITRES)}"),
        (["--graine", "a/b"], "un mot sans espace"),
        (["--duree", "90"], "son unité"),
        (["--date", "x" * 999], "Abrégez"),
        (["--sujet", "absent.ipynb"], "introuvable"),
        (["--sujet", "s.ipynb", "--chapitres", "2"], "fixe déjà"),
    ],
)
def test_une_option_fausse_est_refusee(options, cause, tmp_path, capsys):
    assert principal(["exporter", "examen", "--sortie", str(tmp_path), *options]) == 1
    assert cause in capsys.readouterr().err and not any(tmp_path.iterdir())


def exporter(dossier, *options):
    if not CHROMIUM:
        pytest.skip("Chromium est absent du PATH")
    # Dans un autre processus : Playwright ne démarre pas deux fois dans celui des tests.
    commande = sys.executable, "-m", "pedagogie", "exporter", "examen", "--sortie", dossier
    subprocess.run([*map(str, (*commande, *options))], check=True)
    (ecrit,) = dossier.glob("examen_*")
    return ecrit


def serrer(html):
    """Sans les ligatures, ni les espaces que le PDF place où il veut."""
    return "".join(normalize("NFKC", en_texte(html)).split())


def pages(pdf):
    return [serrer(escape(page.extract_text())) for page in PdfReader(pdf).pages]


def lire(pdf):
    return "".join(pages(pdf))


@pytest.mark.lent
def test_un_sujet_a_ses_questions_et_son_corrige_leurs_valeurs(tmp_path):
    dossier = exporter(tmp_path / "a", "--graine", "secrète")
    modele = lire_sujet(dossier / "sujet.ipynb")
    for lettre, parties in zip("AB", variantes(modele, "secrète", 2), strict=True):
        sujet, corrige = (lire(dossier / f"{nom}_{lettre}.pdf") for nom in ("sujet", "corrige"))
        for page in pages(dossier / f"sujet_{lettre}.pdf"):
            assert f"variante{lettre}" in page and "Nom" in page
        assert "/20" in sujet and "Durée:1h" in sujet
        for item in composer(modele, parties).items:
            q = item.question
            assert (
                serrer(q.rediger(q.enonce)) in sujet and serrer(q.rediger(q.corrige)) not in sujet
            )
            assert all(serrer(etape) in corrige for etape, _ in item.etapes)
            assert isinstance(q, Libre) or serrer(q.rediger(q.corrige)) in corrige
        assert "Unecolonneluepouruneligne" in corrige
        assert "secrète" in corrige and "secrète" not in sujet
        assert not re.search("VP|FN|FP|VN|Python|notebook", sujet)
    # La commande que cite le corrigé refait le même examen.
    options = "--sujet", dossier / "sujet.ipynb", "--graine", "secrète", "--variantes", 1
    assert lire(exporter(tmp_path / "b", *options) / "sujet_A.pdf") == lire(dossier / "sujet_A.pdf")


@pytest.mark.lent
def test_sans_graine_chaque_examen_est_neuf(tmp_path, capfd):
    a, b = (exporter(tmp_path / nom, "--chapitres", 4, "--variantes", 1) for nom in "ab")
    assert lire(a / "sujet_A.pdf") != lire(b / "sujet_A.pdf")
    assert re.search(r"Graine\s: (\w+)", capfd.readouterr().out)[1] in a.name


@pytest.mark.lent
def test_un_sujet_retouche_s_imprime_sous_son_en_tete(tmp_path):
    carnet = ecrire_le_sujet(chemin := tmp_path / "partiel.ipynb", ajouts=QUESTIONS_PROPRES).carnet
    cellules = {cellule["id"]: cellule for cellule in carnet["cells"]}
    cellules["enonce-rappel"]["source"] = 'devoir.exercice("rappel", points=4.5)'
    carnet["cells"] = [c for id, c in cellules.items() if not id.endswith("-precision")]
    carnet["cells"].insert(2, cellule_de_texte("mot", "Lisez **tout** le sujet."))
    ecrire_carnet(carnet, chemin)
    Image.new("RGB", (40, 20)).save(tmp_path / "logo.png")
    entete = {
        "--etablissement": "IUT <b>fictif</b>",
        "--date": "12 janvier 2027",
        "--duree": "45 min",
        "--documents": "une feuille A4",
        "--titre": "Fouille de données",
        "--auteur": "Camille Exemple",
    }
    options = (*(x for paire in entete.items() for x in paire), "--logo", tmp_path / "logo.png")
    dossier = exporter(tmp_path / "s", "--sujet", chemin, "--variantes", 1, "--anonyme", *options)
    sujet = lire(pdf := dossier / "sujet_A.pdf")
    presents = *entete.values(), "Lisez tout le sujet", "/ 13,5", "4,5 points", "trompe-t-il"
    assert all(texte.replace(" ", "") in sujet for texte in presents)
    assert "précision" not in sujet and "Nom" not in sujet and "Exécut" not in sujet
    assert all("anonymat" in page for page in pages(pdf)) and PdfReader(pdf).pages[0].images


@pytest.mark.lent
def test_un_chapitre_s_imprime_sans_sa_lecon(tmp_path):
    (chapitre,) = NOTEBOOKS.glob("05_*.ipynb")
    sujet = lire(exporter(tmp_path, "--sujet", chapitre, "--variantes", 1) / "sujet_A.pdf")
    assert f"Question{len(lire_sujet(chapitre).postes)}" in sujet and "Àretenir" not in sujet
