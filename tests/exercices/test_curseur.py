"""L'exercice où l'étudiant branche son propre curseur, et les façons de le manquer."""

import pytest

from pedagogie import exercice

Q = exercice("brancher-un-curseur")


def juger(avant="", apres=""):
    """Le verdict de la solution, une fois `avant` remplacé par `apres`."""
    assert avant in Q.code
    espace = {"display": lambda _: None}
    exec(Q.code.replace(avant, apres), espace)
    return Q.juger(espace["reponse"]), espace["curseur"]


def test_le_correcteur_remet_le_curseur_en_place():
    verdict, curseur = juger()
    assert (verdict.etat, curseur.value) == ("juste", 0)


@pytest.mark.parametrize(
    ("avant", "apres", "etat", "conseil"),
    [
        ('curseur.observe(actualiser, names="value")', "", "faux", "ne change pas"),
        ("observe(actualiser,", "observe(actualiser(None),", "faux", "sans parenthèses"),
        ("actualiser(changement)", "actualiser()", "faux", "paramètre changement"),
        ("6 * curseur.value", "6 * curseur", "faux", "curseur.value"),
        ("6 * curseur.value + 11 * 5", "...", "faux", "attend un nombre"),
        (" + 11 * 5", "", "faux", "que les faux négatifs"),
        ("max=100", "max=20", "faux", "min et max"),
        ("display(reponse)", "reponse = display(reponse)", "illisible", "VBox"),
    ],
)
def test_un_montage_fautif_recoit_son_conseil(avant, apres, etat, conseil):
    verdict, _ = juger(avant, apres)
    assert verdict.etat == etat
    assert conseil in verdict.message
