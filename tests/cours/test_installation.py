"""La cellule d'installation, là où elle n'a rien à installer ou n'y parvient pas."""

import subprocess
import sys
from importlib import util
from unittest.mock import Mock

import nbformat
import pytest

from pedagogie import Refus
from pedagogie.cours.carnet import cellule_de_code, texte
from pedagogie.cours.installation import cellule_d_installation, est_l_installation, lire_adresse

CELLULE = cellule_d_installation("https://exemple.invalid/cours")


@pytest.mark.parametrize(
    "adresse",
    ["https://exemple.invalid/l'été", " https://exemple.invalid/l%27%C3%A9t%C3%A9/index.html\n"],
)
def test_une_adresse_designe_le_dossier_du_site(adresse):
    assert lire_adresse(adresse) == "https://exemple.invalid/l%27%C3%A9t%C3%A9/"


@pytest.mark.parametrize(
    "adresse",
    ["", "exemple.invalid", "C:\\site", "https://a:b@exemple.invalid", "http://a/?b", "http://[a"],
)
def test_ce_qui_n_est_pas_l_adresse_d_un_site_est_refuse(adresse):
    with pytest.raises(Refus, match="adresse d'un site"):
        cellule_d_installation(adresse)


def test_la_cellule_est_valide_et_se_reconnait_sans_ses_metadonnees():
    nbformat.validate(nbformat.v4.new_notebook(cells=[nbformat.from_dict(CELLULE)]))
    assert est_l_installation({"cell_type": "code", "source": texte(CELLULE).splitlines(True)})
    assert not est_l_installation(cellule_de_code("installation", "1 + 1", "installation"))


def test_la_ou_le_cours_est_installe_elle_ne_fait_qu_activer_les_widgets(monkeypatch, capsys):
    colab, programme = Mock(), Mock()
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    monkeypatch.setattr(subprocess, "run", programme)
    exec(texte(CELLULE), {})
    colab.enable_custom_widget_manager.assert_called_once_with()
    assert not programme.called and capsys.readouterr() == ("", "")


def test_un_echec_dit_quoi_faire(monkeypatch):
    monkeypatch.setattr(util, "find_spec", lambda _: None)
    monkeypatch.setattr(subprocess, "run", Mock(return_value=Mock(returncode=1, stderr="404")))
    with pytest.raises(OSError, match=r"(?s)relancez cette cellule.*404"):
        exec(texte(CELLULE), {})
