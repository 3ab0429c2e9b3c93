"""Noter un lot de copies, et écrire tous ses résultats."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ..._entrees.refus import Refus, citer
from ...affichage.francais import accorder
from ...cours.carnet import cellules
from ...cours.fichiers import ecrire
from ...exercices.parcours.devoir import cle_du_numero
from ..devoir.sujet import Sujet, lire_sujet
from . import autre_edition
from .attribution import attribuer
from .bac_a_sable import BacASable
from .bulletin import Bulletin
from .classe import page_de_la_classe
from .copie import Reperes
from .correction import Correcteur
from .moodle import Feuille
from .rendus import SIGNATURE, Rendu, lister, regrouper
from .repartition import repartir
from .retours import ecrire_les_retours, page_de_retour

_PRODUITS = "notes.xlsx", "classe.html", "retours", "retours.zip", "moodle.csv"
# Si le sujet emploie ce mot, le bac à sable charge ce module une fois pour toutes les copies.
_MODULES = {
    "donnees": "pandas",
    "widgets": "pedagogie.widgets",
    "figures": "pedagogie.affichage.figures",
    "matplotlib": "matplotlib.pyplot",
    "sklearn": "sklearn.metrics",
}


@dataclass(frozen=True)
class Demande:
    """Les arguments de `pedagogie noter`. `progression` reçoit le nombre de copies à corriger."""

    rendus: Path
    sujet: Path
    sortie: Path
    moodle: Path | None = None
    reexecuter: bool = False
    progression: Callable[[int], Callable[[], None]] = lambda total: lambda: None

    @property
    def personnels(self) -> list[Path]:
        """Les fichiers de l'enseignant : ce ne sont pas des copies, et aucune ne doit les voir."""
        return [self.sujet, self.sortie, *filter(None, [self.moodle])]


def noter(demande: Demande) -> tuple[list[Bulletin], list[str]]:
    """Les bulletins, et ce qu'il faut dire du lot. Un refus vient avant toute écriture."""
    proteger(demande, demande.sortie)
    rendus = regrouper(lister(demande.rendus, demande.personnels))
    return noter_les_rendus(
        demande, rendus, lire_sujet(demande.sujet), demande.sortie, demande.moodle
    )


def noter_les_rendus(
    demande: Demande, rendus: list[Rendu], sujet: Sujet, sortie: Path, moodle: Path | None
) -> tuple[list[Bulletin], list[str]]:
    reperes = Reperes(sujet)
    with BacASable([demande.rendus, *demande.personnels], _a_charger(sujet)) as bac_a_sable:
        if demande.reexecuter and not bac_a_sable.disponible:
            raise Refus(f"--reexecuter est impossible : {bac_a_sable.empechement}.")
        with Correcteur(reperes, bac_a_sable, demande.reexecuter).corriger_tout(rendus) as corriges:
            from .classeur.notes import Classeur  # openpyxl se charge pendant la correction

            feuille = Feuille(moodle) if moodle else None
            classeur = Classeur(sortie / "notes.xlsx", sujet, reperes.bareme)
            avancer, par_cle = demande.progression(len(rendus)), {}
            for bulletin in corriges:
                par_cle[bulletin.cle] = bulletin
                avancer()
    bulletins = [par_cle[rendu.cle] for rendu in rendus]
    _signaler_les_doublons(bulletins)
    avis = autre_edition.retenir(bulletins, classeur.memoire.baremes)
    bulletins += classeur.sans_copie(bulletins)
    if feuille:
        avis += attribuer(bulletins, feuille.inscrits)
    elif sujet.tirage:
        avis.append("Sans feuille de Moodle, ni les numéros ni les équipes ne sont vérifiés.")
    avis += classeur.relire(bulletins)
    copies = [b for b in bulletins if not b.sans_copie]
    with repartir(page_de_retour, copies) as pages:
        ecrire(sortie / SIGNATURE, "")
        classeur.enregistrer()
        avis += _ecrire_la_feuille(feuille, bulletins, sortie / "moodle.csv")
        ecrire(sortie / "classe.html", page_de_la_classe(copies, sujet))
        ecrire_les_retours(zip(copies, pages, strict=True), sortie)
    return bulletins, avis


def _ecrire_la_feuille(
    feuille: Feuille | None, bulletins: list[Bulletin], chemin: Path
) -> list[str]:
    if feuille:
        remplie, avis = feuille.remplir(bulletins)
        ecrire(chemin, remplie)
        return avis
    if chemin.exists():
        return ["moodle.csv n'est pas mis à jour : relancez avec --moodle avant de le déposer."]
    return []


def _signaler_les_doublons(bulletins: list[Bulletin]) -> None:
    par_numero = defaultdict[str, list[Bulletin]](list)
    for b in bulletins:
        if b.numero:
            par_numero[cle_du_numero(b.numero)].append(b)
    for groupe in (groupe for groupe in par_numero.values() if len(groupe) > 1):
        copies = accorder(len(groupe), "copie", "copies")
        remarque = f"Même numéro sur {copies} : {citer((b.etudiant for b in groupe), 5)}."
        for b in groupe:
            b.notes.append(remarque)


def proteger(demande: Demande, sortie: Path) -> None:
    """Ni un rendu, ni un fichier de l'enseignant ne doit être écrasé."""
    produits = [(sortie / nom).resolve() for nom in _PRODUITS]
    lus = [chemin.resolve() for chemin in (demande.rendus, demande.moodle) if chemin]
    if sortie.resolve() == lus[0] or any(
        p == lu or p in lu.parents for p in produits for lu in lus
    ):
        raise Refus("Les résultats écraseraient ce qui est à lire : choisissez une autre --sortie.")
    deja_notee = (sortie / SIGNATURE).exists() or (sortie / "notes.xlsx").exists()
    if not deja_notee and (existants := [chemin.name for chemin in produits if chemin.exists()]):
        raise Refus(f"« {sortie} » contient déjà {citer(existants)} : changez de --sortie.")


def _a_charger(sujet: Sujet) -> list[str]:
    code = "\n".join(cellule.source for cellule in cellules(sujet.carnet))
    return [module for mot, module in _MODULES.items() if mot in code]
