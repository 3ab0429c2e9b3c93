"""Ce que toutes les questions ont en commun : un énoncé, des indices, un corrigé, un verdict."""

import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from markupsafe import Markup

from ..affichage.francais import markdown, rediger
from ..affichage.rendu import Rendu, habiller, rendre
from .enregistrement import MIME, enregistrer
from .reponses.format_json import ReponseJson, en_json, est_vide, montrer
from .seance import SEANCE
from .verdict import Verdict

_A_FAIRE = "Remplacez `...` par votre réponse, puis exécutez de nouveau la cellule."


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Question(ABC):
    """Les textes s'écrivent en Markdown. Chaque sorte de question fournit `_juger`."""

    id: str
    titre: str = ""
    enonce: str = ""
    donnees: Markup = Markup()  # noqa: RUF009  (un tableau sous l'énoncé)
    etoiles: int = 1
    points: float = 1
    chapitre: int | None = None
    indices: tuple[str, ...] = ()
    plus_loin: bool = False  # sa notion relève de « Pour aller plus loin »
    bravo: str = ""  # ce qu'une réponse juste doit faire remarquer

    consigne: ClassVar[str] = ""

    @property
    def corrige(self) -> str:
        """La solution rédigée."""
        return ""

    @property
    def amorce(self) -> str:
        """Le code à compléter."""
        return "reponse = ..."

    @property
    def code(self) -> str:
        """Le même, résolu."""
        return ""

    @abstractmethod
    def _juger(self, reponse_json: ReponseJson) -> Verdict:
        """Le verdict d'une réponse qui n'est pas vide."""

    def rediger(self, texte: str) -> Markup:
        """Un texte de la question, en HTML."""
        return texte if isinstance(texte, Markup) else markdown(texte)

    def en_json(self, reponse: object) -> ReponseJson:
        """Ce qui est gardé de la réponse, et seul jugé."""
        return en_json(reponse)

    def montrer(self, reponse_json: ReponseJson) -> str:
        """La réponse, en une ligne."""
        return montrer(reponse_json)

    @property
    def attendu(self) -> str:
        """Ce qui est accepté, en une ligne."""
        return "voir le corrigé"

    def juger_json(self, reponse_json: ReponseJson) -> Verdict:
        return (
            Verdict("vide", markdown(_A_FAIRE))
            if est_vide(reponse_json)
            else self._juger(reponse_json)
        )

    def juger(self, *reponse: object) -> Verdict:
        """Le verdict, sans rien afficher ni retenir."""
        return self.juger_json(self.en_json(_une(reponse)))

    def _juste(self, *remarques: Markup) -> Verdict:
        return Verdict(
            "juste", Markup(" ").join(filter(None, [self.rediger(self.bravo), *remarques]))
        )

    def _illisible(self, reponse_json: ReponseJson, conseil: str) -> Verdict:
        debut = rediger("Le correcteur ne sait pas lire « {lu} ».", lu=montrer(reponse_json, 80))
        return Verdict("illisible", debut + " " + Question.rediger(self, conseil))

    def verifier(self, *reponse: object) -> None:
        """Affiche le verdict, et enregistre la réponse dans la sortie de la cellule."""
        reponse_json = self.en_json(_une(reponse))
        verdict = self.juger_json(reponse_json)
        SEANCE.noter(self.id, verdict)
        SEANCE.reponses[self.id] = self, verdict
        if SEANCE.devoir and verdict.etat not in ("vide", "illisible"):
            _afficher(
                Rendu(rendre("exercices/recu.html", lu=self.montrer(reponse_json))),
                self,
                reponse_json,
            )
        else:
            aide = not SEANCE.devoir and verdict.etat != "juste"
            html = rendre("exercices/verdict.html", verdict=verdict, aide=aide)
            _afficher(Rendu(html, repr(verdict)), self, reponse_json)

    def aide(self, niveau: int) -> Markup:
        """Les premiers indices, jusqu'à ce niveau."""
        return rendre("exercices/indices.html", q=self, niveau=min(niveau, len(self.indices)))

    def indice_suivant(self) -> Markup:
        SEANCE.indices[self.id] += 1
        return self.aide(SEANCE.indices[self.id])

    def devoiler(self, avec_code: bool = True) -> Markup:
        SEANCE.lire_la_solution(self.id)
        return rendre("exercices/solution.html", q=self, sans_code=not avec_code)

    def indice(self) -> None:
        """Affiche un indice de plus à chaque appel."""
        _aider(self.indice_suivant())

    def solution(self) -> None:
        """Affiche la solution rédigée."""
        _aider(self.devoiler())

    def cellule(self, resolue: bool = False, appel: str = "") -> str:
        """La cellule de réponse : elle se suffit, quel que soit l'ordre d'exécution."""
        corps = (self.code if resolue else self.amorce).strip()
        appel = appel or f'exercice("{self.id}")'
        saut = "\n\n\n" if corps.startswith("def ") else "\n"
        return f"ex = {appel}{saut}{corps}\nex.verifier(reponse)"

    @property
    def html(self) -> Markup:
        """L'énoncé complet."""
        return rendre("exercices/question.html", q=self, devoir=SEANCE.devoir)

    def textes(self) -> list[Markup]:
        """Tout ce qu'un étudiant peut lire de cette question."""
        return [self.html, *map(self.rediger, (*self.indices, self.corrige, self.bravo))]

    def __repr__(self) -> str:
        return repr(Rendu(self.html))

    def _repr_html_(self) -> str:
        return habiller(self.html)


def _une(reponse: tuple[object, ...]) -> object:
    """`verifier(0,897)` reçoit deux arguments : c'est une seule réponse."""
    return reponse[0] if len(reponse) == 1 else reponse


def _aider(html: Markup) -> None:
    _afficher(
        Rendu(markdown("Un devoir se fait sans indice ni solution.") if SEANCE.devoir else html)
    )


def _afficher(
    rendu: Rendu, question: Question | None = None, reponse_json: ReponseJson = None
) -> None:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is None:
        print(rendu)
        return
    sortie: dict[str, object] = {"text/plain": repr(rendu), "text/html": rendu._repr_html_()}
    if question:
        sortie[MIME] = enregistrer(
            shell, question.id, reponse_json, question.cellule(), SEANCE.numero, SEANCE.tirage
        )
    shell.display_pub.publish(sortie)
