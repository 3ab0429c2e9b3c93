"""Trouver la faute d'une fonction, d'après son code et ce qu'elle renvoie."""
