"""Les widgets sans navigateur : leurs états, leurs défis, et les chiffres qu'ils montrent."""

import re
from functools import cache

import ipywidgets
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix

from pedagogie import ARBRE_BUYER, MatriceConfusion, MatriceCouts, Scores, donnees, widgets
from pedagogie._entrees.refus import Refus
from pedagogie.affichage.francais import en_texte
from pedagogie.widgets.etat import explorer

CLIENTS = donnees.acheteurs_test().assign(Prediction=ARBRE_BUYER.predire)
SIX = MatriceConfusion.depuis(reel=CLIENTS["Buyer"], predit=CLIENTS["Prediction"])
CENT = MatriceConfusion.binaire(vp=45, fn=5, fp=10, vn=40)
CINQ = MatriceConfusion(np.arange(25).reshape(5, 5) % 7 + 30 * np.eye(5), classes=list("edcba"))


def tirer(n):
    """Des classes réelles, et des scores de part et d'autre de zéro."""
    hasard = np.random.default_rng(0)
    reel = hasard.random(n) < 0.3
    return reel, hasard.normal(2 * reel - 1.3)


REEL, MARGE = tirer(300)
SCORES = Scores(reel=REEL, score=1 / (1 + np.exp(-MARGE)))
WIDGETS = {
    # Tout widget qui s'appelle sans argument est éprouvé d'office.
    **{n: getattr(widgets, n) for n in widgets.__all__ if n not in ("matrice", "pari", "seuil")},
    **{
        f"predictions-{vue}": lambda vue=vue: widgets.predictions(vue=vue)
        for vue in ("succes", "matrice", "cases")
    },
    **{
        f"matrice-{len(m.classes)}-{vue}": lambda m=m, vue=vue: widgets.matrice(m, vue=vue)
        for m in (SIX, CINQ)
        for vue in ("taux", "cases", "mesures")
    },
    "seuil": lambda: widgets.seuil(SCORES, MatriceCouts.binaire(fp=1, fn=5)),
}
chacun = pytest.mark.parametrize("nom", WIDGETS)


def lire(w, *actions):
    """Le texte que reçoit le navigateur après ces actions, avec des espaces ordinaires."""
    for action in actions:
        assert action in w.etat.actions()
        w.agir(action)
    return " ".join(en_texte(w.vue["html"]).split())


def cases(w):
    """Les effectifs du tableau affiché, ligne après ligne."""
    effectifs = re.findall(r'<td class="pg-case.*?<b>(.*?)</b>', w.vue["html"])
    return [int("".join(n.split())) for n in effectifs]


@cache
def accessibles(nom):
    return explorer(WIDGETS[nom]().etat.alleger())[0]


@chacun
def test_chaque_defi_est_a_portee_meme_sans_noyau_et_aucun_n_est_releve_d_avance(nom):
    depart = WIDGETS[nom]().etat.defis()
    assert [defi.releve for defi in depart] in ([False] * 2, [False] * 3)
    assert {len(etat.defis()) for etat in accessibles(nom)} == {len(depart)}
    releves = {defi.consigne for etat in accessibles(nom) for defi in etat.defis() if defi.releve}
    assert releves == {defi.consigne for defi in depart}


@chacun
def test_une_page_sans_noyau_a_peu_d_etats_et_aucune_commande_morte(nom):
    etats = accessibles(nom)
    assert len(etats) <= 450
    vues = [etat.html() for etat in etats]
    assert len(set(vues)) == len(etats)
    for etat, vue in zip(etats, vues, strict=True):
        montrees = set(re.findall(r'data-action="([^"]*)"(?! aria-disabled)', vue))
        assert montrees <= set(etat.boutons())
        assert re.findall(r'type="range" name="(\w+)"', vue) == list(etat.curseurs())
        assert not re.search(r"\b(nan|None|inf)\b", vue)


@chacun
def test_la_sortie_enregistree_est_un_tableau_stable(nom):
    un, autre = (WIDGETS[nom]()._repr_mimebundle_()[0] for _ in range(2))
    assert un.pop("application/vnd.jupyter.widget-view+json")["model_id"]
    assert un == {"text/plain": autre["text/plain"], "text/html": autre["text/html"]}
    assert "<table" in un["text/html"]
    assert not re.search("<(button|input|svg|script)", un["text/html"])


def test_un_widget_se_compose_et_s_observe():
    w, etiquette = widgets.predictions(), ipywidgets.Label()
    boite = ipywidgets.VBox([w, etiquette])
    w.observe(lambda c: setattr(etiquette, "value", c.new.taux_de_succes.fraction), "matrice")
    assert w.matrice == SIX
    w.agir("changer:2")
    assert boite.children[1].value == "5/6"


