"""Les questions dont la réponse est une fonction, essayée sur des cas ordinaires et limites."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import isnan
from numbers import Real
from typing import Any

from markupsafe import Markup

from ...affichage.francais import nombre, rediger
from ..calculs.brouillon import Brouillon
from ..chiffres import Chiffres, Comptes
from ..fonctions.enquete import Enquete
from ..fonctions.essai import Essai
from ..reponses.essai_de_fonction import PANNES, appeler
from ..reponses.format_json import ReponseJson, en_json, montrer
from ..verdict import Verdict
from .chiffree import Chiffree


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Fonction[C: Chiffres = Comptes](Chiffree[C]):
    """`parametres` nomme les chiffres que reçoit la fonction ; `corps` en est la solution.

    Si elle renvoie un objet, comme un estimateur, `mesurer` en tire la grandeur.
    """

    nom: str
    parametres: tuple[str, ...]
    essais: tuple[C, ...]
    temoins: tuple[C, ...] = ()  # d'autres cas, qui ne notent pas, mais départagent les causes
    corps: str = ""
    mesurer: Callable[[Any, C], object] | None = None
    mesure: str = ""  # ce qui l'annonce dans un message : « un taux de succès de »

    consigne = "Votre fonction sera essayée sur plusieurs cas, dont des cas limites."

    @cached_property
    def cas(self) -> list[C]:
        """Les essais, du plus petit au plus grand : le premier échec se refait à la main."""
        return sorted(self.essais, key=lambda c: _taille(self._arguments(c)))

    @property
    def chiffres(self) -> C:
        return self.cas[-1]

    @property
    def amorce(self) -> str:
        return self._definir("return ...")

    @property
    def code(self) -> str:
        return self._definir(self.corps)

    def _definir(self, corps: str) -> str:
        lignes = "".join(f"    {ligne}".rstrip() + "\n" for ligne in corps.strip().splitlines())
        return f"def {self.nom}({', '.join(self.parametres)}):\n{lignes}\n\nreponse = {self.nom}"

    def _arguments(self, c: C) -> list[Any]:
        return [getattr(c, parametre) for parametre in self.parametres]

    def _appel(self, c: C) -> Markup:
        arguments = ", ".join(map(_ecrire_l_argument, self.parametres, self._arguments(c)))
        return rediger("`{nom}({arguments})`", nom=self.nom, arguments=arguments)

    def en_json(self, reponse: object) -> ReponseJson:
        if not callable(reponse):
            return en_json(reponse)
        return self._essayer(reponse, getattr(reponse, "__globals__", None))

    def _essayer(self, fonction: Any, espace: object) -> ReponseJson:
        appels: list[ReponseJson] = []
        for c in self.cas:
            sans_fin = appels and appels[-1].get("panne") == "Interminable"
            appels.append(appels[-1] if sans_fin else self._appeler(fonction, c, espace))
        vide = all("valeur" in appel and appel["valeur"] is None for appel in appels)
        return None if vide else {"appels": appels}

    def _appeler(self, fonction: Any, c: C, espace: object) -> ReponseJson:
        mesurer = self.mesurer
        ensuite = (lambda objet: mesurer(objet, c)) if mesurer else None
        return appeler(fonction, self._arguments(c), espace, ensuite)

    def _appels(self, reponse_json: ReponseJson) -> list[dict[str, Any]]:
        match reponse_json:
            case {"appels": list(appels)} if len(appels) == len(self.essais):
                return appels if all(isinstance(appel, dict) for appel in appels) else []
        return []

    def montrer(self, reponse_json: ReponseJson) -> str:
        if not (appels := self._appels(reponse_json)):
            return montrer(reponse_json)
        rendus = (montrer(a["valeur"]) if "valeur" in a else a.get("panne", "None") for a in appels)
        return f"une fonction, qui donne sur les cas d'essai {' ; '.join(map(str, rendus))}"

    @property
    def attendu(self) -> str:
        return " ; ".join(_ecrire(self.grandeur.calcul(c)) for c in self.cas)

    def _essai(self, c: C, appel: dict[str, Any]) -> Essai:
        arguments = dict(zip(self.parametres, self._arguments(c), strict=True))
        return Essai(self.grandeur, c, arguments, appel)

    def _juger(self, reponse_json: ReponseJson) -> Verdict:
        if not (appels := self._appels(reponse_json)):
            return self._illisible(reponse_json, self._forme_attendue)
        echecs = [essai for essai in map(self._essai, self.cas, appels) if not essai.reussi]
        return Verdict("faux", self._constater(_plus_parlant(echecs))) if echecs else self._juste()

    @property
    def _forme_attendue(self) -> str:
        return f"Il attend la fonction elle-même, sans parenthèses : `reponse = {self.nom}`."

    def _constater(self, echec: Essai) -> Markup:
        verbe = f"donner {self.mesure} " if self.mesure else "renvoyer "
        return rediger(
            "{appel} {fait}, au lieu de {verbe}{cible}.",
            appel=self._appel(echec.chiffres),
            fait=_raconter(echec.appel, self.mesure),
            verbe="" if "valeur" in echec.appel else verbe,
            cible=_ecrire(echec.juste),
        )

    def _expliquer(
        self, verdict: Verdict, reponse_json: ReponseJson, brouillon: Brouillon
    ) -> Verdict:
        essais = [*map(self._essai, self.cas, self._appels(reponse_json))]
        echec = _plus_parlant([essai for essai in essais if not essai.reussi])
        sans_fin = any(essai.appel.get("panne") == "Interminable" for essai in essais)
        vivante = callable(brouillon.objet) and not sans_fin
        if vivante:
            essais += self._rejouer(brouillon.objet, self.temoins)
        code = brouillon.fonction(self.nom)
        est_juste = self._reussit_les_cas_ordinaires if vivante else None
        cause = Enquete(self, essais, echec, code, self._solution, est_juste).cause()
        return replace(cause, html=verdict.html + " " + cause.html)

    def _rejouer(self, fonction: object, cas: Iterable[C]) -> Iterator[Essai]:
        espace = getattr(fonction, "__globals__", None)
        return (self._essai(c, self._appeler(fonction, c, espace)) for c in cas)

    def _reussit_les_cas_ordinaires(self, fonction: object) -> bool:
        essais = self._rejouer(fonction, (*self.cas[::-1], *self.temoins))
        return all(essai.reussi or essai.limite for essai in essais)

    @cached_property
    def _solution(self) -> Any:
        """La fonction du corrigé, quand ses arguments sont assez simples pour qu'on les varie."""
        simples = all(isinstance(a, list | str | Real) for a in self._arguments(self.chiffres))
        espace: dict[str, Any] = {}
        if self.corps and simples and not self.mesurer:
            exec(self.code, espace)
        return espace.get(self.nom)


