"""Le bilan d'un chapitre ou du cours entier, d'un jour à l'autre."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from ..._entrees.refus import Refus
from ..._entrees.ressources import CHAPITRES, NOTEBOOKS
from ...affichage.francais import markdown
from ...affichage.rendu import Rendu, rendre
from ...banque.catalogue import du_chapitre
from ..progres import Progres
from ..question import Question
from ..seance import SEANCE
from ..verdict import Erreur


@dataclass(frozen=True)
class Avancement:
    """Où l'étudiant en est d'un chapitre."""

    numero: int
    progres: Progres

    @property
    def fichier(self) -> str:
        return next(NOTEBOOKS.glob(f"{self.numero:02}_*.ipynb")).name

    def exercices(self, plus_loin: bool) -> list[Question]:
        return [q for q in du_chapitre(self.numero) if q.plus_loin == plus_loin]

    def restants(self, plus_loin: bool) -> list[Question]:
        return [q for q in self.exercices(plus_loin) if q.id not in self.progres.resolues]

    def etat(self, q: Question) -> str:
        if q.id not in self.progres.resolues:
            return "✗ à revoir" if q.id in self.progres.tentees else "à faire"
        return "✓ résolu, avec la solution" if q.id in self.progres.aidees else "✓ résolu"


def bilan(chapitre: int | str | None = None) -> Rendu:
    """Ce qui est résolu, les erreurs commises et ce qu'il faut relire.

    `bilan(5)` porte sur un chapitre, `bilan("cours")` sur tous, `bilan()` sur celui du notebook.
    """
    if SEANCE.devoir:
        return Rendu(markdown("Un devoir ne donne pas de verdict : il n'a donc pas de bilan."))
    progres, numeros = Progres(SEANCE.faits()), _numeros(chapitre)
    chapitres = [Avancement(numero, progres) for numero in numeros or CHAPITRES]
    exercices = {q.id for c in chapitres for q in du_chapitre(c.numero)}
    entrainements = {id for id in progres.tentees if "/" in id}
    return Rendu(
        rendre(
            "exercices/parcours/bilan.html",
            titres=CHAPITRES,
            chapitres=chapitres,
            en_detail=bool(numeros),
            exercices=exercices,
            progres=progres,
            reprise=_reprise(chapitres, progres),
            erreurs=_erreurs(progres, exercices if numeros else progres.tentees),
            entrainements=len(entrainements),
            reussis=len(entrainements & progres.resolues - progres.aidees),
            perdu=SEANCE.journal and SEANCE.hors_journal,
        )
    )


def _numeros(chapitre: int | str | None) -> list[int]:
    """Les chapitres à détailler ; aucun pour le cours entier."""
    if chapitre is None:
        return sorted(SEANCE.chapitres)
    if (mot := str(chapitre).strip().lower()) == "cours":
        return []
    if mot not in map(str, (0, *CHAPITRES)):
        raise Refus(
            f'bilan attend un numéro de chapitre, de 1 à {max(CHAPITRES)}, ou "cours", '
            f"et non {chapitre!r}."
        )
    return [int(mot)]


def _reprise(chapitres: list[Avancement], progres: Progres) -> Avancement | None:
    """Le premier chapitre inachevé, en partant de celui du dernier exercice tenté."""
    rangs = {q.id: rang for rang, c in enumerate(chapitres) for q in du_chapitre(c.numero)}
    dernier = next((rangs[id] for id in reversed(progres.tentees) if id in rangs), 0)
    return next((c for c in chapitres[dernier:] + chapitres[:dernier] if c.restants(False)), None)


def _erreurs(progres: Progres, questions: Collection[str]) -> list[tuple[Erreur, int]]:
    """Les erreurs faites à ces questions, et toutes celles qui restent à revoir."""
    fois: Counter[str] = Counter()
    for (id, _), n in progres.commises.items():
        fois[id] += n
    ici = {id for id, question in progres.commises if question in questions}
    retenues = [id for id, _ in fois.most_common() if id in ici or id in progres.a_revoir]
    retenues.sort(key=lambda id: id not in progres.a_revoir)
    return [(progres.erreurs[id], fois[id]) for id in retenues]
