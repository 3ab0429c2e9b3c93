"""L'erreur que lève la bibliothèque quand une entrée ne permet pas un résultat juste."""

from collections.abc import Iterable


class Refus(ValueError):
    """Une entrée refusée : le message en dit la cause et le remède."""

    def _render_traceback_(self) -> list[str]:
        """Dans un notebook, le message seul : la pile d'appels n'apprendrait rien à l'étudiant."""
        return [str(self)]


def citer(valeurs: Iterable[object], limite: int = 12) -> str:
    """Énumère des valeurs dans un message.

    >>> citer("abc", limite=2).replace("\\xa0", " ")
    '« a », « b »… (3 en tout)'
    """
    toutes = list(valeurs)
    debut = ", ".join(f"«\u00a0{str(valeur)[:80]}\u00a0»" for valeur in toutes[:limite])
    return debut if len(toutes) <= limite else f"{debut}… ({len(toutes)} en tout)"
