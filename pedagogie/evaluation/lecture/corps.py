"""Les lignes d'un CSV : chacune est un exemple, ou bien l'on dit pourquoi elle n'en est pas un."""

import csv
import io
import re
import warnings
from array import array
from contextlib import suppress
from math import isnan
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..._entrees.graphies import cle, en_nombre, propre
from ..._entrees.numerotation import numeroter
from ..._entrees.refus import Refus, citer
from .classes import limiter
from .colonnes import choisir
from .debut import lire_le_debut
from .demande import Demande
from .exemples import refuser_un_autre_tableau
from .fichier import feuilles
from .limites import limiter_les_lignes
from .nombres import ambigus
from .table import Table, lignes

_TOTAL = re.compile(r"(grand |sous-)?(total|totaux|somme|sum)( g[ée]n[ée]ral)? ?:?", re.I)


def lire(chemin: Path, demande: Demande, corps: "type[Corps] | None" = None) -> Table:
    """Les colonnes demandées d'un fichier CSV, xlsx ou ods."""
    toutes = feuilles(chemin, demande)
    pleines = [nom for nom, f in toutes.items() if re.search(rb"\S", f.texte)] or [*toutes][:1]
    utiles = [n for n in pleines if len(pleines) == 1 or _a_les_colonnes(toutes[n].texte, demande)]
    if len(utiles) != 1:
        option = demande.option("feuille")
        raise Refus(f"Quelle feuille faut-il lire, parmi {citer(pleines)} ? ({option})")
    masquees = toutes[utiles[0]].masquees
    table = (corps or Corps)(toutes.pop(utiles[0]).texte, demande).lire()
    if len(pleines) > 1:
        table.remarques.insert(
            0, f"Seule la feuille {citer(utiles)} est lue, parmi {citer(pleines)}."
        )
    if masquees:
        table.remarques.append(
            f"Lignes masquées ou filtrées, mais lues comme les autres : {masquees}. "
            "Pour les écarter, copiez les lignes visibles dans une autre feuille."
        )
    return table


def _a_les_colonnes(texte: bytes, demande: Demande) -> bool:
    try:
        return lire_le_debut(texte, demande).entete.reconnu
    except Refus:
        return False


