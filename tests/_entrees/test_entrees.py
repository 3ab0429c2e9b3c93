"""Des entrées piégeuses ou étourdies : le bon résultat, ou un refus qui en dit la cause."""

import copy
import pickle
import subprocess
import sys
from enum import Enum
from io import StringIO
from math import inf, isnan, nan
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from IPython.lib.pretty import pretty

from pedagogie import (
    ARBRE_BUYER,
    MatriceConfusion,
    MatriceCouts,
    Proportion,
    Refus,
    Scores,
    afficher,
    comparer,
    donnees,
    figures,
    par_groupe,
)
from pedagogie.affichage.tableaux import phrase, phrase_case

M = MatriceConfusion.binaire(vp=3, fn=1, fp=1, vn=1)
S = Scores(reel=[1, 1, 0, 0], score=[0.8, 0.5, 0.5, 0.2])
CLIENTS = donnees.acheteurs_test()


def depuis(reel, predit, **options):
    return MatriceConfusion.depuis(reel=reel, predit=predit, **options)


def lu(html):
    page = BeautifulSoup(html, "html.parser")
    for style in page.select("style"):
        style.decompose()
    return page.get_text()


def refus(appel):
    with pytest.raises(Refus) as leve:
        appel()
    assert leve.value._render_traceback_() == [str(leve.value)]
    return str(leve.value).replace("\u00a0", " ")


@pytest.mark.parametrize(
    ("y", "p"),
    [
        ([1, 0, 1, 0], [1.0, 0.0, 0.0, 0.0]),
        ([True, False, True, False], [1, 0, 0, 0]),
        ([True] * 4, [1, 1, 1, 0]),
        ([0] * 4, np.array([False, False, False, True])),
        (pd.array([1, 0, 1, 0], "Int64"), pd.array([True, False, False, False], "boolean")),
    ],
)
def test_un_meme_nombre_est_une_meme_classe(y, p):
    m = depuis(y, p)
    assert (m.classes, m.positive, m.taux_de_succes.fraction) == ((1, 0), 1, "3/4")


@pytest.mark.parametrize("contenant", [list, pd.Series, lambda v: np.array(v, dtype=object)])
@pytest.mark.parametrize("absente", [None, nan, pd.NA])
@pytest.mark.parametrize("classe", ["a", 1])
def test_une_etiquette_absente_est_situee(contenant, absente, classe):
    message = refus(lambda: depuis([classe] * 3, contenant([classe, classe, absente])))
    assert "Il manque une étiquette dans predit" in message
    assert "« 2 »" in message


