"""Le correcteur lit le calcul : ce qu'est chaque terme, lequel est juste, où est la faute."""

import math
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from pedagogie import MatriceConfusion, exercice, question
from pedagogie.exercices.seance import seance_a_part

M = MatriceConfusion.binaire(vp=26, fn=3, fp=15, vn=56)
RAPPEL = "rappel-campagne"  # les mêmes effectifs
MARGE = "marge-du-depistage"
SCIPY = "from scipy.stats import binomtest\nreponse = "


def juger(id, code):
    """Le verdict d'une cellule, comme sur une page de retour."""
    code, q = code if "reponse" in code else f"reponse = {code}", exercice(id)
    espace = {"sqrt": math.sqrt}
    exec(code, espace)
    return q.juger_json(q.en_json(espace["reponse"]), [code])


def texte(verdict):
    return verdict.message.replace("\u00a0", " ")


# ruff: noqa: E501
# fmt: off
FAUTES = [
    (RAPPEL, "26 / (3 + 15)", "autre-denominateur", "le bon : les vrais positifs", "3 + 15 représente tous les échecs"),
    (RAPPEL, "26 / 28", "nombre-inexact", "numérateur est le bon", "28 n'est ni une case ni un total"),
    (RAPPEL, "vp, fp = 26, 15\nreponse = vp / (vp + fp)", "ligne-ou-colonne", "vp / (vp + fp), soit 26 / (26 + 15)", "précision"),
    (RAPPEL, "0.82", "taux-global", "répondu 0,82", "taux de succès"),
    (RAPPEL, "26 / 26 + 3", "parentheses", "autour de 26 + 3"),
    (RAPPEL, "26 / (26 + 3 + 15)", "terme-en-trop", "en trop les faux positifs"),
    (RAPPEL, "1 - 15 / 29", "autre-terme", "15 représente les faux positifs"),
    (RAPPEL, "26 // 29", "autre-operation", "division entière"),
    (RAPPEL, "round(26 / 29)", "arrondi-grossier", "round"),
    (RAPPEL, "round(100 * 26 / 41, 1)", "ligne-ou-colonne", "précision"),
    ("f1-campagne", "P, R = 26 / 41, 26 / 29\nreponse = 2*P*R/P+R", "parentheses", "autour de P + R", "entre 0 et 1"),
    ("f1-campagne", "(0.63 + 0.9) / 2", "moyenne-arithmetique", "arithmétique"),
    ("f1-campagne", "2 * .6 * .9 / (.6 + .9)", "arrondi-grossier", "trop tôt"),
    (MARGE, "1.96*(.6*.4/30)**1/2", "parentheses", "(x**1)/2"),
    (MARGE, "1.96 * sqrt(.6 * .4) / 30", "parentheses", "30 reste hors de la racine"),
    (MARGE, "1.96 * sqrt(.6 * .4 / 18)", "autre-terme", "18 représente les vrais positifs"),
    ("succes-du-filtre", "188/200", "nombre-inexact", "dénominateur est le bon", "recomptez tous les succès"),
    ("alertes-de-l-usine", "24/(24+100)", "divise-par-le-total", "seuls les conformes"),
    ("alertes-de-l-usine", ".6 * 4 / (.6 * 4 + .1 * .96)", "pourcentage-pour-part", "4 est un pourcentage"),
    ("precision-sans-alerte", "0/12", "ligne-ou-colonne", "c'est le rappel"),
    ("seuil-de-l-usine", "1/6", "autres-chiffres", "seuil de la leçon"),
    ("seuil-de-l-usine", "20 / (60 - 20)", "autre-operation", "une différence, là où il faut une somme"),
    ("dix-neuf-sur-vingt", SCIPY + "binomtest(19, 20).proportion_ci().low", "autre-intervalle", "Clopper-Pearson"),
    ("mcnemar-a-la-main", SCIPY + "binomtest(5, 50).pvalue", "accords-comptes", "0,0000000042", "seuls les désaccords"),
    ("dix-clients-a-ranger", "[[3, 1], [1, 5]]", None, "total de chaque ligne est le bon", "1 exemple de la ligne « False »"),
    ("facture-de-l-usine", "6 * 40 + 11", "terme-oublie", "multiplier les faux positifs par le coût"),
    ("facture-de-l-usine", "6 * 40 + 12 * 5", "nombre-inexact", "recomptez les faux positifs"),
    ("langue-predite-a-tort", "9 + 4", "terme-oublie", "« portugais » prédits « espagnol »"),
    ("rappel-macro-des-oiseaux", "(76/80 + 9/13 + 1/5) / 3", "autre-numerateur", "précision de « pinson »"),
    ("case-des-medicaments", "7 + 2 + 9", "autre-terme", "les échecs de la colonne « Produit-Y »"),
    ("succes-du-filtre", "16 / 30 + 162 / 170", "autre-operation", "additionnez des taux"),
    ("f1-campagne", "2 * (.63 + .9) / (.63 * .9)", "autre-operation", "une somme, là où il faut un produit"),
    ("brier-de-la-meteo", "(.1*2 + .2*2 + .7*2 + .6*2 + .1*2) / 5", "autre-operation", "son carré s'écrit"),
    ("marge-de-deux-points", "250", None, "ordre de grandeur"),
    ("dix-clients-a-ranger", "[[4, 6], [5, 5]]", None, "totaux des lignes et des colonnes"),
    (RAPPEL, "26 / 26 + 15", "ligne-ou-colonne", "autour de 26 + 15", "pas la seule faute", "précision"),
    ("case-des-medicaments", "18", None, "les échecs de la colonne « Produit-Y »"),
    ("seuil-des-paiements", "[[3, 1], [2, 6]]", None, "transposée", "strictement"),
    ("se-tromper-et-gagner", "[True] * 10", None, "le bénéfice vaut 22"),
    ("trois-erreurs-sur-commande", "[True, True, False, True, True] + [False] * 3", "transposee", "échangées"),
]
# fmt: on


