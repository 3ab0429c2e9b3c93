"""Le correcteur accepte toute écriture juste, nomme les erreurs, et ne lève jamais."""

import json
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from pedagogie import MatriceConfusion, MatriceCouts, Refus, donnees, question
from pedagogie.banque.catalogue import du_chapitre
from pedagogie.banque.tirages import MODELES, tirage
from pedagogie.mesures import MESURES

M = MatriceConfusion.binaire(vp=26, fn=3, fp=15, vn=56)
COUTS = MatriceCouts.binaire(fp=3, fn=1)
RAPPEL = question("rappel", M)


@pytest.mark.parametrize(
    ("nom", "reponse", "erreur", "mot"),
    [
        ("rappel", 26 / 41, "ligne-ou-colonne", "26/41"),
        ("rappel", 56 / 71, "mauvaise-classe-positive", "spécificité"),
        ("rappel", 3 / 29, "complement", "taux de faux négatifs"),
        ("rappel", 82 / 100, "taux-global", "taux de succès"),
        ("rappel", 26 / 100, "divise-par-le-total", "26/100"),
        ("rappel", 26 / 82, "divise-par-les-succes", "26/82"),
        ("rappel", 29 / 26, "rapport-renverse", "à l'envers"),
        ("rappel", 41 / 29, "deux-totaux", "41/29"),
        ("rappel", 26 / 26 + 3, "parentheses", "parenthèses"),
        ("precision", 82 / 100, "precision-au-sens-courant", "taux de succès"),
        ("precision", 26 / 29, "ligne-ou-colonne", "rappel"),
        ("precision", 0.6, "arrondi-grossier", "arrondi"),
        ("specificite", 56 / 59, "specificite-ou-vpn", "taux de vrais négatifs"),
        ("specificite", 15 / 71, "complement", "taux de faux positifs"),
        ("valeur_predictive_negative", 56 / 71, "specificite-ou-vpn", "taux de vrais négatifs"),
        ("fp", 3, "fp-fn-echanges", "faux négatifs"),
        ("taux_de_succes", 18 / 100, "complement", "échecs"),
        ("taux_de_succes", 0.8426, "moyenne-des-taux", "moyenne"),
        ("f1", 0.7653, "moyenne-arithmetique", "arithmétique"),
        ("matrice", [[26, 15], [3, 56]], "transposee", "transposée"),
        ("matrice", [[56, 15], [3, 26]], "ordre-scikit-learn", "scikit-learn"),
        ("cout", 24, "couts-echanges", "échangés"),
        ("cout", 18, "erreurs-non-ponderees", "comptez"),
        ("cout", 0.48, "cout-moyen-ou-total", "moyen"),
    ],
)
def test_l_erreur_est_nommee_sans_donner_la_reponse(nom, reponse, erreur, mot):
    q = question(nom, M, COUTS)
    verdict = q.juger(reponse)
    assert (verdict.etat, verdict.erreur) == ("faux", erreur)
    assert mot in verdict.message
    assert getattr(q.valeur, "fraction", q.ecrire(q.valeur)) not in verdict.message.split()


@pytest.mark.parametrize(
    "reponse",
    [
        *(26 / 29, Fraction(26, 29), Decimal("0.897"), 0.897, 0.896, 0.9, 0.89, 89.7, 90, M.rappel),
        *(np.float32(26 / 29), np.float64(0.897), np.array(26 / 29), pd.Series([26 / 29])),
        *("26/29", "0,897", "89,7 %", "89,7\u00a0%", "89,7\u202f%", "89.66%", " 26 / (26 + 3) "),
        *("26/29 = 89,7 %", "26 sur 29", 1 - 3 / 29, (0, 897)),
    ],
    ids=repr,
)
def test_toute_ecriture_juste_est_acceptee(reponse):
    assert RAPPEL.juger(reponse).etat == "juste"


def test_la_virgule_sans_guillemets_est_acceptee_avec_un_rappel():
    verdict = RAPPEL.juger(0, 897)
    assert verdict.etat == "juste"
    assert "point" in verdict.message


