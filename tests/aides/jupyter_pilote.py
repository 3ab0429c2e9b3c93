"""Un vrai JupyterLab, lancé par `pedagogie cours` et piloté dans Chromium.

Hors de pytest :

    with chromium() as navigateur, JupyterPilote(navigateur) as jupyter:
        page = jupyter.ouvrir(["1 + 1"])
"""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from pedagogie.cours.carnet import sans_sorties

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
PATIENCE = 180_000  # en millisecondes


@contextmanager
def chromium():
    """Le Chromium du système, sans ses appels au réseau."""
    from playwright.sync_api import sync_playwright

    options = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with (
        sync_playwright() as pilote,
        pilote.chromium.launch(executable_path=CHROMIUM, args=options) as navigateur,
    ):
        yield navigateur


@contextmanager
def cours(*arguments, commande=(sys.executable, "-m", "pedagogie"), navigateur=False, **options):
    """Lance `pedagogie cours`, et donne son processus et l'adresse qu'il annonce."""
    ligne = [*commande, "cours", "--port", "0", *map(str, arguments)]
    if not navigateur:
        ligne.append("--sans-navigateur")
    options["env"] = dict(options.get("env", os.environ))
    options["env"].pop("PEDAGOGIE_SANS_MEMOIRE", None)  # comme chez l'étudiant
    with subprocess.Popen(ligne, stdout=subprocess.PIPE, encoding="utf-8", **options) as processus:
        try:
            adresse = next((dit.strip() for dit in processus.stdout if "?token=" in dit), None)
            assert adresse, "pedagogie cours s'est arrêté sans donner d'adresse"
            yield processus, urlsplit(adresse)
        finally:
            processus.terminate()
            processus.wait()


def notebook(cellules):
    """Le contenu d'un notebook fait de ces cellules de code."""
    vierge = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    contenu = {
        "cells": [{**vierge, "id": f"c{n}", "source": code} for n, code in enumerate(cellules)],
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(contenu).encode()


class JupyterPilote:
    """Un serveur dans un dossier temporaire, et un seul notebook ouvert à la fois.

    `fichier` est ce notebook ; `requetes` et `erreurs`, ce que sa page a demandé et levé.
    """

    def __init__(self, navigateur, **options):
        self.navigateur, self._options = navigateur, options
        self.page = None
        self._numeros = count(1)

    def __enter__(self):
        with ExitStack() as pile:
            self.dossier = Path(pile.enter_context(TemporaryDirectory(prefix="jupyter-")))
            _, self.adresse = pile.enter_context(cours(self.dossier, **self._options))
            pile.callback(self.fermer)
            self._pile = pile.pop_all()
        return self

    def __exit__(self, *_):
        self._pile.close()

    def ouvrir(self, cellules, sombre=False, *, executer=True, largeur=1280, hauteur=1000):
        """Ouvre un notebook, donné par son chemin ou ses cellules de code, et l'exécute en entier.

        La page précédente est fermée. Comme dans JupyterLab, une erreur arrête l'exécution.
        """
        self.fermer()
        nom = f"essai-{next(self._numeros)}"
        self.fichier = self.dossier / f"{nom}.ipynb"
        self.fichier.write_bytes(
            sans_sorties(cellules) if isinstance(cellules, Path) else notebook(cellules)
        )
        self.page = page = self.navigateur.new_page(
            viewport={"width": largeur, "height": hauteur},
            color_scheme="dark" if sombre else "light",
        )
        self.requetes, self.erreurs = [], []
        page.on("request", lambda requete: self.requetes.append(requete.url))
        page.on("pageerror", lambda erreur: self.erreurs.append(erreur))
        chemin = f"/lab/workspaces/{nom}/tree/{self.fichier.name}"
        page.goto(self.adresse._replace(path=chemin).geturl(), timeout=PATIENCE)
        self.attendre("panneau?.sessionContext?.session?.kernel?.status === 'idle'")
        self.attendre("!document.querySelector('#jupyterlab-splash')")
        page.evaluate("jupyterapp.shell.collapseLeft()")
        if executer:
            self.commande("notebook:run-all-cells")
            self.attendre("panneau.sessionContext.session.kernel.status === 'idle'")
            # Un widget se dessine après la fin de sa cellule.
            self.attendre(
                """![...document.querySelectorAll('.jp-OutputArea-output')].some(sortie =>
                    sortie.textContent === 'Loading widget...'
                    || (sortie.matches('.lm-Panel') && !sortie.querySelector(':scope > * > *')))"""
            )
        return page

    def commande(self, nom, **arguments):
        """Exécute une commande de JupyterLab, telle `docmanager:save`, et attend sa fin."""
        appel = "async appel => { await jupyterapp.commands.execute(...appel) }"
        self.page.evaluate(appel, [nom, arguments])

    def fermer(self):
        """Ferme la page et arrête son noyau."""
        if self.page and not self.page.is_closed():
            self.page.evaluate("window.jupyterapp?.serviceManager.sessions.shutdownAll()")
            self.page.close()

    def attendre(self, condition):
        self.page.wait_for_function(
            f"(panneau => {condition})(window.jupyterapp?.shell.currentWidget)",
            polling=50,
            timeout=PATIENCE,
        )
