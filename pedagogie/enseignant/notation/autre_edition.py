"""Reconnaître, à ses énoncés, une copie faite sur une autre édition du sujet.

Retirer une question ou changer ses points après coup est permis. Une copie n'est donc retenue que
si elle porte une retouche qui manque au sujet : ce n'est pas lui qui a été distribué.
"""

import ast
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..._entrees.refus import citer
from ...affichage.francais import accorder, nombre
from ...banque.problemes import points_par_defaut
from ...exercices.reponses.dependances import arbre_syntaxique
from .bulletin import Bulletin, Ecart
from .copie import Copie

_REGLAGES = "points", "etoiles", "lignes"  # des nombres qui ne changent pas la réponse


class _Enonce(NamedTuple):
    id: str
    points: float | None
    de_la_banque: bool
    chiffres: Counter[float]  # les autres nombres de sa cellule


@lru_cache(maxsize=1024)
def _enonces(source: str) -> list[_Enonce]:
    """Les questions que pose une cellule, avec un identifiant ou des points."""
    arbre = arbre_syntaxique(source) if "points" in source or "question(" in source else None
    noeuds = [*ast.walk(arbre)] if arbre else []
    reglages = {n.value for n in noeuds if isinstance(n, ast.keyword) and n.arg in _REGLAGES}
    constantes = (n.value for n in noeuds if isinstance(n, ast.Constant) and n not in reglages)
    chiffres = Counter(float(x) for x in constantes if isinstance(x, int | float) and x < 1e300)
    enonces = []
    for noeud in noeuds:
        match noeud:
            case ast.Call(
                ast.Name("question" as appel)
                | ast.Attribute(attr="question" | "exercice" as appel),
                [ast.Constant(str(sorte)), *_],
                nommes,
            ):
                lus = {k.arg: k.value.value for k in nommes if isinstance(k.value, ast.Constant)}
                if "id" in lus or "points" in lus:
                    lu = lus.get("points")
                    points = lu if isinstance(lu, int | float) and lu < 1000 else None
                    id = str(lus.get("id", sorte))
                    enonces.append(_Enonce(id, points, appel == "exercice", chiffres))
    return enonces


def ecarts(copie: Copie) -> Iterator[Ecart]:
    """Ce qui distingue ses énoncés de ceux du sujet."""
    reperes, postes = copie.reperes, copie.sujet.postes
    for cellule in (c for c in copie.cellules if c.empreinte not in reperes.empreintes):
        for id, points, de_la_banque, chiffres in _enonces(cellule.source):
            if id not in postes:
                # `pedagogie devoir` signe ses énoncés : s'il en manque un au sujet, on l'a retiré.
                retiree = de_la_banque and (cellule.id == f"enonce-{id}" or not copie.a_ses_ids)
                yield Ecart(id, "manque au sujet", points, not retiree)
                continue
            du_sujet = (e for c in reperes.cellules for e in _enonces(c.source) if e.id == id)
            if not de_la_banque and any(e.chiffres - chiffres for e in du_sujet):
                yield Ecart(id, "a d'autres chiffres que dans le sujet", None, True)
            elif points is not None and points != (attendus := postes[id].question.points):
                constat = (
                    f"vaut {nombre(points)} dans la copie, et {nombre(attendus)} dans le sujet"
                )
                d_origine = de_la_banque and postes[id].tiree and attendus == points_par_defaut(id)
                yield Ecart(id, constat, points, d_origine)


def retenir(bulletins: list[Bulletin], deja_notes: dict[str, list[float]]) -> list[str]:
    """Met ces copies à vérifier, et rend ce qu'il faut dire du lot.

    `deja_notes` donne les points qu'a eus chaque question : ils prouvent une retouche après coup.
    """
    retenues, retouchees = 0, dict[str, None]()
    for b in bulletins:
        constats = []
        for id, constat, points, retient in dict.fromkeys(b.ecarts):
            anciens = deja_notes.get(id, [])
            if retient and not (points in anciens or (anciens and id not in b.bareme)):
                constats.append(f"{citer([id])} {constat}")
            else:
                retouchees[id] = None
        if constats:
            retenues += 1
            b.doutes.append(f"Autre édition du sujet : {' ; '.join(constats)}.")
    avis = []
    if retenues:
        avis.append(
            f"{accorder(retenues, 'copie vient', 'copies viennent')} d'une autre édition : donnez "
            "à --sujet le fichier distribué. Vous pourrez le retoucher après une première notation."
        )
    if retouchees:
        avis.append(f"Le sujet a changé depuis les copies pour {citer(retouchees)} : il fait foi.")
    return avis
