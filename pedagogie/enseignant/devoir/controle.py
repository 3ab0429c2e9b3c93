"""Ce qu'il faut corriger dans un sujet, avant de le distribuer."""

import re
from collections.abc import Iterator

from ..._entrees.refus import citer
from ...cours.carnet import Carnet, cellules, texte
from .cellule_du_numero import lire_entetes
from .sujet import Sujet

_SECRETS = re.compile(r"\bquestion\(.*\b(juste|criteres) *=", re.S)
_ID = re.compile(r"""\bid *= *["'](.+?)["']""")


def alertes(sujet: Sujet, corrige: Carnet) -> Iterator[str]:
    for cellule in cellules(corrige):
        if cellule.en_erreur:
            yield f"la cellule {cellule.rang + 1} du corrigé échoue"
    if resolues := [id for id, poste in sujet.postes.items() if poste.resolue]:
        yield f"le sujet contient la réponse à {citer(resolues)}"
    if not sujet.tirage:
        return
    if essais := [id for id, p in sujet.postes.items() if p.etat not in ("vide", "juste")]:
        yield f"le sujet contient un essai de réponse à {citer(essais)} ; remettez-y « ... »"
    if any(entete.numero for entete in lire_entetes(cellules(sujet.carnet))):
        yield "le sujet contient un numéro d'étudiant"
    code = {c.rang + 1: sujet.carnet["cells"][c.rang] for c in cellules(sujet.carnet)}
    if any(cellule.get("outputs") for cellule in code.values()):
        yield (
            "le sujet a gardé ses sorties, et montre les chiffres de votre essai ; choisissez "
            "« Effacer les sorties de toutes les cellules » dans le menu Édition, puis enregistrez"
        )
    for rang, cellule in code.items():
        repliee = cellule.get("metadata", {}).get("jupyter", {}).get("source_hidden")
        if _SECRETS.search(texte(cellule)) and not repliee:
            lieu = citer(_ID.findall(texte(cellule))) or f"la cellule {rang}"
            yield (
                f"le code de {lieu} montre la réponse attendue ; repliez-le, ou "
                "gardez cette question pour le papier et Moodle"
            )