class Corps:
    """Le texte, de l'en-tête à la fin. pandas en lit les valeurs, mais n'en contrôle rien."""

    def __init__(self, texte: bytes, demande: Demande) -> None:
        limiter_les_lignes(texte.count(b"\n"))
        self.demande = demande
        self.entete, self.types, self.apercu, sans_premier_nom = lire_le_debut(texte, demande)
        self.rangs = self._choisir()
        self.separateur = self.entete.separateur
        if sans_premier_nom:
            texte = f'""{self.separateur}'.encode() + texte
        self.texte = texte if texte.endswith(b"\n") else texte + b"\n"
        # La ligne n va de bornes[n - 1] à bornes[n].
        octets, bloc = np.frombuffer(self.texte, np.uint8), 2**18
        fins = (
            np.flatnonzero(octets[i : i + bloc] == 10) + i + 1 for i in range(0, len(octets), bloc)
        )
        self.bornes = np.concatenate([[0], *fins])

    def _choisir(self) -> dict[str, int]:
        rangs = choisir(self.apercu, self.demande)
        refuser_un_autre_tableau(self.apercu, rangs, self.demande)
        return rangs

    def lire(self) -> Table:
        numeros = self._numeroter()
        if len(numeros) == 1:
            raise Refus("Il n'y a aucun exemple à évaluer sous le nom des colonnes.")
        table = Table(self._valeurs().set_axis(numeros[:-1]), self.rangs, self.apercu, self.demande)
        self._retirer_les_vides(table, numeros)
        if titres := [titre.numero for titre in self.entete.titres]:
            table.remarques.append(f"Ce qui précède l'en-tête n'est pas lu ({lignes(titres)}).")
        if types := [ligne.numero for ligne in self.types]:
            motif = "Les types et les rôles qu'écrit Orange ne sont pas des exemples"
            table.ecarter(table.colonnes.index.isin(types), motif)
        self._ecarter_les_entetes(table)
        self._refuser_les_exemples_caches(table, numeros)
        self._refuser_un_total(table)
        _refuser_une_somme(table)
        return table

    def _flux(self) -> io.BytesIO:
        flux = io.BytesIO(self.texte)
        flux.seek(self.bornes[self.entete.numero - 1])
        return flux

    def _cellules(self, numero: int) -> list[str]:
        """Les cellules d'une ligne, sans égard aux guillemets."""
        ligne = self.texte[self.bornes[numero - 1] : self.bornes[numero]].decode()
        return [propre(cellule) for cellule in ligne.replace('"', "").split(self.separateur)]

    def _numeroter(self) -> NDArray[np.int64]:
        """La ligne où commence chaque enregistrement, puis celle qui suit le dernier."""
        noms, avant, separateur = self.entete.noms, self.entete.numero - 1, self.separateur
        # Le cas courant se voit d'un coup : toutes les lignes ont la même ponctuation.
        autres = bytes(set(range(256)) - set(f'\n"{separateur}'.encode()))
        squelette = self.texte.translate(None, autres).replace(b'""', b"").split(b"\n", avant)[-1]
        modele = f"{separateur * (len(noms) - 1)}\n".encode()
        if squelette.count(modele) * len(modele) == len(squelette):
            return np.arange(avant + 2, len(self.bornes) + 1)
        flux = io.TextIOWrapper(self._flux(), encoding="utf-8")
        lecteur = csv.reader(flux, delimiter=separateur, skipinitialspace=True, strict=True)
        nommees = max(i for i, nom in enumerate(noms, 1) if nom)
        numeros, largeur = array("q", [avant + 1]), len(noms)
        try:
            for cellules in lecteur:
                trop_courte = len(cellules) < nommees and "".join(cellules).strip()
                if trop_courte or (len(cellules) > largeur and "".join(cellules[largeur:]).strip()):
                    raise Refus(
                        f"La ligne {numeros[-1]} n'a pas les {nommees} colonnes de l'en-tête, "
                        f"mais {len(cellules)} : {citer(cellules)}. Cherchez-y un séparateur en "
                        "trop ou en moins ; si ce n'est pas un exemple, supprimez-la."
                    )
                numeros.append(avant + lecteur.line_num + 1)
        except csv.Error:
            raise _guillemet(numeros[-1]) from None
        return np.array(numeros)[1:]

    def _analyser(self, rangs: list[int], **options: Any) -> pd.DataFrame:
        """Ces colonnes, avec une ligne par enregistrement, même vide."""
        tableau: pd.DataFrame = pd.read_csv(
            self._flux(),
            sep=self.separateur,
            header=0,
            names=range(len(self.entete.noms)),
            index_col=False,
            usecols=rangs,
            skip_blank_lines=False,
            skipinitialspace=True,
            **options,
        )
        return tableau

    def _valeurs(self) -> pd.DataFrame:
        roles = {rang: role for role, rang in self.rangs.items()}
        score = self.rangs.get("score")
        avec_virgule = score is not None and "," in "".join(self.apercu.colonne(score))

        def analyser(type_du_score: type, limite: int | None = None) -> pd.DataFrame:
            types: Any = {i: type_du_score if i == score else object for i in roles}
            vides: Any = {score: [""]}
            tableau = self._analyser(
                list(roles),
                dtype=types,
                nrows=limite,
                decimal="," if avec_virgule else ".",
                float_precision="round_trip",
                keep_default_na=False,
                na_values=vides,
            ).rename(columns=roles)
            # Avec dtype="category", pandas 3.1 réunirait 1 et 1.0 sans le dire.
            for role in sorted(self.rangs.keys() - {"score"}, key=self.rangs.__getitem__):
                codes, textes = numeroter(tableau[role])
                limiter(citer([self.entete.noms[self.rangs[role]]]), textes, self.demande)
                tableau[role] = pd.Categorical.from_codes(codes, pd.Index(textes, dtype=object))
            return tableau

        with warnings.catch_warnings():
            # Sans float_precision, pandas 3.0 lit mal la dernière décimale ; 3.1 le dit désuet.
            warnings.filterwarnings("ignore", ".*float_precision")
            # Des identifiants se voient dès les premières lignes : inutile d'en lire des millions.
            debut = analyser(str, 5000)
            if score is None or not ambigus(debut["score"].dropna().tolist()).any():
                with suppress(ValueError):
                    return analyser(float)
            return analyser(str)

    def _retirer_les_vides(self, table: Table, numeros: NDArray[np.int64]) -> None:
        """Seule une ligne où rien n'est écrit disparaît sans qu'on le dise."""
        rien = re.compile(rb'(?:[\s"%b]|\xc2\xa0)*+' % self.separateur.encode()).fullmatch
        reel, bornes = table.colonnes["reel"], self.bornes[numeros - 1]
        vides = reel.isin([v for v in reel.cat.categories if not propre(v)]).to_numpy(copy=True)
        lignes = zip(bornes[:-1][vides], bornes[1:][vides], strict=True)
        vides[vides] = [bool(rien(self.texte, debut, fin)) for debut, fin in lignes]
        if vides.any():
            table.colonnes = table.colonnes[~vides]

    def _ecarter_les_entetes(self, table: Table) -> None:
        """Des fichiers mis bout à bout répètent leur en-tête, pas toujours dans le même ordre."""
        noms = list(map(cle, self.entete.noms))
        reel = table.colonnes["reel"]
        rares = {v for v, n in reel.value_counts().items() if cle(v) in noms and n < 10_000}
        repetes = []
        for numero in reel.index[reel.isin(rares)]:
            cellules = list(map(cle, self._cellules(numero)))
            if cellules == noms:
                repetes.append(numero)
            elif {noms[rang] for rang in self.rangs.values()} <= set(cellules):
                raise Refus(
                    f"La ligne {numero} est un second en-tête, différent du premier. "
                    "Rangez toutes les colonnes dans le même ordre, puis supprimez-la."
                )
        if repetes:
            table.ecarter(reel.index.isin(repetes), "Un en-tête répété n'est pas un exemple")

    def _refuser_les_exemples_caches(self, table: Table, numeros: NDArray[np.int64]) -> None:
        """Un exemple peut se cacher au-dessus de l'en-tête, ou entre deux guillemets égarés."""
        roles = [role for role in self.rangs if role != "score"]
        classes = {cle(v) for role in roles for v in table.colonnes[role].cat.categories} - {""}

        def est_un_exemple(numero: int) -> bool:
            cellules = self._cellules(numero)
            complete = len(cellules) >= len(self.entete.noms)
            return complete and sum(cle(c) in classes for c in cellules) >= len(roles)

        if egares := [t.numero for t in self.entete.titres if est_un_exemple(t.numero)]:
            raise Refus(
                f"Des exemples précèdent l'en-tête ({lignes(egares)}). "
                f"Remontez la ligne {self.entete.numero} en tête du fichier."
            )
        longs, separateur = np.flatnonzero(np.diff(numeros) > 1), self.separateur.encode()
        for debut, fin in zip(numeros[longs].tolist(), numeros[longs + 1].tolist(), strict=True):
            n = self.texte.count(separateur, self.bornes[debut - 1], self.bornes[fin - 1])
            de_quoi_faire_deux_lignes = n >= 2 * (len(self.entete.noms) - 1)
            if de_quoi_faire_deux_lignes and sum(map(est_un_exemple, range(debut, fin))) > 1:
                raise _guillemet(debut)

    def _refuser_un_total(self, table: Table) -> None:
        """Un total se tient à la fin ; plus haut, il se trahit par une classe jamais prédite."""
        premieres = table.colonnes["reel"].drop_duplicates()
        predites = set(map(cle, table.colonnes.get("predit", premieres).unique()))
        etranges = [numero for numero, v in premieres.items() if cle(v) not in predites]
        suspectes: list[Any] = [*etranges, *table.colonnes.index[-3:]]
        for numero in suspectes:
            for cellule in filter(_TOTAL.fullmatch, self._cellules(numero)):
                # Un mot qui sert déjà plus haut est une valeur comme une autre.
                haut = self.bornes[self.entete.numero], self.bornes[numero - 1]
                if self.texte.find(cellule.encode(), *haut) < 0:
                    raise _total(numero, cellule)


def _refuser_une_somme(table: Table) -> None:
    """Sous des 0 et des 1, la somme automatique d'un tableur ne porte aucun nom."""
    reel = table.colonnes["reel"]
    premieres: Any = reel.drop_duplicates()
    nombres = {v: n for v in premieres if not isnan(n := en_nombre(v))}
    for numero, valeur in premieres.items():
        if (n := nombres.get(valeur, 0)) > 1:
            uns = reel.isin([v for v in nombres if nombres[v] == 1]) & (reel.index < numero)
            if n == uns.sum() and not {2, n - 1} & set(nombres.values()):
                raise _total(numero, valeur)
            return


def _total(numero: int, cellule: str) -> Refus:
    return Refus(
        f"La ligne {numero} ({citer([cellule])}) semble être un total, et non un exemple : "
        "supprimez-la."
    )


def _guillemet(numero: int) -> Refus:
    return Refus(
        f"Un guillemet (\") ouvert à la ligne {numero} n'est pas refermé à la fin de sa cellule. "
        "Fermez-le, ou retirez-le."
    )
