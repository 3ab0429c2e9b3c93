"""Installe ce qu'il faut dans le dossier .lanceur, puis lance le cours ou ses outils.

    python lancer.py cours      ouvre le cours dans JupyterLab
    python lancer.py tests      passe les tests (les options suivantes vont à pytest)
    python lancer.py --help     énumère les autres commandes de pedagogie

Il suffit de Python 3.13 ou plus récent, et de pip.
"""

import errno
import os
import shlex
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
import venv
from pathlib import Path

RACINE = Path(__file__).resolve().parent
ENVIRONNEMENT = RACINE / ".lanceur"
PYTHON = ENVIRONNEMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS = {"tests": "test", "exporter": "export"}
JOURNAL = ENVIRONNEMENT / "installation.log"
RELAIS = """# Écrit par lancer.py : ce paquet cède sa place à celui du dépôt.
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec

spec = PathFinder.find_spec(__name__, [{!a}])
sys.modules[__name__] = module_from_spec(spec)
spec.loader.exec_module(sys.modules[__name__])
"""
DISQUE_PLEIN = "Le disque est plein : libérez 2 Go, puis relancez la commande."
# Ce que pip écrit dans le journal, et ce qu'il faut faire alors.
REMEDES = [
    (["No space left", "quota exceeded", "WinError 112"], DISQUE_PLEIN),
    (["Long Path", "WinError 206"], r"Déplacez ce dossier vers un chemin court, comme C:\cours."),
    (
        ["Retrying (", "ConnectionError", "timed out", "(from versions: none)"],
        "Vérifiez la connexion à Internet, puis relancez la commande.",
    ),
    (
        ["Failed building wheel", "metadata-generation-failed", "No matching distribution"],
        "Une bibliothèque manque pour ce Python, sans doute trop récent : prenez le précédent.",
    ),
]


def reussit(*commande: object) -> bool:
    return subprocess.run([str(mot) for mot in commande], capture_output=True).returncode == 0


def creer() -> None:
    """Crée l'environnement, ou le refait si ce dossier a bougé ou si Python a changé."""
    temoin = ENVIRONNEMENT / "origine.txt"
    origine = ascii([str(RACINE), sys.base_prefix, sys.version]).encode()
    if not (PYTHON.exists() and temoin.exists() and temoin.read_bytes() == origine):
        venv.create(ENVIRONNEMENT, clear=True, symlinks=os.name != "nt")
        temoin.write_bytes(origine)


def pip() -> "list[str]":
    """Le pip de l'environnement ou, si ensurepip manque comme sous Debian, celui du système."""
    if reussit(PYTHON, "-m", "pip", "--version") or reussit(PYTHON, "-m", "ensurepip"):
        return [str(PYTHON), "-m", "pip"]
    emprunte = [sys.executable, "-m", "pip", "--python", str(PYTHON)]
    if not reussit(*emprunte, "--version"):
        sys.exit("Il faut pip 22.3 ou plus récent. Sous Debian ou Ubuntu, installez python3-venv.")
    return emprunte


def installer(extra: str) -> None:
    """Installe le cours et cet extra, sauf si c'est fait et que pyproject.toml n'a pas changé."""
    temoin = ENVIRONNEMENT / f"installe-{extra or 'cours'}.toml"
    projet = (RACINE / "pyproject.toml").read_bytes()
    if temoin.exists() and temoin.read_bytes() == projet:
        return
    print("Installation en cours. Elle prend quelques minutes, une seule fois.", file=sys.stderr)
    options = ["--disable-pip-version-check", "--no-input", "--no-user", "--compile"]
    cible = f".[{extra}]" if extra else "."
    if not suivre([*pip(), "install", *options, "--prefer-binary", "--editable", cible]):
        sys.exit(
            f"L'installation a échoué. {remede(JOURNAL.read_text('utf-8', 'replace'))}\n"
            "Si cela ne suffit pas, voyez docs/installation.md, ou montrez ce journal à votre "
            f"enseignant : {JOURNAL}"
        )
    relier()
    for acquis in (temoin, ENVIRONNEMENT / "installe-cours.toml"):
        acquis.write_bytes(projet)


