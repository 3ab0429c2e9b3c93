"""Les quatre taux qui se lisent en marge de la matrice, avec ou sans leur nom de mesure."""

from collections.abc import Callable
from dataclasses import replace
from math import isnan
from typing import Any

from ...exercices.calculs.terme import Terme
from ...exercices.chiffres import Comptes
from ...exercices.grandeur import Grandeur, Piege, Rapport
from ...mesures import CASES, MARGES, MESURES
from ...proportion import NON_DEFINI
from .. import erreurs as e

_AXE = dict(zip(MARGES, ("ligne", "ligne", "colonne", "colonne"), strict=True))
_CLASSE = dict(zip(MARGES, ("{positive}", "{negative}") * 2, strict=True))
_GROUPE = {
    "rappel": "{individus} *réellement* {positifs}",
    "specificite": "{individus} *réellement* {negatifs}",
    "precision": "{individus} *prédits* {positifs}",
    "valeur_predictive_negative": "{individus} *prédits* {negatifs}",
}
# Le chapitre 2 lit ces taux avant que le chapitre 5 ne les nomme.
_SANS_NOM = {nom: f"le taux de succès de la **{_AXE[nom]}** « {_CLASSE[nom]} »" for nom in MARGES}
_NOMMES = {nom: f"{MESURES[nom].article} **{MESURES[nom].nom}**" for nom in MARGES}
_DEUX_NOMS = (
    " Méfiez-vous du nom « taux de vrais négatifs » : selon les auteurs, il désigne l'une ou l'autre "
    "de ces deux mesures."
)
_COMPLEMENTS = {
    "rappel": ", dite taux de faux négatifs",
    "specificite": ", dite taux de faux positifs",
}


def _majuscule(texte: str) -> str:
    return texte[0].upper() + texte[1:]


def _autre_taux(nom: str, autre: str, noms: dict[str, str]) -> Piege:
    meme_classe, meme_axe = _CLASSE[autre] == _CLASSE[nom], _AXE[autre] == _AXE[nom]
    erreur = e.LIGNE_COLONNE if meme_classe else e.AUTRE_CLASSE if meme_axe else e.AUTRE_MESURE
    explication = f"c'est {noms[autre]}, qui part des {_GROUPE[autre]}."
    if meme_classe and "negative" in _CLASSE[nom]:
        erreur, explication = e.DEUX_NOMS, explication + _DEUX_NOMS
    if noms is _SANS_NOM and not meme_classe:
        erreur = replace(erreur, chapitre=2)
    return Piege(
        erreur, lambda c: getattr(c.b, autre) if meme_classe or c.binaire else None, explication
    )


