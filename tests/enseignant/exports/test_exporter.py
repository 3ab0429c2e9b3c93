"""Ce que partagent les éditions : choisir, exécuter et adapter des notebooks, signer, écrire."""

import pytest
from notebooks_fictifs import code, poser, texte
from PIL import Image

from pedagogie import MatriceConfusion, Refus, question
from pedagogie._entrees.ressources import CHAPITRES
from pedagogie.affichage.francais import en_texte
from pedagogie.banque.catalogue import du_chapitre
from pedagogie.commandes import principal
from pedagogie.enseignant.exports import couverture, execution, moteurs
from pedagogie.enseignant.exports.cellules import adaptes, lire
from pedagogie.enseignant.exports.couverture import Couverture, lire_couverture
from pedagogie.enseignant.exports.glossaire import termes
from pedagogie.enseignant.exports.qcm import propositions
from pedagogie.enseignant.exports.selection import notebooks
from pedagogie.enseignant.exports.sortie import ecrire
from pedagogie.exercices.sortes.calcul import Calcul
from pedagogie.mesures import MESURES


def test_un_notebook_lit_ses_fichiers_sans_les_modifier(tmp_path):
    poser(
        tmp_path / "10 Été #2.ipynb",
        texte("# Mon chapitre\n\n![Un carré](carré.png)"),
        code('from pathlib import Path\nprint(Path("mien.txt").read_text())'),
        code('Path("mien.txt").write_text("écrasé");'),
        code("import matplotlib.pyplot as plt\nplt.plot([1, 2]);"),
        code("import ipywidgets\nipywidgets.IntSlider()"),
        code("1 / 0", tags=["raises-exception"]),
        code("raise SystemExit", tags=["reponse"]),
    )
    (tmp_path / "mien.txt").write_text("<b>intact</b>")
    Image.new("RGB", (4, 4)).save(tmp_path / "carré.png")
    chapitre = lire(tmp_path / "10 Été #2.ipynb")
    assert (chapitre.numero, chapitre.titre) == (10, "Mon chapitre")
    assert 'src="data:image/png;' in chapitre.cellules[0].html
    lu, figure, widget, erreur = (s for c in chapitre.cellules for s in c.sorties)
    assert en_texte(lu.html) == (tmp_path / "mien.txt").read_text() == "<b>intact</b>"
    assert 'src="data:image/png;' in figure.html and widget.demande_python
    assert en_texte(erreur.html) == "ZeroDivisionError: division by zero"


def test_un_notebook_ne_voit_pas_les_variables_du_precedent(tmp_path):
    poser(tmp_path / "a.ipynb", code('print("secret" in globals())\nsecret = 1'))
    lectures = [lire(tmp_path / "a.ipynb").cellules[0].sorties[0].html for _ in range(2)]
    assert list(map(en_texte, lectures)) == ["False", "False"]


@pytest.mark.parametrize(
    ("nom", "contenu", "cause"),
    [
        ("a.txt", "", "aucun notebook"),
        ("a.ipynb", '{"cells": [', "Impossible de lire a.ipynb"),
        ("a.ipynb", code("x = inconnu"), "« x = inconnu » : son exécution échoue. NameError"),
        ("a.ipynb", code("input()"), "son exécution échoue"),
        ("a.ipynb", texte("$x^$"), "la formule « x^ » est mal écrite"),
        ("a.ipynb", texte("![](absente.png)"), "l'image « absente.png » est introuvable"),
        ("a.ipynb", texte("# A", tags=["pour-papier"]), "réservés à un autre support"),
    ],
)
def test_un_refus_dit_sa_cause_et_n_ecrit_rien(nom, contenu, cause, tmp_path, capsys):
    poser(fichier := tmp_path / "miens" / nom, contenu)
    if isinstance(contenu, str):
        fichier.write_text(contenu)
    options = ["--notebooks", str(tmp_path / "miens"), "--sortie", str(tmp_path / "sortie")]
    assert principal(["exporter", "diapos", *options]) == 1
    assert cause in " ".join(capsys.readouterr().err.split())
    assert not (tmp_path / "sortie").exists()


