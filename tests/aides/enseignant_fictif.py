"""Ce que partagent les tests du devoir et de la notation : un sujet, un noyau, une notation."""

import csv
import io
import json
import re
from contextlib import contextmanager
from copy import deepcopy
from functools import cache
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from bs4 import BeautifulSoup
from etudiant_fictif import CopieFictive, demarrer_un_noyau
from openpyxl import load_workbook

from pedagogie.commandes import principal
from pedagogie.cours.carnet import cellule_de_code, ecrire_carnet, texte
from pedagogie.enseignant.devoir.plan import calculs_du_devoir
from pedagogie.enseignant.devoir.redaction import rediger_le_sujet
from pedagogie.enseignant.devoir.sujet import lire_sujet
from pedagogie.enseignant.notation.bac_a_sable import BacASable

NUMERO = "21000001"
FONCTION = "programmer-specificite"
QUESTIONS_PROPRES = [
    'm = MatriceConfusion.binaire(vp=26, fn=3, fp=15, vn=56)\nq1 = question("rappel", m, id="q1", '
    "points=2)\nq1",
    "reponse = ...\nq1.verifier(reponse)",
    'q2 = question("libre", id="q2", points=3, enonce="Pourquoi le succès trompe-t-il ?")\nq2',
    'reponse = """\n...\n"""\nq2.verifier(reponse)',
]
TITRES_DE_MOODLE = [
    *("Identifiant", "Nom complet", "Numéro d’identification", "Statut", "Note", "Note maximale"),
    *("La note peut être modifiée", "Dernière modification (note)", "Feedback par commentaires"),
]


def ecrire_le_sujet(chemin, chapitres=(2, 5), ajouts=()):
    carnet = rediger_le_sujet(calculs_du_devoir(list(chapitres)), "essai")
    carnet["cells"][-2:-2] = [cellule_de_code(f"p{n}", s, "ajout") for n, s in enumerate(ajouts)]
    ecrire_carnet(carnet, chemin)
    return lire_sujet(chemin)


@pytest.fixture(scope="session")
def sujet(tmp_path_factory):
    """Une matrice, trois nombres et une fonction, sur 6 points."""
    return ecrire_le_sujet(tmp_path_factory.mktemp("sujet") / "devoir.ipynb")


@pytest.fixture(scope="session")
def sujet_enrichi(tmp_path_factory):
    """Le même, avec deux questions de l'enseignant, dont une rédigée : 11 points."""
    chemin = tmp_path_factory.mktemp("sujet") / "devoir.ipynb"
    return ecrire_le_sujet(chemin, ajouts=QUESTIONS_PROPRES)


@pytest.fixture(scope="session")
def noyau(tmp_path_factory):
    with demarrer_un_noyau(tmp_path_factory.mktemp("etudiant")) as client:
        yield client


@pytest.fixture
def copie(sujet, noyau):
    """Une copie juste, exécutée de haut en bas."""
    return CopieFictive(sujet, NUMERO, noyau).resoudre().executer()


@cache
def _bac_a_sable_disponible():
    with BacASable([], []) as bac_a_sable:
        return bac_a_sable.disponible


@pytest.fixture
def avec_bac_a_sable():
    if not _bac_a_sable_disponible():
        pytest.skip("bubblewrap est absent du PATH, ou ce système le refuse")


@pytest.fixture
def sans_bac_a_sable(monkeypatch):
    """Un système sans bubblewrap : une note obtenue ainsi n'a rien exécuté de la copie."""
    monkeypatch.setenv("PATH", "")


