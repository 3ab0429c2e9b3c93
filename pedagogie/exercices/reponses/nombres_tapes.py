"""Lire un nombre ou une matrice dans une réponse, sous toutes les formes qu'on peut taper."""

import ast
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from math import isclose, isfinite, isnan, nan

from ..._entrees.etiquettes import Classe, choisir_positive
from ..._entrees.graphies import SIGNES, cle, en_nombre
from ...mesures import CASES
from .arithmetique import calculer
from .format_json import ReponseJson, elements, est_vide

BRUIT, BRUIT_SIMPLE = 1e-9, 3e-7
_INDEFINI = re.compile(
    r"(non[ -]?|pas |in)d[ée]finie?\.?|ind[ée]termin[ée]e?|n['’]existe pas|nan|undefined|impossible"
)
_SIGNES = SIGNES | str.maketrans("×x·÷⁄:[]", "***///()")
# « 9 patients » vaut 9, mais « 2 tiers » ne vaut pas 2.
_UNITE = re.compile(
    r"(?<=[\d)%]) ?(€|(?!(tiers|quart|demi|mill|cent|fois|ou |\w+ième))[^\W\d]{2}[^\d%]*)$"
)


@dataclass(frozen=True)
class NombreTape:
    """Un nombre, tel qu'il a été écrit."""

    valeur: float
    decimales: int
    pourcent: bool = False  # le signe % est écrit, et déjà compté dans la valeur
    virgule: bool = False  # tapé 0,897 sans guillemets : Python y a vu deux nombres

    def vaut(self, cible: float) -> bool:
        """La valeur exacte, au bruit des flottants près."""
        if isnan(cible) or isnan(self.valeur):
            return isnan(cible) and isnan(self.valeur)
        # Un `float32` n'a que sept chiffres justes.
        relatif = BRUIT_SIMPLE if self.decimales >= 5 else BRUIT / 1000
        return isclose(self.valeur, cible, rel_tol=relatif, abs_tol=BRUIT)

    def arrondit(self, cible: float, au_moins: int = 2) -> bool:
        """La cible, arrondie ou tronquée à `au_moins` décimales ou davantage."""
        pas = 10.0 ** -max(self.decimales, au_moins)
        manque = (cible - self.valeur) * (-1 if cible < 0 else 1)
        return self.vaut(cible) or -pas / 2 - BRUIT <= manque < pas - BRUIT

    def lectures(self, part: bool) -> list["NombreTape"]:
        """Pour une part, 89.7 se lit aussi 89,7 %."""
        sans_signe = part and not self.pourcent and self.valeur > 1
        return [self, self.en_pourcent()] if sans_signe else [self]

    def en_pourcent(self) -> "NombreTape":
        return replace(tel_quel(self.valeur / 100) or self, pourcent=True, virgule=self.virgule)


def tel_quel(x: float, virgule: bool = False) -> NombreTape | None:
    if not isfinite(x):
        return None
    exposant = Decimal(f"{x:.12g}").as_tuple().exponent
    return NombreTape(x, max(0, -int(exposant)), virgule=virgule)


def lire_nombre(reponse_json: ReponseJson) -> NombreTape | None:
    """Le nombre que porte une réponse, ou `None` si elle est illisible.

    >>> lire_nombre("87,5 %").valeur, lire_nombre("7 / (7 + 1)").valeur, lire_nombre(True)
    (0.875, 0.875, None)
    """
    match reponse_json:
        case bool():
            return None
        case int() | float() if abs(reponse_json) < 1e300:
            return tel_quel(float(reponse_json))
        case str() if len(reponse_json) <= 200:
            return _lire_texte(reponse_json)
        case {"tuple": [int(a), int(b)]} if b >= 0 and bool not in (type(a), type(b)):
            return tel_quel(float(f"{a}.{b}"), virgule=True)
        case [seul] | {"tuple": [seul]} | {"cases": [[seul]]}:
            return lire_nombre(seul)
    return None


def _normaliser(texte: str) -> str:
    texte = " ".join(unicodedata.normalize("NFKC", texte.replace("²", "**2")).lower().split())
    texte = re.split("[=≈]", texte)[-1].strip(" \"'«»")  # « 3/4 = 75 % » : le résultat est à droite
    texte = re.sub(r"(?<=\d) (?=\d{3}\b)", "", texte).replace(" sur ", "/")
    return _UNITE.sub("", re.sub(r"pour ?cents?\b", "%", texte))


