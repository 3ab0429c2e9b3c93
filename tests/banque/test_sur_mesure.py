"""Les questions de l'enseignant."""

from dataclasses import MISSING, fields

import pytest
from sklearn import metrics

from pedagogie import (
    MatriceConfusion,
    MatriceCouts,
    Proportion,
    Refus,
    Scores,
    comparer,
    donnees,
    question,
)
from pedagogie.affichage.francais import en_texte
from pedagogie.banque.grandeurs import GRANDEURS
from pedagogie.banque.tirages import MODELES, tirage
from pedagogie.mesures import MESURES

M = MatriceConfusion.binaire(vp=26, fn=3, fp=15, vn=56)
COUTS = MatriceCouts.binaire(fp=3, fn=1)
REEL, SCORE = [1, 1, 1, 0, 0, 0, 0], [0.9, 0.6, 0.35, 0.7, 0.35, 0.2, 0.1]
S = Scores(reel=REEL, score=SCORE)
PRODUITS = donnees.medicaments()


@pytest.mark.parametrize("nom", MESURES)
def test_chaque_mesure_se_demande(nom):
    q = question(nom, M)
    assert q.juger(getattr(M, nom)).etat == "juste" and q.pieges


@pytest.mark.parametrize("id", MODELES)
def test_chaque_grandeur_tiree_se_demande_avec_ses_chiffres_nommes(id):
    nom, modele = MODELES[id].grandeur, tirage(id, 0)
    mots = (champ.name for champ in fields(GRANDEURS[nom].chiffres))
    valeurs = {mot: getattr(modele.chiffres, mot) for mot in mots}
    q = question(nom, valeurs.pop("m", None), **valeurs)
    assert q.juger(modele.valeur).etat == "juste"


@pytest.mark.parametrize("nom", GRANDEURS)
def test_sans_ses_chiffres_une_grandeur_dit_ce_qui_manque(nom):
    assert any(champ.default is MISSING for champ in fields(GRANDEURS[nom].chiffres))
    with pytest.raises(Refus, match="il faut"):
        question(nom)


@pytest.mark.parametrize(
    ("nom", "objet", "options", "attendu"),
    [
        ("Sensibilité", M, {}, 26 / 29),
        ("taux de faux positifs", M, {}, 15 / 71),
        ("f_beta", M, {"beta": 2}, 130 / 157),
        ("benefice", M, {"prix": 2, "recette": 30}, 26 * 30 - 41 * 2),
        ("precision_macro", PRODUITS, {}, PRODUITS.mesures().loc["moyenne macro", "precision"]),
        ("f1_macro", PRODUITS, {}, PRODUITS.mesures().loc["moyenne macro", "f1"]),
        ("cout", PRODUITS, {"couts": COUTS, "classe": "Produit-Y"}, 3 * 18 + 5),
        ("cout", M, {"couts": COUTS, "classe": "négatif"}, 3 * 3 + 15),
        ("brier", S, {}, metrics.brier_score_loss(REEL, SCORE)),
        ("ecart_de_rappel", {"a": M, "b": M.binaire(vp=9, fn=20, fp=5, vn=7)}, {}, 17 / 29),
        ("auc", S, {}, metrics.roc_auc_score(REEL, SCORE)),
        ("perte_logarithmique", S, {}, metrics.log_loss(REEL, SCORE)),
        ("aire_precision_rappel", S, {}, metrics.average_precision_score(REEL, SCORE)),
        ("meilleur_seuil", S, {"couts": COUTS}, S.meilleur_seuil(COUTS)),
        ("matrice_au_seuil", S, {"seuil": 0.35}, [[3, 0], [2, 2]]),
        ("precision", S, {"seuil": 0.35}, 3 / 5),
        ("seuil_theorique", COUTS, {}, 0.75),
        ("borne_de_wilson", Proportion(19, 20), {}, 0.7639),
        ("taille_du_test", None, {"marge": 0.05}, 400),
        ("p_valeur", comparer(reel=[1] * 6, a=[1] * 5 + [0], b=[0] * 5 + [1]), {}, 14 / 64),
    ],
)
def test_une_grandeur_trouve_ses_chiffres_dans_l_objet(nom, objet, options, attendu):
    q = question(nom, objet, **options)
    assert q.juger(attendu).etat == "juste"
    assert not any("{" in texte for texte in q.textes())


