"""Les exports des autres outils : le bon chiffre, ou un refus qui nomme la cause et le remède."""

import gzip
import json
from enum import Enum

import numpy as np
import pandas as pd
import pytest

from pedagogie import Refus, evaluer
from pedagogie.commandes import principal

# Le réel, le prédit, puis la probabilité de la classe 1.
EXEMPLES = [
    (1, 1, 0.9),
    (1, 1, 0.6),
    (1, 0, 0.3),
    (0, 1, 0.7),
    (0, 1, 0.55),
    (0, 0, 0.2),
    (0, 0, 0.1),
    (0, 0, 0.05),
]
MATRICE, AUC = ((2, 1), (2, 3)), 12 / 15


def csv(entete, modele):
    """y : réel ; p : prédit ; s et z : probabilités de 1 et de 0 ; c : confiance ; x : attribut."""
    lignes = (
        modele.format(i=i, y=y, p=p, s=s, z=round(1 - s, 2), c=max(s, round(1 - s, 2)), x=i % 2)
        for i, (y, p, s) in enumerate(EXEMPLES, 1)
    )
    return "\n".join([entete, *lignes, ""]).lstrip()


@pytest.fixture
def lire(tmp_path):
    def lire(contenu, **options):
        fichier = tmp_path / "p.csv"
        fichier.write_bytes(contenu.encode() if isinstance(contenu, str) else contenu)
        return evaluer(fichier, **options)

    return lire


PYCARET = csv("Survived,Label,Score", "{y},{p},{c}")
PIPELINE = csv("text,sentiment,label,score", "avis {i},{y},{p},{c}")
WEKA = "inst#,actual,predicted,error,distribution,\n" + "".join(
    f"1,{y + 1}:{'ab'[y]},{p + 1}:{'ab'[p]},,{'' if p else '*'}{1 - s:.2f},{'*' if p else ''}{s}\n"
    for y, p, s in EXEMPLES
)
# fmt: off
JUSTES = {
    "PyCaret 2": (PYCARET, {"reel": "Survived"}, None),
    "PyCaret 3": (csv("S,prediction_label,prediction_score", "{y},{p},{c}"), {"reel": "S"}, None),
    "Hugging Face": (PIPELINE, {"reel": "sentiment"}, None),
    "KNIME": (csv("x,P (x=0),P (x=1),Prediction (x)", "{y},{z},{s},{p}"), {}, AUC),
    "RapidMiner": (csv("y,x,confidence(1),prediction(x)", "{x},{y},{s},{p}"), {}, AUC),
    "H2O": (csv("target,predict,p0,p1", "{y},{p},{z},{s}"), {}, AUC),
    "attribut p1": (csv("target,predict,p1,p2", "{y},{p},{z},{s}"), {}, None),
    "Azure": (csv("Label,Scored Labels,Scored Probabilities", "{y},{p},{s}"), {}, AUC),
    "mlr3": (csv("row_ids,truth,response,prob.0,prob.1", "{i},{y},{p},{z},{s}"), {}, AUC),
    "tidymodels": (csv("truth,.pred_class,.pred_c0,.pred_c1", "c{y},c{p},{z},{s}"),
                   {"positive": "c1"}, AUC),
    "Weka": (WEKA, {"positive": "b"}, AUC),
    "probabilités seules": (csv("y_true,proba_0,proba_1", "{y},{z},{s}"), {}, AUC),
    "en français": (csv("Vraie valeur,Categorie_predite", "{y},{p}"), {}, None),
    "nom précis": (csv("y,label,y_true,y_pred", "{x},{x},{y},{p}"), {}, None),
    "nom vague sans rival": (csv("id,y,prediction", "{i},{y},{p}"), {}, None),
    "attribut poids": (csv("poids,weight,reel,predit", "7{i},6{i},{y},{p}"), {}, None),
    "write.table": (csv('"reel" "predit" "score"', '"{i}" "{y}" "{p}" {s}'), {}, AUC),
    "write.table, tabulations": (csv("reel\tpredit", "{i}\t{y}\t{p}"), {}, None),
    "write.table, virgules": (csv('"reel","predit"', '"{i}",{y},{p}'), {}, None),
    "gzip": (gzip.compress(csv("reel,predit,score", "{y},{p},{s}").encode()), {}, AUC),
}
REFUSES = {
    "PyCaret 2": (PYCARET, {}, "« Label », « Survived ». Choisissez avec reel=…"),
    "PyCaret 2, seuil": (PYCARET, {"reel": "Survived", "seuil": 0.7}, "est la confiance"),
    "Hugging Face": (PIPELINE, {}, "« label », « sentiment »"),
    "Hugging Face, LABEL_1": (csv("sentiment,label,score", "s{y},LABEL_{p},{c}"),
                              {"positive": "LABEL_1"}, "est la confiance"),
    "attribut y binaire": (csv("x,y,gagne,prediction", "{s},{x},{y},{p}"), {}, "« y », « gagne »"),
    "attribut y continu": (csv("x,y,gagne,prediction", "{s},{z},{y},{p}"), {}, "« y », « gagne »"),
    "effectifs": ("y_true,y_pred,size\n0,0,50\n0,1,4\n1,0,6\n1,1,40\n", {}, "repeat(t['size'])"),
    "effectifs sans nom": ("y_true,y_pred,0\n0,0,95\n1,0,5\n", {}, "une ligne par exemple"),
    "poids": (csv("reel,predit,sample_weight", "{y},{p},{s}"), {}, "donne un poids"),
    "poids d'Orange": ("a,predit,w\nx z,x z,continuous\nclass,meta,weight\nx,x,2\n", {},
                       "« w » donne un poids"),
    "lettres": ("reel,predit\na,A\nA,a\nb,b\n", {}, "« A », « a » : est-ce une seule classe"),
    "rubriques": ("reel,predit\n1.1,1.10\n1.10,1.1\n2,2\n", {}, "avec classes=…"),
    "une seule classe restante": ("reel,predit\nRose,rose\nRose,Rose\n", {}, "avec classes=…"),
    "0/1 et -1/1": ("reel,predit\n0,-1\n1,1\n", {}, "pas les mêmes classes"),
    "1/2 et 0/1": ("reel,predit\n1,0\n2,1\n", {}, "avec classes=…"),
    "point final": ("reel,predit\nhaut.,haut\nhaut,haut\nbas,bas\n", {}, "« 'haut.' »"),
    "décimale sans guillemets": ("id,reel,predit,score\n1,1,1,0,9\n2,0,0,0,1\n", {}, "4 colonnes"),
    "gzip tronqué": (gzip.compress(PYCARET.encode())[:-9], {}, "compressé est abîmé"),
    "Parquet": (b"PAR1\x15\x04\0PAR1", {}, "pd.read_parquet('p.csv')"),
    "sans en-tête": (csv("", "{y},{p}"), {}, "manquer l'en-tête"),
    "prédictions à part": (csv("id,prediction", "{i},{p}"), {}, ".merge("),
    "colonne seule": (csv("reel", "{y}"), {}, "deux fichiers"),
    "one-hot en cellules": ("reel,predit\n[0 1],[0 1]\n[1 0],[0 1]\n", {}, "np.argmax"),
    "one-hot en colonnes": ("y_a,y_b,p_a,p_b\n1,0,1,0\n0,1,1,0\n0,1,0,1\n", {}, "idxmax"),
    "régression": (csv("y_true,y_pred", "1{i},1{i}{s}"), {}, "c'est une régression"),
}
# fmt: on


