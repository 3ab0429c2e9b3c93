"""Des copies ont répondu aux questions publiées : ni leurs chiffres ni leur réponse ne changent.

Les deux fichiers ne se régénèrent pas. On n'y ajoute que les lignes des questions nouvelles.
"""

import json
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest

from pedagogie import exercice
from pedagogie.banque.tirages import table, tirage

PUBLIES = Path(__file__).parents[1] / "copies" / "version-1"
EXERCICES = json.loads((PUBLIES / "exercices.json").read_bytes())
TIRAGES = json.loads((PUBLIES / "tirages.json").read_bytes())


def condense(id):
    """Les chiffres de tous les tirages d'un modèle, et leurs réponses."""
    lignes = table(1)[id]
    reponses = [np.ravel(tirage(id, rang, 1).valeur) for rang in range(len(lignes))]
    texte = json.dumps([lignes, [[f"{x:.8e}" for x in reponse] for reponse in reponses]])
    return sha256(texte.encode()).hexdigest()[:16]


@pytest.mark.parametrize("id", EXERCICES)
def test_une_reponse_juste_le_reste(id):
    assert exercice(id).juger_json(EXERCICES[id]).etat == "juste"


@pytest.mark.parametrize("id", TIRAGES)
def test_un_tirage_garde_ses_chiffres_et_sa_reponse(id):
    assert condense(id) == TIRAGES[id]
