"""Du geste au DOM modifié, dans un vrai JupyterLab : chaque widget, face à `interact`.

Le concurrent redessine une `ConfusionMatrixDisplay` à chaque mouvement d'un curseur. Tous sont
dans le même notebook, et mesurés à tour de rôle ; le tableau donne les médianes.
"""

import argparse
import sys
from pathlib import Path
from statistics import median

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "aides"))

from jupyter_pilote import JupyterPilote, chromium

PREPARATION = """\
import matplotlib.pyplot as plt, numpy as np, pandas as pd
from ipywidgets import interact
from sklearn.metrics import ConfusionMatrixDisplay
from pedagogie import MatriceConfusion, Scores, widgets
hasard = np.random.default_rng(0)
def scores(n):
    reel = hasard.random(n) < 0.3
    return Scores(reel=reel, score=1 / (1 + np.exp(-hasard.normal(2 * reel - 1))))
def matrice(k):
    return MatriceConfusion(hasard.integers(1, 50, (k, k)), classes=range(k))
table = pd.DataFrame(hasard.integers(0, 6, (50, 2)), columns=["Buyer", "Prediction"])
"""
CONCURRENT = """\
@interact(vp=(0, 10))
def dessiner(vp):
    ConfusionMatrixDisplay(np.array([[vp, 10 - vp], [1, 2]])).plot()
    plt.show()
"""
# Le code de chaque cellule, et les commandes qu'on y actionne tour à tour.
CURSEUR, CASES = "input", "[data-action='ligne:0'], [data-action='colonne:1']"
CAS = {
    "`interact` et `ConfusionMatrixDisplay`": (CONCURRENT, ".noUi-handle"),
    "arbre": ("widgets.arbre()", CURSEUR),
    "prédictions, 6 lignes": ("widgets.predictions()", ".pg-exemples button"),
    "prédictions, 50 lignes et 6 classes": ("widgets.predictions(table)", ".pg-exemples button"),
    "matrice, 2 classes": ("widgets.matrice(matrice(2))", CASES),
    "matrice, 5 classes": ("widgets.matrice(matrice(5))", CASES),
    "matrice, 12 classes": ("widgets.matrice(matrice(12))", CASES),
    "prévalence": ("widgets.prevalence()", CURSEUR),
    "coûts": ("widgets.couts()", "[name=fp]"),
    "seuil, 200 scores": ("widgets.seuil(scores(200))", CURSEUR),
    "seuil, 1 000 000 de scores": ("widgets.seuil(scores(1_000_000))", CURSEUR),
    "échantillon, 20 tirages": ("w = widgets.echantillon(); w.agir('tous'); w", CURSEUR),
    "pari": ("widgets.pari('oui', 'non')", "button"),
}
# Le chronomètre tourne dans la page : il ne compte pas les échanges avec Playwright.
MESURER = """async (sortie, [selecteur, rang]) => {
    const commandes = sortie.querySelectorAll(selecteur);
    const commande = commandes[rang % commandes.length];
    const image = () => sortie.querySelector('img')?.src, avant = image();
    const modifie = new Promise(fin => new MutationObserver((_, guetteur) => {
        if (avant && [avant, undefined].includes(image())) return;
        guetteur.disconnect();
        fin(performance.now());
    }).observe(sortie, {subtree: true, childList: true, attributes: true}));
    const debut = performance.now();
    if (commande.matches('button')) commande.click();
    else if (commande.matches('input')) {
        commande.stepUp(rang % 2 ? -1 : 1);
        commande.dispatchEvent(new Event('input', {bubbles: true}));
    } else commande.dispatchEvent(new KeyboardEvent('keydown', {key: rang % 2 ? 'Left' : 'Right'}));
    const dom = await modifie;
    await new Promise(fin => requestAnimationFrame(() => setTimeout(fin)));
    return [dom - debut, performance.now() - debut];
}"""
GESTES = 6  # par tour ; les deux premiers, qui suivent un défilement, ne comptent pas


def mesurer(tours: int) -> dict[str, list[list[float]]]:
    """Pour chaque geste, les millisecondes jusqu'au DOM modifié, puis jusqu'à l'image suivante."""
    durees: dict[str, list[list[float]]] = {nom: [] for nom in CAS}
    with chromium() as navigateur, JupyterPilote(navigateur) as jupyter:
        page = jupyter.ouvrir([PREPARATION, *(code for code, _ in CAS.values())])
        for _ in range(tours):
            for rang, (nom, (_, selecteur)) in enumerate(CAS.items(), 1):
                page.evaluate("n => jupyterapp.shell.currentWidget.content.scrollToItem(n)", rang)
                sortie = page.locator(f"[data-windowed-list-index='{rang}'] .jp-Cell-outputArea")
                sortie.locator("img, .pg-widget").wait_for()
                for geste in range(GESTES):
                    page.wait_for_timeout(100)
                    duree = sortie.evaluate(MESURER, [selecteur, geste])
                    durees[nom] += [duree] * (geste >= 2)
    return durees


if __name__ == "__main__":
    analyseur = argparse.ArgumentParser(description=__doc__)
    analyseur.add_argument("--tours", type=int, default=5)
    medianes = {
        nom: [median(colonne) for colonne in zip(*durees, strict=True)]
        for nom, durees in mesurer(analyseur.parse_args().tours).items()
    }
    reference = next(iter(medianes.values()))
    print("| Widget | DOM modifié | Gain (objectif : 5) | Image suivante | Gain |")
    print("|---|--:|--:|--:|--:|")
    for nom, durees in medianes.items():
        cases = [f"{t:.1f} ms | × {r / t:.1f}" for t, r in zip(durees, reference, strict=True)]
        print(f"| {nom} | {' | '.join(cases).replace('.', ',')} |")
