"""La question à réponse rédigée d'un devoir : seul l'enseignant peut la noter."""

from dataclasses import dataclass

from ...affichage.francais import markdown
from ..question import Question
from ..reponses.format_json import TEXTE_MAX, ReponseJson, montrer
from ..verdict import Verdict


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Libre(Question):
    amorce: str = 'reponse = """\n...\n"""'
    code: str = 'reponse = "Réponse rédigée, que note l\'enseignant."'

    consigne = "Rédigez votre réponse entre les guillemets triples."

    def montrer(self, reponse_json: ReponseJson) -> str:
        return montrer(reponse_json, TEXTE_MAX).strip()

    def _juger(self, reponse_json: ReponseJson) -> Verdict:
        return Verdict("à lire", markdown("Cette réponse sera lue par l'enseignant."))
