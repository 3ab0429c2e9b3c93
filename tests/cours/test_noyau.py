"""Exécuter un notebook entier."""

import json
import os
import subprocess
import sys

import pytest
from jupyter_pilote import notebook

from pedagogie.cours.noyau import executer_carnet


def test_le_noyau_passe_les_erreurs_et_laisse_la_memoire_de_l_etudiant(tmp_path, monkeypatch):
    monkeypatch.delenv("PEDAGOGIE_SANS_MEMOIRE")
    lire = "import os; print(os.environ['PEDAGOGIE_SANS_MEMOIRE'], os.listdir())"
    carnet = json.loads(notebook(["1 / 0", lire]))
    (tmp_path / "voisin").touch()
    erreur, texte = (c["outputs"][0] for c in executer_carnet(carnet, tmp_path)["cells"])
    assert (erreur["ename"], texte["text"]) == ("ZeroDivisionError", "1 ['voisin']\n")
    assert carnet["cells"][0]["outputs"] == []


@pytest.mark.lent
@pytest.mark.parametrize("au_demarrage", [True, False])
def test_un_noyau_qui_meurt_se_dit_sans_pile_d_appels(au_demarrage, tmp_path):
    (tmp_path / "essai.ipynb").write_bytes(notebook(["import os; os._exit(1)"]))
    if au_demarrage:
        (tmp_path / "ipykernel_launcher.py").touch()
    code = """
import pathlib, pedagogie
from pedagogie.cours import carnet, noyau
try:
    noyau.executer_carnet(carnet.ouvrir_carnet(pathlib.Path("essai.ipynb")), pathlib.Path())
except pedagogie.Refus as refus:
    print(ascii(str(refus)))
"""
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    fin = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=env, capture_output=True)
    assert b"avant la fin du notebook" in fin.stdout and b"Traceback" not in fin.stderr
