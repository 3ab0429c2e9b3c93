"""Refait manchots.csv, credit.csv et caravane.csv à partir de leurs sources (voir data/README.md).

python outils/preparer_donnees.py penguins.csv credit-g.arff Caravan.csv
"""

import argparse
from pathlib import Path

import pandas as pd
from scipy.io.arff import loadarff
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from pedagogie._entrees.ressources import DONNEES

MANCHOTS = {
    "species": "espece",
    "bill_length_mm": "longueur_bec",
    "bill_depth_mm": "hauteur_bec",
    "flipper_length_mm": "longueur_nageoire",
    "body_mass_g": "masse",
}
CREDIT = {
    "duration": "duree",
    "credit_amount": "montant",
    "installment_commitment": "taux_effort",
    "age": "age",
    "checking_status": "compte_courant",
    "savings_status": "epargne",
    "credit_history": "historique",
    "employment": "anciennete_emploi",
    "class": "payeur",
}
CARAVANE = {
    "PPERSAUT": "prime_auto",
    "PBRAND": "prime_incendie",
    "PWAPART": "prime_responsabilite",
    "APLEZIER": "contrats_bateau",
    "ABYSTAND": "contrats_prevoyance",
    "MKOOPKLA": "quartier_pouvoir_achat",
    "MINKGEM": "quartier_revenu",
    "MOPLHOOG": "quartier_diplomes",
    "MRELGE": "quartier_maries",
    "MBERBOER": "quartier_agriculteurs",
    "Purchase": "achete",
}


def garder(table: pd.DataFrame, noms: dict[str, str]) -> pd.DataFrame:
    return table[list(noms)].rename(columns=noms)


def manchots(source: Path) -> pd.DataFrame:
    table = garder(pd.read_csv(source), MANCHOTS).dropna()
    return table.astype({"longueur_nageoire": int, "masse": int})


def credit(source: Path) -> pd.DataFrame:
    lignes, description = loadarff(source)
    table = pd.DataFrame(lignes)
    for nom in table.select_dtypes("object"):
        table[nom] = table[nom].str.decode("ascii")
        if nom != "class":  # le rang de la catégorie, car plusieurs libellés publiés sont faux
            categories = [categorie.strip(" '") for categorie in description[nom][1]]
            table[nom] = table[nom].str.strip("'").map(categories.index) + 1
    return garder(table, CREDIT).convert_dtypes()


def risque_hors_pli(table: pd.DataFrame) -> pd.DataFrame:
    """Les scores que calcule le chapitre 11."""
    modele = LogisticRegression(solver="newton-cholesky", tol=1e-10)
    plis = StratifiedKFold(5, shuffle=True, random_state=0)
    attributs, payeur = table.drop(columns="payeur"), table["payeur"]
    probas = cross_val_predict(modele, attributs, payeur, cv=plis, method="predict_proba")
    return pd.DataFrame({"risque": probas[:, 0].round(2)})


def caravane(source: Path) -> pd.DataFrame:
    table = garder(pd.read_csv(source), CARAVANE)
    return table.assign(achete=table["achete"] == "Yes")


if __name__ == "__main__":
    preparations = (manchots, credit, caravane)
    analyseur = argparse.ArgumentParser(description=__doc__)
    for preparation in preparations:
        analyseur.add_argument(preparation.__name__, type=Path)
    sources = vars(analyseur.parse_args())
    for preparation in preparations:
        nom = preparation.__name__
        preparation(sources[nom]).to_csv(DONNEES / f"{nom}.csv", index=False, lineterminator="\n")
    risques = risque_hors_pli(pd.read_csv(DONNEES / "credit.csv"))
    risques.to_csv(DONNEES / "credit_risque.csv", index=False, lineterminator="\n")
