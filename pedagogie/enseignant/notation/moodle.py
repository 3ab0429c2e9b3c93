"""La feuille d'évaluation de Moodle : seule sa colonne de notes est remplie."""

import csv
import io
import re
from collections import Counter
from pathlib import Path

from ..._entrees.refus import Refus, citer
from ...affichage.francais import accorder
from ...evaluation.lecture import decoder
from ...exercices.parcours.devoir import cle_du_numero, lire_numero
from .bulletin import Bulletin

_TITRES = {
    "id": ("identifiant", "identifier"),
    "note": ("note", "grade"),
    "maximum": ("note maximale", "maximum grade"),
    "numero": ("numéro d'identification", "id number", "numéro d'étudiant", "matricule"),
    "nom": ("nom complet", "full name"),
}
_REMEDE = (
    "Dans le devoir de Moodle, téléchargez la feuille d'évaluation, et donnez-la telle quelle."
)


def _mot(titre: str) -> str:
    return " ".join(titre.replace("’", "'").lower().split())


class Feuille:
    def __init__(self, chemin: Path) -> None:
        if chemin.stat().st_size > 10**8:
            raise Refus(f"« {chemin} » dépasse 100 Mo. {_REMEDE}")
        octets = chemin.read_bytes()
        texte = decoder(octets)
        sans_marque = texte.encode(errors="replace") == octets
        self.encodage = "utf-8" if sans_marque else "utf-8-sig"
        self.fin = "\r\n" if texte.partition("\n")[0].endswith("\r") else "\n"
        self.colonnes: dict[str, int] = {}
        for separateur in ",;\t" if texte and not octets.startswith(b"PK") else "":
            self._decouper(texte, separateur)
            if self.colonnes.keys() >= {"id", "note", "maximum"}:
                break
        else:
            raise Refus(
                f"« {chemin} » n'a pas les colonnes Identifiant, Note et Note maximale. {_REMEDE}"
            )
        self.participants: dict[str, list[str]] = {}
        for n, ligne in enumerate(self.lignes[1:], 2):
            if lu := re.search(r"(\d+)\s*$", self._case(ligne, "id")):
                if len(ligne) > len(self.lignes[0]) or not self._maximum(ligne):
                    raise Refus(
                        f"Ligne {n} de « {chemin} » : la note maximale n'est pas un nombre, "
                        f"ou les colonnes sont décalées. {_REMEDE}"
                    )
                if self.participants.setdefault(lu[1], ligne) is not ligne:
                    raise Refus(f"Ligne {n} de « {chemin} » : ce participant y est déjà. {_REMEDE}")
        self.places: dict[str, list[str]] = {}  # la ligne de chaque bulletin
        self.avis: list[str] = []

    def _decouper(self, texte: str, separateur: str) -> None:
        """Moodle veut les titres en première ligne : ce qui les précède est écarté."""
        csv.field_size_limit(10**8)
        try:
            lignes = list(csv.reader(io.StringIO(texte, newline=""), delimiter=separateur))
        except csv.Error:
            lignes = []
        debut = (n for n, ligne in enumerate(lignes) if set(map(_mot, ligne)) & {*_TITRES["id"]})
        self.lignes = lignes[next(debut, len(lignes)) :]
        titres = [*map(_mot, self.lignes[0])] if self.lignes else []
        self.colonnes = {
            nom: titres.index(t) for nom, mots in _TITRES.items() for t in mots if t in titres
        }

    def _case(self, ligne: list[str], nom: str) -> str:
        n = self.colonnes.get(nom, len(ligne))
        return ligne[n].strip() if n < len(ligne) else ""

    def _maximum(self, ligne: list[str]) -> float | None:
        lu = self._case(ligne, "maximum").replace(",", ".")
        return float(lu) if re.fullmatch(r"\d+(\.\d+)?", lu) else None

    def _numero(self, ligne: list[str]) -> str | None:
        numero = lire_numero(self._case(ligne, "numero"))
        return numero and cle_du_numero(numero)

    def rapprocher(self, bulletins: list[Bulletin]) -> None:
        """Trouve la ligne de chaque copie, par son dossier ou par son numéro, et les compare."""
        par_numero = {self._numero(ligne): id for id, ligne in self.participants.items()}
        numeros = {b.cle: cle_du_numero(b.numero) for b in bulletins if b.numero}
        emplois = Counter([*numeros.values(), *map(self._numero, self.participants.values())])
        for b in bulletins:
            if not b.participant and b.cle in numeros and emplois[numeros[b.cle]] == 2:
                b.participant = par_numero.get(numeros[b.cle])
            if b.participant in self.participants:
                self.places[b.cle] = self.participants[b.participant]
            else:
                b.notes.append("Aucune ligne de la feuille Moodle n'est sûrement la sienne.")
        if not self.places and any(b.participant or b.numero for b in bulletins):
            raise Refus(
                "Aucune copie ne figure dans la feuille Moodle : est-ce celle de ce devoir ?"
            )
        attendus = {cle: n for cle, ligne in self.places.items() if (n := self._numero(ligne))}
        compares = [b for b in bulletins if b.cle in attendus and b.cle in numeros]
        ecarts = [b for b in compares if attendus[b.cle] != numeros[b.cle]]
        if len(ecarts) == len(compares) >= 5:
            self.avis.append("Aucun numéro de Moodle n'est celui de sa copie : ils sont ignorés.")
            return
        for b in ecarts:
            selon = self._case(self.places[b.cle], "numero")
            b.doutes.append(f"La copie porte le numéro {b.numero}, et Moodle donne {selon}.")

    def remplir(self, bulletins: list[Bulletin]) -> bytes:
        """La feuille à déposer, au format qu'attend Moodle : des virgules, et de l'UTF-8."""
        virgule = _mot(self.lignes[0][self.colonnes["note"]]) == "note"
        remplacees = []
        for b in (b for b in bulletins if b.cle in self.places):
            ligne, note = self.places[b.cle], ""
            if b.definitive is not None:
                note = f"{b.note_sur(self._maximum(ligne) or 0):.2f}"
            if note and self._case(ligne, "note").replace(",", ".") not in ("", "-", note):
                remplacees.append(b.etudiant)
            ligne += [""] * (len(self.lignes[0]) - len(ligne))
            maximum = self._case(ligne, "maximum")
            avec_virgule = "," in maximum or (virgule and "." not in maximum)
            ligne[self.colonnes["note"]] = note.replace(".", "," if avec_virgule else ".")
        if remplacees:
            self.avis.append(f"Moodle avait déjà une autre note pour {citer(remplacees)}.")
        notes = {b.participant for b in bulletins}
        if sans := [ligne for id, ligne in self.participants.items() if id not in notes]:
            noms = citer(self._case(ligne, "nom") or self._case(ligne, "id") for ligne in sans)
            inscrits = accorder(len(sans), "inscrit sans copie", "inscrits sans copie")
            self.avis.append(f"{inscrits} : {noms}.")
        sortie = io.StringIO()
        csv.writer(sortie, lineterminator=self.fin).writerows(self.lignes)
        return sortie.getvalue().encode(self.encodage, errors="replace")
