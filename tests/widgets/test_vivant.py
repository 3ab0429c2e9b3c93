"""Un widget dans une page sans noyau."""

import gzip
import json
import re
from base64 import b64decode

import numpy as np
import pandas as pd
import pytest
from markupsafe import Markup

from pedagogie import widgets
from pedagogie.affichage.page import page
from pedagogie.enseignant.exports.vivant import script, vivant
from pedagogie.widgets.predictions import Predictions

SANS_ARGUMENT = [nom for nom in widgets.__all__ if nom not in ("matrice", "pari", "seuil")]
# Le plus petit texte d'un widget, en pixels, et le plus petit côté de ses commandes.
PLUS_PETIT_TEXTE = """w => Math.min(...[...w.querySelectorAll('*')]
    .filter(e => [...e.childNodes].some(n => n.data?.trim()))
    .map(e => parseFloat(getComputedStyle(e).fontSize)))"""
PLUS_PETITE_COMMANDE = """w => Math.min(...[...w.querySelectorAll('button, input')]
    .flatMap(c => [c.offsetWidth, c.offsetHeight]))"""


def ouvrir(navigateur, noms, **ecran):
    fragment = Markup().join(vivant(getattr(widgets, nom)().etat) for nom in noms)
    fragment += Markup(
        '<script type="module">{};Object.assign(window, {{modeles}})</script>'
    ).format(script())
    onglet = navigateur.new_page(**ecran)
    onglet.set_content(page(titre="Essai", fragment=fragment))
    onglet.wait_for_function("window.modeles")
    return onglet


def test_la_page_porte_exactement_les_vues_de_python():
    etat, rang = widgets.predictions().etat, 0
    archive = re.search('data-etats="(.*?)"', vivant(etat))[1]
    table = json.loads(gzip.decompress(b64decode(archive)))
    assert len(table["vues"]) == 2**6  # les défis cochés n'ajoutent aucun état
    for action in ("changer:2", "changer:4", "changer:2", "depart"):
        etat, rang = etat.apres(action), table["transitions"][rang][action]
        assert "\n".join(table["lignes"][n] for n in table["vues"][rang]) == etat.html()


def test_un_widget_aux_etats_trop_nombreux_laisse_son_apercu(monkeypatch):
    monkeypatch.setattr(Predictions, "alleger", lambda etat: etat)
    table = pd.DataFrame({"Buyer": np.arange(30) % 2, "Prediction": np.arange(30) // 15})
    etat = widgets.predictions(table).etat
    assert vivant(etat).startswith(etat.apercu())


@pytest.mark.lent
def test_seul_un_geste_coche_un_defi_et_il_le_reste(navigateur):
    with ouvrir(navigateur, ["couts"]) as onglet:
        coches = onglet.locator(".pg-releve")
        onglet.evaluate("[...modeles[0].longues, 0].forEach(modeles[0].aller)")
        assert coches.count() == 0
        for touche in ("End", "Home"):
            onglet.get_by_role("slider").first.press(touche)
        assert onglet.evaluate("modeles[0].rang") == 0
        assert [texte[:15] for texte in coches.all_inner_texts()] == ["✓ Défi 1 relevé"]


@pytest.mark.lent
def test_chaque_widget_se_touche_sur_un_telephone_et_respecte_le_plancher(navigateur):
    ecran = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
    with ouvrir(navigateur, SANS_ARGUMENT, **ecran) as onglet:
        tous = dict(zip(SANS_ARGUMENT, onglet.locator(".pg-widget").all(), strict=True))
        assert onglet.evaluate("document.documentElement.scrollWidth") <= 390
        assert [nom for nom, w in tous.items() if w.evaluate(PLUS_PETITE_COMMANDE) < 44] == []
        onglet.add_style_tag(content=".pg { --plancher: 20px; font-size: 20px }")
        assert [nom for nom, w in tous.items() if w.evaluate(PLUS_PETIT_TEXTE) < 20] == []