@pytest.mark.parametrize("reponse", [0.88, 0.898, 0.91, 1, 0, -0.897, "0,897 %", "non défini"])
def test_une_valeur_voisine_est_fausse(reponse):
    assert RAPPEL.juger(reponse).etat == "faux"


@pytest.mark.parametrize("reponse", [True, "beaucoup", "__import__('os')", "9**9**9", print, {}])
def test_ce_qui_ne_se_lit_pas_n_est_pas_faux(reponse):
    assert RAPPEL.juger(reponse).etat == "illisible"


@pytest.mark.parametrize("reponse", [..., None, "", "  ", [[..., ...], [..., ...]]], ids=repr)
def test_une_cellule_intacte_est_vide(reponse):
    assert RAPPEL.juger(reponse).etat == question("matrice", M).juger(reponse).etat == "vide"


def test_les_effectifs_et_les_couts_sont_exacts():
    un_seul = question("fn", MatriceConfusion.binaire(vp=5, fn=1, fp=2, vn=9))
    assert [un_seul.juger(x).etat for x in (1, 1.0, True)] == ["juste", "juste", "illisible"]
    cout = question("cout", M, MatriceCouts.binaire(fp=0.1, fn=0.7))
    assert [cout.juger(x).etat for x in (3.6, 15 * 0.1 + 3 * 0.7, 3.61)] == [*["juste"] * 2, "faux"]


def test_le_f1_tolere_des_termes_arrondis():
    assert question("f1", M).juger(2 * 0.63 * 0.9 / (0.63 + 0.9)).etat == "juste"


def test_zero_sur_zero():
    q = question("precision", MatriceConfusion.binaire(vp=0, fn=4, fp=0, vn=9))
    assert {q.juger(x).etat for x in ("non défini", "Indéfini", float("nan"), "0/0")} == {"juste"}
    assert {q.juger(x).erreur for x in (0, 1, "100 %")} == {"zero-sur-zero"}
    assert "précision vaudrait 0/0, et reste <strong>non définie" in q.rediger(q.corrige)


def test_deux_erreurs_confondues_sont_proposees_sans_etre_comptees():
    verdict = question("rappel", MatriceConfusion.binaire(vp=8, fn=2, fp=8, vn=8)).juger(0.5)
    assert verdict.erreur is None
    assert "précision" in verdict.message
    assert "spécificité" in verdict.message


def test_plusieurs_classes():
    m = donnees.medicaments()
    case = question("case", m, reel="Produit-Y", predit="Produit-B")
    assert (case.juger(1).etat, case.juger(2).erreur) == ("juste", "transposee")
    vn = question("vn", m, classe="Produit-A")
    assert (vn.juger(358).etat, vn.juger(377 - 35).erreur) == ("juste", "vn-diagonale")


@pytest.mark.parametrize("marges", [False, True])
def test_un_tableau_croise_se_lit_par_ses_etiquettes(marges):
    reel = pd.Series([True] * 29 + [False] * 71, name="reel")
    predit = pd.Series([True] * 26 + [False] * 3 + [True] * 15 + [False] * 56, name="predit")
    for m in (M, MatriceConfusion.depuis(reel=reel, predit=predit)):
        q = question("matrice", m)
        assert q.juger(pd.crosstab(reel, predit, margins=marges)).etat == "juste"
        assert q.juger(pd.crosstab(predit, reel, margins=marges)).erreur == "transposee"


def test_une_matrice_rapporte_case_par_case():
    verdict = question("matrice", M).juger([[26, 3], [14, 56]])
    assert verdict.credit == 0.75
    assert "réel « négatif » prédit « positif »" in verdict.message.replace("\u00a0", " ")


@pytest.mark.parametrize(
    "nom",
    [*MESURES, "vp", "fn", "fp", "vn", "matrice", "cout", "cout_moyen"],
)
def test_une_ligne_suffit_a_poser_une_question(nom):
    q = question(nom, M, COUTS)
    attendu = {"matrice": M.effectifs, "cout": 48, "cout_moyen": 0.48}.get(nom) or getattr(M, nom)
    espace = {}
    exec(q.code, espace)
    assert q.juger(attendu).etat == q.juger(espace["reponse"]).etat == "juste"
    assert len(q.indices) >= 2
    assert q.pieges
    assert not any("{" in texte for texte in q.textes())


