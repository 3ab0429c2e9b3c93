"""La cause de l'échec d'une fonction, de la plus sûre à la plus prudente."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from ...affichage.francais import markdown, rediger
from .. import erreurs as e
from ..calculs.brouillon import lire_les_retours
from ..calculs.lexique import Lexique
from ..calculs.terme import egaux
from ..grandeur import Piege
from ..reponses.nombres_tapes import lire_matrice, lire_nombre
from ..sortes.calcul import Calcul
from ..sortes.chiffree import Chiffree, indefini
from ..sortes.grille import Remplissage
from ..table import reunir
from ..verdict import Erreur, Verdict
from .essai import Essai
from .programme import fautes_du_code, noms_lus
from .resultats import hypotheses
from .variantes import reparer

_PRINT = "`print` montre un résultat sans le transmettre : écrivez `return` à la place."
_RIEN = "Chaque chemin de la fonction doit finir par `return`, suivi d'une valeur."
_A_TORT = "Votre test du cas « non défini » attrape aussi celui-ci, qui a une valeur."
_INDEFINI = (
    "Ici, le dénominateur est nul, et le résultat n'existe pas. Testez ce cas avant de diviser, et "
    'renvoyez `float("nan")`, qui veut dire « non défini ».'
)
_SUIVRE = "Suivez votre code ligne à ligne avec ces valeurs."
_LISTES = "Ce sont de simples listes, sans les opérations de pandas ou de NumPy. " + _SUIVRE
_REMEDES = {
    "Arguments": "Gardez la ligne `def` telle qu'elle vous est donnée.",
    "NameError": "Vérifiez son orthographe, et qu'il est bien défini ou importé. Un texte s'écrit "
    'entre guillemets, et NaN s\'écrit `float("nan")`.',
    "UnboundLocalError": "Donnez-lui sa valeur de départ avant la boucle.",
    "ZeroDivisionError": "Ici, pourtant, le résultat existe : revoyez votre dénominateur.",
    "IndexError": "Les rangs d'une liste de *n* éléments vont de 0 à *n* − 1.",
}


@dataclass(frozen=True)
class Enquete:
    question: Chiffree[Any]
    essais: list[Essai]  # le plus grand en dernier
    echec: Essai  # celui qu'on montre à l'étudiant
    code: ast.FunctionDef | None
    solution: Callable[..., object] | None  # la bonne fonction, si l'on peut varier ses arguments
    est_juste: Callable[[Any], bool] | None  # de quoi essayer une variante, dans un noyau

    def cause(self) -> Verdict:
        return next(filter(None, self._causes()))

    def _causes(self) -> Iterator[Verdict | None]:
        appel = self.echec.appel
        if appel.get("affiche"):
            yield _faux(_PRINT, e.PRINT)
        if self.code:
            yield from (_faux(recit, erreur) for erreur, recit in fautes_du_code(self.code))
        if indefini(self.echec.juste) and appel.get("panne") in (None, "ZeroDivisionError"):
            yield _faux(_INDEFINI, e.ZERO_SUR_ZERO)
        if "rien" in appel:
            yield _faux(_RIEN, e.SANS_RETURN)
        yield self._piege()
        yield self._hypothese()
        if lire_nombre(appel.get("valeur")) and indefini(self.echec.rendu):
            yield _faux(_A_TORT, e.INDEFINI_A_TORT)
        if self.code and not self.echec.limite:
            yield self._calcul_renvoye(self.code)
            if self.est_juste and (retouche := reparer(self.code, self.est_juste)):
                yield _faux(retouche, e.PROGRAMME)
        if "panne" in appel:
            yield _faux(self._remede(str(appel["panne"])))
        constat = self._forme() or self._cases() or self._parametre_oublie()
        yield Verdict(
            "faux", (constat or markdown("Refaites ce cas à la main.")) + " " + self._piste
        )

    @property
    def _piste(self) -> Markup:
        return self.question.rediger(self.question.grandeur.piste, self.echec.chiffres)

    def _piege(self) -> Verdict | None:
        q, debut = self.question, markdown("Cause probable")
        pieges = filter(self._explique, q.grandeur.pieges)
        commentaires = [q.commenter(piege, debut, self.echec.chiffres) for piege in pieges]
        return reunir(commentaires) if commentaires else None

    def _explique(self, piege: Piege[Any]) -> bool:
        """Partout où il a un sens, le piège donne ce que rend la fonction, et parfois à tort."""
        definis = ((x, piege.calcul(x.chiffres)) for x in self.essais if not indefini(x.juste))
        cas = [(essai, x) for essai, x in definis if x is not None and not indefini(x)]
        return all(essai.rend(x) for essai, x in cas) and not all(essai.reussi for essai, _ in cas)

    def _hypothese(self) -> Verdict | None:
        q, essais = self.question, [essai for essai in self.essais if not essai.limite]
        if q.grandeur.forme == "matrice" or any("valeur" not in essai.appel for essai in essais):
            return None
        nombres = [essai for essai in essais if not indefini(essai.rendu)]
        if len(nombres) < 2 or not (cause := next(hypotheses(nombres, self.solution), None)):
            return None
        lexique = Lexique(q.chiffres, [], q.chapitre or q.grandeur.chapitre)
        recit = lexique.dire([replace(cause, modele="cause probable : " + cause.modele)])
        return Verdict("faux", recit + " " + self._piste, (cause.erreur or e.AUTRE_TERME,))

    @property
    def _grand_echec(self) -> Essai:
        """Sur un grand cas, deux quantités sont rarement égales par hasard."""
        return next(essai for essai in reversed(self.essais) if not essai.reussi)

    def _calcul_renvoye(self, code: ast.FunctionDef) -> Verdict | None:
        """Une formule se lit dans une fonction comme dans une cellule."""
        essai, q = self._grand_echec, self.question
        for calcul in lire_les_retours(code, essai.arguments):
            if egaux(calcul.valeur, essai.rendu):
                lue = Calcul(id=q.id, grandeur=q.grandeur, chiffres=essai.chiffres)
                return lue.commenter_le_calcul(calcul)
        return None

    def _remede(self, panne: str) -> str:
        listes = any(isinstance(argument, list) for argument in self.echec.arguments.values())
        if listes and panne in ("TypeError", "AttributeError", "InvalidParameterError"):
            return _LISTES
        return _REMEDES.get(panne, _SUIVRE)

    def _forme(self) -> Markup | None:
        rendus = [x.appel["valeur"] for x in self.essais if "valeur" in x.appel and not x.limite]
        if self.question.grandeur.forme == "matrice":
            if not all(lire_matrice(rendu, self.echec.chiffres.classes) for rendu in rendus):
                return markdown("Il faut une ligne et une colonne par classe, même absente.")
        elif not all(map(lire_nombre, rendus)):
            return markdown("Ce résultat n'est pas un nombre seul.")
        if len(rendus) > 1 and all(rendu == rendus[0] for rendu in rendus):
            return markdown("Votre fonction renvoie la même chose quels que soient ses arguments.")
        return None

    def _cases(self) -> Markup | None:
        essai, q = self._grand_echec, self.question
        if q.grandeur.forme != "matrice" or "valeur" not in essai.appel:
            return None
        grille = Remplissage(
            id=q.id, grandeur=replace(q.grandeur, piste=""), chiffres=essai.chiffres
        )
        return (
            markdown("Sur de longues listes :")
            + " "
            + grille.juger_json(essai.appel["valeur"]).html
        )

    def _parametre_oublie(self) -> Markup | None:
        if not self.code:
            return None
        oublies = noms_lus(ast.parse(self.question.code)) - noms_lus(self.code)
        noms = [parametre.arg for parametre in self.code.args.args if parametre.arg in oublies]
        return rediger("Votre fonction ne se sert pas de `{nom}`.", nom=noms[0]) if noms else None


def _faux(recit: str, *erreurs: Erreur) -> Verdict:
    return Verdict("faux", markdown(recit), erreurs)
