"""Le polycopié et l'examen, relus dans leurs PDF."""

import os
import re
import shutil
import subprocess
import sys
from itertools import combinations, permutations
from math import floor
from types import SimpleNamespace

import pytest
from jupyter_pilote import CHROMIUM
from notebooks_fictifs import code, poser, texte
from playwright.sync_api import Error
from pypdf import PdfReader

from pedagogie import Refus
from pedagogie._entrees.ressources import CHAPITRES, NOTEBOOKS
from pedagogie.affichage.francais import en_texte
from pedagogie.banque.catalogue import du_chapitre
from pedagogie.banque.tirages import MODELES
from pedagogie.commandes import principal
from pedagogie.enseignant.exports import impression
from pedagogie.enseignant.exports.examen.epreuve import POINTS, VARIANTES, composer
from pedagogie.exercices.sortes.calcul import Calcul

GRAINES = [str(n) for n in range(12)]


def exporter(*arguments):
    if not (CHROMIUM and shutil.which("pdftotext")):
        pytest.skip("Chromium ou pdftotext est absent du PATH")
    commande = [sys.executable, "-m", "pedagogie", "exporter", *map(os.fspath, arguments)]
    resultat = subprocess.run(commande, capture_output=True, encoding="utf-8")
    assert (resultat.returncode, resultat.stderr) == (0, "")
    return resultat.stdout


def serrer(phrase):
    return " ".join(phrase.split())


def pdftotext(pdf, option):
    return subprocess.check_output(["pdftotext", option, "-enc", "UTF-8", pdf, "-"]).decode()


def pages(pdf):
    return [serrer(page) for page in pdftotext(pdf, "-raw").split("\f")[:-1]]


def lire(pdf):
    return " ".join(pages(pdf))


def contient(texte, html):
    """Sans égard aux espaces, que le PDF place où il veut."""
    return "".join(en_texte(html).split()) in texte.replace(" ", "")


@pytest.fixture(scope="module")
def cours(tmp_path_factory):
    exporter("polycopie", "--sortie", dossier := tmp_path_factory.mktemp("cours"))
    return dossier


@pytest.fixture(scope="module")
def examen(tmp_path_factory):
    dossier = tmp_path_factory.mktemp("examen")
    exporter("examen", "--sortie", dossier, "--graine", "secrète", "--chapitres", "1-9")
    (epreuve,) = dossier.glob("examen_*")
    return epreuve


@pytest.mark.parametrize("nom", ["polycopie", "solutions"])
def test_les_pages_sont_au_format_a4_et_numerotees(nom, cours):
    feuilles = PdfReader(cours / f"{nom}.pdf").pages
    assert {(round(f.mediabox.width), round(f.mediabox.height)) for f in feuilles} == {(595, 842)}
    for numero, page in enumerate(pages(cours / f"{nom}.pdf")[1:], 2):
        assert f"{numero} / {len(feuilles)}" in page


def test_la_table_des_matieres_donne_les_bonnes_pages(cours):
    feuilles = pages(cours / "polycopie.pdf")
    sommaire = pdftotext(cours / "polycopie.pdf", "-raw").split("\f")[1]
    entrees = re.findall(r"(?m)^([^/\n]+) (\d+)$", sommaire)
    assert len(entrees) > 5 * len(CHAPITRES)
    for titre, numero in entrees:
        assert contient(feuilles[int(numero) - 1], titre), titre


def test_le_polycopie_a_les_enonces_et_le_second_fichier_leurs_solutions(cours):
    polycopie, solutions = lire(cours / "polycopie.pdf"), lire(cours / "solutions.pdf")
    for q in (q for numero in CHAPITRES for q in du_chapitre(numero)):
        enonce, corrige = (en_texte(q.rediger(t)).split("\n")[0] for t in (q.enonce, q.corrige))
        assert contient(polycopie, enonce), q.id
        assert contient(solutions, corrige) and not contient(polycopie, corrige), q.id
    numeros = re.findall(r"Exercice (\d+\.\d+)", polycopie)
    assert numeros == re.findall(r"Solution (\d+\.\d+)", solutions)


def test_le_polycopie_a_ses_figures_et_ses_formules_sans_rien_du_notebook(cours):
    polycopie = lire(cours / "polycopie.pdf")
    for reste in ("\\frac", "$", "ex.verifier", "Aperçu figé", "<details"):
        assert reste not in polycopie
    assert "Changer les prédictions" in polycopie and "√" in polycopie
    figures = sum(f.read_bytes().count(b'"image/png": "') for f in NOTEBOOKS.glob("*.ipynb"))
    assert sum(len(f.images) for f in PdfReader(cours / "polycopie.pdf").pages) >= figures > 0


def test_un_notebook_personnel_garde_son_pari_et_ses_tableaux_larges(tmp_path):
    poser(
        tmp_path / "miens" / "mien.ipynb",
        texte('# Un "titre" &lt;/style&gt;\n\n<script>document.write("lancé")</script>'),
        texte("Pariez.", tags=["pari"]),
        code("6 * 7", tags=["revelation"]),
        texte("<details><summary>Voir</summary>\n\nDivulgué.\n\n</details>", tags=["revelation"]),
        code('import pandas as pd\npd.DataFrame({f"colonne{n}": [n] for n in range(20)})'),
    )
    exporter("polycopie", "--notebooks", tmp_path / "miens", "--sortie", tmp_path)
    _, _, pari, resultat, *_ = pages(tmp_path / "polycopie.pdf")
    assert "Pariez." in pari and pari.count('Un "titre" </style>') == 2  # titre, et pied de page
    assert not any(mot in pari for mot in ("42", "Divulgué", "lancé"))
    assert all(mot in resultat for mot in ("42", "Divulgué", "colonne19"))
    boites = pdftotext(tmp_path / "polycopie.pdf", "-bbox")
    haut, bas = re.search(r'yMin="([\d.]+)" \S+ yMax="([\d.]+)">Divulgué', boites).groups()
    assert float(bas) - float(haut) > 9.5  # le tableau n'a pas fait rapetisser le texte


