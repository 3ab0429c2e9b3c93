"""Le bilan qui clôt un chapitre."""

from collections import Counter

from ..._entrees.ressources import CHAPITRES
from ...affichage.francais import markdown
from ...affichage.rendu import Rendu, rendre
from ...banque.catalogue import du_chapitre
from ..seance import SEANCE


def bilan(chapitre: int | None = None) -> Rendu:
    """Ce qui est résolu dans ce notebook, les erreurs commises, et ce qu'il faut relire."""
    if SEANCE.devoir:
        return Rendu(markdown("Un devoir ne donne pas de verdict : il n'a donc pas de bilan."))
    numeros = sorted(SEANCE.chapitres) if chapitre is None else [chapitre]
    reussites = {id: verdict.etat == "juste" for id, verdict in SEANCE.essais}  # le dernier essai

    def etat(id: str) -> str:
        if id not in reussites:
            return "à faire"
        if not reussites[id]:
            return "✗ à revoir"
        return "✓ résolu" + (", avec la solution" if id in SEANCE.solutions else "")

    lignes = [(q, etat(q.id)) for numero in numeros for q in du_chapitre(numero)]
    du_cours = {q.id for q, _ in lignes}
    erreurs = Counter(verdict.erreurs[0] for _, verdict in SEANCE.essais if verdict.erreur)
    return Rendu(
        rendre(
            "exercices/parcours/bilan.html",
            lignes=lignes,
            resolus=sum(reussites.get(id, False) for id in du_cours or reussites),
            autres=[reussie for id, reussie in reussites.items() if id not in du_cours],
            erreurs=erreurs.most_common(),
            chapitres=CHAPITRES,
        )
    )
