"""Faire tourner le cours : le dossier de travail, le serveur, le noyau, l'installation."""

from .carnet import figer_les_widgets, sans_sorties
from .dossier import preparer

__all__ = ["figer_les_widgets", "preparer", "sans_sorties"]
