"""Lire le calcul d'un étudiant : ce que représente chaque terme, et où est la faute."""
