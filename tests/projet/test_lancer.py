"""lancer.py, sur un petit projet sans dépendance que pip installe sans réseau."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "fabrique"\nbackend-path = ["."]\n'
FABRIQUE = """
from pathlib import Path
from zipfile import ZipFile

def build_editable(dossier, *_, **__):
    with ZipFile(Path(dossier, "essai-1-py3-none-any.whl"), "w") as roue:
        for module in ("pedagogie", "pytest"):
            roue.writestr(f"{module}.py", Path("echo.txt").read_bytes())
        fiche = "Metadata-Version: 2.1\\nName: essai\\nVersion: 1"
        roue.writestr("essai-1.dist-info/METADATA", fiche)
        roue.writestr("essai-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        roue.writestr("essai-1.dist-info/RECORD", "")
    return "essai-1-py3-none-any.whl"
"""
ECHO = """
import os, random, sys
print(ascii([__spec__.name, os.getcwd(), *sys.argv[1:]]))
sys.exit(3)
"""


@pytest.fixture(scope="module")
def projet(tmp_path_factory):
    racine = tmp_path_factory.mktemp("lanceur") / "mon cours d'été"
    racine.mkdir()
    shutil.copy(Path(__file__).parents[2] / "lancer.py", racine)
    for nom, texte in {
        "pyproject.toml": PYPROJECT,
        "fabrique.py": FABRIQUE,
        "echo.txt": ECHO,
    }.items():
        (racine / nom).write_text(texte, encoding="utf-8")
    assert "Installation en cours" in lancer(racine, "cours").stderr
    return racine


def lancer(projet, *arguments, cwd=None):
    return subprocess.run(
        [sys.executable, projet / "lancer.py", *arguments],
        cwd=cwd or projet,
        env=os.environ | {"PIP_NO_INDEX": "1", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )


def test_sans_argument_l_aide_s_affiche(projet):
    assert "python lancer.py cours" in lancer(projet).stderr


def test_la_commande_recoit_ses_arguments_sans_nouvelle_installation(projet, tmp_path):
    (tmp_path / "random.py").write_text("raise SystemExit(9)", encoding="utf-8")
    fin = lancer(projet, "evaluer", "mes prédictions.csv", cwd=tmp_path)
    attendu = ascii(["pedagogie", str(tmp_path), "evaluer", "mes prédictions.csv"])
    assert (fin.returncode, fin.stdout.strip(), fin.stderr) == (3, attendu, "")


def test_les_tests_installent_leur_extra_et_partent_de_la_racine(projet, tmp_path):
    fin = lancer(projet, "tests", "-k", "arbre", cwd=tmp_path)
    assert "Installation en cours" in fin.stderr
    assert fin.stdout.strip() == ascii(["pytest", str(projet), "-k", "arbre"])


def test_une_installation_manquee_le_dit_et_se_reprend(projet):
    (projet / "pyproject.toml").write_text(PYPROJECT.replace("[]", '["absent"]'), encoding="utf-8")
    try:
        for fin in (lancer(projet, "cours"), lancer(projet, "cours")):
            assert (fin.returncode, fin.stdout) == (1, "")
            assert "L'installation a échoué" in fin.stderr
    finally:
        (projet / "pyproject.toml").write_text(PYPROJECT, encoding="utf-8")
    assert lancer(projet, "cours").returncode == 3


def test_un_dossier_deplace_refait_son_environnement(projet, tmp_path):
    copie = shutil.copytree(projet, tmp_path / "ailleurs", symlinks=True)
    fin = lancer(copie, "cours")
    assert fin.returncode == 3
    assert "Installation en cours" in fin.stderr
