"""Une variante mise en page : les textes du sujet, ses questions, et le détail de leurs points."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import ceil
from typing import Any

from markupsafe import Markup

from ....affichage.francais import accorder, markdown, rediger
from ....affichage.tableaux import tableau
from ....banque.problemes.probleme import Partie
from ....cours.carnet import texte
from ....exercices.chiffres import Comptes
from ....exercices.question import Question
from ....exercices.sortes.calcul import Calcul
from ....exercices.sortes.fonction import Fonction
from ....exercices.sortes.grille import Remplissage
from ....exercices.sortes.libre import Libre
from ...devoir.plan import repartir
from ...devoir.redaction import MODES_D_EMPLOI
from ...devoir.sujet import Sujet
from ..supports import adapter, convient
from ..texte import en_html


@dataclass(frozen=True)
class Item:
    """Une question numérotée, et la situation à lire avant elle."""

    numero: int
    question: Question
    situation: Markup
    enchainee: bool  # elle peut reprendre le résultat d'une question précédente

    @property
    def etapes(self) -> list[tuple[Markup, float]]:
        """Ce qui rapporte chaque fraction des points."""
        q = self.question
        if isinstance(q, Remplissage):
            ligne = "La ligne « {classe} » ; la moitié si une seule de ses cases est fausse."
            textes = [rediger(ligne, classe=classe) for classe in q.table.classes]
        elif isinstance(q, Libre) and q.criteres:
            textes = [markdown(critere) for critere in q.criteres]
        elif isinstance(q, Calcul) and (q.grandeur.arrondie or q.etoiles > 1):
            textes = [Markup("Le calcul est posé, avec les bons termes."), Markup("Il est juste.")]
        else:
            return []
        pas = 0.25 if q.points >= len(textes) / 4 else q.points / len(textes)
        return list(zip(textes, repartir(q.points, [1] * len(textes), pas), strict=True))

    @property
    def minutes(self) -> int:
        """Une estimation, lecture de la situation comprise."""
        q = self.question
        if isinstance(q, Libre | Fonction):
            reponse = 6
        else:
            reponse = 1 + 2 * q.etoiles + (len(q.valeur) - 1 if isinstance(q, Remplissage) else 0)
        return reponse + (3 if self.situation else 0)


@dataclass(frozen=True)
class Rubrique:
    """Un texte du sujet, et les questions qui le suivent."""

    texte: Markup
    items: list[Item] = field(default_factory=list)

    @property
    def points(self) -> float:
        return sum(item.question.points for item in self.items)


@dataclass(frozen=True)
class Epreuve:
    rubriques: list[Rubrique]

    @property
    def items(self) -> list[Item]:
        return [item for rubrique in self.rubriques for item in rubrique.items]

    @property
    def total(self) -> float:
        return sum(rubrique.points for rubrique in self.rubriques)

    @property
    def duree(self) -> str:
        """Arrondie au quart d'heure supérieur."""
        heures, minutes = divmod(15 * ceil(sum(item.minutes for item in self.items) / 15), 60)
        if not heures:
            return f"{minutes}\u00a0minutes"
        return f"{heures}\u00a0h\u00a0{minutes}" if minutes else accorder(heures, "heure", "heures")


def composer(sujet: Sujet, parties: Mapping[str, Partie]) -> Epreuve:
    """Les textes et les questions, dans l'ordre du notebook."""
    rubriques, numero, en_cours = [Rubrique(Markup())], 0, None
    for rang, cellule in enumerate(sujet.carnet["cells"]):
        if html := _texte(sujet, cellule):
            if rubriques[-1].items:
                rubriques.append(Rubrique(Markup()))
            rubriques[-1] = Rubrique(rubriques[-1].texte + html)
        for id in (id for id, poste in sujet.postes.items() if poste.cellule.rang == rang):
            probleme, numero = parties[id].probleme, numero + 1
            suite = probleme is not None and probleme.id == en_cours
            situation = probleme.situation if probleme and not suite else Markup()
            q = replace(_sans_souffler(parties[id].question), points=sujet.bareme[id])
            rubriques[-1].items.append(Item(numero, q, situation, suite))
            en_cours = probleme.id if probleme else None
    return Epreuve(rubriques)


def _texte(sujet: Sujet, cellule: dict[str, Any]) -> Markup:
    """D'un chapitre, on n'imprime que les questions : ses textes sont la leçon."""
    if (
        not sujet.tirage
        or cellule.get("cell_type") != "markdown"
        or cellule.get("id") in MODES_D_EMPLOI
        or not convient(cellule.get("metadata", {}).get("tags", ()), "papier")
    ):
        return Markup()
    html = en_html(texte(cellule), sujet.chemin.parent, cellule.get("attachments"))
    return adapter(html, "papier")


def _sans_souffler(q: Question) -> Question:
    """Une matrice des coûts, avec ses sigles, répondrait à d'autres questions : on la raconte."""
    c = q.chiffres if isinstance(q, Calcul) else None
    if not isinstance(c, Comptes) or not (c.couts and c.binaire and c.orientee):
        return q
    (vp, _), (_, vn) = c.couts.pour(c.classes)
    if vp or vn or "Matrice des coûts" not in q.donnees:
        return q
    tarif = c.rediger(
        "Prédire « {classes[0]} » à tort coûte {cout_fp}, prédire « {classes[1]} » à tort coûte "
        "{cout_fn}, et un succès ne coûte rien."
    )
    matrice = tableau(c.m, "aucune", sigles=False, titre="")
    return replace(q, donnees=matrice + Markup("<p>{}</p>").format(tarif))
