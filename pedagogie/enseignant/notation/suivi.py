"""Noter plusieurs chapitres d'un coup, et les réunir dans un tableau des étudiants."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from openpyxl import Workbook
from openpyxl.worksheet.protection import SheetProtection

from ..._entrees.graphies import mot
from ..._entrees.refus import Refus, citer
from ...affichage.francais import accorder
from ...cours.carnet import cellules, lire_carnet, ouvrir_carnet
from ...cours.fichiers import ecrire
from ..devoir.cellule_du_numero import lire_entetes
from ..devoir.sujet import Sujet, est_un_corrige, lire_sujet
from .attribution import Annuaire
from .bulletin import A_VERIFIER, Bulletin
from .classeur.notes import A_FAIRE, exiger_qu_il_soit_ferme, remplacer
from .classeur.tableur import Tableur
from .classeur.tableur import ecrire as ecrire_la_case
from .lot import Demande, noter_les_rendus, proteger
from .moodle import Inscrit, lire_les_participants
from .rendus import SIGNATURE, Fichier, Rendu, depot_de_moodle, lister, ordre_alphabetique

TABLEAU = "suivi.xlsx"
_EXERCICE = re.compile(r"""\bexercice\(\s*["']([\w-]+)""")
# « 02 », « Chapitre 2 » ou la fin de « dupont_tp2 », mais pas celle de « etudiant2 »
_CHAPITRE = r"(?i)^0*{n}$|(?<![^\W_])(chapitre|chap|ch|tp|s[ée]ance)[\W_]*0*{n}(?!\d)"


@dataclass
class Parcours:
    """Une ligne du tableau : un étudiant, et son bulletin pour chaque chapitre rendu."""

    etudiant: str
    groupe: str = ""
    bulletins: dict[str, Bulletin] = field(default_factory=dict)
    remarques: list[str] = field(default_factory=list)


def suivre(demande: Demande) -> tuple[dict[str, list[Bulletin]], list[str]]:
    """Les bulletins de chaque chapitre, dont les résultats ont leur dossier, et les avis."""
    sujets, sortie = _lire_les_sujets(demande.sujet), demande.sortie
    for dossier in (sortie, *(sortie / nom for nom in sujets)):
        proteger(demande, dossier)
    exiger_qu_il_soit_ferme(sortie / TABLEAU)
    inscrits = lire_les_participants(demande.moodle) if demande.moodle else []
    exclus = [sortie, *(s.chemin for s in sujets.values()), *demande.personnels]
    rendus, egares = _trier(lister(demande.rendus, exclus), sujets)
    if not rendus:
        raise Refus(f"Aucun notebook de « {demande.rendus} » ne répond à un sujet de ce dossier.")
    chapitres, avis = {}, []
    for nom in (nom for nom in sujets if nom in rendus):
        chapitres[nom], a_savoir = noter_les_rendus(
            demande, rendus[nom], sujets[nom], sortie / nom, None
        )
        avis += [f"{nom} : {ligne}" for ligne in a_savoir]
    ecrire(sortie / SIGNATURE, "")
    _ecrire_le_tableau(sortie / TABLEAU, list(chapitres), _reunir(chapitres, egares, inscrits))
    if egares:
        fichiers = accorder(len(egares), "fichier n'est", "fichiers ne sont")
        avis.append(
            f"{fichiers} d'aucun chapitre : {citer(('/'.join(f.chemin) for f in egares), 5)}."
        )
    return chapitres, avis


def _lire_les_sujets(dossier: Path) -> dict[str, Sujet]:
    """Les notebooks du dossier qui posent des questions, par nom de fichier."""
    sujets = {}
    for chemin in sorted(dossier.glob("[!.]*.ipynb")):
        carnet = ouvrir_carnet(chemin)
        if any(".verifier(" in c.source for c in cellules(carnet)) and not est_un_corrige(carnet):
            sujets[chemin.stem] = lire_sujet(chemin)
    if not sujets:
        raise Refus(f"« {dossier} » ne contient aucun chapitre, ni aucun devoir.")
    return sujets


def _chapitre(fichier: Fichier, sujets: dict[str, Sujet]) -> str | None:
    """Le sujet dont il a le plus de questions ; s'il est illisible, celui dont il porte le nom."""
    try:
        code = cellules(lire_carnet(fichier.lire()))
    except Refus:
        return next((nom for nom in sujets if mot(nom) in mot("".join(fichier.chemin))), None)
    ids = {id for cellule in code for id in _EXERCICE.findall(cellule.source)}
    tirages = {entete.tirage for entete in lire_entetes(code)} or {None}
    communes = {nom: len(ids & s.postes.keys()) for nom, s in sujets.items() if s.tirage in tirages}
    return max((nom for nom in communes if communes[nom]), key=communes.__getitem__, default=None)


def _auteur(fichier: Fichier, chapitre: str) -> Rendu:
    """Celui que nomme Moodle ; sinon, le premier nom du chemin qui n'est pas celui du chapitre."""
    if depot := depot_de_moodle(fichier):
        return depot
    noms = [*fichier.chemin[:-1], PurePosixPath(fichier.nom).stem]
    restes = [nom.replace(chapitre, "") for nom in noms]
    if numero := re.match(r"\d+", chapitre):
        restes = [re.sub(_CHAPITRE.format(n=int(numero[0])), "", reste) for reste in restes]
    nom = next(filter(None, (reste.strip(" _-.") for reste in restes)), noms[0])
    return Rendu(nom, nom, None)


def _trier(
    fichiers: list[Fichier], sujets: dict[str, Sujet]
) -> tuple[dict[str, list[Rendu]], list[Fichier]]:
    """Les rendus de chaque chapitre, et les notebooks qui ne sont d'aucun."""
    rendus, egares = defaultdict[str, dict[str, Rendu]](dict), []
    for fichier in fichiers:
        remise = fichier.est_un_notebook or fichier.nom.lower().endswith((".pdf", ".zip"))
        if remise and (chapitre := _chapitre(fichier, sujets)):
            rendu = _auteur(fichier, chapitre)
            rendus[chapitre].setdefault(rendu.cle, rendu).fichiers.append(fichier)
        elif remise:
            egares.append(fichier)
    return {
        chapitre: sorted(siens.values(), key=lambda rendu: ordre_alphabetique(rendu.etudiant))
        for chapitre, siens in rendus.items()
    }, egares


def _reunir(
    chapitres: dict[str, list[Bulletin]], egares: list[Fichier], inscrits: list[Inscrit]
) -> list[Parcours]:
    """D'un devoir de Moodle à l'autre, un étudiant change d'identifiant : on suit son nom."""
    annuaire = Annuaire(inscrits)
    parcours: dict[Inscrit | str, Parcours] = {i: Parcours(i.nom, i.groupe) for i in inscrits}

    def lignes_de(nom: str) -> list[Parcours]:
        equipe = annuaire.par_groupe.get(mot(nom), [])
        if siens := equipe or [*filter(None, [annuaire.designe(nom)])]:
            return [parcours[inscrit] for inscrit in siens]
        return [parcours.setdefault(mot(nom), Parcours(nom))]

    noms = (Counter(mot(b.etudiant) for b in bulletins) for bulletins in chapitres.values())
    homonymes = {nom for emplois in noms for nom, n in emplois.items() if n > 1}
    for chapitre, bulletins in chapitres.items():
        for b in bulletins:
            if mot(b.etudiant) in homonymes:
                a_part = Parcours(f"{b.etudiant} ({b.cle})", remarques=["Nom porté deux fois."])
                lignes = [parcours.setdefault(a_part.etudiant, a_part)]
            else:
                lignes = lignes_de(b.etudiant)
            for ligne in lignes:
                if ligne.bulletins.setdefault(chapitre, b) is not b:
                    ligne.remarques.append(f"{chapitre} : voir aussi {citer([b.etudiant])}.")
    for fichier in egares:
        for ligne in lignes_de(_auteur(fichier, "").etudiant):
            ligne.remarques.append(f"{citer([fichier.nom])} n'est d'aucun chapitre.")
    return sorted(parcours.values(), key=lambda p: (p.groupe, ordre_alphabetique(p.etudiant)))


def _ecrire_le_tableau(chemin: Path, chapitres: list[str], parcours: list[Parcours]) -> None:
    """Il est protégé, car il se réécrit en entier : une note se retouche dans son chapitre."""
    feuille = (classeur := Workbook()).active
    feuille.title, feuille.freeze_panes, feuille.row_dimensions[1].height = "Suivi", "B2", 48
    tableur = Tableur(feuille)
    titres = {"Étudiant": 28, "Groupe": 14} | dict.fromkeys(chapitres, 16)
    for titre, largeur in (titres | {"Chapitres rendus": 10, "Remarques": 60}).items():
        tableur.declarer(titre, largeur=largeur)
    for n, p in enumerate(parcours):
        valeurs: dict[str, object] = {"Étudiant": p.etudiant, "Groupe": p.groupe}
        valeurs["Chapitres rendus"] = sum(not b.sans_copie for b in p.bulletins.values())
        valeurs["Remarques"] = " ".join(p.remarques)
        for chapitre, b in p.bulletins.items():
            valeurs[chapitre] = b.definitive
            if b.definitive is None:
                valeurs[chapitre], tableur.case(str(n), chapitre).fill = A_VERIFIER, A_FAIRE
        for titre, valeur in valeurs.items():
            ecrire_la_case(tableur.case(str(n), titre), valeur)
    feuille.auto_filter.ref = feuille.dimensions
    feuille.protection = SheetProtection(sheet=True, autoFilter=False, formatColumns=False)
    remplacer(chemin, classeur)
