"""Sur des entrées tirées au hasard, la bibliothèque rend ce que rendent scikit-learn et SciPy."""

from math import inf, isnan, nan, sqrt

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.calibration import calibration_curve

from pedagogie import MatriceConfusion, MatriceCouts, Proportion, Scores, comparer, par_groupe
from pedagogie._entrees.numerotation import numeroter
from pedagogie.mesures import CASES, MESURES

# scikit-learn avertit dès qu'une classe manque, ce que ces tirages cherchent justement.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning", "ignore::RuntimeWarning")

ALPHABETS = [[False, True], [0, 1], [-1, 1, 300], [0, 1, 2, 3, 4], ["a", "bb", "été", "x y"]]
CONTENANTS = [list, tuple, iter, np.array, pd.Series, pd.Index, pd.array, pd.Categorical]
EFFECTIFS = st.fixed_dictionaries(dict.fromkeys(CASES, st.integers(0, 500)))


def colonnes(*valeurs):
    lignes = st.lists(st.tuples(*valeurs), min_size=1, max_size=40)
    return lignes.map(lambda tirees: [list(colonne) for colonne in zip(*tirees, strict=True)])


def etiquettes(classes, nombre=2):
    return colonnes(*[st.sampled_from(classes)] * nombre)


EXEMPLES = st.sampled_from(ALPHABETS).flatmap(lambda a: st.tuples(st.just(a), etiquettes(a)))
# Les dixièmes donnent des ex æquo.
SCORES = colonnes(st.booleans(), st.integers(0, 10).map(lambda n: n / 10) | st.floats(-9, 9))


def proche(attendu):
    return pytest.approx(attendu, abs=1e-12, nan_ok=True)


@given(EXEMPLES, st.sampled_from(CONTENANTS), st.sampled_from(CONTENANTS))
def test_la_matrice_quel_que_soit_le_contenant(exemples, un, autre):
    classes, (y, p) = exemples
    m = MatriceConfusion.depuis(reel=un(y), predit=autre(p), classes=classes)
    assert np.array_equal(m.effectifs, metrics.confusion_matrix(y, p, labels=m.classes))
    assert m.tableau.to_numpy().tolist() == [list(ligne) for ligne in m.effectifs]


@pytest.mark.parametrize("rare", ["a", "n", "zz"])
def test_une_classe_rare_est_numerotee_comme_les_autres(rare):
    textes = np.array(["m", rare, *["m", "p", "p"] * 2000])
    codes, valeurs = numeroter(textes)
    assert np.array_equal(np.array(valeurs)[codes], textes)


@given(etiquettes([0, 1]), st.sampled_from([0, 1]))
def test_les_mesures_binaires(exemples, positive):
    y, p = exemples
    m = MatriceConfusion.depuis(reel=y, predit=p, positive=positive)
    precisions, rappels, f1, effectifs = metrics.precision_recall_fscore_support(
        y, p, labels=[positive, 1 - positive], average=None, zero_division=nan
    )
    assert [m.precision, m.valeur_predictive_negative] == proche(precisions)
    assert [m.rappel, m.specificite] == proche(rappels)
    assert [m.f1, m.prevalence] == proche([f1[0], effectifs[0] / len(y)])


@given(EXEMPLES)
def test_les_mesures_globales(exemples):
    classes, (y, p) = exemples
    m = MatriceConfusion.depuis(reel=y, predit=p, classes=classes)
    assert m.taux_de_succes == proche(metrics.accuracy_score(y, p))
    assert m.taux_d_erreur == proche(metrics.zero_one_loss(y, p))
    assert m.taux_majoritaire == max(map(y.count, classes)) / len(y)
    assert m.kappa == proche(metrics.cohen_kappa_score(y, p))
    # Là où il n'y a qu'une classe, scikit-learn rend un nombre ; le cours dit « non défini ».
    reelles, predites = len(set(y)) > 1, len(set(p)) > 1
    assert m.mcc == proche(metrics.matthews_corrcoef(y, p) if reelles and predites else nan)
    equilibre = metrics.balanced_accuracy_score(y, p) if reelles else nan
    assert m.taux_de_succes_equilibre == proche(equilibre)


