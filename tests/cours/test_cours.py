"""`pedagogie cours` : le dossier de travail, le serveur, et ce que l'étudiant voit."""

import json
import os
import signal
import socket
import sys
from http.client import HTTPConnection

import pytest
from jupyter_pilote import JupyterPilote, cours

from pedagogie._entrees.ressources import NOTEBOOKS
from pedagogie.commandes import principal
from pedagogie.cours import preparer
from pedagogie.cours.serveur import ACCUEIL


def cellules(notebook):
    return json.loads(notebook.read_bytes())["cells"]


def fichiers(dossier):
    return {chemin: chemin.read_bytes() for chemin in dossier.rglob("*") if chemin.is_file()}


def statut(adresse, chemin):
    connexion = HTTPConnection(adresse.netloc)
    try:
        connexion.request("GET", chemin)
        return connexion.getresponse().status
    finally:
        connexion.close()


def test_les_notebooks_sont_copies_sans_leurs_sorties(tmp_path):
    dossier = tmp_path / "mes cours" / "été"
    assert {ACCUEIL, "exemple_predictions.csv"} <= set(preparer(dossier))
    for source in NOTEBOOKS.glob("*.ipynb"):
        origine, copie = cellules(source), cellules(dossier / source.name)
        assert any(cellule.get("outputs") for cellule in origine)
        assert not any(c.get("outputs") or c.get("execution_count") for c in copie)
        assert [c["source"] for c in copie] == [c["source"] for c in origine]


def test_le_travail_reste_et_ce_qui_manque_revient(tmp_path):
    efface, *gardes = preparer(tmp_path)
    (tmp_path / efface).unlink()
    for nom in gardes:
        (tmp_path / nom).write_bytes(b"mon travail")
    assert preparer(tmp_path) == [efface]
    assert {(tmp_path / nom).read_bytes() for nom in gardes} == {b"mon travail"}


def test_un_port_pris_est_refuse(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as prise:
        assert principal(["cours", str(tmp_path), "--port", str(prise.getsockname()[1])]) == 1
    assert "déjà pris" in capsys.readouterr().err


def test_un_port_impossible_est_refuse(tmp_path, capsys):
    assert principal(["cours", str(tmp_path), "--port", "70000"]) == 1
    assert "n'existe pas" in capsys.readouterr().err


def test_un_fichier_ne_sert_pas_de_dossier(tmp_path, capsys):
    (tmp_path / "notes").touch()
    assert principal(["cours", str(tmp_path / "notes")]) == 1
    assert "Un fichier porte déjà ce nom" in capsys.readouterr().err


def test_le_serveur_reste_local_et_exige_son_jeton(tmp_path):
    with cours(cwd=tmp_path, env=os.environ | {"JUPYTER_TOKEN": ""}) as (_, adresse):
        assert (adresse.hostname, adresse.path) == ("127.0.0.1", f"/lab/tree/{ACCUEIL}")
        assert statut(adresse, f"/api/contents/{ACCUEIL}") == 403
        assert statut(adresse, f"/api/contents/{ACCUEIL}?{adresse.query}") == 200
    assert (tmp_path / "cours-pedagogie" / ACCUEIL).exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows n'envoie pas Ctrl-C à un seul processus")
def test_ctrl_c_ferme_le_cours_sans_question(tmp_path, capfd):
    with cours(tmp_path) as (processus, _):
        processus.send_signal(signal.SIGINT)
        assert "Le cours est fermé" in processus.stdout.read()
        assert processus.wait() == 0
    assert capfd.readouterr().err == ""


def test_le_jupyter_de_l_utilisateur_n_est_ni_suivi_ni_modifie(navigateur, tmp_path):
    siens = {
        "donnees/kernels/python3/kernel.json": {"argv": ["absent"], "display_name": "Le sien"},
        "config/jupyter_server_config.json": {"ServerApp": {"base_url": "/ailleurs/"}},
        "config/lab/user-settings/@jupyterlab/translation-extension/plugin.jupyterlab-settings": {
            "locale": "en"
        },
    }
    for nom, contenu in siens.items():
        (tmp_path / nom).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / nom).write_text(json.dumps(contenu), encoding="utf-8")
    avant = fichiers(tmp_path / "config")
    variables = {"JUPYTER_CONFIG_DIR": tmp_path / "config", "JUPYTER_PATH": tmp_path / "donnees"}
    environnement = os.environ | {nom: str(chemin) for nom, chemin in variables.items()}
    with JupyterPilote(navigateur, env=environnement) as jupyter:
        page = jupyter.ouvrir(["import sys; print(sys.prefix)"])
        assert page.inner_text(".jp-OutputArea-output").strip() == sys.prefix
        assert "Fichier" in page.inner_text("#jp-MainMenu")
        jupyter.commande("apputils:incr-font-size", key="code-font-size")
        assert list(jupyter.dossier.rglob("themes.jupyterlab-settings"))
    assert fichiers(tmp_path / "config") == avant


def test_le_cours_ne_demande_rien_au_reseau(jupyter):
    page = jupyter.ouvrir(NOTEBOOKS / ACCUEIL)
    locales = (f"http://{jupyter.adresse.netloc}/", "blob:", "data:")
    assert [url for url in jupyter.requetes if not url.startswith(locales)] == []
    # Le serveur relaierait ces demandes-là vers Internet.
    relais = ("/lab/api/news", "/lab/api/update", "/lab/api/extensions", "/lab/api/build")
    assert [url for url in jupyter.requetes if any(r in url for r in relais)] == []
    assert page.locator(".jp-Dialog, .Toastify__toast").count() == 0
