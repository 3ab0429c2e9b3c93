"""Ce que l'on demande à `evaluer`, en Python ou sur la ligne de commande."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..._entrees.etiquettes import Classe

MANQUANTS = ("refuser", "ignorer", "classe")


@dataclass(frozen=True, kw_only=True)
class Demande:
    """Les options, telles qu'elles sont données."""

    reel: str | None = None
    predit: str | None = None
    score: str | None = None
    positive: Classe | None = None
    classes: Iterable[Classe] | None = None
    seuil: float | str | None = None
    cout_fp: float | str | None = None
    cout_fn: float | str | None = None
    manquants: str = "refuser"
    feuille: str | None = None
    en_python: bool = True

    @property
    def colonnes(self) -> dict[str, str | None]:
        """Le nom donné pour chaque rôle. Avec un seuil, les prédictions viennent du score."""
        predit = {"predit": self.predit} if self.seuil is None else {}
        return {"reel": self.reel, **predit, "score": self.score}

    def option(self, nom: str, valeur: str = "") -> str:
        """Une option dans un message : `--cout-fp` pour la commande, `cout_fp=…` en Python."""
        if self.en_python:
            return f'{nom}="{valeur}"' if valeur else f"{nom}=…"
        return f"--{nom.replace('_', '-')} {valeur}".rstrip()
