"""Exécute un notebook dans JupyterLab, et le photographie de haut en bas."""

import argparse
import sys
from itertools import count
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "aides"))

from jupyter_pilote import JupyterPilote, chromium

LARGEUR, HAUTEUR = 1100, 1600
# Fait défiler d'un écran, moins quelques lignes, et dit s'il restait quelque chose à voir.
DEFILER = """cadre => {
    const fin = [...cadre.querySelectorAll('.jp-Cell')].at(-1).getBoundingClientRect().bottom;
    const avant = cadre.scrollTop, reste = fin > cadre.getBoundingClientRect().bottom;
    cadre.scrollTop += cadre.clientHeight - 60;
    return reste && cadre.scrollTop > avant;
}"""


def capturer(notebook: Path, dossier: Path, sombre: bool) -> int:
    """Écrit les captures, et rend 1 si une cellule a échoué."""
    nom = f"{notebook.stem}-{'sombre' if sombre else 'clair'}"
    dossier.mkdir(parents=True, exist_ok=True)
    for ancienne in dossier.glob(f"{nom}-[0-9][0-9].png"):
        ancienne.unlink()
    with chromium() as navigateur, JupyterPilote(navigateur) as jupyter:
        page = jupyter.ouvrir(notebook, sombre, largeur=LARGEUR + 70, hauteur=HAUTEUR + 110)
        cadre = page.locator(".jp-Notebook .jp-WindowedPanel-outer")
        page.wait_for_timeout(1000)  # les formules se composent sans prévenir de leur fin
        cadre.evaluate("cadre => { cadre.scrollTop = 0 }")
        for numero in count(1):
            image = dossier / f"{nom}-{numero:02}.png"
            cadre.screenshot(path=image)
            print(image)
            if not cadre.evaluate(DEFILER):
                break
        erreurs = page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
        for erreur in erreurs.all_inner_texts():
            print(erreur, file=sys.stderr)
        return 1 if erreurs.count() else 0


if __name__ == "__main__":
    analyseur = argparse.ArgumentParser(description=__doc__)
    analyseur.add_argument("notebook", metavar="NOTEBOOK", type=Path)
    analyseur.add_argument("dossier", metavar="DOSSIER", type=Path)
    analyseur.add_argument("--sombre", action="store_true", help="dans le thème sombre")
    raise SystemExit(capturer(**vars(analyseur.parse_args())))
