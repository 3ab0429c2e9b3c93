"""Le lecteur de matrice : choisir une case, un taux ou une mesure, et voir ce qu'elle compte."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from math import ceil
from typing import TYPE_CHECKING

import pandas as pd
from markupsafe import Markup

from .._entrees.etiquettes import Classe
from .._entrees.refus import Refus
from ..affichage.francais import rediger
from ..affichage.tableaux import Cle, cellules, nommer_cases, phrase, phrase_case, tableau
from ..matrice import MatriceConfusion
from ..mesures import CASES, MARGES, MESURES
from ..proportion import Proportion
from .chargement import en_widget
from .etat import Actions, Defi, Etat, verifier_vue
from .exemples import Exemple, Exemples, croiser, lire

if TYPE_CHECKING:
    from .coque import Widget

CLASSES_MAX, POINTS_MAX, LIGNES_MONTREES = 12, 400, 6
_MARGES = {"taux": "taux", "cases": "totaux", "mesures": "mesures"}
Places = set[tuple[int, int]]


@dataclass(frozen=True)
class Lecture(Etat):
    titre = "Lire la matrice de confusion"
    gabarit = "matrice"

    m: MatriceConfusion
    vue: str
    choix: Cle  # une cellule du tableau, ("sigle", "vp") ou ("mesure", "rappel")
    positive_initiale: Classe | None
    exemples: Exemples
    sklearn: bool = False

    @property
    def matrice(self) -> MatriceConfusion:
        return self.m

    @property
    def binaire(self) -> bool:
        return len(self.m.classes) == 2

    @cached_property
    def sigles(self) -> dict[tuple[int, int], str]:
        return {} if self.vue == "taux" else nommer_cases(self.m)

    @property
    def teintes(self) -> dict[tuple[int, int], str]:
        return nommer_cases(self.m) if self.binaire else self.sigles

    @property
    def marges(self) -> str:
        return _MARGES[self.vue]

    @property
    def ordre(self) -> list[int]:
        """Les rangs des classes, dans l'ordre d'affichage : scikit-learn trie les étiquettes."""
        cles = [(isinstance(classe, str), classe) for classe in self.m.classes]
        return sorted(range(len(cles)), key=cles.__getitem__ if self.sklearn else None)

    @cached_property
    def selection(self) -> tuple[Places, Places]:
        """Les cases du numérateur, puis celles du dénominateur ; un effectif n'en a pas."""
        toutes = set(product(self.ordre, self.ordre))
        match self.choix:
            case ("case", i, j):
                return {(i, j)}, set()
            case ("ligne" | "colonne" as sens, i):
                return {(i, i)}, {place for place in toutes if place[sens == "colonne"] == i}
            case ("sigle", sigle):
                return self._cases(sigle), set()
            case ("mesure", nom):
                mesure = MESURES[nom]
                return self._cases(*mesure.numerateur), self._cases(*mesure.denominateur)
        return {(i, j) for i, j in toutes if i == j}, toutes

    def _cases(self, *sigles: str) -> Places:
        return {place for place, sigle in self.sigles.items() if sigle in sigles}

    def compter(self, places: Places) -> int:
        return sum(self.m.effectifs[i][j] for i, j in places)

    @property
    def part(self) -> Proportion:
        return Proportion(*map(self.compter, self.selection))

    @property
    def sigle(self) -> str | None:
        """Le nom de l'effectif choisi, si la vue en donne un."""
        numerateur, denominateur = self.selection
        return None if denominateur else self.sigles.get(min(numerateur))

    @property
    def mesure(self) -> tuple[str, MatriceConfusion]:
        """Le nom du taux choisi, et la matrice où il porte ce nom."""
        match self.choix:
            case ("ligne" | "colonne" as sens, i) if self.binaire and self.sigles:
                return MARGES[2 * (sens == "colonne") + i], self.m
            case ("ligne" | "colonne" as sens, i):
                return MARGES[2 * (sens == "colonne")], self.m.un_contre_tous(self.m.classes[i])
            case ("mesure", nom):
                return nom, self.m
        return "taux_de_succes", self.m

    def phrase(self) -> Markup:
        if self.selection[1]:
            return phrase(self.mesure[1], self.mesure[0])
        if self.choix[0] == "case":
            return phrase_case(self.m, *self.choix[1:])
        case = CASES[self.choix[1]]
        return phrase_case(self.m.un_contre_tous(self.m.positive), case.ligne, case.colonne)

    @property
    def par_point(self) -> int:
        """Le nombre d'exemples que représente un point."""
        return max(1, ceil(self.compter(self.selection[1] or self.selection[0]) / POINTS_MAX))

    def lignes(self) -> list[tuple[Exemple, bool]]:
        """Les premiers exemples de la sélection ; `True` pour ceux du numérateur."""
        rang, (haut, bas) = self.m.classes.index, self.selection
        places = [(x, (rang(x.reel), rang(x.predit))) for x in self.exemples.lignes]
        return [(x, place in haut) for x, place in places if place in haut | bas][:LIGNES_MONTREES]

    @cached_property
    def choix_possibles(self) -> dict[Cle, str]:
        """Chaque choix, et le nom de son action."""
        cles = [cle for cle in cellules(self.m) if self.vue != "cases" or cle[0] == "case"]
        if self.vue == "mesures":
            noms = ("taux_d_erreur",) if self.binaire else MARGES
            cles += [("mesure", nom) for nom in (*noms, "prevalence")]
        elif self.vue == "cases" and not self.binaire:
            cles += [("sigle", sigle) for sigle in CASES]
        return {cle: ":".join(map(str, cle)) for cle in cles}

    def tableau(self) -> Markup:
        haut, bas = self.selection
        marques: dict[Cle, str] = {
            ("case", *place): "pg-haut" if place in haut else "pg-bas" for place in haut | bas
        }
        return tableau(
            self.m, self.marges, bool(self.sigles), ordre=self.ordre, choix=self.choix,
            marques=marques, actions=self.choix_possibles, titre="", cases=self.sigles,
        )  # fmt: skip

    @property
    def positives(self) -> list[Classe]:
        """Les classes qui peuvent devenir positives, dans un ordre qui ne bouge pas."""
        retournee = self.binaire and self.m.positive != self.positive_initiale
        return list(self.m.classes[:: -1 if retournee else 1]) if self.sigles else []

    def boutons(self) -> Actions:
        actions: Actions = {action: {"choix": cle} for cle, action in self.choix_possibles.items()}
        for rang, classe in enumerate(self.positives):
            m, choix = MatriceConfusion(self.m.effectifs, self.m.classes, classe), self.choix
            if m.classes != self.m.classes:  # la matrice se retourne : on suit les mêmes exemples
                choix = tuple(1 - k if isinstance(k, int) else k for k in choix)
            actions[f"positive:{rang}"] = {"m": m, "choix": choix}
        return actions | {"cours": {"sklearn": False}, "sklearn": {"sklearn": True}}

    def defis(self) -> list[Defi]:
        juger = {"taux": _defis_taux, "cases": _defis_cases, "mesures": _defis_mesures}[self.vue]
        return juger(self)


