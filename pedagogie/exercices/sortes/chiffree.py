"""Ce qu'ont en commun les questions qui portent sur une grandeur."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import isnan
from typing import TYPE_CHECKING, Any, Self

from markupsafe import Markup

from .. import erreurs as e
from ..chiffres import Chiffres, Comptes
from ..grandeur import Grandeur, Piege, Texte
from ..question import Question
from ..table import Commentaire

ZERO_SUR_ZERO = Piege[Any](
    e.ZERO_SUR_ZERO,
    lambda c: None,
    "une part de rien ne vaut ni 0, ni 1.",
    "Écrivez le dénominateur. Que peut-on dire d'une telle division ?",
)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Chiffree[C: Chiffres = Comptes](Question):
    """Une question sur une grandeur. Ses textes sont des modèles, remplis avec ses chiffres."""

    grandeur: Grandeur[C]
    corrige: str = ""

    if TYPE_CHECKING:

        @property
        def chiffres(self) -> C: ...

    @cached_property
    def valeur(self) -> Any:
        """La réponse exacte."""
        return self.grandeur.calcul(self.chiffres)

    @cached_property
    def resultats(self) -> list[tuple[Piege[C], Any]]:
        """Le résultat de chaque piège qui a un sens avec ces chiffres."""
        tous = ((piege, piege.calcul(self.chiffres)) for piege in self.grandeur.pieges)
        resultats = [(piege, x) for piege, x in tous if x is not None and not indefini(x)]
        if indefini(self.valeur):
            autres = [(piege, x) for piege, x in resultats if x not in (0, 1)]
            return [(ZERO_SUR_ZERO, 0), (ZERO_SUR_ZERO, 1), *autres]
        return resultats

    @property
    def pieges(self) -> list[tuple[Piege[C], Any]]:
        """Les mêmes, sans ceux qui tombent par hasard sur la bonne réponse."""
        return [(piege, x) for piege, x in self.resultats if self.juger(x).etat == "faux"]

    def affiner(self, *pieges: Piege[C], piste: Texte[C] = "") -> Self:
        """La même question, avec les pièges et la piste qui ne tiennent qu'à son énoncé."""
        g = self.grandeur
        return replace(self, grandeur=replace(g, pieges=g.pieges + pieges, piste=piste or g.piste))

    def textes(self) -> list[Markup]:
        return [*super().textes(), *(self.juger(x).html for _, x in self.pieges)]

    def rediger(self, texte: Texte[C], chiffres: C | None = None) -> Markup:
        if isinstance(texte, Markup):
            return texte
        c = chiffres or self.chiffres
        modele = texte if isinstance(texte, str) else texte(c)
        return c.rediger(modele, valeur=self.grandeur.calcul(c) if chiffres else self.valeur)

    def commenter(self, piege: Piege[C], debut: str = "", c: C | None = None) -> Commentaire:
        """Le récit d'une erreur, à la suite de `debut` s'il y en a un, et le pas suivant."""
        recit = self.rediger(piege.explication, c)
        constat = debut + "\u00a0: " + recit if debut else recit[:1].upper() + recit[1:]
        piste = self.rediger(piege.piste or self.grandeur.piste, c)
        return Commentaire("faux", constat, piste, piege.erreur)


def indefini(valeur: object) -> bool:
    return isinstance(valeur, float) and isnan(valeur)
