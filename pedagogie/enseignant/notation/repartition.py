"""Répartir un travail entre les cœurs de la machine."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import Any

COEURS = min(os.cpu_count() or 1, 8)
GRAND_LOT = 40  # en deçà, lancer des processus coûte plus qu'ils ne rapportent
PAR_ENVOI = 8
_travail: tuple[Callable[[Any], Any], Sequence[Any]]


@contextmanager
def repartir[E, R](fonction: Callable[[E], R], elements: Sequence[E]) -> Iterator[Iterator[R]]:
    """Comme `map` ; mais sous Linux, un grand lot avance dès l'entrée, dans d'autres processus.

    Ils héritent de la fonction et des éléments : seuls les résultats sont copiés.
    """
    if sys.platform != "linux" or COEURS == 1 or len(elements) < GRAND_LOT:
        yield map(fonction, elements)
        return
    processus = ProcessPoolExecutor(COEURS, get_context("fork"), _heriter, (fonction, elements))
    try:
        yield processus.map(_traiter, range(len(elements)), chunksize=PAR_ENVOI)
    finally:
        processus.shutdown(cancel_futures=True)


def _heriter(fonction: Callable[[Any], Any], elements: Sequence[Any]) -> None:
    global _travail
    _travail = fonction, elements
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C s'adresse à la commande
    Thread(target=_finir_avec_la_commande, daemon=True).start()


def _finir_avec_la_commande() -> None:
    """Tuée, elle laisserait ce processus attendre sans fin."""
    if commande := parent_process():
        commande.join()
        os._exit(1)


def _traiter(rang: int) -> Any:
    fonction, elements = _travail
    return fonction(elements[rang])
