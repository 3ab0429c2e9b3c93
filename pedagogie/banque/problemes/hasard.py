"""Un hasard qui donne les mêmes tirages sur toute machine, et dans toute version de Python."""

import json
from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import count


class Hasard:
    """Les mêmes clés donnent la même suite de tirages.

    >>> Hasard("graine", 1).entier(1, 1000) == Hasard("graine", 1).entier(1, 1000)
    True
    """

    def __init__(self, *cles: str | int) -> None:
        self._cles, self._rangs = json.dumps(cles), count()

    def entier(self, bas: int, haut: int) -> int:
        """Un entier entre ces bornes, comprises."""
        condense = sha256(f"{self._cles}{next(self._rangs)}".encode()).digest()
        return bas + int.from_bytes(condense) % (haut - bas + 1)

    def choisir[T](self, suite: Sequence[T]) -> T:
        return suite[self.entier(0, len(suite) - 1)]

    def melanger[T](self, suite: Iterable[T]) -> list[T]:
        return sorted(suite, key=lambda _: self.entier(0, 2**64))
