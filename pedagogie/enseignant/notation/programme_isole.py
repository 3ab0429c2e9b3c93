"""Le programme qui tourne dans bubblewrap, sous Linux seulement : lancé par `bac_a_sable.py`.

Il ne lit lui-même aucune copie. Pour chacune, il se dédouble, et son double prend ses propres
processus, son propre réseau et son propre dossier avant de recevoir le code.
"""

import ctypes
import gc
import json
import os
import signal
import socket
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from ..._entrees.refus import Refus
from ..._entrees.ressources import DONNEES
from ...exercices.enregistrement import MIME
from .bac_a_sable import DISQUE, MEMOIRE, TRAVAIL

# CLONE_NEWUSER, NEWNS, NEWPID, NEWNET et NEWIPC : voir unshare(2).
_ESPACES = 0x10000000 | 0x20000 | 0x20000000 | 0x40000000 | 0x8000000
_LECTURE_SEULE, _VERSION_DES_CAPACITES = 1, 0x20080522


def _exiger(code: int) -> None:
    if code:
        raise OSError(ctypes.get_errno(), "cloisonnement refusé")


def _cloisonner() -> None:
    libc = ctypes.CDLL(None, use_errno=True)
    identites = {"setgroups": "deny", "uid_map": "1000 1000 1", "gid_map": "1000 1000 1"}
    _exiger(libc.unshare(_ESPACES))
    for nom, contenu in identites.items():
        Path("/proc/self", nom).write_text(contenu)
    _exiger(libc.mount(b"tmpfs", TRAVAIL.encode(), b"tmpfs", 0, f"size={DISQUE}".encode()))
    _exiger(libc.mount(b"tmpfs", b"/proc", b"tmpfs", _LECTURE_SEULE, None))
    # Sans aucune capacité, la copie ne peut pas défaire ces montages.
    entete, aucune = (ctypes.c_uint32 * 2)(_VERSION_DES_CAPACITES, 0), (ctypes.c_uint32 * 6)()
    _exiger(libc.capset(entete, aucune))
    os.chdir(TRAVAIL)


def _surveiller(shell: InteractiveShell, canal: int, laisse: int, commun: bool) -> None:
    """Lance la copie, puis la tue, avec sa descendance, dès que le bac à sable lâche la laisse."""
    import resource  # absent de Windows, où ce module doit pouvoir se lire

    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    if commun:
        _cloisonner()
    if copie := os.fork():
        os.close(canal)
        os.read(laisse, 1)
        os.kill(copie, signal.SIGKILL)
        os.waitpid(copie, 0)
        return
    os.close(laisse)
    os.setsid()
    for limite, valeur in (("AS", MEMOIRE), ("FSIZE", DISQUE), ("NPROC", 64), ("CORE", 0)):
        resource.setrlimit(getattr(resource, f"RLIMIT_{limite}"), (valeur, valeur))
    for exemple in DONNEES.glob("exemple_*"):  # comme dans le dossier de travail de l'étudiant
        Path(exemple.name).symlink_to(exemple)
    _executer(shell, socket.socket(fileno=canal))


def _executer(shell: Any, canal: socket.socket) -> None:
    """Une ligne de JSON par cellule : les réponses qu'elle enregistre, et sa panne."""
    valeurs: list[object] = []

    def publier(data: dict[str, Any], *_: object, **__: object) -> None:
        if MIME in data:
            valeurs.append([data[MIME]["question"], data[MIME]["valeur"]])

    shell.display_pub.publish = publier
    canal.sendall(b".")
    for source in json.loads(canal.makefile("rb").readline()):
        valeurs.clear()
        resultat = shell.run_cell(source, silent=True)
        panne = resultat.error_before_exec or resultat.error_in_exec
        cause = str(panne).rstrip(".") if isinstance(panne, Refus) else type(panne).__name__
        message = {"valeurs": valeurs, "panne": panne and cause}
        canal.sendall(json.dumps(message).encode() + b"\n")


def servir(mode: str, *modules: str) -> None:
    shell: Any = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    # Personne ne lit ces sorties : les mettre en forme coûterait plus que la copie.
    shell.showtraceback = shell.enable_gui = lambda *_, **__: None
    # Sans réseau, `!pip install` attendrait pour rien : la suite de sa cellule doit s'exécuter.
    shell.system = lambda commande: None
    import_module("...exercices.parcours.devoir", __package__)
    for module in modules:
        with suppress(ImportError):
            import_module(module)
    shell.run_cell("from pedagogie import question; question('libre').verifier(...)", silent=True)
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    with socket.socket(fileno=0) as prise:
        while descripteurs := socket.recv_fds(prise, 1, 2)[1]:
            if not os.fork():
                try:
                    _surveiller(shell, descripteurs[0], descripteurs[1], mode == "commun")
                finally:
                    os._exit(0)
            for descripteur in descripteurs:
                os.close(descripteur)


if __name__ == "__main__":
    servir(*sys.argv[1:])
