"""La feuille « Notes », telle que l'enseignant l'a laissée : triée, élargie, retouchée."""

import re
from typing import Any

from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font

from ..._entrees.refus import Refus

CLE = "Identifiant"
_TITRE = Font("Calibri", 11, bold=True), Alignment(wrap_text=True, vertical="top")


def propre(texte: str) -> str:
    """Ce qu'une case peut contenir de ce texte."""
    texte = ILLEGAL_CHARACTERS_RE.sub("\ufffd", texte[:32_000].encode(errors="replace").decode())
    return texte.replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")


def ecrire(case: Any, valeur: object) -> None:
    """Un texte reste un texte, même s'il commence par un signe égal."""
    case.value = (propre(valeur) or None) if isinstance(valeur, str) else valeur
    if isinstance(case.value, str):
        case.data_type = "s"


def _nom(titre: object) -> str:
    """Le titre d'une colonne, sans son barème, qui peut changer."""
    return re.sub(r" sur [\d,]+$", "", " ".join(str(titre or "").split())).casefold()


class Tableur:
    """Les lignes se retrouvent par leur identifiant, et les colonnes par leur titre."""

    def __init__(self, feuille: Any, calculee: list[list[Any]]) -> None:
        self.feuille, self.calculee = feuille, calculee
        titres = ((n, [*map(_nom, ligne)]) for n, ligne in enumerate(calculee, 1))
        self.entete, noms = next(((n, t) for n, t in titres if _nom(CLE) in t), (1, []))
        self.colonnes = {nom: n for n, nom in reversed(list(enumerate(noms, 1))) if nom}
        self.lignes: dict[str, int] = {}
        for n, ligne in enumerate(calculee[self.entete :] if noms else [], self.entete + 1):
            cle = ligne[self.colonnes[_nom(CLE)] - 1]
            cle = str(int(cle)) if isinstance(cle, float) else str(cle)
            if cle and self.lignes.setdefault(cle, n) != n:
                raise Refus(f"Deux lignes de notes.xlsx portent « {cle} » : n'en gardez qu'une.")
        self.hauteur = max(len(calculee), feuille.max_row)
        self.largeur = feuille.max_column if noms else 0
        self._rangs: dict[str, int] = {}

    def possede(self, titre: str) -> bool:
        return _nom(titre) in self.colonnes

    def declarer(self, titre: str, suite: str = "", largeur: float = 10) -> Any:
        """Retrouve ou ajoute une colonne, et rend sa case de titre."""
        if nouvelle := not self.possede(titre):
            self.largeur = self.colonnes[_nom(titre)] = self.largeur + 1
        self._rangs[titre] = self.colonnes[_nom(titre)]
        case = self.feuille.cell(self.entete, self._rangs[titre])
        ecrire(case, titre + suite)
        if nouvelle:
            case.font, case.alignment = _TITRE
            self.feuille.column_dimensions[case.column_letter].width = largeur
        return case

    def case(self, cle: str, titre: str) -> Any:
        if cle not in self.lignes:
            self.hauteur = self.lignes[cle] = self.hauteur + 1
        return self.feuille.cell(self.lignes[cle], self._rangs[titre])

    def lire(self, cle: str, titre: str) -> Any:
        """La valeur d'une case ; pour une formule, le résultat qu'a enregistré le tableur."""
        case = self.case(cle, titre)
        valeur = case.value
        if case.data_type == "f" and case.row <= len(self.calculee):
            resultats = self.calculee[case.row - 1][case.column - 1 : case.column]
            valeur = resultats[0] if resultats and resultats[0] != "" else valeur
        return None if valeur is None or not str(valeur).strip() else valeur
