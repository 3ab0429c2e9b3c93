"""La commande `pedagogie` : elle choisit une sous-commande, et parle français."""

import argparse
import errno
import io
import sys
from collections.abc import Sequence
from importlib import import_module

from .._entrees.refus import Refus
from ..cours.commande import nom_de_la_commande

# Chacune a son module ici, avec `declarer(analyseur)` et `executer(options)`.
COMMANDES = {
    "cours": "ouvrir le cours dans JupyterLab",
    "evaluer": "évaluer un fichier de prédictions",
    "devoir": "écrire un devoir aux chiffres propres à chaque étudiant",
    "solutions": "écrire le corrigé exécuté d'un devoir ou d'un chapitre",
    "noter": "noter les copies d'une classe",
    "exporter": "produire le site, les diapositives, le polycopié ou un examen",
}

# argparse passe ses textes à gettext, mais Python n'en fournit aucune traduction.
_TRADUCTIONS = {
    "usage: ": "usage : ",
    "positional arguments": "arguments",
    "show this help message and exit": "afficher cette aide",
    "%(prog)s: error: %(message)s\n": "%(prog)s : %(message)s\n",
    "argument %(argument_name)s: %(message)s": "%(argument_name)s : %(message)s",
    "the following arguments are required: %s": "il manque %s",
    "unrecognized arguments: %s": "arguments inconnus : %s",
    "expected one argument": "il faut une valeur",
    "expected at least one argument": "il faut au moins une valeur",
    "ignored explicit argument %r": "cette option ne prend pas de valeur (%r)",
    "not allowed with argument %s": "incompatible avec %s",
    "invalid %(type)s value: %(value)r": "valeur incorrecte : %(value)r",
    "invalid choice: %(value)r (choose from %(choices)s)": (
        "%(value)r n'existe pas ; choisissez parmi %(choices)s"
    ),
}
_PANNES: dict[int | None, str] = {
    errno.ENOENT: "Fichier ou dossier introuvable",
    errno.EACCES: "Accès refusé (le fichier est-il ouvert ailleurs ?)",
    errno.EISDIR: "Il faut un fichier, et non un dossier",
    errno.ENOTDIR: "Il faut un dossier, et non un fichier",
    errno.EEXIST: "Un fichier porte déjà ce nom",
    errno.ENOSPC: "Le disque est plein (libérez de la place, puis relancez la commande)",
    errno.EDQUOT: "Votre quota est atteint (libérez de la place, puis relancez la commande)",
    errno.EPIPE: "La sortie a été fermée avant la fin de la commande",
    errno.EROFS: "Ce disque est en lecture seule",
}


def _analyser(arguments: Sequence[str]) -> argparse.Namespace:
    argparse._ = lambda texte: _TRADUCTIONS.get(texte, texte)  # type: ignore[attr-defined]
    analyseur = argparse.ArgumentParser(
        nom_de_la_commande(), description="Évaluer un classifieur : le cours et ses outils."
    )
    sous = analyseur.add_subparsers(title="commandes", metavar="COMMANDE", required=True)
    for nom, aide in COMMANDES.items():
        description = f"{aide[0].upper()}{aide[1:]}."
        commande = sous.add_parser(nom, help=aide, description=description, allow_abbrev=False)
        if nom in arguments[:1]:  # les autres modules ne sont pas chargés
            module = import_module(f".{nom}", __package__)
            module.declarer(commande)
            commande.set_defaults(executer=module.executer)
    return analyseur.parse_args(arguments or ["--help"])


def principal(arguments: Sequence[str] | None = None) -> int:
    """Exécute la commande et rend son code de sortie."""
    for flux in (sys.stdout, sys.stderr):
        if isinstance(flux, io.TextIOWrapper):
            flux.reconfigure(encoding="utf-8", errors="replace")
    try:
        options = _analyser(sys.argv[1:] if arguments is None else arguments)
        return options.executer(options) or 0
    except Refus as refus:
        print(refus, file=sys.stderr)
    except OSError as panne:
        cause = _PANNES.get(panne.errno, f"Le système a refusé l'opération ({panne.strerror})")
        print(f"{cause} : {panne.filename}" if panne.filename else cause, file=sys.stderr)
    except KeyboardInterrupt:
        print("Interrompu.", file=sys.stderr)
        return 130
    return 1
