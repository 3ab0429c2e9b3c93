"""Chaque widget dans un vrai JupyterLab, à la souris et au clavier."""

import re

import pytest
from jupyter_pilote import PATIENCE

expect = pytest.importorskip("playwright.sync_api", reason="Playwright est absent").expect

PREPARATION = """\
import ipywidgets, numpy as np
from pedagogie import MatriceConfusion, Scores, widgets
cinq = MatriceConfusion(1 + 9 * np.eye(5), classes=list("abcde"))
s = Scores(reel=[1, 0, 1, 1, 0, 0], score=[0.9, 0.7, 0.6, 0.3, 0.2, 0.1])
"""
# Ce widget retient sa réponse tant que le fichier `attente` existe, comme un noyau occupé.
RETENU = """\
import pathlib, time
retenu, recus = widgets.prevalence(), ipywidgets.Label()
def retenir(changement):
    recus.value += f"[{changement.new.prevalence}]"
    while pathlib.Path("attente").exists():
        time.sleep(0.02)
retenu.observe(retenir, "etat")
ipywidgets.VBox([retenu, recus])
"""
TROP_LENT = "Failed to initialize model"  # ce que dit anywidget d'une machine chargée
RALENTIR = """() => {
    const creer = URL.createObjectURL, pause = "await new Promise(fin => setTimeout(fin, 2500));";
    URL.createObjectURL = blob => creer(new Blob([pause, blob], {type: blob.type}));
}"""
CELLULES = {
    "predictions": "widgets.predictions()",
    "arbre": "widgets.arbre()",
    "matrice": "widgets.matrice(MatriceConfusion.binaire(vp=45, fn=5, fp=10, vn=40))",
    "cinq": "widgets.matrice(cinq, vue='taux')",
    "prevalence": "widgets.prevalence()",
    "couts": "widgets.couts()",
    "seuil": "widgets.seuil(s)",
    "echantillon": "widgets.echantillon()",
    "pari": "widgets.pari('<b>x</b>', '80 %')",
    "retenu": RETENU,
}


@pytest.fixture(scope="module")
def page(jupyter):
    page = jupyter.ouvrir([PREPARATION, *CELLULES.values()])
    page.set_default_timeout(PATIENCE)
    yield page
    erreurs = jupyter.erreurs
    jupyter.fermer()
    assert not [erreur for erreur in erreurs if TROP_LENT not in str(erreur)]


def cellule(page, nom):
    rang = 1 + list(CELLULES).index(nom)
    page.evaluate("rang => jupyterapp.shell.currentWidget.content.scrollToItem(rang)", rang)
    sortie = page.locator(f".jp-Cell[data-windowed-list-index='{rang}'] .jp-OutputArea")
    sortie.locator(".pg-widget").scroll_into_view_if_needed()
    return sortie


def voir(element, texte):
    expect(element).to_contain_text(texte, timeout=PATIENCE / 3)


def bouton(w, nom):
    return w.get_by_role("button", name=nom)


def saisir(page, curseur):
    """Enfonce la souris au milieu du curseur, et rend de quoi la faire glisser, de 0 à 1."""
    curseur.hover()
    page.mouse.down()
    cadre = curseur.bounding_box()
    y = cadre["y"] + cadre["height"] / 2
    return lambda part: page.mouse.move(cadre["x"] + part * cadre["width"], y, steps=20)


def test_changer_le_client_17_donne_5_sur_6(page):
    w = cellule(page, "predictions")
    taux, client = w.get_by_role("status"), bouton(w, "ID 17")
    voir(taux, "4/6")
    client.click()
    voir(taux, "5/6")
    expect(w.locator(".pg-case b")).to_have_text(["4", "0", "1", "1"])
    for touche, attendu in [("Enter", "4/6"), ("Space", "5/6")]:
        expect(client).to_be_focused()
        page.keyboard.press(touche)
        voir(taux, attendu)
    for touche in ("Tab", "Tab", "Enter"):
        page.keyboard.press(touche)
    voir(taux, "6/6")
    bouton(w, "Revenir au départ").click()
    voir(taux, "4/6")


def test_aucun_clic_rapide_ne_se_perd(page):
    w = cellule(page, "predictions")
    w.locator(".pg-exemples button").evaluate_all("tous => tous.forEach(b => b.click())")
    voir(w, "Taux de succès : 2/6")
    expect(w.locator(".pg-modifiee")).to_have_count(6, timeout=PATIENCE)


def test_l_arbre_allume_le_chemin(page):
    w = cellule(page, "arbre")
    bouton(w, "20").click()
    voir(w.get_by_role("status"), "Le client 20")
    curseur = w.get_by_role("slider")
    expect(curseur).to_have_value("7")  # 25 ans : le curseur suit le client choisi
    for _ in range(6):
        curseur.press("ArrowRight")
    voir(w, "31 ans")
    expect(w.locator(".pg-suivie > .pg-branche")).to_have_text(["31..40"])
    bouton(w, "17").click()
    voir(w.get_by_role("status"), "échec")
    expect(curseur).to_have_value("29")
    voir(w, "Défi 2 relevé")


