"""Du geste au DOM modifié, dans un vrai JupyterLab : chaque widget, face à `interact`.

Le concurrent redessine une `ConfusionMatrixDisplay` à chaque cran d'un curseur. Les gestes sont de
vrais événements, tirés au hasard et espacés de 250 ms, sur des widgets neufs :

- clavier : une flèche, ou Tab puis Entrée, la souris étant ailleurs ;
- toucher : un clic que rien n'annonce, n'importe où, comme sur un écran tactile ;
- souris : un clic n'importe où, après un survol.

Tout est mesuré en local, puis à travers un relais qui ajoute 150 ms à chaque aller-retour.
"""

import argparse
import sys
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "aides"))

from jupyter_pilote import JupyterPilote, chromium
from widgets_relais import Relais

PREPARATION = """\
import matplotlib.pyplot as plt, numpy as np, pandas as pd
from ipywidgets import interact
from sklearn.metrics import ConfusionMatrixDisplay
from sklearn.tree import DecisionTreeClassifier
from pedagogie import MatriceConfusion, Scores, widgets
hasard = np.random.default_rng({graine})
def scores(n):
    reel = hasard.random(n) < 0.3
    return Scores(reel=reel, score=1 / (1 + np.exp(-hasard.normal(2 * reel - 1))))
def matrice(k):
    return MatriceConfusion(hasard.integers(1, 50, (k, k)), classes=range(k))
table = pd.DataFrame(hasard.integers(0, 6, (50, 2)), columns=["Buyer", "Prediction"])
x = pd.DataFrame(hasard.random((500, 5)), columns=list("abcde"))
modele = DecisionTreeClassifier(max_depth=6).fit(x, x.a + x.b > hasard.normal(1, 0.3, 500))
"""
CONCURRENT = """\
@interact(vp=(0, 100))
def dessiner(vp):
    ConfusionMatrixDisplay(np.array([[vp, 100 - vp], [1, 2]])).plot()
    plt.show()
"""
# Le code de chaque cellule, et les commandes qu'on y actionne.
CURSEUR, BOUTONS = "input", "td button"
REFERENCE = "`interact` et `ConfusionMatrixDisplay`"
CAS = {
    REFERENCE: (CONCURRENT, ".noUi-handle"),
    "arbre": ("widgets.arbre()", "[data-action^=client]"),
    "arbre ajusté, 6 niveaux": ("widgets.arbre(modele, x)", CURSEUR),
    "prédictions, 6 lignes": ("widgets.predictions()", BOUTONS),
    "prédictions, 50 lignes et 6 classes": ("widgets.predictions(table)", BOUTONS),
    "matrice, 2 classes": ("widgets.matrice(matrice(2))", BOUTONS),
    "matrice, 12 classes": ("widgets.matrice(matrice(12))", BOUTONS),
    "prévalence": ("widgets.prevalence(matrice(2))", CURSEUR),
    "coûts": ("widgets.couts()", "[name=fp]"),
    "seuil, 1 000 000 de scores": ("widgets.seuil(scores(1_000_000))", CURSEUR),
    "échantillon, 20 tirages": ("w = widgets.echantillon(); w.agir('tous'); w", CURSEUR),
}
MANIERES, RETARDS, PAUSE = ("clavier", "toucher", "souris"), (0, 150), 250
# Le chronomètre tourne dans la page : il ne compte pas les échanges avec Playwright. Il part du
# clic d'un bouton, de l'appui sur un curseur, ou de la touche.
ARMER = """(sortie, evenement) => {
    const image = () => sortie.querySelector('img')?.src, avant = image();
    window.duree = new Promise(fin => addEventListener(evenement, () => {
        const debut = performance.now();
        new MutationObserver((changements, guetteur) => {
            if (avant && [avant, undefined].includes(image())) return;
            if (changements.every(c => c.attributeName?.startsWith('data-lm'))) return;
            guetteur.disconnect();
            const dom = performance.now() - debut;
            requestAnimationFrame(() => setTimeout(() => fin([dom, performance.now() - debut])));
        }).observe(sortie.querySelector('.pg') ?? sortie,
                   {subtree: true, childList: true, attributes: true, characterData: true});
    }, {once: true, capture: true}));
}"""
Duree = list[float]  # les millisecondes jusqu'au DOM modifié, puis jusqu'à l'image suivante


def au_clavier(page: Any, sortie: Any, commandes: Any, gestes: int) -> list[Duree]:
    page.mouse.move(0, 0)
    premiere, durees = commandes.first, []
    bouton = premiere.evaluate("c => c.matches('button')")
    touche = "Enter" if bouton else "ArrowRight"
    if premiere.evaluate("c => c.value > c.max / 2"):
        touche = "ArrowLeft"
    premiere.focus()
    for _ in range(gestes):
        if bouton:
            page.keyboard.press("Tab")
        sortie.evaluate(ARMER, "keydown")
        page.wait_for_timeout(PAUSE)
        page.keyboard.press(touche)
        durees.append(page.evaluate("duree"))
    return durees