# fmt: off
REFUS = [
    (lambda: depuis(["1", "0"], [1, 0]), "(str) dans reel et 1 (int) dans predit"),
    (lambda: depuis([True], ["True"]), "(bool) dans reel et 'True' (str)"),
    (lambda: depuis([1, 0], [1]), "2 pour reel, 1 pour predit"),
    (lambda: depuis([], []), "aucun exemple"),
    (lambda: depuis(pd.Series([1, 0]), pd.Series([1, 0], [1, 0])), "b.loc[a.index]"),
    (lambda: depuis([1, 1, 0, 0], [0.9, 0.4, 0.3, 0.1]), "Donnez un seuil"),
    (lambda: depuis(["malade", "sain"], ["sain"] * 2).rappel, "parmi « malade », « sain »"),
    (lambda: depuis(["malade", "sain"], ["sain"] * 2, positive="malad"), "'malade' », « 'sain'"),
    (lambda: depuis(["oui", "non"], ["Oui", "non "]),
     "« 'oui' », « 'Oui' » ; « 'non' », « 'non ' »"),
    (lambda: depuis(["oui", "non"], ["Yes", "No"]), "de la même façon"),
    (lambda: depuis(["oui", "non"], ["oui", ""]), "contient « '' »"),
    (lambda: depuis(np.ma.array([1, 0], mask=[0, 1]), [1, 0]), "Il manque une étiquette"),
    (lambda: depuis("Buyer", "Prediction"), 'tableau["colonne"]'),
    (lambda: depuis(CLIENTS[["Age", "Buyer"]], CLIENTS["Buyer"]), "une seule colonne"),
    (lambda: depuis([[0, 1], [1, 0]], [1, 0]), "np.argmax(reel, axis=1)"),
    (lambda: depuis([1, 0], np.eye(2)), "np.argmax(predit, axis=1)"),
    (lambda: depuis(pd.Series([[0, 1], [1, 0]]), [1, 0]), "reel.map(np.argmax)"),
    (lambda: depuis([0, 1, 1], [-1, 1, 1]), "classes=[…]"),
    (lambda: depuis([1, 2, 2], [0, 1, 1]), "classes=[…]"),
    (lambda: depuis(["a", "a"], ["b", "b"]), "classes=[…]"),
    (lambda: comparer(reel=[0, 1], a=[0, 1], b=[-1, 1]), "b contient « -1 »"),
    (lambda: depuis(["oui", "oui ", "non", "Non"], ["oui"] * 4), "que par leur graphie"),
    (lambda: depuis(["haut", "haut.", "bas"], ["haut", "haut", "bas"]), "« 'haut.' »"),
    (lambda: depuis(["\xe9t\xe9", "e\u0301te\u0301"], ["\xe9t\xe9"] * 2), "graphie"),
    (lambda: depuis(np.array(["a", nan]), ["a", "a"]), "une étiquette qui manque"),
    (lambda: Scores(reel=["oui", "oui ", "non"], score=[1, 1, 0], positive="oui"), "graphie"),
    (lambda: depuis([12, 30, 25], [11.5, 28.1, 26.7]), "c'est une régression"),
    (lambda: depuis([0.2, 0.5, 0.7], [0.1, 0.4, 0.6]), "c'est une régression"),
    (lambda: M.f_beta(-1), "nombre positif"),
    (lambda: Scores(reel=[1, 0], score=[3, -1]).brier, "des probabilités"),
    (lambda: figures.calibration(S, 0), "nombre de tranches"),
    (lambda: par_groupe(reel=[1, 0], predit=[1, 0], groupe=["a", None]), "dans groupe"),
    (lambda: par_groupe(reel=[1, 0], predit=[1, 0], groupe=["Nord", "nord"]), "graphie"),
    (lambda: par_groupe(reel=[1, 0], predit=[1, 0], groupe=["a", "b"])["c"], "« a », « b »"),
    (lambda: par_groupe(reel=[1] * 2000, predit=[1] * 2000, groupe=range(2000)), "pd.cut"),
    (lambda: depuis(range(5000), range(5000)), "identifiants"),
    (lambda: depuis(["a", "b"], ["a", "c"], classes=["a", "b"]), "« c » ne figure pas"),
    (lambda: MatriceConfusion.depuis([1, 0], [1, 1]), "depuis(reel=…, predit=…)"),
    (lambda: MatriceConfusion.depuis(y_true=[1], y_pred=[1]), "depuis(reel=…, predit=…)"),
    (lambda: MatriceConfusion([1, 0], [1, 1]), "depuis(reel=…, predit=…)"),
    (lambda: MatriceConfusion.binaire(3, 1, 1, 1), "vp=…, fn=…"),
    (lambda: MatriceConfusion.binaire(vp=-1, fn=1, fp=1, vn=1), "négatif"),
    (lambda: MatriceConfusion.binaire(vp=0.5, fn=1, fp=1, vn=1), "fractionnaire"),
    (lambda: MatriceConfusion([[1, 2, 3], [4, 5, 6]], ["a", "b"]), "carrée"),
    (lambda: MatriceConfusion([[1, 2], [4]], ["a", "b"]), "carrée"),
    (lambda: MatriceConfusion([[3, 1], [1, 1]]), "Nommez les classes"),
    (lambda: MatriceConfusion([[3, 1], [1, 1]], {"a", "b"}), "dans l'ordre voulu"),
    (lambda: MatriceConfusion([[3, 1], [1, 1]], ["a", "a"]), "distinctes"),
    (lambda: MatriceConfusion(pd.crosstab(CLIENTS.Buyer, CLIENTS.Buyer, margins=True)), "total"),
    (lambda: M.taux_de_vrais_negatifs, "specificite pour VN / (VN + FP)"),
    (lambda: M.taux_de_vrais_négatifs, "valeur_predictive_negative pour VN / (VN + FN)"),
    (lambda: M.accuracy, "Cherchez-vous taux_de_succes ?"),
    (lambda: M.précision, "Cherchez-vous precision ?"),
    (lambda: M.VP, "Cherchez-vous vp ?"),
    (lambda: M.f1.intervalle(), "Seule une proportion"),
    (lambda: M.rappel.intervalle(95), "comme 0.95"),
    (lambda: M.cout(fp=3, fn=1), "MatriceCouts.binaire"),
    (lambda: M.cout([[0, 1], [3, 0]]), "MatriceCouts.binaire"),
    (lambda: M.cout(MatriceCouts([[0, 1], [3, 0]], ["a", "b"])), "Aucun coût pour « positif »"),
    (lambda: MatriceCouts.binaire(3, 1), "fp=…, fn=…"),
    (lambda: MatriceCouts.binaire(fp=inf, fn=1), "nombre fini"),
    (lambda: Proportion(4, 3), "la partie puis le tout"),
    (lambda: Proportion("3", "4"), "deux effectifs entiers"),
    (lambda: Scores([1, 0], [0.8, 0.1]), "Scores(reel=…, score=…)"),
    (lambda: Scores(reel=[1, 0], score=np.eye(2)), "predict_proba"),
    (lambda: Scores(reel=[1, 0], score=[0.8, "0,1"]), "en position « 1 »"),
    (lambda: Scores(reel=[1, 0], score=[0.8, None]), "en position « 1 »"),
    (lambda: Scores(reel=[1, 0], score=[[0.2, 0.8], [0.9, 0.1]]), "predict_proba"),
    (lambda: Scores(reel=["a", "b"], score=[0.8, 0.1]), "positive=…"),
    (lambda: S.matrice(0, 5), "point décimal"),
    (lambda: S.matrice("0,5"), "un nombre"),
    (lambda: comparer(M, M), "comparer(reel=…, a=…, b=…)"),
    (lambda: afficher(M.tableau), "une matrice de confusion"),
    (lambda: ARBRE_BUYER.predire(CLIENTS.assign(Student="yes")), "'yes' de Student (client 15)"),
    (lambda: ARBRE_BUYER.predire(CLIENTS.assign(Credit=None)), "manque la valeur de Credit"),
    (lambda: ARBRE_BUYER.predire(CLIENTS.assign(Age=nan)), "manque la valeur de Age"),
    (lambda: ARBRE_BUYER.predire(CLIENTS.assign(Age=-1)), "-1 de Age"),
    (lambda: ARBRE_BUYER.predire(CLIENTS.assign(Age="19")), "'19' de Age"),
    (lambda: ARBRE_BUYER.predire(CLIENTS.drop(columns="Age")), "une colonne Age"),
    (lambda: ARBRE_BUYER.predire(CLIENTS.loc[15]), "un DataFrame"),
    (lambda: ARBRE_BUYER.chemin(CLIENTS), "un seul client"),
]
# fmt: on