def suivre(commande: "list[str]") -> bool:
    """Exécute pip, qui écrit dans le journal. Dans un terminal, une ligne dit où il en est."""
    debut, terminal = time.monotonic(), sys.stderr.isatty()
    with JOURNAL.open("wb") as journal:
        processus = subprocess.Popen(commande, cwd=RACINE, stdout=journal, stderr=journal)
    while terminal and processus.poll() is None:
        ligne = f"{etape(JOURNAL.read_bytes())} ({time.monotonic() - debut:.0f} s)"
        print(f"\r{ligne:60}", end="", file=sys.stderr, flush=True)
        time.sleep(0.5)
    if terminal:
        print(f"\r{'':60}\r", end="", file=sys.stderr, flush=True)
    return processus.wait() == 0


def etape(journal: bytes) -> str:
    if b"Installing collected packages" in journal:
        return "Étape 3 sur 3 : mise en place"
    if rang := journal.count(b"\nCollecting "):
        return f"Étape 2 sur 3 : téléchargement de la bibliothèque {rang}"
    return "Étape 1 sur 3 : préparation"


def remede(journal: str) -> str:
    if shutil.disk_usage(RACINE).free < 1_000_000:  # le journal n'a pas pu le noter
        return DISQUE_PLEIN
    for signes, conseil in REMEDES:
        if any(signe in journal for signe in signes):
            return conseil
    return "Relancez la commande."


def relier() -> None:
    """Remplace par un vrai paquet le fichier .pth qui mène l'environnement au dépôt.

    Sous macOS, Python ignore les .pth qu'iCloud marque comme cachés.
    """
    paquets = Path(sysconfig.get_path("purelib", "venv", {"base": str(ENVIRONNEMENT)}))
    for fichier in paquets.glob("*pedagogie*.pth"):
        fichier.unlink()
    (paquets / "pedagogie").mkdir(exist_ok=True)
    (paquets / "pedagogie" / "__init__.py").write_text(RELAIS.format(str(RACINE)), "utf-8")


def commande_tapee() -> str:
    """De quoi relancer ce script d'ici, pour les messages : « python3 lancer.py »."""
    if os.name == "nt":  # sys.orig_argv n'y dit pas si l'on a tapé py
        return subprocess.list2cmdline(["py" if shutil.which("py") else "python", sys.argv[0]])
    python = Path(sys.orig_argv[0])
    dans_le_path = shutil.which(python.name) == str(python)
    return shlex.join([python.name if dans_le_path else str(python), sys.argv[0]])


def lancer(module: str, arguments: "list[str]") -> None:
    """Cède la place au module, qui reçoit Ctrl-C et donne le code de sortie."""
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), *os.get_exec_path()])
    # -P : un random.py du dossier courant ne doit pas masquer celui de Python.
    commande = [str(PYTHON), "-P", "-m", module, *arguments]
    if os.name != "nt":
        os.execv(PYTHON, commande)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(subprocess.run(commande).returncode)


def principal(arguments: "list[str]") -> None:
    if not arguments:
        sys.exit(__doc__)
    if sys.version_info < (3, 13):  # noqa: UP036
        sys.exit(f"Il faut Python 3.13 ou plus récent. Celui-ci est le {sys.version.split()[0]}.")
    try:
        creer()
        installer(EXTRAS.get(arguments[0], ""))
    except OSError as panne:
        conseil = "Copiez le cours dans un dossier où vous pouvez écrire."
        if panne.errno in (errno.ENOSPC, errno.EDQUOT):
            conseil = DISQUE_PLEIN
        sys.exit(f"Impossible d'installer le cours dans {ENVIRONNEMENT} ({panne}). {conseil}")
    except KeyboardInterrupt:
        sys.exit("\nInstallation interrompue. La même commande la reprendra.")
    if arguments[0] == "tests":
        os.chdir(RACINE)
        # Les tests d'un fichier partagent un noyau ou un navigateur : ils restent ensemble.
        lancer("pytest", ["-n", "auto", "--maxprocesses=4", "--dist=loadfile", *arguments[1:]])
    else:
        os.environ["PEDAGOGIE_COMMANDE"] = commande_tapee()
        lancer("pedagogie", arguments)


if __name__ == "__main__":
    principal(sys.argv[1:])
