"""Évaluer ses propres prédictions : d'un fichier ou d'un DataFrame au rapport."""

import re
from dataclasses import replace
from math import isfinite
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from .._entrees.etiquettes import Classe, choisir_positive, natives, ordonner
from .._entrees.refus import Refus, citer
from ..couts import MatriceCouts
from ..matrice import MatriceConfusion
from ..scores import Scores
from .lecture.classes import MANQUANTS, designer, harmoniser
from .lecture.colonnes import CONFIANCE
from .lecture.corps import lire
from .lecture.graphies import mot
from .lecture.nombres import en_nombre, lire_les_scores
from .lecture.table import Table, depuis_tableau
from .resultat import Evaluation

Source = str | PathLike[str] | pd.DataFrame
_EFFECTIFS = {"effectif", "effectifs", "nombre", "freq", "count", "n"}


def evaluer(
    source: Source,
    *,
    reel: str | None = None,
    predit: str | None = None,
    positive: Classe | None = None,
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
    demande = {"reel": reel, "predit": predit, "score": score}
    try:
        e = conduire(source, demande, positive, seuil, (cout_fp, cout_fn), manquants, feuille)
    except Refus as refus:
        raise Refus(_en_python(str(refus))) from None
    except (FileNotFoundError, IsADirectoryError):
        raise Refus(f"Il n'y a pas de fichier « {source} ».") from None
    return replace(e, remarques=tuple(map(_en_python, e.remarques)))


def _en_python(message: str) -> str:
    """Les messages nomment les options de la commande ; ici, ce sont des arguments."""
    message = re.sub(r"--manquants (ignorer|classe)", r'manquants="\1"', message)
    options = r"--(reel|predit|positive|score|seuil|feuille|manquants|cout-f[pn])\b"
    return re.sub(options, lambda option: option[1].replace("-", "_") + "=…", message)


def conduire(
    source: Source,
    demande: dict[str, str | None],
    positive: Classe | None,
    seuil: float | str | None,
    prix: tuple[float | str | None, float | str | None],
    manquants: str,
    feuille: str | None,
) -> Evaluation:
    """Le travail commun à la fonction et à la commande."""
    seuil, couts = _nombre("--seuil", seuil), _couts(*prix)
    if manquants not in MANQUANTS:
        raise Refus(f"--manquants vaut l'un de ces mots : {citer(MANQUANTS)}.")
    if seuil is not None and demande.pop("predit") is not None:
        raise Refus("Les prédictions viennent de --predit ou de --seuil : gardez l'un des deux.")
    table = _lire(source, demande, feuille)
    harmoniser(table, manquants)
    classes = _classes(table)
    positive = choisir_positive(classes, None if positive is None else designer(classes, positive))
    if couts is not None and positive is None:
        raise _quelle_positive("Un coût", classes)

    scores, colonnes = None, table.colonnes
    if "predit" not in colonnes or demande["score"] is not None:
        scores = _scores(table, classes, positive, manquants == "ignorer")
    elif "score" in colonnes:
        try:  # un score que personne n'a demandé n'arrête rien, et n'écarte aucun exemple
            if len(classes) > 2:
                raise Refus("Avec plusieurs classes, il se demande par --score et --positive.")
            scores = _scores(table, classes, positive, ignorer=False)
        except Refus as refus:
            table.remarques.append(f"Le score {table.nom('score')} n'est pas évalué. {refus}")

    origines = {"reel": table.nom("reel")} | ({"score": table.nom("score")} if scores else {})
    if scores is None or "predit" in colonnes:
        origines["predit"] = table.nom("predit")
        y, p = table.colonnes["reel"], table.colonnes["predit"]
        matrice = MatriceConfusion.depuis(reel=y, predit=p, positive=positive, classes=classes)
        _refuser_des_effectifs(table, matrice)
    else:
        seuil = _seuil_par_defaut(scores) if seuil is None else seuil
        matrice = scores.matrice(seuil)
        if not all(matrice.predits):
            table.remarques.append(
                "Tous les scores sont du même côté du seuil : a-t-il la même échelle qu'eux ?"
            )
    if positive is None and len(classes) == 2:
        table.remarques.append(
            "Pour le rappel, la précision et le coût, nommez la classe positive avec --positive."
        )
    nom = "" if isinstance(source, pd.DataFrame) else Path(source).name
    return Evaluation(matrice, scores, seuil, couts, nom, origines, tuple(table.remarques))


def _lire(source: Source, demande: dict[str, str | None], feuille: str | None) -> Table:
    for role, nom in demande.items():
        if not isinstance(nom, str | int | None):
            raise Refus(f"--{role} attend le nom d'une colonne, et non ses valeurs.")
    if isinstance(source, pd.DataFrame):
        return depuis_tableau(source, demande)
    if not isinstance(source, str | PathLike):
        raise Refus("Donnez le nom d'un fichier de prédictions, ou un DataFrame.")
    return lire(Path(source).expanduser(), demande, feuille)


def _nombre(option: str, valeur: float | str | None) -> float | None:
    if valeur is not None and not isfinite(en_nombre(valeur)):
        raise Refus(f"{option} attend un nombre, et non {citer([valeur])}.")
    return None if valeur is None else en_nombre(valeur)


def _couts(fp: float | str | None, fn: float | str | None) -> MatriceCouts | None:
    """L'erreur dont on ne dit rien coûte 1."""
    prix = _nombre("--cout-fp", fp), _nombre("--cout-fn", fn)
    if prix == (None, None):
        return None
    fp, fn = (1 if cout is None else cout for cout in prix)
    if not all(0 <= cout <= 1e15 for cout in (fp, fn)):
        raise Refus("Le coût d'une erreur va de 0 à un million de milliards.")
    return MatriceCouts.binaire(fp=fp, fn=fn)


def _classes(table: Table) -> list[Classe]:
    reel = table.colonnes["reel"].cat
    classes = natives(reel.categories)
    return ordonner(classes, classes if reel.ordered else ())


def _quelle_positive(sujet: str, classes: list[Classe]) -> Refus:
    return Refus(f"{sujet} demande une classe positive (--positive), parmi {citer(classes)}.")


def _scores(table: Table, classes: list[Classe], positive: Classe | None, ignorer: bool) -> Scores:
    if positive is None:
        raise _quelle_positive("Un score", classes)
    valeurs = lire_les_scores(table, ignorer)
    if "predit" in table.colonnes and len(classes) == 2:
        retenus = (table.colonnes["predit"] == positive).to_numpy()
        oui, non = valeurs[retenus], valeurs[~retenus]
        if oui.size and non.size and oui.min() <= non.max() and non.min() <= oui.max():
            # Aucun seuil ne sépare les prédictions, et nul score n'est sous 1/2.
            if valeurs.min() >= 0.5 and valeurs.max() <= 1:
                raise Refus(f"Tout indique que la colonne {table.nom('score')} {CONFIANCE}")
            if oui.min() < non.max():
                table.remarques.append("Aucun seuil sur le score ne redonne ces prédictions.")
    reel = table.colonnes["reel"]
    if not (reel == positive).any() and len(classes) == 2:
        raise Refus(f"Sans exemple réellement {citer([positive])}, un score ne s'évalue pas.")
    return Scores(reel=reel, score=valeurs, positive=positive, classes=classes)


def _seuil_par_defaut(s: Scores) -> float:
    if not all(np.all((scores >= 0) & (scores <= 1)) for scores in (s.positifs, s.negatifs)):
        raise Refus("Ces scores ne sont pas des probabilités : donnez un seuil avec --seuil.")
    return 0.5


def _refuser_des_effectifs(table: Table, m: MatriceConfusion) -> None:
    """Une ligne par case, avec son effectif : c'est déjà une matrice, et non des exemples."""
    comptes = [nom for nom in table.entete if mot(nom) in _EFFECTIFS]
    if comptes and m.total > 2 and max(map(max, m.effectifs)) == 1:
        raise Refus(
            f"Chaque ligne semble résumer plusieurs exemples, comptés dans {citer(comptes)}. "
            "Il faut une ligne par exemple ; si c'est déjà le cas, renommez cette colonne."
        )
