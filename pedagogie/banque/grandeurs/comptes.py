"""Les cases de la matrice de confusion, une à une ou toutes ensemble."""

from typing import Any

from ...exercices.chiffres import CaseVisee, Comptes
from ...exercices.grandeur import Grandeur, Piege, Rapport
from ...mesures import CASES
from .. import erreurs as e

_CLASSES = ("{positifs}", "{negatifs}")
# Où se trouve chaque case, quand une classe est prise contre toutes les autres.
_PARMI = {
    "vp": ", sur la diagonale",
    "fn": ", soit la ligne « {positive} » sans sa case de la diagonale",
    "fp": ", soit la colonne « {positive} » sans sa case de la diagonale",
    "vn": ", soit tout ce qui n'est ni dans la ligne ni dans la colonne « {positive} ». Il en reste {total} − {vp} − {fn} − {fp}",
}


def _decrire(sigle: str) -> str:
    case = CASES[sigle]
    return f"{{individus}} réellement {_CLASSES[case.ligne]} et prédits {_CLASSES[case.colonne]}"


def _autre_case(sigle: str, autre: str) -> Piege:
    paire = {sigle, autre}
    meme_colonne = CASES[sigle].colonne == CASES[autre].colonne
    erreur = (
        e.FP_FN if paire == {"fp", "fn"}
        else e.AUTRE_CLASSE if paire == {"vp", "vn"}
        else e.VRAI_FAUX if meme_colonne
        else e.REEL_OU_PREDIT
    )  # fmt: skip
    return Piege(
        erreur,
        lambda c: getattr(c, autre),
        f"c'est le nombre de **{CASES[autre].pluriel}**, les {_decrire(autre)}.",
    )


def _compte(sigle: str) -> Grandeur:
    case = CASES[sigle]
    verite, signe = case.singulier.split()
    diagonale = Piege(
        e.DIAGONALE,
        lambda c: None if c.binaire else c.succes - c.vp,
        "c'est le reste de la diagonale. Or une confusion entre deux *autres* classes est aussi un vrai négatif pour « {positive} ».",
        "Barrez la ligne et la colonne « {positive} » : que reste-t-il ?",
    )
    return Grandeur(
        forme="exact",
        calcul=lambda c: getattr(c, sigle),
        chapitre=4,
        formules=lambda c: [c.t.sigles[sigle]],
        comptes=True,
        titre=case.pluriel.capitalize(),
        demande=f"Combien y a-t-il de **{case.pluriel}** ?",
        piste=f"Lisez le nom à l'envers : « {signe} » dit ce qui est *prédit*, « {verite} » dit si cette prédiction est juste.",
        indices=(
            f"« {signe.capitalize()} » désigne la prédiction : cherchez parmi les {{individus}} prédits {_CLASSES[case.colonne]}.",
            f"« {verite.capitalize()} » dit que cette prédiction est {'juste' if verite == 'vrai' else 'fausse'}. Quelle est alors leur classe réelle ?",
        ),
        corrige=lambda c: (
            f"Les {case.pluriel} sont les {_decrire(sigle)}{'' if c.binaire else _PARMI[sigle]} : **{sigle.upper()} = {{valeur}}**."
        ),
        pieges=(
            *(_autre_case(sigle, autre) for autre in CASES if autre != sigle),
            Piege(
                e.TOTAL_POUR_CASE,
                lambda c: c.b.predits[case.colonne],
                f"vous comptez tous les {{individus}} prédits {_CLASSES[case.colonne]}, à tort ou à raison.",
            ),
            Piege(
                e.TOTAL_POUR_CASE,
                lambda c: c.b.reels[case.ligne],
                f"vous comptez tous les {{individus}} réellement {_CLASSES[case.ligne]}, bien ou mal classés.",
            ),
            *([diagonale] if sigle == "vn" else []),
        ),
    )


def transposer(cases: tuple[tuple[float, ...], ...]) -> tuple[tuple[float, ...], ...]:
    return tuple(zip(*cases, strict=True))


def renverser(cases: tuple[tuple[float, ...], ...]) -> tuple[tuple[float, ...], ...]:
    """Les classes dans l'ordre inverse, sur les deux axes."""
    return tuple(ligne[::-1] for ligne in cases[::-1])


