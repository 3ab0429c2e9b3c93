"""Les widgets sur les matrices et les arbres de l'utilisateur."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

from pedagogie import MatriceConfusion, donnees, widgets
from pedagogie._entrees.refus import Refus
from pedagogie.affichage.francais import en_texte
from pedagogie.proportion import pourcent
from pedagogie.widgets.etat import explorer

CREDIT = donnees.credit()[["duree", "montant", "age", "payeur"]]
X, Y = CREDIT.drop(columns="payeur"), CREDIT["payeur"]
M = MatriceConfusion.binaire(vp=55, fn=32, fp=384, vn=984)
effectifs = st.sampled_from([0, 1, 2, 7, 30, 455, 1_000_000])


def ajuster(profondeur, x=X, y=Y):
    return DecisionTreeClassifier(max_depth=profondeur, random_state=0).fit(x, y)


def texte(etat):
    return " ".join(en_texte(etat.html()).split())


def eprouver(w, pas=1):
    """Chaque défi est à portée, aucun n'est relevé d'avance, et aucune vue n'est absurde."""
    etats = explorer(w.etat.alleger())[0]
    assert len(etats) <= 450
    assert not any(defi.releve for defi in w.etat.defis())
    releves = {defi.consigne for etat in etats for defi in etat.defis() if defi.releve}
    assert releves == {defi.consigne for defi in w.etat.defis()}
    for etat in etats[::pas]:
        assert not re.search(r"\b(nan|None|inf)\b", etat.html() + etat.apercu())
    return etats


@st.composite
def binaires(draw):
    vp, fn, fp, vn = (draw(effectifs) for _ in range(4))
    return MatriceConfusion.binaire(vp=vp, fn=fn or int(not vp), fp=fp, vn=vn or int(not fp))


@settings(max_examples=12)
@given(st.tuples(*[effectifs] * 4))
def test_couts_designe_le_moins_cher_de_deux_classifieurs_quelconques(erreurs):
    n, paires = 1_000_000, (erreurs[:2], erreurs[2:])
    a, b = (MatriceConfusion.binaire(vp=n - fn, fn=fn, fp=fp, vn=n - fp) for fp, fn in paires)
    for e in eprouver(widgets.couts(a, b), pas=60)[::40]:
        un, deux = (fp * e.fp + fn * e.fn for fp, fn in paires)
        attendu = "sont à égalité" if un == deux else f"classifieur {1 + (deux < un)} est le moins"
        assert attendu in texte(e)
        assert e.matrice == (b if deux < un else a)


def test_les_defis_de_couts_suivent_l_ordre_des_classifieurs():
    un, deux = donnees.classifieurs()
    consignes = [defi.consigne for defi in widgets.couts(deux, un).etat.defis()]
    assert consignes[0].startswith("Faites gagner le classifieur 1")
    assert consignes[2].startswith("Rendez le classifieur 2")


def test_un_classifieur_meilleur_en_tout_ne_laisse_aucun_defi():
    etat = widgets.couts(M, MatriceConfusion.binaire(vp=60, fn=27, fp=300, vn=1068)).etat
    assert etat.defis() == []
    assert "Aucun tarif" in texte(etat)


@settings(max_examples=15)
@given(binaires())
def test_prevalence_part_de_la_matrice_et_garde_ses_taux_en_ligne(m):
    w = widgets.prevalence(m)
    for nom, taux in w.etat.taux.items():
        assert taux == pytest.approx(float(getattr(m, nom)), abs=1e-4, nan_ok=True)
    eprouver(w, pas=20)
    w.agir("prevalence:1")
    lignes = f"Rappel {pourcent(m.rappel)} Spécificité {pourcent(m.specificite)}"
    assert " ".join(lignes.split()) in texte(w.etat)


def test_prevalence_prend_une_classe_contre_les_autres():
    m = MatriceConfusion([[8, 1, 1], [2, 6, 2], [0, 0, 20]], classes=list("abc"), positive="b")
    assert "Rappel 60 % Spécificité 96,7 % Précision 85,7 %" in texte(widgets.prevalence(m).etat)


