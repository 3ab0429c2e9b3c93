"""Une fonction fausse reçoit son plus petit contre-exemple, jamais une trace d'erreur."""

import sys
from dataclasses import replace
from math import nan

import pytest

from pedagogie import exercice
from pedagogie.banque.tirages import tirage

Q = tirage("programmer-specificite", 0)


def juste(vp, fn, fp, vn):
    return vn / (vn + fp) if vn + fp else nan


def affiche(vp, fn, fp, vn):
    print(juste(vp, fn, fp, vn))


def sans_fin(vp, fn, fp, vn):
    while True:
        try:  # noqa: SIM105
            vp += 1
        except Exception:
            pass


def test_une_fonction_juste():
    assert Q.juger(juste).etat == "juste"
    assert Q.juger(lambda *cases: round(juste(*cases), 2)).etat == "juste"


@pytest.mark.parametrize(
    ("fonction", "erreur"),
    [
        (lambda vp, fn, fp, vn: vn / (vn + fn), "specificite-ou-vpn"),
        (lambda vp, fn, fp, vn: juste(vn, fp, fn, vp), "mauvaise-classe-positive"),
        (lambda vp, fn, fp, vn: vn / vn + fp, "parentheses"),
        (lambda vp, fn, fp, vn: 1 - juste(vp, fn, fp, vn), "complement"),
        (lambda vp, fn, fp, vn: vn / (vn + fp), "zero-sur-zero"),
        (lambda vp, fn, fp, vn: vn / (vn + fp) if vn + fp else 0, "zero-sur-zero"),
        (lambda vp, fn, fp, vn: None if vp > 9 else juste(vp, fn, fp, vn), "sans-return"),
        (affiche, "print-pour-return"),
    ],
)
def test_l_erreur_d_une_fonction_est_nommee(fonction, erreur, capsys):
    verdict = Q.juger(fonction)
    assert (verdict.etat, verdict.erreur) == ("faux", erreur)
    assert capsys.readouterr().out == ""


def test_le_plus_petit_contre_exemple_est_montre():
    message = Q.juger(lambda vp, fn, fp, vn: juste(vp, fn, fp, vn) if vp < 1 else 7).message
    assert "specificite(vp=3, fn=0, fp=1, vn=0) renvoie 7, au lieu de 0" in message


@pytest.mark.parametrize(
    ("fonction", "cause"),
    [
        (sans_fin, "ne s'arrête pas"),
        (lambda vp, fn: 1, "paramètres"),
        (lambda *_: inconnu, "inconnu"),  # noqa: F821
        (lambda *_: sys.exit(), "SystemExit"),
    ],
)
def test_une_panne_est_dite_en_francais(fonction, cause):
    verdict = Q.juger(fonction)
    assert verdict.etat == "faux"
    assert cause in verdict.message


def test_l_amorce_est_vide_et_un_nombre_illisible():
    espace = {}
    exec(Q.amorce, espace)
    assert (Q.juger(espace["reponse"]).etat, Q.juger(0.5).etat) == ("vide", "illisible")


BOUCLE = (
    "def faux_positifs(reel, predit, positive):\n    n = 0\n    for i in range({}):\n{}    return n"
)
TEST = "        if predit[i] == positive != reel[i]:\n"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (BOUCLE.format("1, len(reel)", TEST + "            n += 1\n"), "saute le premier"),
        (BOUCLE.format("len(reel) - 1", TEST + "            n += 1\n"), "saute le dernier"),
        (BOUCLE.format("len(reel)", TEST + "            n = 1\n"), "efface ce qui précède"),
        (BOUCLE.format("len(reel)", TEST + "            n += 1\n        return n\n"), "boucle"),
        (BOUCLE.format("len(reel)", "        n += reel[i] != positive\n"), "tous les exemples de"),
    ],
)
def test_une_faute_de_programmation_se_reconnait_sans_piege(code, cause):
    q, espace = exercice("programmer-les-faux-positifs"), {}
    exec(code, espace)
    assert cause in q.juger_json(q.en_json(espace["faux_positifs"]), [code]).message


@pytest.mark.parametrize(
    ("id", "retour", "cause"),
    [
        ("programmer-la-specificite", "vn / (vn + fp + fn)", "en trop les faux négatifs"),
        ("programmer-la-specificite", "vn / (vn + fp) if vn + fp else nan", 'float("nan")'),
        (
            "programmer-les-faux-positifs",
            "sum(p == positive or r != positive for r, p in zip(reel, predit))",
            "and exige les deux conditions",
        ),
        (
            "programmer-la-precision-moyenne",
            "sum(sum(reel[:i]) / (i + 1) for i, x in enumerate(reel) if x) / sum(reel)",
            "compte 1 de moins",
        ),
    ],
)
def test_la_faute_se_situe_dans_le_code(id, retour, cause):
    q, espace = exercice(id), {}
    exec(code := q.amorce.replace("...", retour), espace)
    assert cause in q.juger(espace["reponse"], code=code).message


def test_une_variante_ne_repete_aucun_effet_de_la_fonction():
    q, appels = exercice("programmer-les-faux-positifs"), []
    code = q.amorce.replace("return ...", "noter(1)\n    return len(reel) * 7 + len(predit) - 9")
    exec(code, espace := {"noter": appels.append})
    q.juger(espace["reponse"], code=code)
    assert len(appels) == len(q.essais) + len(q.temoins)


def test_une_boucle_d_une_seule_ligne_est_arretee():
    espace = {}
    exec("def f(*_):\n    while True: pass", espace)
    assert "ne s'arrête pas" in Q.juger(espace["f"]).message


def test_une_fonction_qui_renvoie_un_objet_est_jugee_sur_ce_qu_on_en_mesure():
    q = replace(Q, mesurer=lambda objet, c: objet["taux"], mesure="un taux de")
    assert q.juger(lambda *cases: {"taux": juste(*cases)}).etat == "juste"
    assert "donne un taux de 7" in q.juger(lambda *_: {"taux": 7}).message
    assert "clé qui n'existe pas" in q.juger(lambda *_: {}).message
