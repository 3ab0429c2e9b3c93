"""Chaque widget dans un vrai JupyterLab, à la souris et au clavier."""

import json
import re

import pytest
from jupyter_pilote import PATIENCE

from pedagogie import widgets

expect = pytest.importorskip("playwright.sync_api", reason="Playwright est absent").expect

PREPARATION = """\
import ipywidgets, numpy as np
import pathlib, time
from pedagogie import MatriceConfusion, Scores, widgets
def retenir(w, lire):
    # Le widget garde sa réponse tant que le fichier `attente` existe, comme un noyau occupé.
    recus = ipywidgets.Label()
    def observer(changement):
        recus.value += f"[{lire(changement.new)}]"
        while pathlib.Path("attente").exists():
            time.sleep(0.02)
    w.observe(observer, "etat")
    return ipywidgets.VBox([w, recus])
cinq = MatriceConfusion(1 + 9 * np.eye(5), classes=list("abcde"))
s = Scores(reel=[1, 0, 1, 1, 0, 0], score=[0.9, 0.7, 0.6, 0.3, 0.2, 0.1])
"""
ANNULE = """\
annule = widgets.predictions()
annule.observe(lambda _: annule.agir("depart"), "etat")
annule
"""
FORMULAIRE = """\
from pedagogie.widgets.coque import Coque
class Formulaire(Coque):
    cle = 0
    def agir(self, action):
        self.cle += action == "autre"
        self.montrer(f'''<div class="pg-widget"><form data-cle="{self.cle}">
            <input type="text"><input type="text"><button type="submit">Valider</button></form>
            <button data-action="autre">Autre</button><p role="status">{action}</p></div>''')
    def apercu(self):
        return ""
formulaire = Formulaire()
formulaire.agir("")
formulaire
"""
TROP_LENT = "Failed to initialize model"  # ce que dit anywidget d'une machine chargée
RALENTIR = """() => {
    const creer = URL.createObjectURL, pause = "await new Promise(fin => setTimeout(fin, 2500));";
    URL.createObjectURL = blob => creer(new Blob([pause, blob], {type: blob.type}));
}"""
CELLULES = {
    **{nom: f"widgets.{nom}()" for nom in widgets.__all__},
    "matrice": "widgets.matrice(MatriceConfusion.binaire(vp=45, fn=5, fp=10, vn=40))",
    "cinq": "widgets.matrice(cinq, vue='taux')",
    "seuil": "widgets.seuil(s)",
    "pari": "widgets.pari('<b>x</b>', '80 %')",
    "retenu": "retenir(widgets.prevalence(), lambda etat: etat.prevalence)",
    "clics": "retenir(widgets.predictions(), lambda etat: etat.matrice.succes)",
    "annule": ANNULE,
    "formulaire": FORMULAIRE,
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
    expect(element).to_contain_text(texte, timeout=PATIENCE / 6)


def bouton(w, nom):
    return w.get_by_role("button", name=nom)


def saisir(page, curseur):
    """Enfonce la souris au milieu du curseur, et rend de quoi la faire glisser, de 0 à 1."""
    curseur.hover()
    page.mouse.down()
    cadre = curseur.bounding_box()
    y = cadre["y"] + cadre["height"] / 2
    return lambda part: page.mouse.move(cadre["x"] + part * cadre["width"], y, steps=8)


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


@pytest.mark.lent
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


@pytest.mark.lent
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


@pytest.mark.lent
def test_les_fleches_menent_les_couts_a_l_egalite(page):
    w = cellule(page, "couts")
    curseur = w.get_by_role("slider", name="faux positif")
    curseur.click(position={"x": 2, "y": 10})
    for touche, attendu in [("ArrowRight", "égalité"), ("ArrowUp", "2 est"), ("ArrowDown", "égal")]:
        page.keyboard.press(touche)
        voir(w.get_by_role("status"), attendu)
        expect(curseur).to_be_focused()


@pytest.mark.lent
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


@pytest.mark.lent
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
    # Seize mouvements : celui qui était parti, puis le dernier.
    assert len(re.findall(r"\d+", recus.inner_text())) <= 3


@pytest.mark.lent
def test_un_clic_n_attend_pas_python_qui_les_recoit_tous_dans_l_ordre(page, jupyter):
    w, attente = cellule(page, "clics"), jupyter.dossier / "attente"
    recus = w.locator(".widget-label")
    bouton(w, "ID 15").click()
    voir(recus, "[3]")
    attente.touch()
    try:
        bouton(w, "ID 17").click()  # un état encore jamais vu
        voir(w.get_by_role("status"), "4/6")
        for client in (15, 19, 16, 18, 18):
            bouton(w, f"ID {client}").click()
        expect(w.get_by_text("Python ne répond plus")).to_be_visible(timeout=PATIENCE)
        expect(recus).to_have_text("[3][4]")
    finally:
        attente.unlink()
    voir(recus, "[3][4][5][6][5][4][5]")
    voir(w.get_by_role("status"), "5/6")
    expect(w.get_by_text("Python ne répond plus")).to_be_hidden()


@pytest.mark.lent
def test_python_a_le_dernier_mot(page):
    w = cellule(page, "annule")
    page.wait_for_timeout(500)
    devance = "b => (b.click(), b.closest('.pg').querySelector('[role=status]').textContent)"
    assert re.search("[45]/6", bouton(w, "ID 17").evaluate(devance))
    voir(w.get_by_role("status"), "4/6")


@pytest.mark.lent
def test_un_defi_releve_reste_coche(page):
    w = cellule(page, "cinq")
    w.locator("[data-action='case:0:1']").click()
    voir(w, "Défi 1 relevé")
    w.locator("[data-action='global']").click()
    voir(w.get_by_role("status"), "global")
    voir(w.locator(".pg-acquis").first, "Défi 1 relevé")


@pytest.mark.lent
def test_les_raccourcis_de_jupyter_marchent_depuis_un_widget(page, jupyter):
    w, rang = cellule(page, "prevalence"), 1 + list(CELLULES).index("prevalence")
    active = "jupyterapp.shell.currentWidget.content.activeCellIndex"
    curseur, ameliorer = w.get_by_role("slider"), bouton(w, "99").first
    ameliorer.click()
    page.keyboard.press("x")  # hors du widget, cette touche couperait la cellule
    with page.expect_response(lambda reponse: reponse.request.method == "PUT"):
        page.keyboard.press("Control+s")
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    enregistrees = json.loads(jupyter.fichier.read_bytes())["cells"]
    assert "Aperçu figé" in str(enregistrees[rang]["outputs"])
    assert len(enregistrees) == 1 + len(CELLULES)

    bouton(w, "80").focus()
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(f"{active} === {rang + 1}")
    expect(ameliorer).to_have_attribute("aria-pressed", "true")  # ni pressé, ni remis à zéro

    bouton(w, "80").click()
    curseur.focus()
    position = curseur.input_value()
    for touche in ("Escape", "ArrowUp"):
        page.keyboard.press(touche)
    page.wait_for_function(f"{active} === {rang - 1}")
    expect(curseur).to_have_value(position)


@pytest.mark.lent
def test_un_formulaire_garde_ce_qui_est_tape_jusqu_a_la_question_suivante(page):
    w = cellule(page, "formulaire")
    champs = w.get_by_role("textbox")
    champs.first.click()
    page.keyboard.type("1 x\n2\n")
    voir(w.get_by_role("status"), 'valider:["1 x","2"]')
    expect(champs.first).to_have_value("1 x")
    champs.last.fill("3")
    bouton(w, "Valider").click()
    voir(w.get_by_role("status"), 'valider:["1 x","3"]')
    bouton(w, "Autre").click()
    expect(champs.first).to_have_value("", timeout=PATIENCE)
    expect(champs.first).to_be_focused()


@pytest.mark.lent
def test_tirer_d_autres_jeux_de_test(page):
    w = cellule(page, "echantillon")
    for nom, tirages in [("Tirer un autre jeu", 2), ("En tirer vingt", 20), ("Effacer", 1)]:
        bouton(w, nom).click()
        expect(w.locator("circle")).to_have_count(tirages, timeout=PATIENCE)


@pytest.mark.lent
def test_un_pari_reste_du_texte(page):
    w = cellule(page, "pari")
    bouton(w, "<b>x</b>").click()
    voir(w.get_by_role("status"), "« <b>x</b> »")


@pytest.mark.lent
@pytest.mark.parametrize("nom", CELLULES)
def test_un_widget_tient_sur_une_diapositive_et_sur_un_telephone(page, nom):
    w = cellule(page, nom).locator(".pg-widget")
    assert w.bounding_box()["height"] <= 600
    assert not w.evaluate("w => (w.style.width = '350px', w.scrollWidth > w.clientWidth)")
    w.evaluate("w => w.removeAttribute('style')")


def suivre_la_consigne(page):
    """Ce que disent l'aperçu figé et l'avis de panne, mot pour mot."""
    page.locator(".jp-Cell .cm-content").nth(1).click()
    page.get_by_role("menuitem", name="Exécution", exact=True).click()
    page.get_by_role("menuitem", name="Exécuter tout au-dessus").click()
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".pg-widget")).to_be_visible(timeout=PATIENCE)
    expect(page.get_by_text("Python ne répond plus")).to_be_hidden(timeout=PATIENCE)
    bouton(page, "ID 17").click()
    voir(page.locator(".pg-widget"), "5/6")


@pytest.mark.lent
def test_sans_son_noyau_un_widget_donne_une_consigne_qui_marche(jupyter):
    page = jupyter.ouvrir(["from pedagogie import widgets", "widgets.predictions()"])
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(page.get_by_text("Python ne répond plus")).to_be_visible(timeout=PATIENCE)
    suivre_la_consigne(page)

    jupyter.commande("docmanager:save")
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    page.reload()
    expect(page.get_by_text("Aperçu figé")).to_be_visible(timeout=PATIENCE)
    page.wait_for_function(
        "jupyterapp.shell.currentWidget.sessionContext.session?.kernel?.status === 'idle'"
    )
    suivre_la_consigne(page)


@pytest.mark.lent
def test_un_widget_lent_a_charger_repond_quand_meme(jupyter):
    page = jupyter.ouvrir([PREPARATION, CELLULES["predictions"]], executer=False)
    page.evaluate(RALENTIR)
    jupyter.commande("notebook:run-all-cells")
    bouton(page, "ID 17").click(timeout=PATIENCE)
    voir(page.locator(".pg-widget"), "5/6")
    assert TROP_LENT in str(jupyter.erreurs)
