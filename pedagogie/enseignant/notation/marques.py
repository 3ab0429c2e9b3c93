"""Reconnaître dans une ligne du classeur ce que l'enseignant y a saisi.

Le classeur garde le souvenir de ce que la commande a écrit : tout ce qui en diffère est une saisie.
"""

import re
from dataclasses import dataclass, field
from typing import Any

from ...affichage.francais import nombre
from .bulletin import SUR, Bulletin

NOTE, AJUSTEE, MOTIF = "Note", "Note ajustée", "Motif"


@dataclass
class Souvenir:
    """Par colonne : la valeur calculée, et la réponse qu'avait sous les yeux l'enseignant."""

    ecrits: dict[str, float | None] = field(default_factory=dict)
    vus: dict[str, str] = field(default_factory=dict)
    saisies: dict[str, list[Any]] = field(default_factory=dict)  # valeur, motif, réponse notée


def colonne_des_points(id: str) -> str:
    return f"{id} : points"


def lire_points(saisie: object, maximum: float) -> float | None:
    """Des points tels qu'on les tape ; `None` s'ils sont illisibles ou hors du barème.

    >>> [lire_points(saisie, 20) for saisie in (12.5, " 12,5 ", "12,5/20", "3/4", 21, "abs")]
    [12.5, 12.5, 12.5, None, None, None]
    """
    lu = re.fullmatch(
        r"(\d*\.?\d+)(?:/(\d*\.?\d+))?", "".join(str(saisie).split()).replace(",", ".")
    )
    if not lu or float(lu[2] or maximum) != maximum or float(lu[1]) > maximum:
        return None
    return float(lu[1])


def _differe(saisie: object, ecrit: float | None) -> bool:
    if saisie is None or ecrit is None:
        return saisie is not None
    lue = lire_points(saisie, 1e9)
    return lue is None or abs(lue - ecrit) > 1e-6


def reprendre(b: Bulletin, cases: dict[str, Any], avant: Souvenir) -> Souvenir:
    """Reporte les saisies sur le bulletin. Le souvenir rendu dit les cases à ne pas réécrire."""
    apres, b.motif = Souvenir(), str(cases.get(MOTIF) or "")
    ajustee = cases.get(AJUSTEE)
    if NOTE in avant.ecrits and _differe(note := cases.get(NOTE), avant.ecrits[NOTE]):
        if ajustee is not None and _differe(note, lire_points(ajustee, SUR)):
            b.litiges.append("Deux notes saisies : videz « Note », gardez « Note ajustée ».")
            apres.saisies[NOTE], apres.ecrits[NOTE] = [], avant.ecrits[NOTE]
        else:
            ajustee = note

    def retenir(colonne: str, saisie: Any, maximum: float, reponse: str) -> float | None:
        apres.vus[colonne] = reponse
        if saisie is None:
            return None
        points = lire_points(saisie, maximum)
        signature = [str(saisie) if points is None else points, b.motif]
        ancienne = avant.saisies.get(colonne, [])
        notee = ancienne[2] if ancienne[:2] == signature else avant.vus.get(colonne, reponse)
        apres.saisies[colonne] = [*signature, notee]
        if points is None:
            b.litiges.append(f"{colonne} : « {saisie} » n'est pas entre 0 et {nombre(maximum)}.")
        elif notee != reponse:
            b.litiges.append(
                f"{colonne} : la copie a changé depuis votre saisie. "
                "Changez la saisie ou, pour la confirmer, le motif."
            )
        return points

    b.ajustee = retenir(AJUSTEE, ajustee, SUR, b.empreinte)
    for id, maximum in b.bareme.items():
        colonne, ligne = colonne_des_points(id), b.lignes.get(id)
        saisie = cases.get(colonne)
        if colonne not in avant.saisies and not _differe(saisie, avant.ecrits.get(colonne)):
            saisie = None
        points = retenir(colonne, saisie, maximum, ligne.empreinte if ligne else b.empreinte)
        if points is not None:
            b.marques[id] = points
        automatiques = b.automatiques(id)
        apres.ecrits[colonne] = None if automatiques is None else round(automatiques, 4)
    apres.ecrits.setdefault(NOTE, b.note)
    # Une question retirée du sujet peut y revenir.
    for nom in ("ecrits", "vus", "saisies"):
        anciens = {c: v for c, v in getattr(avant, nom).items() if c not in (*apres.vus, NOTE)}
        getattr(apres, nom).update(anciens)
    return apres
