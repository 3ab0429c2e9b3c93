"""Le texte d'un fichier ne doit pas commander le terminal qui l'affiche."""

import re

_COMMANDES = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def inoffensif(texte: str) -> str:
    r"""Écrit en clair les caractères de contrôle.

    >>> print(inoffensif("\x1b[2Joui"))
    \x1b[2Joui
    """
    return _COMMANDES.sub(lambda commande: ascii(commande[0])[1:-1], texte)
