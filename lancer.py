"""Installe ce qu'il faut dans le dossier .lanceur, puis lance le cours ou ses outils.

    python lancer.py cours      ouvre le cours dans JupyterLab
    python lancer.py tests      passe les tests (les options suivantes vont à pytest)
    python lancer.py --help     énumère les autres commandes de pedagogie

Il suffit de Python 3.11 ou plus récent, et de pip.
"""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

RACINE = Path(__file__).resolve().parent
ENVIRONNEMENT = RACINE / ".lanceur"
PYTHON = ENVIRONNEMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS = {"tests": "test", "exporter": "export"}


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
    options = ["--disable-pip-version-check", "--no-user", "--compile", "--prefer-binary"]
    commande = [*pip(), "install", *options, "--editable", f".[{extra}]" if extra else "."]
    # La sortie standard reste à la commande demandée, qui peut y écrire du JSON.
    if subprocess.run(commande, cwd=RACINE, stdout=sys.stderr).returncode:
        sys.exit(
            "L'installation a échoué. Vérifiez la connexion à Internet, puis relancez la commande. "
            "Les autres causes sont dans docs/installation.md."
        )
    for acquis in (temoin, ENVIRONNEMENT / "installe-cours.toml"):
        acquis.write_bytes(projet)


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
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Il faut Python 3.11 ou plus récent. Celui-ci est le {sys.version.split()[0]}.")
    try:
        creer()
        installer(EXTRAS.get(arguments[0], ""))
    except OSError as panne:
        sys.exit(f"Impossible d'installer le cours dans {ENVIRONNEMENT} ({panne.strerror}).")
    except KeyboardInterrupt:
        sys.exit("Installation interrompue. La même commande la reprendra.")
    if arguments[0] == "tests":
        os.chdir(RACINE)
        lancer("pytest", arguments[1:])
    else:
        os.environ["PEDAGOGIE_COMMANDE"] = commande_tapee()
        lancer("pedagogie", arguments)


if __name__ == "__main__":
    principal(sys.argv[1:])
