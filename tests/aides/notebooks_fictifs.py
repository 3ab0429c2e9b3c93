"""De quoi écrire en trois lignes le notebook d'un enseignant."""

import json


def cellule(genre, source, diapo=None, tags=()):
    meta = {"tags": tags} | ({"slideshow": {"slide_type": diapo}} if diapo else {})
    return {"cell_type": genre, "source": source.splitlines(keepends=True), "metadata": meta}


def texte(*arguments, **options):
    return cellule("markdown", *arguments, **options)


def code(*arguments, **options):
    return cellule("code", *arguments, **options)


def poser(fichier, *cellules):
    fichier.parent.mkdir(parents=True, exist_ok=True)
    fichier.write_text(json.dumps({"cells": cellules, "nbformat": 4}), encoding="utf-8")
