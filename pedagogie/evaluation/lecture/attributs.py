"""Un fichier d'exemples, sans prédictions : ses attributs en nombres, et sa classe positive."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from math import nan
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from ..._entrees.etiquettes import Classe
from ..._entrees.graphies import cle, en_nombre, est_absente, propre, silhouette
from ..._entrees.refus import Refus, citer, usage
from ...affichage.francais import nombre, typographie
from .classes import designer, harmoniser
from .colonnes import choisir_une
from .corps import Corps, lire
from .demande import Demande
from .nombres import ambigus
from .table import lignes

CELLULES_MAX = 5_000_000
PAR_CLASSE_MIN = 20  # un quart sert à valider, un quart à tester
MODALITES_MAX = 30
_IDENTIFIANT = re.compile(r"(id|identifiant|num|numero|n°|index|unnamed)(?![^\W_])|.*[\W_]id$|$")


@dataclass(frozen=True, repr=False)
class Exemples:
    """L'index est le numéro de ligne dans le fichier. Un nombre qui manque reste NaN."""

    attributs: pd.DataFrame
    positifs: "pd.Series[bool]"
    remarques: tuple[str, ...]

    def __repr__(self) -> str:
        total, positifs, colonnes = len(self.positifs), self.positifs.sum(), self.attributs.shape[1]
        resume = (
            f"Exemples : {nombre(total)} ; positifs : {nombre(positifs)} ; attributs : {colonnes}."
        )
        return typographie("\n".join([resume, *self.remarques]))


class _CorpsEntier(Corps):
    """La cible est contrôlée comme une classe réelle ; les autres colonnes la suivent, en texte."""

    def _choisir(self) -> dict[str, int]:
        return {"reel": choisir_une(self.apercu, str(self.demande.reel))}

    def _valeurs(self) -> pd.DataFrame:
        noms = self.entete.noms
        if len(self.bornes) * len(noms) > CELLULES_MAX:
            raise Refus(
                f"Le tableau dépasse {nombre(CELLULES_MAX)} cases : gardez-en un échantillon."
            )
        autres = [rang for rang in range(len(noms)) if rang != self.rangs["reel"]]
        textes = self._analyser(autres, dtype=object, na_filter=False)
        return super()._valeurs().join(textes)


@usage('lire_exemples("fichier.csv", cible="colonne", positive="classe")')
def lire_exemples(
    fichier: str | PathLike[str],
    *,
    cible: str,
    positive: Classe,
    classes: Iterable[Classe] | None = None,
    manquants: str = "refuser",
    feuille: str | None = None,
) -> Exemples:
    """Lit un CSV ou un classeur. Une colonne de texte donne un attribut, 0 ou 1, par valeur."""
    if (
        not isinstance(fichier, str | PathLike)
        or not (chemin := Path(fichier).expanduser()).is_file()
    ):
        raise Refus(f"Il n'y a pas de fichier {citer([fichier])}. Placez-le à côté du notebook.")
    demande = Demande(reel=cible, classes=classes, manquants=manquants, feuille=feuille)
    table = lire(chemin, demande, _CorpsEntier)
    toutes = harmoniser(table)
    positive = designer(toutes, positive)
    if len(negatives := [classe for classe in toutes if classe != positive]) > 1:
        table.remarques.append(f"La classe négative réunit {citer(negatives)}.")
    positifs = (table.colonnes.pop("reel") == positive).rename("positif")
    if min(positifs.sum(), (~positifs).sum()) < PAR_CLASSE_MIN:
        raise Refus(
            f"Il faut au moins {PAR_CLASSE_MIN} positifs, et autant de négatifs. Ce fichier en a "
            f"{positifs.sum()} et {(~positifs).sum()}."
        )
    # Un seul signe décimal par fichier : près de 39.1, on ne sait pas ce que vaut 3,750.
    nombres = [t for t in pd.unique(table.colonnes.to_numpy().ravel()) if np.isfinite(en_nombre(t))]
    decimal = next((t for t in nombres if re.search(r"[.,](\d\d?|\d{4,})$", t)), "0")
    codees, ecartees = [], []
    for rang, colonne in table.colonnes.items():
        nom = table.apercu.noms[int(str(rang))]
        if (attributs := _coder(nom, colonne, decimal)) is None:
            ecartees.append(nom or f"n° {int(str(rang)) + 1}")
        else:
            codees.append(attributs)
    if not codees:
        raise Refus(f"Aucune colonne ne peut servir à prédire la cible. {table.apercu.liste}")
    tous = pd.concat(codees, axis=1)
    if tous.columns.has_duplicates:
        raise Refus(
            f"Renommez les colonnes de même nom : {citer(tous.columns[tous.columns.duplicated()])}."
        )
    if ecartees:
        table.remarques.append(
            f"Colonnes écartées (vides, identifiants, ou textes à plus de {MODALITES_MAX} "
            f"valeurs) : {citer(ecartees)}."
        )
    return Exemples(tous, positifs, tuple(table.remarques))


def _coder(nom: str, colonne: "pd.Series[str]", decimal: str) -> pd.DataFrame | None:
    """Les attributs que donne une colonne, s'il y a quelque chose à en apprendre."""
    textes = [texte for texte in colonne.dropna().unique() if not est_absente(texte)]
    if not textes or _IDENTIFIANT.match(silhouette(nom)):
        return None
    nombres = {texte: x for texte in textes if np.isfinite(x := en_nombre(texte))}
    if 2 * len(nombres) <= len(textes):
        noms = {cle(texte): f"{nom} = {propre(texte)}" for texte in reversed(textes)}
        valeurs = colonne.map({texte: noms[cle(texte)] for texte in textes})
        return pd.get_dummies(valeurs, dtype=float) if len(noms) <= MODALITES_MAX else None
    for texte, ambigu in zip(textes, ambigus([*textes, decimal]), strict=False):
        if ambigu or texte not in nombres:
            cause = (
                "peut compter des milliers ou des décimales : ôtez les séparateurs de milliers"
                if ambigu
                else "n'est pas un nombre : corrigez ou videz sa case"
            )
            ou = f"Dans la colonne {citer([nom])} ({lignes(colonne.index[colonne == texte])})"
            raise Refus(typographie(f"{ou}, {citer([texte])} {cause}."))
    if len(nombres) == len(colonne) == max(nombres.values()) - min(nombres.values()) + 1:
        return None  # des numéros qui se suivent
    return colonne.map(lambda texte: nombres.get(texte, nan)).to_frame(nom)
