"""Chaque tirage de la table fait une question sans ambiguïté."""

import pytest
from formes import defaut

from pedagogie import Refus, question
from pedagogie.banque.modeles.lectures import binaire
from pedagogie.banque.tirages import MODELES, table, tirage, tirer


@pytest.mark.parametrize("pas", [100, pytest.param(1, marks=pytest.mark.lent)])
@pytest.mark.parametrize("id", MODELES)
def test_chaque_tirage_est_valide(id, pas):
    assert len(table()[id]) >= 100
    defauts = {rang: defaut(tirage(id, rang)) for rang in range(0, len(table()[id]), pas)}
    assert {rang: cause for rang, cause in defauts.items() if cause} == {}


@pytest.mark.parametrize("cases", [(3, 1, 1, 1), (36, 44, 7, 90)])
def test_un_tirage_ambigu_serait_refuse(cases):
    assert defaut(question("rappel", binaire("spam", *cases).m))


@pytest.mark.parametrize("id", MODELES)
def test_chaque_formule_donne_la_bonne_reponse(id):
    q = tirage(id, 1)
    assert all(q.juger(formule.valeur).etat == "juste" for formule in getattr(q, "formules", ()))


def test_le_numero_et_la_graine_choisissent_les_chiffres():
    def chiffres(graine):
        return [tirer("rappel", graine=graine, numero=str(n)).chiffres.m for n in range(40)]

    assert chiffres("a") == chiffres("a") != chiffres("b")
    assert len({m.effectifs for m in chiffres("a")}) > 25


def test_une_table_ou_un_modele_inconnus_sont_refuses():
    with pytest.raises(Refus, match="à jour"):
        tirer("rappel", graine="a", numero="1", version=99)
    with pytest.raises(Refus, match="faux-positifs"):
        tirer("rapel", graine="a", numero="1")
