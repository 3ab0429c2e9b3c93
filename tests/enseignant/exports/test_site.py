"""Le site tiré des notebooks d'un enseignant, et ce qui s'en voit sans navigateur."""

import json
import subprocess
import sys
from base64 import b64decode
from gzip import decompress
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from notebooks_fictifs import code, poser, texte
from PIL import Image

from pedagogie.banque.catalogue import exercice
from pedagogie.commandes import principal
from pedagogie.cours.installation import est_l_installation
from pedagogie.enseignant.exports import moteurs
from pedagogie.enseignant.exports.site import exercices

TITRE = "Stats <b>& Cie"
RAPPEL = 'question("rappel", MatriceConfusion.binaire(vp={}, fn=3, fp=15, vn=56))'


def page(fichier):
    return BeautifulSoup(fichier.read_bytes(), "html.parser")


def decompresser(archive):
    return json.loads(decompress(b64decode(archive)))


def archive(site, nom):
    return decompresser((site / "ressources" / f"{nom}.js").read_text().split('"')[-2])


def exporter(dossier, *options):
    chemins = ["--notebooks", str(dossier / "miens"), "--sortie", str(dossier / "sortie")]
    return ["exporter", "site", *chemins, *options]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    dossier = tmp_path_factory.mktemp("enseignant")
    poser(
        dossier / "miens" / "10 Été #2.ipynb",
        texte("# Mon chapitre\n\nVoir [le début](2_debut.ipynb#Un-titre) et [ceci](absent.md)."),
        texte("## Mes données\n\n![Un carré](carré.png)"),
        code('from pathlib import Path\nprint(Path("mien.txt").read_text())'),
        code('Path("mien.txt").write_text("écrasé");'),
        code("import matplotlib.pyplot as plt\nplt.plot([1, 2]);", tags=["sans-code"]),
        code("import ipywidgets\nipywidgets.IntSlider()"),
        code("1 / 0", tags=["raises-exception"]),
        code('print("secret" in globals())'),
        code("from pedagogie import *", tags=["plomberie"]),
        code(RAPPEL.format(26)),
        code(RAPPEL.format(27)),
        *[code('widgets.pari("Oui", "Non")')] * 2,
        code("raise SystemExit", tags=["reponse"]),
    )
    poser(
        dossier / "miens" / "2_debut.ipynb",
        texte("# Début"),
        texte("## Un titre\n\nLa marge suit $1/\\sqrt{n}$, pour 10<sup>2</sup> cas. Un seuil."),
        texte("Pariez.", tags=["pari"]),
        code("secret = 1\n6 * 7", tags=["revelation"]),
        texte("<details><summary>Voir</summary>\n\nDivulgué.\n\n</details>", tags=["revelation"]),
        texte("## La suite\n\nOn choisit un **seuil**."),
        texte("Tapez Maj+Entrée.", tags=["pour-notebook"]),
    )
    poser(dossier / "miens" / "3_atelier.ipynb", texte("# Atelier", tags=["pour-notebook"]))
    poser(dossier / "miens" / "4_ecarte.ipynb", texte("# Écarté"))
    (dossier / "miens" / "mien.txt").write_text("<b>intact</b>")
    Image.new("RGB", (4, 4)).save(logo := dossier / "miens" / "carré.png")
    options = ["--titre", TITRE, "--auteur", "A. Fictive", "--logo", logo, "--chapitres", "2,3,10"]
    commande = exporter(dossier, *options, "--adresse", "https://exemple.fr/cours")
    resultat = subprocess.run([sys.executable, "-m", "pedagogie", *commande], capture_output=True)
    assert (resultat.returncode, resultat.stderr) == (0, b"")
    return dossier / "sortie"


def test_un_notebook_ajoute_lit_ses_fichiers_sans_les_modifier(site):
    chapitre = page(site / "10 Été #2.html").main
    imprimes = [sortie.text for sortie in chapitre.select(".imprime")]
    assert imprimes == ["<b>intact</b>", "ZeroDivisionError: division by zero", "False"]
    assert (site.parent / "miens" / "mien.txt").read_text() == "<b>intact</b>"
    assert [image["src"][:15] for image in chapitre.select("img")] == ["data:image/png;"] * 2
    assert "Ce widget demande Python" in chapitre.text


def test_deux_questions_de_l_enseignant_ont_chacune_leur_table_et_leur_cle(site):
    questions = page(site / "10 Été #2.html").select(".exercice")
    assert [decompresser(q["data-table"])["justes"][0] for q in questions] == [26 / 29, 27 / 30]
    assert len({q["data-cle"] for q in questions}) == 2