def _defis_taux(e: Lecture) -> list[Defi]:
    m, valeurs = e.m, cellules(e.m)
    erreurs = {c: n for c, n in valeurs.items() if c[0] == "case" and c[1] != c[2]}
    lignes = {c: p for c, p in valeurs.items() if c[0] == "ligne" and m.reels[c[1]]}
    j = max(e.ordre, key=lambda j: (m.predits[j] - m.diagonale[j], -j))
    noms = {"a": str(m.classes[0]), "b": str(m.classes[1]), "c": str(m.classes[j])}
    if e.binaire:
        consigne = rediger("Trouvez les exemples prédits « {a} » à tort.", noms)
        trouvee = e.choix == ("case", 1, 0)
    else:
        consigne = rediger("Trouvez la confusion la plus fréquente.")
        trouvee = erreurs.get(e.choix) == max(erreurs.values())
    defis = [
        Defi(
            consigne,
            trouvee,
            "Hors de la diagonale, la ligne dit la vérité et la colonne l'erreur.",
        ),
        Defi(
            "Trouvez le taux de la classe réelle la moins bien reconnue.",
            lignes.get(e.choix) == min(lignes.values()),
            "Un taux de ligne part d'une classe réelle. Le taux global peut cacher sa faiblesse.",
        ),
        Defi(
            rediger("Peut-on croire une prédiction « {c} » ? Trouvez le taux qui répond.", noms),
            e.choix == ("colonne", j),
            "Un taux de colonne part d'une prédiction, et dit combien de fois elle est juste.",
        ),
    ]
    return defis if m.echecs else defis[2:]  # sans erreur, ni confusion ni classe faible


