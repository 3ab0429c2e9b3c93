"""Les diaporamas du cours, ouverts depuis le disque dans un Chromium coupé du réseau."""

import re
import subprocess
import sys
from pathlib import Path
from statistics import median

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from pedagogie._entrees.ressources import CHAPITRES, NOTEBOOKS
from pedagogie.cours.carnet import sans_sorties

pytestmark = pytest.mark.lent

AMPHIS = ["essentiel", "approfondir"]
DES_CHAPITRES = [f"diapos_{f.stem}" for f in sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))]
UN = "diapos_01_taux_de_succes"

# Dévoile chaque diapositive, actionne une à une ses commandes, et relève ce qu'on y lit.
RELEVER = """() => Reveal.getSlides().map((diapo, numero) => {
  Reveal.slide(numero);
  while (Reveal.nextFragment());
  const cadre = diapo.querySelector(".cadre");
  const releve = { numero: numero + 1, mots: 0, texte: 99, widget: 99, muettes: [] };
  function lire(compter) {
    const [a, b] = [cadre, cadre.firstChild].map((element) => element.getBoundingClientRect());
    const larges = [cadre, ...cadre.querySelectorAll("pre, .pg-defile, .math.block")];
    releve.deborde ||= a.bottom > 720 || b.bottom > a.bottom + 1
      || larges.some((bloc) => bloc.scrollWidth > bloc.clientWidth + 1);
    const textes = document.createTreeWalker(diapo.firstElementChild, NodeFilter.SHOW_TEXT);
    while (textes.nextNode()) {
      const { data, parentElement: parent } = textes.currentNode;
      if (!data.trim() || !parent.checkVisibility({ visibilityProperty: true })
        || parent.closest(".pg-annonce, .pg-fleche, [aria-hidden=true]")) continue;
      const genre = parent.closest(".pg-widget:not([data-widget=pari])") ? "widget" : "texte";
      releve[genre] = Math.min(releve[genre], parseFloat(getComputedStyle(parent).fontSize));
      if (compter && !parent.closest(".pied"))
        releve.mots += data.split(/\\s+/).filter((mot) => /\\p{L}/u.test(mot)).length;
    }
  }
  lire(true);
  for (const widget of diapo.querySelectorAll(".vivant")) {
    const commandes = () => widget.querySelectorAll("button, input");
    for (let rang = 0; rang < commandes().length; rang++) {
      const commande = commandes()[rang];
      if (commande.matches("[aria-pressed=true], [aria-disabled]")) continue;
      const avant = widget.innerHTML;
      if (commande.matches("input")) {
        commande.value = commande.value > commande.max / 2 ? 0 : commande.max;
        commande.dispatchEvent(new Event("input", { bubbles: true }));
      } else commande.click();
      if (widget.innerHTML === avant) releve.muettes.push(commande.dataset.action ?? commande.name);
      lire(false);
    }
  }
  return { ...releve,
    corps: parseFloat(getComputedStyle(cadre.firstChild).fontSize),
    figure: Math.min(1280, ...[...cadre.querySelectorAll(".figure")].map((image) => image.width)),
    vide: !cadre.querySelector(".bloc"),
    code: [...cadre.querySelectorAll("pre")].some((bloc) => bloc.checkVisibility()),
    notes: !!diapo.querySelector(".notes") };
})"""
# Le contenu des chapitres 1 à 6, que la première séance doit projeter.
PROGRAMME = (
    "Buyer; ≤ 30; Intermediate; 14/14; 4/6; 66,7 %; taux majoritaire; matrice de confusion; 75 %; "
    "50 %; diagonale; Produit-Y; 152; 377; 94,25 %; 18 des 23; Chinstrap; classe positive; "
    "vrais positifs; faux négatif; rappel; sensibilité; spécificité; précision; VPP; "
    "valeur prédictive négative; 87,5 %; 45/60; prospect; spam; 45/50; non défini; prévalence; "
    "taux de faux positifs; taux de faux négatifs; vraisemblance; F1; F-bêta; équilibré; kappa; "
    "Matthews; un contre tous; macro; pondérée; micro; évaluation uniforme; matrice des coûts; "
    "classification accuracy; coût pondéré des erreurs; 0,85; 0,80; par exemple; coût négatif"
)


@pytest.fixture(scope="module")
def export(navigateur, tmp_path_factory):
    dossier = tmp_path_factory.mktemp("diapos")
    commande = [sys.executable, "-m", "pedagogie", "exporter", "diapos", "--sortie", dossier]
    subprocess.run(commande, check=True)
    return dossier


