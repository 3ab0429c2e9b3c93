"""Réexécuter une copie dans un bac à sable : sans réseau, sans vos fichiers, en temps borné.

Un seul Python, enfermé par bubblewrap, charge les bibliothèques ; il se dédouble pour chaque copie
(voir `programme_isole.py`). Là où le système refuse ce second cloisonnement, chaque copie a son
bubblewrap.
"""

import json
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from time import monotonic
from typing import Any, Self

from ..._entrees.ressources import DONNEES, NOTEBOOKS, PAQUET
from ...exercices.reponses.format_json import ReponseJson

SECONDES_PAR_CELLULE = 20.0
SECONDES_PAR_COPIE = 120.0
REPRISES = 3
MEMOIRE = 2 * 2**30
DISQUE = 100 * 2**20
SORTIE_MAX = 5 * 10**6
TRAVAIL = "/travail"
_DEMARRAGE = 120
_SYSTEME = "/usr", "/bin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives"


@dataclass
class Reexecution:
    """Par rang de cellule : les réponses enregistrées, et ce qui a échoué."""

    valeurs: dict[int, list[tuple[str, ReponseJson]]] = field(default_factory=dict)
    pannes: dict[int, str] = field(default_factory=dict)
    echec: str = ""  # pourquoi la copie n'a pas pu aller au bout


class _Bubblewrap:
    """Un bubblewrap en marche, à qui l'on passe une prise par copie."""

    def __init__(self, commande: list[str]) -> None:
        self.prise, sienne = socket.socketpair()
        with sienne:
            muet = subprocess.DEVNULL
            self.processus = subprocess.Popen(
                commande, stdin=sienne.fileno(), stdout=muet, stderr=muet, env={}
            )

    def ouvrir(self, pile: ExitStack) -> socket.socket:
        """La prise d'un nouveau processus, qui est tué quand la pile se ferme."""
        (canal, son_canal), (laisse, sa_laisse) = socket.socketpair(), socket.socketpair()
        pile.enter_context(canal)
        pile.enter_context(laisse)
        with son_canal, sa_laisse:
            socket.send_fds(self.prise, [b"."], [son_canal.fileno(), sa_laisse.fileno()])
        canal.settimeout(_DEMARRAGE)
        if canal.recv(1) != b".":
            raise ConnectionError
        return canal

    def fermer(self) -> None:
        self.prise.close()
        self.processus.kill()
        self.processus.wait()


