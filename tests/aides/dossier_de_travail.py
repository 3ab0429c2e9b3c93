"""Extension de pytest : nbval exécute chaque notebook dans un dossier de travail, comme l'étudiant.

Le notebook y trouve le fichier d'exemple, et ce qu'il écrit ne salit pas le dépôt.
"""

from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp


def pytest_configure(config):
    from nbval import kernel, plugin

    from pedagogie.cours import preparer

    racine = TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(racine.cleanup)

    def noyau(nom, cwd, **options):
        dossier = mkdtemp(dir=racine.name)
        preparer(Path(dossier))
        return kernel.RunningKernel(nom, cwd=dossier, **options)

    plugin.RunningKernel = noyau  # nbval n'a pas d'option pour choisir ce dossier
