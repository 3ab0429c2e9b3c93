"""Reconnaître dans une ligne du classeur ce que l'enseignant y a écrit.

Tout ce qui diffère du souvenir est de sa main. Rien n'en est effacé : c'est pris en compte, ou la
copie reste à vérifier, avec l'adresse de la case.
"""

import re
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from ....affichage.francais import nombre
from ....exercices.enregistrement import empreinte
from ..bulletin import SUR, Bulletin
from .memoire import AJUSTEE, MOTIF, NOTE, Retouche, Souvenir, colonne_des_points
from .tableur import Case

REMARQUES, ACQUIS = "Remarques", "Points acquis"
_VIDE = Case("", None)
# Elle ne retenait pas ses remarques : on les reconnaît à leur typographie.
_REMARQUE_DE_LA_VERSION_1 = re.compile("\u00a0[:«].*[.?]$|^(Aucune ligne|La copie porte)")


def lire_points(ecrits: object, maximum: float) -> float | None:
    """Des points tels qu'on les tape ; `None` s'ils sont illisibles ou hors du barème.

    >>> [lire_points(ecrits, 20) for ecrits in (12.5, " 12,5 ", "12,5/20", "3/4", 21, "abs")]
    [12.5, 12.5, 12.5, None, None, None]
    """
    lu = re.fullmatch(
        r"(\d*\.?\d+)(?:/(\d*\.?\d+))?", "".join(str(ecrits).split()).replace(",", ".")
    )
    if not lu or float(lu[2] or maximum) != maximum or float(lu[1]) > maximum:
        return None
    return float(lu[1])


def resumer(valeur: object) -> str:
    """L'empreinte d'une case, sans ce qu'un tableur peut y changer de lui-même."""
    ecrite = f"{valeur:.12g}" if isinstance(valeur, int | float) else str(valeur or "")
    return empreinte(re.sub(r"_x\w{4}_|[^\w.]", "", ecrite).lstrip("0"))[:8]


def _differe(lue: object, ecrite: float | None) -> bool:
    if lue is None or ecrite is None:
        return lue is not None
    points = lire_points(lue, 1e9)
    return points is None or abs(points - ecrite) > 1e-6