@pytest.mark.parametrize("lettre", "AB")
def test_un_sujet_a_ses_questions_et_son_corrige_leurs_valeurs(lettre, examen):
    sujet, corrige = (lire(examen / f"{nom}_{lettre}.pdf") for nom in ("sujet", "corrige"))
    questions = composer(list(CHAPITRES), "secrète")[lettre]
    for page in pages(examen / f"sujet_{lettre}.pdf"):
        assert f"variante {lettre}" in page and "Nom" in page
    points = [int(n) for n in re.findall(r"(\d) points?\b", sujet)]
    assert points == [q.points for q in questions] and f"/ {sum(points)}" in sujet
    for q in questions:
        assert contient(sujet, q.rediger(q.enonce))
        assert contient(corrige, q.rediger(q.corrige))
        assert not contient(sujet, q.rediger(q.corrige))
    (rappel,) = (q for q in questions if q.id == "rappel")
    precision = rappel.ecrire(rappel.chiffres.m.precision)
    assert contient(corrige, f"{precision} Une colonne lue pour une ligne")
    assert "secrète" in corrige and "secrète" not in sujet
    assert not re.search(r"\b(VP|FN|FP|VN|Python)\b", sujet)


def test_sans_graine_chaque_examen_est_neuf_et_la_graine_annoncee_le_refait(tmp_path):
    options = ("examen", "--chapitres", "4", "--variantes", "1", "--sortie")
    annonces = [exporter(*options, tmp_path / "hasard") for _ in range(2)]
    assert "supprimer" not in annonces[1]
    graine = re.search(r"Graine\s: (\w+)", annonces[0])[1]
    exporter(*options, tmp_path / "refait", "--graine", graine)
    sujets = {lire(pdf) for pdf in tmp_path.glob("hasard/*/sujet_*")}
    (refait,) = tmp_path.glob("refait/*/sujet_*")
    assert len(sujets) == 2 and lire(refait) in sujets


@pytest.mark.parametrize("graine", GRAINES)
@pytest.mark.parametrize("chapitres", [[1, 2, 3, 4, 5, 6], *([n] for n in CHAPITRES)], ids=str)
def test_les_variantes_se_valent_et_ne_se_recopient_pas(chapitres, graine):
    variantes = composer(chapitres, graine)
    assert {q.chapitre for q in variantes["A"]} == set(chapitres)
    devoir = {m.id for m in MODELES.values() if m.au_devoir and m.chapitre in chapitres}
    assert devoir - {q.id for q in variantes["A"]} <= {"programmer-specificite"}
    total = sum(q.points for q in variantes["A"])
    assert total == POINTS if len(chapitres) > 1 else total <= POINTS
    for serie in zip(*variantes.values(), strict=True):
        assert len({(q.id, q.points, len(getattr(q.chiffres, "classes", ()))) for q in serie}) == 1
        for q, voisin in permutations(serie, 2):
            x = voisin.valeur
            copies = [x, round(x, 2), floor(x * 100) / 100] if isinstance(q, Calcul) else [x]
            assert all(q.juger(copie).etat == "faux" for copie in copies), q.id


@pytest.mark.parametrize("graine", GRAINES)
def test_aucune_question_ne_souffle_la_reponse_d_une_autre(graine):
    for questions in composer([1, 2, 3, 4, 5, 6], graine).values():
        matrices = [q.chiffres.m.effectifs for q in questions if "m" in vars(q.chiffres)]
        assert all(a != b for a, b in combinations(matrices, 2))
        for q in questions:  # ni le nom d'une case, ni une matrice des coûts déjà remplie
            assert not re.search(r"\b(VP|FN|FP|VN)\b", en_texte(q.donnees)), q.id
            assert q.donnees.count("<table") <= 1, q.id


@pytest.mark.parametrize(
    ("option", "valeur", "cause"),
    [
        ("--variantes", "0", "de 1 à 6"),
        ("--variantes", str(len(VARIANTES) + 1), "de 1 à 6"),
        ("--chapitres", "12", "de 1 à 9"),
        ("--graine", "a/b", "un mot sans espace"),
    ],
)
def test_une_option_fausse_est_refusee(option, valeur, cause, tmp_path, capsys):
    assert principal(["exporter", "examen", "--sortie", str(tmp_path), option, valeur]) == 1
    assert cause in capsys.readouterr().err and not any(tmp_path.iterdir())


def test_sans_navigateur_le_message_dit_quoi_installer():
    def echouer(**_):
        raise Error("Executable doesn't exist")

    with pytest.raises(Refus, match="playwright install chromium"):
        impression._lancer(SimpleNamespace(chromium=SimpleNamespace(launch=echouer)))


@pytest.mark.parametrize("graine", "abc")
def test_l_examen_par_defaut_s_en_tient_a_l_essentiel(graine):
    questions = composer([1, 2, 3, 4, 5, 6], graine)["A"]
    assert sum(q.points for q in questions) == 20
    assert not [q.id for q in questions if MODELES[q.id].plus_loin]