def _taux(nom: str, noms: dict[str, str]) -> Grandeur:
    mesure, axe, groupe, nommee = MESURES[nom], _AXE[nom], _GROUPE[nom], noms is _NOMMES
    sigle_juste, sigle_faux = mesure.denominateur
    (croise,) = (n for n in MARGES if n != nom and _CLASSE[n] == _CLASSE[nom])
    appellation = noms[nom].replace("**", "")

    def avec(
        calcul: Callable[[int, int, Comptes], float | None],
    ) -> Callable[[Comptes], float | None]:
        """Écrit un piège à partir des succès et des échecs de la ligne ou de la colonne."""
        return lambda c: calcul(getattr(c, sigle_juste), getattr(c, sigle_faux), c)

    def formules(c: Comptes) -> list[Terme]:
        tout = (c.t.positifs, c.t.negatifs, c.t.alertes, c.t.rejets)[MARGES.index(nom)]
        return [c.t.sigles[sigle_juste] / tout, 1 - c.t.sigles[sigle_faux] / tout]

    global_ = (
        Piege(
            e.SENS_COURANT,
            lambda c: c.m.taux_de_succes,
            "c'est le **taux de succès**, la « précision » de la langue courante. Ici, le mot a un sens plus étroit.",
        )
        if nommee and nom == "precision"
        else Piege(
            e.GLOBAL,
            lambda c: c.m.taux_de_succes,
            "c'est le **taux de succès** global, qui mêle toutes les classes.",
        )
    )
    complement = _COMPLEMENTS.get(nom, "") if nommee else ""
    pieges = (
        *(_autre_taux(nom, autre, noms) for autre in MARGES if autre != nom),
        global_,
        Piege(
            e.COMPLEMENT,
            avec(lambda juste, faux, c: Rapport(faux, juste + faux)),
            f"c'est la part des *échecs* dans cette {axe}{complement}.",
            "Le dénominateur est le bon. Dans quelle case le classifieur a-t-il raison ?",
        ),
        Piege(
            e.PAR_LE_TOTAL,
            avec(lambda juste, faux, c: Rapport(juste, c.total)),
            "la case est la bonne, mais vous la divisez par *tous* les {individus}.",
        ),
        Piege(
            e.PAR_LES_SUCCES,
            avec(lambda juste, faux, c: Rapport(juste, c.succes)),
            "la case est la bonne, mais vous la divisez par tous les *succès*, ceux de la diagonale.",
        ),
        Piege(
            e.RENVERSE,
            avec(lambda juste, faux, c: Rapport(juste + faux, juste)),
            "le rapport est à l'envers, et dépasse donc 1.",
            "Dans une part, où se place le tout ?",
        ),
        Piege(
            e.DEUX_TOTAUX,
            lambda c: Rapport(getattr(c.b, croise).denominateur, getattr(c.b, nom).denominateur),
            f"le numérateur compte tous les {_GROUPE[croise]}, échecs compris.",
            f"Parmi les {groupe}, combien sont bien classés ?",
        ),
        Piege(
            e.RESTE,
            avec(lambda juste, faux, c: Rapport(juste, faux)),
            f"vous divisez les succès par les échecs de cette {axe}.",
            f"Une part se rapporte au tout : combien sont les {groupe} ?",
        ),
        Piege(
            e.PARENTHESES,
            avec(lambda juste, faux, c: juste / juste + faux if juste and faux else None),
            "il manque sans doute des parenthèses, car Python lit `a / a + b` comme `(a / a) + b`.",
            "Toute la somme doit être au dénominateur.",
        ),
        Piege(
            e.EFFECTIF,
            avec(lambda juste, faux, c: juste if juste > 1 else None),
            "c'est un nombre de succès, pas encore une part.",
        ),
    )
    case = f"{{valeur.numerateur:{CASES[sigle_juste].singulier}|{CASES[sigle_juste].pluriel}}}"
    return Grandeur(
        forme="part",
        calcul=lambda c: getattr(c.b, nom),
        formules=formules,
        chapitre=5 if nommee else 2,
        titre=_majuscule(mesure.nom) if nommee else f"Taux d'une {axe}",
        demande=f"Calculez {noms[nom]}.",
        piste=f"{_majuscule(appellation)} part des {groupe}. "
        + (
            f"Dans quelle {axe} de la matrice sont-ils ?"
            if nommee
            else "Combien sont-ils, et combien sont bien classés ?"
        ),
        indices=(
            f"{_majuscule(appellation)} ne regarde que les {groupe}.",
            f"Ils occupent la {axe} « {_CLASSE[nom]} » : son total est le dénominateur.",
            f"La formule est {mesure.formule}."
            if nommee
            else "Le numérateur est sur la diagonale.",
        ),
        corrige=lambda c: (
            f"Aucun exemple n'occupe la {axe} « {_CLASSE[nom]} » : {appellation} vaudrait 0/0, et reste **{mesure.non_defini if nommee else NON_DEFINI}**."
            if isnan(getattr(c.b, nom))
            else f"Les {groupe} occupent la {axe} « {_CLASSE[nom]} ». Son total est {{valeur.denominateur}}, dont "
            + (
                f"{case}. D'où {mesure.formule} : **{{valeur}}**."
                if nommee
                else "{valeur.numerateur} sur la diagonale. D'où le taux : **{valeur}**."
            )
        ),
        pieges=pieges,
    )


GRANDEURS: dict[str, Grandeur[Any]] = {
    **{nom: _taux(nom, _NOMMES) for nom in MARGES},
    "taux_de_ligne": _taux("rappel", _SANS_NOM),
    "taux_de_colonne": _taux("precision", _SANS_NOM),
}