def cliquer(page: Any, sortie: Any, commandes: Any, hasard: Random, survol: bool) -> Duree:
    """Un clic qui change l'état : sur un bouton qui n'est pas enfoncé, ou loin du curseur."""
    libres = commandes.and_(page.locator(":not([aria-pressed=true])"))
    commande = libres.nth(hasard.randrange(libres.count()))
    commande.scroll_into_view_if_needed()
    cadre, position = (
        commande.bounding_box(),
        commande.evaluate("c => c.max ? c.value / c.max : null"),
    )
    part = 0.5 if position is None else (position + hasard.uniform(0.15, 0.85)) % 1
    x, y = cadre["x"] + 1 + part * (cadre["width"] - 2), cadre["y"] + cadre["height"] / 2
    sortie.evaluate(ARMER, "click" if position is None else "pointerdown")
    page.mouse.move(*((x, y) if survol else (0, 0)))
    page.wait_for_timeout(PAUSE)
    page.mouse.click(x, y)
    return page.evaluate("duree")


def mesurer(gestes: int, graine: int) -> dict[tuple[str, int, str], list[Duree]]:
    durees, hasard = {}, Random(graine)
    cellules = [PREPARATION.format(graine=graine), *(code for code, _ in CAS.values())]
    with (
        chromium() as navigateur,
        JupyterPilote(navigateur) as jupyter,
        Relais(jupyter.adresse.port) as relais,
    ):
        jupyter.adresse = jupyter.adresse._replace(netloc=f"127.0.0.1:{relais.port}")
        for retard in RETARDS:
            page = jupyter.ouvrir(cellules)
            relais.aller_retour = retard / 1000
            for rang, (nom, (_, selecteur)) in enumerate(CAS.items(), 1):
                page.evaluate("n => jupyterapp.shell.currentWidget.content.scrollToItem(n)", rang)
                sortie = page.locator(f"[data-windowed-list-index='{rang}'] .jp-Cell-outputArea")
                sortie.locator("img, .pg-widget").wait_for()
                commandes = sortie.locator(selecteur)
                if (
                    nom == REFERENCE
                ):  # le premier dessin d'un noyau est plus lent : il ne compte pas
                    durees[nom, retard, "clavier"] = au_clavier(page, sortie, commandes, 10)[1:]
                    continue
                durees[nom, retard, "clavier"] = au_clavier(page, sortie, commandes, gestes)
                for maniere in MANIERES[1:]:
                    durees[nom, retard, maniere] = [
                        cliquer(page, sortie, commandes, hasard, maniere == "souris")
                        for _ in range(gestes)
                    ]
            relais.aller_retour = 0
    return durees


def afficher(durees: dict[tuple[str, int, str], list[Duree]]) -> None:
    colonnes = [(retard, maniere) for retard in RETARDS for maniere in MANIERES]

    def ligne(nom: str, cases: list[str]) -> None:
        print(f"| {nom} | {' | '.join(cases).replace('.', ',')} |")

    def mediane(serie: list[Duree], retard: int, quoi: int = 0) -> str:
        temps = median(d[quoi] for d in serie)
        concurrent = median(d[quoi] for d in durees[REFERENCE, retard, "clavier"])
        return f"{temps:.1f} ms (× {concurrent / temps:.0f})"

    ligne("Widget", [f"{maniere}, {retard} ms" for retard, maniere in colonnes])
    print("|---" + "|--:" * len(colonnes) + "|")
    for nom in CAS:
        series = [(durees.get((nom, *c)), c[0]) for c in colonnes]
        ligne(nom, [mediane(serie, retard) if serie else "" for serie, retard in series])
    tous = {c: [d for nom in list(CAS)[1:] for d in durees[nom, *c]] for c in colonnes}
    ligne("Tous nos widgets", [mediane(tous[c], c[0]) for c in colonnes])
    ligne("Jusqu'à l'image suivante", [mediane(tous[c], c[0], 1) for c in colonnes])
    ligne("Gestes sous 15 ms", [f"{sum(d[0] < 15 for d in s)}/{len(s)}" for s in tous.values()])


if __name__ == "__main__":
    analyseur = argparse.ArgumentParser(description=__doc__)
    analyseur.add_argument("--gestes", type=int, default=4, help="par case du tableau, 5 au plus")
    analyseur.add_argument("--graine", type=int, default=0)
    options = analyseur.parse_args()
    afficher(mesurer(options.gestes, options.graine))