def test_le_lecteur_allume_une_mesure(page):
    w = cellule(page, "matrice")
    bouton(w, "Précision").click()
    voir(w.get_by_role("status"), "45 / 55")
    expect(w.locator("td.pg-haut b, td.pg-bas b")).to_have_text(["45", "10"])
    w.get_by_role("group", name="Classe positive").get_by_text("négatif").press("Enter")
    voir(w.get_by_role("status"), "Valeur prédictive négative")
    w = cellule(page, "cinq")
    w.locator("[data-action='ligne:2']").press("Space")
    voir(w.get_by_role("status"), "10 / 14")


def test_les_fleches_menent_les_couts_a_l_egalite(page):
    w = cellule(page, "couts")
    curseur = w.get_by_role("slider", name="faux positif")
    curseur.click(position={"x": 2, "y": 10})
    for touche, attendu in [("ArrowRight", "égalité"), ("ArrowUp", "2 est"), ("ArrowDown", "égal")]:
        page.keyboard.press(touche)
        voir(w.get_by_role("status"), attendu)
        expect(curseur).to_be_focused()


@pytest.mark.parametrize(
    ("nom", "a_gauche", "a_droite"),
    [
        ("arbre", "18 ans", "60 ans"),
        ("prevalence", "Précision : 7,5 %", "Précision : 99,9 %"),
        ("seuil", "Rappel 100 %, précision 50 %", "Rappel 0 %, précision non définie"),
        ("echantillon", "6 exemples", "3 200 exemples"),
    ],
)
def test_un_glissement_survit_aux_nouvelles_vues(page, nom, a_gauche, a_droite):
    w = cellule(page, nom)
    glisser = saisir(page, w.get_by_role("slider"))
    for part, attendu in [(1, a_droite), (0, a_gauche), (1, a_droite)]:
        glisser(part)
        voir(w, attendu)
    page.mouse.up()
    expect(w.get_by_role("slider")).to_be_focused()


def test_un_glissement_ne_cree_pas_de_file_d_attente(page, jupyter):
    w, attente = cellule(page, "retenu"), jupyter.dossier / "attente"
    recus = w.locator(".widget-label")
    attente.touch()
    try:
        w.get_by_role("slider").press("ArrowLeft")
        voir(recus, "[49]")
        glisser = saisir(page, w.get_by_role("slider"))
        glisser(0)
        glisser(1)
        page.mouse.up()
    finally:
        attente.unlink()
    voir(recus, "[99]")
    # Quarante mouvements : celui qui était parti, puis le dernier.
    assert len(re.findall(r"\d+", recus.inner_text())) <= 3


def test_tirer_d_autres_jeux_de_test(page):
    w = cellule(page, "echantillon")
    for nom, tirages in [("Tirer un autre jeu", 2), ("En tirer vingt", 20), ("Effacer", 1)]:
        bouton(w, nom).click()
        expect(w.locator("circle")).to_have_count(tirages, timeout=PATIENCE)


def test_un_pari_reste_du_texte(page):
    w = cellule(page, "pari")
    bouton(w, "<b>x</b>").click()
    voir(w.get_by_role("status"), "« <b>x</b> »")


@pytest.mark.parametrize("nom", CELLULES)
def test_un_widget_tient_sur_une_diapositive_et_sur_un_telephone(page, nom):
    w = cellule(page, nom).locator(".pg-widget")
    assert w.bounding_box()["height"] <= 600
    assert not w.evaluate("w => (w.style.width = '350px', w.scrollWidth > w.clientWidth)")
    w.evaluate("w => w.removeAttribute('style')")


def test_un_notebook_rouvert_sans_son_noyau_montre_l_apercu(jupyter):
    page = jupyter.ouvrir(["from pedagogie import widgets\nwidgets.predictions()"])
    jupyter.commande("docmanager:save")
    expect(page.locator(".pg-widget")).to_be_visible()
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    page.reload()
    expect(page.get_by_text("Aperçu figé")).to_be_visible(timeout=PATIENCE)


def test_un_widget_lent_a_charger_repond_quand_meme(jupyter):
    page = jupyter.ouvrir([PREPARATION, CELLULES["predictions"]], executer=False)
    page.evaluate(RALENTIR)
    jupyter.commande("notebook:run-all-cells")
    bouton(page, "ID 17").click(timeout=PATIENCE)
    voir(page.locator(".pg-widget"), "5/6")
    assert TROP_LENT in str(jupyter.erreurs)
