"""Ouvrir le dossier de travail dans JupyterLab."""

import json
import os
import secrets
import signal
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any
from urllib.parse import quote

from .._entrees.refus import Refus
from ..affichage.francais import accorder, typographie
from .carnet import ouvrir_carnet
from .dossier import Suivi, preparer
from .navigateur import ecrire_le_renvoi, montrer

ACCUEIL = "00_bienvenue.ipynb"
_BOUCLE_LOCALE = "127.0.0.1"
_DUREE_DU_RENVOI = 120  # secondes laissées au navigateur pour démarrer
_NOUVELLES = {
    Suivi.REMPLACE: "Mis à jour, car vous n'y aviez rien écrit : {}.",
    Suivi.REPARE: "Illisible, donc remis à neuf : {}. L'ancien fichier est gardé à côté.",
    Suivi.EN_RETARD: (
        "Une nouvelle version existe pour : {}. Votre travail y est gardé tel quel.\n"
        "Pour l'obtenir, renommez votre fichier, puis relancez le cours : vous aurez les deux."
    ),
}
# Des valeurs par défaut : l'étudiant peut les changer dans les menus.
_REGLAGES = {
    "@jupyterlab/translation-extension:plugin": {"locale": "fr_FR"},
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/extensionmanager-extension:plugin": {"enabled": False},
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 20},
    # Un chapitre est court : tout dessiner d'emblée évite les sauts au défilement.
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
}


def ouvrir(cible: Path, *, port: int | None = None, navigateur: bool = True) -> None:
    """Sert jusqu'à Ctrl-C un dossier de travail, ou un notebook là où il se trouve."""
    if port is not None:
        _verifier_le_port(port)
    cible = cible.expanduser().resolve()
    if cible.suffix == ".ipynb":
        ouvrir_carnet(cible)  # un fichier absent ou abîmé se refuse ici, en français
        notebook = cible
        print(f"Notebook\u00a0: {notebook}", flush=True)
    else:
        notebook = cible / ACCUEIL
        print(f"Dossier de travail\u00a0: {cible}", *_nouvelles(cible), sep="\n", flush=True)
    with ExitStack() as pile:
        configuration = Path(pile.enter_context(TemporaryDirectory(prefix="pedagogie-")))
        serveur = _serveur(notebook, configuration, port)
        for arret in (signal.SIGINT, signal.SIGTERM):  # sans la question que pose Jupyter
            signal.signal(arret, lambda *_: serveur.stop(from_signal=True))
        jeton = serveur.identity_provider.token
        adresse = f"{serveur.connection_url.rstrip('/')}{_page(notebook)}?token={jeton}"
        serveur.io_loop.add_callback(_annoncer, adresse)
        if navigateur:
            with suppress(OSError):  # l'adresse annoncée suffit
                renvoi = ecrire_le_renvoi(adresse)
                pile.callback(renvoi.unlink, missing_ok=True)
                serveur.io_loop.call_later(_DUREE_DU_RENVOI, renvoi.unlink, missing_ok=True)
                ouverture = Thread(target=montrer, args=[renvoi], daemon=True)
                serveur.io_loop.add_callback(ouverture.start)  # une fois le port ouvert
        serveur.start()
    print("Le cours est fermé. La même commande vous rendra votre travail.")


def _nouvelles(dossier: Path) -> Iterator[str]:
    """Prépare le dossier de travail, et dit ce qui y a changé."""
    suivis = preparer(dossier)
    if ajoutes := list(suivis.values()).count(Suivi.AJOUTE):
        yield f"{accorder(ajoutes, 'fichier ajouté', 'fichiers ajoutés')}."
    for suivi, message in _NOUVELLES.items():
        if noms := [nom for nom in suivis if suivis[nom] is suivi]:
            yield typographie(message).format(", ".join(noms))


def _page(notebook: Path) -> str:
    return f"/lab/tree/{quote(notebook.name)}"


def _verifier_le_port(port: int) -> None:
    from tornado.netutil import bind_sockets

    if not 0 <= port <= 65535:
        raise Refus(f"Le port {port} n'existe pas. Choisissez-en un entre 1024 et 65535.")
    try:
        for prise in bind_sockets(port, _BOUCLE_LOCALE):
            prise.close()
    except OSError:
        raise Refus(
            f"Le port {port} est déjà pris, ou réservé. Choisissez-en un autre, "
            "ou retirez --port pour que le cours en trouve un de libre."
        ) from None


def _serveur(notebook: Path, configuration: Path, port: int | None) -> Any:
    """Un serveur Jupyter prêt à démarrer, qui ne lit ni n'écrit les réglages de l'utilisateur."""
    os.environ.update(JUPYTER_CONFIG_DIR=str(configuration), JUPYTER_PREFER_ENV_PATH="1")
    (configuration / "overrides.json").write_text(json.dumps(_REGLAGES), encoding="utf-8")

    from jupyterlab.labapp import LabApp

    from .noyau import CHIFFREMENT

    dossier = notebook.parent
    options = {
        "ServerApp.root_dir": dossier,
        "ServerApp.ip": _BOUCLE_LOCALE,
        "ServerApp.port": 8888 if port is None else port,
        "ServerApp.port_retries": 50 if port is None else 0,
        "ServerApp.allow_root": True,
        "ServerApp.log_level": "ERROR",
        "ServerApp.kernel_spec_manager_class": "pedagogie.cours.noyau.NoyauDuCours",
        "ContentsManager.pre_save_hook": "pedagogie.cours.figer_les_widgets",
        "MappingKernelManager.transport_encryption": CHIFFREMENT,
        "IdentityProvider.token": secrets.token_hex(24),
        "LabApp.log_level": "ERROR",
        "LabApp.open_browser": False,
        "LabApp.default_url": _page(notebook),
        "LabApp.app_settings_dir": configuration,
        "LabApp.user_settings_dir": dossier / ".jupyterlab" / "reglages",
        "LabApp.workspaces_dir": dossier / ".jupyterlab" / "onglets",
        "LabApp.expose_app_in_browser": True,  # pour les tests et les captures d'écran
        # Ces trois services interrogeraient le réseau.
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
    serveur = LabApp.initialize_server([f"--{nom}={valeur}" for nom, valeur in options.items()])
    # Sinon JupyterLab propose, en anglais, de se recompiler avec Node.js.
    serveur.web_app.settings["page_config_data"].update(buildAvailable=False, buildCheck=False)
    return serveur


def _annoncer(adresse: str) -> None:
    message = (
        f"Le cours est ouvert à cette adresse :\n\n    {adresse}\n\n"
        "Laissez cette fenêtre ouverte. Pour finir, enregistrez votre notebook, "
        "puis tapez Ctrl-C ici."
    )
    print(typographie(message), flush=True)
