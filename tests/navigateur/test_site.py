"""Le site du cours, ouvert depuis le disque sur un téléphone coupé du réseau."""

import json
import re
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from pedagogie._entrees.ressources import NOTEBOOKS
from pedagogie.banque.modeles import MODELES
from pedagogie.banque.tirages import table, tirage
from pedagogie.enseignant.exports.supports import convient
from pedagogie.mesures import MESURES

pytestmark = pytest.mark.lent
expect.set_options(timeout=30_000)

CARNETS = {f.stem: json.loads(f.read_bytes())["cells"] for f in sorted(NOTEBOOKS.glob("*.ipynb"))}


def sur_le_site(cellule):
    return convient(cellule["metadata"].get("tags", ()), "site")


CHAPITRES = [nom for nom, cellules in CARNETS.items() if sur_le_site(cellules[0])]
PAGES = [*CHAPITRES, "index", "glossaire", "progression", "recherche"]
PRETE = "!document.querySelector('[data-etats], main button:is([type=submit], .suivante):disabled')"
# L'entraînement tire ses questions par ce générateur, pour qu'un échec se rejoue.
GRAINE = "{ let x = 2027; Math.random = () => (x = (48271 * x) % 2147483647) / 2147483647 }"
# Actionne une à une les commandes des widgets, et rend celles qui ne changent rien à l'écran.
MUETTES = """[...document.querySelectorAll(".vivant")].flatMap(widget => {
  const commandes = () => [...widget.querySelectorAll("button, input")];
  if (!commandes().length) return "aucune commande";
  return commandes().flatMap((_, rang) => {
    const [commande, avant] = [commandes()[rang], widget.innerHTML];
    if (!commande || commande.matches("[aria-pressed=true], [aria-disabled]")) return [];
    if (commande.matches("input")) {
      commande.value = commande.value > commande.max / 2 ? 0 : commande.max;
      commande.dispatchEvent(new Event("input", { bubbles: true }));
    } else commande.click();
    return widget.innerHTML === avant ? commande.outerHTML : [];
  });
})"""
# Ce qui défile en largeur, hormis les tableaux où il n'y a rien à remplir.
DEFILE = """[document.documentElement, ...document.querySelectorAll("body *")].filter(e =>
  e.scrollWidth > e.clientWidth + 1 && (!e.querySelector(":scope > table") || e.closest("form"))
  && (!e.parentElement || /auto|scroll/.test(getComputedStyle(e).overflowX))
).map(e => e.localName + " " + e.textContent.slice(0, 60))"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    dossier = tmp_path_factory.mktemp("site")
    commande = [sys.executable, "-m", "pedagogie", "exporter", "site", "--sortie", dossier]
    subprocess.run(commande, check=True)
    return dossier


@pytest.fixture
def telephone(navigateur):
    """Le test échoue à la moindre erreur, ou requête manquée."""
    incidents = []
    ecran = {"width": 390, "height": 720}
    with navigateur.new_context(viewport=ecran, has_touch=True, offline=True) as contexte:
        contexte.add_init_script(GRAINE)
        contexte.on("request", lambda r: r.url.startswith("https:") and incidents.append(r.url))
        contexte.on("weberror", lambda erreur: incidents.append(erreur.error))
        contexte.on("console", lambda dit: dit.type == "error" and incidents.append(dit.text))
        yield contexte
    assert incidents == []


@pytest.fixture
def hote(site, telephone):
    """L'adresse du site, une fois hébergé."""
    telephone.set_offline(False)
    servir = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), servir) as serveur:
        Thread(target=serveur.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{serveur.server_port}"
        serveur.shutdown()


@pytest.fixture
def ouvrir(telephone, site):
    def ouvrir(debut, racine=site.as_uri()):  # noqa: B008
        page = telephone.new_page()
        page.goto(f"{racine}/{next(nom for nom in PAGES if nom.startswith(debut))}.html")
        page.wait_for_function(PRETE)
        return page

    return ouvrir


def recharger(page):
    page.reload()
    page.wait_for_function(PRETE)


def deplier(page):
    page.evaluate("document.querySelectorAll('main details').forEach(d => (d.open = true))")


def fautes_graves(page, **options):
    options |= {"resultTypes": ["violations"], "preload": False, "iframes": False}
    return [
        (faute["id"], [noeud["html"][:150] for noeud in faute["nodes"][:3]])
        for faute in Axe().run(page, options=options).response["violations"]
        if faute["impact"] in ("serious", "critical")
    ]


def exercice(page, id):
    return page.locator(f"[data-question={id}]")


def repondre(cadre, *textes):
    """Remplit les champs, et rend le verdict."""
    for champ, texte in zip(cadre.get_by_role("textbox").all(), textes, strict=True):
        champ.fill(str(texte))
    cadre.get_by_role("button", name="Vérifier").tap()
    return cadre.locator(".verdict")


def tirer(page):
    """Passe à la question d'entraînement suivante, et rend son état et la même dans Python."""
    page.locator(".suivante").tap()
    page.wait_for_function(PRETE)
    etat = page.locator(".entrainement").evaluate("cadre => memoire.lire(cadre.dataset.cle)")
    return etat, tirage(etat["modele"], etat["rang"])


def jauge(page, chapitre):
    return page.locator(f".sommaire > div a[href^='{chapitre}'] .jauge")


@pytest.mark.parametrize("nom", PAGES)
def test_une_page_est_legere_et_ses_liens_menent_quelque_part(nom, site):
    contenu = (site / f"{nom}.html").read_bytes()
    assert len(contenu) < 1_500_000
    for lien in BeautifulSoup(contenu, "html.parser").select("a[href]:not([href^=http])"):
        adresse = urlsplit(lien["href"])
        cible = (site / (unquote(adresse.path) or f"{nom}.html")).read_bytes()
        assert not adresse.fragment or f'id="{unquote(adresse.fragment)}"'.encode() in cible


@pytest.mark.parametrize("nom", CARNETS)
def test_le_notebook_a_telecharger_n_a_pas_de_sorties(nom, site):
    copie = json.loads((site / "notebooks" / f"{nom}.ipynb").read_bytes())["cells"]
    assert ["".join(c["source"]) for c in copie] == ["".join(c["source"]) for c in CARNETS[nom]]
    assert not any(c.get("outputs") for c in copie)


@pytest.mark.parametrize("nom", PAGES)
def test_une_page_tient_sur_un_telephone_et_se_lit_dans_les_deux_themes(nom, ouvrir):
    page = ouvrir(nom)
    deplier(page)
    page.locator(".exercice input[type=text]").evaluate_all("c => c.forEach(x => (x.value = 7))")
    page.locator(".exercice [type=radio]").evaluate_all("c => c.forEach(x => (x.checked = true))")
    page.locator(".exercice form").evaluate_all("f => f.forEach(x => x.requestSubmit())")
    verdicts = page.locator(".verdict > :is(.pg-juste, .pg-faux)")
    assert verdicts.count() == page.locator(".exercice form").count()
    assert page.evaluate(DEFILE) == []
    assert fautes_graves(page) == []
    page.set_viewport_size({"width": 1280, "height": 720})
    page.emulate_media(color_scheme="dark")
    assert fautes_graves(page, runOnly=["color-contrast"]) == []


@pytest.mark.parametrize("nom", CHAPITRES)
def test_un_chapitre_a_ses_formules_ses_exercices_et_des_widgets_qui_repondent(nom, ouvrir):
    page, sources = ouvrir(nom), {"code": "", "markdown": ""}
    for cellule in filter(sur_le_site, CARNETS[nom]):
        sources[cellule["cell_type"]] += "".join(cellule["source"]) + "\n"
    for selecteur, appel in [(".pg-widget", r"widgets\.\w+"), (".exercice", "exercice")]:
        assert page.locator(selecteur).count() >= len(
            re.findall(rf"(?m)^{appel}\(", sources["code"])
        )
    assert page.locator(".revelation[open], .aides [open]").count() == 0
    deplier(page)
    formules = re.findall(r"\$\$[^$]+\$\$|\$[^$]+\$", sources["markdown"])
    largeurs = page.locator(".texte math").evaluate_all("f => f.map(x => x.scrollWidth)")
    assert len(largeurs) == len(formules) and all(largeurs)
    assert "\\" not in "".join(page.locator("math").all_text_contents())
    assert page.evaluate(MUETTES) == []
    assert not re.search(r"Maj\s*\+|ex\.indice", page.locator("main").inner_text())


def test_une_fraction_est_dessinee_sur_deux_etages(ouvrir):
    haut, bas = (terme.bounding_box() for terme in ouvrir("07").locator("mfrac > *").all()[:2])
    assert haut["y"] + haut["height"] <= bas["y"]


def test_changer_le_client_17_donne_cinq_sur_six(ouvrir):
    widget = ouvrir("01").locator("[data-widget=predictions]").first
    expect(widget).not_to_contain_text("5/6")
    widget.get_by_role("button", name="ID 17").tap()
    expect(widget).to_contain_text("5/6")


@pytest.mark.parametrize(
    ("chapitre", "colonnes"),
    [("01", ["Buyer", "Prediction"]), ("06", ["Coût des erreurs", "Coût pondéré des erreurs"])],
)
def test_un_tableau_large_s_ouvre_sur_ses_resultats(chapitre, colonnes, ouvrir):
    page = ouvrir(chapitre)
    deplier(page)
    tableau = page.locator(".revelation .dataframe", has_text=colonnes[-1]).first
    index = tableau.locator("th").first.bounding_box()
    for colonne in colonnes:
        case = tableau.get_by_text(colonne, exact=True).bounding_box()
        assert 0 < index["x"] + index["width"] - 2 <= case["x"] <= 390 - case["width"]


def test_deux_figures_voisines_s_empilent(ouvrir):
    page = ouvrir("07")
    deplier(page)
    images = page.locator(".volets").first.locator("img").all()
    a, b = (image.bounding_box() for image in images)
    assert a["y"] + a["height"] <= b["y"] and a["width"] > 300
    page.set_viewport_size({"width": 1280, "height": 720})
    assert len({image.bounding_box()["y"] for image in images}) == 1


def test_un_nombre_se_tape_au_doigt_et_son_erreur_est_nommee(ouvrir):
    cadre = exercice(ouvrir("05"), "rappel-campagne")
    cadre.get_by_role("textbox").tap()
    cadre.page.keyboard.type("26")
    cadre.get_by_role("button", name="Barre de fraction").tap()
    cadre.page.keyboard.type("41\n")
    expect(cadre.locator(".verdict")).to_contain_text("précision")
    expect(repondre(cadre, "178")).to_contain_text("entre 0 et 1")
    expect(repondre(cadre, "26/(26+3)")).to_contain_text("terminez-le")
    expect(repondre(cadre, " ")).to_contain_text("Pas encore de réponse")
    expect(repondre(cadre, "89,7 %")).to_contain_text("Juste")


def test_une_matrice_se_remplit_et_montre_ses_cases_fausses(ouvrir):
    page = ouvrir("02")
    _, q = next((e, q) for e, q in iter(lambda: tirer(page), None) if e["modele"] == "matrice")
    (vp, fn), (fp, vn) = q.valeur
    cadre = page.locator(".entrainement")
    cadre.get_by_role("textbox").first.press_sequentially(f"{vp}\n")
    expect(cadre.get_by_role("textbox").nth(1)).to_be_focused()
    expect(repondre(cadre, vp, fn, fp, vn + 50)).to_contain_text("À revoir")
    expect(cadre.locator("[aria-invalid=true]")).to_have_value(str(vn + 50))
    expect(repondre(cadre, vp, fn, fp, vn)).to_contain_text("Juste")


def test_un_choix_et_des_predictions_se_cochent(ouvrir):
    page, verdicts = ouvrir("01"), []
    for option in (choix := exercice(page, "suivre-l-arbre")).get_by_role("radio").all():
        option.tap()
        verdicts.append(repondre(choix).inner_text())
    expect(page.locator(".erreurs li")).to_have_count(0)  # aucun tirage ne fait suivre un arbre
    assert sum("Juste" in verdict for verdict in verdicts) == 1
    assert len(set(verdicts)) == len(verdicts) > 1
    cible = exercice(page, "bon-taux-sans-acheteur")
    for option in cible.get_by_role("radio", name="False").all():
        option.tap()
    expect(repondre(cible)).to_contain_text("8/10")
    cible.get_by_role("radio", name="True").first.tap()
    expect(repondre(cible)).to_contain_text("Juste")


def test_un_exercice_de_programmation_montre_son_amorce_puis_son_code(ouvrir):
    cadre = exercice(ouvrir("02"), "programmer-la-matrice")
    expect(cadre.locator("pre").first).to_contain_text("return ...")
    expect(cadre.get_by_role("link", name="le notebook")).to_be_visible()
    cadre.get_by_text("Solution", exact=True).tap()
    expect(cadre.locator(".pg-verdict pre")).to_contain_text("def matrice")
    expect(exercice(ouvrir("09"), "evaluer-un-fichier")).to_contain_text("demande Python")


def test_la_progression_se_garde_se_montre_et_s_efface(ouvrir):
    page, accueil = ouvrir("05"), ouvrir("index")
    pari = page.locator("[data-pari] [data-action]").first
    pari.tap()
    repondre(resolu := exercice(page, "rappel-campagne"), "26/41")
    repondre(resolu, "26/29")
    (brouillon := exercice(page, "precision-du-filtre").get_by_role("textbox")).fill("<b>1")
    expect(jauge(accueil, "05")).to_have_text(re.compile("^1/"))  # dans l'autre onglet
    page.wait_for_function("Object.values(localStorage).join().includes('<b>1')")
    recharger(page)
    expect(resolu.locator(".verdict")).to_contain_text("Juste")
    expect(brouillon).to_have_value("<b>1")
    expect(pari).to_have_attribute("aria-pressed", "true")
    resolu.get_by_text("Solution", exact=True).tap()  # la lire après coup ne coûte rien
    expect(page.locator(".bilan [data-etat=juste]")).to_have_text("✓ résolu")
    expect(page.locator(".erreurs li")).to_have_count(1)
    expect(accueil.locator(".reprendre")).to_contain_text("5. ")
    page.close()

    page = ouvrir("progression")
    page.on("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Tout effacer").tap()
    expect(jauge(accueil, "05")).to_have_text(re.compile("^0/"))
    assert page.evaluate("localStorage.length") == 0


def test_une_progression_de_la_version_1_se_relit(ouvrir):
    page = ouvrir("index")
    reponse = {"saisie": ["26/29"], "jugee": ["26/29"], "etat": "juste", "solution": True}
    gardees = {
        "pedagogie.1.reponse/05_mesures/rappel-campagne": json.dumps(reponse),
        "pedagogie.1.erreur/transposee": '{"fois": 2, "a_revoir": true}',
    }
    page.evaluate("gardees => { Object.assign(localStorage, gardees) }", gardees)
    bilan = ouvrir("05").locator(".bilan")
    expect(bilan).to_contain_text("résolu, avec la solution")
    expect(bilan.locator(".erreurs")).to_contain_text("colonnes échangées (2 fois)")


def test_sans_memoire_la_page_le_dit_et_corrige_quand_meme(telephone, ouvrir):
    telephone.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw 0 } })"
    )
    page = ouvrir("05")
    expect(page.locator("#sans-memoire")).to_be_visible()
    expect(repondre(exercice(page, "rappel-campagne"), "26/29")).to_contain_text("Juste")