def archiver(fichiers):
    with ZipFile(flux := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for nom, contenu in fichiers.items():
            archive.writestr(nom, bytes(contenu))
    return flux.getvalue()


def feuille_de_moodle(*inscrits, maximum="20,00"):
    """Un inscrit est son identifiant, son nom, son numéro et, s'il y a des équipes, son groupe."""
    date, commentaire = "lundi 4 janvier 2027, 10:02", 'Déjà vu : "bien",\nà suivre'
    lignes = [
        [f"Participant{id}", nom, numero, "Remis", *groupe, "", maximum, "Oui", date, commentaire]
        for id, nom, numero, *groupe in inscrits
    ]
    titres = list(TITRES_DE_MOODLE)
    if len(lignes[0]) > len(titres):
        titres.insert(4, "Groupe")
    csv.writer(flux := io.StringIO(), lineterminator="\n").writerows([titres, *lignes])
    return flux.getvalue().encode("utf-8-sig")


def retoucher_le_sujet(sujet, chemin, avant="", apres="", sans=None):
    """Le même sujet, où un texte en remplace un autre, ou sans une question."""
    carnet = deepcopy(sujet.carnet)
    for cellule in carnet["cells"]:
        cellule["source"] = texte(cellule).replace(avant, apres)
    cite = re.compile(rf'"{sans}"|\b{sans}\.verifier')
    carnet["cells"] = [c for c in carnet["cells"] if not cite.search(c["source"])]
    ecrire_carnet(carnet, chemin)
    return lire_sujet(chemin)


class EnseignantFictif:
    """Le dossier de l'enseignant, d'où il lance `pedagogie noter`."""

    def __init__(self, dossier, sujet, capsys):
        self.dossier, self.sujet, self._capsys = dossier, sujet, capsys
        self.rendus, self.sortie = dossier / "rendus", dossier / "resultats"

    def deposer(self, fichiers):
        for nom, contenu in fichiers.items():
            (chemin := self.rendus / nom).parent.mkdir(parents=True, exist_ok=True)
            chemin.write_bytes(bytes(contenu))
        return self

    def deposer_l_archive(self, fichiers):
        self.rendus = self.dossier / "rendus.zip"
        self.rendus.write_bytes(archiver(fichiers))
        return self

    def lancer(self, *options):
        ligne = self.rendus, "--sujet", self.sujet.chemin, "--sortie", self.sortie, *options
        self._capsys.readouterr()
        code, dit = principal(["noter", "--json", *map(str, ligne)]), self._capsys.readouterr()
        self.messages = dit.err.replace("\xa0", " ")
        return code, dit.out.replace("\\u00a0", " ")

    def noter(self, *options):
        """Les résultats, par étudiant ; leurs remarques sont mises bout à bout."""
        code, sortie = self.lancer(*options)
        assert code == 0, self.messages
        lignes = json.loads(sortie)
        return {x["etudiant"]: x | {"remarques": " ".join(x["remarques"])} for x in lignes}

    def remplir(self, feuille):
        """Les résultats, et la feuille de Moodle remplie."""
        (chemin := self.dossier / "feuille.csv").write_bytes(feuille)
        resultats = self.noter("--moodle", chemin)
        assert chemin.read_bytes() == feuille
        return resultats, (self.sortie / "moodle.csv").read_bytes()

    def refus(self, *options):
        assert self.lancer(*options) == (1, "")
        return self.messages

    def juger(self, copie, *options):
        self.sujet = getattr(copie, "sujet", self.sujet)
        return self.deposer({"copie.ipynb": copie}).noter(*options)["copie"]

    def note(self, copie, *options):
        """La note d'une copie où rien n'est à vérifier."""
        resultat = self.juger(copie, *options)
        assert resultat["etat"] == "noté", resultat["remarques"]
        return resultat["note"]

    def doute(self, copie, *options):
        """La cause pour laquelle une copie reste sans note."""
        resultat = self.juger(copie, *options)
        assert (resultat["etat"], resultat["note"]) == ("à vérifier", None)
        return resultat["remarques"]

    @contextmanager
    def tableur(self):
        """La feuille des notes, enregistrée à la sortie."""
        classeur = load_workbook(self.sortie / "notes.xlsx")
        yield classeur["Notes"]
        classeur.save(self.sortie / "notes.xlsx")

    def retoucher(self, etudiant, titre, valeur):
        with self.tableur() as feuille:
            _case(feuille, etudiant, titre).value = valeur

    def case(self, etudiant, titre):
        return _case(load_workbook(self.sortie / "notes.xlsx")["Notes"], etudiant, titre)

    def page(self, motif):
        (chemin,) = self.sortie.glob(motif)
        return BeautifulSoup(re.sub("\xa0|&nbsp;", " ", chemin.read_text("utf-8")), "html.parser")


def _case(feuille, etudiant, titre):
    colonnes = {str(c.value).replace("\xa0", " ").split(" sur ")[0]: c.column for c in feuille[1]}
    (ligne,) = (x for x in feuille.iter_rows() if x[colonnes["Étudiant"] - 1].value == etudiant)
    return ligne[colonnes[titre] - 1]


@pytest.fixture
def enseignant(tmp_path, sujet, capsys):
    return EnseignantFictif(tmp_path, sujet, capsys)
