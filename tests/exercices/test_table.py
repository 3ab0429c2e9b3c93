"""La table des réponses dit d'un nombre ce qu'en dit le correcteur, et un devoir la tait."""

import json
from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pedagogie import MatriceConfusion, Refus, exercice, question
from pedagogie.banque.tirages import MODELES, tirage
from pedagogie.exercices.reponses.nombres_tapes import lire_nombre
from pedagogie.exercices.seance import SEANCE, seance_a_part
from pedagogie.exercices.sortes.calcul import Calcul
from pedagogie.exercices.table import reunir

CALCULS = [q for id in MODELES if isinstance(q := tirage(id, 0), Calcul)]


@given(st.sampled_from(CALCULS), st.data(), st.integers(0, 5), st.sampled_from([1, 100, -1]))
def test_la_table_et_le_correcteur_s_accordent(q, hasard, decimales, echelle):
    valeurs = [*q.table.justes, *(ligne.valeur for ligne in q.table.erreurs)]
    x = round(echelle * hasard.draw(st.sampled_from(valeurs) | st.floats(0, 1)), decimales)
    cherche, verdict = reunir(q.table.chercher(lire_nombre(x))), q.juger(x)
    assert (cherche.etat, cherche.erreurs) == (verdict.etat, verdict.erreurs)
    assert verdict.html.endswith(cherche.html)


@pytest.mark.parametrize("id", ["rappel", "precision-sans-positif", "matrice"])
def test_une_table_est_du_json(id):
    table = json.loads(json.dumps(asdict(tirage(id, 0).table), allow_nan=False))
    assert table["erreurs"][0]["commentaire"]["erreur"]["id"]


def test_tout_float32_juste_est_accepte():
    for vp in range(1, 69):
        q = question("rappel", MatriceConfusion.binaire(vp=vp, fn=69 - vp, fp=7, vn=90))
        assert q.juger(np.float32(vp / 69)).etat == "juste"
        assert q.juger(np.float32(vp) / np.float32(69) * 100).etat == "juste"


@pytest.mark.parametrize(
    ("id", "reponse", "etat"),
    [
        ("case-des-medicaments", "9 patients", "juste"),
        ("case-des-medicaments", "9 dixièmes", "illisible"),
        ("case-des-medicaments", "9 ou 10", "illisible"),
        ("marge-du-depistage", "17,5 points", "juste"),
        ("marge-du-depistage", "1,96 × √(0,6 × 0,4 / 30)", "juste"),
        ("gains-du-demarchage", "–1 200 €", "juste"),
        ("marge-de-deux-points", "1 / 0,02^2", "juste"),
    ],
)
def test_un_texte_se_lit_avec_son_unite_et_ses_signes(id, reponse, etat):
    assert exercice(id).juger(reponse).etat == etat


@pytest.mark.parametrize(
    "code",
    [
        *(
            "ex.valeur",
            "exec(ex.code)",
            "ex.attendu",
            "ex.juger(1)",
            "ex.juger_json(1)",
            "ex.table",
        ),
        *("ex.pieges", "ex.corrige", "ex.cellule(True)", "ex.chiffres", "getattr(ex, 'formules')"),
    ],
)
def test_un_devoir_tait_la_solution_a_une_cellule(code, capsys):
    cellule = {"__name__": "__main__", "ex": (q := tirage("rappel", 0))}
    with seance_a_part():
        exec(code, cellule)
        SEANCE.devoir = True
        with pytest.raises(Refus, match="devoir"):
            exec(code, cellule)
        exec("ex.verifier(0.5); print(ex)", cellule)
        assert q.juger(q.valeur).etat == "juste"
    assert "enregistrée" in capsys.readouterr().out


def test_un_devoir_ne_commente_pas_plusieurs_nombres():
    with seance_a_part():
        SEANCE.devoir = True
        assert "borne" not in exercice("dix-neuf-sur-vingt").juger([0.7639, 0.9911]).message
