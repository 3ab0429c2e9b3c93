"""Les réponses d'un débutant aux exercices du cours, et ce que le correcteur lui en dit."""

import pytest

from pedagogie import exercice


@pytest.mark.parametrize(
    ("reponse", "etat"),
    [
        *((x, "juste") for x in ("faux positif", "c. Un faux positif.", "réponse c", "la c")),
        ("un faux négatif", "faux"),
        ("a. Un faux positif.", "illisible"),
        ("positif", "illisible"),
    ],
)
def test_une_option_se_designe_aussi_par_son_texte(reponse, etat):
    assert exercice("convocation-perdue").juger(reponse).etat == etat


def test_une_part_s_ecrit_aussi_en_toutes_lettres():
    assert exercice("premier-essai").juger("37,5 pour cent").etat == "juste"
    assert exercice("precision-sans-alerte").juger("n'existe pas").etat == "juste"


def test_une_liste_trop_courte_est_comptee():
    verdict = exercice("bon-taux-sans-acheteur").juger([False] * 9)
    assert verdict.etat == "illisible"
    assert verdict.message.split()[3:5] == ["9", "prédictions"]


def sans_return(reel, predit):
    sum(r == p for r, p in zip(reel, predit, strict=True)) / len(reel)


def return_dans_la_boucle(reel, predit):
    for r, p in zip(reel, predit, strict=True):
        return (r == p) / len(reel)


def en_pourcentage(reel, predit):
    succes = sum(r == p for r, p in zip(reel, predit, strict=True))
    return 100 * succes / len(reel) if reel else float("nan")


@pytest.mark.parametrize(
    ("fonction", "erreur"),
    [
        (sans_return, "sans-return"),
        (return_dans_la_boucle, "return-dans-la-boucle"),
        (en_pourcentage, "pourcentage-pour-part"),
    ],
)
def test_la_faute_d_une_fonction_se_montre_sur_un_cas_ordinaire(fonction, erreur):
    verdict = exercice("programmer-le-taux").juger(fonction)
    assert (verdict.etat, verdict.erreur) == ("faux", erreur)
    assert "[]" not in verdict.message
