"""`pedagogie cours` : le serveur, et ce que l'étudiant voit."""

import json
import os
import re
import signal
import socket
import sys
import time
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from jupyter_pilote import PATIENCE, JupyterPilote, cours, notebook

from pedagogie._entrees.ressources import NOTEBOOKS
from pedagogie.commandes import principal
from pedagogie.cours.dossier import empreinte
from pedagogie.cours.serveur import ACCUEIL


def fichiers(dossier):
    return {chemin: chemin.read_bytes() for chemin in dossier.rglob("*") if chemin.is_file()}


def statut(adresse, chemin):
    connexion = HTTPConnection(adresse.netloc)
    try:
        connexion.request("GET", chemin)
        return connexion.getresponse().status
    finally:
        connexion.close()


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


def test_un_notebook_absent_ne_devient_pas_un_dossier(tmp_path, capsys):
    assert principal(["cours", str(tmp_path / "devoir.ipynb")]) == 1
    assert "introuvable" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.lent
def test_un_notebook_s_ouvre_la_ou_il_est(navigateur, tmp_path):
    sujet = tmp_path / "devoir n°1 #2.ipynb"
    sujet.write_bytes(notebook(["'le sujet'"]))
    with cours(sujet) as (_, adresse), navigateur.new_page() as page:
        page.goto(adresse.geturl(), timeout=PATIENCE)
        page.get_by_text("'le sujet'").wait_for(timeout=PATIENCE)
    assert [f for f in tmp_path.iterdir() if f.name[0] != "."] == [sujet]


@pytest.mark.lent
@pytest.mark.skipif(os.name == "nt", reason="les faux navigateurs sont des scripts sh")
@pytest.mark.parametrize("wsl", [False, True], ids=["snap", "wsl"])
def test_le_navigateur_recoit_une_page_privee_et_jamais_le_jeton(wsl, navigateur, tmp_path):
    maison, recu = tmp_path / "Élodie", tmp_path / "recu"
    maison.mkdir()
    noter = f'printf %s "$1" > {recu}~; mv {recu}~ {recu}'
    for nom, script in {"snap": noter, "explorer.exe": noter, "wslpath": 'echo "W:$2"'}.items():
        (tmp_path / nom).write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        (tmp_path / nom).chmod(0o755)
    env = {nom: valeur for nom, valeur in os.environ.items() if nom != "WSL_DISTRO_NAME"}
    env |= {"HOME": str(maison), "PATH": f"{tmp_path}:{env['PATH']}"}
    env |= {"WSL_DISTRO_NAME": "Debian", "BROWSER": "true"} if wsl else {"BROWSER": "snap"}
    with cours(tmp_path / "travail", navigateur=True, env=env) as (_, adresse):
        limite = time.monotonic() + PATIENCE / 1000
        while not recu.exists() and time.monotonic() < limite:
            time.sleep(0.05)
        argument = recu.read_text(encoding="utf-8")
        assert argument.startswith("W:" if wsl else "file:")
        assert adresse.query.removeprefix("token=") not in argument
        renvoi = Path(url2pathname(urlsplit(argument).path))
        assert renvoi.parent == maison and renvoi.name[0] != "."
        assert renvoi.stat().st_mode & 0o077 == 0
        with navigateur.new_page() as page:
            page.goto(renvoi.as_uri(), wait_until="commit")
            page.get_by_role("heading", name=re.compile("Bienvenue")).wait_for(timeout=PATIENCE)
    assert not renvoi.exists()


def test_le_serveur_reste_local_et_exige_son_jeton(tmp_path):
    with cours(cwd=tmp_path, env=os.environ | {"JUPYTER_TOKEN": ""}) as (_, adresse):
        assert (adresse.hostname, adresse.path) == ("127.0.0.1", f"/lab/tree/{ACCUEIL}")
        assert statut(adresse, f"/api/contents/{ACCUEIL}") == 403
        assert statut(adresse, f"/api/contents/{ACCUEIL}?{adresse.query}") == 200
    assert (tmp_path / "cours-pedagogie" / ACCUEIL).exists()


@pytest.mark.lent
@pytest.mark.skipif(os.name == "nt", reason="Windows n'envoie pas Ctrl-C à un seul processus")
def test_ctrl_c_ferme_le_cours_sans_question(tmp_path, capfd):
    with cours(tmp_path) as (processus, _):
        processus.send_signal(signal.SIGINT)
        assert "Le cours est fermé" in processus.stdout.read()
        assert processus.wait() == 0
    assert capfd.readouterr().err == ""


@pytest.mark.lent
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


@pytest.mark.lent
def test_le_cours_ne_demande_rien_au_reseau(jupyter):
    page = jupyter.ouvrir(NOTEBOOKS / ACCUEIL)
    locales = (f"http://{jupyter.adresse.netloc}/", "blob:", "data:")
    assert [url for url in jupyter.requetes if not url.startswith(locales)] == []
    # Le serveur relaierait ces demandes-là vers Internet.
    relais = ("/lab/api/news", "/lab/api/update", "/lab/api/extensions", "/lab/api/build")
    assert [url for url in jupyter.requetes if any(r in url for r in relais)] == []
    assert page.locator(".jp-Dialog, .Toastify__toast").count() == 0


@pytest.mark.lent
def test_un_chapitre_execute_puis_enregistre_reste_intact_et_sans_conflit(jupyter):
    """Ôter les widgets à l'enregistrement ne fait pas croire à un « Fichier modifié »."""
    chapitre = next(NOTEBOOKS.glob("01_*.ipynb"))
    page = jupyter.ouvrir(chapitre)
    for _ in range(3):
        page.locator(".pg-widget button").first.click()
        jupyter.commande("notebook:insert-cell-below")
        page.evaluate("void jupyterapp.commands.execute('docmanager:save')")
        jupyter.attendre("!panneau.context.model.dirty || document.querySelector('.jp-Dialog')")
        assert page.locator(".jp-Dialog").count() == 0
    enregistre = jupyter.fichier.read_bytes()
    assert b"pg-" in enregistre and b"widget-view" not in enregistre
    assert empreinte(chapitre.name, enregistre) == empreinte(chapitre.name, chapitre.read_bytes())
