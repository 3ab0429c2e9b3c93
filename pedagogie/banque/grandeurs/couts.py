"""Le coût des erreurs, et la matrice qui le fixe."""

from typing import Any

from ...affichage.francais import nombre
from ...couts import MatriceCouts
from ...exercices.chiffres import Comptes
from ...exercices.grandeur import Grandeur, Piege, Rapport
from .. import erreurs as e
from .comptes import renverser, transposer


def _grille(c: Comptes) -> tuple[tuple[float, ...], ...]:
    """Les coûts, dans l'ordre des classes de la question."""
    return c.tarif.pour(c.classes)


def _detail(c: Comptes) -> str:
    lignes = zip(c.m.effectifs, _grille(c), strict=True)
    termes = [(n, cout) for ligne in lignes for n, cout in zip(*ligne, strict=True) if n and cout]
    return " + ".join(f"{n} × {nombre(cout, 6)}" for n, cout in termes) or "0"


def _cout(moyen: bool) -> Grandeur:
    def par(total: float, c: Comptes) -> float:
        return Rapport(total, c.total) if moyen else total

    def une_sorte(ligne: int, nom: str) -> Piege:
        return Piege(
            e.COUT_OUBLIE,
            lambda c: (
                par(c.m.effectifs[ligne][1 - ligne] * _grille(c)[ligne][1 - ligne], c)
                if c.binaire and c.orientee
                else None
            ),
            f"vous ne faites payer que les {nom}.",
            "Il y a deux sortes d'erreurs.",
        )

    return Grandeur(
        forme="decimal" if moyen else "exact",
        calcul=lambda c: par(c.m.cout(c.tarif), c),
        formules=lambda c: [c.t.cout / c.t.total if moyen else c.t.cout],
        chapitre=6,
        titre="Coût par exemple" if moyen else "Coût pondéré",
        demande="Calculez le **coût moyen par {individu}**."
        if moyen
        else "Calculez le **coût total**.",
        piste="Superposez les deux matrices : chaque effectif se multiplie par le coût de *sa* case.",
        indices=(
            "La matrice des coûts se lit comme la matrice de confusion : le réel en ligne, le prédit en colonne.",
            "Multipliez case par case, puis additionnez"
            + (", et divisez enfin par le nombre total." if moyen else "."),
        ),
        corrige=lambda c: (
            "Chaque effectif est multiplié par le coût de sa case : "
            + (
                f"({_detail(c)}) / {{total}} donne **{{valeur}}**."
                if moyen
                else f"{_detail(c)} = **{{valeur:6}}**."
            )
        ),
        pieges=(
            Piege(
                e.COUTS_ECHANGES,
                lambda c: par(c.m.cout(MatriceCouts(transposer(_grille(c)), c.classes)), c),
                lambda c: (
                    "les coûts sont **échangés**, "
                    + (
                        "chaque faux positif payant le prix d'un faux négatif, et inversement."
                        if c.binaire
                        else "chaque erreur payant le prix de l'erreur symétrique."
                    )
                ),
            ),
            Piege(
                e.SANS_PESER,
                lambda c: par(c.echecs, c),
                "vous *comptez* les erreurs, comme si chacune coûtait 1.",
            ),
            Piege(
                e.MOYEN_OU_TOTAL,
                lambda c: c.m.cout(c.tarif) if moyen else Rapport(c.m.cout(c.tarif), c.total),
                "c'est le coût *total*." if moyen else "c'est le coût *moyen* par {individu}.",
                "Sur combien {individus:de} se répartit-il ?"
                if moyen
                else "On demande le coût de toutes les erreurs réunies.",
            ),
            une_sorte(0, "faux négatifs"),
            une_sorte(1, "faux positifs"),
            *(
                [
                    Piege(
                        e.MOYEN_OU_TOTAL,
                        lambda c: Rapport(c.m.cout(c.tarif), c.echecs),
                        "c'est le coût moyen d'une *erreur*.",
                        "Les {individus} bien classés comptent aussi dans la moyenne.",
                    )
                ]
                if moyen
                else []
            ),
        ),
    )


GRANDEURS: dict[str, Grandeur[Any]] = {
    "cout": _cout(moyen=False),
    "cout_moyen": _cout(moyen=True),
    "matrice_des_couts": Grandeur(
        chiffres=Comptes,
        forme="matrice",
        calcul=_grille,
        chapitre=6,
        titre="Écrire la matrice des coûts",
        demande="Prédire « {positive} » à tort coûte {cout_fp}. Prédire « {negative} » à tort coûte {cout_fn}. Un succès ne coûte rien. Remplissez la **matrice des coûts**.",
        piste="Quand on prédit « {positive} » à tort, quelle est la classe réelle ? Elle donne la ligne.",
        indices=(
            "La diagonale porte les succès, qui ne coûtent rien.",
            "Prédire « {positive} » à tort, c'est la colonne « {positive} » et la ligne « {negative} ».",
        ),
        corrige="Un faux positif (ligne « {negative} », colonne « {positive} ») coûte {cout_fp}. Un faux négatif (ligne « {positive} », colonne « {negative} ») coûte {cout_fn}. La diagonale est nulle.",
        pieges=(
            Piege(
                e.COUTS_ECHANGES,
                lambda c: transposer(_grille(c)),
                "les deux coûts sont **échangés**.",
            ),
            Piege(
                e.SUCCES_PAYES,
                lambda c: _grille(c)[::-1],
                "les coûts sont sur la diagonale, là où le modèle a raison.",
            ),
            Piege(
                e.SUCCES_PAYES,
                lambda c: renverser(_grille(c)[::-1]),
                "les coûts sont sur la diagonale, là où le modèle a raison.",
            ),
            Piege(
                e.SUCCES_PAYES,
                lambda c: ((1, c.cout_fn), (c.cout_fp, 1)) if c.binaire else None,
                "vous donnez un coût aux succès, qui ne coûtent rien.",
            ),
            Piege(
                e.SANS_PESER,
                lambda c: ((0, 1), (1, 0)) if c.binaire else None,
                "c'est l'évaluation uniforme, où toutes les erreurs se valent.",
            ),
        ),
    ),
}
