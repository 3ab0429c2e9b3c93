"""Faire tourner le cours : le dossier de travail, le serveur, le noyau, l'installation."""

from .carnet import figer_les_widgets
from .dossier import preparer

__all__ = ["figer_les_widgets", "preparer"]
