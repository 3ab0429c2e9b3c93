"""Un arbre de scikit-learn : choisir un exemple, et voir son chemin s'allumer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._entrees.etiquettes import Classe, natives
from .._entrees.refus import Refus, citer
from ..affichage.francais import accorder, nombre
from ..matrice import MatriceConfusion
from .etat import Actions, Defi, Etat
from .exemples import verifier_la_colonne

PROFONDEUR_MAX = 10
FEUILLES_DESSINEES = 8  # au-delà, seul le chemin suivi est déplié
EXEMPLES_MAX = 200  # ceux que parcourt le curseur


class Noeud(NamedTuple):
    """Une question et ses branches ; sans branche, une feuille ou un sous-arbre replié."""

    attribut: str
    branches: tuple["Branche", ...] = ()


class Branche(NamedTuple):
    libelle: str
    suite: Noeud


class Trajet(NamedTuple):
    """Un exemple, et ce qu'en fait l'arbre."""

    nom: str
    noeuds: tuple[int, ...]  # de la racine à la feuille
    lus: tuple[tuple[str, str], ...]  # les attributs lus en chemin, et leurs valeurs
    predit: Classe
    probabilite: float
    reel: Classe | None


def _ecrire(valeur: float) -> str:
    return "manquant" if np.isnan(valeur) else nombre(float(f"{valeur:.6g}"), 12)


class Modele:
    """Ce qu'il faut d'un arbre ajusté pour le dessiner, et les trajets de quelques exemples."""

    def __init__(self, modele: Any, x: pd.DataFrame, reels: "pd.Series[Any] | None") -> None:
        self.arbre = modele.tree_
        self.classes: list[Classe] = natives(modele.classes_)
        self.attributs = list(map(str, x.columns))
        self.total = len(x)
        entree: Any = x if hasattr(modele, "feature_names_in_") else x.to_numpy()
        try:
            predits = modele.predict(entree)
        except (ValueError, TypeError):
            raise Refus(
                "L'arbre ne sait pas lire ces exemples. Préparez-les comme ceux qui ont servi à "
                "l'ajuster : les mêmes colonnes, remplies de nombres."
            ) from None
        self.matrice = None
        if reels is not None:
            self.matrice = MatriceConfusion.depuis(
                reel=reels.to_numpy(), predit=predits, classes=self.classes
            )
        debut, entree = x[:EXEMPLES_MAX], entree[:EXEMPLES_MAX]
        vrais = [None] * len(debut) if reels is None else natives(reels.iloc[:EXEMPLES_MAX])
        chemins, probabilites = modele.decision_path(entree), modele.predict_proba(entree)
        self.trajets = []
        for rang, valeurs in enumerate(debut.to_numpy(float, na_value=np.nan)):
            noeuds = tuple(chemins[[rang]].indices.tolist())
            colonnes = dict.fromkeys(self.arbre.feature[n] for n in noeuds[:-1])
            lus = tuple((self.attributs[c], _ecrire(valeurs[c])) for c in colonnes)
            nom, certitude = str(debut.index[rang]), float(probabilites[rang].max())
            predit = self._classe(noeuds[-1])
            self.trajets.append(Trajet(nom, noeuds, lus, predit, certitude, vrais[rang]))

    def _classe(self, feuille: int) -> Classe:
        return self.classes[int(self.arbre.value[feuille].argmax())]

    def _enfants(self, n: int) -> tuple[int, ...]:
        gauche, droite = self.arbre.children_left[n], self.arbre.children_right[n]
        return () if gauche == droite else (gauche, droite)

    def _feuilles(self, n: int) -> int:
        return sum(map(self._feuilles, self._enfants(n))) or 1

    def dessin(self, suivis: Sequence[int], n: int = 0) -> tuple[Noeud, tuple[Branche, ...]]:
        """Le sous-arbre du nœud `n`, et celles de ses branches qui mènent aux nœuds suivis."""
        if not (enfants := self._enfants(n)):
            return Noeud(str(self._classe(n))), ()
        if n not in suivis and self.arbre.n_leaves > FEUILLES_DESSINEES:
            return Noeud(f"… {accorder(self._feuilles(n), 'feuille', 'feuilles')}"), ()
        seuil = self.arbre.threshold[n]
        libelles = [f"≤ {_ecrire(seuil)}", f"> {_ecrire(seuil)}"]
        if np.isinf(seuil):  # ainsi scikit-learn met-il à part les valeurs manquantes
            libelles = ["connu", "manquant"]
        branches: list[Branche] = []
        chemin: tuple[Branche, ...] = ()
        for libelle, enfant in zip(libelles, enfants, strict=True):
            suite, fin = self.dessin(suivis, enfant)
            branches.append(Branche(libelle, suite))
            if enfant in suivis:
                chemin = (branches[-1], *fin)
        return Noeud(self.attributs[self.arbre.feature[n]], tuple(branches)), chemin


@dataclass(frozen=True)
class ParcoursAjuste(Etat):
    titre = "Suivre un exemple dans l'arbre"
    gabarit = "arbre_ajuste"

    modele: Modele
    exemple: int = 0

    @property
    def trajet(self) -> Trajet:
        return self.modele.trajets[self.exemple]

    @property
    def matrice(self) -> MatriceConfusion | None:
        """Celle de l'arbre sur tous les exemples, si leur classe réelle est connue."""
        return self.modele.matrice

    @cached_property
    def dessin(self) -> tuple[Noeud, tuple[Branche, ...]]:
        return self.modele.dessin(self.trajet.noeuds)

    def boutons(self) -> Actions:
        voisins = {"precedent": self.exemple - 1, "suivant": self.exemple + 1}
        rangs = self.curseurs()["exemple"]
        return {action: {"exemple": rang} for action, rang in voisins.items() if rang in rangs}

    def curseurs(self) -> dict[str, Sequence[float]]:
        return {"exemple": range(len(self.modele.trajets))}

    def defis_envisages(self) -> list[Defi]:
        trajet, premier = self.trajet, self.modele.trajets[0]
        return [
            Defi(
                "Trouvez un exemple que l'arbre classe autrement que le premier.",
                trajet.predit != premier.predit,
                "Seuls comptent les attributs lus en chemin : les autres pourraient tout valoir.",
            ),
            Defi(
                "Trouvez un exemple sur lequel l'arbre se trompe.",
                trajet.reel not in (None, trajet.predit),
                "L'arbre ignore la classe réelle : l'erreur ne se voit qu'en comparant les deux.",
            ),
            Defi(
                "Trouvez un exemple dont la classe prédite a une probabilité de moins de 70 %.",
                trajet.probabilite < 0.7,
                "Cette feuille mêle plusieurs classes. L'arbre y tranche aussi net qu'ailleurs.",
            ),
        ]


