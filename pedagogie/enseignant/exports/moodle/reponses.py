"""De la table des réponses d'une question aux réponses que Moodle compare, dans l'ordre."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import copysign, trunc
from typing import Literal

from markupsafe import Markup

from ....affichage.francais import markdown
from ....exercices.erreurs import PARENTHESES
from ....exercices.reponses.nombres_tapes import BRUIT
from ....exercices.sortes.choix import Choix
from ....exercices.table import INFINI, Commentaire, TableDeMatrices, TableDeNombres, reunir

_CENTIEME = 0.01
_MILLIEME = 0.001  # l'écart d'une valeur arrondie ou tronquée à trois décimales, au plus


@dataclass(frozen=True)
class Reponse:
    valeur: str  # « * » vaut pour toute autre réponse
    juste: bool
    commentaire: Markup
    tolerance: str = "0"


@dataclass(frozen=True)
class Champ:
    """Un endroit où répondre. Moodle retient la première de ses réponses qui convient."""

    sorte: Literal["numerical", "shortanswer", "multichoice"]
    reponses: list[Reponse]


def champ_du_choix(q: Choix) -> Champ:
    options = (Reponse(markdown(o.texte), o.juste, markdown(o.explication)) for o in q.options)
    return Champ("multichoice", list(options))


def champ_du_nombre(table: TableDeNombres) -> Champ:
    autre = Reponse("*", False, reunir([table.plages[-1].commentaire]).html)
    if not table.justes:  # un champ numérique ne prendrait pas « non défini »
        mots = "non défini*", "non defini*", "non-défini*", "indéfini*", "indefini*"
        justes = [Reponse(mot, True, table.juste.constat) for mot in mots]
        nombres = [
            Reponse(f"{ligne.valeur:g}", False, reunir([ligne.commentaire]).html)
            for ligne in table.erreurs
            if ligne.valeur in (0, 1)
        ]
        return Champ("shortanswer", [*justes, *nombres, autre])
    return Champ("numerical", [*dict.fromkeys(_justes(table)), *_fausses(table), autre])


def champ_de_la_case(table: TableDeMatrices, i: int, j: int) -> Champ:
    """Chaque case se note seule : une valeur fausse y nomme les erreurs qui peuvent y mener."""
    causes: dict[float, list[Commentaire]] = {}
    for ligne in table.erreurs:
        if (x := ligne.valeur[i][j]) != table.valeur[i][j]:
            causes.setdefault(x, []).append(ligne.commentaire)
    return Champ(
        "numerical",
        [
            Reponse(_ecrire(table.valeur[i][j]), True, Markup()),
            *(
                Reponse(_ecrire(x), False, "Cause possible. " + reunir(commentaires).html)
                for x, commentaires in causes.items()
            ),
            Reponse("*", False, reunir([table.autre]).html),
        ],
    )


def _justes(table: TableDeNombres) -> Iterator[Reponse]:
    """La valeur exacte d'abord, car Moodle la montre ; puis ses arrondis à deux décimales."""
    for x in table.justes:
        ecritures = [(x, 0.0)]
        if table.arrondis:
            ecritures = [(round(x, 4), _MILLIEME), *((arrondi, 0.0) for arrondi in _arrondis(x, 2))]
        for valeur, ecart in ecritures:
            for echelle in _echelles(table, valeur - ecart):
                tolerance = _ecrire(ecart * echelle)
                yield Reponse(_ecrire(valeur * echelle), True, table.juste.constat, tolerance)
    # Sous 1 %, un pourcentage sans son signe ressemble à une part : on l'attend de plus près.
    if table.pourcents and 0 < (exacte := table.justes[0]) <= _CENTIEME + _MILLIEME:
        for pourcentage in (*_arrondis(100 * exacte, 2), _arrondis(100 * exacte, 1)[1]):
            yield Reponse(_ecrire(pourcentage), True, table.juste.constat)


def _fausses(table: TableDeNombres) -> Iterator[Reponse]:
    """Les erreurs nommées, réunies quand leurs arrondis se touchent ; puis les plages."""
    intervalles = []
    for ligne in table.erreurs:
        if ligne.commentaire.erreur not in (None, PARENTHESES):
            ecritures = [ligne.valeur, *(x for n in (2, 3, 4) for x in _arrondis(ligne.valeur, n))]
            for echelle in _echelles(table, ligne.valeur):
                bornes = min(ecritures) * echelle, max(ecritures) * echelle
                intervalles.append((*bornes, ligne.commentaire))
    reunis: list[tuple[float, float, list[Commentaire]]] = []
    for bas, haut, commentaire in sorted(intervalles, key=lambda intervalle: intervalle[:2]):
        if reunis and bas <= reunis[-1][1] + BRUIT:
            debut, fin, commentaires = reunis.pop()
            reunis.append((debut, max(fin, haut), [*commentaires, commentaire]))
        else:
            reunis.append((bas, haut, [commentaire]))
    for plage in table.plages:
        if plage.bas > -INFINI and plage.haut < INFINI:
            for echelle in _echelles(table, plage.bas):
                reunis.append((plage.bas * echelle, plage.haut * echelle, [plage.commentaire]))
    for bas, haut, commentaires in reunis:
        centre, rayon = _ecrire((bas + haut) / 2), _ecrire((haut - bas) / 2 + _MILLIEME / 100)
        yield Reponse(centre, False, reunir(commentaires).html, rayon)


def _arrondis(x: float, decimales: int) -> tuple[float, float]:
    """Tronqué, puis arrondi comme à l'école."""
    unite = 10.0**decimales
    unites = round(unite * x, 7)
    return trunc(unites) / unite, trunc(unites + copysign(0.5, x)) / unite


def _echelles(table: TableDeNombres, x: float) -> tuple[int, ...]:
    """Moodle lit « 89,7 % » comme 89,7 : une part s'attend donc aussi multipliée par 100."""
    return (1, 100) if table.pourcents and _CENTIEME < x <= 1 else (1,)


def _ecrire(x: float) -> str:
    return f"{x:z.9f}".rstrip("0").rstrip(".")
