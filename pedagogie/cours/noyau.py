"""Le noyau Jupyter du cours : le Python de cet environnement, et aucun autre."""

from typing import Any

import zmq
from jupyter_client.kernelspec import KernelSpecManager

# Les échanges avec le noyau sont chiffrés partout où ZeroMQ sait le faire.
CHIFFREMENT = "auto" if zmq.has("curve") else "disabled"


class NoyauDuCours(KernelSpecManager):
    """Ignore les noyaux installés : un « python3 » de l'utilisateur ne connaîtrait pas le cours."""

    def __init__(self, **options: Any) -> None:
        # Sans dossier où chercher, Jupyter se rabat sur l'interpréteur qui l'exécute.
        super().__init__(kernel_dirs=[], **options)
