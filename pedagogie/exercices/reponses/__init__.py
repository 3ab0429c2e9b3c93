"""Lire une réponse, sous toutes les formes qu'on peut lui donner."""
