"""L'entraînement revient sur les erreurs, et le bilan dit où relire."""

import ipywidgets
import pytest
from playwright.sync_api import expect

from pedagogie import Refus, bilan, entrainement, exercice
from pedagogie.banque.modeles import THEMES
from pedagogie.exercices.parcours.entrainement import Serie
from pedagogie.exercices.seance import seance_a_part


@pytest.fixture(autouse=True)
def seance_neuve():
    with seance_a_part():
        yield


def repondre(w, valeur):
    textes = [str(x) for ligne in valeur for x in ligne] if len(w.champs) > 1 else [f"{valeur:f}"]
    for champ, texte in zip(w.champs, textes, strict=True):
        champ.value = texte.replace(".", ",")
    w.boutons["Vérifier"].click()
    return w.verdict.value


@pytest.mark.parametrize(("chapitre", "theme"), THEMES.items())
def test_chaque_theme_pose_des_questions_neuves(chapitre, theme):
    w, posees = entrainement(theme, graine=1), set()
    for _ in range(25):
        assert w.chapitre == chapitre
        assert "À revoir" in repondre(w, w.pieges[0][1])
        assert "Juste" in repondre(w, w.valeur)
        posees.add(w.id)
        w.boutons["Autre question"].click()
        assert w.verdict.value == ""
    assert len(posees) == 25


def test_les_situations_varient_et_des_classes_sont_rares():
    serie, questions = Serie("mesures", graine=0), []
    for _ in range(80):
        questions.append(serie.question)
        serie.suivante()
    assert [q.etoiles for q in questions[:3]] == [1, 1, 1]
    assert {"client", "patient", "courriel", "paiement"} <= {q.chiffres.individu for q in questions}
    assert any(q.chiffres.b.prevalence < 0.03 for q in questions)


def test_l_entrainement_revient_sur_une_erreur_jusqu_a_ce_qu_elle_soit_evitee():
    w = entrainement("specificite", graine=0)
    w.verifier(w.chiffres.m.valeur_predictive_negative)
    for graine in range(10):
        suite = entrainement("mesures", graine=graine)
        assert "revient sur" in suite.cadre.value
        assert "specificite-ou-vpn" in {piege.erreur.id for piege, _ in suite.pieges}
    suite.boutons["La solution"].click()
    repondre(suite, suite.valeur)
    suite.boutons["Autre question"].click()
    assert "revient sur" in suite.cadre.value
    repondre(suite, suite.valeur)
    suite.boutons["Autre question"].click()
    assert "revient sur" not in suite.cadre.value


def test_le_theme_se_tape_comme_on_le_dit():
    assert {entrainement(theme).chapitre for theme in ("Coûts", " couts ", 6, "6")} == {6}
    with pytest.raises(Refus, match="mesures"):
        entrainement("cuisine")


def test_c_est_un_widget_dont_la_sortie_enregistree_est_stable():
    a, b = (entrainement(graine=graine) for graine in (1, 2))
    assert ipywidgets.VBox([a, b]).children == (a, b)
    assert repr(a) != repr(b)
    assert a._repr_mimebundle_()["text/html"] == b._repr_mimebundle_()["text/html"]


def test_les_indices_viennent_un_a_un(capsys):
    q = exercice("rappel-campagne")
    for niveau in (1, 2):
        q.indice()
        assert capsys.readouterr().out.count("Indice ") == niveau


def test_le_bilan_dit_ce_qui_est_resolu_et_quoi_relire():
    q = exercice("rappel-campagne")
    assert "Aucun exercice résolu" in repr(bilan())
    for reponse in (..., 26 / 41, 26 / 41, 26 / 29):
        q.verifier(reponse)
    texte = " ".join(repr(bilan()).split())
    assert "1 exercice résolu" in texte
    assert "Une colonne lue pour une ligne, ou l'inverse (1 fois) : chapitre 2" in texte


def test_on_repond_au_clavier_dans_jupyterlab(jupyter):
    page = jupyter.ouvrir(['from pedagogie import entrainement\nentrainement("rappel", graine=3)'])
    m = entrainement("rappel", graine=3).chiffres.m
    champ = page.get_by_label("Votre réponse")
    for reponse, attendu in ((m.precision, "c'est la précision"), (m.rappel, "Juste")):
        champ.fill(reponse.fraction)
        champ.press("Enter")
        expect(page.locator(".pg-verdict")).to_contain_text(attendu, timeout=60_000)
    page.get_by_role("button", name="Autre question").click()
    expect(page.locator(".pg-question")).to_have_count(1)
    expect(page.get_by_text("revient sur une de vos erreurs")).to_be_visible(timeout=60_000)
