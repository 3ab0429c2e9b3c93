"""La commande `exporter` sur les notebooks d'un enseignant, et ce qui se voit sans navigateur."""

import json
import subprocess
import sys
from base64 import b64decode
from dataclasses import dataclass
from gzip import decompress

import pytest
from bs4 import BeautifulSoup
from notebooks_fictifs import code, poser, texte
from PIL import Image

from pedagogie import MatriceConfusion, Refus, question, widgets
from pedagogie._entrees.ressources import CHAPITRES
from pedagogie.banque.catalogue import du_chapitre
from pedagogie.commandes import principal
from pedagogie.enseignant.exports import execution, moteurs
from pedagogie.enseignant.exports.site.qcm import propositions
from pedagogie.enseignant.exports.sortie import ecrire
from pedagogie.enseignant.exports.vivant import vivant
from pedagogie.exercices.sortes.calcul import Calcul
from pedagogie.widgets.etat import ETATS_MAX, explorer
from pedagogie.widgets.pari import Pari


def exporter(edition, dossier):
    options = ["--notebooks", dossier / "miens", "--sortie", dossier / "sortie"]
    commande = [sys.executable, "-m", "pedagogie", "exporter", edition, *options]
    return subprocess.run(commande, capture_output=True, encoding="utf-8")


def page(fichier):
    return BeautifulSoup(fichier.read_bytes(), "html.parser")


@pytest.fixture(scope="module")
def personnel(tmp_path_factory):
    dossier = tmp_path_factory.mktemp("enseignant")
    poser(
        dossier / "miens" / "10 Été #2.ipynb",
        texte("# Mon chapitre\n\nVoir [le début](2_debut.ipynb#Un-titre) et [ceci](absent.md)."),
        texte("## Mes données\n\n![Un carré](carré.png)"),
        code('from pathlib import Path\nprint(Path("mien.txt").read_text())'),
        code('Path("mien.txt").write_text("écrasé");', "skip"),
        code("import matplotlib.pyplot as plt\nplt.plot([1, 2]);", tags=["sans-code"]),
        code("import ipywidgets\nipywidgets.IntSlider()", "skip"),
        code("1 / 0", "skip", ["raises-exception"]),
        code('print("secret" in globals())', "skip"),
        code("from pedagogie import *", tags=["plomberie"]),
        code('question("rappel", MatriceConfusion.binaire(vp=26, fn=3, fp=15, vn=56))'),
        code("raise SystemExit", tags=["reponse"]),
    )
    poser(
        dossier / "miens" / "2_debut.ipynb",
        texte("# Début", "slide"),
        texte("## Un titre", "skip"),
        texte("Pariez.", "slide", ["pari"]),
        code("secret = 1\n6 * 7", "-", ["revelation"]),
        texte("<details><summary>Voir</summary>\n\nDivulgué.\n\n</details>", "-", ["revelation"]),
        texte("Faites voter.", "notes"),
        texte("## Plus loin", "slide", ["plus-loin"]),
    )
    (dossier / "miens" / "mien.txt").write_text("<b>intact</b>")
    Image.new("RGB", (4, 4)).save(dossier / "miens" / "carré.png")
    for edition in ("site", "diapos"):  # deux éditions peuvent partager un dossier
        resultat = exporter(edition, dossier)
        assert (resultat.returncode, resultat.stderr) == (0, "")
    return dossier / "sortie"


def test_un_notebook_ajoute_lit_ses_fichiers_sans_les_modifier(personnel):
    chapitre = page(personnel / "10 Été #2.html").main
    imprimes = [sortie.text for sortie in chapitre.select(".imprime")]
    assert imprimes == ["<b>intact</b>", "ZeroDivisionError: division by zero", "False"]
    assert (personnel.parent / "miens" / "mien.txt").read_text() == "<b>intact</b>"
    assert [image["src"][:15] for image in chapitre.select("img")] == ["data:image/png;"] * 2
    assert "Ce widget demande Python" in chapitre.text
    assert "89,7" in chapitre.select_one(".propositions").text


def test_les_chapitres_se_suivent_et_se_citent(personnel):
    titres = page(personnel / "index.html").select(".cartes h2 a")
    assert [lien["href"] for lien in titres] == ["2_debut.html", "10%20%C3%89t%C3%A9%20%232.html"]
    liens = page(personnel / "10 Été #2.html").select(".texte a")
    assert [lien["href"] for lien in liens] == ["2_debut.html#Un-titre"]
    assert page(personnel / "2_debut.html").find(id="Un-titre")


def test_un_pari_reste_cache_partout(personnel):
    (repli,) = page(personnel / "2_debut.html").select("main details")
    assert "42" in repli.text and "Divulgué" in repli.text and not repli.has_attr("open")
    assert "Divulgué" not in (personnel / "ressources/recherche.js").read_text(encoding="utf-8")
    _, pari, _ = page(personnel / "diapos_2_debut.html").select("section")
    assert (pari.h2.text, pari.aside.text) == ("Un titre", "Faites voter.")
    cache = "".join(fragment.text for fragment in pari.select(".fragment"))
    assert "42" in cache and "Divulgué" in cache and "Pariez" not in cache