@pytest.mark.parametrize(
    ("arguments", "mot"),
    [
        (("rapel", M), "rappel"),
        (("taux_de_vrais_negatifs", M), "valeur_predictive_negative"),
        (("rappel", [[1, 2], [3, 4]]), "matrice de confusion"),
        (("rappel", donnees.medicaments()), "Produit-A"),
        (("cout", M), "MatriceCouts"),
    ],
)
def test_une_question_mal_posee_est_refusee(arguments, mot):
    with pytest.raises(Refus, match=mot):
        question(*arguments)


def test_les_noms_des_classes_restent_du_texte():
    classes = ["<script>{x}", "*a* $b$"]
    m = MatriceConfusion([[26, 3], [15, 56]], classes=classes, positive=classes[0])
    for nom in ("rappel", "fp", "matrice", "taux_de_succes", "cout"):
        html = "".join(question(nom, m, COUTS, enonce="{vp} <i>").textes())
        assert "&lt;script&gt;{x}" in html
        assert "{vp} &lt;i&gt;" in html
        assert "<script>" not in html
        assert "<em>a</em>" not in html


class Hostile:
    def __getattr__(self, nom):
        raise RuntimeError(nom)

    def __repr__(self):
        raise RuntimeError


_ATOMES = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.floats(),
    st.complex_numbers(),
    st.decimals(),
    st.binary(),
    st.text(),
    st.text("0123456789,.%/()+-*e= "),
    st.sampled_from(["<script>", 10**400, "(" * 150, "1" * 10**5, range(10**12), sum, exit, ...]),
    st.sampled_from([Hostile, np.eye, pd.DataFrame, lambda *_: 1 / 0, lambda *_: "<script>"]),
    st.builds(Hostile),
    st.builds(np.zeros, st.lists(st.integers(0, 3), max_size=3)),
)
_CLES = ["tuple", "cases", "lignes", "colonnes", "cles", "valeurs", "appels", "valeur", "panne"]


def _imbriques(atomes):
    return st.recursive(
        atomes,
        lambda x: st.lists(x, max_size=7) | st.dictionaries(st.sampled_from(_CLES), x, max_size=3),
        max_leaves=12,
    )


@pytest.fixture(scope="module")
def une_de_chaque_sorte():
    toutes = [tirage(id, 0) for id in MODELES] + [q for n in range(10) for q in du_chapitre(n)]
    return {(type(q), getattr(getattr(q, "grandeur", 0), "forme", 0)): q for q in toutes}.values()


@given(
    _imbriques(_ATOMES), st.sampled_from([lambda x: x, lambda x: (x, x), lambda x: lambda *_: x])
)
def test_tout_objet_recoit_un_verdict(une_de_chaque_sorte, objet, emballer):
    for q in une_de_chaque_sorte:
        reponse_json = q.en_json(emballer(objet))
        verdict = q.juger_json(reponse_json)
        assert verdict.message
        assert len(verdict.html) < 10_000
        assert "<script>" not in verdict.html
        assert q.juger_json(json.loads(json.dumps(reponse_json, allow_nan=False))) == verdict


_JSON = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.just(10**400)


@given(_imbriques(_JSON))
@example({"lignes": ["positif", "négatif"], "colonnes": [1, 0], "cases": [[1]]})
@example({"cles": ["vp", "fn", "fp", "vn"], "valeurs": []})
@example({"appels": [{"panne": []}] * 6})
@example({"tuple": [10**400, 10**400]})
@example(10**400)
def test_un_releve_retouche_recoit_un_verdict(une_de_chaque_sorte, reponse_json):
    for q in une_de_chaque_sorte:
        assert q.juger_json(reponse_json).message
        assert isinstance(q.montrer(reponse_json), str)