@given(EXEMPLES, st.sampled_from([None, "macro", "weighted", "micro"]))
def test_les_mesures_par_classe_et_leurs_moyennes(exemples, moyenne):
    classes, (y, p) = exemples
    m = MatriceConfusion.depuis(reel=y, predit=p, classes=classes)
    lignes = {None: slice(-3), "macro": -3, "weighted": -2, "micro": -1}[moyenne]
    attendues = metrics.precision_recall_fscore_support(
        y, p, labels=m.classes, average=moyenne, zero_division=nan
    )
    # Si aucune classe prédite n'est réelle, tous les poids sont nuls : scikit-learn les ignore.
    assume(moyenne != "weighted" or set(y) & set(p))
    for nom, attendue in zip(["precision", "rappel", "f1"], attendues, strict=False):
        assert m.mesures()[nom].to_numpy()[lignes] == proche(attendue)


@given(EXEMPLES)
def test_chaque_classe_contre_toutes_les_autres(exemples):
    classes, (y, p) = exemples
    m = MatriceConfusion.depuis(reel=y, predit=p, classes=classes)
    attendues = metrics.multilabel_confusion_matrix(y, p, labels=classes)
    for b, attendue in zip(map(m.un_contre_tous, classes), attendues, strict=True):
        assert [[b.vn, b.fp], [b.fn, b.vp]] == attendue.tolist()


@given(etiquettes("abc"), st.permutations("abc"), st.lists(st.integers(-9, 9), min_size=9))
def test_le_cout_est_la_somme_des_couts_des_exemples(exemples, ordre, prix):
    y, p = exemples
    grille = np.reshape(prix[:9], (3, 3))
    attendu = sum(grille[ordre.index(r), ordre.index(q)] for r, q in zip(y, p, strict=True))
    m = MatriceConfusion.depuis(reel=y, predit=p, classes=list("abc"))
    assert m.cout(MatriceCouts(grille, classes=ordre)) == attendu


@given(SCORES)
def test_les_courbes_et_leurs_aires(exemples):
    y, score = exemples
    assume(len(set(y)) == 2)
    s = Scores(reel=y, score=score)
    assert s.auc == proche(metrics.roc_auc_score(y, score))
    assert s.aire_precision_rappel == proche(metrics.average_precision_score(y, score))
    courbe = s.tableau[["taux_de_faux_positifs", "rappel", "seuil"]].to_numpy().T
    assert courbe == proche(np.array(metrics.roc_curve(y, score, drop_intermediate=False)))


@given(SCORES, st.fixed_dictionaries(dict.fromkeys(CASES, st.integers(-3, 9))))
def test_le_meilleur_seuil_est_celui_qu_on_trouve_en_les_essayant_tous(exemples, prix):
    y, score = exemples
    s, couts, totaux = Scores(reel=y, score=score), MatriceCouts.binaire(**prix), {}
    for seuil in sorted({inf, *score}, reverse=True):
        m = MatriceConfusion.depuis(reel=y, predit=[x >= seuil for x in score])
        assert s.matrice(seuil) == m
        totaux[seuil] = sum(getattr(m, case) * prix[case] for case in CASES)
    assert s.couts(couts).to_dict() == totaux
    assert s.meilleur_seuil(couts) == min(totaux, key=totaux.get)


@given(st.integers(0, 10**6), st.integers(0, 10**6), st.floats(0.5, 0.999))
def test_l_intervalle_de_wilson(succes, echecs, confiance):
    assume(n := succes + echecs)
    attendu = binomtest(succes, n).proportion_ci(confiance, "wilson")
    assert Proportion(succes, n).intervalle(confiance) == proche(tuple(attendu))


@given(etiquettes([0, 1, 2], 3))
def test_le_test_de_mcnemar(exemples):
    y, a, b = map(np.array, exemples)
    c = comparer(reel=y, a=a, b=b, classes=[0, 1, 2])
    a_seul, desaccords = sum((a == y) & (b != y)), sum((a == y) != (b == y))
    assert (c.taux_a, c.taux_b, c.a_seul) == (np.mean(a == y), np.mean(b == y), a_seul)
    assert c.p_valeur == proche(binomtest(a_seul, desaccords).pvalue if desaccords else 1)


