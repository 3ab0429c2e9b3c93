"""La table des réponses d'une question : ce qu'on dit de chaque valeur qu'on peut lui donner.

Ce ne sont que des données (`dataclasses.asdict` en fait du JSON). Le correcteur y cherche un
nombre, comme le font le site, Moodle et le corrigé d'un examen.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isnan

from markupsafe import Markup

from .reponses.nombres_tapes import NombreTape
from .verdict import Erreur, Etat, Verdict

Cases = Sequence[Sequence[float]]
INFINI = 1e300  # JSON n'a pas d'infini


@dataclass(frozen=True)
class Commentaire:
    """Ce qu'on répond : le constat, puis le pas suivant."""

    etat: Etat
    constat: Markup
    piste: Markup = Markup()  # noqa: RUF009
    erreur: Erreur | None = None


@dataclass(frozen=True)
class Ligne:
    """La valeur à laquelle mène une erreur."""

    valeur: float
    commentaire: Commentaire


@dataclass(frozen=True)
class Plage:
    """Les valeurs de `bas` à `haut`, comprises, qu'aucune ligne n'explique."""

    bas: float
    haut: float
    commentaire: Commentaire


@dataclass(frozen=True)
class TableDeNombres:
    arrondis: bool  # une valeur juste peut être arrondie ou tronquée, à deux décimales ou plus
    pourcents: bool  # au-dessus de 1 et sans le signe %, 89,7 se lit aussi 89,7 %
    justes: tuple[float, ...]  # la valeur exacte d'abord ; aucune, si elle n'est pas définie
    juste: Commentaire
    erreurs: tuple[Ligne, ...]
    plages: tuple[Plage, ...]  # la dernière contient tous les nombres
    indefini: Commentaire  # la réponse à « non défini »
    illisible: Commentaire

    def chercher(self, nombre: NombreTape) -> list[Commentaire]:
        """Un commentaire ; plusieurs, quand des erreurs mènent au même nombre."""
        if isnan(nombre.valeur):
            return [self.indefini]
        lectures = nombre.lectures(self.pourcents)
        concorde = NombreTape.arrondit if self.arrondis else NombreTape.vaut
        if any(concorde(lu, juste) for lu in lectures for juste in self.justes):
            return [self.juste]
        exactes = [e for e in self.erreurs if any(lu.vaut(e.valeur) for lu in lectures)]
        decimales = [lu for lu in lectures if lu.decimales]  # 0 n'est pas l'arrondi d'une erreur
        arrondies = [e for e in self.erreurs if any(lu.arrondit(e.valeur) for lu in decimales)]
        plage = next(p for p in self.plages if p.bas <= lectures[-1].valeur <= p.haut)
        return [e.commentaire for e in exactes or arrondies] or [plage.commentaire]


@dataclass(frozen=True)
class LigneDeMatrice:
    """La matrice à laquelle mène une erreur."""

    valeur: Cases
    commentaire: Commentaire


@dataclass(frozen=True)
class TableDeMatrices:
    """Chaque case doit être exacte, et rapporte sa part des points."""

    classes: tuple[str, ...]
    valeur: Cases
    juste: Commentaire
    erreurs: tuple[LigneDeMatrice, ...]
    autre: Commentaire  # la réponse à toute autre matrice
    illisible: Commentaire


def reunir(commentaires: Sequence[Commentaire]) -> Verdict:
    """Le verdict : tous les constats, puis la piste du premier."""
    premier = commentaires[0]
    constat, *autres = dict.fromkeys(c.constat for c in commentaires)
    constats = Markup(" Autre cause possible. ").join([constat, *autres])
    erreurs = tuple(dict.fromkeys(c.erreur for c in commentaires if c.erreur))
    return Verdict(premier.etat, Markup(" ").join(filter(None, [constats, premier.piste])), erreurs)