@pytest.fixture
def ouvrir(navigateur, export):
    """Ouvre un diaporama. Le test échoue à la moindre erreur, ou requête hors du disque."""
    incidents = []
    contexte = navigateur.new_context(offline=True, viewport={"width": 1280, "height": 720})
    contexte.on("request", lambda r: r.url.startswith("http") and incidents.append(r.url))
    contexte.on("weberror", lambda erreur: incidents.append(erreur.error))
    contexte.on("console", lambda dit: dit.type == "error" and incidents.append(dit.text))

    def ouvrir(nom, page=None):
        page = page or contexte.new_page()
        page.goto((export / f"{nom}.html").as_uri())
        page.wait_for_function("'mettreAPlat' in window")
        return page

    yield ouvrir
    contexte.close()
    assert incidents == []


def aller(page, selecteur):
    """Montre la première diapositive qui contient cet élément, et le rend."""
    element = page.locator(selecteur).first
    element.evaluate("e => Reveal.slide(Reveal.getIndices(e.closest('section')).h, 0, -1)")
    return element


def numero(page):
    return page.evaluate("Reveal.getIndices().h + 1")


def ouvrir_les_notes(page):
    """La fenêtre de l'orateur, et sa copie de la diapositive projetée."""
    with page.expect_popup() as fenetre:
        page.keyboard.press("s")
    notes = fenetre.value
    expect(notes.locator(".speaker-controls-notes")).to_be_visible(timeout=60_000)
    return notes, notes.frame_locator("#current-slide iframe").locator("section.present")


def fautives(releves, **fautes):
    return [(r["numero"], nom) for r in releves for nom, faute in fautes.items() if faute(r)]


@pytest.mark.parametrize("nom", AMPHIS)
def test_une_seance_est_courte_et_se_lit_du_fond_de_la_salle(nom, ouvrir):
    releves = ouvrir(nom).evaluate(RELEVER)
    assert 30 <= len(releves) <= 45
    assert 10 < median(r["mots"] for r in releves) <= 30
    assert not fautives(
        releves,
        petit_texte=lambda r: r["texte"] < 24,
        petit_widget=lambda r: r["widget"] < 20,
        petite_figure=lambda r: r["figure"] < 1180,
        deborde=lambda r: r["deborde"],
        muette=lambda r: r["muettes"],
        code=lambda r: r["code"],
        sans_notes=lambda r: not r["notes"],
    )


@pytest.mark.parametrize("nom", DES_CHAPITRES)
def test_chaque_diapositive_d_un_chapitre_tient_et_repond(nom, ouvrir):
    assert not fautives(
        ouvrir(nom).evaluate(RELEVER),
        petite=lambda r: r["corps"] < 20,
        deborde=lambda r: r["deborde"],
        muette=lambda r: r["muettes"],
        vide=lambda r: r["vide"],
    )


def test_les_deux_seances_couvrent_le_cours(ouvrir):
    pages = [ouvrir(nom) for nom in AMPHIS]
    projete = " ".join(" ".join(pages[0].locator(".diapo").all_text_contents()).lower().split())
    assert [notion for notion in PROGRAMME.split("; ") if notion.lower() not in projete] == []
    pieds = [pied for page in pages for pied in page.locator(".pied").all_text_contents()]
    assert {int(n) for pied in pieds for n in re.findall(r"^(\d+)\.", pied)} == set(CHAPITRES)


@pytest.mark.parametrize("nom", [*AMPHIS, "diapos_05_mesures"])
def test_aucun_signe_ne_vient_d_une_police_de_la_machine(nom, ouvrir):
    page = ouvrir(nom)
    page.evaluate("mettreAPlat()")
    outils = page.context.new_cdp_session(page)
    for domaine in ("DOM", "CSS"):
        outils.send(f"{domaine}.enable")
    racine = outils.send("DOM.getDocument")["root"]["nodeId"]
    blocs = "h1, h2, p, li, table, button, pre, math, mo, text, .pg-points"
    noeuds = outils.send("DOM.querySelectorAll", {"nodeId": racine, "selector": blocs})["nodeIds"]
    polices = [
        police
        for noeud in noeuds
        for police in outils.send("CSS.getPlatformFontsForNode", {"nodeId": noeud})["fonts"]
    ]
    assert polices and [p for p in polices if not p["isCustomFont"]] == []


@pytest.mark.parametrize("nom", AMPHIS + DES_CHAPITRES)
def test_le_pdf_a_une_page_par_diapositive(nom, export):
    html = (export / f"{nom}.html").read_text(encoding="utf-8")
    pages = PdfReader(export / f"{nom}.pdf").pages
    assert len(pages) == html.count("<section>") and len(html) < 3_000_000
    assert f"{len(pages)} / {len(pages)}" in " ".join(pages[-1].extract_text().split())


@pytest.mark.parametrize("nom", AMPHIS)
def test_le_notebook_d_une_seance_est_livre(nom, export):
    copie = (export / "amphi" / f"{nom}.ipynb").read_bytes()
    assert copie == sans_sorties(NOTEBOOKS / "amphi" / f"{nom}.ipynb")