def _defis_cases(e: Lecture) -> list[Defi]:
    changee, coin = e.m.positive != e.positive_initiale, e.ordre[0]
    return [
        Defi(
            "Trouvez des exemples positifs que le classifieur a manqués.",
            e.sigle == "fn",
            "« Négatif » est la prédiction, « faux » son verdict : ils sont réellement positifs.",
        ),
        Defi(
            "Changez de classe positive, puis trouvez des faux positifs.",
            changee and e.sigle == "fp",
            "Les exemples et les erreurs restent les mêmes : seuls leurs noms ont changé.",
        ),
        Defi(
            "Dans la disposition de scikit-learn, choisissez la case en haut à gauche.",
            e.sklearn and e.choix == ("case", coin, coin),
            "scikit-learn trie les classes : les vrais positifs n'y sont pas toujours.",
        ),
    ]


def _defis_mesures(e: Lecture) -> list[Defi]:
    def choisie(nom: str) -> bool:
        return e.selection == replace(e, choix=("mesure", nom)).selection

    return [
        Defi(
            "Peut-on croire une prédiction positive ? Trouvez la mesure qui répond.",
            choisie("precision"),
            "La précision part des prédictions positives : son dénominateur est une colonne.",
        ),
        Defi(
            "Les exemples négatifs sont-ils laissés tranquilles ? Trouvez la mesure qui répond.",
            choisie("specificite"),
            "La spécificité part des exemples réellement négatifs : chaque faux positif l'abaisse.",
        ),
        Defi(
            "Changez de classe positive, puis choisissez son rappel.",
            e.m.positive != e.positive_initiale and choisie("rappel"),
            "C'est la spécificité de tout à l'heure : le nom dépend de la classe positive."
            if e.binaire
            else "Chaque classe a son rappel : elle est positive, et toutes les autres négatives.",
        ),
    ]


def matrice(
    m: MatriceConfusion,
    *,
    vue: str = "mesures",
    exemples: pd.DataFrame | None = None,
    reel: str = "Buyer",
    predit: str = "Prediction",
) -> "Widget":
    """Une matrice de 2 à 12 classes, dans la vue « taux », « cases » ou « mesures ».

    Avec `exemples`, le tableau dont elle est tirée, une sélection montre aussi ses lignes.
    """
    verifier_vue(vue, tuple(_MARGES))
    if not isinstance(m, MatriceConfusion) or not m.total:
        raise Refus("Donnez une MatriceConfusion qui compte au moins un exemple.")
    if not 2 <= len(m.classes) <= CLASSES_MAX:
        raise Refus(f"Ce widget montre de 2 à {CLASSES_MAX} classes, et non {len(m.classes)}.")
    if vue != "taux" and m.positive is None:  # le widget montre ce choix, et permet d'en changer
        m = MatriceConfusion(m.effectifs, m.classes, m.classes[0])
    lignes = Exemples()
    if exemples is not None:
        if croiser(exemples, reel, predit, m.positive, m.classes) != m:
            raise Refus(f"Les colonnes {reel} et {predit} ne donnent pas cette matrice.")
        par_case = exemples.groupby([exemples[reel], exemples[predit]], observed=True)
        lignes = lire(par_case.head(LIGNES_MONTREES), reel, predit, m)
    choix = ("case", *[m.classes.index(m.positive)] * 2) if vue == "cases" else ("global",)
    return en_widget(Lecture(m, vue, choix, m.positive, lignes))
