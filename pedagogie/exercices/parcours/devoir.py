"""Un devoir, du côté de l'étudiant : son numéro, ses questions, son récapitulatif."""

import re
import unicodedata
from copy import copy
from numbers import Real

from ..._entrees.refus import Refus
from ...affichage.francais import typographie
from ...affichage.rendu import Rendu, habiller, rendre
from ...banque.tirages import tirer
from ..question import Question
from ..seance import SEANCE


def lire_numero(saisie: object) -> str | None:
    """Un numéro d'étudiant sans ses espaces ; `None` si ce n'en est pas un.

    >>> lire_numero(" 0021 345 "), lire_numero(21345), lire_numero("...")
    ('0021345', '21345', None)
    """
    if isinstance(saisie, bool) or not isinstance(saisie, str | int):
        return None
    numero = "".join(unicodedata.normalize("NFKC", str(saisie)).split())
    return numero if re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,39}", numero) else None


def cle_du_numero(numero: str) -> str:
    """Ce qui choisit les chiffres : ni les zéros de tête, ni la casse, ni la ponctuation."""
    return re.sub(r"[._-]", "", numero).upper().lstrip("0") or "0"


def tirer_pour(numero: str, id: str, graine: str, table: int) -> Question:
    return tirer(id, graine=graine, numero=cle_du_numero(numero), version=table)


class Devoir:
    """Le devoir d'un étudiant. Dès lors, `verifier` enregistre les réponses sans les juger."""

    ancien: str | None = None  # le numéro que celui-ci vient de remplacer

    def __init__(self, numero: str | int = "", *, graine: str, table: int) -> None:
        SEANCE.devoir = True
        if (lu := lire_numero(numero)) is None:
            conseil = (
                'Écrivez votre numéro d\'étudiant entre les guillemets, comme numero="21001234" '
                "(des chiffres, des lettres sans accent), puis exécutez de nouveau cette cellule."
            )
            raise Refus(typographie(conseil))
        if SEANCE.numero and cle_du_numero(SEANCE.numero) != cle_du_numero(lu):
            # Les réponses données sous l'autre numéro portaient sur d'autres chiffres.
            SEANCE.reponses.clear()
            self.ancien = SEANCE.numero
        self.numero, self.graine, self.table = lu, str(graine), table
        self.questions: dict[str, Question] = {}
        SEANCE.numero, SEANCE.tirage = lu, (self.graine, table)

    def exercice(self, id: str, *, points: float | None = None) -> Question:
        """La question, avec les chiffres de cet étudiant."""
        if id not in self.questions:
            self.questions[id] = copy(tirer_pour(self.numero, id, self.graine, self.table))
        if points is not None:
            if not isinstance(points, Real) or not 0 <= float(points) < 1000:
                raise Refus(f"points attend un nombre positif, et non {points!r}.")
            vars(self.questions[id]).update(points=points)
        return self.questions[id]

    def recapitulatif(self) -> Rendu:
        """Le numéro, et les réponses qui manquent parmi les questions déjà exécutées."""
        lignes = {id: (q, "vide") for id, q in self.questions.items()}
        lignes |= {id: (q, verdict.etat) for id, (q, verdict) in SEANCE.reponses.items()}
        manques = [(q, etat) for q, etat in lignes.values() if etat in ("vide", "illisible")]
        return Rendu(
            rendre(
                "exercices/parcours/recapitulatif.html",
                devoir=self,
                total=len(lignes),
                manques=manques,
            )
        )

    def __repr__(self) -> str:
        return f"Devoir du numéro {self.numero}"

    def _repr_html_(self) -> str:
        return habiller(rendre("exercices/parcours/numero.html", devoir=self))