@pytest.mark.parametrize("nom", AMPHIS)
def test_le_plan_du_guide_suit_le_diaporama(nom, ouvrir):
    guide = (Path(__file__).parents[2] / "docs" / "enseignant.md").read_text(encoding="utf-8")
    plan = guide.split(f"### `{nom}.html`")[1].split("\n#")[0]
    lignes = re.findall(r"(?m)^\|[^|]+\| (\d+) à (\d+) \| ([^|]+) \|", plan)
    pieds = ouvrir(nom).locator(".pied > :first-child").all_text_contents()
    assert [n for a, b, _ in lignes for n in range(int(a), int(b) + 1)] == [
        *range(1, len(pieds) + 1)
    ]
    for debut, fin, partie in lignes:
        for pied in filter(None, pieds[int(debut) - 1 : int(fin)]):
            assert pied.split()[-len(partie.split()) :] == partie.split(), debut


@pytest.mark.parametrize("nom", [*AMPHIS, UN])
def test_un_diaporama_est_accessible(nom, ouvrir):
    page = ouvrir(nom)
    page.evaluate("mettreAPlat()")  # axe ne juge que ce qui se voit
    fautes = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    graves = [f for f in fautes.response["violations"] if f["impact"] in ("serious", "critical")]
    assert [(f["id"], f["nodes"][0]["html"][:150]) for f in graves] == []


def test_une_touche_devoile_le_pari_et_son_titre(ouvrir):
    page = ouvrir("essentiel")
    diapo = aller(page, "section:has([data-widget=pari])")
    diapo.get_by_role("button").first.click()
    expect(diapo.locator(".fragment:visible")).to_have_count(0)
    page.keyboard.press("Space")  # la souris n'a pas gardé le clavier
    expect(diapo.locator("table")).to_be_visible()
    expect(diapo.locator("h2 > :visible")).to_contain_text("4 succès")


def test_un_saut_attend_entree_et_ne_devoile_rien(ouvrir):
    page = ouvrir(UN)
    verdict = aller(page, "section:has(.propositions)").locator(".pg-verdict")
    question = numero(page)
    for cible in (12, question):
        depart = numero(page)
        page.keyboard.press("g")
        page.keyboard.type(str(cible), delay=400)  # au rythme d'une main
        assert numero(page) == depart
        page.keyboard.press("Enter")
        assert numero(page) == cible
    expect(verdict).to_have_count(0)
    page.keyboard.press("Space")
    expect(verdict).to_contain_text("Juste")
    page.keyboard.press("ArrowLeft")
    expect(verdict).to_have_count(0)


@pytest.mark.parametrize("nom", ["essentiel", UN])
def test_la_vue_d_ensemble_ne_montre_aucun_resultat(nom, ouvrir):
    page = ouvrir(nom)
    page.evaluate("while (Reveal.getIndices().h < 8) Reveal.next()")
    page.keyboard.press("Escape")
    expect(page.locator(".overview section.past h2").last).to_be_visible()
    expect(page.locator(":is(.fragment, .pg-verdict, .resultat .bloc):visible")).to_have_count(0)


def test_tab_entre_dans_le_widget_qui_garde_ses_touches(ouvrir):
    page = ouvrir("essentiel")
    widget = aller(page, "[data-widget=predictions]")
    depart = numero(page)
    for touche in ("Tab", "Tab", "Tab", "Space"):  # le troisième client est le 17
        page.keyboard.press(touche)
    expect(widget).to_contain_text("5/6")
    page.keyboard.press("Escape")
    assert numero(page) == depart and not page.evaluate("Reveal.isOverview()")
    page.keyboard.press("Space")
    assert numero(page) == depart + 1

    curseur = aller(page, "[data-widget=couts] input")
    depart, position = numero(page), int(curseur.input_value())
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("PageDown")
    assert (numero(page), int(curseur.input_value())) == (depart + 1, position + 1)


def test_la_salle_et_les_notes_manipulent_le_meme_widget(ouvrir):
    page = ouvrir("essentiel")
    diapo = aller(page, "section:has([data-widget=predictions])")
    diapo.get_by_role("button", name="ID 17").click()
    notes, copie = ouvrir_les_notes(page)
    expect(notes.locator("#upcoming-slide")).to_have_text("À suivre")
    expect(copie).to_contain_text("5/6", timeout=30_000)
    copie.get_by_role("button", name="ID 19").click()
    expect(diapo).to_contain_text("6/6")


def test_les_notes_suivent_un_changement_de_diaporama(ouvrir):
    page = ouvrir("essentiel")
    notes, copie = ouvrir_les_notes(page)
    ouvrir("approfondir", page)
    expect(copie).to_contain_text(page.locator("h1").inner_text(), timeout=60_000)
    page.keyboard.press("Space")
    expect(copie).to_contain_text(page.locator(".present h2").inner_text(), timeout=30_000)
    attendues = page.locator(".present .notes").text_content()
    expect(notes.locator(".speaker-controls-notes")).to_contain_text(attendues)
