"""Ce que `evaluer` accepte de lire. La limite du nombre de classes est dans `etiquettes`."""

from ..._entrees.refus import Refus

OCTETS_MAX = 500_000_000
LIGNES_MAX = 20_000_000
CELLULES_MAX = 20_000_000
FORMATS = "Enregistrez le tableau en CSV (UTF-8), en xlsx ou en ods, sans mot de passe."


def limiter_les_octets(taille: int) -> None:
    if taille > OCTETS_MAX:
        raise Refus(
            f"Les données dépassent la limite de {OCTETS_MAX // 10**6} Mo. "
            "Ne gardez que les colonnes à évaluer, dans un CSV."
        )


def limiter_les_lignes(lignes: int) -> None:
    if lignes > LIGNES_MAX:
        raise Refus(f"Le fichier dépasse la limite de {LIGNES_MAX // 10**6} millions de lignes.")


def limiter_les_cellules(cellules: int) -> None:
    if cellules > CELLULES_MAX:
        raise Refus(
            f"Ce classeur dépasse la limite de {CELLULES_MAX // 10**6} millions de cellules, vides "
            "comprises. Supprimez ce qui traîne loin du tableau, ou enregistrez celui-ci en CSV."
        )
