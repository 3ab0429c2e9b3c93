"""Les questions à choix : chaque option, juste ou fausse, a son explication."""

import re
from dataclasses import dataclass
from string import ascii_lowercase

from markupsafe import Markup

from ..._entrees.graphies import cle
from ...affichage.francais import en_texte, markdown
from ..question import Question
from ..reponses.format_json import ReponseJson, elements
from ..verdict import Erreur, Verdict


@dataclass(frozen=True)
class Option:
    texte: str
    explication: str
    juste: bool = False
    erreur: Erreur | None = None


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Choix(Question):
    """Une seule option est juste ; son explication sert de corrigé."""

    options: tuple[Option, ...]

    consigne = 'Répondez par une lettre entre guillemets, comme `"a"`.'
    consigne_du_champ = "Répondez par une lettre."

    @property
    def corrige(self) -> str:
        return self.lettres[self.attendu].explication

    @property
    def code(self) -> str:
        return f'reponse = "{self.attendu}"'

    @property
    def lettres(self) -> dict[str, Option]:
        return dict(zip(ascii_lowercase, self.options, strict=False))

    @property
    def attendu(self) -> str:
        (lettre,) = (lettre for lettre, option in self.lettres.items() if option.juste)
        return lettre

    def textes(self) -> list[Markup]:
        return [*super().textes(), *(markdown(option.explication) for option in self.options)]

    def _juger(self, reponse_json: ReponseJson) -> Verdict:
        seul = suite[0] if len(suite := elements(reponse_json) or []) == 1 else reponse_json
        mot = cle(seul) if isinstance(seul, str | bool) else ""
        par_texte = {
            _sans_article(debut + cle(en_texte(markdown(option.texte)))): option
            for lettre, option in self.lettres.items()
            for debut in ("", f"{lettre}. ", f"{lettre}) ")
        }
        lettre = re.sub(r"^(la )?(r[ée]ponse )?|[\s().\"'«»]", "", mot)
        option = self.lettres.get(lettre) or par_texte.get(_sans_article(mot))
        if option is None:
            return self._illisible(
                reponse_json, f"Il attend une seule lettre, de « a » à « {[*self.lettres][-1]} »."
            )
        erreurs = (option.erreur,) if option.erreur else ()
        return Verdict("juste" if option.juste else "faux", markdown(option.explication), erreurs)


def _sans_article(texte: str) -> str:
    """« faux positif » désigne l'option « Un faux positif. »"""
    return re.sub(r"^(une?|l[ae]) |\.$", "", texte)
