"""L'entraînement revient sur les erreurs, et le bilan dit où relire."""

import json

import ipywidgets
import pytest

from pedagogie import Refus, bilan, entrainement, exercice
from pedagogie._entrees.ressources import CHAPITRES
from pedagogie.banque.catalogue import du_chapitre
from pedagogie.banque.chapitres import chapitre_11
from pedagogie.banque.modeles import MODELES, THEMES
from pedagogie.exercices.parcours.serie import Serie
from pedagogie.exercices.progres import Progres
from pedagogie.exercices.seance import SEANCE, seance_a_part
from pedagogie.exercices.verdict import Verdict


@pytest.fixture(autouse=True)
def seance_neuve():
    with seance_a_part():
        yield


def repondre(w, valeur):
    if isinstance(valeur, str):
        champs = [valeur]
    elif isinstance(valeur, int | float):
        champs = [f"{valeur:f}".replace(".", ",")]
    else:
        champs = [str(x) for ligne in valeur for x in ligne]
    w.agir(f"valider:{json.dumps(champs)}")
    return w.verdict


def modeles_poses(serie, nombre=60):
    poses = set()
    for _ in range(nombre):
        poses.add(serie.question.id.partition("/")[0])
        serie.suivante()
    return poses


def dit(rendu):
    return " ".join(repr(rendu).split())


@pytest.mark.parametrize(("chapitre", "theme"), THEMES.items())
def test_chaque_theme_pose_des_questions_neuves(chapitre, theme):
    w, posees = entrainement(theme, graine=1), set()
    for _ in range(12):
        assert w.chapitre == chapitre
        assert "Juste" in repondre(w, w.valeur)
        posees.add(w.id)
        w.agir("suivante")
        assert w.verdict == ""
    assert len(posees) == 12
    assert "À revoir" in repondre(w, w.pieges[0][1])


def test_les_situations_varient_et_des_classes_sont_rares():
    serie, questions = Serie("mesures", graine=0), []
    for _ in range(80):
        questions.append(serie.question)
        serie.suivante()
    assert [q.etoiles for q in questions[:3]] == [1, 1, 1]
    assert {"client", "patient", "courriel", "paiement"} <= {q.chiffres.individu for q in questions}
    assert any(q.chiffres.b.prevalence < 0.03 for q in questions)


def test_une_notion_facultative_attend_d_avoir_ete_rencontree():
    assert not any(MODELES[id].plus_loin for id in modeles_poses(Serie("mesures", 0)))
    assert modeles_poses(Serie("f1", 0)) == {"f1"}
    (q := exercice("f1-campagne")).verifier(q.valeur)
    assert {id for id in modeles_poses(Serie("mesures", 0)) if MODELES[id].plus_loin} == {"f1"}


def test_sans_theme_seuls_les_chapitres_vus_sont_interroges():
    assert {MODELES[id].chapitre for id in modeles_poses(Serie(None, 0))} == {1}
    exercice("malades-reconnus")
    SEANCE.noter("facture-de-l-usine", Verdict("juste", ""))  # un autre jour, ailleurs
    assert {MODELES[id].chapitre for id in modeles_poses(Serie(None, 0))} == {1, 2, 6}


def test_l_entrainement_revient_sur_une_erreur_jusqu_a_ce_qu_elle_soit_evitee():
    w = entrainement("specificite", graine=0)
    w.verifier(w.chiffres.m.valeur_predictive_negative)
    for graine in range(10):
        suite = entrainement("mesures", graine=graine)
        assert "revient sur" in suite.vue["html"]
        assert "specificite-ou-vpn" in {piege.erreur.id for piege, _ in suite.pieges}
    suite.agir("solution")
    repondre(suite, suite.valeur)
    assert "aucune question réussie sans la solution" in dit(bilan(5))
    for revient in (False, True):  # une question sur deux
        suite.agir("suivante")
        assert ("revient sur" in suite.vue["html"]) == revient
    repondre(suite, suite.valeur)
    assert "revient sur" not in entrainement("mesures").vue["html"]
    assert "évitée depuis" in dit(bilan("cours"))