def test_sans_metadonnees_un_texte_ou_un_enonce_ouvre_une_diapositive(personnel):
    _, donnees, enonce = page(personnel / "diapos_10 Été #2.html").select("section")
    assert [code.text[:12] for code in donnees.select(".code")] == ["from pathlib"]
    assert enonce.select(".propositions") and not enonce.select(".code")


def test_l_essentiel_laisse_ce_qui_va_plus_loin(personnel):
    titres = page(personnel / "essentiel.html").select(".diapo > :is(h1, h2)")
    assert [titre.text for titre in titres] == ["Évaluer un classifieur", "Début", "Un titre"]


@pytest.mark.parametrize(
    ("nom", "contenu", "cause"),
    [
        ("a.txt", "", "aucun notebook"),
        ("a.ipynb", '{"cells": [', "a.ipynb n'est pas un notebook lisible"),
        ("a.ipynb", code("x = inconnu"), "« x = inconnu » : son exécution échoue. NameError"),
        ("a.ipynb", code("input()"), "son exécution échoue"),
        ("a.ipynb", texte("$x^$"), "la formule « x^ » est mal écrite"),
        ("a.ipynb", texte("![](absente.png)"), "l'image « absente.png » est introuvable"),
        ("index.ipynb", texte("# A"), "Renommez index.ipynb"),
    ],
)
def test_un_refus_dit_sa_cause_et_n_ecrit_rien(nom, contenu, cause, tmp_path):
    poser(fichier := tmp_path / "miens" / nom, contenu)
    if isinstance(contenu, str):
        fichier.write_text(contenu)
    resultat = exporter("site", tmp_path)
    assert resultat.returncode == 1 and cause in " ".join(resultat.stderr.split())
    assert "Traceback" not in resultat.stderr and not (tmp_path / "sortie").exists()


def test_un_dossier_trop_lourd_est_refuse(tmp_path, monkeypatch):
    monkeypatch.setattr(execution, "DOSSIER_MAX", 3)
    (tmp_path / "film").write_text("1234")
    with pytest.raises(Refus, match="dépasse"), execution.atelier(tmp_path):
        pass


@pytest.mark.parametrize("edition", ["site", "diapos"])
def test_sans_l_option_export_le_message_dit_quoi_installer(edition, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(moteurs, "find_spec", lambda _: None)
    assert principal(["exporter", edition, "--sortie", str(tmp_path)]) == 1
    assert 'pip install ".[export]"' in capsys.readouterr().err


def test_un_export_ne_remplace_que_ce_qu_il_a_ecrit(tmp_path):
    (tmp_path / "mien.html").write_text("mien")
    ecrire({"a.html": "1", "b/c.html": "1"}, tmp_path, "site")
    assert ecrire({"a.html": "2"}, tmp_path, "site") == ["b/c.html"]
    (tmp_path / "b/c.html").write_text("retouche")
    for nom in ("mien.html", "b/c.html"):
        with pytest.raises(Refus, match=nom):
            ecrire({"a.html": "3", nom: "3"}, tmp_path, "site")
    contenus = [(tmp_path / nom).read_text() for nom in ("a.html", "mien.html", "b/c.html")]
    assert contenus == ["2", "mien", "retouche"]


def test_la_page_porte_exactement_les_vues_de_python():
    etat = widgets.predictions().etat
    archive = BeautifulSoup(vivant(etat), "html.parser").div["data-etats"]
    table = json.loads(decompress(b64decode(archive)))
    etats, transitions = explorer(etat.alleger())
    vues = ["\n".join(table["lignes"][numero] for numero in vue) for vue in table["vues"]]
    assert (vues, table["transitions"]) == ([e.html() for e in etats], transitions)


def test_un_widget_aux_etats_trop_nombreux_ne_montre_aucune_commande():
    @dataclass(frozen=True)
    class Compteur(Pari):
        n: int = 0

        def boutons(self):
            return {"plus": {"n": min(self.n + 1, ETATS_MAX + 1)}}

    html = vivant(Compteur(("oui", "non")))
    assert "demande Python" in html and "<button" not in html


def test_un_calcul_propose_sa_valeur_et_ses_erreurs_nommees():
    q = question("rappel", MatriceConfusion.binaire(vp=26, fn=3, fp=15, vn=56))
    verdicts = {p.html.split()[0]: p.verdict for p in propositions(q)}
    assert verdicts["89,7"].etat == "juste" and "précision" in verdicts["63,4"].message
    projetees = [p.html.split()[0] for p in propositions(q, plafond=6)]
    assert len(projetees) == 6 < len(verdicts) and {"89,7", "63,4"} <= set(projetees)


@pytest.mark.parametrize("numero", CHAPITRES)
def test_chaque_choix_du_cours_a_une_seule_bonne_reponse(numero):
    choix = {q: propositions(q) for q in du_chapitre(numero) if propositions(q)}
    assert choix
    for q, options in choix.items():
        etats = sorted(p.verdict.etat for p in options)
        assert etats == ["faux"] * (len(options) - 1) + ["juste"], q.id
        if isinstance(q, Calcul):  # ce qui est écrit sur le bouton est jugé de la même façon
            assert all(q.juger(str(p.html)).etat == p.verdict.etat for p in options), q.id