def _plus_parlant(echecs: list[Essai]) -> Essai:
    """Un cas limite n'apprend rien tant qu'un cas ordinaire est manqué."""
    return min(echecs, key=lambda essai: essai.limite)


def _ecrire_l_argument(nom: str, valeur: object) -> str:
    """Son nom seul, quand c'est un tableau trop long pour une ligne."""
    texte = repr(valeur)
    return nom if "\n" in texte or len(texte) > 150 else f"{nom}={texte}"


def _taille(valeur: Any) -> float:
    if isinstance(valeur, list | tuple):
        return sum(1 + _taille(element) for element in valeur)
    return abs(valeur) if isinstance(valeur, int | float) else getattr(valeur, "size", 0)


def _ecrire(valeur: Any) -> str:
    if isinstance(valeur, int | float):
        return "NaN (non défini)" if isnan(valeur) else nombre(valeur, 6)
    return montrer(en_json([list(ligne) for ligne in valeur]))


def _raconter(appel: dict[str, Any], mesure: str) -> str:
    if "valeur" in appel:
        return (f"donne {mesure} " if mesure else "renvoie ") + montrer(appel["valeur"])
    if "panne" not in appel:
        return "ne renvoie rien"
    panne = str(appel["panne"])
    cause = PANNES.get(panne, f"elle lève l'exception {panne}")
    return f"échoue ({cause}" + (f"\u00a0: {appel['nom']})" if appel.get("nom") else ")")
