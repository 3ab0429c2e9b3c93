"""Les questions dont la réponse est un nombre."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import isnan, trunc

from markupsafe import Markup

from ...affichage.francais import markdown, nombre, rediger
from ...proportion import NON_DEFINI, pourcent
from .. import erreurs as e
from ..grandeur import C
from ..reponses.format_json import ReponseJson
from ..reponses.nombres_tapes import BRUIT, lire_nombre
from ..table import INFINI, Commentaire, Ligne, Plage, TableDeNombres, reunir
from ..verdict import Erreur, Verdict
from .chiffree import Chiffree as Chiffree

_CONSIGNES = {
    "part": "Donnez une fraction, deux décimales au moins, ou un pourcentage{}.",
    "decimal": "Donnez le calcul, ou un nombre à deux décimales au moins.",
    "exact": "Donnez le nombre exact.",
}
_VIRGULE = "En Python, les décimales s'écrivent avec un point : `0.75`, et non `0,75`."


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Calcul(Chiffree[C]):
    """`depart` et `resolu` remplacent le code de la cellule, quand il faut plus qu'un calcul."""

    chiffres: C
    depart: str = "reponse = ..."
    resolu: str = ""

    @property
    def amorce(self) -> str:
        return self.depart

    @property
    def code(self) -> str:
        return self.resolu or f"reponse = {en_python(self.valeur)}"

    @property
    def consigne(self) -> str:  # type: ignore[override]
        return _CONSIGNES[self.grandeur.forme].format(" entre guillemets")

    @property
    def consigne_du_champ(self) -> str:
        """La consigne pour qui répond dans un champ de texte, sans Python."""
        return _CONSIGNES[self.grandeur.forme].format("")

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
    def _justes(self) -> tuple[float, ...]:
        if isnan(self.valeur):
            return ()
        approchees = (x for x in self.grandeur.approchees(self.chiffres) if not isnan(x))
        return tuple(dict.fromkeys(map(float, (self.valeur, *approchees))))

    @cached_property
    def table(self) -> TableDeNombres:
        """La bonne valeur, celle de chaque erreur, et ce qu'on dit de tout autre nombre."""
        juste = Commentaire("juste", self.rediger(self.bravo))
        a_tort = self._faux("Ici, pourtant, on ne divise pas par zéro.", e.INDEFINI_A_TORT)
        exemples = "`3/8` ou `0.375`" if self.grandeur.forme == "part" else "`12` ou `2.5`"
        conseil = f"Le correcteur attend un seul nombre, comme {exemples}."
        return TableDeNombres(
            arrondis=self.grandeur.arrondie,
            pourcents=self.grandeur.forme == "part",
            justes=self._justes,
            juste=juste,
            erreurs=tuple(
                Ligne(float(x), self._commenter(piege, _correspondance(x)))
                for piege, x in self.resultats
            ),
            plages=tuple(self._plages()),
            indefini=juste if isnan(self.valeur) else a_tort,
            illisible=Commentaire("illisible", markdown(conseil)),
        )

    def _faux(self, constat: str, erreur: Erreur | None = None, piste: str = "") -> Commentaire:
        suite = self.rediger(piste or self.grandeur.piste)
        return Commentaire("faux", markdown(constat), suite, erreur)

    def _plages(self) -> list[Plage]:
        """Ce qu'on peut dire d'un nombre qu'aucune erreur n'explique."""
        plages = []
        if self.grandeur.forme == "part":
            hors = self._faux("Une part reste pourtant entre 0 et 100 %.")
            plages += [Plage(-INFINI, -BRUIT, hors), Plage(1 + BRUIT, INFINI, hors)]
        if self.grandeur.arrondie and not isnan(self.valeur):
            grossier = self._faux(
                "C'est arrondi trop grossièrement.",
                e.ARRONDI_GROSSIER,
                "Gardez deux décimales au moins, ou tapez le calcul.",
            )
            dixiemes = {trunc(10 * self.valeur) / 10, round(self.valeur + BRUIT, 1)}
            plages += [Plage(x - BRUIT, x + BRUIT, grossier) for x in sorted(dixiemes) if x % 1]
            proche = self._faux(
                "C'est tout près, mais ce n'est pas un arrondi du résultat.",
                e.ARRONDI_INEXACT,
                "Revoyez la formule, et n'arrondissez qu'à la fin.",
            )
            plages.append(Plage(self.valeur - 0.01 + BRUIT, self.valeur + 0.01 - BRUIT, proche))
        return [*plages, Plage(-INFINI, INFINI, self._faux("Ce n'est pas le résultat attendu."))]

    def _juger(self, reponse_json: ReponseJson) -> Verdict:
        lu = lire_nombre(reponse_json)
        if lu is None:
            return self._illisible(reponse_json, self.table.illisible.constat)
        if lu.virgule and self.valeur < 0 <= lu.valeur < 1:  # -0,35 a perdu son signe
            return self._illisible(reponse_json, _VIRGULE)
        if any(self.grandeur.concorde(lu, x) for x in self._justes or [self.valeur]):
            return self._juste(markdown(_VIRGULE if lu.virgule else ""))
        verdict = reunir(self.table.chercher(lu))
        ecrit = (
            self.montrer(reponse_json) if isinstance(reponse_json, str) else nombre(lu.valeur, 4)
        )
        repondu = rediger("Vous avez répondu {ecrit}.", ecrit=ecrit)
        return replace(verdict, html=repondu + " " + verdict.html)


def _correspondance(x: float) -> Markup:
    return rediger("Cela correspond à {x:/}", x=x) if hasattr(x, "fraction") else Markup()


def en_python(valeur: float) -> str:
    """Le code qui donne cette valeur."""
    if isnan(valeur):
        return f'"{NON_DEFINI}"'
    fraction = getattr(valeur, "fraction", "")
    return fraction.replace("/", " / ").replace(",", ".") or f"{round(valeur, 6):.12g}"
