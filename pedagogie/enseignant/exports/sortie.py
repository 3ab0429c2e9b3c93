"""Écrire une édition dans un dossier, sans rien y détruire."""

import json
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from ..._entrees.refus import Refus, citer
from ...cours.fichiers import ecrire as ecrire_en_entier

Fichiers = Mapping[str, str | bytes]  # par chemin relatif ; le premier est celui qu'on ouvre


def ecrire(fichiers: Fichiers, dossier: Path, edition: str) -> list[str]:
    """Ne remplace que des fichiers exportés, et jamais retouchés. Rend ceux qui sont périmés."""
    registre = dossier / f".pedagogie-{edition}.json"
    try:
        connus = dict(json.loads(registre.read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        connus = {}
    contenus = {nom: c.encode() if isinstance(c, str) else c for nom, c in fichiers.items()}
    empreintes = {nom: sha256(contenu).hexdigest() for nom, contenu in contenus.items()}
    etrangers = [
        nom
        for nom in contenus
        if (dossier / nom).exists()
        and sha256((dossier / nom).read_bytes()).hexdigest()
        not in (connus.get(nom), empreintes[nom])
    ]
    if etrangers:
        raise Refus(
            f"Rien n'a été écrit\u00a0: dans {dossier}, l'export écraserait ce qu'il n'a pas créé, "
            f"ou ce que vous avez retouché ({citer(etrangers, 5)}). "
            "Déplacez ces fichiers, ou choisissez un autre dossier avec --sortie."
        )
    dossier.mkdir(parents=True, exist_ok=True)
    try:
        for nom, contenu in contenus.items():
            ecrire_en_entier(dossier / nom, contenu)
            connus[nom] = empreintes[nom]
    finally:  # un export interrompu doit pouvoir se reprendre
        ecrire_en_entier(registre, json.dumps(connus, indent=1))
    return [nom for nom in connus if nom not in contenus and (dossier / nom).exists()]