def lire_expression(texte: str) -> ast.expr | None:
    """Le calcul tapé dans un texte, tel que Python l'écrirait, sans le signe % qui le termine.

    >>> ast.unparse(lire_expression("1,96 × √(60 % × 0,4 / 30)"))
    '1.96 * sqrt(0.6 * 0.4 / 30)'
    """
    calcul = _normaliser(texte).removesuffix("%").translate(_SIGNES).strip().replace("^", "**")
    calcul = re.sub(r"([\d.]+) ?%", r"\1e-2", calcul)
    calcul = re.sub(
        r"(?:√|racine) ?(?:([\d.]+)|(?=\())", lambda m: f"sqrt({m[1]})" if m[1] else "sqrt", calcul
    )
    if not re.fullmatch(r"([0-9.+\-*/() ]|sqrt|(?<=\d)e(?=-?\d))+", calcul):
        return None
    try:
        return ast.parse(re.sub(r"(?<![\d.])0+(?=\d)", "", calcul), mode="eval").body  # pas de 07
    except SyntaxError:
        return None


def _lire_texte(texte: str) -> NombreTape | None:
    propre = _normaliser(texte)
    if _INDEFINI.fullmatch(propre):
        return NombreTape(nan, 0)
    valeur = en_nombre(propre.removesuffix("%")) if " " not in propre.rstrip(" %") else nan
    if isnan(valeur):
        if (calcul := lire_expression(texte)) is None:
            return None
        try:
            valeur = float(calculer(calcul))
        except ZeroDivisionError:
            return NombreTape(nan, 0)
        except (ValueError, TypeError, OverflowError):
            return None
    nombre = tel_quel(valeur)
    return nombre.en_pourcent() if nombre and propre.endswith("%") else nombre


Grille = list[list[NombreTape | None]]  # None : une case qui reste à remplir


def lire_matrice(reponse_json: ReponseJson, classes: Sequence[Classe]) -> Grille | None:
    """La matrice que porte une réponse, dans l'ordre des classes ; `None` si elle est illisible."""
    taille = len(classes)
    match reponse_json:
        case {"lignes": list(lignes), "colonnes": list(colonnes), "cases": list(cases)}:
            rangs = _rangs(lignes, classes), _rangs(colonnes, classes)
            tailles = [len(elements(ligne) or []) for ligne in cases]
            if not (rangs[0] and rangs[1]) or tailles != [len(colonnes)] * len(lignes):
                return None
            cases = [elements(ligne) for ligne in cases]
            # pd.crosstab omet la colonne d'une classe qui n'est jamais prédite.
            a_plat = [
                0 if i is None or j is None else cases[i][j] for i in rangs[0] for j in rangs[1]
            ]
        case {"cles": list(cles), "valeurs": list(valeurs)} if set(map(cle, cles)) == set(CASES):
            a_plat = [*map(dict(zip(map(cle, cles), valeurs, strict=False)).get, CASES)]
        case str():
            a_plat = re.findall(r"[^\s,;/|\[\]()]+", reponse_json)
        case _:
            a_plat = elements(reponse_json) or []
            rangees = [elements(rangee) or [] for rangee in a_plat]
            if len(rangees) == taille and all(len(rangee) == taille for rangee in rangees):
                a_plat = [case for rangee in rangees for case in rangee]
    if len(a_plat) != taille**2:
        return None
    lues = [None if elements(case) else lire_nombre(case) for case in a_plat]
    if any(lue is None and not est_vide(case) for lue, case in zip(lues, a_plat, strict=True)):
        return None
    return [lues[i * taille : (i + 1) * taille] for i in range(taille)]


def _rangs(etiquettes: list[ReponseJson], classes: Sequence[Classe]) -> list[int | None]:
    """Où se trouve chaque classe sur un axe, marge ôtée ; rien si une étiquette est inconnue."""
    lues, voulues = [*map(cle, etiquettes)], [*map(cle, classes)]
    if (
        len(lues) > 1
        and lues[-1] not in voulues
        and (len(lues) > len(voulues) or lues[-1] in ("all", "total"))
    ):
        lues.pop()
    if voulues == ["positif", "négatif"] and (oui := choisir_positive(lues, None)):
        voulues = sorted(lues, key=lambda lue: lue != oui)
    if not lues or len(set(lues)) < len(lues) or not set(lues) <= set(voulues):
        return []
    return [lues.index(voulue) if voulue in lues else None for voulue in voulues]
