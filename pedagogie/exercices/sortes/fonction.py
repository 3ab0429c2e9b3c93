"""Les questions dont la réponse est une fonction, essayée sur des cas ordinaires et limites."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import isnan
from typing import Any

from markupsafe import Markup

from ...affichage.francais import markdown, nombre, rediger
from .. import erreurs as e
from ..grandeur import C, Piege
from ..reponses.essai_de_fonction import PANNES, appeler
from ..reponses.format_json import ReponseJson, en_json, montrer
from ..reponses.nombres_tapes import lire_matrice, lire_nombre
from ..table import reunir
from ..verdict import Verdict
from .chiffree import Chiffree, indefini
from .grille import ecarts

_INDEFINI = 'Quand le dénominateur est nul, renvoyez `float("nan")`, qui veut dire « non défini ».'


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Fonction(Chiffree[C]):
    """`parametres` nomme les chiffres que reçoit la fonction ; `corps` en est la solution."""

    nom: str
    parametres: tuple[str, ...]
    essais: tuple[C, ...]
    corps: str = ""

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
        arguments = ", ".join(f"{nom}={getattr(c, nom)!r}" for nom in self.parametres)
        return rediger("`{nom}({arguments})`", nom=self.nom, arguments=arguments)

    def en_json(self, reponse: object) -> ReponseJson:
        if not callable(reponse):
            return en_json(reponse)
        return self._essayer(reponse, getattr(reponse, "__globals__", None))

    def _essayer(self, fonction: Any, espace: object) -> ReponseJson:
        appels: list[ReponseJson] = []
        for c in self.cas:
            sans_fin = appels and appels[-1].get("panne") == "Interminable"
            appels.append(appels[-1] if sans_fin else appeler(fonction, self._arguments(c), espace))
        vide = all("valeur" in appel and appel["valeur"] is None for appel in appels)
        return None if vide else {"appels": appels}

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

    def _rend(self, appel: dict[str, Any], c: C, cible: Any) -> bool:
        if self.grandeur.forme == "matrice":
            grille = lire_matrice(appel.get("valeur"), c.classes)
            return grille is not None and not ecarts(grille, cible)
        lu = lire_nombre(appel.get("valeur"))
        return lu is not None and not lu.virgule and self.grandeur.concorde(lu, cible)

    def _juger(self, reponse_json: ReponseJson) -> Verdict:
        if not (appels := self._appels(reponse_json)):
            return self._illisible(
                reponse_json,
                f"Il attend la fonction elle-même, sans parenthèses : `reponse = {self.nom}`.",
            )
        essais = list(zip(appels, self.cas, strict=True))
        echecs = [(a, c) for a, c in essais if not self._rend(a, c, self.grandeur.calcul(c))]
        if not echecs:
            return self._juste()
        # Le cas sans aucun exemple n'apprend rien tant qu'un autre est manqué.
        appel, c = min(echecs, key=lambda echec: self._arguments(echec[1])[0] == [])
        cible = self.grandeur.calcul(c)
        constat = rediger(
            "{appel} {fait}, au lieu de {verbe}{cible}.",
            appel=self._appel(c),
            fait=_raconter(appel),
            verbe="" if "valeur" in appel else "renvoyer ",
            cible=_ecrire(cible),
        )
        verdict = self._diagnostiquer(essais, appel, c)
        return replace(verdict, html=constat + " " + verdict.html)

    def _diagnostiquer(
        self, essais: list[tuple[dict[str, Any], C]], appel: dict[str, Any], c: C
    ) -> Verdict:
        if appel.get("affiche"):
            conseil = (
                "`print` montre un résultat sans le transmettre : écrivez `return` à la place."
            )
            return Verdict("faux", markdown(conseil), (e.PRINT,))
        if "rien" in appel:
            conseil = "Chaque chemin de la fonction doit finir par `return`, suivi d'une valeur."
            return Verdict("faux", markdown(conseil), (e.SANS_RETURN,))
        if pieges := [piege for piege in self.grandeur.pieges if self._explique(piege, essais)]:
            return reunir([self._commenter(p, markdown("Cause probable"), c) for p in pieges])
        if indefini(self.grandeur.calcul(c)) and appel.get("panne") in (None, "ZeroDivisionError"):
            return Verdict("faux", markdown(_INDEFINI), (e.ZERO_SUR_ZERO,))
        if "panne" in appel:
            return Verdict("faux", markdown(self._depanner(appel["panne"], c)))
        return Verdict(
            "faux",
            markdown("Refaites ce cas à la main.") + " " + self.rediger(self.grandeur.piste, c),
        )

    def _depanner(self, panne: object, c: C) -> str:
        if panne == "Arguments":
            return f"Gardez la ligne `def {self.nom}({', '.join(self.parametres)})`."
        if panne == "NameError":
            return "Vérifiez son orthographe, majuscules comprises."
        suivre = "Suivez votre code ligne à ligne avec ces valeurs"
        if panne in ("TypeError", "AttributeError") and isinstance(self._arguments(c)[0], list):
            return (
                f"{suivre} : ce sont de simples listes, sans les opérations de pandas ou de NumPy."
            )
        return f"{suivre}."

    def _explique(self, piege: Piege[C], essais: list[tuple[dict[str, Any], C]]) -> bool:
        """Partout où il a un sens, le piège donne ce que rend la fonction, et parfois à tort."""
        cas = [
            (a, c, x) for a, c in essais if (x := piege.calcul(c)) is not None and not indefini(x)
        ]
        cas = [(a, c, x) for a, c, x in cas if not indefini(self.grandeur.calcul(c))]
        return all(self._rend(a, c, x) for a, c, x in cas) and any(
            not self._rend(a, c, self.grandeur.calcul(c)) for a, c, _ in cas
        )


def _taille(valeur: Any) -> float:
    if isinstance(valeur, list | tuple):
        return sum(1 + _taille(element) for element in valeur)
    return abs(valeur) if isinstance(valeur, int | float) else getattr(valeur, "size", 0)


def _ecrire(valeur: Any) -> str:
    if isinstance(valeur, int | float):
        return "NaN (non défini)" if isnan(valeur) else nombre(valeur, 6)
    return montrer(en_json([list(ligne) for ligne in valeur]))


def _raconter(appel: dict[str, Any]) -> str:
    if "valeur" in appel:
        return "renvoie " + montrer(appel["valeur"])
    if "panne" not in appel:
        return "ne renvoie rien"
    panne = str(appel["panne"])
    cause = PANNES.get(panne, f"elle lève l'exception {panne}")
    return f"échoue ({cause}" + (f"\u00a0: {appel['nom']})" if appel.get("nom") else ")")
