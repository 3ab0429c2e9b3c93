"""Les questions dont la réponse est un nombre."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import isnan, trunc
from typing import Any, Self

from markupsafe import Markup

from ...affichage.francais import markdown, nombre, rediger
from ...proportion import NON_DEFINI, pourcent
from .. import erreurs as e
from ..grandeur import Chiffres, Grandeur, Piege, Texte
from ..question import Question
from ..reponses.format_json import ReponseJson
from ..reponses.nombres_tapes import NombreTape, lire_nombre
from ..verdict import Verdict

_CONSIGNES = {
    "part": "Donnez une fraction, deux décimales au moins, ou un pourcentage entre guillemets.",
    "decimal": "Donnez le calcul, ou un nombre à deux décimales au moins.",
    "exact": "Donnez le nombre exact.",
}
_VIRGULE = "En Python, les décimales s'écrivent avec un point : `0.75`, et non `0,75`."
ZERO_SUR_ZERO = Piege(
    e.ZERO_SUR_ZERO,
    lambda c: None,
    "une part de rien ne vaut ni 0, ni 1.",
    "Écrivez le dénominateur. Que peut-on dire d'une telle division ?",
)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Chiffree(Question):
    """Une question sur une grandeur. Ses textes sont des modèles, remplis avec ses chiffres."""

    grandeur: Grandeur
    chiffres: Chiffres

    def __post_init__(self) -> None:
        g = self.grandeur
        self._completer(titre=g.titre, enonce=g.demande, indices=g.indices, corrige=g.corrige)

    @cached_property
    def valeur(self) -> Any:
        """La réponse exacte."""
        return self.grandeur.calcul(self.chiffres)

    @cached_property
    def resultats(self) -> list[tuple[Piege, Any]]:
        """Le résultat de chaque piège qui a un sens avec ces chiffres."""
        tous = ((piege, piege.calcul(self.chiffres)) for piege in self.grandeur.pieges)
        resultats = [(piege, x) for piege, x in tous if x is not None and not indefini(x)]
        if indefini(self.valeur):
            autres = [(piege, x) for piege, x in resultats if x not in (0, 1)]
            return [(ZERO_SUR_ZERO, 0), (ZERO_SUR_ZERO, 1), *autres]
        return resultats

    @property
    def pieges(self) -> list[tuple[Piege, Any]]:
        """Les mêmes, sans ceux qui tombent par hasard sur la bonne réponse."""
        return [(piege, x) for piege, x in self.resultats if self.juger(x).etat == "faux"]

    def affiner(self, *pieges: Piege, piste: Texte = "") -> Self:
        """La même question, avec les pièges et la piste qui ne tiennent qu'à son énoncé."""
        g = self.grandeur
        return replace(self, grandeur=replace(g, pieges=g.pieges + pieges, piste=piste or g.piste))

    def textes(self) -> list[Markup]:
        return [*super().textes(), *(self.juger(x).html for _, x in self.pieges)]

    def rediger(self, texte: Texte, chiffres: Chiffres | None = None) -> Markup:
        if isinstance(texte, Markup):
            return texte
        c = chiffres or self.chiffres
        modele = texte if isinstance(texte, str) else texte(c)
        return rediger(modele, vars(c), valeur=self.grandeur.calcul(c) if chiffres else self.valeur)

    def _nommer(self, constats: list[tuple[Markup, Piege]], c: Chiffres | None = None) -> Verdict:
        """Raconte chaque erreur qui mène à la réponse, puis indique le pas suivant."""
        pieges = [piege for _, piege in constats]
        recits = [
            self.rediger(p.explication, c)
            if rang and debut == constats[rang - 1][0]
            else debut + "\u00a0: " + self.rediger(p.explication, c)
            for rang, (debut, p) in enumerate(constats)
        ]
        piste = self.rediger(pieges[0].piste or self.grandeur.piste, c)
        html = Markup(" Ou bien ").join(
            [recits[0], *(recit[:1].lower() + recit[1:] for recit in recits[1:])]
        )
        return Verdict("faux", html + " " + piste, tuple(dict.fromkeys(p.erreur for p in pieges)))


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Calcul(Chiffree):
    def __post_init__(self) -> None:
        super().__post_init__()
        self._completer(code=f"reponse = {en_python(self.valeur)}")

    @property
    def consigne(self) -> str:  # type: ignore[override]
        return _CONSIGNES[self.grandeur.forme]

    @property
    def attendu(self) -> str:
        if self.grandeur.forme == "exact" or isnan(self.valeur):
            return nombre(self.valeur, 6)
        if not (centiemes := round(100 * self.valeur, 6)) % 1:
            return self.ecrire(self.valeur)
        bornes = dict.fromkeys(nombre(x, 2) for x in (trunc(centiemes) / 100, self.valeur))
        return f"{self.ecrire(self.valeur)}, ou {' ou '.join(bornes)} à deux décimales"

    def ecrire(self, valeur: float) -> str:
        """Une valeur, juste ou fausse, telle qu'on la proposerait à un étudiant."""
        return pourcent(valeur) if self.grandeur.forme == "part" else nombre(valeur)

    @cached_property
    def _admises(self) -> list[float]:
        approchees = () if isnan(self.valeur) else self.grandeur.approchees(self.chiffres)
        return [self.valeur, *approchees]

    def _juger(self, reponse_json: ReponseJson) -> Verdict:
        saisie = lire_nombre(reponse_json)
        if saisie is None:
            exemples = '`3/8` ou `"37,5 %"`' if self.grandeur.forme == "part" else "`12` ou `2.5`"
            return self._illisible(reponse_json, f"Il attend un seul nombre, comme {exemples}.")
        if saisie.virgule and self.valeur < 0 <= saisie.valeur < 1:  # -0,35 a perdu son signe
            return self._illisible(reponse_json, _VIRGULE)
        remarque = markdown(_VIRGULE if saisie.virgule else "")
        if any(self.grandeur.concorde(saisie, admise) for admise in self._admises):
            return self._juste(remarque)
        lu = (
            self.montrer(reponse_json)
            if isinstance(reponse_json, str)
            else nombre(saisie.valeur, 4)
        )
        repondu = rediger(
            "Vous avez répondu {lu}", lu=f"«\u00a0{lu}\u00a0»" if isnan(saisie.valeur) else lu
        )
        constats = [
            (rediger("Vous avez calculé {x:/}", x=x) if hasattr(x, "fraction") else repondu, piege)
            for piege, x in self.resultats
            if self.grandeur.concorde(saisie, x)
            or (x % 1 and saisie.decimales and saisie.arrondit(x))
        ]
        if constats := constats or [(repondu, piege) for piege in self._maladresses(saisie)]:
            return self._nommer(constats)
        hors = (
            self.grandeur.forme == "part"
            and not 0 <= self.grandeur.lectures(saisie)[-1].valeur <= 1
        )
        suite = (
            "une part reste pourtant entre 0 et 100 %."
            if hors
            else "ce n'est pas le résultat attendu."
        )
        return Verdict(
            "faux", repondu + "\u00a0: " + markdown(suite) + " " + self.rediger(self.grandeur.piste)
        )

    def _maladresses(self, saisie: NombreTape) -> list[Piege]:
        """Les erreurs qui tiennent à l'écriture de la réponse, quelle que soit la grandeur."""
        if isnan(saisie.valeur):
            return [Piege(e.INDEFINI_A_TORT, float, "ici, pourtant, on ne divise pas par zéro.")]
        if self.grandeur.forme == "exact":
            return []
        lecture = self.grandeur.lectures(saisie)[-1]
        refaire = "Gardez deux décimales au moins, ou laissez Python faire le calcul."
        grossier = lecture.decimales <= 1 and lecture.arrondit(self.valeur, 1)
        if grossier and lecture.valeur % 1 and lecture is saisie:  # 20 n'est pas forcément 20 %
            return [Piege(e.ARRONDI_GROSSIER, float, "c'est arrondi trop grossièrement.", refaire)]
        if abs(lecture.valeur - self.valeur) < 0.01:
            return [
                Piege(
                    e.ARRONDI_INEXACT,
                    float,
                    "c'est tout près, mais ce n'est pas un arrondi du résultat.",
                    "Revoyez la formule, et n'arrondissez qu'à la fin.",
                )
            ]
        return []


def indefini(valeur: object) -> bool:
    return isinstance(valeur, float) and isnan(valeur)


def en_python(valeur: float) -> str:
    """Le code qui donne cette valeur."""
    if isnan(valeur):
        return f'"{NON_DEFINI}"'
    fraction = getattr(valeur, "fraction", "")
    return fraction.replace("/", " / ").replace(",", ".") or f"{round(valeur, 6):.12g}"
