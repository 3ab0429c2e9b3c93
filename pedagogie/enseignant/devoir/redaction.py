"""Écrire le notebook d'un sujet."""

from collections.abc import Iterable
from typing import Any

from ...affichage.francais import typographie
from ...affichage.rendu import rendre
from ...banque.problemes import tirer_la_partie
from ...banque.tirages import VERSION
from ...cours.carnet import Carnet, cellule_de_code, cellule_de_texte
from ...cours.installation import cellule_d_installation
from .cellule_du_numero import ecrire_entete
from .plan import Section

MODES_D_EMPLOI = "consignes", "fin"  # ces cellules parlent du notebook, et non des questions


def rediger_le_sujet(plan: Iterable[Section], graine: str, adresse: str | None = None) -> Carnet:
    """Deux cellules par question : son énoncé, qui porte le barème, et sa réponse."""
    consignes, fin = map(_mode_d_emploi, MODES_D_EMPLOI)
    contenu = [cellule_d_installation(adresse)] if adresse is not None else []
    contenu += [consignes, cellule_de_code("numero", ecrire_entete(graine, VERSION), "numero")]
    for section in plan:
        contenu.append(cellule_de_texte(section.id, typographie(f"## {section.titre}")))
        for id, points in section.bareme.items():
            q = tirer_la_partie(id, graine=graine, numero="0", version=VERSION).question
            enonce = f'devoir.exercice("{id}", points={points:g})'
            reponse = q.cellule(appel=f'devoir.exercice("{id}")')
            contenu.append(cellule_de_code(f"enonce-{id}", enonce, "enonce"))
            contenu.append(cellule_de_code(f"reponse-{id}", reponse, "reponse"))
    contenu += [fin, cellule_de_code("recapitulatif", "devoir.recapitulatif()", "bilan")]
    noyau = {"display_name": "Python 3", "language": "python", "name": "python3"}
    return {"cells": contenu, "metadata": {"kernelspec": noyau}, "nbformat": 4, "nbformat_minor": 5}


def _mode_d_emploi(id: str) -> dict[str, Any]:
    cellule = cellule_de_texte(id, typographie(str(rendre(f"enseignant/devoir/{id}.md"))))
    return cellule | {"metadata": {"tags": ["pour-notebook"]}}
