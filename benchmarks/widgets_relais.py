"""Un relais sur la boucle locale, qui retarde chaque paquet comme le ferait un serveur lointain."""

import asyncio
from contextlib import suppress
from threading import Thread
from typing import Self

LOCAL = "127.0.0.1"


class Relais:
    """Écoute sur `port` et transmet à `cible`, avec `aller_retour` secondes de retard en tout."""

    def __init__(self, cible: int) -> None:
        self.cible, self.aller_retour = cible, 0.0
        self._boucle = asyncio.new_event_loop()

    def __enter__(self) -> Self:
        Thread(target=self._boucle.run_forever, daemon=True).start()
        ouverture = asyncio.start_server(self._relier, LOCAL, 0)
        self._serveur = asyncio.run_coroutine_threadsafe(ouverture, self._boucle).result()
        self.port = self._serveur.sockets[0].getsockname()[1]
        return self

    def __exit__(self, *_: object) -> None:
        self._boucle.call_soon_threadsafe(self._serveur.close)

    async def _relier(self, client: asyncio.StreamReader, retour: asyncio.StreamWriter) -> None:
        serveur, aller = await asyncio.open_connection(LOCAL, self.cible)
        await asyncio.gather(self._retarder(client, aller), self._retarder(serveur, retour))

    async def _retarder(self, entree: asyncio.StreamReader, sortie: asyncio.StreamWriter) -> None:
        depart = 0.0  # deux paquets ne se doublent pas, même quand le retard change
        with suppress(ConnectionError):
            while paquet := await entree.read(1 << 20):
                depart = max(depart + 1e-6, self._boucle.time() + self.aller_retour / 2)
                self._boucle.call_at(depart, sortie.write, paquet)
        self._boucle.call_at(depart + 1e-6, sortie.close)
