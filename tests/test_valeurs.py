"""Les chiffres du cours, et ceux que d'autres ont publiés."""

import pytest
from pytest import approx

from pedagogie import ARBRE_BUYER, MatriceConfusion, MatriceCouts, Proportion, comparer, donnees
from pedagogie.mesures import MARGES

UNIFORME, TRIPLE = MatriceCouts([[0, 1], [1, 0]]), MatriceCouts([[0, 1], [3, 0]])


def acheteurs(clients, **options):
    predit = ARBRE_BUYER.predire(clients)
    return MatriceConfusion.depuis(reel=clients["Buyer"], predit=predit, **options)


def test_les_six_clients():
    clients = donnees.acheteurs_test()
    assert list(clients.itertuples(name=None)) == [
        (15, 19, "Low", "No", "Intermediate", False),
        (16, 32, "Medium", "No", "Excellent", True),
        (17, 47, "Medium", "No", "Excellent", True),
        (18, 23, "Low", "Yes", "Intermediate", True),
        (19, 40, "Medium", "No", "Excellent", False),
        (20, 25, "High", "Yes", "Excellent", True),
    ]
    assert ARBRE_BUYER.predire(clients).tolist() == [False, True, False, True, True, True]


def test_la_matrice_des_six_clients():
    m = acheteurs(donnees.acheteurs_test())
    assert (m.classes, m.effectifs) == ((True, False), ((3, 1), (1, 1)))
    assert m.reels == m.predits == (4, 2)
    assert repr(m.taux_de_succes) == repr(m.taux_majoritaire) == "4/6 = 66,7\u00a0%"
    assert [getattr(m, nom) for nom in MARGES] == [0.75, 0.5, 0.75, 0.5]
    assert m.taux_de_succes.intervalle() == approx((0.300, 0.903), abs=5e-4)


def test_l_arbre_est_sans_faute_sur_son_jeu_d_apprentissage():
    assert acheteurs(donnees.acheteurs_apprentissage()).taux_de_succes.fraction == "14/14"


def test_changer_de_classe_positive_echange_les_cases():
    m = donnees.classifieurs()[0].un_contre_tous(False)
    assert (m.vp, m.fn, m.fp, m.vn) == (40, 10, 5, 45)
    assert acheteurs(donnees.acheteurs_test(), positive=False).effectifs == ((1, 1), (1, 3))


def test_les_cinq_produits():
    m = donnees.medicaments()
    assert repr(m.taux_de_succes) == "377/400 = 94,25\u00a0%"
    assert m.reels == (42, 32, 46, 123, 157)
    assert m.case(reel="Produit-Y", predit="Produit-B") == 1
    assert m.case(reel="Produit-Y", predit="Produit-Y") == 152
    assert (m.un_contre_tous("Produit-Y").fp, m.echecs) == (18, 23)


def test_les_quatre_mesures_du_second_classifieur():
    assert [getattr(donnees.classifieurs()[1], nom) for nom in MARGES] == [0.7, 0.9, 0.875, 0.75]


def test_le_plus_juste_des_deux_classifieurs_est_le_plus_cher():
    bilans = [(m.taux_de_succes, m.cout(UNIFORME), m.cout(TRIPLE)) for m in donnees.classifieurs()]
    assert bilans == [(0.85, 15, 35), (0.8, 20, 30)]
    assert {m.cout(MatriceCouts.binaire(fp=2, fn=1)) for m in donnees.classifieurs()} == {25}
    assert MatriceCouts.binaire(fp=3, fn=1) == TRIPLE


def test_une_valeur_predictive_negative_parfaite_n_evite_pas_le_spam():
    m = MatriceConfusion.binaire(vp=50, fn=0, fp=45, vn=5)
    assert (m.valeur_predictive_negative, m.specificite) == (1, 0.1)


@pytest.mark.parametrize(("fn", "seuil"), [(5, 1 / 6), (15, 1 / 16)])
def test_le_seuil_d_elkan(fn, seuil):
    assert MatriceCouts.binaire(fp=1, fn=fn).seuil_theorique == seuil


def test_le_manuel_de_caret():
    m = MatriceConfusion.binaire(vp=231, fn=27, fp=32, vn=54)
    noms = ["taux_de_succes", "kappa", *MARGES, "taux_de_succes_equilibre"]
    publiees = [0.8285, 0.5336, 0.8953, 0.6279, 0.8783, 0.6667, 0.7616]
    assert [round(getattr(m, nom), 4) for nom in noms] == publiees


def test_chicco_et_jurman_2020():
    m = MatriceConfusion.binaire(vp=90, fn=1, fp=9, vn=0)
    assert (round(m.f1, 2), round(m.mcc, 2)) == (0.95, -0.03)


def test_l_exemple_de_pycm():
    m = MatriceConfusion([[3, 0, 0], [0, 1, 2], [2, 1, 3]], classes=[0, 1, 2])
    valeurs = m.kappa, m.mcc, m.mesures().loc["moyenne macro", "f1"]
    assert valeurs == approx((0.35484, 0.36667, 0.56515), abs=5e-6)


def test_newcombe_1998():
    assert Proportion(81, 263).intervalle() == approx((0.2553, 0.3662), abs=5e-5)
    assert Proportion(0, 20).intervalle() == (0, approx(0.1611, abs=5e-5))


def test_le_mcnemar_exact_de_contingencytables():
    c = comparer(reel=[1] * 22, a=[1] * 6 + [0] * 16, b=[0] * 6 + [1] * 16)
    assert (c.a_seul, c.b_seul, round(c.p_valeur, 6)) == (6, 16, 0.052479)
