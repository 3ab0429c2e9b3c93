"""Une fonction fausse reçoit son plus petit contre-exemple, jamais une trace d'erreur."""

import sys
from math import nan

import pytest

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
