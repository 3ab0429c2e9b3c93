"""Quand deux façons d'écrire désignent la même chose."""

import re
from decimal import Decimal
from unicodedata import normalize

_NOMBRE = re.compile(r"[+-]?(\d{1,40}([.,]\d{0,40})?|[.,]\d{1,40})(e[+-]?\d{1,3})?")
_INVISIBLES = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
_BOOLEENS = {"vrai": "true", "faux": "false"}


def propre(valeur: object) -> str:
    """Le texte tel qu'on le voit : ni espaces en trop, ni caractères invisibles."""
    return normalize("NFC", " ".join(str(valeur).translate(_INVISIBLES).split()))


def cle(valeur: object) -> str | Decimal:
    """Ce qu'ont en commun les graphies d'une étiquette.

    >>> cle(" Oui") == cle("OUI"), cle("1,0") == cle(1), cle("VRAI") == cle(True)
    (True, True, True)
    """
    texte = propre(valeur).casefold()
    chiffres = texte.replace("−", "-")
    if _NOMBRE.fullmatch(chiffres):
        return Decimal(chiffres.replace(",", "."))
    return _BOOLEENS.get(texte, texte)


def mot(nom: object) -> str:
    """Un nom de colonne réduit à ses lettres et à ses chiffres.

    >>> mot("Classe réelle"), mot(".pred_class")
    ('classereelle', 'predclass')
    """
    return re.sub(r"[\W_]", "", normalize("NFKD", str(nom).casefold()))
