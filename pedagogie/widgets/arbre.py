"""L'arbre : choisir un client ou changer un attribut, et voir son chemin s'allumer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Any, Self

import pandas as pd
from markupsafe import Markup

from .. import donnees
from .._entrees.refus import usage
from ..affichage.arbre import dessiner
from ..arbre import ARBRE_BUYER, Branche
from ..matrice import MatriceConfusion
from .arbre_ajuste import parcourir
from .chargement import en_widget
from .etat import Actions, Defi, Etat

if TYPE_CHECKING:
    from .coque import Widget

VALEURS = {
    "Income": ("Low", "Medium", "High"),
    "Student": ("Yes", "No"),
    "Credit": ("Intermediate", "Excellent"),
}
ATTRIBUTS = ("Age", *VALEURS)


@cache
def _clients() -> dict[Any, dict[Any, Any]]:
    return donnees.acheteurs_test().to_dict("index")


def _profil(client: dict[str, Any]) -> dict[str, Any]:
    return {attribut: client[attribut] for attribut in ATTRIBUTS}


def _predire(client: dict[str, Any]) -> bool:
    return bool(ARBRE_BUYER.chemin(client)[-1].suite)


@dataclass(frozen=True)
class Parcours(Etat):
    titre = "Suivre un client dans l'arbre"
    gabarit = "arbre"
    valeurs = VALEURS

    Age: int
    Income: str
    Student: str
    Credit: str
    ages: Sequence[int] = range(18, 61)

    @property
    def clients(self) -> dict[int, dict[str, Any]]:
        return _clients()

    @property
    def profil(self) -> dict[str, Any]:
        return {attribut: getattr(self, attribut) for attribut in ATTRIBUTS}

    @property
    def numero(self) -> int | None:
        """Le client du jeu de test qui a ce profil, s'il y en a un."""
        return next((n for n, c in self.clients.items() if _profil(c) == self.profil), None)

    @property
    def chemin(self) -> tuple[Branche, ...]:
        return ARBRE_BUYER.chemin(self.profil)

    @property
    def prediction(self) -> bool:
        return _predire(self.profil)

    @property
    def echec(self) -> bool:
        return self.numero is not None and self.clients[self.numero]["Buyer"] != self.prediction

    @property
    def matrice(self) -> MatriceConfusion:
        """Celle de l'arbre sur le jeu de test : un client imaginaire n'y entre pas."""
        clients = self.clients.values()
        reel, predit = [c["Buyer"] for c in clients], list(map(_predire, clients))
        return MatriceConfusion.depuis(reel=reel, predit=predit)

    def dessin(self) -> Markup:
        return dessiner(ARBRE_BUYER, self.chemin)

    def boutons(self) -> Actions:
        return {f"client:{n}": _profil(client) for n, client in self.clients.items()} | {
            f"{nom}:{valeur}": {nom: valeur} for nom in VALEURS for valeur in VALEURS[nom]
        }

    def curseurs(self) -> dict[str, Sequence[float]]:
        return {"Age": self.ages}

    def alleger(self) -> Self:
        ages = {self.Age, 30, 31, 40, 41, 60, *(c["Age"] for c in self.clients.values())}
        return replace(self, ages=tuple(sorted(ages)))

    def defis(self) -> list[Defi]:
        ecarts = sum(self.clients[15][nom] != valeur for nom, valeur in self.profil.items())
        return [
            Defi(
                "Partez du client 15 et changez un seul attribut pour obtenir True.",
                ecarts == 1 and self.prediction,
                "Seuls comptent les attributs lus en chemin. Income n'est jamais consulté.",
            ),
            Defi(
                "Trouvez un client du jeu de test sur lequel l'arbre se trompe.",
                self.echec,
                "L'arbre ignore la classe réelle : l'erreur ne se voit qu'en comparant les deux.",
            ),
            Defi(
                "Créez un client prédit False qui, avec un an de plus, serait prédit True.",
                not self.prediction and _predire(self.profil | {"Age": self.Age + 1}),
                "Un arbre tranche net : à 30 et à 31 ans, le même client suit deux branches.",
            ),
        ]


@usage('arbre(modele, exemples), ou arbre(modele, exemples, reel="nom de la colonne")')
def arbre(
    modele: Any = None, exemples: pd.DataFrame | None = None, *, reel: str | None = None
) -> "Widget":
    """Le chemin d'un exemple dans un `DecisionTreeClassifier` ajusté, ou dans l'arbre du cours."""
    if modele is None and exemples is None:
        return en_widget(Parcours(**_profil(_clients()[15])))
    return en_widget(parcourir(modele, exemples, reel))