@pytest.mark.parametrize("numero", [0, *CHAPITRES])
def test_chaque_erreur_d_un_chapitre_peut_revenir(numero):
    commises = {}
    for q in du_chapitre(numero):
        causes = q.grandeur.pieges if hasattr(q, "grandeur") else getattr(q, "options", ())
        commises |= {cause.erreur: q for cause in causes if cause.erreur}
    assert commises
    for erreur, q in commises.items():
        with seance_a_part():
            SEANCE.noter(q.id, Verdict("faux", "", (erreur,)))
            serie = Serie("succes", graine=0)
            assert serie.retour == erreur
            assert serie.question.chapitre <= max(numero, 1)
            SEANCE.noter(serie.question.id, Verdict("juste", ""))
            assert not Progres(SEANCE.faits()).a_revoir


def test_une_erreur_de_programmation_revient_avec_son_code():
    exercice("programmer-le-taux").verifier(lambda reel, predit: print(1))
    w = entrainement(graine=0)
    assert "<textarea" in w.vue["html"]
    assert "SyntaxError" in repondre(w, "def (")
    assert "illisible" in repondre(w, "x = 0\nwhile x < 1:\n    x -= 1")
    assert "Juste" in repondre(w, w.code.rpartition("reponse =")[0])
    assert entrainement().serie.retour is None


def test_un_nombre_qui_se_programme_revient_avec_son_code_de_depart():
    SEANCE.noter("auc-des-plus-jeunes", Verdict("faux", "", (chapitre_11.DECISIONS,)))
    w = entrainement(11, graine=0)
    assert "emprunteurs = donnees" in w.vue["html"]
    assert "doit finir par" in repondre(w, "x = 1")
    assert "Juste" in repondre(w, w.code)


def test_un_champ_vide_ou_illisible_n_est_pas_un_essai():
    w = entrainement("rappel", graine=0)
    assert "Tapez" in repondre(w, " ")
    assert "illisible" in repondre(w, "<b>trois</b>")
    assert "<b>trois" not in w.vue["html"]
    assert "guillemets" not in w.vue["html"]
    assert SEANCE.faits() == []


def test_le_theme_se_tape_comme_on_le_dit():
    assert {entrainement(theme).chapitre for theme in ("Coûts", " couts ", 6, "6")} == {6}
    with pytest.raises(Refus, match="mesures"):
        entrainement("cuisine")


def test_c_est_un_widget_dont_la_sortie_enregistree_est_stable():
    a, b = (entrainement(graine=graine) for graine in (1, 2))
    assert ipywidgets.VBox([a, b]).children == (a, b)
    assert a.vue["html"] != b.vue["html"]
    assert a._repr_mimebundle_()[0]["text/html"] == b._repr_mimebundle_()[0]["text/html"]


def test_les_indices_viennent_un_a_un(capsys):
    q = exercice("rappel-campagne")
    for niveau in (1, 2):
        q.indice()
        assert capsys.readouterr().out.count("Indice ") == niveau


def test_le_bilan_dit_ce_qui_est_resolu_et_quoi_relire():
    q = exercice("rappel-campagne")
    assert "Aucun exercice résolu" in dit(bilan())
    for reponse in (..., 26 / 41, 26 / 41, 26 / 29):
        q.verifier(reponse)
    assert "1 exercice résolu" in dit(bilan())
    assert "Une colonne lue pour une ligne, ou l'inverse (1 fois) : chapitre 2" in dit(bilan())
    with pytest.raises(Refus, match="cours"):
        bilan("tout")


def test_lire_la_solution_ne_coute_qu_avant_de_resoudre():
    (q := exercice("rappel-campagne")).verifier(q.valeur)
    q.solution()
    assert "avec la solution" not in dit(bilan())
    (q := exercice("precision-du-filtre")).solution()
    q.verifier(q.valeur)
    assert dit(bilan()).count("avec la solution") == 1


def test_le_bilan_du_cours_dit_ou_reprendre():
    assert "Commencez au chapitre 1" in dit(bilan("cours"))
    obligatoires = [q for q in du_chapitre(4) if not q.plus_loin]
    for q in obligatoires:
        assert "chapitre 5" not in dit(bilan("cours"))
        SEANCE.noter(q.id, Verdict("juste", ""))
    assert "Reprenez au chapitre 5" in dit(bilan("cours"))
    assert f"✓ {len(obligatoires)} sur {len(obligatoires)}" in dit(bilan("cours"))
    assert all(" ".join(titre.split()) in dit(bilan("cours")) for titre in CHAPITRES.values())
