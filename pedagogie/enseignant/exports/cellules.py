"""Des notebooks aux chapitres exécutés, dont partent toutes les éditions."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from markupsafe import Markup

from ..._entrees.refus import Refus
from ...cours.carnet import ouvrir_carnet, texte
from .execution import Executer, Sortie, atelier
from .selection import numero
from .supports import Support, adapter, convient
from .texte import colorer, en_html, lire_html


@dataclass(frozen=True)
class Cellule:
    code: bool
    html: Markup  # le Markdown rendu, ou le code en couleurs
    sorties: tuple[Sortie, ...] = ()
    tags: frozenset[str] = frozenset()
    diapo: str | None = None  # son `slide_type`
    notes: str = ""  # celles de l'orateur

    @property
    def appel(self) -> bool:
        """Son code ne fait qu'appeler un widget ou un exercice : seul le résultat se montre."""
        return any(s.etat or s.question or s.modeles for s in self.sorties)


@dataclass(frozen=True)
class Chapitre:
    fichier: Path
    titre: str  # « 1. Taux de succès » ; il est retiré de la première cellule
    cellules: tuple[Cellule, ...]

    @property
    def nom(self) -> str:
        return self.fichier.stem

    @property
    def numero(self) -> int | None:
        return numero(self.fichier)

    def pour(self, support: Support) -> "Chapitre":
        """Le chapitre sans les cellules ni les passages réservés à d'autres supports."""
        cellules = [
            c if c.code else replace(c, html=adapter(c.html, support))
            for c in self.cellules
            if convient(c.tags, support)
        ]
        return replace(self, cellules=tuple(cellules))


def adaptes(chapitres: Iterable[Chapitre], support: Support) -> list[Chapitre]:
    """Les chapitres de ce support. L'étiquette de la première cellule vaut pour tout le sien."""
    gardes = [c for c in chapitres if not c.cellules or convient(c.cellules[0].tags, support)]
    if not gardes:
        raise Refus(
            "Tous ces notebooks sont réservés à un autre support. Choisissez-en d'autres, "
            "ou ôtez l'étiquette «\u00a0pour-…\u00a0» de leur première cellule."
        )
    return [chapitre.pour(support) for chapitre in gardes]


def lire_tous(fichiers: Iterable[Path]) -> list[Chapitre]:
    """Exécute ces notebooks, en disant où l'on en est."""
    chapitres = []
    for fichier in fichiers:
        print(f"Exécution de {fichier.name}…", flush=True)
        chapitres.append(lire(fichier))
    return chapitres


def lire(fichier: Path) -> Chapitre:
    """Exécute un notebook, sauf ses cellules `reponse`. Le fichier n'est pas modifié."""
    fichier = fichier.absolute()
    brutes = [c for c in ouvrir_carnet(fichier)["cells"] if c.get("cell_type") != "raw"]
    cellules = []
    with atelier(fichier.parent) as executer:
        for brute in brutes:
            if not (source := texte(brute).strip()):
                continue
            try:
                cellules.append(_cellule(brute, fichier.parent, executer))
            except Refus as refus:
                debut = source.splitlines()[0][:60]
                raise Refus(
                    f"{fichier.name}, cellule «\u00a0{debut}\u00a0»\u00a0: {refus}"
                ) from None
    titre = fichier.stem
    if cellules and (h1 := (page := lire_html(cellules[0].html)).h1):
        titre = h1.extract().get_text()
        cellules[0] = replace(cellules[0], html=Markup(str(page).strip()))
    return Chapitre(fichier, titre, tuple(cellules))


def _cellule(brute: dict[str, Any], dossier: Path, executer: Executer) -> Cellule:
    source, meta = texte(brute), brute.get("metadata", {})
    tags, notes = frozenset(meta.get("tags", ())), str(meta.get("notes", ""))
    diapo = meta.get("slideshow", {}).get("slide_type")
    if brute.get("cell_type") != "code":
        html = en_html(source, dossier, brute.get("attachments"))
        return Cellule(False, html, (), tags, diapo, notes)
    sorties: tuple[Sortie, ...] = ()
    if "reponse" not in tags and ".verifier(reponse)" in source:
        executer(source, erreur_prevue=True)  # la suite peut se servir de ce qu'elle définit
        tags |= {"reponse"}
    elif "reponse" not in tags:
        sorties = executer(source, erreur_prevue="raises-exception" in tags)
    return Cellule(True, colorer(source), sorties, tags, diapo, notes)
