"""Le cours sur les bibliothèques de Colab, installé par sa cellule, dans Notebook 6.

PEDAGOGIE_COLAB désigne un environnement fait d'après tests/aides/colab.txt, qui reste intact.
"""

import json
import os
import secrets
import subprocess
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from jupyter_pilote import PATIENCE, notebook

from pedagogie._entrees.ressources import NOTEBOOKS
from pedagogie.cours.carnet import ouvrir_carnet, texte
from pedagogie.cours.installation import cellule_d_installation
from pedagogie.cours.roue import roue

COLAB = os.environ.get("PEDAGOGIE_COLAB", "")
pytestmark = [
    pytest.mark.lent,
    pytest.mark.skipif(not COLAB, reason="PEDAGOGIE_COLAB manque : voyez docs/installation.md"),
]
EXECUTER = """
import sys, pathlib
from pedagogie.cours import carnet, noyau
execute = noyau.executer_carnet(carnet.ouvrir_carnet(pathlib.Path(sys.argv[1])), pathlib.Path())
carnet.ecrire_carnet(execute, pathlib.Path("execute.ipynb"))
"""


def sortie_de(*commande, **options):
    return subprocess.check_output(commande, encoding="utf-8", timeout=600, **options)


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Un Python qui voit les bibliothèques de Colab, mais installe à part."""
    dossier, colab = tmp_path_factory.mktemp("colab"), Path(COLAB).absolute()
    sortie_de(colab / "bin" / "python", "-m", "venv", "--without-pip", dossier)
    [paquets] = colab.glob("lib/*/site-packages")
    (dossier / paquets.relative_to(colab) / "colab.pth").write_bytes(bytes(paquets))
    return dossier / "bin" / "python"


@pytest.fixture(scope="module")
def cellule(tmp_path_factory):
    """Le code de la cellule d'installation, pour un site servi ici."""
    site, (nom, octets) = tmp_path_factory.mktemp("site"), roue()
    (site / nom).write_bytes(octets)
    guichet = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), guichet) as serveur:
        Thread(target=serveur.serve_forever).start()
        yield texte(cellule_d_installation(f"http://127.0.0.1:{serveur.server_port}"))
        serveur.shutdown()


@pytest.fixture(scope="module")
def notebook_6(python, tmp_path_factory):
    """Son dossier, et l'adresse de essai.ipynb."""
    dossier, jeton = tmp_path_factory.mktemp("notebook-6"), secrets.token_hex()
    noyau = dossier / "kernels" / "python3" / "kernel.json"
    noyau.parent.mkdir(parents=True)
    commande = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    noyau.write_text(json.dumps({"argv": commande, "display_name": "Colab", "language": "python"}))
    reglages = dict.fromkeys(["JUPYTER_PATH", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"], dossier)
    env = os.environ | reglages | {"JUPYTER_TOKEN": jeton}
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=18888"]
    ligne = [Path(COLAB, "bin", "jupyter-notebook").absolute(), *options]
    with subprocess.Popen(ligne, cwd=dossier, env=env) as serveur:
        try:
            while not list(dossier.glob("nbserver-*-open.html")):  # écrit après la fiche
                assert serveur.poll() is None
                time.sleep(0.1)
            fiche = json.loads(next(dossier.glob("nbserver-*.json")).read_bytes())
            yield dossier, f"{fiche['url']}notebooks/essai.ipynb?token={jeton}"
        finally:
            serveur.terminate()


def test_la_cellule_installe_sans_rien_remplacer_et_les_widgets_repondent(
    python, cellule, notebook_6, navigateur
):
    from playwright.sync_api import expect

    def paquets():
        return set(sortie_de(python, "-m", "pip", "list", "--format=freeze").split())

    avant, (dossier, adresse) = paquets(), notebook_6
    appels = ["widgets.predictions()", "widgets.prevalence()", "entrainement(1)"]
    debut = [cellule, "from pedagogie import entrainement, widgets"]
    (dossier / "essai.ipynb").write_bytes(notebook([*debut, *appels]))
    with navigateur.new_page() as page:
        page.set_default_timeout(PATIENCE)
        page.goto(adresse)
        page.wait_for_function("""window.Jupyter?.notebook?.kernel?.info_reply?.status
            && Jupyter.notebook.kernel.widget_manager""")
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        installation, _, predictions, prevalence, pratique = page.locator(
            ".code_cell .output"
        ).all()
        expect(installation).to_contain_text("Le cours est installé.", timeout=PATIENCE)

        expect(predictions).to_contain_text("4/6", timeout=PATIENCE)
        predictions.locator("tr", has_text="17").get_by_role("button").first.click()
        expect(predictions).to_contain_text("5/6", timeout=PATIENCE)

        for sortie, commande, touche in [
            (prevalence, prevalence.get_by_role("slider").first, "End"),
            (pratique, pratique.get_by_role("button", name="indice").first, "Enter"),
        ]:
            commande.wait_for()
            vue = sortie.text_content()
            commande.press(touche)
            expect(sortie).not_to_have_text(vue, timeout=PATIENCE)
        assert page.locator(".output_error, .output_stderr").count() == 0
    assert avant < paquets()
    assert not any(paquet.startswith("jupyterlab==") for paquet in paquets())


@pytest.mark.parametrize("source", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda f: f.stem)
def test_un_notebook_seul_s_execute_sans_erreur_ni_avertissement(source, python, cellule, tmp_path):
    sortie_de(python, "-c", cellule, cwd=tmp_path)
    sortie_de(python, "-c", EXECUTER, source, cwd=tmp_path)
    cellules = ouvrir_carnet(tmp_path / "execute.ipynb")["cells"]
    sorties = [sortie for cellule in cellules for sortie in cellule.get("outputs", [])]
    assert sorties
    assert [s for s in sorties if s["output_type"] == "error" or s.get("name") == "stderr"] == []
