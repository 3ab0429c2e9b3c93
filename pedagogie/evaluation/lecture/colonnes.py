"""La colonne de chaque rôle : celle qu'on nomme, ou celle dont le nom ne laisse aucun doute."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..._entrees.graphies import ABSENCES, cle, mot, propre
from ..._entrees.noms import VAGUES, cible_de, classe_de, role_du_nom
from ..._entrees.refus import Refus, citer
from .demande import Demande

APERCU = 200  # lignes
CONFIANCE = (
    "est la confiance dans la classe prédite, quelle qu'elle soit : "
    "ce n'est ni une classe, ni le score de la classe positive."
)
DEUX_FICHIERS = (
    "Si le réel et le prédit sont dans deux fichiers, réunissez-les par leur identifiant : "
    'evaluer(pd.read_csv("reel.csv").merge(pd.read_csv("predit.csv"), on="id")).'
)
_CONTENUS = {"reel": "les classes réelles", "predit": "les prédictions", "score": "les scores"}
_WEKA = ["inst", "actual", "predicted", "error"]


class Apercu(NamedTuple):
    """Le haut du tableau, toutes colonnes comprises."""

    noms: list[str]
    colonne: Callable[[int], list[str]]  # ses premières cellules
    roles: Sequence[str] = ()  # ceux que déclare Orange

    def classes(self, rang: int) -> set[str]:
        return set(map(cle, set(self.colonne(rang)))) - ABSENCES

    def de_weka(self, cinquieme: str) -> bool:
        return [mot(nom) for nom in self.noms[:5]] == [*_WEKA, cinquieme]

    @property
    def liste(self) -> str:
        return f"Les colonnes : {citer(filter(None, self.noms), 60)}."


def reconnaitre(noms: Sequence[str], demande: Demande) -> bool:
    """Lit-on, dans cette ligne, les noms de deux rôles ?"""
    places = [
        _candidates(noms, role, voulu) or _vagues(noms, role)
        for role, voulu in demande.colonnes.items()
    ]
    return sum(map(bool, places)) >= 2 and len(set().union(*places)) >= 2


def choisir(apercu: Apercu, demande: Demande) -> dict[str, int]:
    """Le rang de la colonne de chaque rôle : d'abord celles qu'on nomme, puis les autres."""
    noms, rangs = apercu.noms, dict[str, int]()
    confiance = 4 if apercu.de_weka("prediction") else None
    for role, voulu in sorted(demande.colonnes.items(), key=lambda paire: paire[1] is None):
        if voulu is None:
            libres = [i for i in range(len(noms)) if i != confiance and i not in rangs.values()]
            trouves = _deviner(apercu, demande, role, libres, rangs)
        elif not (trouves := _candidates(noms, role, voulu)):
            raise _introuvable(apercu, f"Il n'y a pas de colonne {citer([voulu])}.")
        elif trouves == [confiance]:
            raise Refus(f"Dans un export de Weka, « prediction » {CONFIANCE}")
        elif trouves[0] in rangs.values():
            raise Refus(f"La colonne {citer([voulu])} ne peut pas tenir deux rôles. {apercu.liste}")
        if len(trouves) == 1:
            rangs[role] = trouves[0]
        elif trouves and (voulu is not None or role != "score"):
            doubles = [noms[i] for i in trouves]
            choix = f"Choisissez avec {demande.option(role)}"
            raise Refus(
                f"Plusieurs colonnes peuvent contenir {_CONTENUS[role]} : {citer(doubles)}. "
                f"{choix if len(set(doubles)) > 1 else 'Renommez-en une'}. {apercu.liste}"
            )
    absents = [] if "reel" in rangs else ["reel"]
    if not rangs.keys() & {"predit", "score"}:
        absents.append("predit" if demande.seuil is None else "score")
    if absents:
        questions = " et ".join(f"{_CONTENUS[role]} ({demande.option(role)})" for role in absents)
        raise _introuvable(apercu, f"Indiquez où sont {questions}.")
    return rangs


def choisir_une(apercu: Apercu, voulu: str) -> int:
    """Le rang de la seule colonne qui porte ce nom."""
    if len(rangs := _candidates(apercu.noms, "reel", voulu)) != 1:
        raise Refus(f"Il faut une colonne {citer([voulu])}, une seule. {apercu.liste}")
    return rangs[0]


def _candidates(noms: Sequence[str], role: str, voulu: str | None) -> list[int]:
    """Les rangs des colonnes qui peuvent tenir ce rôle. Le nom exact passe avant ses variantes."""
    if voulu is None:
        cibles = {cible_de(nom) for nom in noms} if role == "reel" else set()
        return [i for i, nom in enumerate(noms) if nom in cibles] or [
            i for i, nom in enumerate(noms) if role_du_nom(nom) == role
        ]
    for forme in (propre, cle, mot):
        cherche = forme(voulu)
        if cherche != "" and (rangs := [i for i, nom in enumerate(noms) if forme(nom) == cherche]):
            return rangs
    return []


def _vagues(noms: Sequence[str], role: str) -> list[int]:
    return [i for i, nom in enumerate(noms) if mot(nom) in VAGUES.get(role, ())]


def _deviner(
    apercu: Apercu, demande: Demande, role: str, libres: list[int], rangs: dict[str, int]
) -> list[int]:
    """Un nom précis tranche. Un nom vague a pour rivale toute colonne de mêmes classes."""
    noms = apercu.noms
    declarees = [
        i for i, declare in enumerate(apercu.roles) if (role, declare) == ("reel", "class")
    ]
    probabilites = _de_la_positive(apercu, demande, rangs) if role == "score" else []
    for trouves in (declarees, probabilites, _candidates(noms, role, None)):
        if precises := [i for i in trouves if i in libres]:
            return precises
    vagues = [i for i in _vagues(noms, role) if i in libres]
    if role == "predit" and "reel" in rangs:
        vagues = [i for i in vagues if apercu.classes(i) & apercu.classes(rangs["reel"])]
    if len(vagues) != 1:
        return vagues
    connues = [*vagues, *_candidates(noms, "predit", demande.predit)]
    classes = set().union(*map(apercu.classes, connues))
    autres = (i for i in libres if i not in connues and noms[i] and not role_du_nom(noms[i]))
    return [*vagues, *(i for i in autres if _parmi(apercu.classes(i), classes))]


def _parmi(valeurs: set[str], classes: set[str]) -> bool:
    """L'aperçu ne montre pas toujours toutes les classes : quelques valeurs peuvent dépasser."""
    marge = 1 if len(classes) == 1 else len(valeurs) // 4
    return bool(valeurs & classes) and len(valeurs - classes) <= marge


