"""Les outils des auteurs : exécuter un notebook, poser les espaces insécables."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from executer_notebooks import executer
from insecables import insecables
from jupyter_pilote import notebook


@pytest.mark.parametrize(
    "attendu",
    [
        "Il vaut~: 75~% de 1~000, dit «~`a % b`~»~!",
        "Soit $a : b$~; puis\n$$\na ; b\n$$",
        '<b style="color : red">Pourquoi~?</b> <code>a % b</code> ![une image](a.png)',
        "| a | b |\n| :-- | :-: |\n| 1~% | 2~% |",
        "- Exemple~:\n\n  ```python\n  a % b\n  ```\n\nFin~?",
    ],
)
def test_les_espaces_insecables_ne_touchent_que_la_prose(attendu):
    assert insecables(attendu.replace("~", " ")).replace("\u00a0", "~") == attendu


def test_deux_executions_donnent_les_memes_octets(tmp_path):
    chemin = tmp_path / "essai.ipynb"
    chemin.write_bytes(notebook(["import ipywidgets; ipywidgets.IntSlider(7)"]))
    assert executer(chemin) is None
    premiere = chemin.read_bytes()
    assert executer(chemin) is None
    assert chemin.read_bytes() == premiere
    [sortie] = json.loads(premiere)["cells"][0]["outputs"]
    assert sortie["data"] == {"text/plain": ["IntSlider(value=7)"]}


@pytest.mark.parametrize(
    "code", ["raise OSError(6 * 7)", "import warnings; warnings.warn(str(6 * 7))"]
)
def test_une_erreur_ou_un_avertissement_laisse_le_notebook_intact(code, tmp_path):
    chemin = tmp_path / "essai.ipynb"
    chemin.write_bytes(notebook([code]))
    assert ": 42" in executer(chemin)
    assert chemin.read_bytes() == notebook([code])


@pytest.mark.lent
@pytest.mark.parametrize(
    ("avant", "apres", "code"),
    [("", "", 0), ("3/4", "2/4", 1), ("<table", "<TABLE", 1)],
    ids=["intact", "texte", "html"],
)
def test_nbval_voit_une_sortie_qui_a_change(avant, apres, code, matrice_executee, tmp_path):
    chemin = tmp_path / "essai.ipynb"
    assert avant in matrice_executee
    chemin.write_bytes(matrice_executee.replace(avant, apres).encode())
    reglages = Path(__file__).parents[2] / "pyproject.toml"
    commande = [sys.executable, "-m", "pytest", "-c", reglages, "-p", "no:cacheprovider", chemin]
    assert subprocess.run(commande, capture_output=True).returncode == code


@pytest.fixture(scope="module")
def matrice_executee(tmp_path_factory):
    chemin = tmp_path_factory.mktemp("nbval") / "essai.ipynb"
    debut = "import pedagogie; m = pedagogie.MatriceConfusion.binaire(vp=3, fn=1, fp=1, vn=1)"
    chemin.write_bytes(notebook([debut, "m", "m.rappel"]))
    assert executer(chemin) is None
    return chemin.read_text(encoding="utf-8")