def test_heberge_le_site_garde_la_progression_et_charge_un_seul_modele(hote, telephone, ouvrir):
    requetes = []
    telephone.on("request", lambda requete: requetes.append(requete.url))
    page, accueil = ouvrir("01", hote), ouvrir("index", hote)
    assert not any("tirages" in requete for requete in requetes)
    _, q = tirer(page)
    repondre(cadre := page.locator(".entrainement"), q.valeur.fraction)
    recharger(page)
    expect(cadre.locator(".verdict")).to_contain_text("Juste")
    assert len({requete for requete in requetes if "tirages" in requete}) == 1
    assert all(requete.startswith(hote) for requete in requetes)
    repondre(exercice(ouvrir("05", hote), "rappel-campagne"), "26/29")
    expect(jauge(accueil, "05")).to_have_text(re.compile("^1/"))  # dans l'autre onglet


def test_heberge_une_reponse_est_gardee_a_l_instant_ou_elle_est_jugee(hote, ouvrir):
    formulaire = exercice(ouvrir("05", hote), "rappel-campagne").locator("form")
    formulaire.get_by_role("textbox").fill("26/29")
    gardee = formulaire.evaluate("""formulaire => {
      formulaire.requestSubmit();
      return localStorage["pedagogie.1.reponse/05_mesures/rappel-campagne"];
    }""")
    assert json.loads(gardee)["etat"] == "juste"


