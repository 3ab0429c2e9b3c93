"""Des étiquettes telles qu'on les a tapées aux classes qu'elles désignent."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice
from math import isnan
from typing import Any

import numpy as np
import pandas as pd

from ..._entrees.etiquettes import (
    CLASSES_MAX,
    Classe,
    autre_vocabulaire,
    choisir_positive,
    enumerer,
    natives,
    ordonner,
    refuser_des_sosies,
    refuser_des_types_meles,
)
from ..._entrees.graphies import ABSENCES, cle, en_nombre, est_absente, propre
from ..._entrees.refus import Refus, citer
from .colonnes import sans_numero
from .demande import Demande
from .table import Table

Effectifs = list[dict[Any, int]]  # pour le réel, puis le prédit : graphie → nombre d'exemples


def limiter(nom: str, valeurs: Any, demande: Demande) -> None:
    """Refuse une colonne d'identifiants ou de scores donnée pour des classes."""
    cles = set(map(cle, islice(valeurs, 10 * CLASSES_MAX)))
    if len(cles) > CLASSES_MAX:
        _refuser_des_scores(nom, cles, demande)
        raise Refus(
            f"La colonne {nom} a plus de {CLASSES_MAX} classes, la limite : "
            "est-ce une colonne d'identifiants ?"
        )


def harmoniser(table: Table) -> list[Classe]:
    """Règle le sort des étiquettes absentes, puis donne un seul nom à chaque classe."""
    roles = [role for role in ("reel", "predit") if role in table.colonnes]
    for role in roles:
        table.colonnes[role] = _en_categories(table, role)
    for role in roles if table.demande.manquants != "classe" else ():
        _traiter_les_absences(table, role)
    if table.colonnes.empty:
        raise Refus("Il n'y a aucun exemple à évaluer sous le nom des colonnes.")
    comptes = [table.colonnes[role].value_counts(sort=False) for role in roles]
    effectifs: Effectifs = [{v: n for v, n in compte.items() if n} for compte in comptes]
    if table.demande.classes is None:
        noms = _reunir_les_graphies(table, effectifs)
        vues = list(dict.fromkeys(noms.values()))
        refuser_des_types_meles({table.nom("reel"): vues})
        classes = ordonner(vues, vues if table.colonnes["reel"].cat.ordered else ())
    else:
        classes = list(dict.fromkeys(enumerer(table.demande.classes)))
        exactes = {propre(classe): classe for classe in classes}
        noms = {
            v: exactes[propre(v)] if propre(v) in exactes else designer(classes, v)
            for effectif in effectifs
            for v in effectif
        }
    _signaler_les_fusions(table, noms)
    rangs = {classe: rang for rang, classe in enumerate(classes)}
    for role in roles:
        colonne = table.colonnes[role].cat
        codes = np.array([rangs.get(noms.get(v), -1) for v in colonne.categories], np.int16)
        categories = pd.Index(classes, dtype=object)
        table.colonnes[role] = pd.Categorical.from_codes(codes[colonne.codes], categories)
    return classes


def designer(classes: Sequence[Classe], voulue: object) -> Classe:
    """La classe qu'on a tapée, à la graphie près ; « bad » désigne le « 2:bad » de Weka."""
    for forme in (propre, cle, sans_numero):
        if len(trouvees := [c for c in classes if forme(c) == forme(voulue)]) == 1:
            return trouvees[0]
    raise Refus(f"La classe {citer([voulue])} n'existe pas. Les classes : {citer(classes)}.")


def _en_categories(table: Table, role: str) -> "pd.Series[Any]":
    try:
        colonne = table.colonnes[role].astype("category")
    except TypeError:
        raise Refus(f"La colonne {table.nom(role)} doit avoir une étiquette par case.") from None
    limiter(table.nom(role), colonne.cat.categories, table.demande)
    if colonne.hasnans:
        vide = [] if "" in colonne.cat.categories else [""]
        colonne = colonne.cat.add_categories(vide).fillna("")
    return colonne


def _traiter_les_absences(table: Table, role: str) -> None:
    colonne, option = table.colonnes[role], table.demande.option
    masque = colonne.isin(list(filter(est_absente, colonne.cat.categories))).to_numpy()
    if table.demande.manquants == "ignorer":
        table.ecarter(masque, f"Sans étiquette dans {table.nom(role)}, exemples écartés")
    elif masque.any():
        refus = (
            f"Il manque une étiquette dans la colonne {table.nom(role)} ({table.situer(masque)}). "
            f"Complétez-la, ou écartez ces exemples avec {option('manquants', 'ignorer')}."
        )
        if marques := list(filter(propre, colonne[masque].unique())):
            refus += (
                f" Pour garder {citer(marques)} comme classe : {option('manquants', 'classe')}."
            )
        raise Refus(refus)