@pytest.mark.parametrize(
    ("nom", "objet", "options", "message"),
    [
        ("auc", M, {}, "des Scores"),
        ("brier", Scores(reel=[0, 1], score=[-2, 3]), {}, "probabilités"),
        ("ecart_de_rappel", {"a": M}, {}, "deux groupes"),
        ("benefice", M, {"prix": 2}, "recette=…"),
        ("case", M, {}, "reel=…"),
        ("rappel", M, {"enonse": "?"}, "enonse"),
        ("rappel", PRODUITS, {}, "Produit-A"),
        ("cout", M, {"couts": [[0, 1], [3, 0]]}, "MatriceCouts"),
        ("taille_du_test", None, {"marge": 0}, "ne se calcule pas"),
        ("taille_du_test", None, {"marge": "5 %"}, "ne se calcule pas"),
        ("auc", Scores(reel=[0, 1], score=[1 / 3, 0.3334]), {}, "trois décimales"),
        ("auc", Scores(reel=[0, 1] * 1001, score=[0.2, 0.4] * 1001), {}, "échantillon"),
        ("choix", None, {"options": ["a", "b"], "juste": "a"}, "explication"),
        ("choix", None, {"options": {"a": "x", "b": "y"}, "juste": "c"}, "mot pour mot"),
        ("libre", None, {"criteres": "un seul"}, "une liste"),
    ],
)
def test_une_question_mal_posee_dit_pourquoi(nom, objet, options, message):
    with pytest.raises(Refus, match=message):
        question(nom, objet, **options)


def test_un_enonce_propre_montre_encore_les_scores():
    assert "0,35" in question("auc", S, enonce="Quelle aire ?").html
    assert "0,35" not in question("auc", S, enonce="Quelle aire ?", montrer=False).html


def test_une_question_a_choix_explique_chaque_option():
    options = {"Le rappel": "Il part des malades.", "La <b>précision": "Elle part des alertes."}
    q = question("choix", enonce="Laquelle ?", options=options, juste="Le rappel")
    assert (q.juger("a").etat, q.juger("rappel").etat) == ("juste", "juste")
    assert (q.juger("b").etat, q.juger("b").message) == ("faux", "Elle part des alertes.")
    assert "&lt;b&gt;" in q.html and "malades" not in q.html


def test_les_identifiants_par_defaut_sont_ceux_de_la_premiere_version():
    questions = (
        question("rappel", M),
        question("cout", M, COUTS),
        question("tableau", M),
        question("libre", enonce="Pourquoi ?"),
        question("case", PRODUITS, reel="Produit-A", predit="Produit-Y"),
        question("rappel", M, classe="négatif"),
    )
    assert [q.id for q in questions] == [
        *("rappel-bd3503d2", "cout-fbb926b7", "matrice-bd3503d2"),
        *("libre-de8b696c", "case-c6cabdc2", "rappel-1a83a239"),
    ]


def test_le_latex_d_un_enonce_est_compose():
    q = question("libre", enonce=r"Montrez que $\frac{a*b}{c*d} < 1$, pour 3 $ ou 5 $.")
    assert "<mfrac>" in q.html and "<em>" not in q.html
    assert en_texte(q.enonce) == r"Montrez que $\frac{a*b}{c*d} < 1$, pour 3 $ ou 5 $."
    assert "<script>" not in question("libre", enonce=r"$\text{<script>}$").html
    assert "$x^$" in question("libre", enonce="$x^$").html


def test_le_latex_d_un_etudiant_reste_lisible():
    q, tape = question("libre"), r"\frac{a}{b} \times \beta \neq \left(\alpha\right)"
    assert q.montrer(q.en_json("\frac{a}{b} \times \beta \neq \\left(\alpha\right)")) == tape
    assert q.montrer(q.en_json("un\n\tdeux\néquation")) == "un\n\tdeux\néquation"
