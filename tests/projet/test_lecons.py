"""Ce que tous les chapitres ont en commun : une durée calculée, des lectures, un texte autonome."""

import re

import pytest
from durees import duree

from pedagogie._entrees.ressources import CHAPITRES, NOTEBOOKS, PAQUET
from pedagogie.cours.carnet import ouvrir_carnet, texte

FICHIERS = {numero: next(NOTEBOOKS.glob(f"{numero:02}_*.ipynb")) for numero in (0, *CHAPITRES)}
TOUS = sorted(NOTEBOOKS.glob("*.ipynb")) + sorted(NOTEBOOKS.glob("amphi/*.ipynb"))


def cellules(numero, etiquette=None):
    toutes = ouvrir_carnet(FICHIERS[numero])["cells"]
    return [c for c in toutes if etiquette in (None, *c["metadata"].get("tags", []))]


@pytest.mark.parametrize("numero", CHAPITRES)
def test_la_duree_annoncee_est_celle_que_donne_la_methode(numero):
    minutes, accueil = duree(FICHIERS[numero]), "\n".join(map(texte, cellules(0)))
    assert re.search(r"Durée\*\*\s:\s(\d+)", texte(cellules(numero)[0]))[1] == str(minutes)
    assert re.search(rf"{FICHIERS[numero].name}.*\| (\d+)\smin", accueil)[1] == str(minutes)


@pytest.mark.parametrize("numero", CHAPITRES)
def test_un_chapitre_finit_par_deux_ou_trois_lectures(numero):
    assert cellules(numero, "lectures") == cellules(numero)[-1:]
    assert texte(cellules(numero)[-1]).count("\n- ") in (2, 3)


@pytest.mark.parametrize("numero", CHAPITRES)
def test_les_exercices_pour_aller_plus_loin_sont_facultatifs(numero):
    plus_loin = [c for c in cellules(numero, "reponse") if c in cellules(numero, "plus-loin")]
    assert cellules(numero, "facultatif") == plus_loin


@pytest.mark.parametrize("fichier", TOUS, ids=lambda f: f.stem)
def test_un_lien_mene_a_un_notebook_qui_existe(fichier):
    prose = "\n".join(map(texte, ouvrir_carnet(fichier)["cells"]))
    liens = re.findall(r"\]\(([\w./]+\.ipynb)", prose)
    assert [lien for lien in liens if not (fichier.parent / lien).exists()] == []


def test_seul_le_guide_de_l_enseignant_parle_du_cours_magistral():
    sources = [f for suffixe in ("py", "html", "md", "js") for f in PAQUET.rglob(f"*.{suffixe}")]
    fichiers = [*TOUS, *sources, *PAQUET.with_name("docs").glob("*.md")]
    assert [f.name for f in fichiers if b"magistral" in f.read_bytes()] == ["enseignant.md"]


def test_les_notebooks_embarquent_moins_de_80_ko_de_style():
    styles = [
        style for f in TOUS for style in re.findall(rb"<style.*?</style>", f.read_bytes(), re.S)
    ]
    assert 0 < sum(map(len, styles)) < 80_000
