"""Ce qu'on peut dire d'une matrice fausse qu'aucun piège n'explique."""

from collections.abc import Sequence
from itertools import product

from markupsafe import Markup

from ...affichage.francais import rediger
from ..table import Cases
from .terme import egaux


def commenter_les_cases(
    lues: Cases, justes: Cases, classes: Sequence[str], comptes: bool
) -> Markup:
    """`comptes` : les cases sont des effectifs, dont les totaux ont un sens."""
    places = [*product(range(len(justes)), repeat=2)]
    a_plat, attendues = ([cases[i][j] for i, j in places] for cases in (lues, justes))
    fausses = [(i, j) for i, j in places if not egaux(lues[i][j], justes[i][j])]
    if sorted(a_plat) == sorted(attendues) and len(fausses) == 2 and not _voisines(lues, fausses):
        return rediger("Ces deux cases sont **échangées**.")
    if lues in ([*map(list, justes[::-1])], [[*ligne[::-1]] for ligne in justes]):
        axe = "lignes" if lues[0] == [*justes[-1]] else "colonnes"
        return rediger("Les {axe} sont dans l'ordre inverse.", axe=axe)
    if not comptes:
        return Markup()
    if sorted(a_plat) == sorted(attendues) and len(fausses) > 2:
        return rediger("Ce sont les bons nombres, mais ils ne sont pas à leur place.")
    if any(x % 1 or x < 0 for x in a_plat):
        return rediger("Une case compte des exemples : ce n'est ni une part, ni un nombre négatif.")
    total = sum(attendues)
    if total != 100 and all(
        abs(x - 100 * n / total) <= 0.5 for x, n in zip(a_plat, attendues, strict=True)
    ):
        return rediger("Ce sont des pourcentages du total, et l'on demande des effectifs.")
    marges = [*map(sum, justes)], [*map(sum, zip(*justes, strict=True))]
    if sorted(a_plat) == sorted(marges[0] + marges[1]):
        return rediger("Ce sont les totaux des lignes et des colonnes, sans croiser les deux.")
    return _totaux(lues, justes, classes, fausses)


def _voisines(lues: Cases, fausses: list[tuple[int, int]]) -> bool:
    """À 1 d'écart, il suffit qu'un exemple change de case pour qu'elles semblent échangées."""
    (i, j), (k, n) = fausses
    return abs(lues[i][j] - lues[k][n]) == 1


def _totaux(
    lues: Cases, justes: Cases, classes: Sequence[str], fausses: list[tuple[int, int]]
) -> Markup:
    exces = [
        [x - n for x, n in zip(*paire, strict=True)] for paire in zip(lues, justes, strict=True)
    ]
    lignes, colonnes = [*map(sum, exces)], [*map(sum, zip(*exces, strict=True))]
    deplaces = sum(abs(x) for ligne in exces for x in ligne) / 2
    for axe, ecarts, rangs, cause in (
        ("ligne", lignes, {i for i, _ in fausses}, "la prédiction"),
        ("colonne", colonnes, {j for _, j in fausses}, "la classe réelle"),
    ):
        if not any(ecarts):
            modele = "Le total de chaque {axe} est le bon. Vous placez {n:exemple|exemples}"
            modele += " de la {axe} « {classe} »" if len(rangs) == 1 else ""
            modele += " dans la mauvaise case : relisez {cause}."
            return rediger(modele, axe=axe, n=deplaces, classe=classes[min(rangs)], cause=cause)
    phrases = [
        rediger(
            "La ligne « {classe} » compte {n:exemple|exemples} de {sens}.",
            classe=classe,
            n=abs(ecart),
            sens="trop" if ecart > 0 else "moins qu'il ne faut",
        )
        for classe, ecart in zip(classes, lignes, strict=True)
        if ecart
    ]
    for i, j in fausses:
        for axe, total in (("ligne", sum(justes[i])), ("colonne", sum(r[j] for r in justes))):
            if lues[i][j] == total >= 10:
                modele = "{total} est le total de la {axe} « {classe} », et non une de ses cases."
                classe = classes[i if axe == "ligne" else j]
                phrases.insert(0, rediger(modele, total=total, axe=axe, classe=classe))
    return Markup(" ").join(phrases[:3])
