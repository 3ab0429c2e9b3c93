"""Les grandeurs que l'on peut demander, avec leurs pièges, leurs indices et leur corrigé."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from ...exercices.grandeur import Grandeur

GRANDEURS: dict[str, Grandeur[Any]] = {
    nom: grandeur
    for module in iter_modules(__path__)
    for nom, grandeur in import_module(f".{module.name}", __name__).GRANDEURS.items()
}
