"""Le nom de la commande, pour les messages qui disent quoi taper."""

import os


def nom_de_la_commande() -> str:
    """« pedagogie », ou ce qu'on a tapé pour passer par le lanceur : « python lancer.py »."""
    return os.environ.get("PEDAGOGIE_COMMANDE", "pedagogie")
