"""Écrire le notebook d'un devoir."""

from ..._entrees.ressources import CHAPITRES
from ...affichage.francais import typographie
from ...affichage.rendu import rendre
from ...banque.tirages import MODELES, VERSION, tirage
from ...cours.carnet import Carnet, cellule_de_code, cellule_de_texte
from .cellule_du_numero import ecrire_entete


def rediger_le_devoir(chapitres: list[int], graine: str) -> Carnet:
    """Deux cellules par question : son énoncé, qui porte le barème, et sa réponse."""
    contenu = [
        cellule_de_texte("consignes", typographie(str(rendre("enseignant/devoir/consignes.md")))),
        cellule_de_code("numero", ecrire_entete(graine, VERSION), "numero"),
    ]
    for chapitre in chapitres:
        contenu.append(cellule_de_texte(f"chapitre-{chapitre}", f"## {CHAPITRES[chapitre]}"))
        for id in (m.id for m in MODELES.values() if m.au_devoir and m.chapitre == chapitre):
            enonce = f'devoir.exercice("{id}", points={MODELES[id].etoiles})'
            reponse = tirage(id, 0).cellule(appel=f'devoir.exercice("{id}")')
            contenu.append(cellule_de_code(f"enonce-{id}", enonce, "enonce"))
            contenu.append(cellule_de_code(f"reponse-{id}", reponse, "reponse"))
    contenu.append(cellule_de_texte("fin", typographie(str(rendre("enseignant/devoir/fin.md")))))
    contenu.append(cellule_de_code("recapitulatif", "devoir.recapitulatif()", "bilan"))
    noyau = {"display_name": "Python 3", "language": "python", "name": "python3"}
    return {"cells": contenu, "metadata": {"kernelspec": noyau}, "nbformat": 4, "nbformat_minor": 5}