def _attributs(modele: Any, exemples: pd.DataFrame) -> pd.DataFrame:
    """Les colonnes que lit l'arbre, dans son ordre."""
    noms = list(getattr(modele, "feature_names_in_", exemples.columns))
    if absentes := [nom for nom in noms if nom not in exemples]:
        raise Refus(f"L'arbre lit des colonnes qui manquent aux exemples : {citer(absentes)}.")
    return exemples[noms]


def parcourir(modele: Any, exemples: Any, reel: str | None) -> ParcoursAjuste:
    """Le premier état du widget, une fois ses arguments vérifiés."""
    from sklearn.tree import DecisionTreeClassifier

    if not isinstance(modele, DecisionTreeClassifier):
        raise Refus(
            "Donnez un DecisionTreeClassifier. S'il termine un Pipeline, donnez modele[-1], "
            "avec les exemples modele[:-1].transform(exemples)."
        )
    if not hasattr(modele, "tree_") or modele.n_outputs_ != 1:
        raise Refus("Ajustez d'abord cet arbre, sur une seule cible : modele.fit(X, y).")
    if modele.get_depth() > PROFONDEUR_MAX:
        raise Refus(
            f"Cet arbre pose jusqu'à {modele.get_depth()} questions de suite, et ce widget en "
            f"montre {PROFONDEUR_MAX} au plus. Limitez-le avec max_depth={PROFONDEUR_MAX}."
        )
    if isinstance(exemples, np.ndarray) and exemples.ndim == 2:
        exemples = pd.DataFrame(exemples).add_prefix("x")
    if not isinstance(exemples, pd.DataFrame) or exemples.empty:
        raise Refus("Donnez aussi des exemples à suivre, en DataFrame : arbre(modele, exemples).")
    reels = None
    if reel is not None:
        verifier_la_colonne(exemples, "reel", reel)
        reels, exemples = exemples[reel], exemples.drop(columns=reel)
    depart = ParcoursAjuste(Modele(modele, _attributs(modele, exemples), reels))
    return depart.garder_les_defis(depart.suites().values())
