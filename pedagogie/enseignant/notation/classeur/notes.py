"""notes.xlsx : mis à jour sur place, pour que rien de ce qu'y ajoute l'enseignant ne se perde."""

import io
from datetime import datetime
from pathlib import Path
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Alignment, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation

from ...._entrees.refus import Refus, citer
from ....affichage.francais import nombre
from ....cours import fichiers
from ....exercices.parcours.devoir import cle_du_numero, lire_numero
from ....exercices.sortes.libre import Libre
from ...devoir.sujet import Sujet
from ..bulletin import A_VERIFIER, SUR, Bulletin
from .memoire import AJUSTEE, FEUILLE, MOTIF, NOTE, Memoire, Souvenir, colonne_des_points
from .retouches import ACQUIS, REMARQUES, Relecture, resumer
from .tableur import CLE, Case, Tableur, ecrire, propre

ETUDIANT, NUMERO, ETAT = "Étudiant", "Numéro", "État"
_ABSENTE = "copie absente"
_TEINTES = "FFE699", "DDEBF7"
A_FAIRE, _RETOUCHEE = (PatternFill("solid", fgColor=teinte) for teinte in _TEINTES)
_SANS_FOND, _A_LA_LIGNE = PatternFill(), Alignment(wrap_text=True, vertical="top")


def exiger_qu_il_soit_ferme(chemin: Path) -> None:
    for verrou in map(chemin.with_name, (f"~${chemin.name}", f".~lock.{chemin.name}#")):
        if verrou.exists():
            raise Refus(
                f"« {chemin} » est ouvert dans un tableur : enregistrez-le, fermez-le, "
                f"puis recommencez. S'il est déjà fermé, supprimez « {verrou.name} »."
            )


def remplacer(chemin: Path, classeur: Any) -> None:
    """Remplace le fichier d'un seul coup, après avoir mis de côté le précédent."""
    classeur.save(flux := io.BytesIO())
    if chemin.exists():
        exiger_qu_il_soit_ferme(chemin)
        nom = f"{chemin.stem}-{datetime.now():%Y-%m-%d-%H%M%S-%f}.xlsx"
        fichiers.ecrire(chemin.parent / "sauvegardes" / nom, chemin.read_bytes())
    fichiers.ecrire(chemin, flux.getvalue())


