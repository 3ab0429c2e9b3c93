"""Plusieurs chapitres se notent d'un coup, et se retrouvent dans un seul tableau."""

from dataclasses import replace

import pytest
from enseignant_fictif import archiver
from etudiant_fictif import CopieFictive
from openpyxl import load_workbook

from pedagogie import exercice
from pedagogie.cours.carnet import cellule_de_code, ecrire_carnet
from pedagogie.enseignant.devoir.sujet import lire_sujet
from pedagogie.enseignant.notation.moodle import lire_les_participants

CHAPITRES = {"01_succes": "succes-du-filtre", "05_mesures": "precision-sans-alerte"}
FACULTATIVE = "alertes-de-l-usine"
PARTICIPANTS = """Prénom,"Nom de famille","Adresse de courriel",Groupes
Zoé,Fictive,zoe@example.org,"TD 1"
Noé,Fictif,noe@example.org,"TD 2"
Ève,Absente,eve@example.org,"TD 1"
"""


def ecrire_un_chapitre(chemin, id, etiquette="facultatif"):
    cellules = [
        cellule_de_code("debut", "from pedagogie import exercice", "debut"),
        cellule_de_code(id, exercice(id).cellule(), "reponse"),
    ]
    if id == CHAPITRES["05_mesures"]:
        cellules.append(cellule_de_code("bonus", exercice(FACULTATIVE).cellule(), etiquette))
    ecrire_carnet({"cells": cellules, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}, chemin)
    return lire_sujet(chemin)


@pytest.fixture
def chapitres(enseignant, tmp_path):
    """Pour chacun, une copie vierge et une où seul l'exercice obligatoire est résolu."""
    dossier = tmp_path / "cours"
    sujets = [ecrire_un_chapitre(dossier / f"{nom}.ipynb", id) for nom, id in CHAPITRES.items()]
    ecrire_carnet({"cells": []}, dossier / "00_accueil.ipynb")
    enseignant.sujet = replace(sujets[0], chemin=dossier)
    return [
        (CopieFictive(sujet, ""), CopieFictive(sujet, "").repondre(id))
        for sujet, id in zip(sujets, CHAPITRES.values(), strict=True)
    ]


def tableau(enseignant, *options):
    assert enseignant.lancer(*options)[0] == 0, enseignant.messages
    titres, *lignes = load_workbook(enseignant.sortie / "suivi.xlsx").active.values
    assert titres[:4] == ("Étudiant", "Groupe", *CHAPITRES)
    return {ligne[0]: ligne[1:4] for ligne in lignes}


@pytest.mark.parametrize(
    "chemin",
    [
        "{nom}/cours/{chapitre}.ipynb",
        "{nom}/mon travail {n}.ipynb",
        "{chapitre}/{nom}.ipynb",
        "Chapitre {n}/{nom}/rendu.ipynb",
        "{nom}_tp{n}.ipynb",
        "{nom} - {chapitre}.ipynb",
        "{nom}_{id}_assignsubmission_file/{n}.ipynb",
    ],
)
def test_chaque_etudiant_a_sa_ligne_et_chaque_chapitre_sa_colonne(chemin, chapitres, enseignant):
    (vierge, premier), (_, second) = chapitres
    for nom, id, n, copie in (
        ("Zoé", 1, 1, premier),
        ("Zoé", 1, 5, second),
        ("etu1", 2, 1, vierge),
    ):
        chapitre = next(c for c in CHAPITRES if int(c[:2]) == n)
        enseignant.deposer({chemin.format(nom=nom, id=id, n=n, chapitre=chapitre): copie})
    assert tableau(enseignant) == {"Zoé": (None, 20, 20), "etu1": (None, 0, None)}


def test_les_archives_de_plusieurs_devoirs_de_moodle_se_reunissent(chapitres, enseignant, tmp_path):
    (_, premier), (_, second) = chapitres
    depots = {
        "a.zip": {"Zoé Fictive_1": premier, "Noé Fictif_2": premier},
        "b.zip": {"Zoé Fictive_2": second, "Noé Fictif_7": bytes(second)[:99]},
    }
    for (nom, copies), chapitre in zip(depots.items(), CHAPITRES, strict=True):
        fichiers = {f"{d}_assignsubmission_file/{chapitre}.ipynb": c for d, c in copies.items()}
        enseignant.deposer({nom: archiver(fichiers)})
    enseignant.deposer({"Léo Inventé/autre.ipynb": b'{"cells": []}'})
    (liste := tmp_path / "participants.csv").write_text(PARTICIPANTS, "utf-8-sig")
    assert tableau(enseignant, "--moodle", liste) == {
        "Léo Inventé": (None, None, None),
        "Ève Absente": ("TD 1", None, None),
        "Zoé Fictive": ("TD 1", 20, 20),
        "Noé Fictif": ("TD 2", 20, "à vérifier"),
    }
    assert "1 fichier n'est d'aucun chapitre" in enseignant.messages
    sortie, enseignant.sortie = enseignant.sortie, enseignant.sortie / "05_mesures"
    enseignant.retoucher("Noé Fictif", "Note ajustée", 12)
    enseignant.sortie = sortie
    assert tableau(enseignant, "--moodle", liste)["Noé Fictif"] == ("TD 2", 20, 12)


def test_deux_homonymes_gardent_chacun_leur_ligne(chapitres, enseignant):
    (vierge, premier), (_, second) = chapitres
    for id, n, copie in ((1, 1, vierge), (2, 1, premier), (2, 5, second)):
        enseignant.deposer({f"Zoé Fictive_{id}_assignsubmission_file/{n}.ipynb": copie})
    assert list(tableau(enseignant).values()) == [(None, 0, None), (None, 20, 20)]


@pytest.mark.parametrize(("etiquette", "note"), [("facultatif", 20), ("plus-loin", 10)])
def test_seul_un_exercice_dit_facultatif_sort_du_bareme(etiquette, note, enseignant, tmp_path):
    id = CHAPITRES["05_mesures"]
    sujet = ecrire_un_chapitre(tmp_path / "chapitre.ipynb", id, etiquette)
    copie = CopieFictive(sujet, "").repondre(id)
    assert enseignant.note(copie) == note
    illisible = enseignant.juger(copie.repondre(FACULTATIVE, 'reponse = "3 ou 4"'))
    assert (illisible["etat"] == "noté") == (etiquette == "facultatif")


def test_une_espace_insecable_ne_dedouble_pas_un_groupe(tmp_path):
    (liste := tmp_path / "liste.csv").write_text(
        PARTICIPANTS.replace("TD 1", "TD\u00a01", 1), "utf-8"
    )
    assert {inscrit.groupe for inscrit in lire_les_participants(liste)} == {"TD 1", "TD 2"}
