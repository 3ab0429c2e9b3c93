"""Ce qu'ont enregistré les versions précédentes garde sa note. Ces fichiers ne se régénèrent pas.

`copie.ipynb` a été remplie dans JupyterLab, et `notes.xlsx` réenregistré par LibreOffice.
"""

import json
import shutil
from hashlib import sha256
from pathlib import Path

import pytest

from pedagogie.enseignant.sujet import lire_sujet
from pedagogie.exercices.tirages import table

FIGES = Path(__file__).with_name("copies") / "version-1"
# Tout le reste est juste : une colonne prise pour une ligne, un oubli, une matrice transposée.
PERDUS = {"rappel": 1, "faux-positifs": 1, "matrice-des-couts": 0.5}


@pytest.fixture
def copie(bureau, sans_bac):
    bureau.sujet = lire_sujet(FIGES / "devoir.ipynb")
    return (FIGES / "copie.ipynb").read_bytes()


def test_une_copie_de_la_version_1_garde_ses_points(copie, bureau):
    assert bureau.doute(copie) == "q2 : réponse rédigée, à noter."
    bareme = bureau.sujet.bareme
    assert (len(bareme), sum(bareme.values())) == (21, 32)
    for id in bareme.keys() - {"q2"}:
        assert bureau.case("copie", f"{id} : points").value == bareme[id] - PERDUS.get(id, 0), id


def test_un_classeur_de_la_version_1_garde_ses_saisies(copie, bureau):
    bureau.sortie.mkdir()
    shutil.copy(FIGES / "notes.xlsx", bureau.sortie)
    assert bureau.note(copie) == round(20 * (32 - 2.5 - 1) / 32, 2)  # 2 points sur 3 à la rédaction
    assert bureau.case("copie", "État").fill.fill_type is None  # son jaune venait de LibreOffice
    assert "Un oubli à la question 8" in bureau.page("retours/*").text


def test_les_tirages_de_la_table_1_ne_changent_pas(copie, bureau):
    tirages = [table(1)[id] for id, poste in bureau.sujet.postes.items() if poste.tiree]
    assert sha256(json.dumps(tirages).encode()).hexdigest()[:16] == "ef84089a54cee4cb"
