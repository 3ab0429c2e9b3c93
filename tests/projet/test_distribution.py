"""Ce que reçoit l'utilisateur : la roue, l'environnement conda et les fichiers du dépôt."""

import ast
import io
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import PathDistribution, packages_distributions
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from pedagogie.cours.carnet import cellules, lire_carnet
from pedagogie.cours.roue import roue

RACINE = Path(__file__).resolve().parents[2]
PROJET = tomllib.loads((RACINE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXPORTS = "pedagogie/enseignant/exports"
EXTRAS = PROJET["optional-dependencies"]


def test_conda_installe_les_memes_dependances():
    texte = (RACINE / "environment.yml").read_text(encoding="utf-8")
    lignes = re.findall(r"- (\S+)", texte.partition("\ndependencies:")[2])
    # matplotlib-base est matplotlib sans Qt.
    conda = {ligne.replace("matplotlib-base", "matplotlib") for ligne in lignes}
    attendues = {*PROJET["dependencies"], f"python{PROJET['requires-python']}"}
    assert conda - {"pip", "pip:", "--editable"} == attendues


def test_chaque_dependance_est_bornee():
    toutes = [PROJET["dependencies"], *EXTRAS.values()]
    tierces = [d for groupe in toutes for d in groupe if not d.startswith("pedagogie[")]
    assert [d for d in tierces if not re.search(r">=[\d.]+,<[\d.]+", d)] == []


def importes(fichiers):
    """Les modules qu'importent ces fichiers, hors Python et hors projet."""
    noms = set()
    for fichier in fichiers:
        code = fichier.read_bytes()
        if fichier.suffix == ".ipynb":
            code = "\n".join(cellule.source for cellule in cellules(lire_carnet(code)))
        for noeud in ast.walk(ast.parse(code)):
            match noeud:
                case ast.Import(names=alias):
                    noms |= {a.name for a in alias}
                case ast.ImportFrom(module=nom, level=0):
                    noms.add(nom)
                case ast.Call(ast.Name("importer" | "emprunter"), [ast.Constant(nom), *_]):
                    noms.add(nom)
    locaux = ("tests/aides/*.py", "outils/*.py", "benchmarks/*.py", "pedagogie")
    connus = {f.stem for motif in locaux for f in RACINE.glob(motif)} | sys.stdlib_module_names
    return {nom.partition(".")[0] for nom in noms} - connus


@pytest.mark.parametrize(
    ("motifs", "extras"),
    [
        (["notebooks/*.ipynb", "notebooks/amphi/*.ipynb", "pedagogie/**/*.py"], []),
        ([f"{EXPORTS}/**/*.py"], ["export"]),
        (["tests/**/*.py", "outils/*.py"], ["export", "test"]),
        (["benchmarks/*.py"], ["export", "test", "bancs"]),
    ],
    ids=["cours", "exports", "tests", "bancs"],
)
def test_tout_ce_qui_s_importe_est_declare(motifs, extras, fournisseurs):
    exigences = PROJET["dependencies"] + [e for x in extras for e in EXTRAS[x]]
    declares = {canonicalize_name(Requirement(exigence).name) for exigence in exigences}
    fichiers = [fichier for motif in motifs for fichier in RACINE.glob(motif)]
    modules = importes(f for f in fichiers if extras or not f.is_relative_to(RACINE / EXPORTS))
    assert modules
    assert {
        module
        for module in modules
        if declares.isdisjoint(map(canonicalize_name, fournisseurs.get(module, [module])))
    } == set()


@pytest.fixture(scope="module")
def fournisseurs():
    return packages_distributions()


def test_aucune_borne_n_ecarte_une_bibliotheque_de_colab():
    lignes = (RACINE / "tests" / "aides" / "colab.txt").read_text(encoding="utf-8").splitlines()
    colab = dict(ligne.split("==") for ligne in lignes if not ligne.startswith("#"))
    communes = [e for e in map(Requirement, PROJET["dependencies"]) if e.name in colab]
    assert communes
    assert [e for e in communes if colab[e.name] not in e.specifier] == []


def exigences_de(paquet, extra):
    toutes = map(Requirement, paquet.requires)
    retenues = [e for e in toutes if not e.marker or e.marker.evaluate({"extra": extra})]
    return {(canonicalize_name(e.name), e.specifier) for e in retenues}


def test_la_roue_du_site_est_celle_de_pip_et_se_refait_hors_du_depot(tmp_path):
    [officielle] = WheelBuilder(str(RACINE)).build(directory=str(tmp_path), versions=["standard"])
    nom, octets = roue()
    with zipfile.ZipFile(officielle) as archive, zipfile.ZipFile(io.BytesIO(octets)) as refaite:
        noms = set(archive.namelist())
        assert (nom, set(refaite.namelist())) == (Path(officielle).name, noms)
        fiche = next(nom for nom in noms if nom.endswith("/METADATA")).removesuffix("METADATA")
        de_pip, du_site = (PathDistribution(zipfile.Path(z, fiche)) for z in (archive, refaite))
        assert du_site.entry_points["pedagogie"].value == de_pip.entry_points["pedagogie"].value
        assert exigences_de(du_site, "export") == exigences_de(de_pip, "export") != set()
        refaite.extractall(tmp_path)
    motifs = ("notebooks/*.ipynb", "notebooks/amphi/*.ipynb", "data/*.*", "pedagogie/**/*.html")
    sources = [f.relative_to(RACINE).as_posix() for motif in motifs for f in RACINE.glob(motif)]
    assert {f"pedagogie/{source.removeprefix('pedagogie/')}" for source in sources} <= noms
    essai = """
from pathlib import Path
from pedagogie import cours, donnees
from pedagogie._entrees import ressources
from pedagogie.cours.roue import roue
assert ressources.DONNEES == Path("pedagogie/data").resolve()
assert len(donnees.credit()) == 1000 and "Produit-A" in donnees.medicaments()._repr_html_()
Path("encore.whl").write_bytes(roue()[1])
print(*cours.preparer(Path("travail")))
"""
    copies = subprocess.check_output([sys.executable, "-c", essai], cwd=tmp_path, text=True)
    assert {notebook.name for notebook in RACINE.glob("notebooks/*.ipynb")} < set(copies.split())
    assert (tmp_path / "encore.whl").read_bytes() == octets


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
