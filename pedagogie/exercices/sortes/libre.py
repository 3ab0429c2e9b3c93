"""La question à réponse rédigée d'un devoir : seul l'enseignant peut la noter."""

import re
from dataclasses import dataclass

from ...affichage.francais import markdown
from ..question import Question
from ..reponses.format_json import TEXTE_MAX, ReponseJson, montrer
from ..verdict import Verdict

# Sans `r` devant les guillemets, Python lit le début de `\frac` comme un saut de page.
_ECHAPPES = {
    "\a": r"\a",
    "\b": r"\b",
    "\f": r"\f",
    "\v": r"\v",
    "\r": r"\r",
    "\t": r"\t",
    "\n": r"\n",
}
_COMMANDE_TRONQUEE = re.compile(r"[\a\x08\f\v]|\r(?!\n)|\t(?=imes|ext|frac|heta|au\b)|\n(?=eq\b)")


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Libre(Question):
    criteres: tuple[str, ...] = ()  # ce que la réponse doit contenir ; ils se partagent les points
    corrige: str = ""
    lignes: int = 5  # la place d'y répondre, sur papier
    amorce: str = 'reponse = r"""\n...\n"""'
    code: str = 'reponse = "Réponse rédigée, que note l\'enseignant."'

    attendu = ""  # aucune réponse ne tient en une ligne
    consigne = "Rédigez votre réponse entre les guillemets triples."

    def montrer(self, reponse_json: ReponseJson) -> str:
        texte = montrer(reponse_json, TEXTE_MAX)
        return _COMMANDE_TRONQUEE.sub(lambda lu: _ECHAPPES[lu[0]], texte).strip()

    def _juger(self, reponse_json: ReponseJson) -> Verdict:
        return Verdict("à lire", markdown("Cette réponse sera lue par l'enseignant."))
