"""La validation croisée : les lignes que chaque découpage met de chaque côté, et son verdict."""

import warnings
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from .._entrees.refus import Refus, usage
from ..affichage.francais import rediger
from .chargement import en_widget
from .etat import Actions, Defi, Etat

if TYPE_CHECKING:
    from .coque import Widget

PLIS = 5
LIGNES_DESSINEES = 300
FACONS = {
    "ordre": "Dans l'ordre",
    "hasard": "Au hasard",
    "strates": "Stratifié",
    "groupes": "Par groupe",
    "temps": "Dans le temps",
}


class Plage(NamedTuple):
    """Des lignes voisines qui ont le même rôle ; sa place est en pour cent du fichier."""

    role: str
    debut: float
    largeur: float


class Tour(NamedTuple):
    plages: tuple[Plage, ...]
    taux: float


class Essai(NamedTuple):
    """Une validation croisée, et la ligne de scikit-learn qui la découpe."""

    code: str
    tours: tuple[Tour, ...]

    @property
    def taux(self) -> float:
        return sum(tour.taux for tour in self.tours) / len(self.tours)


@dataclass(frozen=True, eq=False)
class Fichier:
    nom: str
    recit: str
    classes: tuple[Plage, ...]
    rare: str
    essais: dict[str, Essai]


@dataclass(frozen=True)
class Decoupage(Etat):
    titre = "Qui apprend, qui juge ?"
    gabarit = "decoupage"
    facons = FACONS

    fichiers: tuple[Fichier, ...]
    rang: int = 0
    facon: str = "ordre"

    @property
    def fichier(self) -> Fichier:
        return self.fichiers[self.rang]

    @property
    def essai(self) -> Essai:
        return self.fichier.essais[self.facon]

    def boutons(self) -> Actions:
        facons: Actions = {facon: {"facon": facon} for facon in self.fichier.essais}
        autres = (rang for rang in range(len(self.fichiers)) if rang != self.rang)
        fichiers: Actions = {f"fichier-{self.rang}": {}}
        fichiers |= {f"fichier-{rang}": {"rang": rang, "facon": "hasard"} for rang in autres}
        return facons | fichiers

    def defis(self) -> list[Defi]:
        if len(self.fichiers) == 1:
            return []
        return [
            Defi(
                consigne,
                (self.rang, self.facon) == (rang, bonne),
                rediger(lecon, bon=f.essais[bonne].taux, faux=f.essais[trompeuse].taux),
            )
            for rang, (f, (consigne, bonne, trompeuse, lecon)) in enumerate(
                zip(self.fichiers, _DEFIS, strict=True)
            )
        ]


# Pour chaque fichier du cours : la consigne, le bon découpage, celui qui trompe, la leçon.
_DEFIS = (
    (
        "Clients : donnez à chaque pli la même part d'acheteurs.",
        "strates",
        "ordre",
        "{bon:%}, et non {faux:%} : dans l'ordre, le tour 1 n'apprenait aucun acheteur.",
    ),
    (
        "Patients : ne jugez le modèle que sur des inconnus.",
        "groupes",
        "hasard",
        "{bon:%}, et non {faux:%} : le modèle ne savait que reconnaître les patients.",
    ),
    (
        "Jours : n'apprenez jamais sur l'avenir.",
        "temps",
        "hasard",
        "{bon:%}, et non {faux:%} : le modèle recopiait la veille ou le lendemain.",
    ),
)


@usage("decoupage(), ou decoupage(modele, X, y, groupes=…)")
def decoupage(modele: Any = None, X: Any = None, y: Any = None, groupes: Any = None) -> "Widget":
    """Compare des validations croisées ; par défaut, sur les données fictives du chapitre 10."""
    if all(argument is None for argument in (modele, X, y, groupes)):
        return en_widget(Decoupage(_fichiers_du_cours()))
    if not hasattr(modele, "fit") or X is None or y is None:
        raise Refus("Donnez un classifieur de scikit-learn, puis X et y : decoupage(modele, X, y).")
    recit = "« Dans le temps » suppose que vos lignes vont de la plus ancienne à la plus récente."
    try:
        fichier = _etudier("Vos données", recit, modele, X, y, groupes, dates=True)
    except ValueError as erreur:
        raise Refus(
            f"La validation croisée a échoué. Il faut des attributs que le modèle accepte, une "
            f"classe par ligne, et de quoi remplir {PLIS} plis. scikit-learn répond : "
            + str(erreur).strip()[-300:]
        ) from None
    return en_widget(Decoupage((fichier,)))