def test_deux_paris_aux_memes_options_sont_gardes_a_part(site):
    paris = page(site / "10 Été #2.html").select("[data-pari]")
    assert [pari["data-pari"] for pari in paris] == ["pari/10 Été #2/0", "pari/10 Été #2/1"]


def test_les_chapitres_choisis_se_suivent_et_se_citent(site):
    titres = page(site / "index.html").select(".cartes h2 a")
    assert [lien["href"] for lien in titres] == ["2_debut.html", "10%20%C3%89t%C3%A9%20%232.html"]
    liens = page(site / "10 Été #2.html").select(".texte a")
    assert [lien["href"] for lien in liens] == ["2_debut.html#Un-titre"]
    assert page(site / "2_debut.html").find(id="Un-titre")


def test_ce_qui_ne_vaut_que_dans_un_notebook_y_reste(site):
    assert "Maj+Entrée" not in page(site / "2_debut.html").text
    assert page(site / "index.html").find("a", href="notebooks/3_atelier.ipynb")
    assert not (site / "3_atelier.html").exists()


@pytest.mark.parametrize("nom", ["index", "2_debut", "glossaire", "progression"])
def test_chaque_page_porte_le_titre_l_auteur_et_le_logo(nom, site):
    lue = page(site / f"{nom}.html")
    assert lue.select_one(".marque").text == TITRE and lue.title.text.endswith(TITRE)
    assert "A. Fictive" in lue.footer.text
    logo = site / lue.select_one(".marque img")["src"]
    assert logo.read_bytes() == (site.parent / "miens" / "carré.png").read_bytes()


def test_un_notebook_s_installe_avec_la_roue_du_site(site):
    (roue,) = site.glob("*.whl")
    assert "pedagogie/matrice.py" in ZipFile(roue).namelist()
    notebook = (site / "notebooks" / "2_debut.ipynb").read_text("utf-8")
    installation, titre, *_ = json.loads(notebook)["cells"]
    assert est_l_installation(installation) and "".join(titre["source"]) == "# Début"
    assert f"https://exemple.fr/cours/{roue.name}" in "".join(installation["source"])
    assert archive(site, "telechargements")["2_debut.ipynb"] == notebook


def test_un_pari_reste_cache_partout(site):
    (repli,) = page(site / "2_debut.html").select("main details")
    assert "42" in repli.text and "Divulgué" in repli.text and not repli.has_attr("open")
    index = str(archive(site, "recherche"))
    assert "Pariez" in index and "Divulgué" not in index


def test_un_extrait_garde_ses_formules(site):
    (section,) = [s for s in archive(site, "recherche") if s["titre"] == "Un titre"]
    extrait = BeautifulSoup(section["passages"][0][1], "html.parser")
    assert (extrait.msqrt.text, extrait.sup.text) == ("n", "2")


def test_un_terme_mene_la_ou_il_est_defini(site):
    glossaire = page(site / "glossaire.html")
    nom, ancre = glossaire.find(id="Seuil").a["href"].split("#")
    assert page(site / nom).find(id=ancre).strong.text == "seuil"
    assert not glossaire.find(id="Calibration").a


def test_trop_de_predictions_possibles_renvoient_au_notebook(monkeypatch):
    question = exercice("bon-taux-sans-acheteur")
    assert "<form" in exercices.Exercice(question).html()
    monkeypatch.setattr(exercices, "LISTES_MAX", 2**10 - 1)
    html = exercices.Exercice(question).html()
    assert "<form" not in html and "demande Python" in html


@pytest.mark.parametrize(
    ("nom", "options", "cause"),
    [
        ("index", [], "Renommez index.ipynb"),
        ("Progression", [], "Renommez Progression.ipynb"),
        ("a", ["--adresse", "exemple.fr"], "n'est pas l'adresse d'un site"),
    ],
)
def test_un_refus_dit_sa_cause_et_n_ecrit_rien(nom, options, cause, tmp_path, capsys):
    poser(tmp_path / "miens" / f"{nom}.ipynb", texte("# A"))
    assert principal(exporter(tmp_path, *options)) == 1
    assert cause in " ".join(capsys.readouterr().err.split())
    assert not (tmp_path / "sortie").exists()


def test_sans_l_option_export_le_message_dit_quoi_installer(tmp_path, monkeypatch, capsys):
    poser(tmp_path / "miens" / "a.ipynb", texte("$x$"))
    monkeypatch.setattr(moteurs, "find_spec", lambda _: None)
    assert principal(exporter(tmp_path)) == 0  # le site s'en passe
    assert principal(["exporter", "polycopie", *exporter(tmp_path)[2:]]) == 1
    assert "[export]" in capsys.readouterr().err
