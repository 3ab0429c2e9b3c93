"""Les prédictions : en changer une d'un clic, et voir suivre les succès, la matrice et les taux."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from math import log
from typing import TYPE_CHECKING, Self

import pandas as pd
from markupsafe import Markup

from .. import donnees
from .._entrees.etiquettes import Classe
from .._entrees.refus import Refus
from ..affichage.francais import rediger
from ..affichage.tableaux import Cle, cellules, nommer_cases, tableau
from ..arbre import ARBRE_BUYER
from ..matrice import MatriceConfusion
from .chargement import en_widget
from .etat import Actions, Defi, Etat, verifier_vue
from .exemples import Exemples, croiser, lire

if TYPE_CHECKING:
    from .coque import Widget

LIGNES_MAX, CLASSES_MAX = 50, 6
_MARGES = {"succes": "aucune", "matrice": "taux", "cases": "totaux", "mesures": "mesures"}


@dataclass(frozen=True)
class Predictions(Etat):
    titre = "Changer les prédictions"
    gabarit = "predictions"

    exemples: Exemples
    depart: MatriceConfusion
    vue: str
    predits: tuple[Classe, ...]
    libres: int  # le nombre de lignes, en tête du tableau, dont la prédiction peut changer

    @property
    def origine(self) -> tuple[Classe, ...]:
        return tuple(exemple.predit for exemple in self.exemples.lignes)

    @cached_property
    def places(self) -> list[tuple[int, int]]:
        """La case de chaque exemple."""
        rang, lignes = self.depart.classes.index, self.exemples.lignes
        return [(rang(x.reel), rang(p)) for x, p in zip(lignes, self.predits, strict=True)]

    @cached_property
    def matrice(self) -> MatriceConfusion:
        comptes, rangs = Counter(self.places), range(len(self.depart.classes))
        effectifs = [[comptes[i, j] for j in rangs] for i in rangs]
        return MatriceConfusion(effectifs, self.depart.classes, self.depart.positive)

    @cached_property
    def sigles(self) -> dict[tuple[int, int], str]:
        """Le sigle de chaque case, dans les vues qui en parlent."""
        return nommer_cases(self.depart) if self.vue in ("cases", "mesures") else {}

    @cached_property
    def teintes(self) -> dict[tuple[int, int], str]:
        """Une matrice binaire a ses quatre couleurs avant que ses cases aient un nom."""
        colorees = self.vue != "succes" and len(self.depart.classes) == 2
        return nommer_cases(self.depart) if colorees else self.sigles

    def ecarts(self) -> dict[Cle, str]:
        """Marque les cases et les taux qui ne sont plus ceux du départ."""
        avant = cellules(self.depart)
        return {
            cle: "pg-hausse" if x > avant[cle] else "pg-baisse" if x < avant[cle] else "pg-change"
            for cle, x in cellules(self.matrice).items()
            if f"{x:f}" != f"{avant[cle]:f}"  # deux taux non définis sont pareils
        }

    def tableau(self) -> Markup:
        noms: dict[Cle, list[str]] = {}
        for exemple, place in zip(self.exemples.lignes, self.places, strict=True):
            noms.setdefault(("case", *place), []).append(exemple.nom)
        return tableau(
            self.matrice, _MARGES[self.vue], bool(self.sigles), cases=self.sigles,
            marques=self.ecarts(), membres=noms if len(self.predits) <= 12 else {},
        )  # fmt: skip

    def boutons(self) -> Actions:
        classes, p = self.depart.classes, self.predits
        return {"depart": {"predits": self.origine}} | {
            f"changer:{rang}": {
                "predits": (*p[:rang], classes[j + 1 - len(classes)], *p[rang + 1 :])
            }
            for rang, (_, j) in enumerate(self.places[: self.libres])
        }

    def alleger(self) -> Self:
        return replace(self, libres=min(self.libres, int(log(300, len(self.depart.classes)))))

    def defis(self) -> list[Defi]:
        """Ceux de la vue, s'ils sont à portée et ne sont pas relevés d'avance."""
        if self.libres < len(self.predits):
            return []
        if self.vue == "succes":
            juger = _defis_succes
        elif self.sigles and len(self.depart.classes) == 2:
            juger = _defis_cases if self.vue == "cases" else _defis_mesures
        else:
            juger = _defis_matrice
        paires = zip(juger(self), juger(replace(self, predits=self.origine)), strict=True)
        return [defi for (possible, defi), (_, avant) in paires if possible and not avant.releve]


# Chaque défi vient avec la condition qui le met à portée de ces données.
_Defis = list[tuple[bool, Defi]]


def _defis_succes(e: Predictions) -> _Defis:
    m, d = e.matrice, e.depart
    bascules = [
        (x.reel == x.predit) != (x.reel == p)
        for x, p in zip(e.exemples.lignes, e.predits, strict=True)
    ]
    return [
        (True, Defi(
            "Atteignez 100 % de succès.",
            m.echecs == 0,
            "Facile quand on voit la classe réelle. Un classifieur, lui, ne la voit jamais.")),
        (0 < d.succes < d.total, Defi(
            rediger("Retrouvez {p:/}, avec des échecs placés ailleurs.", p=d.taux_de_succes),
            m.succes == d.succes and any(bascules),
            "Même taux, autres erreurs : ce nombre ne dit pas sur qui l'on se trompe.")),
        (True, Defi(
            "Prédisez la même classe pour tous, avec le meilleur taux possible.",
            m.total in m.predits and m.succes == max(m.reels),
            rediger("Sans rien regarder, vous obtenez {p:/} : c'est le taux à battre.",
                    p=d.taux_majoritaire))),
    ]  # fmt: skip


def _defis_matrice(e: Predictions) -> _Defis:
    m, d, classe = e.matrice, e.depart, str(e.depart.classes[0])
    rangs = range(len(d.classes))
    echange = any(
        d.diagonale[i] and d.diagonale[j] < d.reels[j] for i in rangs for j in rangs if i != j
    )
    return [
        (0 < d.reels[0] < d.total, Defi(
            rediger("Amenez la ligne « {c} » à 100 %, sans aucun succès ailleurs.", c=classe),
            m.succes == m.diagonale[0] == m.reels[0],
            "Une classe peut être parfaitement reconnue pendant que le reste est sacrifié.")),
        (d.reels[0] > 1, Defi(
            rediger("Amenez la colonne « {c} » à 100 %, mais pas sa ligne.", c=classe),
            0 < m.diagonale[0] == m.predits[0] < m.reels[0],
            "Ces prédictions sont toutes justes, mais elles oublient des exemples de la classe.")),
        (echange, Defi(
            rediger("Gardez {p:/} de succès, avec une autre diagonale.", p=d.taux_de_succes),
            m.succes == d.succes and m.diagonale != d.diagonale,
            "La matrice distingue deux classifieurs que le taux global confond.")),
    ]  # fmt: skip


def _defis_cases(e: Predictions) -> _Defis:
    m, d = e.matrice, e.depart
    return [
        (True, Defi(
            "Supprimez les faux positifs, sans ajouter de faux négatif.",
            m.fp == 0 and m.fn <= d.fn,
            "Un faux positif corrigé devient un vrai négatif : un exemple garde sa ligne.")),
        (d.echecs <= d.reels[0], Defi(
            rediger("Gardez {n:erreur|erreurs}, mais seulement des faux négatifs.", n=d.echecs),
            m.fp == 0 and m.fn == d.echecs,
            "Le taux de succès est le même, mais on a troqué une sorte d'erreur contre l'autre.")),
        (0 not in d.reels, Defi(
            "N'ayez plus aucun vrai négatif, ni aucun faux négatif.",
            m.vn == m.fn == 0,
            "« Négatif » désigne la prédiction : tout prédire positif vide ces deux cases.")),
    ]  # fmt: skip


def _defis_mesures(e: Predictions) -> _Defis:
    m, d = e.matrice, e.depart
    return [
        (0 not in d.reels, Defi(
            "Atteignez 100 % de rappel en prédisant la même classe pour tous.",
            m.fn == m.vn == 0,
            rediger("Ce rappel ne prouve rien : la précision n'est que la part des positifs, "
                    "{p:/}, et la spécificité est nulle.", p=d.prevalence))),
        (d.reels[0] > 1, Defi(
            "Atteignez 100 % de précision, avec le rappel le plus bas possible.",
            m.vp == 1 and m.fp == 0,
            "Une seule prédiction positive, juste, suffit : lisez la précision avec le rappel.")),
        (True, Defi(
            "Rendez la précision impossible à calculer.",
            m.vp + m.fp == 0,
            "Sans prédiction positive, elle vaut 0/0 : elle n'est pas nulle, mais non définie.")),
    ]  # fmt: skip


def predictions(
    table: pd.DataFrame | None = None,
    *,
    reel: str = "Buyer",
    predit: str = "Prediction",
    positive: Classe | None = None,
    classes: Iterable[Classe] | None = None,
    vue: str = "mesures",
) -> "Widget":
    """Les six clients du cours, ou un tableau d'au plus 50 lignes et 6 classes.

    La vue suit les chapitres : « succes », « matrice », « cases », puis « mesures ».
    """
    verifier_vue(vue, tuple(_MARGES))
    if table is None:
        table = donnees.acheteurs_test().assign(Prediction=ARBRE_BUYER.predire)
    m = croiser(table, reel, predit, positive, classes)
    if m.total > LIGNES_MAX or not 2 <= len(m.classes) <= CLASSES_MAX:
        raise Refus(
            f"Ce widget montre au plus {LIGNES_MAX} lignes, et de 2 à {CLASSES_MAX} classes ; ce "
            f"tableau en a {m.total} et {len(m.classes)}. Essayez tableau.head(10) ou matrice(m)."
        )
    if vue == "cases":
        _ = m.vp  # refuse une matrice sans classe positive
    exemples = lire(table, reel, predit, m)
    return en_widget(
        Predictions(exemples, m, vue, tuple(x.predit for x in exemples.lignes), m.total)
    )