@pytest.mark.parametrize("nom", MESURES)
@given(cases=EFFECTIFS)
def test_la_table_des_mesures_dit_ce_que_le_code_calcule(nom, cases):
    mesure, valeur = MESURES[nom], getattr(MatriceConfusion.binaire(**cases), nom)
    assert isinstance(valeur, Proportion) == bool(mesure.phrase)
    if mesure.numerateur:
        assert valeur.numerateur == sum(map(cases.get, mesure.numerateur))
        assert valeur.denominateur == sum(map(cases.get, mesure.denominateur))
    formule = mesure.formule
    for mots, calcul in {
        "plus grand total de ligne": "max(VP + FN, FP + VN)",
        "taux de succès": "((VP + VN) / total)",
        "taux du hasard": "(((VP + FN) * (VP + FP) + (VN + FP) * (VN + FN)) / total**2)",
        "rappel": f"({MESURES['rappel'].formule})",
        "spécificité": f"({MESURES['specificite'].formule})",
        "×": "*",
        "−": "-",
        "√": "sqrt",
    }.items():
        formule = formule.replace(mots, calcul)
    try:
        lue = eval(formule.lower(), {"sqrt": sqrt, "total": sum(cases.values()), **cases})
    except ZeroDivisionError:
        assert isnan(valeur)
    else:
        assert valeur == pytest.approx(lue)


@pytest.mark.parametrize("nom", MESURES)
def test_la_table_sait_quelles_mesures_demandent_une_classe_positive(nom):
    m = MatriceConfusion([[3, 1], [2, 5]], classes=["a", "b"])
    selon_la_positive = {float(getattr(m.un_contre_tous(classe), nom)) for classe in "ab"}
    assert MESURES[nom].binaire == (len(selon_la_positive) == 2)


@given(etiquettes([0, 1]), st.sampled_from([0, 0.5, 1, 2, 10]))
def test_les_taux_d_erreur_le_f_beta_et_les_rapports_de_vraisemblance(exemples, beta):
    y, p = exemples
    assume(len(set(y)) == 2)
    m = MatriceConfusion.depuis(reel=y, predit=p)
    (_, faux_positifs), (faux_negatifs, _) = metrics.confusion_matrix(y, p, normalize="true")
    assert [m.taux_de_faux_positifs, m.taux_de_faux_negatifs] == proche(
        [faux_positifs, faux_negatifs]
    )
    assert m.taux_de_selection == proche(np.mean(p))
    assert m.f_beta(beta) == proche(metrics.fbeta_score(y, p, beta=beta, zero_division=nan))
    rapports = m.rapport_de_vraisemblance_positif, m.rapport_de_vraisemblance_negatif
    assert rapports == proche(metrics.class_likelihood_ratios(y, p))


@given(colonnes(st.booleans(), st.floats(0.001, 0.999) | st.just(0.5)), st.integers(1, 12))
def test_les_mesures_des_probabilites(exemples, tranches):
    y, score = exemples
    assume(len(set(y)) == 2)
    s = Scores(reel=y, score=score)
    assert s.brier == proche(metrics.brier_score_loss(y, score))
    assert s.perte_logarithmique == proche(metrics.log_loss(y, score))
    courbe = s.calibration(tranches)[["observee", "annoncee"]].to_numpy().T
    assert courbe == proche(
        np.array(calibration_curve(y, score, n_bins=tranches, strategy="uniform"))
    )


@given(colonnes(st.booleans(), st.booleans(), st.sampled_from(["nord", "sud", "est"])))
def test_chaque_groupe_a_la_matrice_de_ses_exemples(exemples):
    y, p, g = map(np.array, exemples)
    groupes = par_groupe(reel=y, predit=p, groupe=g)
    assert list(groupes) == sorted(set(g))
    for nom, m in groupes.items():
        attendue = metrics.confusion_matrix(y[g == nom], p[g == nom], labels=[True, False])
        assert np.array_equal(m.effectifs, attendue)
        assert m.precision.fraction in groupes._repr_html_()