@dataclass
class Relecture:
    """Reporte sur un bulletin les retouches de sa ligne, et prépare le souvenir suivant."""

    b: Bulletin
    cases: dict[str, Case]
    avant: Souvenir
    ancien_bareme: dict[str, float]  # celui qu'affichaient les titres des colonnes
    gardees: set[str] = field(default_factory=set)  # les colonnes à ne pas réécrire
    converties: set[str] = field(default_factory=set)  # les questions dont le barème a changé

    def __post_init__(self) -> None:
        b, avant = self.b, self.avant
        # Une question retirée du sujet peut y revenir : son souvenir reste.
        self.apres = deepcopy(avant)
        b.motif = str(self._lire(MOTIF) or "")
        self._relire_la_note()
        for id in b.bareme:
            self._relire_les_points(id)
        for titre, ecrite in avant.calculees.items():
            case = self.cases.get(titre, _VIDE)
            if case.formule or (case.valeur is not None and resumer(case.valeur) != ecrite):
                self._refuser(titre, f"est calculée : videz-la, et servez-vous de « {AJUSTEE} »")
        if NOTE not in self.gardees:
            self.apres.ecrits[NOTE] = b.note

    def _refuser(self, titre: str, cause: str) -> None:
        self.b.litiges.append(f"La case {self.cases[titre].adresse} ({titre}) {cause}.")
        self.gardees.add(titre)

    def _lire(self, titre: str) -> Any:
        """La valeur d'une case. Le résultat d'une formule est retenu : l'écriture le perdra."""
        case, ancienne = self.cases.get(titre, _VIDE), self.apres.formules.pop(titre, None)
        if not case.formule:
            return case.valeur
        self.gardees.add(titre)
        resultat = case.valeur
        if resultat is None and ancienne and ancienne[0] == case.formule:
            resultat = ancienne[1]
        if case.circulaire:
            self._refuser(titre, "lit des cases que la commande réécrit : collez-y sa valeur")
            return None
        if resultat is None:
            self._refuser(titre, "attend son résultat : enregistrez le classeur dans un tableur")
        elif not isinstance(resultat, int | float):
            resultat = str(resultat)
        self.apres.formules[titre] = [case.formule, resultat]
        return resultat if resultat != "" else None

    def _relire_la_note(self) -> None:
        b, ajustee, note = self.b, self._lire(AJUSTEE), self.cases.get(NOTE, _VIDE)
        if note.formule:
            self._refuser(NOTE, f"est calculée : déplacez sa formule dans « {AJUSTEE} »")
        elif _differe(note.valeur, self.avant.ecrits.get(NOTE)):
            if ajustee is None and AJUSTEE not in self.gardees:
                ajustee = note.valeur
            elif _differe(note.valeur, lire_points(ajustee, SUR)):
                self._refuser(NOTE, f"contredit « {AJUSTEE} » : videz-la")
        # L'empreinte d'une copie change aussi quand le sujet gagne ou perd une question.
        vus = ((self.avant.vus.get(colonne_des_points(id)), x) for id, x in b.lignes.items())
        pareilles = [vu == ligne.empreinte for vu, ligne in vus if vu]
        inchangee = bool(pareilles) and all(pareilles)
        meme = self.avant.vus[AJUSTEE] if inchangee else b.empreinte
        b.ajustee = self._retenir(AJUSTEE, ajustee, (SUR, SUR), b.empreinte, meme)

    def _relire_les_points(self, id: str) -> None:
        b, titre = self.b, colonne_des_points(id)
        ecrits = self._lire(titre)
        retouchee = titre in self.avant.retouches or titre in self.gardees
        if not retouchee and not _differe(ecrits, self.avant.ecrits.get(titre)):
            ecrits = None
        reponse = b.lignes[id].empreinte if id in b.lignes else b.empreinte
        maximums = self.ancien_bareme.get(id, b.bareme[id]), b.bareme[id]
        if (points := self._retenir(titre, ecrits, maximums, reponse, reponse)) is not None:
            b.points_donnes[id] = points
            if maximums[0] != maximums[1]:
                self.converties.add(id)
        automatiques = b.automatiques(id)
        self.apres.ecrits[titre] = None if automatiques is None else round(automatiques, 4)

    def _retenir(
        self, titre: str, ecrits: Any, maximums: tuple[float, float], reponse: str, meme: str
    ) -> float | None:
        """Les points d'une case, portés du maximum qu'elle affichait à celui d'aujourd'hui.

        `meme` est l'empreinte qu'avait cette réponse à la notation précédente, si elle est la même.
        """
        self.apres.vus[titre] = reponse
        ancienne = self.apres.retouches.pop(titre, None)
        if ecrits is None:
            return None
        affiche, maximum = maximums
        if ancienne and ancienne.valeur == lire_points(ecrits, ancienne.maximum):
            affiche = ancienne.maximum
        points = lire_points(ecrits, affiche)
        valeur = str(ecrits) if points is None else points
        confirmee = not ancienne or (ancienne.valeur, ancienne.motif) != (valeur, self.b.motif)
        notee = ancienne.reponse if ancienne and not confirmee else self.avant.vus.get(titre, meme)
        adresse = f"La case {self.cases[titre].adresse} ({titre})"
        if points is None:
            self.b.litiges.append(
                f"{adresse} : « {ecrits} » n'est pas entre 0 et {nombre(affiche)}."
            )
        elif affiche != maximum:
            points = round(points * maximum / affiche, 4) if affiche else 0
            if titre in self.gardees:
                self._refuser(titre, f"compte sur {nombre(affiche)} : adaptez sa formule")
            elif maximum:  # sur zéro, la case garde de quoi revenir en arrière
                valeur, affiche = points, maximum
        if notee == meme:
            notee = reponse
        elif points is not None:
            self.b.litiges.append(
                f"{adresse} : la copie a changé depuis votre retouche. "
                "Changez cette case ou, pour la confirmer, le motif."
            )
        self.apres.retouches[titre] = Retouche(valeur, self.b.motif, notee, affiche)
        return points

    def remarques(self) -> list[str]:
        """Les remarques du bulletin, puis ce que l'enseignant avait ajouté dans leur case."""
        notres = self.b.remarques
        self.apres.remarques = [resumer(ligne) for r in notres for ligne in r.splitlines()]
        case = self.cases.get(REMARQUES, _VIDE)
        lignes = str(case.formule or case.valeur or "").splitlines()
        siennes = (self._de_sa_main(ligne).strip() for ligne in lignes if ligne not in notres)
        return [*notres, *filter(None, siennes)]

    def _de_sa_main(self, ligne: str) -> str:
        if self.avant.remarques is None:
            return "" if _REMARQUE_DE_LA_VERSION_1.search(ligne) else ligne
        fins = [len(ligne), *reversed([point.end() for point in re.finditer(r"[.?]", ligne)])]
        return next((ligne[n:] for n in fins if resumer(ligne[:n]) in self.avant.remarques), ligne)
