"""Les réponses attendues aux chapitres 7 à 9, face à scikit-learn, à SciPy et aux données."""

from itertools import product
from random import Random

import pytest
from scipy.stats import binomtest
from sklearn.metrics import average_precision_score, confusion_matrix, roc_auc_score

from pedagogie import evaluer, exercice
from pedagogie._entrees.ressources import DONNEES
from pedagogie.banque.chapitres.chapitre_7 import Rangs
from pedagogie.banque.grandeurs import GRANDEURS
from pedagogie.banque.grandeurs.incertitude import duel
from pedagogie.banque.grandeurs.scores import classement


@pytest.mark.parametrize("graine", range(10))
def test_la_matrice_au_seuil_et_l_auc(graine):
    scores, reel = Random(graine).choices([0.1, 0.3, 0.5, 0.7], k=11), [True] * 4 + [False] * 7
    c = classement(scores[:4], scores[4:], 0.3)
    matrice = confusion_matrix(reel, [x >= 0.3 for x in scores], labels=[True, False])
    assert [*map(list, GRANDEURS["matrice_au_seuil"].calcul(c))] == matrice.tolist()
    assert GRANDEURS["auc"].calcul(c) == pytest.approx(roc_auc_score(reel, scores))


def test_la_precision_moyenne():
    calcul = exercice("programmer-la-precision-moyenne").grandeur.calcul
    for reel in filter(any, product([True, False], repeat=4)):
        attendue = average_precision_score(reel, [4, 3, 2, 1])
        assert calcul(Rangs(reel=reel)) == pytest.approx(attendue)


def test_la_p_valeur():
    for a, b in product(range(1, 7), range(7)):
        attendue = binomtest(a, a + b).pvalue
        assert GRANDEURS["p_valeur"].calcul(duel(9, a, b, 2)) == pytest.approx(attendue)


@pytest.mark.parametrize(
    ("seuil", "fp", "fn", "erreur"),
    [
        (0.2, 1, 4, None),
        (None, 1, 4, "seuil-par-defaut"),
        (0.2, 4, 1, "couts-echanges"),
        (0.2, 1, 1, "erreurs-non-ponderees"),
    ],
)
def test_l_exercice_sur_le_fichier_d_exemple_suit_ce_fichier(seuil, fp, fn, erreur):
    rapport = evaluer(DONNEES / "exemple_predictions.csv", seuil=seuil, cout_fp=fp, cout_fn=fn)
    verdict = exercice("evaluer-un-fichier").juger(rapport.cout)
    assert (verdict.etat, verdict.erreur) == ("faux" if erreur else "juste", erreur)
