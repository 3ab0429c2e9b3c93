"""La feuille de style : ce qu'en emporte une sortie, et ce qu'en garde un notebook enregistré."""

import re

import nbformat
import pandas as pd
from markupsafe import Markup

from pedagogie import ARBRE_BUYER, MatriceConfusion
from pedagogie._entrees.ressources import NOTEBOOKS
from pedagogie.affichage import rendu
from pedagogie.affichage.francais import en_texte

M = MatriceConfusion.binaire(vp=3, fn=1, fp=1, vn=1)


def styles(html):
    return re.findall(r"<style[^>]*>(.*?)</style>", html, flags=re.S)


def pages(notebook):
    sorties = [s for cellule in notebook.cells for s in cellule.get("outputs", [])]
    return ["".join(s.data["text/html"]) for s in sorties if "text/html" in s.get("data", {})]


def test_aucune_regle_de_la_feuille_ne_se_perd():
    feuille = re.sub(r"(?s)/\*.*?\*/|\s", "", rendu.STYLE)
    assert re.sub(r"\s", "", "".join(rendu.regles(rendu.STYLE))) == feuille


def test_une_regle_sur_plusieurs_lignes_suit_la_sortie_qu_elle_vise(monkeypatch):
    feuille = """/* } .pg-b */ .pg-a,
    .pg-c {
      color: red;
    }
    @media print {
      .pg-a { margin: 0; }
    } .pg-b { color: blue; }"""
    monkeypatch.setattr(rendu, "STYLE", feuille)
    assert styles(rendu.habiller(Markup('<p class="pg-a">'))) == [
        ".pg-a, .pg-c { color: red; }@media print { .pg-a { margin: 0; } }"
    ]


def test_une_sortie_porte_son_style_meme_quand_une_autre_l_a_deja_donne():
    premiere, seconde = M._repr_html_(), M._repr_html_()
    assert premiere == seconde
    assert ".pg-case" in styles(seconde)[0]


def test_un_notebook_regroupe_garde_son_texte_et_chaque_regle_une_fois():
    avant = [objet._repr_html_() for objet in (pd.DataFrame({"a": [1]}), M, ARBRE_BUYER, M)]
    sorties = [
        nbformat.v4.new_output("display_data", {"text/html": html.splitlines(True)})
        for html in avant
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=sorties)])
    rendu.regrouper_les_styles(notebook)
    [style] = styles("".join(pages(notebook)))
    attendues = rendu.regles("".join(styles("".join(avant[1:]))))
    assert sorted(rendu.regles(style)) == sorted(attendues)
    assert len(style) == sum(map(len, attendues))
    for un, autre in zip(avant, pages(notebook), strict=True):
        un, autre = (re.sub(r"(?s)<style.*?</style>", "", html) for html in (un, autre))
        assert en_texte(un) == en_texte(autre)


def test_les_notebooks_du_cours_tiennent_en_80_ko_de_style():
    poids = 0
    for chemin in NOTEBOOKS.rglob("*.ipynb"):
        notebook = nbformat.read(chemin, as_version=4)
        rendu.regrouper_les_styles(notebook)
        poids += len("".join(styles("".join(pages(notebook)))).encode())
    assert 0 < poids < 80_000