@pytest.mark.parametrize("faute", FAUTES, ids=lambda faute: f"{faute[0]} {faute[1][-30:]}")
def test_la_faute_est_situee(faute):
    id, code, erreur, *mots = faute
    verdict = juger(id, code)
    assert (verdict.etat, verdict.erreur) == ("faux", erreur)
    assert [mot for mot in mots if mot not in texte(verdict)] == []


def test_des_deux_bornes_on_n_en_demande_qu_une():
    verdict = juger("dix-neuf-sur-vingt", "(0.7639, 0.9911)")
    assert verdict.etat == "illisible"
    assert "0,9911. C'est la borne haute" in texte(verdict)


def test_d_un_nombre_par_pli_il_reste_a_faire_la_moyenne():
    verdict = juger("rappel-macro-des-oiseaux", "[76 / 80, 9 / 15, 1 / 5]")
    assert (verdict.etat, "faire la moyenne" in verdict.message) == ("illisible", True)


def test_un_nombre_sans_explication_n_en_recoit_pas():
    verdict = juger(RAPPEL, "0.47")
    assert verdict.erreurs == ()
    assert "calculé" not in verdict.message
    assert "pas le résultat attendu" in verdict.message


def test_un_calcul_que_l_etudiant_n_a_pas_ecrit_ne_lui_est_pas_prete():
    q = exercice(RAPPEL)
    for cellule in ("reponse = 26 / 28", "reponse = f(26, 41)", "reponse = a / b", "reponse = (("):
        assert q.juger_json(26 / 41, [cellule]) == q.juger(26 / 41)
    assert "calculé" not in q.juger(26 / 41).message


def test_les_variables_viennent_des_cellules_en_amont():
    verdict = exercice(RAPPEL).juger_json(
        26 / 18, ["a = 26", "b = 3\nb += 15", "ex.verifier(a / b)"]
    )
    assert "b représente tous les échecs" in texte(verdict)


@pytest.mark.parametrize("tape", ["26 / (3 + 15)", "26 ÷ (3+15)", "26 sur (3 + 15)"])
def test_un_texte_se_lit_comme_une_cellule(tape):
    assert question("rappel", M).juger(tape, champ=True).erreur == "autre-denominateur"


def test_un_champ_ne_recoit_aucun_conseil_sur_python():
    for id in (RAPPEL, "convocation-perdue", "dix-clients-a-ranger"):
        q = exercice(id)
        textes = [
            q.enoncer(champ=True),
            *(q.juger(x, champ=True).message for x in ("", "bof", "1")),
        ]
        assert not any(mot in t for t in textes for mot in ("guillemets", "cellule", "Python"))


def test_dans_une_cellule_les_variables_du_noyau_et_le_nom_de_la_question_sont_lus():
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    sorties, cellule = [], "q1.verifier(vp / (fn + fp))"
    shell.display_pub.publish = sorties.append
    shell.get_parent = lambda: {"content": {"code": cellule}}
    shell.user_ns.update(q1=question("rappel", M), vp=26, fn=3, fp=15)
    try:
        with seance_a_part():
            exec(cellule, shell.user_ns)
    finally:
        InteractiveShell.clear_instance()
    assert "vp / (fn + fp), soit 26 / (3 + 15)" in sorties[0]["text/plain"]
    assert "q1.indice()" in sorties[0]["text/html"]


_CALCULS = st.recursive(
    st.sampled_from([0, 1, 2, 3, 15, 26, 29, 30, 41, 56, 100, 0.5, 0.6, 0.63, 1.96, 1e200]).map(
        str
    ),
    lambda x: (
        st.builds("({} {} {})".format, x, st.sampled_from(["+", "-", "*", "/", "/", "**"]), x)
        | st.builds("{} {} {}".format, x, st.sampled_from("+-*/"), x)
    ),
    max_leaves=10,
)


@given(_CALCULS, st.sampled_from([RAPPEL, MARGE, "f1-campagne", "benefice-d-une-agence"]))
def test_le_calcul_ne_change_ni_le_verdict_ni_les_points(calcul, id):
    q = exercice(id)
    try:
        valeur = q.en_json(eval(calcul.replace("**", "*1.0**")))
    except ArithmeticError:
        valeur = 7
    lu, seul = q.juger_json(valeur, [f"reponse = {calcul}"]), q.juger_json(valeur)
    assert (lu.etat, lu.credit) == (seul.etat, seul.credit)
    assert "{" not in lu.message and q.juger(calcul).message


def test_des_variables_qui_doublent_sans_fin_ne_retiennent_pas_le_correcteur():
    cellule = "a = 1\n" + "a = a + a\n" * 500 + "reponse = a"
    assert "répondu" in exercice(RAPPEL).juger_json(2.0**500, [cellule]).message


def test_une_reponse_ordinaire_se_juge_sans_bibliotheque_lourde():
    programme = (
        "import sys; from pedagogie.banque.tirages import tirage\n"
        "tirage('rappel', 0).juger('3 / 7'); tirage('matrice', 0).juger([[1, 2], [3, 4]])\n"
        "print({'pandas', 'scipy', 'sklearn', 'matplotlib', 'IPython'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", programme], text=True).strip() == "set()"
