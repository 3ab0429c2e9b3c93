"""Ce que recopie la cellule d'installation : la fonction doit se suffire à elle-même."""


def installer_le_cours(roue: str, bibliotheques: str) -> None:
    """Installe le cours s'il manque, sans rien remplacer de ce qui est déjà là."""
    import subprocess
    import sys
    from importlib import invalidate_caches, metadata, util
    from pathlib import Path
    from tempfile import TemporaryDirectory

    def pip(*arguments: str) -> str:
        commande = [sys.executable, "-m", "pip", "--disable-pip-version-check", *arguments]
        fin = subprocess.run(commande, capture_output=True, text=True, errors="replace")
        if fin.returncode:
            raise OSError(
                "Le cours n'a pas pu s'installer. Vérifiez la connexion, puis relancez cette "
                f"cellule. Sinon, montrez ce message à votre enseignant.\n\n{fin.stderr[-1000:]}"
            )
        return fin.stdout

    if "google.colab.output" in sys.modules:
        sys.modules["google.colab.output"].enable_custom_widget_manager()
    if util.find_spec("pedagogie"):
        return
    print("Installation du cours…")
    if absentes := [
        nom for nom in bibliotheques.split() if not any(metadata.distributions(name=nom))
    ]:
        with TemporaryDirectory() as dossier:
            presentes = Path(dossier, "presentes.txt")
            presentes.write_text(pip("list", "--format=freeze"))
            pip("install", "--constraint", str(presentes), *absentes)
    pip("install", "--no-deps", roue)
    invalidate_caches()
    print("Le cours est installé.")