def test_chaque_support_ne_garde_que_son_texte(tmp_path):
    poser(
        tmp_path / "1.ipynb",
        texte('Tous<span class="pour-notebook">, **Maj+Entrée**</span>.'),
        texte('- <span class="pour-ecran">Cliquez.</span>'),
        texte('<span class="pour-site pour-papier"><!-- **Sans noyau.** --></span>'),
        code("x = 42", tags=["pour-notebook"]),
        texte("Cochez.", tags=["pour-papier"]),
        code("x"),
    )
    poser(tmp_path / "2.ipynb", texte("# Atelier", tags=["pour-notebook"]), texte("Essayez."))
    lus = list(map(lire, notebooks(tmp_path)))
    for support, attendu in {
        "site": ["Tous.", "Cliquez.", "Sans noyau.", "x"],
        "diapos": ["Tous.", "Cliquez.", "x"],
        "papier": ["Tous.", "Sans noyau.", "Cochez.", "x"],
    }.items():
        (chapitre,) = adaptes(lus, support)
        assert [en_texte(c.html) for c in chapitre.cellules if c.html] == attendu
        assert not any("<!--" in c.html for c in chapitre.cellules)
        assert en_texte(chapitre.cellules[-1].sorties[0].html) == "42"


def test_les_chapitres_se_choisissent_par_leur_numero(tmp_path):
    for nom in ("atelier", "10_c", "00_a", "2_b"):
        poser(tmp_path / f"{nom}.ipynb")
    assert [f.stem for f in notebooks(tmp_path)] == ["00_a", "2_b", "10_c", "atelier"]
    assert [f.stem for f in notebooks(tmp_path, "2–10")] == ["2_b", "10_c"]
    for liste in ("3", "10-2", "", "2;10", "0-99999999999"):
        with pytest.raises(Refus, match="de 0 à 10"):
            notebooks(tmp_path, liste)


@pytest.mark.parametrize(("nom", "genre"), [("a.PNG", "png"), ("a.jpg", "jpeg"), ("a.gif", "gif")])
def test_un_logo_est_embarque_sous_son_vrai_format(nom, genre, tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / nom)
    logo = (tmp_path / nom).rename(tmp_path / "logo.png")
    assert lire_couverture(None, None, logo).logo.startswith(f"data:image/{genre};base64,")


def test_une_couverture_illisible_est_refusee(tmp_path, monkeypatch):
    assert lire_couverture(" ", None, None) == Couverture()
    with pytest.raises(Refus, match="Abrégez"):
        lire_couverture("a" * 201, None, None)
    (logo := tmp_path / "logo.svg").write_text("%PDF")
    with pytest.raises(Refus, match="pas une image lisible"):
        lire_couverture(None, None, logo)
    monkeypatch.setattr(couverture, "LOGO_MAX", 3)
    with pytest.raises(Refus, match="Réduisez"):
        lire_couverture(None, None, logo)


def test_le_glossaire_definit_chaque_terme_une_fois():
    noms = [terme.nom for terme in termes()]
    assert len(set(noms)) == len(noms) and {m.titre for m in MESURES.values()} <= set(noms)
    assert noms.index("Égalité des chances") < noms.index("F1") < noms.index("Surapprentissage")
    (ambigu,) = (t for t in termes() if "taux de vrais négatifs" in " ".join(t).casefold())
    assert "spécificité" in ambigu.sens and "valeur prédictive négative" in ambigu.sens


def test_un_dossier_trop_lourd_est_refuse(tmp_path, monkeypatch):
    monkeypatch.setattr(execution, "DOSSIER_MAX", 3)
    (tmp_path / "film").write_text("1234")
    with pytest.raises(Refus, match="dépasse"), execution.atelier(tmp_path):
        pass


@pytest.mark.parametrize("edition", ["diapos", "polycopie"])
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