def _detailler(c: Comptes) -> str:
    lignes = (
        f"- Réel « {{classes[{i}]}} » : "
        + ", ".join(
            f"{{valeur[{i}][{j}]:prédit|prédits}} « {{classes[{j}]}} »"
            for j in range(len(c.classes))
        )
        + "."
        for i in range(len(c.classes))
    )
    return "Chaque ligne répartit une classe réelle entre les prédictions.\n\n" + "\n".join(lignes)


GRANDEURS: dict[str, Grandeur[Any]] = {
    **{sigle: _compte(sigle) for sigle in CASES},
    "case": Grandeur(
        chiffres=CaseVisee,
        forme="exact",
        calcul=lambda c: c.m.case(reel=c.reel, predit=c.predit),
        formules=lambda c: [c.t.cases[c.classes.index(c.reel), c.classes.index(c.predit)]],
        comptes=True,
        chapitre=3,
        titre="Lire une case",
        demande="Combien {individus:de} de classe réelle « {reel} » sont prédits « {predit} » ?",
        piste="La classe réelle désigne la ligne, la prédiction désigne la colonne.",
        indices=(
            "Commencez par la classe réelle : elle désigne une ligne.",
            "Suivez la ligne « {reel} » jusqu'à la colonne « {predit} ».",
        ),
        corrige="La ligne « {reel} » croise la colonne « {predit} » sur la case qui contient **{valeur}**.",
        pieges=(
            Piege(
                e.TRANSPOSEE,
                lambda c: c.m.case(reel=c.predit, predit=c.reel),
                "c'est la case symétrique, celle des {individus} de classe réelle « {predit} » prédits « {reel} ».",
            ),
            Piege(
                e.TOTAL_POUR_CASE,
                lambda c: c.m.reels[c.classes.index(c.reel)],
                "c'est le total de la ligne « {reel} », toutes prédictions réunies.",
            ),
            Piege(
                e.TOTAL_POUR_CASE,
                lambda c: c.m.predits[c.classes.index(c.predit)],
                "c'est le total de la colonne « {predit} », toutes classes réelles réunies.",
            ),
            Piege(
                e.AUTRE_CASE,
                lambda c: c.m.case(reel=c.reel, predit=c.reel),
                "c'est la case de la diagonale, celle des « {reel} » bien classés.",
            ),
            Piege(
                e.PART,
                lambda c: Rapport(c.m.case(reel=c.reel, predit=c.predit), c.total),
                "c'est une part, et l'on demande un effectif.",
                "Ne divisez pas.",
            ),
        ),
    ),
    "matrice": Grandeur(
        chiffres=Comptes,
        forme="matrice",
        calcul=lambda c: c.m.effectifs,
        comptes=True,
        chapitre=2,
        titre="Remplir la matrice",
        demande="Remplissez la **matrice de confusion**.",
        piste="Prenez une classe réelle à la fois : sa ligne doit avoir pour total l'effectif de cette classe.",
        indices=(
            "Une ligne répartit les {individus} d'une même classe réelle selon leur prédiction.",
            "Placez d'abord les succès sur la diagonale, puis complétez chaque ligne.",
            "Pour contrôler, additionnez toutes les cases : vous devez trouver {total}.",
        ),
        corrige=_detailler,
        pieges=(
            Piege(
                e.TRANSPOSEE,
                lambda c: transposer(c.m.effectifs),
                "la matrice est **transposée**, avec les prédictions en ligne.",
                "Dans ce cours, une ligne est une classe *réelle*.",
            ),
            Piege(
                e.ORDRE,
                lambda c: renverser(c.m.effectifs) if c.binaire else None,
                "les classes sont dans l'ordre inverse. C'est celui de scikit-learn, qui trie les étiquettes et met `False` avant `True`.",
                "Ici, « {classes[0]} » vient d'abord, en ligne comme en colonne.",
            ),
            Piege(
                e.AUTRE_CLASSE,
                lambda c: transposer(renverser(c.m.effectifs)) if c.binaire else None,
                "les deux cases de la diagonale sont échangées.",
                "Quels succès vont dans la ligne « {classes[0]} » ?",
            ),
            Piege(
                e.TOTAL_POUR_CASE,
                lambda c: tuple(
                    tuple(n if i == j else x for j, x in enumerate(ligne))
                    for i, (ligne, n) in enumerate(zip(c.m.effectifs, c.m.reels, strict=True))
                ),
                "la diagonale porte l'effectif entier de chaque classe, échecs compris.",
            ),
        ),
    ),
}
