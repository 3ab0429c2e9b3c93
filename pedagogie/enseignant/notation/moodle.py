"""Les fichiers de Moodle : la liste des participants, et la feuille d'évaluation à remplir."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from ..._entrees.graphies import en_nombre, mot
from ..._entrees.refus import Refus, citer
from ..._entrees.texte import decoder, trouver_l_entete
from ...affichage.francais import accorder
from ...exercices.parcours.devoir import lire_numero
from .bulletin import Bulletin

_TITRES = {
    "id": ("identifiant", "identifier"),
    "note": ("note", "grade"),
    "maximum": ("notemaximale", "maximumgrade"),
    "numero": ("numerodidentification", "idnumber", "numerodetudiant", "matricule"),
    "nom complet": ("nomcomplet", "fullname"),
    "prenom": ("prenom", "firstname"),
    "nom": ("nom", "nomdefamille", "lastname", "surname"),
    "groupe": ("groupe", "groupes", "group", "groups"),
}
_REMEDE = (
    "Dans le devoir de Moodle, téléchargez la feuille d'évaluation, et donnez-la telle quelle."
)
# Moodle saute une ligne s'il a touché à sa note après la date qu'elle porte, ou s'il ne sait pas
# lire cette date : or il la lit avec `strtotime`, qui ignore le français, mais connaît ce mot.
_A_L_INSTANT = "now"


@dataclass(frozen=True, eq=False)
class Inscrit:
    id: str  # propre à un devoir ; vide dans la liste des participants
    nom: str
    numero: str | None
    groupe: str
    ligne: list[str]


def _colonnes(titres: list[str]) -> dict[str, int]:
    mots = [*map(mot, titres)]
    return {nom: mots.index(t) for nom, admis in _TITRES.items() for t in admis if t in mots}


class Tableau:
    """Un CSV de Moodle, même repassé par un tableur. Ce qui précède ses titres est écarté."""

    def __init__(self, chemin: Path, *formes: set[str]) -> None:
        """Sans toutes les colonnes de l'une de ces formes, il reste vide."""
        if chemin.stat().st_size > 10**8:
            raise Refus(f"« {chemin} » dépasse 100 Mo : ce n'est pas un fichier de Moodle.")
        octets = chemin.read_bytes()
        texte = "" if octets.startswith(b"PK") else decoder(octets)
        self.encodage = "utf-8" if texte.encode(errors="replace") == octets else "utf-8-sig"
        self.fin = "\r\n" if texte.partition("\n")[0].endswith("\r") else "\n"
        textes = io.StringIO(texte, newline="").readlines()
        entete = trouver_l_entete(
            textes, lambda titres: any(forme <= _colonnes(titres).keys() for forme in formes)
        )
        self.titres: list[str] = []
        self.lignes: list[list[str]] = []
        if entete and entete.reconnu:
            csv.field_size_limit(10**8)
            self.debut = entete.numero + 1
            lecteur = csv.reader(textes[entete.numero - 1 :], delimiter=entete.separateur)
            self.titres, *self.lignes = lecteur
        self.colonnes = _colonnes(self.titres)

    def case(self, ligne: list[str], nom: str) -> str:
        n = self.colonnes.get(nom, len(ligne))
        return " ".join(ligne[n].split()) if n < len(ligne) else ""

    def inscrit(self, ligne: list[str]) -> Inscrit:
        id = re.search(r"\d*$", self.case(ligne, "id"))
        nom = self.case(ligne, "nom complet") or (
            f"{self.case(ligne, 'prenom')} {self.case(ligne, 'nom')}".strip()
        )
        numero = lire_numero(self.case(ligne, "numero"))
        return Inscrit(id[0] if id else "", nom, numero, self.case(ligne, "groupe"), ligne)


def lire_les_participants(chemin: Path) -> list[Inscrit]:
    tableau = Tableau(chemin, {"nom complet"}, {"prenom", "nom"})
    if not tableau.titres:
        raise Refus(
            f"« {chemin} » n'a pas les colonnes Prénom et Nom. Dans la page Participants de "
            "Moodle, sélectionnez tout le monde, puis téléchargez la liste en CSV."
        )
    return [inscrit for inscrit in map(tableau.inscrit, tableau.lignes) if inscrit.nom]


