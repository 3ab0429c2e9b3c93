"""Ouvrir le cours dans le navigateur, sans montrer son jeton aux autres comptes de la machine."""

import html
import os
import subprocess
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp


def ecrire_le_renvoi(adresse: str) -> Path:
    """Une page privée qui renvoie à cette adresse, que trahirait une ligne de commande.

    Jupyter range la sienne là où le navigateur ne la voit pas toujours : un snap ne lit que les
    fichiers visibles du dossier personnel, et le Python du Microsoft Store a son propre AppData.
    """
    descripteur, page = mkstemp(prefix="ouverture-du-cours-", suffix=".html", dir=Path.home())
    cible = html.escape(adresse)
    with os.fdopen(descripteur, "w", encoding="utf-8") as flux:
        flux.write(
            '<!doctype html><html lang="fr"><meta charset="utf-8"><title>Ouverture du cours</title>'
            f'<meta http-equiv="refresh" content="0;url={cible}">'
            f'<a href="{cible}">Ouvrir le cours</a>'
        )
    return Path(page)


def montrer(page: Path) -> None:
    """Un échec reste muet : le terminal donne déjà l'adresse."""
    with suppress(OSError, subprocess.CalledProcessError):
        if "WSL_DISTRO_NAME" in os.environ:  # le navigateur est celui de Windows
            chemin = subprocess.check_output(["wslpath", "-w", page]).rstrip()
            subprocess.run(["explorer.exe", chemin])
        else:
            webbrowser.open(page.as_uri())
