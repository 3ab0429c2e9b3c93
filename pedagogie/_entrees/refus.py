"""L'erreur que lève la bibliothèque quand une entrée ne permet pas un résultat juste."""

from collections.abc import Callable, Iterable
from functools import wraps


class Refus(ValueError):
    """Une entrée refusée : le message en dit la cause et le remède."""

    def _render_traceback_(self) -> list[str]:
        """Dans un notebook, le message seul : la pile d'appels n'apprendrait rien à l'étudiant."""
        return [str(self)]


class MauvaisAppel(Refus, TypeError):
    """Des arguments qui manquent, qui sont en trop ou qui sont mal nommés."""


class NomInconnu(Refus, AttributeError):
    """Un attribut qui n'existe pas."""


class CleInconnue(Refus, KeyError):
    """Une clé qui n'existe pas."""

    __str__ = ValueError.__str__  # KeyError mettrait le message entre guillemets


def usage[**P, R](modele: str) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Quand les arguments d'un appel ne conviennent pas, montre comment il s'écrit."""

    def decorer(fonction: Callable[P, R]) -> Callable[P, R]:
        @wraps(fonction)
        def appeler(*arguments: P.args, **nommes: P.kwargs) -> R:
            try:
                return fonction(*arguments, **nommes)
            except TypeError as erreur:
                if erreur.__traceback__ and erreur.__traceback__.tb_next:
                    raise  # la fonction avait démarré : l'appel n'y est pour rien
                raise MauvaisAppel(f"Cet appel s'écrit {modele}.") from None

        return appeler

    return decorer


def citer(valeurs: Iterable[object], limite: int = 12) -> str:
    """Énumère des valeurs dans un message.

    >>> citer("abc", limite=2).replace("\\xa0", " ")
    '« a », « b »… (3 en tout)'
    """
    toutes = list(valeurs)
    debut = ", ".join(f"«\u00a0{str(valeur)[:80]}\u00a0»" for valeur in toutes[:limite])
    return debut if len(toutes) <= limite else f"{debut}… ({len(toutes)} en tout)"
