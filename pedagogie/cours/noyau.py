"""Le noyau Jupyter du cours : le Python de cet environnement, et aucun autre."""

import atexit
import os
import warnings
from pathlib import Path
from typing import Any

import zmq
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager

from .._entrees.refus import Refus
from .carnet import Carnet, figer_les_widgets, texte

# Les échanges avec le noyau sont chiffrés partout où ZeroMQ sait le faire.
CHIFFREMENT = "auto" if zmq.has("curve") else "disabled"


class NoyauDuCours(KernelSpecManager):
    """Ignore les noyaux installés : un « python3 » de l'utilisateur ne connaîtrait pas le cours."""

    def __init__(self, **options: Any) -> None:
        # Sans dossier où chercher, Jupyter se rabat sur l'interpréteur qui l'exécute.
        super().__init__(kernel_dirs=[], **options)


def executer_carnet(carnet: Carnet, dossier: Path) -> Carnet:
    """Une copie du notebook, exécutée dans ce dossier sans toucher à la mémoire de l'étudiant.

    Une cellule qui échoue garde son erreur en sortie, et n'arrête pas les suivantes.
    """
    from nbclient import NotebookClient
    from nbformat import from_dict

    contenu = [{"metadata": {}, **cellule, "source": texte(cellule)} for cellule in carnet["cells"]]
    notebook = from_dict({"metadata": {}, **carnet, "cells": contenu})
    noyau = AsyncKernelManager(kernel_spec_manager=NoyauDuCours())
    noyau.transport_encryption = CHIFFREMENT
    client = NotebookClient(
        notebook,
        noyau,
        timeout=None,
        startup_timeout=600,  # un antivirus ou une machine chargée le fait attendre
        allow_errors=True,
        coalesce_streams=True,
        record_timing=False,
        store_widget_state=False,
    )
    environnement = os.environ | {"PEDAGOGIE_SANS_MEMOIRE": "1"}
    with warnings.catch_warnings():
        # Sous Windows, pyzmq prévient en anglais qu'il s'adapte à la boucle d'événements.
        warnings.filterwarnings("ignore", "Proactor event loop", RuntimeWarning)
        try:
            client.execute(cwd=str(dossier), env=environnement, cleanup_kc=True)
        except RuntimeError:
            atexit.unregister(client._cleanup_kernel)  # nbclient l'oublie si rien n'a démarré
            raise Refus(
                "Python s'est arrêté avant la fin du notebook. Recommencez ; si cela se reproduit, "
                "exécutez-le dans JupyterLab pour trouver la cellule en cause."
            ) from None
    figer_les_widgets({"type": "notebook", "content": notebook})
    return dict(notebook)
