"""Le chapitre 10 : ses chiffres recopiés de scikit-learn, et son widget."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, KFold, cross_val_score

from pedagogie import Refus, donnees, exercice, fictifs, figures, widgets

RAPPEL, FUITES = "rappel-par-plis", "boucher-deux-fuites"
SANS_GROUPES = {"decoupe = GroupKFold": "decoupe = StratifiedKFold", ", groups=patient": ""}
TRI_D_ABORD = {"etapes, mesures": "etapes, SelectKBest(k=10).fit_transform(mesures, atteint)"}
DEJA_VUS = {"cv=cinq_plis": "cv=[(dossiers.index, dossiers.index)]"}


@pytest.mark.parametrize(
    ("id", "retouches", "erreur"),
    [
        (RAPPEL, {}, None),
        (RAPPEL, {', scoring="recall"': ""}, "critere-du-choix"),
        (RAPPEL, {'"recall"': '"precision"'}, "ligne-ou-colonne"),
        (RAPPEL, DEJA_VUS, "exemples-deja-vus"),
        (RAPPEL, {"cv=cinq_plis": "cv=5"}, "autres-plis"),
        (FUITES, {}, None),
        (FUITES, SANS_GROUPES, "groupe-coupe"),
        (FUITES, TRI_D_ABORD, "fuite"),
        (FUITES, SANS_GROUPES | TRI_D_ABORD, "fuite"),
    ],
)
def test_scikit_learn_donne_la_reponse_et_chaque_piege(id, retouches, erreur):
    q, espace = exercice(id), {}
    code = q.code
    for juste, faux in retouches.items():
        code = code.replace(juste, faux)
    exec(code, espace)
    verdict = q.juger(espace["reponse"])
    assert (verdict.etat, verdict.erreur) == ("faux" if erreur else "juste", erreur)


def largeur(tour, *roles):
    return sum(plage.largeur for plage in tour.plages if plage.role in roles)


def test_le_widget_annonce_le_taux_de_scikit_learn_sur_vos_donnees():
    X, y, patient = fictifs.patients()
    modele = LogisticRegression()
    essais = widgets.decoupage(modele, X, y, groupes=patient).etat.fichier.essais
    par_groupe = GroupKFold(5, shuffle=True, random_state=0)
    attendus = {
        "ordre": cross_val_score(modele, X, y, cv=KFold(5)),
        "groupes": cross_val_score(modele, X, y, cv=par_groupe, groups=patient),
    }
    for facon, taux in attendus.items():
        assert [tour.taux for tour in essais[facon].tours] == pytest.approx(taux)


def test_les_bandes_montrent_la_fuite_et_le_passe():
    _, patients, jours = widgets.decoupage().etat.fichiers
    for tour in patients.essais["hasard"].tours:
        assert largeur(tour, "connu") == pytest.approx(20, abs=0.5)
    assert not any(largeur(tour, "connu") for tour in patients.essais["groupes"].tours)
    for tour in jours.essais["temps"].tours:
        assert [plage.role for plage in tour.plages] == ["appris", "juge"]


def test_un_tour_qui_ne_peut_pas_apprendre_n_a_pas_de_taux():
    X, y = fictifs.clients()
    etat = widgets.decoupage(LogisticRegression(), X.to_numpy().tolist(), list(y)).etat
    assert "non défini" in etat.html()
    assert "non défini" not in etat.apres("strates").html()


def test_des_donnees_inutilisables_sont_refusees():
    manchots, (X, y) = donnees.manchots(), fictifs.clients()
    for arguments in [(X, y[:9]), (X[:3], y[:3]), (X, None), (manchots, manchots.iloc[:, 0])]:
        with pytest.raises(Refus):
            widgets.decoupage(LogisticRegression(), *arguments)


def test_la_figure_moyenne_les_plis():
    figure = figures.surapprentissage([1, 2], np.ones((2, 2)), [[0.5, 0.7], [0.4, 0.4]], "Degré")
    assert "validation : 60 %, 40 %" in " ".join(repr(figure).split())
    assert figure.png
    with pytest.raises(Refus, match="une colonne par pli"):
        figures.surapprentissage([1, 2], [1, 1], [0.6, 0.4], "Degré")
