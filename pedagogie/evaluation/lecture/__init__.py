"""Lire un fichier de prédictions tel qu'on l'enregistre vraiment, sans perdre une ligne."""
