"""La question à réponse rédigée d'un devoir : seul l'enseignant peut la noter."""

from dataclasses import dataclass

from ..affichage.francais import markdown
from .question import Question
from .releve import TEXTE_MAX, Releve, montrer
from .verdict import Verdict


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Libre(Question):
    amorce: str = 'reponse = """\n...\n"""'
    code: str = 'reponse = "Réponse rédigée, que note l\'enseignant."'

    consigne = "Rédigez votre réponse entre les guillemets triples."

    def montrer(self, releve: Releve) -> str:
        return montrer(releve, TEXTE_MAX).strip()

    def _juger(self, releve: Releve) -> Verdict:
        return Verdict("à lire", markdown("Cette réponse sera lue par l'enseignant."))
