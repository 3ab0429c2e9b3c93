"""Les données réelles sont complètes, décrites, et montrent ce que le cours en dit."""

import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from pedagogie import donnees
from pedagogie._entrees.ressources import DONNEES

REGRESSION = make_pipeline(StandardScaler(), LogisticRegression())


def probabilites(modele, attributs, reel):
    return cross_val_predict(modele, attributs, reel, method="predict_proba")[:, 1]


@pytest.mark.parametrize(
    ("lire", "classe", "effectifs"),
    [
        (donnees.acheteurs_test, "Buyer", {True: 4, False: 2}),
        (donnees.acheteurs_apprentissage, "Buyer", {True: 9, False: 5}),
        (donnees.manchots, "espece", {"Adelie": 151, "Gentoo": 123, "Chinstrap": 68}),
        (donnees.credit, "payeur", {"good": 700, "bad": 300}),
        (donnees.caravane, "achete", {False: 5474, True: 348}),
    ],
)
def test_un_jeu_est_complet_et_decrit(lire, classe, effectifs):
    table = lire()
    notice = (DONNEES / "README.md").read_text(encoding="utf-8")
    assert table[classe].value_counts().to_dict() == effectifs
    assert not table.isna().any(axis=None)
    assert [colonne for colonne in table if f"| `{colonne}` |" not in notice] == []


def test_le_credit_donne_un_score_utile_mais_imparfait():
    credit = donnees.credit()
    mauvais = credit.pop("payeur") == "bad"
    assert 0.75 < roc_auc_score(mauvais, probabilites(REGRESSION, credit, mauvais)) < 0.80


@pytest.mark.parametrize(
    "modele",
    [REGRESSION, DecisionTreeClassifier(max_depth=3, random_state=0)],
    ids=["regression", "arbre"],
)
def test_seul_un_seuil_bas_trouve_les_acheteurs_de_caravane(modele):
    clients = donnees.caravane()
    achete = clients.pop("achete")
    score = probabilites(modele, clients, achete)
    assert ((score >= 0.5) == achete).mean() == pytest.approx(0.94, abs=0.005)
    assert (score[achete] >= 0.5).mean() < 0.05
    assert (score[achete] >= 1 / 16).mean() > 0.5