class BacASable:
    """Ne démarre qu'à la première copie à réexécuter. Les chemins `prives` restent invisibles."""

    def __init__(self, prives: list[Path], modules: list[str]) -> None:
        self._prives, self._modules = [chemin.resolve() for chemin in prives], modules
        self._verrou = Lock()
        self._disponible: bool | None = None
        self._commun: _Bubblewrap | None = None
        self._ferme = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._ferme = True
        with self._verrou:
            if self._commun:
                self._commun.fermer()

    @property
    def disponible(self) -> bool:
        with self._verrou:
            if self._disponible is None:
                self._disponible = sys.platform == "linux" and bool(shutil.which("bwrap"))
                if self._disponible:
                    self._commun = self._essayer("commun")
                if self._disponible and not self._commun:
                    if seul := self._essayer("seul"):
                        seul.fermer()
                    self._disponible = seul is not None
            return self._disponible

    @property
    def empechement(self) -> str:
        """Pourquoi il n'est pas disponible."""
        if sys.platform != "linux":
            return "le bac à sable n'existe que sous Linux"
        if not shutil.which("bwrap"):
            return "le bac à sable demande bubblewrap, qui n'est pas installé"
        return (
            "ce système interdit à bubblewrap, pourtant installé, de créer un bac à sable "
            "(sous Ubuntu 24.04, c'est AppArmor : voir docs/noter.md)"
        )

    def _essayer(self, mode: str) -> _Bubblewrap | None:
        bubblewrap = _Bubblewrap(self._commande(mode))
        with suppress(OSError), ExitStack() as pile:
            bubblewrap.ouvrir(pile)
            return bubblewrap
        bubblewrap.fermer()
        return None

    def _commande(self, mode: str) -> list[str]:
        bases = Path(sys.prefix), Path(sys.base_prefix), PAQUET, DONNEES, NOTEBOOKS
        visibles = dict.fromkeys([*map(Path, _SYSTEME), *bases, *(b.resolve() for b in bases)])
        commande = [str(shutil.which("bwrap")), "--unshare-all", "--unshare-user", "--new-session"]
        commande += ["--die-with-parent", "--cap-drop", "ALL", "--uid", "1000", "--gid", "1000"]
        for chemin in visibles:
            commande += ["--ro-bind-try", str(chemin), str(chemin)]
        for visible in visibles:  # des copies rangées sous /usr, ou dans l'environnement
            for prive in (p for p in self._prives if visible.resolve() in p.parents and p.exists()):
                cible = str(visible / prive.relative_to(visible.resolve()))
                masque = ["--tmpfs", cible, "--remount-ro"] if prive.is_dir() else []
                commande += [*(masque or ["--ro-bind", "/dev/null"]), cible]
        for peripherique in ("/dev/null", "/dev/zero", "/dev/urandom"):
            commande += ["--dev-bind", peripherique, peripherique]
        if mode == "commun":
            commande += ["--proc", "/proc"]
        commande += ["--size", str(DISQUE), "--tmpfs", TRAVAIL, "--chdir", TRAVAIL]
        variables = {"HOME": TRAVAIL, "TMPDIR": TRAVAIL, "PYTHONPATH": str(PAQUET.parent)}
        variables |= {"PYTHONUTF8": "1", "MPLBACKEND": "agg", "PATH": "/usr/bin:/bin"}
        variables |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        for nom, valeur in variables.items():
            commande += ["--setenv", nom, valeur]
        python = [sys.executable, "-m", f"{__package__}.programme_isole", mode, *self._modules]
        return [*commande, "--remount-ro", "/", *python]

    def reexecuter(self, code: dict[int, str]) -> Reexecution:
        """Exécute ces cellules dans l'ordre, puis recommence sans celle qui a tout arrêté."""
        if not self.disponible:
            return Reexecution(echec=f"il faudrait réexécuter la copie, mais {self.empechement}")
        fatales: dict[int, str] = {}
        for _ in range(1 + REPRISES):
            reexecution = Reexecution(pannes=dict(fatales))
            try:
                fatale = self._tenter(
                    {r: s for r, s in code.items() if r not in fatales}, reexecution
                )
            except OSError:
                return Reexecution(echec="le bac à sable n'a pas pu démarrer")
            if not fatale:
                return reexecution
            fatales |= fatale
            if self._ferme or reexecution.echec:
                break
        reexecution.pannes |= fatales
        reexecution.echec = (
            reexecution.echec or f"réexécutée, la copie s'arrête dans {len(fatales)} cellules"
        )
        return reexecution

    def _tenter(self, code: dict[int, str], reexecution: Reexecution) -> dict[int, str]:
        """Remplit la réexécution, et rend la cellule qui a tout arrêté, avec sa cause."""
        with ExitStack() as pile:
            if not (bubblewrap := self._commun):
                pile.callback((bubblewrap := _Bubblewrap(self._commande("seul"))).fermer)
            canal = bubblewrap.ouvrir(pile)
            canal.sendall(json.dumps(list(code.values())).encode() + b"\n")
            lecteur, fin = _Lecteur(canal), monotonic() + SECONDES_PAR_COPIE
            for rang in code:
                try:
                    message = lecteur.lire(min(fin, monotonic() + SECONDES_PAR_CELLULE))
                    reexecution.valeurs[rang] = [
                        (str(id), valeur) for id, valeur in message["valeurs"]
                    ]
                    if message["panne"]:
                        reexecution.pannes[rang] = f"échoue ({str(message['panne'])[:300]})"
                except TimeoutError:
                    if monotonic() >= fin:
                        reexecution.echec = "réexécutée, la copie dépasse le temps permis"
                    return {rang: "ne s'arrête pas"}
                except (OSError, ValueError, TypeError, KeyError, RecursionError):
                    return {rang: "arrête Python"}
        return {}


class _Lecteur:
    """Lit des lignes de JSON, et rien d'autre, dans la limite du temps et de la taille permis."""

    def __init__(self, canal: socket.socket) -> None:
        self.canal, self.tampon, self.recus = canal, b"", 0

    def lire(self, echeance: float) -> Any:
        while b"\n" not in self.tampon:
            if (reste := echeance - monotonic()) <= 0:
                raise TimeoutError
            self.canal.settimeout(reste)
            morceau = self.canal.recv(2**16)
            self.recus += len(morceau)
            if not morceau or self.recus > SORTIE_MAX:
                raise ConnectionError
            self.tampon += morceau
        ligne, _, self.tampon = self.tampon.partition(b"\n")
        return json.loads(ligne)
