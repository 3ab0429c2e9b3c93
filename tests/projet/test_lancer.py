"""lancer.py, sur un petit projet sans dépendance que pip installe sans réseau."""

import os
import shlex
import shutil
import subprocess
import sys
from ast import literal_eval
from contextlib import suppress
from pathlib import Path

import pytest

ENVIRONNEMENT = os.environ | {"PIP_NO_INDEX": "1", "PYTHONUTF8": "1"}
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "fabrique"\nbackend-path = ["."]\n'
FABRIQUE = """
from pathlib import Path
from zipfile import ZipFile

def build_editable(dossier, *_, **__):
    with ZipFile(Path(dossier, "essai-1-py3-none-any.whl"), "w") as roue:
        roue.writestr("pytest.py", Path("pedagogie/__main__.py").read_bytes())
        roue.writestr("_pedagogie.pth", "")  # sans effet, comme celui que cache iCloud
        fiche = "Metadata-Version: 2.1\\nName: essai\\nVersion: 1"
        roue.writestr("essai-1.dist-info/METADATA", fiche)
        roue.writestr("essai-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        roue.writestr("essai-1.dist-info/RECORD", "")
    return "essai-1-py3-none-any.whl"
"""
ECHO = """
import os, random, sys
print(ascii([__spec__.name, os.getcwd(), *sys.argv[1:]]))
if sys.argv[1:] == ["nom"]:
    print(os.environ["PEDAGOGIE_COMMANDE"])
sys.exit(3)
"""


@pytest.fixture(scope="module")
def projet(tmp_path_factory):
    racine = tmp_path_factory.mktemp("lanceur") / "mon cours d'été"
    (racine / "pedagogie").mkdir(parents=True)
    shutil.copy(Path(__file__).parents[2] / "lancer.py", racine)
    for nom, texte in {
        "pyproject.toml": PYPROJECT,
        "fabrique.py": FABRIQUE,
        "pedagogie/__init__.py": "",
        "pedagogie/__main__.py": ECHO,
    }.items():
        (racine / nom).write_text(texte, encoding="utf-8")
    [ligne] = lancer(racine, "cours").stderr.splitlines()  # pip ne parle qu'à son journal
    assert "Installation en cours" in ligne
    return racine


def lancer(projet, *arguments, cwd=None):
    return subprocess.run(
        [sys.executable, projet / "lancer.py", *arguments],
        cwd=cwd or projet,
        env=ENVIRONNEMENT,
        capture_output=True,
        encoding="utf-8",
    )


def test_sans_argument_l_aide_s_affiche(projet):
    assert "python lancer.py cours" in lancer(projet).stderr


def test_la_commande_recoit_ses_arguments_sans_nouvelle_installation(projet, tmp_path):
    (tmp_path / "random.py").write_text("raise SystemExit(9)", encoding="utf-8")
    fin = lancer(projet, "evaluer", "mes prédictions.csv", cwd=tmp_path)
    attendu = ascii(["pedagogie.__main__", str(tmp_path), "evaluer", "mes prédictions.csv"])
    assert (fin.returncode, fin.stdout.strip(), fin.stderr) == (3, attendu, "")


def test_le_cours_s_importe_sans_aucun_fichier_pth(projet, tmp_path):
    """macOS ignore ceux qu'iCloud cache. Un noyau, qui ne passe pas par le lanceur, doit suivre."""
    python = projet / ".lanceur" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    code = "import site; site.addpackage = lambda *_: None; site.main(); import pedagogie as p"
    commande = [python, "-S", "-c", f"{code}; print(ascii(p.__file__))"]
    fichier = literal_eval(subprocess.check_output(commande, cwd=tmp_path, text=True))
    assert Path(fichier) == projet / "pedagogie" / "__init__.py"


@pytest.mark.skipif(os.name == "nt", reason="Windows cite autrement")
def test_les_messages_peuvent_citer_la_commande_tapee(projet):
    python, script = shlex.split(lancer(projet, "nom").stdout.splitlines()[-1])
    assert (shutil.which(python), script) == (sys.executable, str(projet / "lancer.py"))


@pytest.mark.lent
def test_les_tests_installent_leur_extra_et_partent_de_la_racine(projet, tmp_path):
    fin = lancer(projet, "tests", "-k", "arbre", cwd=tmp_path)
    assert "Installation en cours" in fin.stderr
    module, dossier, *options = literal_eval(fin.stdout)
    assert (module, dossier, options[-2:]) == ("pytest", str(projet), ["-k", "arbre"])
    assert "--dist=loadfile" in options


@pytest.mark.lent
def test_une_installation_manquee_le_dit_et_se_reprend(projet):
    (projet / "pyproject.toml").write_text(PYPROJECT.replace("[]", '["absent"]'), encoding="utf-8")
    try:
        for fin in (lancer(projet, "cours"), lancer(projet, "cours")):
            assert (fin.returncode, fin.stdout) == (1, "")
            assert "L'installation a échoué. Vérifiez la connexion" in fin.stderr
            assert "ERROR" not in fin.stderr
            assert b"absent" in Path(fin.stderr.rpartition(" : ")[2].strip()).read_bytes()
    finally:
        (projet / "pyproject.toml").write_text(PYPROJECT, encoding="utf-8")
    assert lancer(projet, "cours").returncode == 3


@pytest.mark.lent
@pytest.mark.skipif(os.name == "nt", reason="il faut un pseudo-terminal")
def test_un_dossier_deplace_se_reinstalle_en_disant_ou_il_en_est(projet, tmp_path):
    copie = shutil.copytree(projet, tmp_path / "ailleurs", symlinks=True)
    ecran, terminal = os.openpty()
    commande, vu = [sys.executable, copie / "lancer.py", "cours"], b""
    with subprocess.Popen(commande, env=ENVIRONNEMENT, stderr=terminal) as processus:
        os.close(terminal)
        with suppress(OSError), os.fdopen(ecran, "rb") as flux:  # Linux signale ainsi la fin
            while morceau := flux.read1():
                vu += morceau
    assert processus.returncode == 3
    assert "\rÉtape 1 sur 3" in vu.decode() and vu.count(b"\n") == 1