@pytest.mark.parametrize(
    "m",
    [
        M,
        MatriceConfusion(1 + 9 * np.eye(3), classes=list("abc")),
        MatriceConfusion(np.eye(2), [1, 0]),
    ],
    ids=["binaire", "trois-classes", "parfaite"],
)
def test_echantillon_tire_autour_du_taux_de_la_matrice(m):
    w = widgets.echantillon(m)
    assert (w.matrice.total, w.matrice.classes) == (m.total, m.classes)
    grands = [e for e in eprouver(w, pas=25) if e.taille == 3200]
    moyenne = np.mean([float(e.matrice.taux_de_succes) for e in grands])
    assert moyenne == pytest.approx(float(m.taux_de_succes), abs=0.01)


@pytest.mark.parametrize("profondeur", [1, 3, 10])
def test_l_arbre_suit_le_chemin_de_scikit_learn(profondeur):
    modele = ajuster(profondeur)
    w = widgets.arbre(modele, CREDIT.iloc[:, ::-1], reel="payeur")
    predits = modele.predict(X)
    assert w.matrice == MatriceConfusion.depuis(reel=Y, predit=predits)
    etats = eprouver(w, pas=50)
    assert len(etats) == 200
    for e in etats[::10]:
        noeud, chemin = e.dessin
        for branche in chemin:
            signe, seuil = branche.libelle.split(" ", 1)
            seuil = float(re.sub(r"\s", "", seuil).replace(",", "."))
            assert (X[noeud.attribut].iloc[e.exemple] <= seuil) == (signe == "≤")
            noeud = branche.suite
        assert (noeud.attribut, noeud.branches) == (predits[e.exemple], ())
        assert f"prédit {predits[e.exemple]}," in texte(e)
        assert ("échec" in texte(e)) == (predits[e.exemple] != Y.iloc[e.exemple])
        assert e.html().count("pg-feuille") <= 11


def test_l_arbre_accepte_numpy_les_valeurs_manquantes_et_une_seule_feuille():
    x = np.array([[0.0], [1], [np.nan], [np.nan]])
    w = widgets.arbre(ajuster(2, x, [0, 0, 1, 1]), x)
    eprouver(w)
    w.agir("exemple:2")
    assert "x0 : manquant. L'arbre prédit 1," in texte(w.etat).replace(".L'", ". L'")
    assert w.matrice is None
    eprouver(widgets.arbre(ajuster(2, x, [1] * 4), x[:1]))


def test_les_noms_d_un_arbre_restent_du_texte():
    x = pd.DataFrame({"<i>a</i>": [0, 1]}, index=["<i>b</i>", "c"])
    etat = widgets.arbre(ajuster(1, x, ["<i>d</i>", "e"]), x).etat
    assert "<i>" not in etat.html() + etat.apercu()
    assert all(f"<i>{lettre}</i>" in texte(etat) for lettre in "abd")


@pytest.mark.parametrize(
    ("appel", "cause"),
    [
        (lambda: widgets.couts(M), "deux classifieurs"),
        (lambda: widgets.couts(M, donnees.classifieurs()[0]), "mêmes exemples"),
        (lambda: widgets.couts(fp=1, fn=5), r"couts\(a, b\)"),
        (lambda: widgets.prevalence(0.1), "Donnez une matrice"),
        (lambda: widgets.prevalence(MatriceConfusion(np.eye(3), list("abc"))), "positive"),
        (lambda: widgets.prevalence(MatriceConfusion.binaire(vp=0, fn=0, fp=1, vn=1)), "positifs"),
        (lambda: widgets.echantillon(100), "MatriceConfusion"),
        (lambda: widgets.echantillon(MatriceConfusion(np.eye(51), range(51))), "50 classes"),
        (lambda: widgets.arbre(make_pipeline(ajuster(2)), X), "Pipeline"),
        (lambda: widgets.arbre(DecisionTreeClassifier(), X), "Ajustez"),
        (lambda: widgets.arbre(ajuster(None), X), "max_depth=10"),
        (lambda: widgets.arbre(ajuster(2)), "des exemples"),
        (lambda: widgets.arbre(ajuster(2), X[["age"]]), "duree"),
        (lambda: widgets.arbre(ajuster(2), X.assign(age="vieux")), "nombres"),
        (lambda: widgets.arbre(ajuster(2), X, reel=Y), "nom d'une colonne"),
    ],
)
def test_un_refus_nomme_sa_cause(appel, cause):
    with pytest.raises(Refus, match=cause):
        appel()