def test_heberge_le_cadre_ne_livre_rien_a_qui_l_encadre(hote, ouvrir):
    page = ouvrir("05", hote)
    repondre(exercice(page, "rappel-campagne"), "26/29")
    premier_message = page.evaluate("""() => new Promise(rendre => {
      const cadre = element("iframe", { src: "ressources/memoire.html" });
      addEventListener("message", ({ data }) => rendre(data));
      cadre.onload = () => postMessage("rien", "/");
      document.body.append(cadre);
    })""")
    assert premier_message == "rien"


def test_l_entrainement_a_tous_les_tirages_et_garde_sa_question_a_l_ecran(ouvrir):
    page, posees = ouvrir("05"), set()
    for _ in range(12):
        etat, q = tirer(page)
        posees.add((etat["modele"], etat["rang"]))
        expect(page.locator(".entrainement .pg-entete")).to_be_in_viewport(ratio=1)
        assert q.chapitre == 5 and not MODELES[etat["modele"]].plus_loin
    assert len(posees) == 12
    nombres = page.evaluate("""async () => Object.fromEntries(await Promise.all(
      Object.keys(COURS.modeles).map(async id => [id, (await charger(`tirages/${id}`)).length])
    ))""")
    assert nombres == {id: len(t) for id, t in table().items() if "corps" not in MODELES[id].champs}


