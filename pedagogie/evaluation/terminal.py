"""Le rapport d'évaluation en texte, pour le terminal."""

from collections.abc import Sequence
from textwrap import fill, indent

import pandas as pd

from .._entrees.refus import citer
from ..affichage.francais import en_texte, nombre, typographie
from ..affichage.inoffensif import inoffensif
from ..affichage.tableaux import CLASSES_MONTREES, confusions
from ..matrice import MatriceConfusion
from ..mesures import CASES
from ..proportion import pourcent
from . import commentaire
from .resultat import Resultat


def en_terminal(e: Resultat, largeur: int = 80) -> str:
    """Le rapport entier ; seuls les tableaux peuvent dépasser `largeur`."""
    m = e.matrice

    def plier(*phrases: str, retrait: str = "") -> list[str]:
        textes = (inoffensif(typographie(phrase)) for phrase in phrases)
        return [
            indent(fill(t, largeur - len(retrait), break_on_hyphens=False), retrait) for t in textes
        ]

    matrice = _matrice(m) if len(m.classes) <= CLASSES_MONTREES else []
    if not matrice or (len(m.classes) > 5 and len(matrice[0]) > largeur):
        matrice = plier(*map(en_texte, confusions(m)))
    if m.positive is not None:
        matrice = [*plier(f"Classe positive : {citer([m.positive])}"), "", *matrice]
    lignes = list(commentaire.mesures(e))
    # La parenthèse d'un second nom élargirait toute la colonne : elle passe à la ligne.
    entete, *valeurs = _aligner(
        [("", "Valeur", "Intervalle à 95 %")]
        + [(mesure.intitule, valeur, intervalle) for mesure, valeur, intervalle, _ in lignes]
    )
    mesures = [entete]
    for valeur, (mesure, _, _, phrase) in zip(valeurs, lignes, strict=True):
        lecture = f"({mesure.autre_nom}) {phrase}" if mesure.autre_nom else phrase
        mesures += [valeur, *plier(lecture, retrait="    ")]
    sections = {
        commentaire.titre(e): plier(commentaire.presentation(e), *e.remarques),
        "Matrice de confusion": matrice,
        "Mesures": [*mesures, "", *plier(commentaire.reference(m))],
        "Mesures par classe": [],
        "Intervalles à 95 % par classe": [],
        "Coût": plier(*commentaire.cout(e)),
        "Score": plier(*commentaire.score(e)),
    }
    if commentaire.par_classe(m):
        table = m.mesures()
        sections["Mesures par classe"] = _par_classe(table) + plier(
            *getattr(table, "remarques", ())
        )
        sections["Intervalles à 95 % par classe"] = _aligner(
            [["", *commentaire.TAUX.values()], *commentaire.intervalles(m)]
        )
    return "\n\n".join(
        "\n".join([inoffensif(titre), "─" * len(titre), *corps])
        for titre, corps in sections.items()
        if corps
    )


def _matrice(m: MatriceConfusion) -> list[str]:
    cases = [list(map(nombre, ligne)) for ligne in m.effectifs]
    if len(m.classes) == 2 and m.positive is not None:
        for sigle, case in CASES.items():
            cases[case.ligne][case.colonne] = f"{sigle.upper()} = {nombre(getattr(m, sigle))}"
    lignes = zip(m.classes, cases, map(nombre, m.reels), strict=True)
    return _aligner(
        [
            ["réel \\ prédit", *m.classes, "Total"],
            *([classe, *ligne, total] for classe, ligne, total in lignes),
            ["Total", *map(nombre, (*m.predits, m.total))],
        ]
    )


def _par_classe(table: pd.DataFrame) -> list[str]:
    lignes = (
        [
            classe,
            *(pourcent(ligne[nom]) for nom in commentaire.TAUX),
            nombre(ligne["f1"]),
            nombre(ligne["effectif"]),
        ]
        for classe, ligne in table.iterrows()
    )
    return _aligner([["", *commentaire.TAUX.values(), "F1", "Effectif"], *lignes])


def _aligner(lignes: Sequence[Sequence[object]]) -> list[str]:
    """La première colonne à gauche, les autres à droite."""
    textes = [[inoffensif(str(cellule)) for cellule in ligne] for ligne in lignes]
    largeurs = [max(map(len, colonne)) for colonne in zip(*textes, strict=True)]
    return [
        "   ".join([nom.ljust(largeurs[0]), *map(str.rjust, suite, largeurs[1:])]).rstrip()
        for nom, *suite in textes
    ]
