"""Le site et les diaporamas du cours, ouverts depuis le disque dans un Chromium coupé du réseau."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from pedagogie._entrees.ressources import NOTEBOOKS
from pedagogie.mesures import MESURES

CHAPITRES = sorted(fichier.stem for fichier in NOTEBOOKS.glob("*.ipynb"))
PAGES = [*CHAPITRES, "index", "glossaire", "recherche", "diapos"]
DIAPORAMAS = ["essentiel", *(f"diapos_{nom}" for nom in CHAPITRES)]
LISIBLE = 20  # en pixels, sur une diapositive de 720

# Actionne une à une les commandes d'un élément, et rend celles qui ne changent rien à l'écran.
MUETTES = """racine => [...racine.querySelectorAll(".vivant")].flatMap(widget => {
  const commandes = () => [...widget.querySelectorAll("button, input")];
  const muettes = commandes().length ? [] : ["aucune commande"];
  for (let rang = 0; rang < commandes().length; rang++) {
    const commande = commandes()[rang];
    if (commande.matches("[aria-pressed=true], [aria-disabled]")) continue;
    const curseur = commande.matches("input");
    const vue = () => curseur ? widget.textContent.replace(commande.parentNode.textContent, "")
                              : widget.innerHTML;
    const avant = vue();
    if (curseur) {
      commande.value = commande.value > commande.max / 2 ? 0 : commande.max;
      commande.dispatchEvent(new Event("input", { bubbles: true }));
    } else commande.click();
    if (vue() === avant) muettes.push(commande.dataset.action ?? commande.name);
    window.apresChaqueAction?.();
  }
  return muettes;
})"""
# Ce qui sort du cadre de la diapositive affichée, ou défile à l'intérieur.
DEBORDE = """() => {
  const cadre = Reveal.getCurrentSlide().querySelector(".cadre");
  const [a, b] = [cadre, cadre.firstChild].map(element => element.getBoundingClientRect());
  return a.bottom > 720 || b.bottom > a.bottom + 1 || cadre.scrollWidth > cadre.clientWidth + 1
    || [...cadre.querySelectorAll("pre, .pg-defile, .math.block")].some(
         bloc => bloc.scrollWidth > bloc.clientWidth + 1);
}"""
# Ce qui défile en largeur, hormis les tableaux.
DEFILE = """() => [document.documentElement, ...document.querySelectorAll("body *")].filter(e =>
  e.scrollWidth > e.clientWidth + 1 && !e.querySelector(":scope > table")
  && (!e.parentElement || /auto|scroll/.test(getComputedStyle(e).overflowX))
).map(e => e.localName + " " + e.textContent.slice(0, 60))"""


@pytest.fixture(scope="session")
def export(tmp_path_factory):
    dossier = tmp_path_factory.mktemp("export")
    commande = [sys.executable, "-m", "pedagogie", "exporter"]
    exports = [subprocess.Popen([*commande, e, "--sortie", dossier]) for e in ("site", "diapos")]
    assert [processus.wait() for processus in exports] == [0, 0]
    return dossier


@pytest.fixture
def ouvrir(navigateur, export):
    """Ouvre une page. Le test échoue à la moindre erreur, ou requête hors du disque."""
    incidents = []
    contexte = navigateur.new_context(offline=True)
    contexte.route(re.compile("^(?!file:|data:)"), lambda route: route.abort())
    contexte.on("requestfailed", lambda requete: incidents.append(requete.url))
    contexte.on("weberror", lambda erreur: incidents.append(erreur.error))
    contexte.on("console", lambda dit: dit.type == "error" and incidents.append(dit.text))

    def ouvrir(nom, largeur=1280):
        page = contexte.new_page()
        page.set_viewport_size({"width": largeur, "height": 720})
        page.goto((export / f"{nom}.html").as_uri())
        page.wait_for_function(
            "!document.querySelector('[data-etats]') && (window.Reveal?.isReady() ?? true)"
        )
        return page

    yield ouvrir
    contexte.close()
    assert incidents == []


def cellules(nom):
    return json.loads((NOTEBOOKS / f"{nom}.ipynb").read_bytes())["cells"]


def sources(nom, genre):
    return "\n".join("".join(c["source"]) for c in cellules(nom) if c["cell_type"] == genre)


PLOMBERIE = {
    "".join(c["source"])
    for nom in CHAPITRES
    for c in cellules(nom)
    if {"plomberie", "reponse"} & set(c["metadata"].get("tags", ()))
}


def deplier(page):
    page.evaluate("document.querySelectorAll('details').forEach(d => (d.name = '', d.open = true))")


def fautes_graves(page):
    options = {"resultTypes": ["violations"], "preload": False}
    return [
        (faute["id"], [noeud["html"][:150] for noeud in faute["nodes"][:3]])
        for faute in Axe().run(page, options=options).response["violations"]
        if faute["impact"] in ("serious", "critical")
    ]


def aller(page, selecteur):
    """Montre la première diapositive qui contient cet élément, et le rend."""
    element = page.locator(selecteur).first
    element.evaluate("e => Reveal.slide(Reveal.getIndices(e.closest('section')).h, 0, -1)")
    return element


def rang(page):
    return page.evaluate("Reveal.getIndices().h")


@pytest.mark.parametrize("nom", PAGES + DIAPORAMAS)
def test_une_page_est_legere_et_ses_liens_menent_quelque_part(nom, export):
    contenu = (export / f"{nom}.html").read_bytes()
    assert len(contenu) < 1_500_000
    for lien in BeautifulSoup(contenu, "html.parser").select("a[href]:not([href^=http])"):
        adresse = urlsplit(lien["href"])
        cible = (export / (unquote(adresse.path) or f"{nom}.html")).read_text(encoding="utf-8")
        assert not adresse.fragment or f'id="{unquote(adresse.fragment)}"' in cible


@pytest.mark.parametrize("nom", CHAPITRES)
def test_le_notebook_a_telecharger_n_a_pas_de_sorties(nom, export):
    copie = json.loads((export / "notebooks" / f"{nom}.ipynb").read_bytes())["cells"]
    assert [c["source"] for c in copie] == [c["source"] for c in cellules(nom)]
    assert not any(c.get("outputs") for c in copie)


@pytest.mark.parametrize("nom", PAGES)
def test_une_page_sur_telephone_et_dans_les_deux_themes(nom, ouvrir):
    page = ouvrir(nom, largeur=390)
    deplier(page)
    page.locator(".propositions > :first-child").evaluate_all("tous => tous.map(b => b.click())")
    assert page.evaluate(DEFILE) == []
    assert fautes_graves(page) == []
    page.set_viewport_size({"width": 1280, "height": 720})
    page.emulate_media(color_scheme="dark")
    assert fautes_graves(page) == []


@pytest.mark.parametrize("nom", CHAPITRES)
def test_un_chapitre_a_ses_formules_ses_exercices_et_des_widgets_qui_repondent(nom, ouvrir):
    page, code = ouvrir(nom), sources(nom, "code")
    assert page.locator(".pg-widget").count() == len(re.findall(r"(?m)^widgets\.\w+\(", code))
    enonces = page.locator(".exercice:not(.tirage *) [data-question]")
    assert enonces.count() == len(re.findall(r"(?m)^exercice\(", code))
    assert page.locator(".revelation[open], .aides [open]").count() == 0
    deplier(page)
    formules = re.findall(r"\$\$[^$]+\$\$|\$[^$]+\$", sources(nom, "markdown"))
    largeurs = page.locator("math").evaluate_all("f => f.map(x => x.getBoundingClientRect().width)")
    assert len(largeurs) == len(formules) and all(largeurs)
    assert "\\" not in "".join(page.locator("math").all_text_contents())
    assert page.locator("main").evaluate(MUETTES) == []


def test_un_exercice_de_programmation_montre_son_amorce_puis_son_code(ouvrir):
    exercice = ouvrir("02_matrice_de_confusion").locator(".exercice", has_text="Programmer")
    expect(exercice.locator("pre").first).to_contain_text("return ...")
    expect(exercice.get_by_role("link", name="le notebook")).to_be_visible()
    exercice.get_by_text("Solution", exact=True).click()
    expect(exercice.locator(".pg-verdict pre")).to_contain_text("def matrice")


def test_une_fraction_est_dessinee_sur_deux_etages(ouvrir):
    page = ouvrir("07_du_score_a_la_decision")
    haut, bas = (terme.bounding_box() for terme in page.locator("mfrac > *").all()[:2])
    assert haut["y"] + haut["height"] <= bas["y"]


@pytest.mark.parametrize("nom", ["01_taux_de_succes", "diapos_01_taux_de_succes", "essentiel"])
def test_changer_le_client_17_donne_cinq_sur_six(nom, ouvrir):
    page, selecteur = ouvrir(nom), "[data-widget=predictions]"
    widget = aller(page, selecteur) if nom in DIAPORAMAS else page.locator(selecteur).first
    expect(widget).not_to_contain_text("5/6")
    widget.get_by_role("button", name="ID 17").click()
    expect(widget).to_contain_text("5/6")


def test_une_question_se_corrige_dans_la_page(ouvrir):
    question = ouvrir("01_taux_de_succes").locator(".pg-question:has(.propositions)").first
    verdicts = []
    for bouton in question.get_by_role("button").all():
        bouton.click()
        verdicts.append(question.locator(".pg-verdict").inner_text())
    assert sum("Juste" in verdict for verdict in verdicts) == 1
    assert len(set(verdicts)) == len(verdicts) > 1


@pytest.mark.parametrize(
    ("demande", "attendu"),
    [
        ("specificite", "Spécificité"),
        ("recall", "Rappel"),
        ("les Matrices de confus", "Matrice de confusion"),
        ("appétence", "1. Taux de succès"),
    ],
)
def test_la_recherche_marche_depuis_le_disque(demande, attendu, ouvrir):
    page = ouvrir("index")
    page.get_by_role("searchbox").fill(demande)
    page.keyboard.press("Enter")
    page.locator(".resultats li:nth-child(-n+5)", has_text=attendu).first.locator("a").click()
    expect(page.locator("body")).to_contain_text(attendu)
    assert "recherche" not in page.url


def test_une_recherche_reste_du_texte(ouvrir):
    page = ouvrir("recherche")
    page.get_by_role("searchbox").fill("<b>zzz:^*")
    expect(page.get_by_role("status")).to_have_text("Aucun résultat pour « <b>zzz:^* ».")


def test_le_glossaire_traduit_chaque_mesure(ouvrir):
    termes = ouvrir("glossaire").locator("dt").all_text_contents()
    assert {f"{m.titre} {m.anglais}" for m in MESURES.values()} <= set(termes)


@pytest.mark.parametrize("nom", DIAPORAMAS)
def test_chaque_diapositive_tient_se_lit_et_repond(nom, ouvrir):
    page, defauts = ouvrir(nom), []
    page.evaluate(f"() => {{ window.apresChaqueAction = () => window.trop ||= ({DEBORDE})() }}")
    for numero, diapo in enumerate(page.locator("section").all()):
        page.evaluate("n => { Reveal.slide(n); trop = false; apresChaqueAction() }", numero)
        muettes, corps = diapo.evaluate(MUETTES), diapo.locator(".corps")
        taille = corps.evaluate("e => parseFloat(getComputedStyle(e).fontSize)")
        constats = {
            "déborde": page.evaluate("trop"),
            f"écrite en {taille} px": taille < LISIBLE,
            f"commandes muettes {muettes}": muettes,
            "vide": not corps.locator("> *").count(),
            "sans notes": not diapo.locator(".notes").count(),
            "plomberie": PLOMBERIE & set(corps.locator(".code").all_text_contents()),
        }
        defauts += [(numero + 1, defaut) for defaut, vrai in constats.items() if vrai]
    assert defauts == []


@pytest.mark.parametrize("nom", DIAPORAMAS[1:])
def test_un_diaporama_est_accessible(nom, ouvrir):
    page = ouvrir(nom)
    # axe ne juge que ce qui se voit : toutes les diapositives sont mises bout à bout.
    page.evaluate("""() => {
      Reveal.getSlides().forEach((_, n) => { Reveal.slide(n); while (Reveal.nextFragment()); });
      const diapos = document.querySelectorAll(".diapo");
      Reveal.destroy();
      document.querySelector("main").replaceChildren(...diapos);
      document.querySelectorAll(".fragment").forEach(f => f.classList.remove("fragment"));
    }""")
    assert page.locator(".diapo:visible").count() > 1
    assert fautes_graves(page) == []


def test_une_touche_devoile_le_pari_puis_la_bonne_reponse(ouvrir):
    page = ouvrir("diapos_01_taux_de_succes")
    diapo = aller(page, "section:has([data-widget=pari]):has(.fragment)")
    diapo.get_by_role("button").first.click()
    expect(diapo.locator(".fragment").first).to_be_hidden()
    page.keyboard.press("Space")  # la souris n'a pas gardé le clavier
    expect(diapo.locator(".fragment").first).to_be_visible()
    verdict = aller(page, "section:has(.propositions)").locator(".pg-verdict")
    page.keyboard.press("ArrowRight")
    expect(verdict).to_contain_text("Juste")
    page.keyboard.press("ArrowLeft")
    expect(verdict).to_have_count(0)


def test_sauter_en_arriere_ne_devoile_pas_la_reponse(ouvrir):
    page = ouvrir("diapos_01_taux_de_succes")
    verdict = aller(page, "section:has(.propositions)").locator(".pg-verdict")
    question = rang(page)
    page.keyboard.press("End")
    page.keyboard.press("g")
    page.keyboard.type(str(question + 1))
    page.keyboard.press("Enter")
    assert rang(page) == question
    expect(verdict).to_have_count(0)
    page.keyboard.press("Space")
    expect(verdict).to_contain_text("Juste")


def test_le_plan_du_guide_ne_cite_que_des_diapositives_de_l_essentiel(ouvrir):
    guide = (Path(__file__).parents[2] / "docs" / "enseignant.md").read_text(encoding="utf-8")
    plan = next(partie for partie in guide.split("\n## ") if "essentiel.html" in partie)
    cites = re.findall(r"«\s(.+?)\s»", " ".join(plan.split()))
    titres = ouvrir("essentiel").locator("section :is(h1, h2, h3)").all_text_contents()
    titres = tuple(" ".join(titre.split()) for titre in titres)
    assert len(cites) > 20
    assert [cite for cite in cites if not any(t.startswith(cite) for t in titres)] == []


def test_un_widget_garde_ses_touches_et_rend_les_autres(ouvrir):
    page = ouvrir("diapos_01_taux_de_succes")
    widget = aller(page, "[data-widget=predictions]")
    depart = rang(page)
    widget.get_by_role("button", name="ID 17").press("Space")
    expect(widget).to_contain_text("5/6")
    page.keyboard.press("Escape")
    assert rang(page) == depart and not page.evaluate("Reveal.isOverview()")
    page.keyboard.press("Space")
    assert rang(page) == depart + 1

    curseur = aller(page, "input[type=range]")
    depart, position = rang(page), int(curseur.input_value())
    curseur.press("ArrowRight")
    assert rang(page) == depart
    page.keyboard.press("PageDown")
    assert (rang(page), int(curseur.input_value())) == (depart + 1, position + 1)


def test_les_notes_s_ouvrent_depuis_le_disque_et_commandent_la_salle(ouvrir):
    page = ouvrir("diapos_01_taux_de_succes")
    diapo = aller(page, "section:has([data-widget=predictions])")
    with page.expect_popup() as fenetre:
        page.keyboard.press("s")
    notes = fenetre.value
    attendues = diapo.locator(".notes").text_content()
    expect(notes.locator(".speaker-controls-notes")).to_contain_text(attendues, timeout=30_000)
    expect(notes.locator("#upcoming-slide")).to_have_text("À suivre")
    copie = notes.frame_locator("#current-slide iframe").locator("section.present")
    copie.get_by_role("button", name="ID 17").click()
    expect(diapo).to_contain_text("5/6")