@pytest.mark.parametrize(("appel", "cause"), REFUS, ids=range(len(REFUS)))
def test_un_refus_dit_sa_cause(appel, cause):
    assert cause in refus(appel)


def test_un_refus_reste_l_exception_que_python_attend():
    assert not hasattr(M, "absent")
    with pytest.raises(TypeError):
        MatriceConfusion.depuis([1], [1])


def test_une_erreur_dans_le_code_de_l_etudiant_n_est_pas_prise_pour_un_mauvais_appel():
    with pytest.raises(TypeError, match="has no len"):
        depuis([1], (len(n) for n in [1]))


def test_des_classes_voisines_sont_admises_une_fois_declarees():
    assert depuis(["a", "a"], ["a", "A"], classes=["a", "A"]).effectifs == ((1, 1), (0, 0))


@pytest.mark.parametrize("options", [{}, {"classes": ["oui", "non"], "positive": "oui"}])
def test_une_seule_classe_vue_donne_encore_quatre_cases(options):
    m = depuis(["non"] * 3, ["non"] * 3, **options)
    assert (m.effectifs, m.specificite) == (((0, 0), (0, 3)), 1)
    assert repr(m.rappel) == repr(m.precision) == repr(m.f1) == "non défini"
    assert all(map(isnan, [m.rappel, m.precision, *m.rappel.intervalle()]))


