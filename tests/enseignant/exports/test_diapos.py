"""Le découpage en diapositives, et les pièces d'un notebook d'amphi."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from jupyter_pilote import CHROMIUM
from matplotlib.text import Text
from notebooks_fictifs import code, poser, texte
from PIL import Image

from pedagogie import MatriceConfusion, MatriceCouts, Proportion, Refus, Scores, figures
from pedagogie.commandes import principal
from pedagogie.enseignant.exports import amphi, impression
from pedagogie.enseignant.exports.diapos import edition
from pedagogie.enseignant.exports.impression import SansNavigateur

M = MatriceConfusion.binaire(vp=35, fn=15, fp=5, vn=45, classes=(True, False))


def lire(html):
    return BeautifulSoup(html.read_bytes() if isinstance(html, Path) else html, "html.parser")


def textes(page, selecteur):
    return [" ".join(element.text.split()) for element in page.select(selecteur)]


def exporter(dossier, sortie, *options):
    def sans_navigateur(_):
        raise SansNavigateur("Installez Chromium.")

    arguments = ["--notebooks", dossier / "miens", "--sortie", dossier / sortie, *options]
    with pytest.MonkeyPatch.context() as singe:
        singe.setattr(edition, "imprimer_des_diaporamas", sans_navigateur)
        assert principal(["exporter", "diapos", *map(str, arguments)]) == 0
    return dossier / sortie


@pytest.fixture(scope="module")
def personnel(tmp_path_factory):
    dossier = tmp_path_factory.mktemp("enseignant")
    poser(
        dossier / "miens" / "10 Été #2.ipynb",
        texte("# Mon chapitre"),
        texte("## Mes données"),
        code("print(6 * 7)"),
        code("from pedagogie import *", tags=["plomberie"]),
        texte("## Un widget"),
        code('widgets.pari("oui", "non")'),
        texte("## Une question"),
        code('ex = question("rappel", MatriceConfusion.binaire(vp=26, fn=3, fp=15, vn=56))\nex'),
        code("reponse = 26 / 29\nex.verifier(reponse)"),
    )
    poser(
        dossier / "miens" / "2_debut.ipynb",
        texte("# Début", "slide"),
        texte("## Un titre", "skip"),
        texte("Pariez.", "slide", ["pari"]),
        code("6 * 7", "-", ["revelation"]),
        texte("<details><summary>Voir</summary>\n\nDivulgué.\n\n</details>", "-", ["revelation"]),
        texte("Faites **voter**.", "notes"),
    )
    poser(
        dossier / "miens" / "amphi" / "lundi.ipynb",
        texte("# Lundi"),
        texte("## Combien ?\n\nSix fois sept.", tags=["chapitre-2"]),
        texte("## Quarante-deux", tags=["revelation"]),
        code("6 * 7"),
        texte("## Ailleurs\n\nLa suite.", tags=["chapitre-10"]),
    )
    poser(dossier / "miens" / "amphi" / "mardi.ipynb", texte("# Mardi", tags=["chapitre-10"]))
    Image.new("RGB", (4, 4)).save(dossier / "logo.png")
    signature = ("--titre", "Mon <cours>", "--auteur", "A. Fictive", "--logo", dossier / "logo.png")
    return exporter(dossier, "sortie", *signature)


def test_le_resultat_d_un_pari_attend_une_touche(personnel):
    _, pari = lire(personnel / "diapos_2_debut.html").select("section")
    assert textes(pari, "h2, aside") == ["Un titre", "Faites voter."]
    cache = "".join(textes(pari, ".fragment"))
    assert "42" in cache and "Divulgué" in cache and "Pariez" not in cache


def test_sans_metadonnees_ni_diapositive_vide_ni_reponse_projetee(personnel):
    page = lire(personnel / "diapos_10 Été #2.html")
    assert textes(page, "h2") == ["Mes données", "Un widget", "Une question"]
    assert textes(page, ".code") == ["print(6 * 7)"]
    assert page.select("section:last-child .propositions") and not page.select(".pg-verdict")


def test_un_amphi_tait_son_code_et_son_titre_ne_souffle_rien(personnel):
    pari = lire(personnel / "lundi.html").select("section")[1]
    assert textes(pari, ".demande, .fragment") == ["Combien ?", "Quarante-deux", "42"]


def test_chaque_page_est_signee(personnel):
    for nom in ("diapos", "lundi", "diapos_2_debut"):
        page = lire(personnel / f"{nom}.html").main
        assert "Mon <cours>" in page.text and "A. Fictive" in page.text
        assert page.img["src"].startswith("data:image/png;")


def test_la_liste_ne_cite_que_ce_qui_est_ecrit(personnel):
    assert [lien["href"] for lien in lire(personnel / "diapos.html").select("a")] == [
        "lundi.html",
        "mardi.html",
        "diapos_2_debut.html",
        "diapos_10%20%C3%89t%C3%A9%20%232.html",
    ]


def test_un_amphi_ne_garde_que_les_chapitres_demandes(personnel, capsys):
    sortie = exporter(personnel.parent, "extrait", "--chapitres", "2")
    assert {f.stem for f in sortie.glob("*.html")} == {"diapos", "lundi", "diapos_2_debut"}
    assert len(lire(sortie / "lundi.html").select("section")) == 2
    assert "pas de PDF. Installez Chromium." in capsys.readouterr().out


def test_eclairer_une_colonne_eclaire_son_taux():
    page = lire(amphi.annoter(M, "taux", eclairer=[(True, True), (False, True)]).html)
    assert textes(page, ".pg-eclairee") == ["VP 35", "FP 5", "87,5 % 35/40"]
    page = lire(
        amphi.tarif(MatriceCouts.binaire(fp=3, fn=1), eclairer=[("négatif", "positif")]).html
    )
    assert textes(page, ".pg-eclairee") == ["FP 3"]
    with pytest.raises(Refus, match="n'existe pas"):
        amphi.annoter(M, eclairer=[("oui", True)])


def test_une_mesure_montre_ses_cases_et_son_calcul():
    page = lire(amphi.mesure(M, "specificite").html)
    assert textes(page, ".pg-eclairee") == ["FP 5", "VN 45"]
    assert textes(page, ".pg-calcul") == ["VN sur VN + FP = 45 sur 50 = 0,9"]


def test_une_table_aligne_ses_decimales():
    page = lire(amphi.table(["", "x", "p"], ["a", 0.85, Proportion(4, 6)], ["<b>", 0.8, 1500]).html)
    assert textes(page, "tbody tr > *") == ["a", "0,85", "66,7 % 4/6", "<b>", "0,80", "1 500"]
    with pytest.raises(Refus, match="2 colonnes"):
        amphi.table(["a", "b"], [1])


def test_les_barres_partent_de_zero():
    def longueurs(valeurs):
        return re.findall(r"width: ([\d.]+)%", amphi.barres(valeurs).html)

    assert longueurs({"a": 30, "b": 40}) == ["75.0", "100.0"]
    assert longueurs({"a": Proportion(1, 4), "b": Proportion(1, 2)}) == ["25.0", "50.0"]


def test_une_figure_agrandie_se_lit_de_loin():
    s = Scores(reel=[1, 0, 1, 0], score=[0.9, 0.6, 0.5, 0.1])
    for dessin in (figures.roc(s, 0.5), figures.intervalles({"rappel": M.rappel})):
        figure = amphi.agrandir(dessin).figure
        figure.draw_without_rendering()
        corps = {t.get_fontsize() for t in figure.findobj(Text) if t.get_text() and t.get_visible()}
        assert min(corps) / 72 * 1180 / figure.get_figwidth() >= 24


@pytest.mark.lent
@pytest.mark.skipif(not CHROMIUM, reason="Chromium est absent du PATH")
def test_une_impression_qui_n_aboutit_pas_le_dit_en_francais(monkeypatch):
    monkeypatch.setattr(impression, "_PATIENCE", 200)
    # Un fil à part : celui des tests a peut-être déjà son Playwright.
    with ThreadPoolExecutor() as fil, pytest.raises(SansNavigateur, match="pas fini d'imprimer"):
        fil.submit(impression.imprimer_des_diaporamas, {"muet": "<p>Sans script"}).result()