def test_une_action_impossible_ne_change_rien_mais_recoit_une_reponse():
    w = widgets.couts()
    avant = w.vue
    w._recevoir({"action": "fp:999", "jeton": "a"})
    assert w.vue == avant | {"recu": "a"}


def test_un_geste_recoit_sa_reponse_meme_si_un_observateur_echoue():
    w = widgets.couts()
    w.observe(lambda _: 1 / 0, "etat")
    with pytest.raises(ZeroDivisionError):
        w._recevoir({"action": "fp:2", "jeton": "a"})
    assert (w.vue["recu"], w.vue["html"]) == ("a", w.etat.html())


@chacun
def test_une_vue_prevue_est_celle_que_donnera_le_geste_et_ne_change_pas_l_etat(nom):
    w, envois, changements = WIDGETS[nom](), [], []
    w.send = envois.append
    w.observe(changements.append)
    depart, suites = w.etat, dict(list(w.vue["suites"].items())[:8])
    w._recevoir({"voulues": list(suites.values())})
    assert not changements
    for action, prevue in zip(suites, envois[0]["vues"], strict=True):
        assert prevue["html"] == depart.apres(action).html()
        w.etat = depart
        w.agir(action)
        assert w.vue == prevue


def test_un_widget_longtemps_manipule_oublie_ses_vieux_etats(monkeypatch):
    monkeypatch.setattr("pedagogie.widgets.coque.NUMEROS_MAX", 10)
    w, envois = widgets.predictions(), []
    w.send, ancienne = envois.append, w.vue["suites"]["changer:5"]
    assert "Taux de succès : 2/6" in lire(w, *(f"changer:{rang}" for rang in range(6)))
    assert len(w._etats) <= 20
    w._recevoir({"voulues": [ancienne]})
    assert envois == [{"vues": []}]


def test_la_lecon_d_un_defi_ne_parait_qu_une_fois_releve():
    w = widgets.predictions(vue="succes")
    lecon = w.etat.defis()[0].lecon
    assert lecon not in lire(w, "changer:2")
    assert lecon in lire(w, "changer:4")


def test_l_arbre_suit_chaque_client():
    w = widgets.arbre()
    for numero, client in CLIENTS.iterrows():
        texte = lire(w, f"client:{numero}")
        assert (
            f"prédit {client.Prediction}. Le client {numero} est réellement {client.Buyer}" in texte
        )
    w.agir("client:17")
    assert re.findall(r'pg-suivie.*?pg-branche">(.*?)<', w.vue["html"])[1:] == ["Excellent"]
    assert "prédit True. Ce client est imaginaire" in lire(w, "Credit:Intermediate")
    assert w.matrice == SIX


def test_changer_le_client_17_marque_ce_qui_bouge_puis_revient_au_depart():
    w = widgets.predictions()
    depart = lire(w)
    assert "Taux de succès : 5/6 = 83,3 %" in lire(w, "changer:2")
    assert cases(w) == [4, 0, 1, 1]
    assert w.etat.ecarts() == {
        ("case", 0, 1): "pg-baisse",
        **dict.fromkeys(
            [("case", 0, 0), ("ligne", 0), ("colonne", 0), ("colonne", 1), ("global",)], "pg-hausse"
        ),
    }
    assert lire(w, "depart") == depart


@st.composite
def petits_tableaux(draw):
    classes = draw(st.sampled_from([[False, True], [0, 1], [1, 2, 3], ["chat", "chien", "oie"]]))
    paires = draw(st.lists(st.tuples(*[st.sampled_from(classes)] * 2), max_size=3))
    lignes = [(classe, draw(st.sampled_from(classes))) for classe in classes[:2]] + paires
    table = pd.DataFrame(lignes, columns=["y", "p"], index=["doublon"] * len(lignes))
    return table.astype(draw(st.sampled_from([table["y"].dtype, object, "category"]))).assign(x=0.5)


@settings(max_examples=30)
@given(petits_tableaux(), st.sampled_from(["succes", "matrice", "cases", "mesures"]), st.data())
def test_tout_petit_tableau_donne_la_matrice_de_scikit_learn(table, vue, data):
    copie = table.copy()
    classes = sorted({*table["y"], *table["p"]})
    w = widgets.predictions(
        table, reel="y", predit="p", positive=table["y"].iloc[0], classes=classes, vue=vue
    )
    lire(w, *data.draw(st.lists(st.sampled_from(list(w.etat.actions())), max_size=4)))
    attendue = confusion_matrix(table["y"].tolist(), w.etat.predits, labels=w.matrice.classes)
    assert np.array_equal(w.matrice.effectifs, attendue)
    assert vue == "succes" or cases(w) == attendue.ravel().tolist()
    releves = {d.consigne for etat in explorer(w.etat)[0] for d in etat.defis() if d.releve}
    assert releves == {defi.consigne for defi in w.etat.defis()}
    assert table.equals(copie)