def test_l_entrainement_ne_pose_que_ce_qui_a_ete_vu(ouvrir):
    page = ouvrir("progression")
    page.locator(".suivante").tap()
    expect(page.locator(".avis")).to_contain_text("Répondez d'abord")
    repondre(exercice(ouvrir("05"), "f1-campagne"), "0,11")
    expect(page.locator("[data-etat-de$=f1-campagne]")).to_contain_text("à revoir")
    page.bring_to_front()  # Chromium ralentit un onglet caché
    modeles = [MODELES[tirer(page)[0]["modele"]] for _ in range(12)]
    assert {m.chapitre for m in modeles} == {5}
    assert {m.id for m in modeles if m.plus_loin} == {"f1"}


def test_l_entrainement_revient_sur_une_erreur_jusqu_a_ce_qu_elle_soit_evitee(ouvrir):
    page = ouvrir("05")
    repondre(exercice(page, "rappel-campagne"), "26/41")
    page = ouvrir("06")
    cadre, erreurs = page.locator(".entrainement"), page.locator(".erreurs li")
    for avec_la_solution in (True, False):
        expect(erreurs).to_have_count(1)
        etat, q = tirer(page)
        assert etat["retour"] in [piege.erreur.id for piege, _ in q.pieges]
        expect(cadre.locator(".avis")).to_contain_text("revient sur une de vos erreurs")
        if avec_la_solution:
            cadre.get_by_text("Solution", exact=True).tap()
        cases = q.valeur if isinstance(q.valeur, tuple | list) else [[float(q.valeur)]]
        expect(repondre(cadre, *(x for ligne in cases for x in ligne))).to_contain_text("Juste")
        assert tirer(page)[1].chapitre == 6
    expect(erreurs).to_have_count(0)


