"""Le sujet de l'enseignant, seule source des questions et du barème. Son code est exécuté."""

import ast
import io
import os
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..._entrees.refus import Refus, citer
from ...banque.problemes.probleme import Partie
from ...cours.carnet import Carnet, Cellule, cellules, lire_carnet, texte
from ...cours.installation import est_l_installation
from ...exercices.parcours.devoir import Devoir, Recette
from ...exercices.question import Question
from ...exercices.reponses.dependances import amont, arbre_syntaxique
from ...exercices.seance import SEANCE, seance_a_part
from ...exercices.verdict import Etat
from .cellule_du_numero import inscrire_le_numero, lire_entetes

# Écrite dans le code de chaque réponse, elle survit à ce qui efface sorties et métadonnées.
MARQUE_DU_CORRIGE = "# Corrigé écrit par « pedagogie solutions »"


@dataclass(frozen=True)
class Poste:
    """Une question du sujet, et la cellule où l'on y répond."""

    question: Question
    cellule: Cellule
    etat: Etat  # celui de la réponse que contient déjà le sujet
    recette: Recette | None = None

    @property
    def tiree(self) -> bool:
        """Ses chiffres dépendent du numéro."""
        return self.recette is not None

    @property
    def resolue(self) -> bool:
        return self.etat == "juste"

    def partie(self, numero: str | None) -> Partie:
        return self.recette(numero) if self.recette and numero else Partie(self.question)


@dataclass(frozen=True)
class Sujet:
    chemin: Path
    carnet: Carnet
    tirage: tuple[str, int] | None  # un chapitre n'en a pas
    postes: dict[str, Poste]

    @property
    def bareme(self) -> dict[str, float]:
        return {id: float(poste.question.points) for id, poste in self.postes.items()}

    def question(self, id: str, numero: str | None) -> Question:
        """La question telle que cet étudiant l'a vue."""
        return self.postes[id].partie(numero).autonome


def est_un_corrige(carnet: Carnet) -> bool:
    """Ce notebook vient-il, même en partie, de la commande `solutions` ?"""
    match carnet:
        case {"metadata": {"pedagogie": {"corrige": True}}}:
            return True
    return any(
        MARQUE_DU_CORRIGE in texte(cellule) or re.fullmatch(r"corrige-\d+", str(cellule.get("id")))
        for cellule in carnet["cells"]
    )


def lire_sujet(chemin: Path) -> Sujet:
    try:
        carnet = lire_carnet(chemin.read_bytes())
    except Refus as refus:
        raise Refus(f"Le sujet « {chemin} » est illisible : {refus}.") from None
    return analyser_le_sujet(carnet, chemin)


def analyser_le_sujet(carnet: Carnet, chemin: Path) -> Sujet:
    """Exécute le sujet dans le dossier de `chemin`, sans sa cellule d'installation."""
    code = [c for c in cellules(carnet) if not est_l_installation(carnet["cells"][c.rang])]
    tirages = {entete.tirage for entete in lire_entetes(code)}
    if len(tirages) > 1 or None in tirages:
        raise Refus('Le sujet doit contenir un seul Devoir(numero="", graine="…", table=…).')
    if not tirages:  # d'un chapitre, seul sert ce dont dépendent ses réponses
        sources = [cellule.source for cellule in code]
        utiles = {i for i, s in enumerate(sources) if ".verifier(" in s or "pedagogie" in s}
        code = [code[i] for i in sorted(utiles | _necessaires(sources))]
    postes = _executer(code, chemin.parent, "1")
    if not sum(poste.question.points for poste in postes.values()):
        raise Refus(f"Le sujet « {chemin} » ne contient aucune question qui rapporte des points.")
    if any("question(" in cellule.source for cellule in code):
        temoins = {id: _enonce(p.question) for id, p in _executer(code, chemin.parent, "2").items()}
        propres = {id: poste.question for id, poste in postes.items() if not poste.tiree}
        if instables := [id for id, q in propres.items() if temoins.get(id) != _enonce(q)]:
            raise Refus(
                f"Les chiffres de {citer(instables)} changent avec le numéro ou d'une exécution "
                "à l'autre : on ne saurait pas lesquels l'étudiant a vus. Fixez-les, ou "
                "faites-les tirer par devoir.situation(…)."
            )
    return Sujet(chemin, carnet, next(iter(tirages), None), postes)


