"""Orienter qui demande une mesure sous un autre nom que le sien."""

from collections.abc import Iterable, Mapping

AMBIGU = (
    "« Taux de vrais négatifs » a deux sens. Demandez specificite pour VN / (VN + FP), son sens "
    "courant, ou valeur_predictive_negative pour VN / (VN + FN)."
)


def orienter(nom: str, attributs: Iterable[str], en_anglais: Mapping[str, str]) -> str:
    """Ce qu'on répond à qui demande à une matrice un attribut qu'elle n'a pas.

    >>> orienter("recall", [], {"rappel": "recall"}).endswith("rappel\\xa0?")
    True
    """
    absent = f"Une matrice de confusion n'a pas d'attribut «\u00a0{nom}\u00a0»."
    if nom.startswith("_"):  # IPython cherche ainsi comment afficher un objet
        return absent
    from difflib import get_close_matches

    noms = {attribut: attribut for attribut in attributs if not attribut.startswith("_")}
    noms |= {anglais.lower(): attribut for attribut, anglais in en_anglais.items()}
    noms |= {"sensibilite": "rappel", "tp": "vp", "tn": "vn", "taux_de_vrais_negatifs": "tvn"}
    proches = [noms[proche] for proche in get_close_matches(nom.lower(), noms, 1, 0.75)]
    if "tvn" in (nom, *proches) and "positif" not in nom:
        return AMBIGU
    return f"{absent} Cherchez-vous {proches[0]}\u00a0?" if set(proches) - {"tvn"} else absent
