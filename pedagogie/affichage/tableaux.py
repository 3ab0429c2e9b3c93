"""La matrice de confusion et celle des coûts, en tableaux et en phrases."""

from dataclasses import dataclass
from heapq import nlargest
from itertools import compress, count
from math import isnan
from typing import Any

from markupsafe import Markup

from .._entrees.refus import Refus, citer
from ..couts import MatriceCouts
from ..matrice import MatriceConfusion
from ..mesures import CASES, MARGES, MESURES
from ..proportion import Proportion
from .francais import rediger
from .rendu import Rendu, rendre

CLASSES_MONTREES = 30
_MARGES = ("aucune", "totaux", "taux", "mesures")
_SIGLES = {(case.ligne, case.colonne): sigle for sigle, case in CASES.items()}
Cle = tuple[Any, ...]  # ("case", i, j), ("ligne", i), ("colonne", j) ou ("global",)


def nommer_cases(m: MatriceConfusion) -> dict[tuple[int, int], str]:
    """Le sigle de chaque case, la classe positive étant seule contre toutes les autres."""
    if m.positive is None:
        return {}
    negatives = list(enumerate(classe != m.positive for classe in m.classes))
    return {(i, j): _SIGLES[reel, predit] for i, reel in negatives for j, predit in negatives}


def cellules(m: MatriceConfusion) -> dict[Cle, float]:
    """Chaque effectif et chaque taux du tableau, sous sa clé."""
    valeurs: dict[Cle, float] = {("global",): m.taux_de_succes}
    for i, ligne in enumerate(m.effectifs):
        valeurs |= {("case", i, j): n for j, n in enumerate(ligne)}
        valeurs["ligne", i] = Proportion(ligne[i], m.reels[i])
        valeurs["colonne", i] = Proportion(ligne[i], m.predits[i])
    return valeurs


def tableau(
    m: MatriceConfusion, marges: str = "taux", sigles: bool = True, **options: Any
) -> Markup:
    """Le tableau HTML d'une matrice ; `matrice.html` décrit les autres options."""
    if marges not in _MARGES:
        raise Refus(f"Les marges possibles sont {citer(_MARGES)}.")
    binaire = len(m.classes) == 2 and m.positive is not None
    noms = MARGES if binaire else ("rappel",) * len(m.classes) + ("precision",) * len(m.classes)
    options["cases"] = options.get("cases") or (_SIGLES if binaire else {})
    taux = list(map(Proportion, m.diagonale * 2, m.reels + m.predits))
    return rendre(
        "matrice.html", m=m, marges=marges, sigles=sigles, taux=taux, noms=noms, **options
    )


def afficher(m: MatriceConfusion, marges: str = "taux", sigles: bool = True) -> Rendu:
    """Montre la matrice avec, en marge, « aucune » chose, ses « totaux », « taux » ou « mesures ».

    Avec `sigles=False`, ni les cases ni la classe positive ne sont nommées.
    """
    if not isinstance(m, MatriceConfusion):
        raise Refus('afficher attend une matrice de confusion, comme afficher(m, "totaux").')
    if len(m.classes) > CLASSES_MONTREES:
        return Rendu(rendre("confusions.html", m=m, phrases=confusions(m)))
    return _Tableau(tableau(m, marges, sigles), m=m)


@dataclass(frozen=True, repr=False, kw_only=True)
class _Tableau(Rendu):
    """Son texte vient de pandas, qui ne se charge que si on le demande."""

    m: MatriceConfusion

    def __repr__(self) -> str:
        return self.m.tableau.to_string()


def confusions(m: MatriceConfusion) -> list[Markup]:
    """Les erreurs les plus fréquentes, à la place d'une matrice trop grande pour être lue."""
    erreurs = (
        (ligne[j], i, j)
        for i, ligne in enumerate(m.effectifs)
        for j in compress(count(), ligne)
        if j != i
    )
    pires = nlargest(15, erreurs, key=lambda erreur: erreur[0])
    annonce = "Avec {n} classes, la matrice est trop large pour être montrée."
    if pires:
        annonce += " Voici ses erreurs les plus fréquentes."
    return [rediger(annonce, n=len(m.classes)), *(phrase_case(m, i, j) for _, i, j in pires)]


def tableau_couts(couts: MatriceCouts, m: MatriceConfusion | None = None) -> Markup:
    """Le tableau HTML d'une matrice des coûts, disposé au besoin comme celui de `m`."""
    binaire = couts.classes is None and len(couts.valeurs) == 2
    if m is not None:
        couts = MatriceCouts(couts.pour(m.classes), m.classes)
    return rendre("couts.html", couts=couts, classes=couts.noms, cases=_SIGLES if binaire else {})


def phrase(m: MatriceConfusion, nom: str) -> Markup:
    """Ce que dit une mesure, avec les effectifs de cette matrice."""
    mesure, valeur = MESURES[nom], getattr(m, nom)
    if isnan(valeur):
        return rediger("Le dénominateur est nul : cette mesure n'est pas définie.")
    if not mesure.phrase:
        return rediger("C'est {sens}.", sens=mesure.sens)
    classes = m.un_contre_tous(m.positive).classes if mesure.binaire else ("", "")
    n, d = valeur.numerateur, valeur.denominateur
    return rediger(mesure.phrase, n=n, d=d, positive=str(classes[0]), negative=str(classes[1]))


def phrase_case(m: MatriceConfusion, ligne: int, colonne: int) -> Markup:
    """Ce que dit une case de la matrice."""
    return rediger(
        "{n:Aucun exemple|exemple|exemples} de classe réelle « {reel} » {verbe} « {predit} ».",
        n=(n := m.effectifs[ligne][colonne]),
        reel=str(m.classes[ligne]),
        predit=str(m.classes[colonne]),
        verbe=("n'est prédit", "est prédit", "sont prédits")[min(n, 2)],
    )
