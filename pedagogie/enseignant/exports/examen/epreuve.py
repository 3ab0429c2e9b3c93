"""Choisir les questions d'un examen, et les chiffres de chacune de ses variantes."""

from collections import Counter
from dataclasses import replace
from hashlib import sha256

from markupsafe import Markup

from ....affichage.rendu import rendre
from ....banque.tirages import MODELES, table, tirage
from ....exercices.sortes.calcul import Calcul, Chiffree
from ....exercices.sortes.grille import Remplissage
from ..texte import lire_html

VARIANTES = "ABCDEF"
POINTS = 20  # le total visé ; une question vaut ses étoiles


def composer(chapitres: list[int], graine: str) -> dict[str, list[Chiffree]]:
    """Les questions de chaque variante : celles d'un devoir, puis d'autres jusqu'à 20 points."""
    series = {
        m.id: serie
        for m in MODELES.values()
        if m.chapitre in chapitres and (serie := _serie(m.id, graine))
    }
    retenus = [MODELES[id] for id in series if MODELES[id].au_devoir]
    autres = [MODELES[id] for id in series if not MODELES[id].au_devoir]
    possibles = Counter(MODELES[id].chapitre for id in series)
    while autres := [m for m in autres if sum(r.etoiles for r in (m, *retenus)) <= POINTS]:
        vues = {m.grandeur for m in retenus}
        poses = Counter(m.chapitre for m in retenus)
        parts = {numero: poses[numero] / n for numero, n in possibles.items()}
        # L'essentiel d'abord ; puis une grandeur neuve, prise dans le chapitre le moins couvert.
        autres.sort(
            key=lambda m: (
                m.plus_loin,
                m.grandeur in vues,
                parts[m.chapitre],
                _hasard(graine, m.id),
            )
        )
        retenus.append(autres.pop(0))
    return {
        lettre: [_sur_papier(serie[rang]) for id, serie in series.items() if MODELES[id] in retenus]
        for rang, lettre in enumerate(VARIANTES)
    }


def _hasard(*cles: object) -> bytes:
    """Un rang de tri, le même sur toute machine et dans toute version de Python."""
    return sha256(repr(cles).encode()).digest()


def _serie(id: str, graine: str) -> list[Chiffree]:
    """Un tirage par variante, tous de même taille et de réponses distinctes ; sinon, rien."""
    par_taille: dict[int, list[Chiffree]] = {}
    for rang in sorted(range(len(table()[id])), key=lambda rang: _hasard(graine, id, rang)):
        q = tirage(id, rang)
        if not isinstance(q, Calcul | Remplissage):
            break
        serie = par_taille.setdefault(len(getattr(q.chiffres, "classes", ())), [])
        if not any(_se_recopie(q, autre) or _se_recopie(autre, q) for autre in serie):
            serie.append(q)
        if len(serie) == len(VARIANTES):
            return serie
    return []


def _se_recopie(voisin: Chiffree, q: Chiffree) -> bool:
    """La réponse du voisin, exacte, arrondie ou tronquée, serait-elle acceptée ?"""
    x = voisin.valeur
    copies = [x] if isinstance(q, Remplissage) else [x, round(x, 2), 100 * x // 1 / 100]
    return any(q.juger(copie).etat == "juste" for copie in copies)


def _sur_papier(q: Chiffree) -> Chiffree:
    """Une matrice des coûts, avec ses sigles, répondrait à d'autres questions : on la raconte."""
    donnees = q.donnees
    if "cout_fp" in vars(q.chiffres) and (matrice := lire_html(donnees).select_one(".pg-defile")):
        donnees = rendre(
            "enseignant/exports/examen/couts.html", matrice=Markup(matrice), c=q.chiffres
        )
    return replace(q, donnees=donnees, points=q.etoiles)