def _de_la_positive(apercu: Apercu, demande: Demande, rangs: dict[str, int]) -> list[int]:
    """Quand chaque classe a sa colonne de probabilités, celle de la classe positive."""
    voulues = {"1", "oui"} if demande.positive is None else {sans_numero(demande.positive)}
    if apercu.de_weka("distribution"):  # la classe « 2:bad » a la deuxième colonne
        classes = (re.fullmatch(r"(\d+):.*", classe) for classe in set(apercu.colonne(1)))
        return [3 + int(lu[1]) for lu in classes if lu and sans_numero(lu[0]) in voulues]
    modele = apercu.noms[rangs["predit"]] if "predit" in rangs else ""
    d_orange = {cle(f"{modele} ({classe})") for classe in voulues}
    return [
        i
        for i, nom in enumerate(apercu.noms)
        if cle(nom) in d_orange or cle(classe_de(nom, apercu.noms) or "") in voulues
    ]


def sans_numero(classe: object) -> str:
    """La clé d'une classe, sans le rang que Weka écrit devant."""
    return cle(re.sub(r"^\d+:", "", propre(classe)))


def _introuvable(apercu: Apercu, cause: str) -> Refus:
    """Une colonne manque : la forme du tableau dit souvent pourquoi."""
    noms = apercu.noms
    if sum(cle(nom) in apercu.classes(i) for i, nom in enumerate(noms)) >= 2:
        return Refus(
            f"{cause} Il semble manquer l'en-tête, car {citer(noms)} se lit comme un exemple. "
            "Ajoutez une première ligne, comme « reel,predit », ou nommez les colonnes : "
            'evaluer(pd.read_csv(…, names=["reel", "predit"])).'
        )
    familles = defaultdict[str, list[int]](list)
    for i, nom in enumerate(noms):
        if apercu.classes(i) == {"0", "1"}:
            familles[nom.rpartition("_")[0]].append(i)
    for famille in familles.values():
        lignes = zip(*map(apercu.colonne, famille), strict=True)
        if all([*map(cle, ligne)].count("1") == 1 for ligne in lignes):
            return Refus(
                f"{cause} Les colonnes {citer(noms[i] for i in famille)} codent une seule classe "
                f'(one-hot). Réunissez-les : t["reel"] = t[colonnes].idxmax(axis=1). {apercu.liste}'
            )
    refus = f"{cause} {apercu.liste}"
    return Refus(f"{refus} {DEUX_FICHIERS}" if len(noms) == 2 else refus)