@cache
def _fichiers_du_cours() -> tuple[Fichier, ...]:
    from sklearn.neighbors import KNeighborsClassifier

    from .._entrees import fictifs

    voisin = KNeighborsClassifier(1)
    clients = "240 clients. Le fichier est trié : les 48 acheteurs viennent en premier."
    patients = "48 patients, de cinq lignes chacun. Sur un inconnu, le vrai taux est de 50 %."
    jours = "252 jours, dans l'ordre. Sur une semaine à venir, le vrai taux est de 50 %."
    return (
        _etudier("Clients", clients, voisin, *fictifs.clients(), rare="acheteur"),
        _etudier("Patients", patients, voisin, *fictifs.patients(), rare="malade"),
        _etudier("Jours", jours, voisin, *fictifs.jours(), rare="chargé", dates=True),
    )


def _etudier(
    nom: str,
    recit: str,
    modele: Any,
    X: Any,
    y: Any,
    groupes: Any = None,
    *,
    rare: str = "",
    dates: bool = False,
) -> Fichier:
    """La classe dessinée est la moins fréquente ; `rare` lui donne un nom."""
    import numpy as np
    from sklearn import model_selection as ms

    melange = "shuffle=True, random_state=0"
    decoupes = {
        "ordre": (f"KFold({PLIS})", ms.KFold(PLIS)),
        "hasard": (f"KFold({PLIS}, {melange})", ms.KFold(PLIS, shuffle=True, random_state=0)),
        "strates": (
            f"StratifiedKFold({PLIS}, {melange})",
            ms.StratifiedKFold(PLIS, shuffle=True, random_state=0),
        ),
    }
    if groupes is not None:
        par_groupe = ms.GroupKFold(PLIS, shuffle=True, random_state=0)
        decoupes["groupes"] = f"GroupKFold({PLIS}, {melange})", par_groupe
    if dates:
        decoupes["temps"] = f"TimeSeriesSplit({PLIS})", ms.TimeSeriesSplit(PLIS)

    def tour(appris: Any, juges: Any, taux: float) -> Tour:
        roles = np.full(len(y), "", dtype=object)
        roles[appris], roles[juges] = "appris", "juge"
        if groupes is not None:
            individus = np.asarray(groupes)
            roles[juges[np.isin(individus[juges], individus[appris])]] = "connu"
        return Tour(_plages(roles), float(taux))

    essais = {}
    with warnings.catch_warnings(action="ignore"):  # un tour qui échoue se lit « non défini »
        for facon, (code, decoupe) in decoupes.items():
            plis = list(decoupe.split(X, y, groupes))
            taux = ms.cross_val_score(modele, X, y, cv=plis, scoring="accuracy")
            tours = (tour(appris, juges, t) for (appris, juges), t in zip(plis, taux, strict=True))
            essais[facon] = Essai(code, tuple(tours))
    classes, effectifs = np.unique(y, return_counts=True)
    classe = classes[::-1][effectifs[::-1].argmin()]  # à égalité, True plutôt que False
    roles = np.where(np.ravel(y) == classe, "rare", "")
    return Fichier(nom, recit, _plages(roles), rare or str(classe), essais)


def _plages(roles: Any) -> tuple[Plage, ...]:
    """D'un long fichier, on ne dessine que des lignes régulièrement espacées."""
    n = min(len(roles), LIGNES_DESSINEES)
    plages, debut = [], 0
    for role, lignes in groupby(roles[rang * len(roles) // n] for rang in range(n)):
        largeur = len(list(lignes))
        if role:
            plages.append(Plage(str(role), round(100 * debut / n, 2), round(100 * largeur / n, 2)))
        debut += largeur
    return tuple(plages)
