"""Un devoir, du côté de l'étudiant : son numéro, ses questions, son récapitulatif."""

import re
import sys
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ..._entrees.refus import Refus
from ...affichage.francais import markdown, typographie
from ...affichage.rendu import Rendu, habiller, rendre
from ...banque.problemes import tirer_la_partie
from ...banque.problemes.hasard import Hasard
from ...banque.problemes.probleme import Partie, Probleme
from ...banque.sur_mesure import lire_les_points, question
from ...banque.sur_mesure.tirees import tirer_des_chiffres
from ..chiffres import Situation
from ..enregistrement import cellule_en_cours
from ..question import Question
from ..seance import SEANCE

Recette = Callable[[str], Partie]  # d'un numéro d'étudiant à sa question
CLASSES_MAX = 6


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


class Devoir:
    """Le devoir d'un étudiant. Dès lors, `verifier` enregistre les réponses sans les juger."""

    def __init__(self, numero: str | int = "", *, graine: str, table: int) -> None:
        SEANCE.devoir = True
        if (lu := lire_numero(numero)) is None:
            conseil = (
                'Écrivez votre numéro d\'étudiant entre les guillemets, comme numero="21001234" '
                "(des chiffres, des lettres sans accent), puis exécutez de nouveau cette cellule."
            )
            raise Refus(typographie(conseil))
        if SEANCE.numero and cle_du_numero(SEANCE.numero) != cle_du_numero(lu):
            # Les énoncés et les réponses de l'autre numéro portaient sur d'autres chiffres.
            SEANCE.posees.clear()
            SEANCE.reponses.clear()
            saisis = [*SEANCE.anciens, SEANCE.numero]
            SEANCE.anciens = [n for n in saisis if cle_du_numero(n) != cle_du_numero(lu)]
        self.anciens = SEANCE.anciens
        self.numero, self.graine, self.table = lu, str(graine), table
        self.recettes: dict[str, Recette] = {}
        SEANCE.numero, SEANCE.tirage = lu, (self.graine, table)

    def exercice(self, id: str, *, points: float | None = None) -> Question:
        """La question, avec les chiffres de cet étudiant."""
        deja_posee = SEANCE.posees.get(id)
        if points is None and deja_posee:
            points = deja_posee.points
        q = self.poser(id, partial(self._tirer, id), points)
        if not deja_posee:
            self._rattraper_l_enonce(q)
        return q

    def situation(
        self,
        id: str,
        *,
        classes: Sequence[str],
        recit: str = "",
        individus: Sequence[str] = ("exemple", "exemples"),
    ) -> "SituationTiree":
        """Une situation de l'enseignant, dont chaque étudiant reçoit ses propres chiffres."""
        if not _des_mots(classes, 2, CLASSES_MAX) or len(set(classes)) < len(classes):
            raise Refus(
                f"classes attend de 2 à {CLASSES_MAX} noms différents, la classe positive d'abord, "
                'comme classes=["contaminé", "sain"].'
            )
        if not _des_mots(individus, 2, 2):
            raise Refus('individus attend un nom masculin et son pluriel, comme ["lot", "lots"].')
        return SituationTiree(self, str(id), tuple(classes), Situation(recit, *individus))

    def poser(self, id: str, recette: Recette, points: float | None) -> Question:
        """La question de cet étudiant. Elle porte son numéro : un énoncé périmé se reconnaît."""
        q = recette(self.numero).autonome
        self.recettes[id] = recette
        SEANCE.posees[id] = q = replace(
            q,
            points=q.points if points is None else lire_les_points(points),
            enonce=rendre("banque/destinataire.html", devoir=self, q=q),
        )
        return q

    def _tirer(self, id: str, numero: str) -> Partie:
        cle = cle_du_numero(numero)
        return tirer_la_partie(id, graine=self.graine, numero=cle, version=self.table)

    def _rattraper_l_enonce(self, q: Question) -> None:
        """Qui répond sans avoir exécuté l'énoncé a peut-être lu celui d'un autre numéro."""
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        if shell and ".verifier(" in cellule_en_cours(shell):
            rappel = rendre("banque/enonce_rattrape.html", devoir=self, q=q)
            sys.modules["IPython"].display.display(Rendu(rappel))

    def recapitulatif(self) -> Rendu:
        """Le numéro, et les réponses qui manquent parmi les questions déjà exécutées."""
        lignes = {id: (q, "vide") for id, q in SEANCE.posees.items()}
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


@dataclass(frozen=True)
class SituationTiree:
    """Toutes ses questions portent sur les mêmes chiffres, que fixent son `id` et le numéro."""

    devoir: Devoir
    id: str
    classes: tuple[str, ...]
    mots: Situation

    def question(self, nom: str, couts: Any = None, *, id: str = "", **options: Any) -> Question:
        """Comme `question`, sans la matrice ni les scores."""
        if not id:
            raise Refus('Nommez cette question, comme id="q1" : la notation la retrouve ainsi.')

        def recette(numero: str) -> Partie:
            hasard = Hasard(self.devoir.graine, cle_du_numero(numero), self.id)
            chiffres = tirer_des_chiffres(hasard, self.classes, self.mots)
            q = question(nom, chiffres, couts, id=id, **options)
            return Partie(q, Probleme(self.id, "", markdown(self.mots.recit), [q]))

        return self.devoir.poser(str(id), recette, None)


def _des_mots(mots: object, au_moins: int, au_plus: int) -> bool:
    return (
        isinstance(mots, list | tuple)
        and au_moins <= len(mots) <= au_plus
        and all(isinstance(mot, str) and mot.strip() for mot in mots)
    )