@pytest.mark.parametrize("cas", JUSTES)
def test_un_export_donne_le_bon_resultat(lire, cas):
    contenu, options, auc = JUSTES[cas]
    e = lire(contenu, **options)
    assert e.matrice.effectifs == MATRICE
    assert e.en_json()["mesures"]["auc"] == pytest.approx(auc)


@pytest.mark.parametrize("cas", REFUSES)
def test_un_export_douteux_est_refuse(lire, cas):
    contenu, options, cause = REFUSES[cas]
    with pytest.raises(Refus) as refus:
        lire(contenu, **options)
    assert cause in str(refus.value).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("lignes", "classes", "matrice"),
    [
        ("a,A\nA,a", ["a", "A"], [[0, 1], [1, 0]]),
        ("a,A\nA,a", ["a,b"], [[2, 0], [0, 0]]),
        ("1.1,1.10\n1.10,1.1", ["1.1,1.10"], [[0, 1], [1, 0]]),
        ("0,-1\n1,1.0", ["-1", "0", "1"], [[0, 0, 0], [1, 0, 0], [0, 0, 1]]),
    ],
)
def test_les_classes_declarees_tranchent(tmp_path, capsys, lignes, classes, matrice):
    (fichier := tmp_path / "p.csv").write_text(f"reel,predit\n{lignes}")
    assert principal(["evaluer", str(fichier)]) == 1
    assert "--classes" in capsys.readouterr().err
    assert principal(["evaluer", str(fichier), "--json", "--classes", *classes]) == 0
    assert json.loads(capsys.readouterr().out)["matrice"] == matrice


def test_le_remede_aux_effectifs_donne_la_bonne_matrice():
    t = pd.DataFrame(EXEMPLES, columns=["y_true", "y_pred", "s"])
    t = t.groupby(["y_true", "y_pred"], as_index=False).size()
    with pytest.raises(Refus, match="repeat"):
        evaluer(t)
    assert evaluer(t.loc[t.index.repeat(t["size"])]).matrice.effectifs == MATRICE


def test_un_nom_de_colonne_qui_ressemble_a_une_option_est_cite_tel_quel():
    with pytest.raises(Refus, match="--seuil"):
        evaluer(pd.DataFrame({"--seuil": [1], "b": [0]}))


@pytest.mark.parametrize("genre", ["float32", "Float32"])
def test_un_score_en_simple_precision_atteint_son_seuil(genre):
    t = pd.DataFrame({"reel": [1, 0], "score": pd.Series([0.7, 0.1], dtype=genre)})
    assert evaluer(t, seuil=0.7).matrice.effectifs == ((1, 0), (0, 1))


def test_un_tableau_qui_n_est_pas_de_pandas():
    class Tableau(dict):
        """Ce que `evaluer` demande à un DataFrame de polars."""

        columns, to_numpy = ("reel", "predit"), np.array

    y, p, _ = map(pd.Series, zip(*EXEMPLES, strict=True))
    assert evaluer(Tableau(reel=y, predit=p)).matrice.effectifs == MATRICE


def test_des_classes_en_enumeration():
    haut, bas = Enum("Niveau", "HAUT BAS")
    e = evaluer(
        pd.DataFrame({"reel": [bas, haut, haut], "predit": [bas, bas, haut]}), positive=haut
    )
    assert e.matrice.effectifs == ((1, 1), (0, 1))


def test_une_date_parmi_des_nombres_est_refusee():
    with pytest.raises(Refus, match="types différents"):
        evaluer(pd.DataFrame({"reel": [1, pd.Timestamp("2020-01-01"), 1], "predit": [1, 1, 1]}))
