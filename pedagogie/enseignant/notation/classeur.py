"""notes.xlsx : mis à jour sur place, pour que rien de ce qu'y ajoute l'enseignant ne se perde."""

import json
import shutil
from datetime import datetime
from pathlib import Path
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Alignment, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation

from ..._entrees.refus import Refus, citer
from ...affichage.francais import nombre
from ...exercices.parcours.devoir import cle_du_numero, lire_numero
from ...exercices.sortes.libre import Libre
from ..devoir.sujet import Sujet
from .bulletin import A_VERIFIER, SUR, Bulletin
from .marques import AJUSTEE, MOTIF, NOTE, Souvenir, colonne_des_points, reprendre
from .tableur import CLE, Tableur, ecrire, propre

_MEMOIRE = "pedagogie"  # la feuille masquée des souvenirs
_VERSION = "version 1"
_ABSENTE = "copie absente"
_TEINTES = "FFE699", "DDEBF7"
_A_FAIRE, _SAISIE = (PatternFill("solid", fgColor=teinte) for teinte in _TEINTES)
_SANS_FOND, _A_LA_LIGNE = PatternFill(), Alignment(wrap_text=True, vertical="top")


class Classeur:
    """S'ouvre avant la correction : s'il ne peut pas être relu, rien n'est écrit."""

    def __init__(self, chemin: Path, sujet: Sujet) -> None:
        self.chemin, self.sujet = chemin, sujet
        self.identite = str(sujet.tirage[0]) if sujet.tirage else ""
        self.souvenirs: dict[str, Souvenir] = {}
        self.libres = [id for id, p in sujet.postes.items() if isinstance(p.question, Libre)]
        if chemin.exists():
            self._relire()
        else:
            self.classeur = Workbook()
            self.classeur.active.title, self.classeur.active.freeze_panes = "Notes", "B2"
            self.classeur.active.row_dimensions[1].height = 48
            self.tableur = Tableur(self.classeur.active, [])
        self._declarer()

    def _exiger_qu_il_soit_ferme(self) -> None:
        nom = self.chemin.name
        for verrou in (self.chemin.with_name(v) for v in (f"~${nom}", f".~lock.{nom}#")):
            if verrou.exists():
                raise Refus(
                    f"« {self.chemin} » est ouvert dans un tableur : enregistrez-le, fermez-le, "
                    f"puis recommencez. S'il est déjà fermé, supprimez « {verrou.name} »."
                )

    def _relire(self) -> None:
        from python_calamine import CalamineWorkbook

        self._exiger_qu_il_soit_ferme()
        self.date = self.chemin.stat().st_mtime
        for autre in map(self.chemin.with_suffix, (".ods", ".xls")):
            if autre.exists() and autre.stat().st_mtime > self.date:
                raise Refus(f"« {autre} » est plus récent : enregistrez-le sous notes.xlsx.")
        remede = "Reprenez-le dans « sauvegardes », ou déplacez-le pour repartir de zéro."
        try:
            self.classeur = load_workbook(self.chemin)
            with CalamineWorkbook.from_path(self.chemin) as lu:
                feuilles: dict[str, list[list[Any]]] = {}
                for nom in self.classeur.sheetnames:
                    feuille = lu.get_sheet_by_name(nom, load_merged_cells=False)
                    feuilles[nom] = feuille.to_python(skip_empty_area=False)
            (version, identite), *lignes = (ligne[:2] for ligne in feuilles.pop(_MEMOIRE))
            if version != _VERSION:
                raise Refus(
                    f"« {self.chemin} » vient d'une autre version : mettez pedagogie à jour."
                )
            graine, questions = json.loads(identite)
            self.souvenirs = {cle: Souvenir(*json.loads(souvenir)) for cle, souvenir in lignes}
        except (OSError, Refus):
            raise
        except Exception:  # openpyxl n'a pas d'exception à lui
            raise Refus(f"« {self.chemin} » est abîmé, ou vient d'ailleurs. {remede}") from None
        if graine != self.identite or not set(questions) & set(self.sujet.postes):
            raise Refus(f"« {self.chemin} » note un autre sujet : choisissez un autre dossier.")
        nom = "Notes" if "Notes" in feuilles else next(iter(feuilles))
        self.tableur = Tableur(self.classeur[nom], feuilles[nom])
        notees = [colonne_des_points(id) for id in questions if id in self.sujet.postes]
        if perdues := [t for t in (CLE, AJUSTEE, MOTIF, *notees) if not self.tableur.possede(t)]:
            raise Refus(f"Dans « {self.chemin} », rendez son titre à la colonne {citer(perdues)}.")

    def _declarer(self) -> None:
        t, bareme, sur = self.tableur, self.sujet.bareme, f" sur {SUR}"
        neuf = not t.possede(MOTIF)
        t.declarer("Étudiant", largeur=26)
        t.declarer(CLE, largeur=17)
        t.declarer("Numéro", largeur=12)
        t.declarer("État", largeur=13)
        t.declarer(NOTE, sur, 8)
        t.declarer(AJUSTEE)
        lettre = t.declarer(MOTIF, largeur=22).column_letter
        if neuf:
            bulle = DataValidation(prompt="L'étudiant lira ce motif.", showInputMessage=True)
            bulle.add(f"{lettre}2:{lettre}100000")
            t.feuille.add_data_validation(bulle)
        t.declarer("Remarques", largeur=50)
        for id in [*self.libres, *(id for id in bareme if id not in self.libres)]:
            if id in self.libres:
                t.declarer(f"{id} : réponse", largeur=60)
            t.declarer(colonne_des_points(id), f" sur {nombre(bareme[id])}", 14)
        t.declarer("Points acquis", f" sur {nombre(sum(bareme.values()))}")

    def reprendre(self, bulletins: list[Bulletin]) -> None:
        """Reporte sur les bulletins les saisies de l'enseignant."""
        t = self.tableur
        saisissables = NOTE, AJUSTEE, MOTIF, *map(colonne_des_points, self.sujet.postes)
        orphelins = {}  # les saisies d'une copie qui n'est plus là, par numéro
        for cle in (t.lignes.keys() & self.souvenirs.keys()) - {propre(b.cle) for b in bulletins}:
            ecrire(t.case(cle, "État"), _ABSENTE)
            temoin = Bulletin(cle, cle, None, self.sujet.bareme)
            cases = {titre: t.lire(cle, titre) for titre in saisissables}
            numero = lire_numero(t.lire(cle, "Numéro"))
            if reprendre(temoin, cases, self.souvenirs[cle]).saisies and numero:
                orphelins[cle_du_numero(numero)] = cle
            for titre, valeur in cases.items():
                ecrire(t.case(cle, titre), valeur)
        for b in bulletins:
            cle = propre(b.cle)
            cases = {titre: t.lire(cle, titre) for titre in saisissables} if cle in t.lignes else {}
            souvenir = self.souvenirs[cle] = reprendre(
                b, cases, self.souvenirs.get(cle, Souvenir())
            )
            if not souvenir.saisies and (ancien := orphelins.get(cle_du_numero(b.numero or "?"))):
                b.doutes.append(
                    f"Vos saisies pour ce numéro sont sur la ligne « {ancien} » : "
                    "reportez-les ici, ou supprimez cette ancienne ligne."
                )

    def _remplir(self, b: Bulletin) -> None:
        cle = propre(b.cle)
        souvenir, ancienne = self.souvenirs[cle], cle in self.tableur.lignes
        valeurs: dict[str, Any] = {"Étudiant": b.etudiant, CLE: cle, "Numéro": b.numero}
        valeurs |= {"État": b.etat, MOTIF: b.motif, "Remarques": "\n".join(b.remarques)}
        valeurs |= {"Points acquis": round(b.acquis, 4) if b.lignes else None, NOTE: b.note}
        valeurs |= {f"{id} : réponse": _a_lire(b, id) for id in self.libres}
        fonds = {"État": _A_FAIRE} if b.etat == A_VERIFIER else {}
        for titre in (AJUSTEE, *map(colonne_des_points, b.bareme)):
            valeurs[titre] = souvenir.ecrits.get(titre)
            if titre in souvenir.saisies:
                valeurs[titre], fonds[titre] = souvenir.saisies[titre][0], _SAISIE
            elif valeurs[titre] is None and titre != AJUSTEE and b.lignes:
                fonds[titre] = _A_FAIRE
        if NOTE in souvenir.saisies:
            valeurs[NOTE] = self.tableur.lire(cle, NOTE)
        for titre, valeur in valeurs.items():
            ecrire(case := self.tableur.case(cle, titre), valeur)
            if titre in fonds or (ancienne and str(case.fill.fgColor.rgb).endswith(_TEINTES)):
                case.fill = fonds.get(titre, _SANS_FOND)
            if valeur and (titre == "Remarques" or titre.endswith(": réponse")):
                case.alignment = _A_LA_LIGNE
                # LibreOffice n'agrandit pas la ligne de lui-même ; Excel s'arrête à 409 points.
                lignes = sum(1 + len(ligne) // 48 for ligne in valeur.splitlines())
                rangee = self.tableur.feuille.row_dimensions[case.row]
                rangee.height = min(409, max(rangee.height or 0, 15 * lignes))

    def enregistrer(self, bulletins: list[Bulletin]) -> None:
        """Remplace le classeur d'un seul coup, après avoir mis de côté le précédent."""
        for b in bulletins:
            self._remplir(b)
        if _MEMOIRE in self.classeur:
            del self.classeur[_MEMOIRE]
        memoire = self.classeur.create_sheet(_MEMOIRE)
        memoire.sheet_state = "veryHidden"
        memoire.append([_VERSION, json.dumps([self.identite, list(self.sujet.postes)])])
        for n, (cle, souvenir) in enumerate(self.souvenirs.items(), 2):
            ecrire(memoire.cell(n, 1), cle)
            ecrire(memoire.cell(n, 2), json.dumps([*vars(souvenir).values()]))
        if self.chemin.exists():
            self._exiger_qu_il_soit_ferme()
            if self.chemin.stat().st_mtime != vars(self).get("date"):
                raise Refus(f"« {self.chemin} » a changé pendant la notation : recommencez.")
            (dossier := self.chemin.with_name("sauvegardes")).mkdir(exist_ok=True)
            shutil.copy2(self.chemin, dossier / f"notes-{datetime.now():%Y-%m-%d-%H%M%S-%f}.xlsx")
        provisoire = self.chemin.with_name(".notes.tmp")
        self.classeur.save(provisoire)
        provisoire.replace(self.chemin)


def _a_lire(b: Bulletin, id: str) -> str:
    """La réponse rédigée ou, si elle n'a pas pu être lue, sa cellule."""
    ligne = b.lignes.get(id)
    return (ligne.source if ligne.doute else ligne.lue) if ligne else ""
