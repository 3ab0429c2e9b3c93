"""Un problème et une formule, dans un vrai JupyterLab."""

import pytest
from playwright.sync_api import expect


@pytest.mark.lent
def test_un_probleme_se_relit_et_une_formule_se_compose(jupyter):
    page = jupyter.ouvrir(
        [
            'from pedagogie import *\ndevoir = Devoir("21000001", graine="g", table=1)',
            'devoir.exercice("duel-mesure")',
            'ex = devoir.exercice("duel-valeur")\nex.verifier(0.5)',
            r'question("libre", id="q", enonce=r"Montrez que $F_1 = \frac{2PR}{P+R}$.")',
            "devoir.recapitulatif()",
        ]
    )
    expect(page.get_by_text("1 réponse sur 3")).to_be_visible()
    situation = page.get_by_text("La direction demande").first
    expect(situation).to_be_hidden()
    page.get_by_text("Relire la situation").first.click()
    expect(situation).to_be_visible()
    expect(page.get_by_text("Vérifiez vos chiffres")).to_have_count(1)
    haut, bas = (page.locator(".pg mfrac > *").nth(i).bounding_box()["y"] for i in (0, 1))
    assert haut < bas
