"""Des étiquettes telles qu'on les a tapées aux classes qu'elles désignent."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from ..._entrees.etiquettes import CLASSES_MAX, Classe, choisir_positive, natives
from ..._entrees.refus import Refus, citer
from .graphies import cle, propre
from .table import Table

MANQUANTS = ("refuser", "ignorer", "classe")
_ABSENCES = {"", "na", "nan", "n/a", "<na>", "null", "?"}
_ABSENCES |= {"#n/a", "#div/0!", "#ref!", "#value!", "#valeur!", "#name?", "#nom?", "#num!"}
_BINAIRES: dict[Any, Decimal] = {"true": Decimal(1), "false": Decimal(0)}


def est_absente(valeur: object) -> bool:
    return cle(valeur) in _ABSENCES


def limiter(nom: str, valeurs: Any) -> None:
    """Refuse une colonne d'identifiants ou de scores donnée pour des classes."""
    cles = set(map(cle, islice(valeurs, 10 * CLASSES_MAX)))
    if len(cles) > CLASSES_MAX:
        _refuser_des_scores(nom, cles)
        raise Refus(
            f"La colonne {nom} a plus de {CLASSES_MAX} classes, la limite : "
            "est-ce une colonne d'identifiants ?"
        )


def harmoniser(table: Table, manquants: str) -> None:
    """Règle le sort des étiquettes absentes, puis donne un seul nom à chaque classe."""
    roles = [role for role in ("reel", "predit") if role in table.colonnes]
    for role in roles:
        table.colonnes[role] = _en_categories(table, role)
    for role in roles if manquants != "classe" else ():
        _traiter_les_absences(table, role, manquants)
    if table.colonnes.empty:
        raise Refus("Il n'y a aucun exemple à évaluer sous le nom des colonnes.")
    comptes = [table.colonnes[role].value_counts(sort=False) for role in roles]
    effectifs = [{v: n for v, n in compte.items() if n} for compte in comptes]
    cles = {valeur: cle(valeur) for effectif in effectifs for valeur in effectif}
    if set(cles.values()) <= {*_BINAIRES, *_BINAIRES.values(), *_ABSENCES}:
        cles = {valeur: _BINAIRES.get(c, c) for valeur, c in cles.items()}
    graphies = defaultdict[Any, Counter[Any]](Counter)
    for effectif in effectifs:
        for valeur, n in effectif.items():
            graphies[cles[valeur]][valeur] += n
    noms = _nommer(graphies)
    if len(roles) == 2:
        reelles, predites = ({cles[valeur] for valeur in effectif} for effectif in effectifs)
        _confronter(table, reelles, predites, noms)
    fusions = [f"{citer(g)} → {citer([noms[c]])}" for c, g in graphies.items() if len(g) > 1]
    if fusions:
        suite = f"… ({len(fusions)} classes en tout)" if len(fusions) > 12 else "."
        table.remarques.append(f"Graphies réunies : {' ; '.join(fusions[:12])}{suite}")
    rangs = {c: rang for rang, c in enumerate(noms)}
    for role in roles:
        colonne = table.colonnes[role].cat
        codes = np.array([rangs.get(cles.get(v), -1) for v in colonne.categories], np.int16)
        classes = pd.Index(list(noms.values()), dtype=object)
        table.colonnes[role] = pd.Categorical.from_codes(
            codes[colonne.codes], classes, ordered=colonne.ordered
        )


def designer(classes: Sequence[Classe], voulue: object) -> Classe:
    """La classe qu'on a tapée, à la graphie près ; « bad » désigne le « 2:bad » de Weka."""
    for forme in (cle, _sans_numero):
        if len(trouvees := [c for c in classes if forme(c) == forme(voulue)]) == 1:
            return trouvees[0]
    raise Refus(f"La classe {citer([voulue])} n'existe pas. Les classes : {citer(classes)}.")


def _sans_numero(classe: object) -> str | Decimal:
    c = cle(re.sub(r"^\d+:", "", propre(classe)))
    return _BINAIRES.get(c, c)


def _en_categories(table: Table, role: str) -> "pd.Series[Any]":
    try:
        colonne = table.colonnes[role].astype("category")
    except TypeError:
        raise Refus(f"La colonne {table.nom(role)} doit avoir une étiquette par case.") from None
    limiter(table.nom(role), colonne.cat.categories)
    if colonne.hasnans:
        vide = [] if "" in colonne.cat.categories else [""]
        colonne = colonne.cat.add_categories(vide).fillna("")
    return colonne


def _traiter_les_absences(table: Table, role: str, manquants: str) -> None:
    colonne = table.colonnes[role]
    masque = colonne.isin(list(filter(est_absente, colonne.cat.categories))).to_numpy()
    if manquants == "ignorer":
        table.ecarter(masque, f"Sans étiquette dans {table.nom(role)}, exemples écartés")
    elif masque.any():
        marques = list(filter(propre, colonne[masque].unique()))
        raise Refus(
            f"Il manque une étiquette dans la colonne {table.nom(role)} ({table.situer(masque)}). "
            "Complétez-la, ou écartez ces exemples avec --manquants ignorer."
            + (f" Pour garder {citer(marques)} comme classe : --manquants classe." * bool(marques))
        )


def _nommer(graphies: dict[Any, Counter[Any]]) -> dict[Any, Classe]:
    """Chaque classe prend sa graphie la plus fréquente ; des entiers restent des entiers."""
    noms = {c: natives([g.most_common(1)[0][0]])[0] for c, g in graphies.items()}
    if not any(isinstance(nom, str) for nom in noms.values()):
        return noms
    if all(isinstance(cle(nom), Decimal) and c == int(c) for c, nom in noms.items()):
        return {c: int(c) for c in noms}
    if set(noms) == set(_BINAIRES.values()):
        vrai, faux = (propre(noms[c]) for c in _BINAIRES.values())
        if choisir_positive([vrai, faux], None) is None:  # « VRAI » ne va pas avec « 0 »
            return {c: bool(c) for c in noms}
    return {c: propre(nom) or "(vide)" for c, nom in noms.items()}


def _confronter(table: Table, reelles: set[Any], predites: set[Any], noms: dict[Any, Any]) -> None:
    """Des prédictions écrites dans un autre vocabulaire donneraient un faux 0 %."""
    _refuser_des_scores(table.nom("predit"), predites - reelles)
    inconnues = [nom for c, nom in noms.items() if c not in reelles]
    if not inconnues or choisir_positive(list(noms.values()), None) is not None:
        return
    if (reelles & predites) <= _ABSENCES:
        raise Refus(
            f"Les deux colonnes n'ont aucune classe en commun : {table.nom('reel')} contient "
            f"{citer(noms[c] for c in noms if c in reelles)}, et {table.nom('predit')} contient "
            f"{citer(inconnues)}. Écrivez les classes de la même façon dans les deux."
        )
    table.remarques.append(f"Classe prédite, mais jamais réelle : {citer(inconnues)}.")


def _refuser_des_scores(nom: str, cles: set[Any]) -> None:
    if decimaux := sorted(c for c in cles if isinstance(c, Decimal) and c != int(c)):
        raise Refus(
            f"La colonne {nom} contient des scores, comme {citer(decimaux[-1:])}, et non des "
            "classes. Désignez-la par --score, avec un seuil (--seuil)."
        )
