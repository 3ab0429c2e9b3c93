"""Quand deux façons d'écrire désignent la même étiquette, ou le même nombre."""

import re
from decimal import Context, Decimal
from functools import lru_cache
from math import nan
from unicodedata import normalize

SIGNES = str.maketrans(",−–", ".--")  # la virgule et les tirets, tels que Python les écrit
_NOMBRE = re.compile(r"[+-]?(\d{1,40}(\.\d{0,40})?|\.\d{1,40})(e[+-]?\d{1,3})?")
_INVISIBLES = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
_BOOLEENS = {"vrai": "1", "true": "1", "faux": "0", "false": "0"}
_SANS_ARRONDI = Context(prec=80)
ABSENCES = {"", "na", "nan", "n/a", "<na>", "null", "?"}
ABSENCES |= {"#n/a", "#div/0!", "#ref!", "#value!", "#valeur!", "#name?", "#nom?", "#num!"}


def propre(valeur: object) -> str:
    """Le texte tel qu'on le voit : ni espaces en trop, ni caractères invisibles."""
    return normalize("NFC", " ".join(str(valeur).translate(_INVISIBLES).split()))


def cle(valeur: object) -> str:
    """Ce qu'ont en commun les graphies d'une étiquette.

    >>> [cle(valeur) for valeur in (" Oui", "1,0", "VRAI", True, "–0,50")]
    ['oui', '1', '1', '1', '-0.5']
    """
    texte = propre(valeur).casefold()
    if _NOMBRE.fullmatch(chiffres := texte.translate(SIGNES)):
        return f"{Decimal(chiffres).normalize(_SANS_ARRONDI):zf}"
    return _BOOLEENS.get(texte, texte)


def est_absente(valeur: object) -> bool:
    return cle(valeur) in ABSENCES


@lru_cache(maxsize=4096)
def silhouette(texte: str) -> str:
    """La clé, sans accents ni ponctuation autour : assez pour douter, pas pour réunir.

    >>> silhouette("Élevé."), silhouette("A+")
    ('eleve', 'a+')
    """
    lettres = "".join(c for c in normalize("NFKD", texte) if not "\u0300" <= c <= "\u036f")
    return cle(lettres.rstrip(" .,;:").strip("\"'") or texte)


def mot(nom: object) -> str:
    """Un nom de colonne réduit à ses lettres et à ses chiffres.

    >>> mot("Classe réelle"), mot(".pred_class")
    ('classereelle', 'predclass')
    """
    return re.sub(r"[\W_]", "", normalize("NFKD", str(nom).casefold()))


def en_nombre(valeur: object) -> float:
    """Le nombre écrit, ou NaN.

    >>> en_nombre("–0,5"), en_nombre("12,5 %"), en_nombre("1 250"), en_nombre("haut")
    (-0.5, 0.125, 1250.0, nan)
    """
    try:
        return float("".join(str(valeur).split()).translate(SIGNES).replace("%", "e-2"))
    except ValueError:
        return nan
