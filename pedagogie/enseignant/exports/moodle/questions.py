"""Un tirage en une question de Moodle : simple, ou à réponses intégrées (*cloze*)."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import gcd, isnan, lcm

from markupsafe import Markup

from ....affichage.rendu import rendre
from ....banque.problemes.probleme import Partie
from ....exercices.question import Question
from ....exercices.sortes.calcul import Calcul
from ....exercices.sortes.choix import Choix
from ....exercices.sortes.fonction import Fonction
from ....exercices.sortes.grille import Remplissage
from ..texte import lire_html
from .reponses import Champ, champ_de_la_case, champ_du_choix, champ_du_nombre

_SIGLES = {"numerical": "NM", "shortanswer": "SA", "multichoice": "MCV"}
_STYLES = {
    "table": "border-collapse:collapse;margin:.7em 0",
    "caption": "caption-side:top;text-align:left;color:inherit",
    "th": "padding:.3em .8em;text-align:center",
    "td": "padding:.3em .8em;text-align:center;border:1px solid #888",
    "td.pg-coin": "",
}
_CONSIGNES = {
    "part": "Tapez un nombre à deux décimales au moins, comme 0,375, ou un pourcentage sans le "
    "signe %, comme 37,5. Moodle ne calcule pas les fractions.",
    "decimal": "Tapez un nombre à deux décimales au moins, sans unité ni calcul.",
    "exact": "Tapez le nombre exact, sans unité ni calcul.",
    "indefini": "Tapez la valeur ou, si elle n'existe pas, « non défini ».",
}


@dataclass(frozen=True)
class QuestionDeMoodle:
    sorte: str
    enonce: str
    corrige: str
    champ: Champ | None = None  # celui d'une question simple


def se_note_seule(q: Question) -> bool:
    return isinstance(q, Calcul | Remplissage | Choix)


def convertir(parties: Sequence[Partie], points: Sequence[float]) -> QuestionDeMoodle:
    """Plusieurs parties se notent toutes seules, et ne font qu'une question."""
    questions, probleme = [partie.question for partie in parties], parties[0].probleme
    situation = _sobre(probleme.situation) if probleme else ""
    enonces = [_enonce(q) for q in questions]
    corriges = [_sobre(q.rediger(q.corrige)) for q in questions]
    if not se_note_seule(questions[0]):
        return QuestionDeMoodle("essay", situation + enonces[0], corriges[0])
    champs = [_champs(q) for q in questions]
    if len(champs) == len(champs[0]) == 1:
        (champ,) = champs[0]
        return QuestionDeMoodle(champ.sorte, situation + enonces[0], corriges[0], champ)
    poids = _entiers([Fraction(str(p)) / len(c) for p, c in zip(points, champs, strict=True)])
    blocs = [
        (q, Markup(_sans_accolades(enonce)), [Markup(_trou(champ, n)) for champ in siens])
        for q, enonce, siens, n in zip(questions, enonces, champs, poids, strict=True)
    ]
    enonce = rendre(
        "enseignant/exports/moodle/integrees.html",
        situation=Markup(_sans_accolades(situation)),
        blocs=blocs,
        styles=_STYLES,
        neutre=lambda texte: Markup(_sans_accolades(Markup.escape(texte))),
    )
    corrige = rendre("enseignant/exports/moodle/corriges.html", corriges=[*map(Markup, corriges)])
    return QuestionDeMoodle("cloze", str(enonce), str(corrige))


def _champs(q: Question) -> list[Champ]:
    if isinstance(q, Remplissage):
        rangs = range(len(q.valeur))
        return [champ_de_la_case(q.table, i, j) for i in rangs for j in rangs]
    if isinstance(q, Calcul):
        return [champ_du_nombre(q.table)]
    assert isinstance(q, Choix)
    return [champ_du_choix(q)]


def _enonce(q: Question) -> str:
    consigne = ""
    if isinstance(q, Calcul):
        consigne = _CONSIGNES["indefini" if isnan(q.valeur) else q.grandeur.forme]
    debut = q.amorce.partition("    return")[0] if isinstance(q, Fonction) else ""
    return _sobre(
        rendre("enseignant/exports/moodle/enonce.html", q=q, consigne=consigne, debut=debut)
    )


def _sobre(html: str) -> str:
    """Moodle n'a pas notre feuille de style : chaque tableau porte le sien."""
    if "<table" not in html and "hidden" not in html:
        return str(html)
    page = lire_html(html)
    for cache in page.select("[hidden]"):
        cache.decompose()
    for cadre in page.select(".pg-defile"):
        cadre.attrs = {"style": "overflow-x:auto"}
    for selecteur, style in _STYLES.items():
        for element in page.select(selecteur):
            element["style"] = style
    for element in page.select("table, table *"):
        del element["class"]
    return str(page)


def _entiers(poids: Sequence[Fraction]) -> list[int]:
    """Le poids d'une réponse intégrée est un entier : seuls comptent leurs rapports.

    >>> _entiers([Fraction(1, 2), Fraction(3, 2), Fraction(1)])
    [1, 3, 2]
    """
    multiple = lcm(*(x.denominator for x in poids))
    entiers = [int(x * multiple) for x in poids]
    return [n // (gcd(*entiers) or 1) for n in entiers] if any(entiers) else [1] * len(entiers)


def _sans_accolades(html: str) -> str:
    """Aucun texte ne doit passer pour une réponse intégrée."""
    return str(html).replace("{", "&#123;").replace("}", "&#125;")


def _trou(champ: Champ, poids: int) -> str:
    reponses = []
    for reponse in champ.reponses:
        valeur = _dans_un_trou(reponse.valeur)
        if champ.sorte == "numerical" and valeur != "*":
            valeur += f":{reponse.tolerance}"
        commentaire = f"#{_dans_un_trou(reponse.commentaire)}" if reponse.commentaire else ""
        reponses.append(f"{'=' if reponse.juste else '%0%'}{valeur}{commentaire}")
    return f"{{{poids}:{_SIGLES[champ.sorte]}:{'~'.join(reponses)}}}"


def _dans_un_trou(html: str) -> str:
    r"""Moodle y décode une fois les entités, et y réserve `}`, `~`, `#` et `\`."""
    neutre = _sans_accolades(html).replace("~", "&#126;").replace("\\", "&#92;")
    return neutre.replace("&", "&amp;").replace("#", r"\#")
