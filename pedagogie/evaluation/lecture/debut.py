"""Le début d'un CSV : son en-tête, ses premières lignes, et ce qu'y ajoutent Orange et R."""

import re
from itertools import islice
from typing import NamedTuple

from ..._entrees.refus import Refus
from ..._entrees.texte import SEPARATEURS, Entete, Ligne, decouper, trouver_l_entete
from .colonnes import APERCU, DEUX_FICHIERS, Apercu, reconnaitre
from .demande import Demande

_TYPES_ORANGE = {"continuous", "discrete", "string", "d"}
_ROLES_ORANGE = {"class", "meta", "weight", "ignore"}


class Debut(NamedTuple):
    entete: Entete
    types: list[Ligne]  # les deux lignes où Orange écrit le type, puis le rôle, de chaque colonne
    apercu: Apercu
    sans_premier_nom: bool  # `write.table` écrit le nom des lignes, mais pas celui de leur colonne


def lire_le_debut(texte: bytes, demande: Demande) -> Debut:
    """L'en-tête est la première ligne où se lisent les noms de deux rôles."""
    lignes = texte[:1_000_000].decode(errors="ignore").split("\n")
    separateurs = " " if re.match(r'"[^"]*" "', lignes[0]) else SEPARATEURS  # encore write.table
    entete = trouver_l_entete(lignes, lambda noms: reconnaitre(noms, demande), separateurs)
    if entete is None:
        raise Refus("Il n'y a aucun exemple à évaluer : le fichier est vide.")
    if len(entete.noms) < 2:
        raise Refus(
            f"La ligne {entete.numero} n'a qu'une colonne. Il en faut deux, séparées par une "
            f"virgule, un point-virgule ou une tabulation. {DEUX_FICHIERS}"
        )
    # La dernière ligne du premier mégaoctet peut être tronquée.
    entieres = lignes[entete.numero : -1 if len(texte) > 1_000_000 else None]
    suite = list(islice(decouper(entieres, entete.separateur, entete.numero + 1), APERCU))
    if sans_premier_nom := _a_des_noms_de_lignes(entete, suite, lignes):
        entete = entete._replace(noms=["", *entete.noms])
    types = _types_d_orange(suite)
    exemples = [ligne.cellules for ligne in suite[len(types) :]]

    def colonne(rang: int) -> list[str]:
        return [cellules[rang] if rang < len(cellules) else "" for cellules in exemples]

    roles = types[1].cellules[: len(entete.noms)] if types else []
    return Debut(entete, types, Apercu(entete.noms, colonne, roles), sans_premier_nom)


def _a_des_noms_de_lignes(entete: Entete, suite: list[Ligne], lignes: list[str]) -> bool:
    """Chaque ligne a une cellule de plus que l'en-tête, et la première ne se répète pas."""
    if {len(ligne.cellules) for ligne in suite} != {len(entete.noms) + 1} or not entete.noms[0]:
        return False
    # Entre des virgules, la cellule de trop peut être une décimale : il faut les guillemets.
    de_r = entete.separateur != "," or all(lignes[n - 1].startswith('"') for n, _ in suite)
    distinctes = len({ligne.cellules[0] for ligne in suite}) == len(suite)
    return de_r and distinctes and entete.numero == 1 and all(c[-1] for _, c in suite)


def _types_d_orange(suite: list[Ligne]) -> list[Ligne]:
    if len(suite) < 2:
        return []
    declares = any(" " in t or t in _TYPES_ORANGE for t in suite[0].cellules)
    roles = {mot for mot in " ".join(suite[1].cellules).split() if "=" not in mot}
    connus = roles & {"class", "meta"} and roles <= _ROLES_ORANGE
    return suite[:2] if declares and connus else []
