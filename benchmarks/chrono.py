"""Ce que les bancs partagent : chronométrer des rivaux côte à côte, et en faire un tableau."""

from collections.abc import Callable, Iterable, Mapping
from statistics import median
from time import perf_counter

from pedagogie.affichage.francais import nombre

Rivaux = Mapping[str, Callable[[], object]]


def chronometrer(rivaux: Rivaux, tours: int = 5, duree: float = 0.03) -> dict[str, float]:
    """La durée médiane d'un appel, en secondes.

    Les rivaux passent à tour de rôle, pour subir la même charge de la machine. À chaque tour, un
    appel bref est répété pendant `duree` secondes.
    """
    releves: dict[str, list[float]] = {nom: [] for nom in rivaux}
    for _ in range(tours):
        for nom, appel in rivaux.items():
            debut, appels = perf_counter(), 0
            while not appels or perf_counter() - debut < duree:
                appel()
                appels += 1
            releves[nom].append((perf_counter() - debut) / appels)
    return {nom: median(durees) for nom, durees in releves.items()}


def colonnes(durees: Mapping[str, float]) -> dict[str, str]:
    """Les durées, puis le gain de pedagogie sur le plus rapide des autres."""
    meilleur = min(duree for nom, duree in durees.items() if nom != "pedagogie")
    textes = {nom: f"{nombre(1000 * d, 3 if d < 0.01 else 1)} ms" for nom, d in durees.items()}
    return textes | {"Gain": f"× {nombre(meilleur / durees['pedagogie'], 1)}"}


def imprimer(lignes: Iterable[Mapping[str, object]]) -> None:
    """Écrit un tableau Markdown, à mesure que ses lignes arrivent."""
    for rang, ligne in enumerate(lignes):
        if rang == 0:
            print("|", " | ".join(ligne), "|")
            print("|" + "---|" * len(ligne))
        print("|", " | ".join(map(str, ligne.values())), "|", flush=True)
