"""Les chiffres d'une question : ce que lisent ses calculs et ses textes.

Une question qui a d'autres chiffres qu'une matrice déclare sa sous-classe de `Chiffres`.
"""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from markupsafe import Markup

from .._entrees.etiquettes import Classe
from ..affichage.francais import rediger
from ..couts import MatriceCouts
from ..matrice import MatriceConfusion
from .calculs.quantites import Matrice
from .calculs.terme import Terme


@dataclass(frozen=True)
class Situation:
    """Les mots d'un énoncé. Le nom des individus est masculin."""

    recit: str = ""
    individu: str = "exemple"
    individus: str = "exemples"
    positive: str = "positif"
    positifs: str = "positifs"
    negative: str = "négatif"
    negatifs: str = "négatifs"


@dataclass(frozen=True, kw_only=True)
class Chiffres:
    situation: Situation = Situation()

    inconnu: ClassVar[str] = ""  # ce qu'on dit d'un effectif qui n'est aucune de ses quantités

    def quantites(self) -> list[Terme]:
        """Les nombres qu'un étudiant peut tirer de l'énoncé, chacun avec son sens."""
        return []

    @property
    def classes(self) -> tuple[Classe, ...]:
        return self.situation.positive, self.situation.negative

    @property
    def recit(self) -> str:
        return self.situation.recit

    @property
    def individu(self) -> str:
        return self.situation.individu

    @property
    def individus(self) -> str:
        return self.situation.individus

    @property
    def positive(self) -> str:
        return self.situation.positive

    @property
    def positifs(self) -> str:
        return self.situation.positifs

    @property
    def negative(self) -> str:
        return self.situation.negative

    @property
    def negatifs(self) -> str:
        return self.situation.negatifs

    def rediger(self, modele: str, **autres: Any) -> Markup:
        """Remplit un modèle en Markdown, dont les champs sont les attributs de ces chiffres."""
        lus = {nom: getattr(self, nom) for nom in _champs(modele) if nom not in autres}
        return rediger(modele, lus, **autres)


@lru_cache(maxsize=2048)
def _champs(modele: str) -> frozenset[str]:
    return frozenset(re.findall(r"\{(\w+)", modele.replace("{{", "")))


@dataclass(frozen=True, kw_only=True)
class Comptes(Chiffres):
    """Une matrice de confusion. La question porte sur `classe`, ou sur la classe positive."""

    m: MatriceConfusion
    classe: Classe | None = None
    couts: MatriceCouts | None = None

    inconnu = "n'est ni une case ni un total de la matrice"

    @cached_property
    def t(self) -> Matrice:
        """Ses quantités, avec lesquelles s'écrit une formule : `c.t.vp / c.t.positifs`."""
        k = self.classes.index(self.b.classes[0]) if self.orientee else None
        return Matrice(self.m.effectifs, k, self.couts.pour(self.classes) if self.couts else None)

    def quantites(self) -> list[Terme]:
        return self.t.toutes()

    @property
    def classes(self) -> tuple[Classe, ...]:
        return self.m.classes

    @property
    def binaire(self) -> bool:
        return len(self.m.classes) == 2

    @property
    def orientee(self) -> bool:
        """Une classe est désignée : VP, FN, FP et VN ont un sens."""
        return self.classe is not None or self.m.positive is not None

    @cached_property
    def b(self) -> MatriceConfusion:
        """La classe de la question contre toutes les autres."""
        classe = self.m.positive if self.classe is None else self.classe
        return self.m if classe is None else self.m.un_contre_tous(classe)

    @property
    def total(self) -> int:
        return self.m.total

    @property
    def succes(self) -> int:
        return self.m.succes

    @property
    def echecs(self) -> int:
        return self.m.echecs

    @property
    def vp(self) -> int:
        return self.b.vp

    @property
    def fn(self) -> int:
        return self.b.fn

    @property
    def fp(self) -> int:
        return self.b.fp

    @property
    def vn(self) -> int:
        return self.b.vn

    @property
    def tarif(self) -> MatriceCouts:
        """Les coûts, pour une grandeur qui ne peut pas s'en passer."""
        if self.couts is None:
            raise LookupError("Ces chiffres n'ont pas de coûts.")
        return self.couts

    @property
    def cout_fn(self) -> float:
        return self.tarif.pour(self.classes)[0][1]

    @property
    def cout_fp(self) -> float:
        return self.tarif.pour(self.classes)[1][0]


@dataclass(frozen=True, kw_only=True)
class CaseVisee(Comptes):
    """Une matrice, dont la question désigne une case."""

    reel: Classe
    predit: Classe


def chiffres(
    m: MatriceConfusion,
    situation: Situation | None = None,
    *,
    classe: Classe | None = None,
    couts: MatriceCouts | None = None,
    reel: Classe | None = None,
    predit: Classe | None = None,
    individu: str = "exemple",
    individus: str = "exemples",
    recit: str = "",
) -> Comptes:
    """Les chiffres d'une matrice. Sans `situation`, ses classes fournissent les mots."""
    c = Comptes(m=m, classe=classe, couts=couts)
    if situation is None:
        situation = Situation(recit, individu, individus)
        if c.orientee:
            oui, non = map(str, c.b.classes)
            situation = Situation(
                recit, individu, individus, oui, f"«\u00a0{oui}\u00a0»", non, f"«\u00a0{non}\u00a0»"
            )
    if reel is None or predit is None:
        return replace(c, situation=situation)
    return CaseVisee(m=m, classe=classe, couts=couts, situation=situation, reel=reel, predit=predit)
