"""Le rapport de `evaluer` : dans le terminal, en JSON, en page et dans un notebook."""

import json
import re
import subprocess
import sys

import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from sklearn import metrics

from pedagogie import Refus, evaluer
from pedagogie._entrees.ressources import DONNEES
from pedagogie.commandes import principal

EXEMPLE = DONNEES / "exemple_predictions.csv"
T = pd.read_csv(EXEMPLE)


@pytest.fixture
def commande(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")

    def commande(*arguments, code=0):
        assert principal(["evaluer", *map(str, arguments)]) == code
        return [re.sub("[\xa0\u202f]", " ", flux) for flux in capsys.readouterr()]

    return commande


@pytest.fixture
def ecrire(tmp_path):
    def ecrire(*lignes):
        (tmp_path / "p.csv").write_text("\n".join(lignes), encoding="utf-8")
        return tmp_path / "p.csv"

    return ecrire


def test_le_json_s_accorde_avec_scikit_learn(commande):
    sortie, _ = commande(EXEMPLE, "--json", "--cout-fp", "0,5", "--cout-fn", 4)
    rapport, y, p = json.loads(sortie), T["reel"] == "oui", T["predit"] == "oui"
    mesures = rapport.pop("mesures")
    assert rapport == {
        "colonnes": {"reel": "reel", "predit": "predit", "score": "score"},
        "classes": ["oui", "non"],
        "positive": "oui",
        "matrice": metrics.confusion_matrix(y, p, labels=[True, False]).tolist(),
        "cout": 0.5 * sum(p & ~y) + 4 * sum(y & ~p),
    }
    attendues = {
        "taux_de_succes": metrics.accuracy_score(y, p),
        "taux_d_erreur": metrics.zero_one_loss(y, p),
        "prevalence": y.mean(),
        "taux_majoritaire": 1 - y.mean(),
        "rappel": metrics.recall_score(y, p),
        "specificite": metrics.recall_score(~y, ~p),
        "precision": metrics.precision_score(y, p),
        "valeur_predictive_negative": metrics.precision_score(~y, ~p),
        "f1": metrics.f1_score(y, p),
        "taux_de_succes_equilibre": metrics.balanced_accuracy_score(y, p),
        "mcc": metrics.matthews_corrcoef(y, p),
        "kappa": metrics.cohen_kappa_score(y, p),
        "auc": metrics.roc_auc_score(y, T["score"]),
        "aire_precision_rappel": metrics.average_precision_score(y, T["score"]),
    }
    assert {nom: mesures[nom] for nom in attendues} == pytest.approx(attendues)


def test_le_json_met_null_pour_l_indefini_et_les_remarques_a_part(commande, ecrire):
    sortie, remarques = commande(ecrire("Titre", "reel,predit", "1,0", "0,0"), "--json")
    rapport = json.loads(sortie, parse_constant=pytest.fail)
    assert (rapport["classes"], rapport["positive"], rapport["cout"]) == ([1, 0], 1, None)
    assert [rapport["mesures"][nom] for nom in ("rappel", "precision", "auc")] == [0, None, None]
    assert "n'est pas lu (ligne 1)" in remarques


def test_le_terminal_dit_tout_dans_sa_largeur(commande):
    sortie, _ = commande(EXEMPLE, "--cout-fn", 5)
    assert max(map(len, sortie.splitlines())) <= 80
    for attendu in (
        "Classe positive : « oui »",
        "oui VP = 41 FN = 36 77",
        "Précision 80,4 % 67,5 % à 89,0 % (valeur prédictive positive)",
        "Sur 51 prédictions « oui », 41 sont justes.",
        "31 succès de plus que la réponse constante « non »",
        "10 faux positifs × 1 + 36 faux négatifs × 5 = 190",
        "Un seuil choisi sur ces exemples les flatte",
    ):
        assert attendu in " ".join(sortie.split())


def test_le_meilleur_seuil_affiche_redonne_le_moindre_cout(commande):
    sortie, _ = commande(EXEMPLE, "--cout-fn", 5)
    seuil = re.search(r"Meilleur seuil : ([\d,]+\d)", sortie)[1]
    y, s = T["reel"] == "oui", T["score"]
    moindre = min(sum(~y & (s >= t)) + 5 * sum(y & (s < t)) for t in s)
    sortie, _ = commande(EXEMPLE, "--cout-fn", 5, "--seuil", seuil, "--json")
    assert json.loads(sortie)["cout"] == moindre


def test_un_seuil_hors_de_l_echelle_des_scores_est_signale(commande):
    assert "même échelle" in commande(EXEMPLE, "--seuil", 20, "--json")[1]
    assert "même échelle" not in commande(EXEMPLE, "--seuil", 0.2, "--json")[1]


def test_le_score_de_l_autre_classe_est_signale_sans_etre_retourne(commande):
    sortie, remarques = commande(EXEMPLE, "--positive", "non", "--json")
    assert json.loads(sortie)["mesures"]["auc"] < 0.1
    assert "est-ce le score de « oui »" in remarques


def test_plusieurs_classes_ont_leurs_mesures_et_une_positive_au_besoin(commande, ecrire):
    fichier = ecrire("reel,predit", "a,a", "a,c", "b,a", "c,c", "c,b")
    sortie, _ = commande(fichier, "--html", page := fichier.with_suffix(".html"))
    assert "moyenne macro" in sortie
    assert re.search(r"\na +9,5 % à 90,5 % +20,8 % à 93,9 %", sortie)  # Wilson pour 1/2 et 2/3
    assert "90,5" in page.read_text(encoding="utf-8")
    assert "classe positive (--positive)" in commande(fichier, "--cout-fn", 5, code=1)[1]
    assert "1 faux négatif × 5 = 6" in commande(fichier, "--cout-fn", 5, "--positive", "a")[0]


def test_une_grande_matrice_laisse_place_a_ses_pires_erreurs(commande, ecrire):
    sortie, _ = commande(ecrire("reel,predit", *(f"c{i},c{i}" for i in range(50)), "c1,c2"))
    assert "1 exemple de classe réelle « c1 » est prédit « c2 »" in sortie


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--reel", "vraie"], "« client », « reel », « predit », « score »"),
        (["--reel", "client"], "aucune classe en commun"),
        (["--seuil", "haut"], "--seuil attend un nombre"),
        (["--seuil", "0.5", "--predit", "predit"], "gardez l'un des deux"),
        (["--cout-fp=-1"], "va de 0 à"),
    ],
)
def test_un_refus_sort_en_erreur_sans_rapport(commande, options, cause):
    sortie, erreur = commande(EXEMPLE, *options, code=1)
    assert not sortie
    assert cause in erreur


