"""Ce qu'ont enregistré les versions précédentes garde sa note. Ces fichiers ne se régénèrent pas.

`copie.ipynb` a été remplie dans JupyterLab, et `notes.xlsx` réenregistré par LibreOffice.
"""

import json
import shutil
from hashlib import sha256
from pathlib import Path

import pytest

from pedagogie.banque.tirages import table
from pedagogie.enseignant.devoir.sujet import lire_sujet

FIGES = Path(__file__).parents[2] / "copies" / "version-1"
# Tout le reste est juste : une colonne prise pour une ligne, un oubli, une matrice transposée.
PERDUS = {"rappel": 1, "faux-positifs": 1, "matrice-des-couts": 0.5}


@pytest.fixture
def copie(enseignant, sans_bac_a_sable):
    enseignant.sujet = lire_sujet(FIGES / "devoir.ipynb")
    return (FIGES / "copie.ipynb").read_bytes()


def test_une_copie_de_la_version_1_garde_ses_points(copie, enseignant):
    assert enseignant.doute(copie) == "q2 : réponse rédigée, à noter."
    bareme = enseignant.sujet.bareme
    assert (len(bareme), sum(bareme.values())) == (21, 32)
    for id in bareme.keys() - {"q2"}:
        assert enseignant.case("copie", f"{id} : points").value == bareme[id] - PERDUS.get(id, 0), (
            id
        )


def test_un_classeur_de_la_version_1_garde_ses_retouches(copie, enseignant):
    enseignant.sortie.mkdir()
    shutil.copy(FIGES / "notes.xlsx", enseignant.sortie)
    assert enseignant.note(copie) == round(
        20 * (32 - 2.5 - 1) / 32, 2
    )  # 2 points sur 3 à la rédaction
    assert (
        enseignant.case("copie", "État").fill.fill_type is None
    )  # son jaune venait de LibreOffice
    assert "Un oubli à la question 8" in enseignant.page("retours/*").text


def test_une_copie_tardive_suit_la_derniere_ligne_qu_a_laissee_libreoffice(copie, enseignant):
    enseignant.sortie.mkdir()
    shutil.copy(FIGES / "notes.xlsx", enseignant.sortie)
    enseignant.deposer({"tardive.ipynb": copie}).note(copie)
    assert enseignant.case("tardive", "Note").row == 3


def test_un_classeur_de_la_version_2_garde_ses_retouches(copie, enseignant):
    enseignant.sortie.mkdir()
    shutil.copy(FIGES.with_name("version-2") / "notes.xlsx", enseignant.sortie)
    assert enseignant.note(copie) == round(20 * (32 - 2.5 - 1) / 32, 2)
    assert enseignant.case("copie", "Remarques").value == "À recevoir jeudi."


def test_les_tirages_de_la_table_1_ne_changent_pas(copie, enseignant):
    tirages = [table(1)[id] for id, poste in enseignant.sujet.postes.items() if poste.tiree]
    assert sha256(json.dumps(tirages).encode()).hexdigest()[:16] == "ef84089a54cee4cb"
