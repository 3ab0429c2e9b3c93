"""Les questions où l'étudiant invente des prédictions qui atteignent un objectif."""

import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from math import isnan
from typing import Any

from markupsafe import Markup

from ..._entrees.etiquettes import Classe
from ..._entrees.graphies import cle
from ...affichage.francais import markdown, rediger
from ...affichage.tableaux import tableau
from ...matrice import MatriceConfusion
from .. import erreurs as e
from ..question import Question
from ..reponses.format_json import ReponseJson, elements
from ..verdict import Erreur, Verdict

_SENS = {"exactement": operator.eq, "au moins": operator.ge, "au plus": operator.le}


@dataclass(frozen=True)
class Objectif:
    """Par exemple : `Objectif("le rappel", lambda m: m.rappel, "au moins", 0.75, "…")`."""

    nom: str
    mesure: Callable[[MatriceConfusion], float]
    sens: str
    cible: float
    piste: str  # le pas suivant, quand l'objectif est manqué

    def manque(self, m: MatriceConfusion, debut: str = "Avec ces prédictions") -> Markup | None:
        valeur = self.mesure(m)
        if _SENS[self.sens](round(valeur, 9), round(self.cible, 9)):
            return None
        constat = "{nom} n'a pas de valeur (0/0)" if isnan(valeur) else "{nom} vaut {valeur}"
        but = "{o.cible:%}" if hasattr(valeur, "fraction") else "{o.cible}"
        modele = f"{debut}, {constat} ; il faut {{o.sens}} {but}. {{piste}}"
        return rediger(
            modele, nom=markdown(self.nom), valeur=valeur, o=self, piste=markdown(self.piste)
        )


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Cible(Question):
    """Toute liste de prédictions qui atteint les objectifs est juste ; `exemple` en est une."""

    reel: tuple[Classe, ...]
    objectifs: tuple[Objectif, ...]
    exemple: tuple[Classe, ...]
    corrige: str = ""
    positive: Classe | None = None
    avec_matrice: bool = True  # montrer la matrice obtenue, une fois qu'elle est au programme

    consigne = "Donnez une liste de prédictions, une pour chaque exemple, dans l'ordre de l'énoncé."

    @property
    def code(self) -> str:
        return f"reponse = {list(self.exemple)}".replace("'", '"')

    @property
    def attendu(self) -> str:
        return f"par exemple {list(self.exemple)}"

    def textes(self) -> list[Markup]:
        return [*super().textes(), *(markdown(objectif.piste) for objectif in self.objectifs)]

    def _juger(self, reponse_json: ReponseJson) -> Verdict:
        classes = {cle(classe): classe for classe in self.reel}
        tapes = (
            re.findall(r"[^\s,;\[\]\"']+", reponse_json) if isinstance(reponse_json, str) else []
        )
        predit = [classes.get(cle(element)) for element in elements(reponse_json) or tapes]
        if not predit or None in predit:
            noms = " ou ".join(f"`{classe!r}`" for classe in classes.values())
            return self._illisible(
                reponse_json,
                f"Il attend, entre crochets, une liste de {len(self.reel)} valeurs : {noms}.",
            )
        if len(predit) != len(self.reel):
            compte = "Votre liste compte {n:prédiction|prédictions} : il en faut {total}."
            return Verdict("illisible", rediger(compte, n=len(predit), total=len(self.reel)))
        m = MatriceConfusion.depuis(reel=self.reel, predit=predit, positive=self.positive)
        vue = tableau(m, "totaux", sigles=False) if self.avec_matrice else Markup()
        manques: list[Markup] = []
        for objectif in self.objectifs:
            if manque := objectif.manque(m, "De plus" if manques else "Avec ces prédictions"):
                manques.append(manque)
        if not manques:
            return self._juste(vue)
        for erreur, cause, lue in self._autres_lectures(predit):
            if not any(objectif.manque(lue) for objectif in self.objectifs):
                return Verdict(
                    "faux", Markup(" ").join([markdown(cause), *manques]) + vue, (erreur,)
                )
        return Verdict("faux", Markup(" ").join(manques) + vue)

    def _autres_lectures(self, predit: list[Any]) -> Iterator[tuple[Erreur, str, MatriceConfusion]]:
        """Les matrices que l'étudiant a pu avoir en tête."""
        if any(objectif.sens != "exactement" for objectif in self.objectifs):
            return  # une inégalité se satisfait trop souvent par hasard
        classes = [*dict.fromkeys(self.reel)]
        depuis = partial(MatriceConfusion.depuis, positive=self.positive, classes=classes)
        yield (
            e.TRANSPOSEE,
            "Vos prédictions conviendraient avec les lignes et les colonnes **échangées** : "
            "vous prenez sans doute la classe réelle pour la prédiction.",
            depuis(reel=predit, predit=self.reel),
        )
        if len(classes) == 2:
            yield (
                e.COMPLEMENT,
                "Les prédictions **contraires** conviendraient : vous inversez les classes.",
                depuis(reel=self.reel, predit=[classes[p == classes[0]] for p in predit]),
            )
