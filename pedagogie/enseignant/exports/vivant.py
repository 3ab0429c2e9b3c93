"""Un widget sans noyau : Python dessine d'avance tous ses états, que la page n'a qu'à montrer."""

import gzip
import json
from base64 import b64encode
from functools import cache

from markupsafe import Markup

from ..._entrees.refus import Refus
from ..._entrees.ressources import PAQUET
from ...affichage.francais import en_texte
from ...affichage.rendu import rendre
from ...widgets.etat import Etat, explorer
from .moteurs import statique


def script(*suites: str) -> Markup:
    """La coque même des notebooks, et la table qui y remplace le noyau."""
    coque = (PAQUET / "widgets" / "coque.js").read_text(encoding="utf-8")
    return Markup("\n".join([coque, *map(statique, ("vivant.js", *suites))]))


def compresser(donnees: object) -> str:
    """Du JSON en gzip, puis en base 64 : il tient dans un attribut, et la page sait le lire."""
    brut = json.dumps(donnees, ensure_ascii=False, separators=(",", ":")).encode()
    return b64encode(gzip.compress(brut, compresslevel=6, mtime=0)).decode()


@cache
def vivant(etat: Etat) -> Markup:
    """Le widget dans son premier état, et tous les autres, compressés."""
    try:
        etats, transitions = explorer(etat.alleger())
    except Refus:
        return etat.apercu() + rendre("enseignant/exports/sortie.html")
    vues = [str(e.html()) for e in etats]
    lignes: dict[str, int] = {}  # deux états partagent presque toutes leurs lignes
    numeros = [[lignes.setdefault(x, len(lignes)) for x in vue.split("\n")] for vue in vues]
    # Une diapositive réserve d'emblée la place des vues les plus bavardes.
    longues = sorted(range(len(vues)), key=lambda rang: -len(en_texte(vues[rang])))[:6]
    table = {"lignes": [*lignes], "vues": numeros, "transitions": transitions, "longues": longues}
    return rendre("enseignant/exports/vivant.html", vue=Markup(vues[0]), archive=compresser(table))
