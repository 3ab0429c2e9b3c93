"""Le dossier de travail suit le cours, et aucun travail n'y est écrasé."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from jupyter_pilote import notebook

from pedagogie._entrees.ressources import NOTEBOOKS
from pedagogie.commandes import principal
from pedagogie.cours import dossier as module
from pedagogie.cours import preparer, serveur
from pedagogie.cours.dossier import REGISTRE, Suivi
from pedagogie.cours.fichiers import ecrire

CHAPITRE, EXEMPLE = "01_essai.ipynb", "exemple_predictions.csv"
PUBLIE = Path(__file__).with_name("accueil-version-1.json")  # tel que le copiait la version 1


@pytest.fixture
def publier(tmp_path_factory, monkeypatch):
    """Remplace le cours par un seul chapitre, fait des cellules qu'on lui donne."""
    source = tmp_path_factory.mktemp("cours")
    monkeypatch.setattr(module, "NOTEBOOKS", source)
    return lambda *cellules, nom=CHAPITRE: (source / nom).write_bytes(notebook(cellules))


def cellules(fichier):
    return json.loads(fichier.read_bytes())["cells"]


def sources(fichier):
    return [cellule["source"] for cellule in cellules(fichier)]


def test_les_notebooks_sont_copies_sans_leurs_sorties_ni_ceux_de_l_amphi(tmp_path):
    dossier = tmp_path / "mes cours" / "été"
    assert preparer(dossier)[EXEMPLE] is Suivi.AJOUTE
    assert {f.name for f in dossier.rglob("*.ipynb")} == {f.name for f in NOTEBOOKS.glob("*.ipynb")}
    for source in NOTEBOOKS.glob("*.ipynb"):
        assert not any(c.get("outputs") for c in cellules(dossier / source.name))
        assert sources(dossier / source.name) == sources(source)
    assert preparer(dossier) == {}


def test_un_chapitre_seulement_execute_est_remplace_meme_dans_un_dossier_deplace(publier, tmp_path):
    publier("a = 1\nb = 2")
    preparer(tmp_path / "ici")
    execute = json.loads(notebook([["a = 1\n", "b = 2"], ""]))
    execute["cells"][0] |= {"execution_count": 1, "id": "autre", "metadata": {"trusted": True}}
    (tmp_path / "ici" / CHAPITRE).write_text(json.dumps(execute))
    dossier = (tmp_path / "ici").rename(tmp_path / "ailleurs")
    assert preparer(dossier) == {}
    assert cellules(dossier / CHAPITRE)[0]["execution_count"] == 1
    for version in ("a = 2", "a = 3"):
        publier(version)
        assert preparer(dossier) == {CHAPITRE: Suivi.REMPLACE}
        assert sources(dossier / CHAPITRE) == [version]


@pytest.mark.parametrize("travail", [["r = 4"], ["r = ...", "# ma note"], []])
def test_un_travail_reste_et_le_lancement_dit_comment_avoir_la_suite(travail, publier, tmp_path):
    publier("r = ...")
    preparer(tmp_path)
    (tmp_path / CHAPITRE).write_bytes(notebook(travail))
    assert list(serveur._nouvelles(tmp_path)) == []
    publier("r = ...  # mieux dit")
    for _ in range(2):
        [message] = serveur._nouvelles(tmp_path)
        assert CHAPITRE in message and "nouvelle version" in message and "renommez" in message
    assert (tmp_path / CHAPITRE).read_bytes() == notebook(travail)
    (tmp_path / CHAPITRE).rename(tmp_path / "le mien.ipynb")
    assert preparer(tmp_path) == {CHAPITRE: Suivi.AJOUTE}
    assert preparer(tmp_path) == {}


@pytest.mark.parametrize(("reponse", "suivi"), [("...", Suivi.REMPLACE), ("4", Suivi.EN_RETARD)])
def test_un_dossier_de_la_premiere_version_est_reconnu(reponse, suivi, publier, tmp_path):
    publier("la suite", nom=serveur.ACCUEIL)
    ancien = PUBLIE.read_bytes().replace(b"reponse = ...", f"reponse = {reponse}".encode())
    (tmp_path / serveur.ACCUEIL).write_bytes(ancien)
    assert preparer(tmp_path)[serveur.ACCUEIL] is suivi
    assert ((tmp_path / serveur.ACCUEIL).read_bytes() == ancien) == (suivi is Suivi.EN_RETARD)


@pytest.mark.parametrize("registre", [b"", b"\xff", b"[]", b'{"version": 2, "fichiers": {}}'])
def test_un_registre_illisible_ne_fait_rien_ecraser(registre, publier, tmp_path):
    publier("r = ...")
    preparer(tmp_path)
    (tmp_path / CHAPITRE).write_bytes(notebook(["r = 4"]))
    (tmp_path / REGISTRE).write_bytes(registre)
    preparer(tmp_path)
    assert sources(tmp_path / CHAPITRE) == ["r = 4"]


@pytest.mark.parametrize("nom", [CHAPITRE, EXEMPLE])
def test_un_fichier_tronque_est_mis_de_cote_puis_refait(nom, publier, tmp_path):
    publier("r = ...")
    preparer(tmp_path)
    entier = (tmp_path / nom).read_bytes()
    for n, longueur in enumerate([10, 0], start=1):
        (tmp_path / nom).write_bytes(entier[:longueur])
        assert preparer(tmp_path) == {nom: Suivi.REPARE}
        assert (tmp_path / nom).read_bytes() == entier
        assert (tmp_path / f"{nom}.illisible-{n}").read_bytes() == entier[:longueur]


def test_un_enregistrement_interrompu_est_laisse_a_jupyter(publier, tmp_path):
    publier("r = ...")
    preparer(tmp_path)
    (tmp_path / f".~{CHAPITRE}").write_bytes(notebook(["r = 4"]))
    (tmp_path / CHAPITRE).write_bytes(b"")
    assert preparer(tmp_path) == {}
    assert (tmp_path / CHAPITRE).read_bytes() == b""


@pytest.mark.skipif(os.name == "nt", reason="Windows ne plafonne pas la taille d'un fichier")
def test_une_ecriture_qui_echoue_ne_laisse_pas_de_demi_fichier(tmp_path):
    code = """
import resource
from pedagogie.commandes import principal
resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
raise SystemExit(principal(["cours", "."]))
"""
    (tmp_path / serveur.ACCUEIL).write_bytes(PUBLIE.read_bytes())
    fin = subprocess.run([sys.executable, "-B", "-c", code], cwd=tmp_path, capture_output=True)
    assert fin.returncode == 1 and b".ipynb" in fin.stderr and b"Traceback" not in fin.stderr
    assert {f.read_bytes() for f in tmp_path.iterdir()} == {PUBLIE.read_bytes()}


def test_un_disque_plein_se_dit_en_francais(tmp_path, monkeypatch, capsys):
    def plein(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "replace", plein)
    assert principal(["cours", str(tmp_path)]) == 1
    message = capsys.readouterr().err
    assert "Le disque est plein" in message and serveur.ACCUEIL in message


@pytest.mark.skipif(os.name == "nt", reason="les droits et les liens sont ceux d'Unix")
def test_un_fichier_reecrit_garde_ses_droits_et_ses_liens(tmp_path):
    notes, lien = tmp_path / "notes", tmp_path / "lien"
    notes.touch(mode=0o600)
    lien.symlink_to(notes)
    ecrire(lien, "é")
    assert (notes.read_bytes(), notes.stat().st_mode & 0o777) == ("é".encode(), 0o600)
    assert lien.is_symlink()
