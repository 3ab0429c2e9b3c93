"""Deux jours de travail dans un vrai JupyterLab, avec un arrêt du serveur et un déménagement."""

import shutil

import pytest
from jupyter_pilote import PATIENCE, JupyterPilote
from playwright.sync_api import expect

from pedagogie import entrainement

pytestmark = pytest.mark.lent
IMPORTS = "from pedagogie import bilan, entrainement, exercice"


def test_le_lendemain_l_entrainement_revient_sur_l_erreur_de_la_veille(navigateur, tmp_path):
    with JupyterPilote(navigateur) as veille:
        essais = [f'exercice("rappel-campagne").verifier(26 / {n})' for n in (41, 29)]
        veille.ouvrir([IMPORTS, *essais])
        shutil.copytree(veille.dossier / ".pedagogie", tmp_path / "memoire")
    with JupyterPilote(navigateur) as lendemain:
        shutil.copytree(tmp_path / "memoire", lendemain.dossier / ".pedagogie", dirs_exist_ok=True)
        page = lendemain.ouvrir([IMPORTS, 'entrainement("couts", graine=0)', 'bilan("cours")'])
        expect(page.get_by_text("Une colonne lue pour une ligne")).to_have_count(2)
        expect(page.get_by_role("link", name="chapitre 5")).to_be_visible()
        page.get_by_role("button", name="La solution").click()
        expect(page.locator(".pg-entrainement")).to_contain_text("Solution", timeout=PATIENCE)


def test_une_matrice_d_entrainement_se_remplit_au_clavier(jupyter):
    graine = next(g for g in range(50) if entrainement(2, graine=g).id.startswith("matrice/"))
    page = jupyter.ouvrir([IMPORTS, f"entrainement(2, graine={graine})", "1 + 1"])
    *debut, fin = (n for ligne in entrainement(2, graine=graine).valeur for n in ligne)
    page.locator(".pg-entrainement input").first.click()
    page.keyboard.type("".join(f"{n}\n" for n in debut), delay=60)
    expect(page.locator(".pg-verdict")).to_have_count(0)
    page.keyboard.type(f"{fin}\n", delay=60)
    expect(page.locator(".pg-verdict")).to_contain_text("Juste", timeout=PATIENCE)
    page.get_by_role("button", name="Autre question").click()
    expect(page.locator(".pg-verdict")).to_have_count(0, timeout=PATIENCE)
    expect(page.locator(".pg-entrainement input").first).to_have_value("")


def test_une_fonction_d_entrainement_se_tape_sur_plusieurs_lignes(jupyter):
    essai = 'exercice("programmer-le-taux").verifier(lambda reel, predit: print(1))'
    page = jupyter.ouvrir([IMPORTS, essai, "entrainement(1)"])
    zone = page.get_by_label("Votre code")
    zone.fill("")
    page.keyboard.type("def f():\nx = 1\nreturn x", delay=30)
    expect(zone).to_have_value("def f():\n    x = 1\n    return x")
