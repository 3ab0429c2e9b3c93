"""Devoirs, notation et éditions du cours : rien de ce qu'un étudiant importe."""