def _reunir_les_graphies(table: Table, effectifs: Effectifs) -> dict[Any, Classe]:
    """La classe de chaque graphie, quand rien n'indique qu'elles en désignent plusieurs."""
    declarer = f"énumérez toutes les classes avec {table.demande.option('classes')}"
    graphies = defaultdict[str, Counter[Any]](Counter)
    for effectif in effectifs:
        for valeur, n in effectif.items():
            graphies[cle(valeur)][valeur] += n
    partout = set.intersection(*(set(map(propre, effectif)) for effectif in effectifs))
    for famille in graphies.values():
        ecritures = set(map(propre, famille))
        # « a » et « A » peuvent être deux lettres, « 1.1 » et « 1.10 » deux rubriques.
        codes = [e for e in ecritures & partout if len(e) == 1 or not isnan(en_nombre(e))]
        if len(codes) > 1 or (len(graphies) == 1 and len(ecritures) > 1):
            raise Refus(
                f"{citer(sorted(ecritures))} : est-ce une seule classe, ou plusieurs ? "
                f"Pour trancher, {declarer}."
            )
    noms = _nommer(graphies)
    refuser_des_sosies(noms.values(), f" ; si elles sont bien distinctes, {declarer}")
    if len(effectifs) == 2:
        _confronter(table, effectifs, noms, declarer)
    return {valeur: noms[c] for c, famille in graphies.items() for valeur in famille}


def _confronter(table: Table, effectifs: Effectifs, noms: dict[str, Classe], declarer: str) -> None:
    """Des prédictions écrites dans un autre vocabulaire passeraient pour des erreurs."""
    reelles, predites = (set(map(cle, effectif)) for effectif in effectifs)
    _refuser_des_scores(table.nom("predit"), predites - reelles, table.demande)
    y, p = ([noms[c] for c in noms if c in cles] for cles in (reelles, predites))
    if autre_vocabulaire(y, p):
        commun = (
            "pas les mêmes classes" if reelles & predites - ABSENCES else "aucune classe en commun"
        )
        raise Refus(
            f"Les deux colonnes n'ont {commun} : {table.nom('reel')} contient {citer(y)}, et "
            f"{table.nom('predit')} contient {citer(p)}. Écrivez les classes de la même façon "
            f"dans les deux ; si c'est déjà le cas, {declarer}."
        )
    inconnues = [noms[c] for c in noms if c not in reelles]
    if inconnues and choisir_positive(list(noms.values()), None) is None:
        table.remarques.append(f"Classe prédite, mais jamais réelle : {citer(inconnues)}.")


def _nommer(graphies: dict[str, Counter[Any]]) -> dict[str, Classe]:
    """Chaque classe prend sa graphie la plus fréquente ; des entiers restent des entiers."""
    noms = {c: natives([g.most_common(1)[0][0]])[0] for c, g in graphies.items()}
    if not any(isinstance(nom, str) for nom in noms.values()):
        return noms
    if all(re.fullmatch(r"-?\d+", c) and not isnan(en_nombre(nom)) for c, nom in noms.items()):
        return {c: int(c) for c in noms}
    textes: dict[str, Classe] = {c: propre(nom) or "(vide)" for c, nom in noms.items()}
    if set(noms) == {"1", "0"} and choisir_positive(list(textes.values()), None) is None:
        return {c: c == "1" for c in noms}  # « VRAI » ne va pas avec « 0 »
    return textes


def _signaler_les_fusions(table: Table, noms: dict[Any, Classe]) -> None:
    familles = defaultdict[Classe, list[Any]](list)
    for valeur, classe in noms.items():
        familles[classe].append(valeur)
    if fusions := [f"{citer(f)} → {citer([c])}" for c, f in familles.items() if len(f) > 1]:
        suite = f"… ({len(fusions)} classes en tout)" if len(fusions) > 12 else "."
        table.remarques.append(f"Graphies réunies : {' ; '.join(fusions[:12])}{suite}")


def _refuser_des_scores(nom: str, cles: set[str], demande: Demande) -> None:
    if decimaux := [c for c in cles if re.fullmatch(r"-?\d+\.\d+", c)]:
        raise Refus(
            f"La colonne {nom} contient des scores, comme {citer([max(decimaux)])}, et non des "
            f"classes. Désignez-la par {demande.option('score')}, avec un seuil "
            f"({demande.option('seuil')})."
        )
