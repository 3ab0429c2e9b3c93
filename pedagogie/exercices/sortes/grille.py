"""Les questions dont la réponse est une matrice à remplir."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from ...affichage.francais import rediger
from ..reponses.format_json import ReponseJson, en_json, montrer
from ..reponses.nombres_tapes import Grille, lire_matrice
from ..verdict import Verdict
from .calcul import Chiffree

Cases = Sequence[Sequence[float]]


def ecarts(grille: Grille, cible: Cases) -> list[tuple[int, int]]:
    """Les cases d'une grille qui diffèrent de la cible."""
    return [
        (i, j)
        for i, ligne in enumerate(grille)
        for j, case in enumerate(ligne)
        if case is None or not case.vaut(cible[i][j])
    ]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Remplissage(Chiffree):
    """Chaque case juste rapporte sa part des points."""

    amorce: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._completer(
            amorce=_en_python([["..."] * len(self.valeur)] * len(self.valeur)),
            code=_en_python(self.valeur),
        )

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

    def _juger(self, reponse_json: ReponseJson) -> Verdict:
        classes = self.chiffres.classes
        grille = lire_matrice(reponse_json, classes)
        if grille is None:
            return self._illisible(
                reponse_json,
                f"Il attend {len(classes)} lignes de {len(classes)} nombres, sans les totaux, "
                "ou un tableau étiqueté par les classes de l'énoncé.",
            )
        if not (fausses := ecarts(grille, self.valeur)):
            return self._juste()
        noms = (
            f"réel «\u00a0{classes[i]}\u00a0» prédit «\u00a0{classes[j]}\u00a0»"
            for i, j in fausses[:6]
        )
        bilan = rediger(
            "{n:case est à revoir|cases sont à revoir} ({noms}).",
            n=len(fausses),
            noms="\u00a0; ".join(noms) + "…" * (len(fausses) > 6),
        )
        if len(fausses) == len(classes) ** 2:
            bilan = rediger("Toutes les cases sont à revoir.")
        debut = rediger("Vous avez écrit {lu}", lu=self.montrer(reponse_json))
        constats = [(debut, piege) for piege, x in self.resultats if not ecarts(grille, x)]
        verdict = (
            self._nommer(constats)
            if constats
            else Verdict("faux", self.rediger(self.grandeur.piste))
        )
        partiel = 1 - len(fausses) / len(classes) ** 2
        return replace(verdict, html=bilan + " " + verdict.html, partiel=partiel)


def _en_python(cases: Sequence[Sequence[object]]) -> str:
    lignes = "".join(f"    [{', '.join(map(str, ligne))}],\n" for ligne in cases)
    return f"reponse = [\n{lignes}]"