def test_le_plus_grand_tableau_s_allege():
    table = pd.DataFrame({"Buyer": np.arange(50) % 6, "Prediction": np.arange(50) % 5})
    etat = widgets.predictions(table).etat
    assert len(explorer(etat.alleger())[0]) <= 300
    with pytest.raises(Refus, match="trop pour une page"):
        explorer(etat)


@pytest.mark.parametrize(
    ("action", "attendu"),
    [
        ("ligne:0", "VP / (VP + FN) = 45 / 50 = 90 %"),
        ("ligne:1", "VN / (VN + FP) = 40 / 50 = 80 %"),
        ("colonne:0", "VP / (VP + FP) = 45 / 55 = 81,8 %"),
        ("colonne:1", "VN / (VN + FN) = 40 / 45 = 88,9 %"),
        ("mesure:taux_d_erreur", "= 15 / 100 = 15 %"),
        ("mesure:prevalence", "= 50 / 100 = 50 %"),
        ("case:1:0", "10 faux positifs"),
    ],
)
def test_le_lecteur_montre_numerateur_et_denominateur(action, attendu):
    assert attendu in lire(widgets.matrice(CENT), action)


@pytest.mark.parametrize("nom", ["matrice-2-mesures", "matrice-5-mesures", "matrice-5-taux"])
def test_les_cases_allumees_donnent_la_mesure_de_la_bibliotheque(nom):
    for etat in accessibles(nom):
        if etat.selection[1]:
            mesure, m = etat.mesure
            assert etat.part.fraction == getattr(m, mesure).fraction


def test_le_lecteur_suit_les_memes_exemples_quand_la_classe_positive_change():
    w = widgets.matrice(SIX, exemples=CLIENTS)
    assert re.search("1 faux négatif.*● 17", lire(w, "case:0:1"))
    assert re.search("1 faux positif.*● 17", lire(w, "positive:1"))
    assert w.matrice.positive is False


def test_le_lecteur_dispose_les_cases_comme_scikit_learn():
    w = widgets.matrice(SIX)
    w.agir("sklearn")
    assert cases(w) == confusion_matrix(CLIENTS["Buyer"], CLIENTS["Prediction"]).ravel().tolist()


def test_seules_les_mesures_en_colonne_suivent_la_prevalence():
    w = widgets.prevalence()
    assert "Rappel 80 % Spécificité 90 % Précision 88,9 %" in lire(w)
    assert "Rappel 80 % Spécificité 90 % Précision 7,5 %" in lire(w, "prevalence:0")


def test_les_deux_classifieurs_se_croisent_au_rapport_2():
    for etat in accessibles("couts"):
        assert etat.totaux() == [10 * etat.fp + 5 * etat.fn, 5 * etat.fp + 15 * etat.fn]
        assert ("sont à égalité" in etat.html()) == (etat.fp == 2 * etat.fn)
        assert ("Le classifieur 2 est" in etat.html()) == (etat.fp > 2 * etat.fn)


@pytest.mark.parametrize(
    "score",
    [MARGE, 600 + 80 * MARGE, np.exp(MARGE) / 1e4, MARGE.round(), 1.0 * (MARGE > 0), 0 * MARGE],
    ids=["marges", "points", "minuscules", "entiers", "binaires", "constants"],
)
def test_le_seuil_va_de_tout_positif_a_tout_negatif_quelle_que_soit_l_echelle(score):
    w = widgets.seuil(Scores(reel=REEL, score=score), MatriceCouts.binaire(fp=1, fn=5))
    positifs = []
    for action in w.etat.actions():
        texte, predit = lire(w, action), score >= w.etat.seuil
        vp, fn, fp, vn = (sum((r == REEL) & (p == predit)) for r in (1, 0) for p in (1, 0))
        assert cases(w) == [vp, fn, fp, vn]
        assert f"Coût total : {fp + 5 * fn} " in texte
        positifs.append(vp + fp)
    assert (positifs[0], positifs[-1]) == (len(REEL), 0)
    assert len(set(positifs)) >= min(len(set(score)), 15)


def test_le_seuil_atteint_le_seuil_theorique_sur_un_axe_que_des_scores_tasses_remplissent():
    score = (0.04 * np.exp(0.6 * MARGE)).clip(0, 0.4).round(3)
    etat = widgets.seuil(Scores(reel=REEL, score=score), MatriceCouts.binaire(fp=1, fn=15)).etat
    etats = explorer(etat.alleger())[0]
    assert 1 / 16 in {e.seuil for e in etats}
    assert len({d.consigne for e in etats for d in e.defis() if d.releve}) == 3
    gauche, milieu, droite = (float(etat.decor.axe.x(x)) for x in np.quantile(score, [0, 0.5, 1]))
    assert gauche < 5 < 30 < milieu < 70 < 95 < droite