@pytest.mark.parametrize(
    ("demande", "attendu"),
    [
        ("specificite", "Spécificité"),
        ("recall", "Rappel"),
        ("les Matrices de confus", "Matrice de confusion"),
        ("appétence", "1. Taux de succès"),
        ("accuracy_score", "accuracy_score"),
        ("ex aequo", "æquo"),
    ],
)
def test_la_recherche_marche_depuis_le_disque(demande, attendu, ouvrir):
    page = ouvrir("index")
    page.get_by_role("searchbox").fill(demande)
    page.keyboard.press("Enter")
    page.locator(".resultats li:nth-child(-n+5)", has_text=attendu).first.locator("a").tap()
    page.wait_for_url(lambda adresse: "recherche.html" not in adresse)
    expect(page.locator("body")).to_contain_text(attendu)


def test_au_retour_les_resultats_sont_ceux_du_champ(ouvrir):
    page = ouvrir("recherche")
    page.goto(page.url.partition("?")[0] + "?q=rappel")
    page.get_by_role("searchbox").fill("marge")
    expect(page.locator("#compte")).to_contain_text("marge")
    assert page.locator(".resultats math").count()
    page.locator(".resultats a").first.tap()
    page.wait_for_url(lambda adresse: "recherche.html" not in adresse)
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("marge")
    expect(page.locator("#compte")).to_contain_text("marge")


def test_une_recherche_reste_du_texte(ouvrir):
    page = ouvrir("recherche")
    page.get_by_role("searchbox").fill("<b>zzz:^*")
    expect(page.locator("#compte")).to_have_text("Aucun résultat pour « <b>zzz:^* ».")


def test_le_glossaire_traduit_chaque_mesure_et_mene_a_la_lecon(ouvrir):
    page = ouvrir("glossaire")
    termes = page.locator("article:has(> a) dt").all_text_contents()
    assert {f"{m.titre} {m.anglais}" for m in MESURES.values()} <= set(termes)
    page.locator("#Spécificité > a").tap()
    expect(page.locator(":target")).to_contain_text("spécificité", ignore_case=True)


def test_un_notebook_se_telecharge_depuis_le_disque(ouvrir, site):
    page = ouvrir("01")
    with page.expect_download() as attente:
        page.get_by_role("link", name="Télécharger le notebook").tap()
    original = site / "notebooks" / attente.value.suggested_filename
    assert attente.value.path().read_bytes() == original.read_bytes()
