"""Évaluer ses propres prédictions : d'un fichier ou d'un DataFrame au rapport."""

from collections.abc import Iterable
from math import isfinite
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from .._entrees.etiquettes import Classe, choisir_positive
from .._entrees.graphies import en_nombre
from .._entrees.noms import role_du_nom
from .._entrees.refus import Refus, citer
from ..couts import MatriceCouts
from ..matrice import MatriceConfusion
from ..scores import Scores
from .lecture.classes import designer, harmoniser
from .lecture.colonnes import CONFIANCE
from .lecture.corps import lire
from .lecture.demande import MANQUANTS, Demande
from .lecture.exemples import refuser_des_effectifs
from .lecture.nombres import lire_les_scores
from .lecture.table import Table, depuis_tableau
from .resultat import Resultat

Source = str | PathLike[str] | pd.DataFrame


class Evaluation(Resultat):
    """Le rapport d'évaluation. Il s'affiche dans un notebook, et ses parties se réutilisent."""

    def page(self) -> str:
        """La page HTML autonome qu'écrit `--html`."""
        from .rapport import en_page

        return en_page(self)

    def __repr__(self) -> str:
        from .terminal import en_terminal

        return en_terminal(self)

    def _ipython_display_(self) -> None:
        from .rapport import montrer

        montrer(self)


def evaluer(
    source: Source,
    *,
    reel: str | None = None,
    predit: str | None = None,
    positive: Classe | None = None,
    classes: Iterable[Classe] | None = None,
    score: str | None = None,
    seuil: float | None = None,
    cout_fp: float | None = None,
    cout_fn: float | None = None,
    manquants: str = "refuser",
    feuille: str | None = None,
) -> Evaluation:
    """Le rapport de `pedagogie evaluer`, pour un fichier (CSV, xlsx, ods) ou un DataFrame.

    `reel`, `predit` et `score` sont des noms de colonnes, inutiles s'ils ne laissent aucun doute.
    """
    demande = Demande(
        reel=reel,
        predit=predit,
        score=score,
        positive=positive,
        classes=classes,
        seuil=seuil,
        cout_fp=cout_fp,
        cout_fn=cout_fn,
        manquants=manquants,
        feuille=feuille,
        en_python=True,
    )
    try:
        return conduire(source, demande)
    except (FileNotFoundError, IsADirectoryError):
        raise Refus(f"Il n'y a pas de fichier « {source} ».") from None


def conduire(source: Source, demande: Demande) -> Evaluation:
    """Le travail commun à la fonction et à la commande."""
    option = demande.option
    seuil, couts = _nombre(option("seuil"), demande.seuil), _couts(demande)
    table = _lire(source, demande)
    classes = harmoniser(table)
    voulue = None if demande.positive is None else designer(classes, demande.positive)
    positive = choisir_positive(classes, voulue)
    if couts is not None and positive is None:
        raise _quelle_positive("Un coût", classes, demande)

    scores = None
    if "predit" not in table.rangs or demande.score is not None:
        scores = _scores(table, classes, positive, demande.manquants == "ignorer")
    elif "score" in table.rangs:
        try:  # un score que personne n'a demandé n'arrête rien, et n'écarte aucun exemple
            if len(classes) > 2 and _est_suppose(table):
                options = f"{option('score')} et {option('positive')}"
                raise Refus(f"Avec plusieurs classes, il se demande par {options}.")
            scores = _scores(table, classes, positive, ignorer=False)
        except Refus as refus:
            table.remarques.append(f"Le score {table.nom('score')} n'est pas évalué. {refus}")

    if scores is None or "predit" in table.rangs:
        y, p = table.colonnes["reel"], table.colonnes["predit"]
        matrice = MatriceConfusion.depuis(reel=y, predit=p, positive=positive, classes=classes)
        refuser_des_effectifs(table.apercu, table.rangs, matrice)
    else:
        seuil = _seuil_par_defaut(scores, demande) if seuil is None else seuil
        matrice = scores.matrice(seuil)
        if not all(matrice.predits):
            table.remarques.append(
                "Tous les scores sont du même côté du seuil : a-t-il la même échelle qu'eux ?"
            )
    if positive is None and len(classes) == 2:
        table.remarques.append(
            "Pour le rappel, la précision et le coût, nommez la classe positive avec "
            f"{option('positive')}."
        )
    fichier = Path(source).name if isinstance(source, str | PathLike) else ""
    lues = {role: table.titre(role) for role in table.rangs if scores or role != "score"}
    return Evaluation(matrice, scores, seuil, couts, fichier, lues, tuple(table.remarques))