class Feuille(Tableau):
    """La feuille d'évaluation d'un devoir."""

    def __init__(self, chemin: Path) -> None:
        super().__init__(chemin, {"id", "note", "maximum"})
        if not self.titres:
            raise Refus(
                f"« {chemin} » n'a pas les colonnes Identifiant, Note et Note maximale. {_REMEDE}"
            )
        self.inscrits: dict[str, Inscrit] = {}
        for n, ligne in enumerate(self.lignes, self.debut):
            if not (inscrit := self.inscrit(ligne)).id:
                continue
            if len(ligne) > len(self.titres) or not 0 < self._maximum(ligne) < 10**6:
                raise Refus(
                    f"Ligne {n} de « {chemin} » : la note maximale n'est pas un nombre, "
                    f"ou les colonnes sont décalées. {_REMEDE}"
                )
            if self.inscrits.setdefault(inscrit.id, inscrit) is not inscrit:
                raise Refus(f"Ligne {n} de « {chemin} » : ce participant y est déjà. {_REMEDE}")
            ligne += [""] * (len(self.titres) - len(ligne))
        # La date de la note suit celle du dépôt ; après elle viennent les commentaires.
        mots = [*map(mot, self.titres)]
        dates = [n for n, m in enumerate(mots) if m.startswith(("dernieremodif", "lastmodified"))]
        self._date = dates[-1] if dates else None
        self._commentaires = [n for n, m in enumerate(mots) if "comment" in m]

    def _maximum(self, ligne: list[str]) -> float:
        return en_nombre(self.case(ligne, "maximum"))

    def remplir(self, bulletins: list[Bulletin]) -> tuple[bytes, list[str]]:
        """La feuille à déposer, avec des virgules et en UTF-8, et ce qu'il faut en dire."""
        notes = {id: b for b in bulletins for id in b.participants}
        remplacees = [
            b.etudiant for id, b in notes.items() if self._noter(self.inscrits[id].ligne, b)
        ]
        avis = []
        if self._date is None:
            avis.append(f"Sans sa colonne de dates, Moodle refusera moodle.csv. {_REMEDE}")
        if remplacees:
            avis.append(
                f"Moodle avait déjà une autre note pour {citer(dict.fromkeys(remplacees))}."
            )
        if sans := [
            i.nom or f"Participant {id}" for id, i in self.inscrits.items() if id not in notes
        ]:
            inscrits = accorder(len(sans), "inscrit sans copie", "inscrits sans copie")
            avis.append(f"{inscrits} : {citer(sans)}.")
        # Déposée vide, une colonne de commentaires effacerait ceux qu'on a écrits depuis.
        vides = {
            n for n in self._commentaires if not any(i.ligne[n] for i in self.inscrits.values())
        }
        if vides != set(self._commentaires):
            avis.append("Les commentaires de moodle.csv remplaceront ceux qui sont dans Moodle.")
        sortie = io.StringIO()
        csv.writer(sortie, lineterminator=self.fin).writerows(
            [case for n, case in enumerate(ligne) if n not in vides]
            for ligne in (self.titres, *self.lignes)
        )
        return sortie.getvalue().encode(self.encodage, errors="replace"), avis

    def _noter(self, ligne: list[str], b: Bulletin) -> bool:
        """Écrit sa note dans cette ligne ; vrai si elle en remplace une autre."""
        ancienne, colonne = en_nombre(self.case(ligne, "note")), self.colonnes["note"]
        ligne[colonne] = ""
        if b.definitive is None:
            return False
        note, maximum = b.note_sur(self._maximum(ligne)), self.case(ligne, "maximum")
        virgule = "," in maximum or (mot(self.titres[colonne]) == "note" and "." not in maximum)
        ligne[colonne] = f"{note:.2f}".replace(".", "," if virgule else ".")
        if self._date is not None:
            ligne[self._date] = _A_L_INSTANT
        return ancienne >= 0 and ancienne != note
