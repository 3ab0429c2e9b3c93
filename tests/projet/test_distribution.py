"""Ce que reçoit l'utilisateur : la roue, l'environnement conda et les fichiers du dépôt."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

RACINE = Path(__file__).resolve().parents[2]
PROJET = tomllib.loads((RACINE / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def test_conda_installe_les_memes_dependances():
    texte = (RACINE / "environment.yml").read_text(encoding="utf-8")
    lignes = re.findall(r"- (\S+)", texte.partition("\ndependencies:")[2])
    # matplotlib-base est matplotlib sans Qt.
    conda = {ligne.replace("matplotlib-base", "matplotlib") for ligne in lignes}
    attendues = {*PROJET["dependencies"], f"python{PROJET['requires-python']}"}
    assert conda - {"pip", "pip:", "--editable"} == attendues


def test_chaque_dependance_est_bornee():
    toutes = [PROJET["dependencies"], *PROJET["optional-dependencies"].values()]
    tierces = [d for groupe in toutes for d in groupe if not d.startswith("pedagogie[")]
    assert [d for d in tierces if not re.search(r">=[\d.]+,<[\d.]+", d)] == []


def test_la_roue_emporte_les_notebooks_les_donnees_et_les_gabarits(tmp_path):
    [roue] = WheelBuilder(str(RACINE)).build(directory=str(tmp_path), versions=["standard"])
    with ZipFile(roue) as archive:
        archive.extractall(tmp_path)
        noms = set(archive.namelist())
    for motif in ("notebooks/*.ipynb", "data/*.*", "pedagogie/**/*.html", "pedagogie/**/*.js*"):
        sources = [f.relative_to(RACINE).as_posix() for f in RACINE.glob(motif)]
        assert sources
        assert {f"pedagogie/{source.removeprefix('pedagogie/')}" for source in sources} <= noms
    essai = """
from pathlib import Path
from pedagogie import cours, donnees, ressources
assert ressources.DONNEES == Path("pedagogie/data").resolve()
assert len(donnees.credit()) == 1000 and "Produit-A" in donnees.medicaments()._repr_html_()
print(*cours.preparer(Path("travail")))
"""
    copies = subprocess.check_output([sys.executable, "-c", essai], cwd=tmp_path, text=True)
    assert {notebook.name for notebook in RACINE.glob("notebooks/*.ipynb")} < set(copies.split())


@pytest.mark.skipif(
    not (shutil.which("git") and (RACINE / ".git").exists()), reason="ce n'est pas un clone git"
)
def test_aucun_fichier_ne_porte_un_chemin_de_la_machine():
    dossiers = "|".join(
        re.escape(d.as_posix()) for d in (RACINE, Path.home(), Path(sys.prefix) / "lib")
    )
    # Le dépôt a pu être écrit ailleurs qu'ici : on cherche aussi ce que laisse toute machine.
    traces = r"/(home|Users)/\w+/|python3\.\d+/site-packages/|ipykernel_\d+|pytest-of-\w"
    chemin = re.compile(rf"(?<![\w.])({dossiers})/|{traces}".encode())
    suivis = subprocess.check_output(["git", "ls-files", "-z"], cwd=RACINE, encoding="utf-8")
    fichiers = [f for nom in suivis.split("\0") if (f := RACINE / nom).is_file()]
    assert fichiers
    assert {f.name: vu[0] for f in fichiers if (vu := chemin.search(f.read_bytes()))} == {}
