"""Lire et écrire un notebook comme du simple JSON : rien n'y est exécuté, ni cru sur parole."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from .._entrees.refus import Refus
from .._entrees.texte import decoder
from ..exercices.enregistrement import MIME, empreinte
from .fichiers import ecrire

Carnet = dict[str, Any]


@dataclass(frozen=True)
class Cellule:
    """Une cellule de code, réduite à ce qui sert à noter."""

    rang: int  # parmi toutes les cellules du notebook
    id: str
    source: str
    enregistrements: tuple[Any, ...] = ()
    en_erreur: bool = False

    @cached_property
    def empreinte(self) -> str:
        return empreinte(self.source)


def lire_carnet(octets: bytes) -> Carnet:
    """Le contenu d'un notebook ; le refus dit pourquoi ce n'en est pas un."""
    if octets.startswith(b"%PDF"):
        raise Refus("c'est un PDF, et non un notebook")
    if b"{" not in octets[:64]:
        raise Refus("ce n'est pas un notebook" if octets.strip() else "le fichier est vide")
    try:
        try:
            carnet = json.loads(octets)
        except UnicodeDecodeError:
            carnet = json.loads(decoder(octets))
    except (ValueError, RecursionError):
        raise Refus("le notebook est tronqué ou abîmé") from None
    match carnet:
        case {"cells": list(contenu)} if all(isinstance(cellule, dict) for cellule in contenu):
            return dict(carnet)
    raise Refus("ce n'est pas un notebook")


def ouvrir_carnet(chemin: Path) -> Carnet:
    """Le contenu de ce fichier ; le refus le nomme."""
    try:
        return lire_carnet(chemin.read_bytes())
    except Refus as refus:
        raise Refus(f"Impossible de lire {chemin.name}\u00a0: {refus}.") from None


def texte(cellule: dict[str, Any]) -> str:
    source = cellule.get("source", "")
    source = "".join(map(str, source)) if isinstance(source, list) else str(source)
    return source.replace("\r\n", "\n").encode(errors="replace").decode()


def cellules(carnet: Carnet) -> list[Cellule]:
    """Les cellules de code, dans l'ordre."""
    lues = []
    for rang, cellule in enumerate(carnet["cells"]):
        if cellule.get("cell_type") != "code":
            continue
        enregistrements, en_erreur, sorties = [], False, cellule.get("outputs")
        for sortie in sorties if isinstance(sorties, list) else []:
            match sortie:
                case {"data": dict(donnees)} if MIME in donnees:
                    enregistrements.append(donnees[MIME])
                case {"output_type": "error"}:
                    en_erreur = True
        lues.append(
            Cellule(rang, str(cellule.get("id")), texte(cellule), tuple(enregistrements), en_erreur)
        )
    return lues


def cellule_de_texte(id: str, source: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "id": id, "metadata": {}, "source": source}


def cellule_de_code(id: str, source: str, etiquette: str) -> dict[str, Any]:
    vierge: dict[str, Any] = {"cell_type": "code", "execution_count": None, "outputs": []}
    return cellule_de_texte(id, source) | vierge | {"metadata": {"tags": [etiquette]}}


def en_octets(carnet: Carnet) -> bytes:
    """Le fichier d'un notebook, mis en page comme le fait Jupyter."""
    return f"{json.dumps(carnet, ensure_ascii=False, indent=1)}\n".encode(errors="replace")


def ecrire_carnet(carnet: Carnet, chemin: Path) -> None:
    ecrire(chemin, en_octets(carnet))


def sans_sorties(notebook: Path) -> bytes:
    """Le notebook tel qu'avant toute exécution, pour qu'aucun pari ne soit éventé."""
    carnet = ouvrir_carnet(notebook)
    for cellule in carnet["cells"]:
        if cellule.get("cell_type") == "code":
            cellule.update(outputs=[], execution_count=None)
    return en_octets(carnet)


def figer_les_widgets(model: dict[str, Any], **_: object) -> None:
    """N'enregistre d'un widget que son aperçu : rouvert sans son noyau, il serait une erreur."""
    if model.get("type") == "notebook":
        for cellule in model["content"]["cells"]:
            for sortie in cellule.get("outputs", []):
                sortie.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
