"""Écrire un fichier en entier, ou pas du tout."""

import secrets
import shutil
from pathlib import Path


def ecrire(chemin: Path, contenu: bytes | str) -> None:
    """Un arrêt brutal ou un disque plein laisse l'ancien fichier, jamais une moitié du nouveau.

    Un texte s'écrit en UTF-8. Les dossiers qui manquent sont créés.
    """
    octets = contenu.encode(errors="replace") if isinstance(contenu, str) else contenu
    if chemin.exists() and not chemin.is_file():  # /dev/stdout ou un tube ne se remplacent pas
        chemin.write_bytes(octets)
        return
    cible = chemin.resolve()
    cible.parent.mkdir(parents=True, exist_ok=True)
    provisoire = cible.with_name(f".{secrets.token_hex(8)}.partiel")
    try:
        with provisoire.open("xb") as flux:
            if cible.exists():
                shutil.copymode(cible, provisoire)
            flux.write(octets)
        provisoire.replace(cible)
    except OSError as panne:
        raise OSError(panne.errno, panne.strerror, str(chemin)) from None
    finally:
        provisoire.unlink(missing_ok=True)
