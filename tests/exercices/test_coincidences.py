"""Un effectif mis pour un autre dans la formule : on sait la faute, et l'on relit le diagnostic."""

from random import Random

import pytest

from pedagogie.banque.tirages import table, tirage
from pedagogie.exercices.calculs.terme import Terme, egaux, operer
from pedagogie.exercices.sortes.calcul import Calcul


def tape(terme, ancien, nouveau):
    """La formule en chiffres, avec `nouveau` à la place d'`ancien`."""
    if terme is ancien or not terme.termes:
        return Terme((nouveau if terme is ancien else terme).valeur)
    return operer(terme.operation, *(tape(t, ancien, nouveau) for t in terme.termes))


def fautes_connues(q, hasard, n):
    effectifs = [t for t in q.chiffres.quantites() if t.effectif]
    cas = [
        (formule, ancien, nouveau)
        for formule in q.formules
        for ancien in formule.parcourir()
        for nouveau in effectifs
        if ancien.effectif
        and ancien is not formule
        # 1 + 3 + 28 pour 1 + 2 + 28 se lit aussi bien « 1 est de trop ».
        and all(t.valeur != nouveau.valeur for t in formule.parcourir() if ancien in t.parcourir())
    ]
    for formule, ancien, nouveau in hasard.sample(cas, min(n, len(cas))):
        ecrit = tape(formule, ancien, nouveau)
        if not any(egaux(ecrit.valeur, juste) for juste in q.table.justes):
            yield ecrit, ancien, nouveau


def contreverites(q, ecrit, ancien, nouveau):
    en_cause = {t.sens for terme in (ancien, nouveau) for t in terme.parcourir() if t.sens}
    for faute in q._lecture.diagnostiquer(ecrit).fautes:
        parties = [t for terme in faute.termes for t in terme.parcourir()]
        if faute.erreur and not any(
            t.sens in en_cause if t.sens else t.valeur in (ancien.valeur, nouveau.valeur)
            for t in parties
        ):
            yield "un terme juste est blâmé"
        if "représente" in faute.modele or "ce calcul donne" in faute.modele:
            lu, sens = faute.termes[:2] if len(faute.termes) > 1 else (ecrit, *faute.termes)
            if lu.operation == "/" and [t.valeur for t in lu.termes] != pytest.approx(
                [t.valeur for t in sens.termes]
            ):
                yield "un quotient est nommé sur sa seule valeur"
            if not lu.termes and lu.valeur == nouveau.valeur and sens.sens != nouveau.sens:
                yield "un nombre est pris pour un autre"


@pytest.mark.parametrize("modele", table())
def test_aucun_terme_juste_n_est_blame_ni_aucun_sens_invente(modele):
    hasard = Random(modele)
    for rang in hasard.choices(range(len(table()[modele])), k=4):
        if isinstance(q := tirage(modele, rang), Calcul):
            for cas in fautes_connues(q, hasard, 10):
                assert not [*contreverites(q, *cas)], (rang, str(cas[0]))


# fmt: off
COINCIDENCES = [
    ("cout", "24*16+5*3", "24, qui vaut autant que les vrais positifs", "les faux positifs"),
    ("ecart-de-faux-positifs", "38/42-40/60", "60 représente les vrais négatifs", "succès"),
    ("ecart-de-faux-positifs", "38/51-40/80", "représente la part de fausses alertes", "80 : c'"),
    ("ecart-de-selection", "50/150-40/200", "la prévalence du groupe", "résultat attendu"),
    ("faux-positifs-imposes", "0.18*0.25/0.7", "oubliez de diviser par la précision", "0.18 ne"),
    ("seuil-equivalent", "11/14", "poids sont échangés", "résultat attendu"),
]
# fmt: on


@pytest.mark.parametrize(("modele", "calcul", "dit", "tait"), COINCIDENCES)
def test_une_coincidence_n_est_pas_donnee_pour_un_fait(modele, calcul, dit, tait):
    message = tirage(modele, 7).juger(calcul).message.replace("\u00a0", " ")
    assert dit in message and tait not in message
