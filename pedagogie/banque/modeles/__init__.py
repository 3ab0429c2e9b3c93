"""Les modèles de questions. Un module `chapitre_N` en déclare, avec le nom de son thème."""

from importlib import import_module
from importlib.util import find_spec

from ..._entrees.ressources import CHAPITRES
from .modele import Modele

_MODULES = {
    numero: import_module(nom)
    for numero in CHAPITRES
    if find_spec(nom := f"{__name__}.chapitre_{numero}")
}
THEMES: dict[int, str] = {numero: module.THEME for numero, module in _MODULES.items()}
MODELES: dict[str, Modele] = {m.id: m for module in _MODULES.values() for m in module.MODELES}