def _lire(source: Any, demande: Demande) -> Table:
    option = demande.option
    if demande.manquants not in MANQUANTS:
        raise Refus(f"{option('manquants')} vaut l'un de ces mots : {citer(MANQUANTS)}.")
    if demande.seuil is not None and demande.predit is not None:
        raise Refus(
            f"Les prédictions viennent de {option('predit')} ou de {option('seuil')} : "
            "gardez l'un des deux."
        )
    for role, nom in demande.colonnes.items():
        if not isinstance(nom, str | int | None):
            raise Refus(f"{option(role)} attend le nom d'une colonne, et non ses valeurs.")
    if isinstance(source, str | PathLike):
        return lire(Path(source).expanduser(), demande)
    if not (hasattr(source, "to_numpy") and hasattr(source, "columns")):
        raise Refus("Donnez le nom d'un fichier de prédictions, ou un DataFrame.")
    return depuis_tableau(source, demande)


def _nombre(option: str, valeur: float | str | None) -> float | None:
    if valeur is not None and not isfinite(en_nombre(valeur)):
        raise Refus(f"{option} attend un nombre, et non {citer([valeur])}.")
    return None if valeur is None else en_nombre(valeur)


def _couts(demande: Demande) -> MatriceCouts | None:
    """L'erreur dont on ne dit rien coûte 1."""
    donnes = {"cout_fp": demande.cout_fp, "cout_fn": demande.cout_fn}
    prix = [_nombre(demande.option(nom), valeur) for nom, valeur in donnes.items()]
    if prix == [None, None]:
        return None
    fp, fn = (1 if cout is None else cout for cout in prix)
    if not all(0 <= cout <= 1e15 for cout in (fp, fn)):
        raise Refus("Le coût d'une erreur va de 0 à un million de milliards.")
    return MatriceCouts.binaire(fp=fp, fn=fn)


def _quelle_positive(sujet: str, classes: list[Classe], demande: Demande) -> Refus:
    option = demande.option("positive")
    return Refus(f"{sujet} demande une classe positive ({option}), parmi {citer(classes)}.")


def _est_suppose(table: Table) -> bool:
    """Ni l'utilisateur ni le nom de la colonne ne disent de quelle classe est ce score."""
    return table.demande.score is None and role_du_nom(table.titre("score")) == "score"


def _scores(table: Table, classes: list[Classe], positive: Classe | None, ignorer: bool) -> Scores:
    if positive is None:
        raise _quelle_positive("Un score", classes, table.demande)
    valeurs = lire_les_scores(table, ignorer)
    reel = table.colonnes["reel"]
    if len(classes) == 2:
        if not (reel == positive).any():
            raise Refus(f"Sans exemple réellement {citer([positive])}, un score ne s'évalue pas.")
        _refuser_une_confiance(table, valeurs, positive)
    return Scores(reel=reel, score=valeurs, positive=positive, classes=classes)


def _refuser_une_confiance(table: Table, scores: Any, positive: Classe) -> None:
    """Entre deux classes, la confiance dans celle qui est prédite ne descend jamais sous 1/2."""
    jamais_sous_un_demi = scores.min() >= 0.5 and scores.max() <= 1
    if "predit" in table.rangs:
        retenus = (table.colonnes["predit"] == positive).to_numpy()
        oui, non = scores[retenus], scores[~retenus]
        if oui.size and non.size and oui.min() <= non.max() and non.min() <= oui.max():
            if jamais_sous_un_demi:
                raise Refus(f"Tout indique que la colonne {table.nom('score')} {CONFIANCE}")
            if oui.min() < non.max():
                table.remarques.append("Aucun seuil sur le score ne redonne ces prédictions.")
    if jamais_sous_un_demi and _est_suppose(table):
        option = table.demande.option
        raise Refus(
            f"Sans valeur sous 0,5, il semble que {table.nom('score')} {CONFIANCE} "
            f"Désignez les classes par {option('reel')} et {option('predit')} ; "
            f"si c'est bien le score de {citer([positive])}, confirmez-le par {option('score')}."
        )


def _seuil_par_defaut(s: Scores, demande: Demande) -> float:
    if not all(((scores >= 0) & (scores <= 1)).all() for scores in (s.positifs, s.negatifs)):
        option = demande.option("seuil")
        raise Refus(f"Ces scores ne sont pas des probabilités : donnez un seuil avec {option}.")
    return 0.5
