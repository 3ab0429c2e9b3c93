"""Le journal de l'étudiant : il survit au noyau, à un déménagement et à une panne."""

import sys
from types import SimpleNamespace

import pytest

from pedagogie import Devoir, bilan, entrainement, exercice
from pedagogie.exercices.memoire import JOURNAL, relire, trouver_le_journal
from pedagogie.exercices.seance import seance_a_part

# Écrit par la version 1 du format : ces lignes ne se régénèrent pas.
VERSION_1 = b"""
{"version": 1, "question": "succes-du-filtre", "issue": "juste", "erreurs": [], "empreinte": "", \
"evitee": ""}
{"version": 1, "question": "rappel-campagne", "issue": "faux", "erreurs": [{"id": \
"ligne-ou-colonne", "titre": "Une colonne lue", "chapitre": 2}], "empreinte": "0a1b2c3d", \
"evitee": ""}"""


@pytest.fixture
def journal(tmp_path):
    return tmp_path / JOURNAL


def test_le_lendemain_le_bilan_et_l_entrainement_se_souviennent(journal):
    for _ in range(2):  # tout réexécuter n'ajoute aucun essai
        with seance_a_part(journal):
            exercice("rappel-campagne").verifier(26 / 41)
            exercice("rappel-campagne").verifier(26 / 29)
    assert len(relire(journal)) == 2
    with seance_a_part(journal):
        assert "1\xa0exercice résolu" in repr(bilan(5))
        assert "(1\xa0fois)" in repr(bilan("cours"))
        assert entrainement("couts").serie.retour.id == "ligne-ou-colonne"


def test_un_journal_abime_ou_plus_recent_garde_ce_qui_se_lit(journal):
    journal.parent.mkdir()
    ancien = VERSION_1 + b'\n{"version": 2}\n[]\n\xff\n{"version": 1, "quest'
    journal.write_bytes(ancien)
    with seance_a_part(journal):
        exercice("rappel-campagne").verifier(26 / 29)
        assert "2\xa0exercices résolus" in repr(bilan("cours"))
        assert "Une colonne lue" in repr(bilan("cours"))
    assert journal.read_bytes().startswith(ancien)


def test_ni_une_lecture_ni_un_devoir_n_ecrivent_rien(journal):
    with seance_a_part(journal):
        exercice("rappel-campagne").verifier(...)
        bilan("cours"), entrainement()
        (q := Devoir("21000001", graine="essai", table=1).exercice("rappel")).verifier(0.5)
        q.solution()
    assert not journal.parent.exists()


def test_si_le_disque_refuse_on_travaille_quand_meme_et_le_bilan_le_dit(journal):
    journal.parent.touch()
    with seance_a_part(journal):
        exercice("rappel-campagne").verifier(26 / 29)
        assert "1\xa0exercice résolu" in repr(bilan())
        assert "pas pu être enregistrés" in repr(bilan())


def test_le_journal_est_celui_du_dossier_de_travail(tmp_path, journal, monkeypatch):
    (rangement := tmp_path / "semestre").mkdir()
    monkeypatch.chdir(rangement)
    noyau = SimpleNamespace(get_ipython=lambda: SimpleNamespace(kernel=True))
    monkeypatch.setitem(sys.modules, "IPython", noyau)
    monkeypatch.setenv("PEDAGOGIE_SANS_MEMOIRE", "1")
    assert trouver_le_journal() is None
    monkeypatch.delenv("PEDAGOGIE_SANS_MEMOIRE")
    journal.parent.mkdir()
    assert trouver_le_journal() == journal
