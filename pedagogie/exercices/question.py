"""Ce que toutes les questions ont en commun : un énoncé, des indices, un corrigé, un verdict."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar

from markupsafe import Markup

from .._entrees.refus import NomInconnu
from ..affichage.francais import markdown, rediger
from ..affichage.rendu import Rendu, habiller, rendre
from .calculs.brouillon import Brouillon
from .enregistrement import MIME, cellule_en_cours, enregistrer
from .reponses.format_json import ReponseJson, en_json, est_vide, montrer
from .seance import SEANCE
from .verdict import Verdict

_A_FAIRE = "Remplacez `...` par votre réponse, puis exécutez de nouveau la cellule."
_EN_DEVOIR = {
    *("verifier", "indice", "solution", "id", "titre", "enonce", "donnees", "consigne", "amorce"),
    *("html", "points", "etoiles", "chapitre", "plus_loin"),
}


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

    if not TYPE_CHECKING:

        def __getattribute__(self, nom: str) -> Any:
            """Dans un devoir, une cellule ne lit de la question que ce qu'en montre l'énoncé."""
            if SEANCE.devoir and nom not in _EN_DEVOIR and not nom.startswith("_"):
                appelant = sys._getframe(1).f_globals.get("__name__", "__main__")
                if appelant == "__main__":
                    raise NomInconnu(
                        f"Un devoir se fait sans « {nom} »\u00a0: calculez la réponse."
                    )
            return object.__getattribute__(self, nom)

    @property
    def consigne_du_champ(self) -> str:
        """La consigne pour qui répond dans un champ de texte, sans Python."""
        return self.consigne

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

    def _expliquer(
        self, verdict: Verdict, reponse_json: ReponseJson, brouillon: Brouillon
    ) -> Verdict:
        """Ce que le code de l'étudiant apprend de plus sur une réponse fausse."""
        return verdict

    def juger_json(self, reponse_json: ReponseJson, cellules: Sequence[str] = ()) -> Verdict:
        """La valeur décide du verdict. Le code des `cellules`, lu sans être exécuté, l'explique."""
        return self._corriger(reponse_json, Brouillon(cellules))

    def _corriger(self, reponse_json: ReponseJson, brouillon: Brouillon) -> Verdict:
        if est_vide(reponse_json):
            return Verdict("vide", markdown(_A_FAIRE))
        verdict = self._juger(reponse_json)
        if verdict.etat != "faux":
            return verdict
        lu = self._expliquer(verdict, reponse_json, brouillon)
        return replace(verdict, html=lu.html, erreurs=lu.erreurs)

    def juger(self, *reponse: object, champ: bool = False, code: str = "") -> Verdict:
        """Le verdict, sans rien afficher ni retenir.

        `champ` : la réponse vient d'un formulaire. `code` : celui qui l'a produite, s'il est connu.
        """
        objet = _une(reponse)
        verdict = self._corriger(self.en_json(objet), Brouillon([code], objet=objet))
        if champ and verdict.etat == "vide":
            return replace(verdict, html=markdown("Tapez d'abord votre réponse."))
        return verdict

    def _juste(self, *remarques: Markup) -> Verdict:
        return Verdict(
            "juste", Markup(" ").join(filter(None, [self.rediger(self.bravo), *remarques]))
        )

    def _illisible(self, reponse_json: ReponseJson, conseil: str) -> Verdict:
        debut = rediger("Le correcteur ne sait pas lire « {lu} ».", lu=montrer(reponse_json, 80))
        return Verdict("illisible", debut + " " + Question.rediger(self, conseil))

    def verifier(self, *reponse: object) -> None:
        """Affiche le verdict, et enregistre la réponse dans la sortie de la cellule."""
        objet, shell = _une(reponse), _shell()
        reponse_json = self.en_json(objet)
        brouillon = Brouillon([cellule_en_cours(shell)], shell.user_ns if shell else {}, objet)
        verdict = self._corriger(reponse_json, brouillon)
        SEANCE.noter(self.id, verdict)
        SEANCE.reponses[self.id] = self, verdict
        if SEANCE.devoir and verdict.etat not in ("vide", "illisible"):
            _afficher(
                Rendu(rendre("exercices/recu.html", lu=self.montrer(reponse_json))),
                self,
                reponse_json,
            )
        else:
            en_panne = not SEANCE.devoir and verdict.etat != "juste"
            aide = en_panne and (brouillon.destinataire() or "ex")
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

    def enoncer(self, champ: bool = False) -> Markup:
        """L'énoncé complet. `champ` : on y répond dans un formulaire, et non dans une cellule."""
        consigne = self.consigne_du_champ if champ else self.consigne
        return rendre("exercices/question.html", q=self, devoir=SEANCE.devoir, consigne=consigne)

    @property
    def html(self) -> Markup:
        return self.enoncer()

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


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def _afficher(
    rendu: Rendu, question: Question | None = None, reponse_json: ReponseJson = None
) -> None:
    if (shell := _shell()) is None:
        print(rendu)
        return
    sortie: dict[str, object] = {"text/plain": repr(rendu), "text/html": rendu._repr_html_()}
    if question:
        sortie[MIME] = enregistrer(shell, question.id, reponse_json, question.cellule())
    shell.display_pub.publish(sortie)