def test_un_classifieur_qui_repond_toujours_non():
    m = depuis([0, 0, 0, 1], [0, 0, 0, 0])
    assert (m.cout(MatriceCouts.binaire(fp=1, fn=5)), m.rappel) == (5, 0)
    assert isnan(m.precision)


def test_une_classe_absente_reste_hors_des_moyennes_et_la_table_le_dit():
    table = depuis(list("aacc"), list("accc"), classes=list("abc")).mesures()
    assert table.loc["moyenne macro", "f1"] == pytest.approx(11 / 15)
    for texte in (repr(table), lu(table._repr_html_())):
        assert "F1 : 0/0 pour « b »" in texte.replace("\u00a0", " ")


def test_l_ordre_d_un_categorical_est_garde():
    niveaux = ["faible", "moyen", "fort"]
    y = pd.Series(pd.Categorical(["fort", "faible"], niveaux, ordered=True))
    tableau = depuis(y, ["moyen", "faible"]).tableau
    assert list(tableau.index) == list(tableau.columns) == niveaux
    assert tableau.loc["fort", "moyen"] == 1


@pytest.mark.parametrize("entier", [np.int32, np.int64])
def test_de_grands_effectifs_ne_debordent_pas(entier):
    cases = np.array([[90_000, 10_000], [10_000, 90_000]], dtype=entier)
    assert MatriceConfusion(cases, ["a", "b"]).mcc == pytest.approx(0.8)


@pytest.mark.parametrize("y", [[1, 1, 0, 0], [1, 0, 1, 0]])
def test_l_ordre_des_ex_aequo_ne_compte_pas(y):
    s = Scores(reel=y, score=[0.8, 0.5, 0.5, 0.2])
    assert (s.auc, s.aire_precision_rappel) == pytest.approx((0.875, 5 / 6))


def test_un_score_a_l_envers_est_signale_sans_etre_retourne():
    s = Scores(reel=[1, 1, 0, 0], score=[0.1, 0.4, 0.3, 0.9])
    assert s.auc == 0.25
    assert all("le score de «\u00a00\u00a0»" in t for t in (repr(s.auc), lu(s._repr_html_())))


def test_un_score_en_simple_precision_atteint_le_seuil_qui_s_ecrit_comme_lui():
    score = np.array([0.7, 0.1], dtype=np.float32)
    assert Scores(reel=[1, 0], score=score).matrice(0.7) == depuis([1, 0], score >= 0.7)


@pytest.mark.parametrize("paire", [(True, False), (1, 0), ("oui", "non"), ("VRAI", "FAUX")])
def test_la_classe_positive_implicite_vient_en_premier_et_se_voit(paire):
    m = depuis(paire[::-1], paire[::-1])
    assert (m.positive, m.classes) == (paire[0], paire)
    assert "positive" in lu(m._repr_html_())


def test_les_couts_et_les_tableaux_se_lisent_par_leurs_etiquettes():
    y, p = pd.Series([1, 1, 1, 0, 0, 0]), pd.Series([1, 0, 0, 1, 0, 0])
    m = depuis(y, p)
    assert m.cout(MatriceCouts([[0, 10], [1, 0]], classes=[0, 1])) == 12
    assert MatriceConfusion(pd.crosstab(y, p), classes=[1, 0]) == MatriceConfusion(m.tableau) == m
    assert MatriceConfusion(m.tableau.iloc[::-1]) == m


@pytest.mark.parametrize(
    ("age", "bande"),
    [(0, "≤ 30"), (30, "≤ 30"), (30.5, "31..40"), (40, "31..40"), (40.5, "≥ 41"), (99, "≥ 41")],
)
@pytest.mark.parametrize("etudiant", ["Yes", "No"])
@pytest.mark.parametrize("credit", ["Intermediate", "Excellent"])
def test_chaque_client_atteint_une_feuille(age, bande, etudiant, credit):
    client = {"Age": age, "Student": etudiant, "Credit": credit}
    feuille = {"≤ 30": etudiant == "Yes", "31..40": True, "≥ 41": credit == "Intermediate"}[bande]
    chemin = ARBRE_BUYER.chemin(client)
    assert (chemin[0].libelle, chemin[-1].suite) == (bande, feuille)
    assert ARBRE_BUYER.predire(pd.DataFrame([client])).tolist() == [feuille]


