"""Les questions dont la réponse est une fonction, essayée sur des cas ordinaires et limites."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from math import isnan
from numbers import Real
from typing import Any

from markupsafe import Markup

from ...affichage.francais import markdown, nombre, rediger
from .. import erreurs as e
from ..calculs.brouillon import Brouillon
from ..calculs.lexique import Lexique, Remarque
from ..calculs.programme import fautes_du_code
from ..calculs.resultats import Essai, hypotheses
from ..grandeur import C, Piege
from ..reponses.essai_de_fonction import PANNES, appeler
from ..reponses.format_json import ReponseJson, en_json, montrer
from ..reponses.nombres_tapes import lire_matrice, lire_nombre
from ..table import reunir
from ..verdict import Verdict
from .chiffree import Chiffree, indefini
from .grille import ecarts

_INDEFINI = (
    "Ici, le dénominateur est nul, et le résultat n'existe pas. Testez ce cas avant de diviser, et "
    'renvoyez `float("nan")`, qui veut dire « non défini ».'
)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Fonction(Chiffree[C]):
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
        if not (echec := self._premier_echec(appels)):
            return self._juste()
        verdict = self._diagnostiquer(list(zip(appels, self.cas, strict=True)), *echec)
        return replace(verdict, html=self._constater(*echec) + " " + verdict.html)

    def _expliquer(
        self, verdict: Verdict, reponse_json: ReponseJson, brouillon: Brouillon
    ) -> Verdict:
        appels = self._appels(reponse_json)
        if not (echec := self._premier_echec(appels)) or verdict.erreur == e.PRINT.id:
            return verdict
        if faute := next(fautes_du_code(brouillon.instructions, self.nom), None):
            verdict = Verdict("faux", markdown(faute[1]), faute[:1])
        elif callable(fonction := brouillon.objet) and echec[0].get("panne") != "Interminable":
            espace = getattr(fonction, "__globals__", None)
            temoins = [(self._appeler(fonction, c, espace), c) for c in self.temoins]
            verdict = self._diagnostiquer([*zip(appels, self.cas, strict=True), *temoins], *echec)
        else:
            return verdict
        return replace(verdict, html=self._constater(*echec) + " " + verdict.html)

    def _premier_echec(self, appels: list[dict[str, Any]]) -> tuple[dict[str, Any], C] | None:
        """Un cas limite n'apprend rien tant qu'un cas ordinaire est manqué."""
        essais = zip(appels, self.cas, strict=False)
        echecs = [(a, c) for a, c in essais if not self._rend(a, c, self.grandeur.calcul(c))]
        return min(echecs, key=lambda echec: self._est_limite(echec[1]), default=None)

    def _est_limite(self, c: C) -> bool:
        return indefini(self.grandeur.calcul(c)) or _est_vide(self._arguments(c)[0])

    def _constater(self, appel: dict[str, Any], c: C) -> Markup:
        return rediger(
            "{appel} {fait}, au lieu de {verbe}{cible}.",
            appel=self._appel(c),
            fait=_raconter(appel, self.mesure),
            verbe=""
            if "valeur" in appel
            else f"donner {self.mesure} "
            if self.mesure
            else "renvoyer ",
            cible=_ecrire(self.grandeur.calcul(c)),
        )

    def _diagnostiquer(
        self, essais: list[tuple[dict[str, Any], C]], appel: dict[str, Any], c: C
    ) -> Verdict:
        if appel.get("affiche"):
            conseil = (
                "`print` montre un résultat sans le transmettre : écrivez `return` à la place."
            )
            return Verdict("faux", markdown(conseil), (e.PRINT,))
        if indefini(self.grandeur.calcul(c)) and appel.get("panne") in (None, "ZeroDivisionError"):
            return Verdict("faux", markdown(_INDEFINI), (e.ZERO_SUR_ZERO,))
        if "rien" in appel:
            conseil = "Chaque chemin de la fonction doit finir par `return`, suivi d'une valeur."
            return Verdict("faux", markdown(conseil), (e.SANS_RETURN,))
        if pieges := [piege for piege in self.grandeur.pieges if self._explique(piege, essais)]:
            return reunir([self._commenter(p, markdown("Cause probable"), c) for p in pieges])
        piste = self.rediger(self.grandeur.piste, c)
        if hypothese := self._hypothese(essais):
            lexique = Lexique(self.chiffres, [], self.chapitre or self.grandeur.chapitre)
            cause = lexique.dire(
                [replace(hypothese, modele="cause probable : " + hypothese.modele)]
            )
            return Verdict("faux", cause + " " + piste, (hypothese.erreur or e.AUTRE_TERME,))
        if "panne" in appel:
            return Verdict("faux", markdown(self._depanner(appel["panne"], c)))
        if (lu := lire_nombre(appel.get("valeur"))) and isnan(lu.valeur):
            conseil = "Votre test du cas « non défini » attrape aussi celui-ci, qui a une valeur."
            return Verdict("faux", markdown(conseil), (e.INDEFINI_A_TORT,))
        return Verdict("faux", markdown(self._decrire_les_rendus(essais)) + " " + piste)

    def _hypothese(self, essais: list[tuple[dict[str, Any], C]]) -> Remarque | None:
        rendus = [
            Essai(c, self._arguments(c), lu.valeur, float(juste))
            for appel, c in essais
            if (lu := lire_nombre(appel.get("valeur"))) and not isnan(lu.valeur)
            if isinstance(juste := self.grandeur.calcul(c), Real) and not isnan(juste)
        ]
        if len(rendus) < 2:
            return None
        return next(hypotheses(rendus, self.parametres, self._solution), None)

    @cached_property
    def _solution(self) -> Any:
        """La fonction du corrigé, quand ses arguments sont assez simples pour qu'on les varie."""
        simples = all(isinstance(a, list | str | Real) for a in self._arguments(self.chiffres))
        espace: dict[str, Any] = {}
        if self.corps and simples and not self.mesurer:
            exec(self.code, espace)
        return espace.get(self.nom)

    def _decrire_les_rendus(self, essais: list[tuple[dict[str, Any], C]]) -> str:
        rendus = [
            appel["valeur"] for appel, c in essais if "valeur" in appel and not self._est_limite(c)
        ]
        if self.grandeur.forme == "matrice":
            if not all(lire_matrice(rendu, self.chiffres.classes) for rendu in rendus):
                return "Ce résultat n'a pas la forme demandée : une ligne par classe, même absente."
        elif not all(map(lire_nombre, rendus)):
            return "Ce résultat n'est pas un nombre seul."
        if len(rendus) > 1 and all(rendu == rendus[0] for rendu in rendus):
            return "Votre fonction renvoie la même chose quels que soient ses arguments."
        return "Refaites ce cas à la main."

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


def _ecrire_l_argument(nom: str, valeur: object) -> str:
    """Son nom seul, quand c'est un tableau trop long pour une ligne."""
    texte = repr(valeur)
    return nom if "\n" in texte or len(texte) > 150 else f"{nom}={texte}"


def _est_vide(argument: object) -> bool:
    return isinstance(argument, list) and not argument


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