def _necessaires(sources: list[str]) -> set[int]:
    # `amont` néglige l'objet qui vérifie ; ici, c'est lui qu'on cherche.
    reponses = {
        i: s.replace(".verifier(", ".v(") for i, s in enumerate(sources) if ".verifier(" in s
    }
    return {rang for i, source in reponses.items() for rang in amont(sources[:i], source)}


def _enonce(q: Question) -> tuple[str, ...]:
    return q.rediger(q.enonce), q.donnees, q.attendu


@contextmanager
def _a_l_ecart(dossier: Path) -> Iterator[None]:
    """Le sujet s'exécute dans son dossier, sans rien afficher, demander ni laisser en mémoire."""
    entree, sys.stdin = sys.stdin, io.StringIO()
    environnement = dict(os.environ)
    os.environ["MPLBACKEND"] = "agg"
    try:
        with (
            seance_a_part(),
            chdir(dossier),
            redirect_stdout(io.StringIO()),
            redirect_stderr(io.StringIO()),
            warnings.catch_warnings(action="ignore"),
        ):
            yield
    finally:
        sys.stdin = entree
        os.environ.clear()
        os.environ.update(environnement)


def _executer(code: list[Cellule], dossier: Path, numero: str) -> dict[str, Poste]:
    postes: dict[str, Poste] = {}
    montres: list[object] = []
    espace: dict[str, Any] = {"__name__": "__main__", "display": lambda *x, **_: montres.extend(x)}
    with _a_l_ecart(dossier):
        for cellule in code:
            SEANCE.reponses.clear()
            montres.append(_evaluer(cellule, numero, espace))
            devoirs = [objet for objet in espace.values() if isinstance(objet, Devoir)]
            recettes = {id: r for devoir in devoirs for id, r in devoir.recettes.items()}
            for id, (q, verdict) in SEANCE.reponses.items():
                if id in postes and _enonce(postes[id].question) != _enonce(q):
                    raise Refus(f"Deux questions du sujet s'appellent « {id} » : changez un id.")
                postes.setdefault(id, Poste(q, cellule, verdict.etat, recettes.get(id)))
        if not SEANCE.devoir:
            return postes
        enonces = {objet.id: objet for objet in montres if isinstance(objet, Question)}
        _apparier(postes, enonces)
        # Le barème est celui de l'énoncé, même placé après sa réponse.
        return {
            id: _au_bareme(p, SEANCE.posees[id].points) if p.tiree else p
            for id, p in postes.items()
        }


def _au_bareme(poste: Poste, points: float) -> Poste:
    return replace(poste, question=replace(poste.partie("1").autonome, points=points))


def _evaluer(cellule: Cellule, numero: str, espace: dict[str, Any]) -> object:
    """Ce qu'afficherait la cellule. Sa panne n'arrête tout que si une question en dépend."""
    source = inscrire_le_numero(cellule.source, numero)
    try:
        if (arbre := arbre_syntaxique(source)) is None:
            raise SyntaxError("ce n'est pas du Python")
        derniere = arbre.body.pop() if arbre.body and isinstance(arbre.body[-1], ast.Expr) else None
        exec(compile(arbre, "sujet", "exec"), espace)
        if isinstance(derniere, ast.Expr):
            return eval(compile(ast.Expression(derniere.value), "sujet", "eval"), espace)
    except (Exception, SystemExit) as panne:
        if any(
            mot in source
            for mot in ("Devoir(", "exercice(", "situation(", "question(", ".verifier(")
        ):
            cause = panne if isinstance(panne, Refus) else f"{type(panne).__name__} : {panne}"
            debut = source.strip().partition("\n")[0][:60]
            raise Refus(
                f"La cellule {cellule.rang + 1} du sujet (« {debut} ») échoue. {cause}"
            ) from None
    return None


def _apparier(postes: dict[str, Poste], enonces: dict[str, Question]) -> None:
    """Une question à moitié retirée fausserait le barème."""
    if seuls := sorted(enonces.keys() - postes.keys()):
        raise Refus(
            f"Dans le sujet, l'énoncé de {citer(seuls)} n'a pas de cellule de réponse. "
            "Supprimez-le, ou ajoutez dessous « reponse = ... » et l'appel à verifier."
        )
    if seules := [id for id, p in postes.items() if p.tiree and id not in enonces]:
        raise Refus(
            f"Dans le sujet, la cellule de réponse de {citer(seules)} n'a pas d'énoncé. "
            "Supprimez-la aussi, ou remettez son énoncé."
        )
