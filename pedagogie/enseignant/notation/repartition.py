"""Répartir les rendus entre les cœurs de la machine, et le bac à sable."""

import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from multiprocessing import get_context

from .bulletin import Bulletin
from .correction import AReexecuter, Correcteur
from .rendus import Rendu

GRAND_LOT = 40  # en deçà, lancer des processus coûte plus qu'ils ne rapportent
PAR_ENVOI = 8
_TACHES: list[tuple[Correcteur, Rendu]] = []  # les processus en héritent, sans copie


@contextmanager
def corriger(rendus: list[Rendu], correcteur: Correcteur) -> Iterator[Iterator[Bulletin]]:
    """Les bulletins, dans le désordre. La correction d'un grand lot avance sans attendre."""
    coeurs = min(os.cpu_count() or 1, 8)
    lecteur = replace(correcteur, bac_a_sable=None)
    with ExitStack() as pile:
        _TACHES[:] = [(lecteur, rendu) for rendu in rendus]
        pile.callback(_TACHES.clear)
        rangs = range(len(rendus))
        lus: Iterator[Bulletin | None] = map(_sans_reexecuter, rangs)
        if correcteur.tout_reexecuter:
            lus = (None for _ in rendus)
        elif sys.platform == "linux" and coeurs > 1 and len(rendus) >= GRAND_LOT:
            sans_ctrl_c = signal.SIGINT, signal.SIG_IGN
            processus = ProcessPoolExecutor(coeurs, get_context("fork"), signal.signal, sans_ctrl_c)
            pile.callback(processus.shutdown, cancel_futures=True)
            lus = processus.map(_sans_reexecuter, rangs, chunksize=PAR_ENVOI)
        fils = ThreadPoolExecutor(coeurs + 1)  # ils attendent surtout le bac à sable
        pile.callback(fils.shutdown, wait=False, cancel_futures=True)

        def bulletins() -> Iterator[Bulletin]:
            en_attente = []
            for rendu, bulletin in zip(rendus, lus, strict=True):
                if bulletin:
                    yield bulletin
                else:
                    en_attente.append(fils.submit(correcteur.corriger, rendu))
            yield from (attendu.result() for attendu in en_attente)

        yield bulletins()


def _sans_reexecuter(rang: int) -> Bulletin | None:
    correcteur, rendu = _TACHES[rang]
    try:
        return correcteur.corriger(rendu)
    except AReexecuter:
        return None
