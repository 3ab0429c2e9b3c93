"""Les modèles de questions : une grandeur, et la façon de lire ses chiffres dans un tirage."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ..couts import MatriceCouts
from ..matrice import MatriceConfusion
from .calcul import Chiffree
from .fabrique import poser
from .fonction import Fonction
from .grandeur import Chiffres, chiffres
from .grandeurs import GRANDEURS
from .grandeurs.incertitude import duel
from .grandeurs.scores import classement
from .situations import SITUATIONS, TRIS

THEMES = {
    1: "succes",
    2: "matrice",
    3: "multiclasse",
    4: "cases",
    5: "mesures",
    6: "couts",
    7: "scores",
    8: "incertitude",
    9: "campagne",
}


def binaire(nom: str, vp: int, fn: int, fp: int, vn: int, *prix: float) -> Chiffres:
    """Les quatre cases, puis au besoin le coût d'un faux positif et celui d'un faux négatif."""
    situation = SITUATIONS[nom]
    classes = situation.positive, situation.negative
    m = MatriceConfusion.binaire(vp=vp, fn=fn, fp=fp, vn=vn, classes=classes)
    couts = MatriceCouts.binaire(fp=prix[0], fn=prix[1]) if prix else None
    return chiffres(m, situation, couts=couts)


def multiple(nom: str, effectifs: list[list[int]], i: int, j: int) -> Chiffres:
    """Plusieurs classes ; la question porte sur la classe i, ou sur la case (i, j)."""
    recit, individu, individus, classes = TRIS[nom]
    m = MatriceConfusion(effectifs, classes=classes[: len(effectifs)])
    mots: dict[str, Any] = {"recit": recit, "individu": individu, "individus": individus}
    return chiffres(m, classe=classes[i], reel=classes[i], predit=classes[j], **mots)


def scores(nom: str, positifs: list[float], negatifs: list[float], seuil: float) -> Chiffres:
    return classement(positifs, negatifs, seuil, SITUATIONS[nom])


def campagne(prix: int, recette: int, *cases: int) -> Chiffres:
    """Le prix d'une lettre et la recette d'une vente, puis au besoin les quatre cases."""
    c = binaire("campagne", *cases) if cases else chiffres(None, SITUATIONS["campagne"])
    c.prix, c.recette = prix, recette
    return c


def tarif(nom: str, fp: int, fn: int) -> Chiffres:
    return chiffres(None, SITUATIONS[nom], couts=MatriceCouts.binaire(fp=fp, fn=fn))


def rarete(nom: str, marge: float, prevalence: float) -> Chiffres:
    return chiffres(None, SITUATIONS[nom], marge=marge, prevalence=prevalence)


@dataclass(frozen=True)
class Modele:
    id: str
    grandeur: str
    chapitre: int
    etoiles: int = 1
    lire: Callable[..., Chiffres] = binaire
    au_devoir: bool = False
    plus_loin: bool = False  # sa notion n'est enseignée que dans « Pour aller plus loin »
    champs: dict[str, Any] = field(default_factory=dict)  # ce qui diffère de la grandeur

    @property
    def theme(self) -> str:
        return THEMES[self.chapitre]

    def poser(self, tirage: list[Any]) -> Chiffree:
        champs = {"id": self.id, "chapitre": self.chapitre, "etoiles": self.etoiles, **self.champs}
        c = self.lire(*tirage)
        if "corps" not in champs:
            return poser(self.grandeur, c, **champs)
        limites = [(1, 2, 4, 7), (2, 1, 0, 0), (0, 0, 1, 2), (0, 3, 0, 1), (3, 0, 1, 0)]
        essais = (c, *(binaire(tirage[0], *cases) for cases in limites))
        return Fonction(grandeur=GRANDEURS[self.grandeur], essais=essais, **champs)


_ECRIRE = {
    "titre": "Programmer la spécificité",
    "enonce": "Écrivez la fonction qui renvoie la **spécificité**. Si elle n'est pas définie, "
    'renvoyez `float("nan")`.',
    "nom": "specificite",
    "parametres": ("vp", "fn", "fp", "vn"),
    "corps": 'if vn + fp == 0:\n    return float("nan")\nreturn vn / (vn + fp)',
    "corrige": "La spécificité est VN / (VN + FP). Sans aucun exemple réellement négatif, elle "
    "n'est pas définie : ce cas se traite avant de diviser.",
}
_PLUSIEURS = {"titre": "Taux de succès à plusieurs classes"}
_SI_INDEFINIE = {
    "corrige": "La colonne « {positive} » est vide : VP / (VP + FP) donne 0/0. La précision "
    "n'est **pas définie**.",
}

MODELES = {
    modele.id: modele
    for modele in (
        Modele("taux-de-succes", "taux_de_succes", 1, au_devoir=True),
        Modele("taux-d-erreur", "taux_d_erreur", 1),
        Modele("taux-majoritaire", "taux_majoritaire", 1, 2, au_devoir=True),
        Modele("matrice", "matrice", 2, au_devoir=True),
        Modele("taux-de-ligne", "taux_de_ligne", 2),
        Modele("taux-de-colonne", "taux_de_colonne", 2, au_devoir=True),
        Modele("case-multiclasse", "case", 3, 1, multiple, au_devoir=True),
        Modele("succes-multiclasse", "taux_de_succes", 3, 1, multiple, True, champs=_PLUSIEURS),
        Modele("ligne-multiclasse", "taux_de_ligne", 3, 2, multiple),
        Modele("colonne-multiclasse", "taux_de_colonne", 3, 2, multiple),
        Modele("vrais-positifs", "vp", 4),
        Modele("faux-negatifs", "fn", 4, au_devoir=True),
        Modele("faux-positifs", "fp", 4, au_devoir=True),
        Modele("vrais-negatifs", "vn", 4),
        Modele("rappel", "rappel", 5, au_devoir=True),
        Modele("specificite", "specificite", 5),
        Modele("precision", "precision", 5, au_devoir=True),
        Modele("valeur-predictive-negative", "valeur_predictive_negative", 5),
        Modele("prevalence", "prevalence", 5, plus_loin=True),
        Modele("rappel-si-rare", "rappel", 5, 2),
        Modele("precision-si-rare", "precision", 5, 2),
        Modele("precision-sans-positif", "precision", 5, 2, champs=_SI_INDEFINIE, plus_loin=True),
        Modele("f1", "f1", 5, 2, plus_loin=True),
        Modele("taux-equilibre", "taux_de_succes_equilibre", 5, 2, plus_loin=True),
        Modele("vn-multiclasse", "vn", 5, 3, multiple, plus_loin=True),
        Modele("moyenne-des-rappels", "rappel_macro", 5, 3, multiple, plus_loin=True),
        Modele("programmer-specificite", "specificite", 5, 2, au_devoir=True, champs=_ECRIRE),
        Modele("matrice-des-couts", "matrice_des_couts", 6, au_devoir=True),
        Modele("cout", "cout", 6, 2, au_devoir=True),
        Modele("cout-moyen", "cout_moyen", 6, 2, plus_loin=True),
        Modele("matrice-au-seuil", "matrice_au_seuil", 7, 1, scores, au_devoir=True),
        Modele("taux-de-faux-positifs", "taux_de_faux_positifs", 7),
        Modele("auc", "auc", 7, 2, scores, au_devoir=True),
        Modele("lift", "lift", 7, 2),
        Modele("seuil-theorique", "seuil_theorique", 7, 2, tarif, au_devoir=True),
        Modele("marge-du-rappel", "marge_du_rappel", 8, 2, au_devoir=True),
        Modele("taille-pour-le-rappel", "taille_pour_le_rappel", 8, 3, rarete),
        Modele("desaccords", "desaccords", 8, 2, duel, au_devoir=True),
        Modele("seuil-de-rentabilite", "seuil_de_rentabilite", 9, 2, campagne),
        Modele("benefice", "benefice", 9, 2, campagne, au_devoir=True),
    )
}