class Classeur:
    """S'ouvre avant toute écriture : s'il ne peut pas être relu, rien ne change."""

    def __init__(self, chemin: Path, sujet: Sujet, bareme: dict[str, float]) -> None:
        self.chemin, self.bareme, self.date = chemin, bareme, _date(chemin)
        self.memoire = Memoire(str(sujet.tirage[0]) if sujet.tirage else "")
        self.libres = [id for id, p in sujet.postes.items() if isinstance(p.question, Libre)]
        self.relectures: dict[str, Relecture] = {}
        if chemin.exists():
            self._relire()
        else:
            self.classeur = Workbook()
            self.classeur.active.title, self.classeur.active.freeze_panes = "Notes", "B2"
            self.classeur.active.row_dimensions[1].height = 48
            self.tableur = Tableur(self.classeur.active)
        self._declarer()
        self.tableur.identifier_les_ajouts(ETUDIANT, [NOTE, AJUSTEE])

    def _relire(self) -> None:
        exiger_qu_il_soit_ferme(self.chemin)
        for autre in map(self.chemin.with_suffix, (".ods", ".xls")):
            if _date(autre) > self.date:
                raise Refus(f"« {autre} » est plus récent : enregistrez-le sous notes.xlsx.")
        remede = "Reprenez-le dans « sauvegardes », ou déplacez-le pour repartir de zéro."
        graine = self.memoire.graine
        try:
            self.classeur = load_workbook(self.chemin)
            masquee, titres = self.classeur[FEUILLE], self.classeur.sheetnames
            notes = self.classeur["Notes" if "Notes" in titres else titres[0]]
            self.tableur = Tableur(notes, self.chemin)
            self.memoire = Memoire.lire(masquee.values, self.tableur.maximum)
        except (OSError, Refus):
            raise
        except Exception:  # openpyxl n'a pas d'exception à lui
            raise Refus(f"« {self.chemin} » est abîmé, ou vient d'ailleurs. {remede}") from None
        notees = [colonne_des_points(id) for id in self.memoire.questions if id in self.bareme]
        if graine != self.memoire.graine or not notees:
            raise Refus(f"« {self.chemin} » note un autre sujet : choisissez un autre dossier.")
        if perdues := [t for t in (CLE, AJUSTEE, MOTIF, *notees) if not self.tableur.possede(t)]:
            raise Refus(f"Dans « {self.chemin} », rendez son titre à la colonne {citer(perdues)}.")
        for souvenir in self.memoire.souvenirs.values():
            if souvenir.remarques is None:
                souvenir.calculees[ACQUIS] = resumer(self._acquis(souvenir))

    def _acquis(self, souvenir: Souvenir) -> float:
        """Le total qu'avait écrit la version 1, qui ne le retenait pas."""
        points = {t: r.valeur for t, r in souvenir.retouches.items() if isinstance(r.valeur, float)}
        titres = map(colonne_des_points, self.memoire.questions)
        return round(sum(points.get(t, souvenir.ecrits.get(t) or 0) for t in titres), 4)

    def _declarer(self) -> None:
        t, bareme = self.tableur, self.bareme
        neuf = not t.possede(MOTIF)
        t.declarer(ETUDIANT, largeur=26)
        t.declarer(CLE, largeur=17)
        t.declarer(NUMERO, largeur=12)
        t.declarer(ETAT, largeur=13)
        t.declarer(NOTE, f" sur {SUR}", 8)
        t.declarer(AJUSTEE)
        lettre = t.declarer(MOTIF, largeur=22).column_letter
        if neuf:
            bulle = DataValidation(prompt="L'étudiant lira ce motif.", showInputMessage=True)
            bulle.add(f"{lettre}2:{lettre}100000")
            t.feuille.add_data_validation(bulle)
        t.declarer(REMARQUES, largeur=50)
        for id in [*self.libres, *(id for id in bareme if id not in self.libres)]:
            if id in self.libres:
                t.declarer(_colonne_de_la_reponse(id), largeur=60)
            t.declarer(colonne_des_points(id), f" sur {nombre(bareme[id])}", 14)
        t.declarer(ACQUIS, f" sur {nombre(sum(bareme.values()))}")

    def _lire(self, cle: str) -> dict[str, Case]:
        if cle not in self.tableur.lignes:
            return {}
        reecrites = {NOTE, ETAT, ACQUIS, *map(colonne_des_points, self.bareme)}
        autres = (
            ETUDIANT,
            NUMERO,
            AJUSTEE,
            MOTIF,
            REMARQUES,
            *map(_colonne_de_la_reponse, self.libres),
        )
        return {t: self.tableur.lire(cle, t, reecrites) for t in (*reecrites, *autres)}

    def sans_copie(self, bulletins: list[Bulletin]) -> list[Bulletin]:
        """Les étudiants que l'enseignant a ajoutés lui-même, pour leur donner une note."""
        rendues, ajoutes = {propre(b.cle) for b in bulletins}, []
        for cle in (cle for cle in self.tableur.lignes if cle not in rendues):
            cases, souvenir = self._lire(cle), self.memoire.souvenirs.get(cle)
            b = Bulletin(cle, str(cases[ETUDIANT].valeur or cle), self.bareme)
            b.numero = lire_numero(cases[NUMERO].valeur)
            notee = cases[AJUSTEE].valeur is not None or bool(cases[AJUSTEE].formule)
            notee |= cases[NOTE].valeur is not None and not cases[NOTE].formule
            if souvenir.vus.get(AJUSTEE) == b.empreinte if souvenir else notee:
                ajoutes.append(b)
        return ajoutes

    def relire(self, bulletins: list[Bulletin]) -> list[str]:
        """Reporte les retouches sur les bulletins, et rend ce qu'il faut en dire."""
        souvenirs, ancien_bareme = self.memoire.souvenirs, self.memoire.dernier_bareme
        presentes = {propre(b.cle): b for b in bulletins}
        absentes = [c for c in self.tableur.lignes if c in souvenirs and c not in presentes]
        orphelines = dict(filter(None, map(self._mettre_en_attente, absentes)))
        for cle, b in presentes.items():
            avant = souvenirs.get(cle, Souvenir())
            relecture = self.relectures[cle] = Relecture(b, self._lire(cle), avant, ancien_bareme)
            ancienne = orphelines.get(cle_du_numero(b.numero or "?"))
            if ancienne and not relecture.apres.retouches:
                b.doutes.append(
                    f"Vos retouches pour ce numéro sont sur la ligne « {ancienne} » : "
                    "reportez-les ici, ou supprimez cette ancienne ligne."
                )
        avis = []
        if converties := sorted({id for r in self.relectures.values() for id in r.converties}):
            avis.append(f"Le barème de {citer(converties)} a changé : vos points sont convertis.")
        if absentes:
            avis.append(f"Ces lignes n'ont plus de copie, ni donc de note : {citer(absentes, 5)}.")
        return avis

    def _mettre_en_attente(self, cle: str) -> tuple[str, str] | None:
        """Une copie disparue garde ses retouches : elle rend alors son numéro et sa clé."""
        souvenir, cases = self.memoire.souvenirs[cle], self._lire(cle)
        bareme = self.bareme | {
            id: points for id, points in self.memoire.dernier_bareme.items() if id in self.bareme
        }
        apres = Relecture(Bulletin(cle, cle, bareme), cases, souvenir, bareme).apres
        souvenir.retouches, souvenir.formules = apres.retouches, apres.formules
        souvenir.calculees[ETAT] = resumer(_ABSENTE)
        ecrire(self.tableur.case(cle, ETAT), _ABSENTE)
        numero = lire_numero(cases[NUMERO].valeur)
        return (cle_du_numero(numero), cle) if numero and apres.retouches else None

    def _remplir(self, cle: str, relecture: Relecture) -> None:
        b, souvenir, cases = relecture.b, relecture.apres, relecture.cases
        calculees: dict[str, Any] = {ETAT: b.etat, ACQUIS: round(b.acquis, 4) if b.lignes else None}
        calculees |= {_colonne_de_la_reponse(id): propre(_a_lire(b, id)) for id in self.libres}
        if not b.sans_copie:
            calculees[NUMERO] = b.numero
        souvenir.calculees = {
            titre: souvenir.calculees[titre] if titre in relecture.gardees else resumer(valeur)
            for titre, valeur in calculees.items()
        }
        valeurs = calculees | {CLE: cle, NOTE: b.note, REMARQUES: "\n".join(relecture.remarques())}
        if not cases or cases[ETUDIANT].valeur is None:
            valeurs[ETUDIANT] = b.etudiant
        fonds = dict.fromkeys(relecture.gardees, _RETOUCHEE)
        if b.etat == A_VERIFIER:
            fonds[ETAT] = A_FAIRE
        for titre in (AJUSTEE, *map(colonne_des_points, b.bareme)):
            valeurs[titre] = souvenir.ecrits.get(titre)
            if titre in souvenir.retouches:
                valeurs[titre], fonds[titre] = souvenir.retouches[titre].valeur, _RETOUCHEE
            elif valeurs[titre] is None and titre != AJUSTEE and b.lignes:
                fonds.setdefault(titre, A_FAIRE)
        for titre, valeur in valeurs.items():
            case = self.tableur.case(cle, titre)
            if titre not in relecture.gardees:
                ecrire(case, valeur)
            if titre in fonds or (cases and str(case.fill.fgColor.rgb).endswith(_TEINTES)):
                case.fill = fonds.get(titre, _SANS_FOND)
            if valeur and (titre == REMARQUES or titre.endswith(": réponse")):
                case.alignment = _A_LA_LIGNE
                # LibreOffice n'agrandit pas la ligne de lui-même ; Excel s'arrête à 409 points.
                lignes = sum(1 + len(ligne) // 48 for ligne in str(valeur).splitlines())
                rangee = self.tableur.feuille.row_dimensions[case.row]
                rangee.height = min(409, max(rangee.height or 0, 15 * lignes))
        self.memoire.souvenirs[cle] = souvenir

    def enregistrer(self) -> None:
        for cle, relecture in self.relectures.items():
            self._remplir(cle, relecture)
        self.memoire.retenir(self.bareme)
        if FEUILLE in self.classeur:
            del self.classeur[FEUILLE]
        masquee = self.classeur.create_sheet(FEUILLE)
        masquee.sheet_state = "veryHidden"
        for n, (cle, contenu) in enumerate(self.memoire.en_lignes(), 1):
            ecrire(masquee.cell(n, 1), cle)
            ecrire(masquee.cell(n, 2), contenu)
        if _date(self.chemin) != self.date:
            raise Refus(f"« {self.chemin} » a changé pendant la notation : recommencez.")
        remplacer(self.chemin, self.classeur)


def _date(chemin: Path) -> float:
    return chemin.stat().st_mtime if chemin.exists() else 0


def _colonne_de_la_reponse(id: str) -> str:
    return f"{id} : réponse"


def _a_lire(b: Bulletin, id: str) -> str:
    """La réponse rédigée ou, si elle n'a pas pu être lue, sa cellule."""
    ligne = b.lignes.get(id)
    if not ligne:
        return ""
    return (ligne.ailleurs or ligne.source) if ligne.doute else ligne.lue
