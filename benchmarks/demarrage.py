"""La première cellule d'un chapitre : les imports, puis une première matrice affichée.

Chaque essai démarre un noyau Jupyter neuf ; seule l'exécution de la cellule est chronométrée,
de son envoi à sa dernière sortie.
"""

import argparse
from statistics import median
from time import perf_counter

from chrono import colonnes, imprimer
from jupyter_client.manager import KernelManager

from pedagogie._entrees.ressources import DONNEES
from pedagogie.cours.noyau import CHIFFREMENT, NoyauDuCours

CELLULES = {
    "pedagogie": """
import pandas as pd
from pedagogie import ARBRE_BUYER, MatriceConfusion, bilan, donnees, entrainement, exercice, widgets
test = donnees.acheteurs_test()
m = MatriceConfusion.depuis(reel=test["Buyer"], predit=ARBRE_BUYER.predire(test))
assert m.effectifs == ((3, 1), (1, 1))
m
""",
    "pandas, matplotlib et scikit-learn": f"""
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.metrics import ConfusionMatrixDisplay
test = pd.read_csv({str(DONNEES / "acheteurs_test.csv")!r})
predit = [False, True, False, True, True, True]
m = ConfusionMatrixDisplay.from_predictions(test["Buyer"], predit, labels=[True, False])
assert m.confusion_matrix.tolist() == [[3, 1], [1, 1]]
plt.show()
""",
}


def executer(cellule: str) -> float:
    """La durée de cette cellule dans un noyau neuf, en secondes."""
    noyau = KernelManager(kernel_spec_manager=NoyauDuCours(), transport_encryption=CHIFFREMENT)
    noyau.start_kernel()
    client = noyau.client()
    try:
        client.start_channels()
        client.wait_for_ready(60)
        formats: set[str] = set()
        debut = perf_counter()
        reponse = client.execute_interactive(
            cellule, output_hook=lambda sortie: formats.update(sortie["content"].get("data", ()))
        )
        duree = perf_counter() - debut
    finally:
        client.stop_channels()
        noyau.shutdown_kernel(now=True)
    assert reponse["content"]["status"] == "ok", reponse["content"]
    assert formats & {"text/html", "image/png"}, "la cellule n'a montré aucune matrice"
    return duree


if __name__ == "__main__":
    analyseur = argparse.ArgumentParser(description=__doc__)
    analyseur.add_argument("--tours", type=int, default=7)
    tours = analyseur.parse_args().tours
    # Un tour de plus, qui ne compte pas, remplit les caches du disque et de matplotlib.
    essais = [{nom: executer(code) for nom, code in CELLULES.items()} for _ in range(tours + 1)]
    durees = {nom: median(essai[nom] for essai in essais[1:]) for nom in CELLULES}
    imprimer([{"Travail": "imports et première matrice"} | colonnes(durees)])
