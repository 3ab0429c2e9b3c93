"""La page de référence dit vrai."""

import doctest
from pathlib import Path

import pytest

from pedagogie import MatriceConfusion
from pedagogie.mesures import MESURES

PAGE = Path(__file__).parents[2] / "docs" / "reference.md"


def test_les_exemples_donnent_ce_qui_est_ecrit():
    bilan = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert bilan.attempted and not bilan.failed


@pytest.mark.parametrize("nom", MESURES)
def test_chaque_mesure_est_decrite(nom):
    [ligne] = [x for x in PAGE.read_text(encoding="utf-8").splitlines() if f"| `{nom}` |" in x]
    valeur = getattr(MatriceConfusion.binaire(vp=3, fn=1, fp=1, vn=1), nom)
    assert ("`Proportion`" in ligne) == hasattr(valeur, "intervalle")
    assert ligne.endswith("| oui |") == MESURES[nom].binaire
