"""Ce que répond le correcteur."""

from dataclasses import dataclass, field
from typing import Literal

from markupsafe import Markup

from ..affichage.francais import en_texte
from ..affichage.rendu import habiller, rendre

# Seules les questions à réponse libre d'un devoir sont « à lire » : elles attendent l'enseignant.
Etat = Literal["juste", "faux", "vide", "illisible", "à lire"]


@dataclass(frozen=True)
class Erreur:
    """Une erreur qui a un nom, et le chapitre qui la dissipe."""

    id: str
    titre: str
    chapitre: int = field(compare=False)


@dataclass(frozen=True, repr=False)
class Verdict:
    etat: Etat
    html: Markup
    erreurs: tuple[Erreur, ...] = ()  # plusieurs, quand elles mènent au même résultat
    partiel: float = 0  # la part des points qui reste acquise à une réponse fausse

    @property
    def erreur(self) -> str | None:
        """L'identifiant de l'erreur commise, quand une seule explique la réponse."""
        return self.erreurs[0].id if len(self.erreurs) == 1 else None

    @property
    def credit(self) -> float:
        """La part des points obtenue, de 0 à 1."""
        return 1 if self.etat == "juste" else self.partiel

    @property
    def message(self) -> str:
        return en_texte(self.html)

    @property
    def encadre(self) -> Markup:
        return rendre("exercices/verdict.html", verdict=self)

    def __repr__(self) -> str:
        return " ".join(en_texte(self.encadre).split())

    def _repr_html_(self) -> str:
        return habiller(self.encadre)