@pytest.mark.parametrize(
    ("objet", "nom"),
    [
        (M, "effectifs"),
        (M, "vp"),
        (M.rappel, "numerateur"),
        (S, "auc"),
        (MatriceCouts.binaire(fp=3, fn=1), "valeurs"),
        (comparer(reel=[1], a=[1], b=[0]), "a_seul"),
        (ARBRE_BUYER, "attribut"),
    ],
)
def test_un_objet_ne_se_modifie_pas(objet, nom):
    with pytest.raises(AttributeError):
        setattr(objet, nom, 0)


def test_modifier_une_entree_ou_un_tableau_ne_change_pas_l_objet():
    cases, score = np.array([[3, 1], [1, 1]]), np.array([0.8, 0.1])
    m, s = MatriceConfusion(cases, [1, 0]), Scores(reel=[1, 0], score=score)
    avant = s.tableau.copy()
    cases[:] = score[:] = 0
    for tableau in (m.tableau, s.tableau):
        tableau.iloc[:] = 7
    assert m.effectifs == ((3, 1), (1, 1))
    assert s.tableau.equals(avant)
    with pytest.raises(ValueError, match="read-only"):
        s.positifs[0] = 0


@pytest.mark.parametrize("objet", [M, M.rappel, M.f1, S, MatriceCouts.binaire(fp=3, fn=1)])
def test_un_objet_se_copie_et_s_enregistre(objet):
    assert repr(copy.deepcopy(objet)) == repr(pickle.loads(pickle.dumps(objet))) == repr(objet)


NOMS = ["<b>x</b>", "$x$", "=1+1", "*x* {n}"]


@pytest.mark.parametrize("nom", NOMS)
def test_un_nom_de_classe_reste_du_texte_en_html(nom):
    m = MatriceConfusion([[3, 1], [1, 1]], [nom, "autre"], positive=nom)
    couts = MatriceCouts([[0, 1], [3, 0]], m.classes)
    s = Scores(reel=m.classes, score=[0.8, 0.1], positive=nom)
    groupes = par_groupe(reel=[1], predit=[1], groupe=[nom])
    for objet in (m, afficher(m, "mesures"), m.mesures(), couts, s, groupes):
        assert nom in lu(html := objet._repr_html_())
        assert "mathjax_ignore" in BeautifulSoup(html, "html.parser").div["class"]
    assert nom in lu(phrase(m, "rappel"))
    assert nom in lu(phrase_case(m, 0, 1))


@pytest.mark.parametrize("nom", NOMS)
def test_un_nom_de_classe_reste_du_texte_dans_une_figure(nom):
    s = Scores(reel=[nom, "autre"], score=[0.8, 0.1], positive=nom)
    for figure in (
        figures.distribution(s),
        figures.roc({nom: s}),
        figures.intervalles({nom: M.rappel}),
    ):
        dessin = StringIO()
        with matplotlib.rc_context({"svg.fonttype": "none"}):
            figure.figure.savefig(dessin, format="svg")
        textes = ElementTree.fromstring(dessin.getvalue()).iterfind(".//{*}text")
        assert any(nom in (texte.text or "") for texte in textes)


def test_une_classe_peut_s_appeler_total():
    m = MatriceConfusion.depuis(
        reel=["partiel", "total"] * 2, predit=["partiel"] * 2 + ["total"] * 2
    )
    assert m.effectifs == ((1, 1), (1, 1))


class Tenseur:
    """Comme celui de PyTorch : ses éléments sont des tenseurs, tous différents pour un `set`."""

    def __init__(self, valeurs, genre=None):
        self.valeurs = np.array(valeurs, genre)
        self.shape, self.dtype = self.valeurs.shape, f"torch.{self.valeurs.dtype}"

    def __iter__(self):
        return (Tenseur(valeur) for valeur in self.valeurs)

    def tolist(self):
        return self.valeurs.tolist()