def test_le_seuil_d_une_page_sans_noyau_atteint_chaque_centieme():
    assert {k / 100 for k in range(101)} <= {etat.seuil for etat in accessibles("seuil")}


def test_une_precision_sans_prediction_positive_est_non_definie():
    w = widgets.seuil(SCORES)
    assert lire(w, list(w.etat.actions())[-1]).lower().count("précision non définie") == 2
    w = widgets.matrice(MatriceConfusion.binaire(vp=0, fn=2, fp=0, vn=3))
    assert "0 / 0, non définie" in lire(w, "colonne:0")


def test_un_million_de_scores_donne_une_vue_legere_et_des_effectifs_exacts():
    reel, score = tirer(1_000_000)
    w = widgets.seuil(Scores(reel=reel, score=score))
    assert w.etat.seuil == 0
    assert cases(w)[0] == (reel & (score >= 0)).sum()
    assert len(w.vue["html"]) < 40_000


def test_l_intervalle_se_resserre_quand_le_jeu_de_test_grandit():
    w, largeurs = widgets.echantillon(), []
    for action in ("taille:1", "taille:4", "taille:9"):
        texte, taux = lire(w, action), w.matrice.taux_de_succes
        bas, haut = taux.intervalle()
        assert f"de {100 * bas:.1f} % à {100 * haut:.1f} %".replace(".", ",") in texte
        largeurs.append(haut - bas)
    assert largeurs == sorted(largeurs, reverse=True)
    assert w.matrice.total == 3200


def test_un_pari_n_est_ni_juge_ni_dit_note():
    assert "Vous pariez sur « 80 % »" in lire(widgets.pari("50 %", "80 %"), "choix:1")


def test_le_texte_de_l_utilisateur_reste_du_texte():
    x, y = "<b>x</b>", '"><img src=y> **y** {n}'
    table = pd.DataFrame({y: [x, x, y], "p": [x, y, y], x: y}, index=pd.Index([x, y, x], name=y))
    m = MatriceConfusion.depuis(reel=table[y], predit=table["p"], positive=x)
    essais = [
        *(
            widgets.predictions(table, reel=y, predit="p", positive=x, vue=vue)
            for vue in ("succes", "matrice", "mesures")
        ),
        *(widgets.matrice(m, vue=v, exemples=table, reel=y, predit="p") for v in ("taux", "cases")),
        widgets.seuil(Scores(reel=table[y], score=[0.9, 0.4, 0.1], positive=x)),
    ]
    for w in essais:
        for etat in explorer(w.etat.alleger())[0]:
            for vue in (etat.html(), etat.apercu()):
                assert not re.search(f"{x}|<img|<strong>y", vue)
                assert x in en_texte(vue)
    assert x in lire(widgets.pari(x, "autre"), "choix:0")


@pytest.mark.parametrize(
    ("appel", "cause"),
    [
        (lambda: widgets.predictions([True, False]), "DataFrame"),
        (lambda: widgets.predictions(CLIENTS, reel="Acheteur"), "nom d'une colonne.*Buyer"),
        (lambda: widgets.predictions(CLIENTS, predit=CLIENTS["Buyer"]), "nom d'une colonne"),
        (lambda: widgets.predictions(pd.concat([CLIENTS] * 9)), "au plus 50 lignes"),
        (lambda: widgets.predictions(CLIENTS.assign(Buyer="a", Prediction="a")), "de 2 à 6"),
        (lambda: widgets.predictions(CLIENTS, vue="tout"), "succes"),
        (lambda: widgets.predictions(CLIENTS, reel="Income", predit="Income", vue="cases"), "posi"),
        (lambda: widgets.matrice([[1, 2], [3, 4]]), "MatriceConfusion"),
        (lambda: widgets.matrice(MatriceConfusion(np.eye(13), classes=range(13))), "de 2 à 12"),
        (lambda: widgets.matrice(SIX, exemples=CLIENTS.head(5)), "ne donnent pas cette matrice"),
        (lambda: widgets.seuil([0.2, 0.8]), "Scores"),
        (lambda: widgets.seuil(Scores(reel=[True, True], score=[0, 1])), "et des négatifs"),
        (lambda: widgets.seuil(Scores(reel=REEL, score=MARGE * 1e-12)), "échelle"),
        (lambda: widgets.seuil(SCORES, 5), "matrice des coûts"),
        (lambda: widgets.pari("oui", "oui"), "deux options"),
    ],
)
def test_un_refus_nomme_sa_cause(appel, cause):
    with pytest.raises(Refus, match=cause):
        appel()
