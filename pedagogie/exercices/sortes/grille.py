"""Les questions dont la réponse est une matrice à remplir."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from math import isnan

from markupsafe import Markup

from ...affichage.francais import markdown, rediger
from ..calculs.cases import commenter_les_cases
from ..chiffres import Chiffres, Comptes
from ..reponses.format_json import ReponseJson, en_json, montrer
from ..reponses.nombres_tapes import Grille, lire_matrice
from ..table import Cases, Commentaire, LigneDeMatrice, TableDeMatrices, reunir
from ..verdict import Verdict
from .chiffree import Chiffree


def ecarts(grille: Grille, cible: Cases) -> list[tuple[int, int]]:
    """Les cases d'une grille qui diffèrent de la cible."""
    return [
        (i, j)
        for i, ligne in enumerate(grille)
        for j, case in enumerate(ligne)
        if case is None or not case.vaut(cible[i][j])
    ]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Remplissage[C: Chiffres = Comptes](Chiffree[C]):
    """Chaque case juste rapporte sa part des points."""

    chiffres: C

    @property
    def amorce(self) -> str:
        return _en_python([["..."] * len(self.valeur)] * len(self.valeur))

    @property
    def code(self) -> str:
        return _en_python(self.valeur)

    @property
    def consigne(self) -> Markup:  # type: ignore[override]
        ordre = ", puis ".join(f"«\u00a0{classe}\u00a0»" for classe in self.chiffres.classes)
        return rediger("Classe réelle en ligne, prédite en colonne, dans l'ordre {x}.", x=ordre)

    @property
    def attendu(self) -> str:
        return self.ecrire(self.valeur)

    def ecrire(self, valeur: Cases) -> str:
        return montrer(en_json([list(ligne) for ligne in valeur]))

    def montrer(self, reponse_json: ReponseJson) -> str:
        grille = lire_matrice(reponse_json, self.chiffres.classes)
        if grille is None:
            return montrer(reponse_json)
        return montrer(en_json([[case and case.valeur for case in ligne] for ligne in grille]))

    @cached_property
    def table(self) -> TableDeMatrices:
        """La bonne matrice, celle de chaque erreur, et ce qu'on en dit."""
        n = len(self.valeur)
        conseil = (
            f"Le correcteur attend {n} lignes de {n} nombres, sans les totaux, "
            "ou un tableau étiqueté par les classes de l'énoncé."
        )
        return TableDeMatrices(
            classes=tuple(map(str, self.chiffres.classes)),
            valeur=self.valeur,
            juste=Commentaire("juste", self.rediger(self.bravo)),
            erreurs=tuple(
                LigneDeMatrice(x, self.commenter(piege))
                for piege, x in self.resultats
                if x != self.valeur
            ),
            autre=Commentaire("faux", Markup(), self.rediger(self.grandeur.piste)),
            illisible=Commentaire("illisible", markdown(conseil)),
        )

    def _juger(self, reponse_json: ReponseJson) -> Verdict:
        classes = self.chiffres.classes
        grille = lire_matrice(reponse_json, classes)
        if grille is None:
            return self._illisible(reponse_json, self.table.illisible.constat)
        if not (fausses := ecarts(grille, self.valeur)):
            return self._juste()
        noms = (
            f"réel «\u00a0{classes[i]}\u00a0» prédit «\u00a0{classes[j]}\u00a0»"
            for i, j in fausses[:6]
        )
        bilan = rediger(
            "{n:case est à revoir|cases sont à revoir} ({noms}).",
            n=len(fausses),
            noms="\u00a0; ".join(noms) + ("…" if len(fausses) > 6 else ""),
        )
        if len(fausses) == len(classes) ** 2:
            bilan = rediger("Toutes les cases sont à revoir.")
        connues = [e.commentaire for e in self.table.erreurs if not ecarts(grille, e.valeur)]
        verdict = reunir(connues or [replace(self.table.autre, constat=self._constater(grille))])
        partiel = 1 - len(fausses) / len(classes) ** 2
        return replace(verdict, html=bilan + " " + verdict.html, partiel=partiel)

    def _constater(self, grille: Grille) -> Markup:
        lues = [[case.valeur for case in ligne if case] for ligne in grille]
        if sum(map(len, lues)) < len(lues) ** 2 or isnan(sum(map(sum, lues))):
            return markdown("Chaque case attend un nombre, même si c'est 0.")
        retournee = [[*colonne] for colonne in zip(*grille, strict=True)]
        for ligne in self.table.erreurs:
            # Les pièges qui déplacent les bons nombres se déduisent déjà les uns des autres.
            autres_nombres = sorted(chain(*ligne.valeur)) != sorted(chain(*self.valeur))
            if autres_nombres and not ecarts(retournee, ligne.valeur):
                deux = markdown("La matrice semble **transposée**, et ce n'est pas la seule faute.")
                return deux + " " + ligne.commentaire.constat
        return commenter_les_cases(lues, self.valeur, self.table.classes, self.grandeur.comptes)


def _en_python(cases: Sequence[Sequence[object]]) -> str:
    lignes = "".join(f"    [{', '.join(map(str, ligne))}],\n" for ligne in cases)
    return f"reponse = [\n{lignes}]"
