"""La feuille « Notes », telle que l'enseignant l'a laissée : triée, élargie, retouchée."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from openpyxl import load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.formula.tokenizer import Tokenizer, TokenizerError
from openpyxl.styles import Alignment, Font
from openpyxl.utils import range_boundaries
from openpyxl.worksheet.formula import ArrayFormula

from ...._entrees.refus import Refus

CLE = "Identifiant"
_TITRE = Font("Calibri", 11, bold=True), Alignment(wrap_text=True, vertical="top")


class Case(NamedTuple):
    adresse: str
    valeur: Any  # pour une formule, le résultat qu'a enregistré le tableur
    formule: str = ""
    circulaire: bool = False


def _vide(valeur: object) -> bool:
    return valeur is None or not str(valeur).strip()


def propre(texte: str) -> str:
    """Ce qu'une case peut contenir de ce texte."""
    texte = ILLEGAL_CHARACTERS_RE.sub("\ufffd", texte[:32_000].encode(errors="replace").decode())
    return texte.replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")


def ecrire(case: Any, valeur: object) -> None:
    """Un texte reste un texte, même s'il commence par un signe égal."""
    if isinstance(valeur, str) and valeur:
        case.value, case.data_type = propre(valeur), "s"
    else:
        case.value = None if valeur == "" else valeur


def _nom(titre: object) -> str:
    """Le titre d'une colonne, sans son barème, qui peut changer."""
    return re.sub(r" sur [\d,]+$", "", " ".join(str(titre or "").split())).casefold()


class Tableur:
    """Les lignes se retrouvent par leur identifiant, et les colonnes par leur titre."""

    def __init__(self, feuille: Any, chemin: Path | None = None) -> None:
        self.feuille, self.chemin = feuille, chemin
        rangees = list(feuille.values)
        titres = ((n, [*map(_nom, rangee)]) for n, rangee in enumerate(rangees, 1))
        self.entete, noms = next(((n, t) for n, t in titres if _nom(CLE) in t), (1, []))
        self.colonnes = {nom: n for n, nom in reversed(list(enumerate(noms, 1))) if nom}
        self.lignes: dict[str, int] = {}
        for n, rangee in enumerate(rangees[self.entete :] if noms else [], self.entete + 1):
            cle = rangee[self.colonnes[_nom(CLE)] - 1]
            if not _vide(cle) and self.lignes.setdefault(str(cle), n) != n:
                raise Refus(f"Deux lignes de notes.xlsx portent « {cle} » : n'en gardez qu'une.")
        # LibreOffice enregistre des centaines de lignes vides, qui n'ont que leur mise en forme.
        remplies = (n for n, rangee in enumerate(rangees, 1) if not all(map(_vide, rangee)))
        self.hauteur, self.largeur = max(remplies, default=1), len(noms)
        self._rangs: dict[str, int] = {}

    @cached_property
    def _resultats(self) -> Any:
        """La même feuille, où chaque formule laisse la place à son résultat."""
        return load_workbook(self.chemin, data_only=True)[self.feuille.title]

    def possede(self, titre: str) -> bool:
        return _nom(titre) in self.colonnes

    def maximum(self, titre: str) -> float | None:
        """Le barème qu'affiche le titre d'une colonne."""
        if not self.possede(titre):
            return None
        affiche = self.feuille.cell(self.entete, self.colonnes[_nom(titre)]).value
        lu = re.search(r"\ssur\s([\d,]+)$", str(affiche))
        return float(lu[1].replace(",", ".")) if lu else None

    def identifier_les_ajouts(self, nom: str, notes: list[str]) -> None:
        """Une ligne ajoutée, avec un nom et l'une de ces notes, prend ce nom pour identifiant."""
        for n in sorted({*range(self.entete + 1, self.hauteur + 1)} - {*self.lignes.values()}):
            etudiant, *cases = (self.feuille.cell(n, self._rangs[t]) for t in (nom, *notes))
            if any(case.data_type != "f" and not _vide(case.value) for case in cases):
                cle = propre(str(etudiant.value or "").strip())
                if not cle or self.lignes.setdefault(cle, n) != n:
                    raise Refus(
                        f"Dans notes.xlsx, la note de la ligne {n} n'est à personne, ou double une "
                        f"autre ligne : corrigez le nom de la case {etudiant.coordinate}."
                    )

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

    def lire(self, cle: str, titre: str, reecrites: set[str]) -> Case:
        """Une case. Une formule ne doit pas dépendre des colonnes `reecrites`."""
        case = self.case(cle, titre)
        if case.data_type != "f":
            return Case(case.coordinate, None if _vide(case.value) else case.value)
        calculee = self._resultats[case.coordinate]
        resultat = "" if calculee.value is None and calculee.data_type == "str" else calculee.value
        circulaire = self._depend(case, {self._rangs[titre] for titre in reecrites}, set())
        return Case(case.coordinate, resultat, _formule(case), circulaire)

    def _depend(self, case: Any, colonnes: set[int], vues: set[Any]) -> bool:
        """Sa formule lit-elle, même de loin, l'une de ces colonnes ? Dans le doute, oui."""
        vues.add(case)
        try:
            jetons = Tokenizer(_formule(case)).items
            if any(j.value.upper() in ("INDIRECT(", "OFFSET(") for j in jetons):
                return True
            plages = (jeton.value for jeton in jetons if jeton.subtype == "RANGE")
            for lue in (lue for plage in plages for lue in _cases(case.parent, plage)):
                if lue.parent is self.feuille and lue.column in colonnes:
                    return True
                if lue.data_type == "f" and lue not in vues and self._depend(lue, colonnes, vues):
                    return True
        except (TokenizerError, ValueError, KeyError, RecursionError):
            return True
        return False


def _formule(case: Any) -> str:
    return str(case.value.text if isinstance(case.value, ArrayFormula) else case.value)


def _cases(feuille: Any, plage: str) -> Iterator[Any]:
    """Les cases d'une plage comme `B2`, `Jury!A:B` ou `'Mes notes'!$A$1:$C$9`."""
    nom, _, adresse = plage.rpartition("!")
    feuille = feuille.parent[nom.strip("'").replace("''", "'")] if nom else feuille
    gauche, haut, droite, bas = range_boundaries(adresse)
    droite, bas = min(droite or 2**20, feuille.max_column), min(bas or 2**20, feuille.max_row)
    return (case for rangee in feuille.iter_rows(haut, bas, gauche, droite) for case in rangee)