def test_un_fichier_absent_est_nomme(commande, tmp_path):
    assert "absent.csv" in commande(tmp_path / "absent.csv", code=1)[1]
    with pytest.raises(Refus, match="pas de fichier"):
        evaluer(tmp_path / "absent.csv")


def test_la_page_ne_remplace_qu_un_rapport(commande, ecrire, tmp_path):
    fichier, page = ecrire("reel,predit", "1,0", "0,0"), tmp_path / "page.html"
    commande(fichier, "--html", page)
    commande(fichier, "--html", page)
    page.write_bytes(b"mon travail")
    for cible in (page, fichier):
        avant = cible.read_bytes()
        assert "existe déjà" in commande(fichier, "--html", cible, code=1)[1]
        assert cible.read_bytes() == avant


def test_le_texte_du_fichier_reste_du_texte(commande, ecrire, tmp_path):
    classes = ["<b>x</b>", "$x$", "=1+1", "\x1b[2J"]
    fichier = ecrire("reel,predit,score", *(f"{c},{c},0.{i}" for i, c in enumerate(classes)))
    page = tmp_path / "page.html"
    sortie, _ = commande(fichier, "--positive", classes[0], "--score", "score", "--html", page)
    assert "\x1b" not in sortie
    html = BeautifulSoup(page.read_bytes(), "html.parser")
    assert all(classe in sortie and classe in html.main.text for classe in classes[:3])
    assert not html.find("b", string="x")


@pytest.mark.lent
def test_la_page_est_autonome_accessible_et_tient_sur_un_telephone(commande, navigateur, tmp_path):
    commande(EXEMPLE, "--cout-fn", 5, "--html", fichier := tmp_path / "evaluation/rapport.html")
    with navigateur.new_context(viewport={"width": 390, "height": 800}, offline=True) as contexte:
        page, demandes = contexte.new_page(), []
        page.on("request", lambda demande: demandes.append(demande.url))
        page.goto(fichier.as_uri())
        assert [url for url in demandes if not url.startswith("data:")] == [fichier.as_uri()]
        assert page.evaluate("[...document.images].filter(i => i.naturalWidth).length") == 4
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        fautes = Axe().run(page).response["violations"]
        assert [f["id"] for f in fautes if f["impact"] in ("serious", "critical")] == []


def test_un_notebook_recoit_les_tableaux_puis_les_courbes(monkeypatch):
    sorties = []
    monkeypatch.setattr("IPython.display.display", lambda *objets: sorties.extend(objets))
    rapport = evaluer(T, seuil=0.2)
    rapport._ipython_display_()
    assert rapport.matrice == evaluer(EXEMPLE, seuil=0.2).matrice
    assert "Intervalle à 95" in sorties[0]._repr_html_()
    assert "Courbe ROC, seuil 0,2" in repr(sorties[1])
    assert "Coût selon le seuil" in repr(sorties[2])


def test_le_terminal_ne_charge_ni_matplotlib_ni_scipy():
    options = ["-X", "importtime", "-m", "pedagogie", "evaluer", EXEMPLE]
    imports = subprocess.run([sys.executable, *options], capture_output=True, check=True).stderr
    assert b" pandas\n" in imports.replace(b"\r", b"")
    assert not re.search(rb"\| +(matplotlib|scipy|sklearn)\s", imports)