def en_colonne(valeurs):
    return np.reshape(valeurs, (-1, 1))


FORMES = {
    "tenseur": Tenseur,
    "tenseurs scalaires": lambda v: list(Tenseur(v)),
    "scalaires de NumPy": list,
    "une colonne": en_colonne,
    "une colonne, en tenseur": lambda v: Tenseur(en_colonne(v)),
    "une colonne, en lignes": lambda v: list(en_colonne(v)),
    "une colonne, en DataFrame": pd.DataFrame,
    "Series": pd.Series,
}


@pytest.mark.parametrize("forme", FORMES.values(), ids=FORMES)
def test_les_sorties_d_un_reseau_de_neurones(forme):
    y, p = forme(np.array([1, 1, 0])), forme(np.array([1, 0, 0]))
    assert depuis(y, p).effectifs == ((1, 1), (0, 1))
    s = Scores(reel=y, score=forme(np.array([0.7, 0.2, 0.1], np.float32)))
    assert s.matrice(0.7).effectifs == ((1, 1), (0, 1))


def test_une_enumeration_garde_son_ordre():
    Risque = Enum("Risque", "FAIBLE MOYEN FORT")
    m = depuis([*Risque][::-1], [Risque.FORT, Risque.FORT, Risque.FAIBLE], positive=Risque.FORT)
    assert (m.classes, m.precision.fraction) == (tuple(Risque), "1/2")


@pytest.mark.parametrize("axes", [("predit", "reel"), ("y_pred", "y"), ("Tree", "Classe réelle")])
def test_un_tableau_croise_se_lit_par_le_nom_de_ses_axes(axes):
    p, y = pd.Series([1, 0, 0, 0], name=axes[0]), pd.Series([1, 1, 1, 0], name=axes[1])
    assert (
        MatriceConfusion(pd.crosstab(p, y)) == MatriceConfusion(pd.crosstab(y, p)) == depuis(y, p)
    )


def test_des_classes_declarees_levent_le_doute():
    assert depuis([0, 1], [-1, 1], classes=[-1, 0, 1]).taux_de_succes.fraction == "1/2"
    assert depuis(["NA", "EU"], ["NA", "NA"], classes=["EU", "NA"]).total == 2
    assert len(depuis(*[["A+", "A-", "C", "C++", ".", ","]] * 2).classes) == 6


def test_mille_classes_se_montrent_par_leurs_pires_erreurs():
    m = depuis([*range(1000), 7, 7], [*range(1000), 8, 8])
    assert len(m._repr_html_()) + len(pretty(m)) < 10_000
    assert "de classe réelle « 7 » sont prédits « 8 »" in lu(m._repr_html_()).replace("\xa0", " ")


def test_une_probabilite_nulle_pour_la_classe_reelle_coute_l_infini():
    assert Scores(reel=[1, 0], score=[0, 0]).perte_logarithmique == inf
    assert Scores(reel=[1, 0], score=[1, 0]).perte_logarithmique == 0


def test_un_petit_groupe_se_voit_et_une_mesure_indefinie_reste_hors_de_l_ecart():
    groupes = par_groupe(reel=[1, 1, 1, 1, 0], predit=[1, 0, 1, 1, 0], groupe=list("aabbc"))
    assert groupes.ecart("rappel") == 0.5
    assert groupes.tableau["effectif"].to_dict() == {"a": 2, "b": 2, "c": 1}
    texte = lu(groupes._repr_html_()).replace("\xa0", " ")
    assert all(mots in texte for mots in ("1 exemple", "9,5 à 90,5 %", "non définie", "50 points"))


def test_des_matrices_ecrites_en_listes_se_passent_de_numpy_et_de_pandas():
    code = (
        "import sys; from pedagogie import MatriceCouts, donnees\n"
        "m, couts = donnees.classifieurs()[0], MatriceCouts.binaire(fp=3, fn=1)\n"
        "m.rappel, m.cout(couts), m._repr_html_(), couts._repr_html_(); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "jinja2" in modules
    assert not {"numpy", "pandas"} & set(modules)
