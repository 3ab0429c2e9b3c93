"""Tout ce qu'une classe dépose reçoit une issue, et rien n'arrête le lot."""

import json
import pickle
import subprocess
import sys
import unicodedata
from itertools import cycle
from zipfile import ZIP_BZIP2, ZipFile

import pytest
from enseignant_fictif import NUMERO, archiver
from etudiant_fictif import CopieFictive

from pedagogie.enseignant.notation import correction, rendus
from pedagogie.enseignant.notation.repartition import GRAND_LOT

PDF = b"%PDF-1.7\n1 0 obj << /Type /Catalog >> endobj"


def depot(nom, id, fichier="devoir.ipynb"):
    return f"{nom}_{id}_assignsubmission_file/{fichier}"


def contenu(dossier):
    return {f: f.read_bytes() for f in dossier.rglob("*") if f.is_file()}


def test_chaque_depot_d_une_archive_de_moodle_a_son_issue(
    sujet, noyau, enseignant, sans_bac_a_sable
):
    def juste(n):
        return CopieFictive(sujet, f"2100010{n}", noyau).resoudre().executer()

    double, hesitante = juste(1), juste(2)
    enseignant.deposer_l_archive(
        {
            depot("Copie Tronquée", 1): bytes(double)[:5000],
            depot("Copie Imprimée", 2, "devoir.pdf"): PDF,
            depot("Copie Déguisée", 3): PDF,
            depot("Copie Vide", 4): b"",
            depot("Copie Double", 5): double,
            depot("Copie Double", 5, "devoir (1).ipynb"): double,
            depot("Copie Double", 5, "a_faire.ipynb"): CopieFictive(sujet, "21000101"),
            depot("Copie Double", 5, "annexe.pdf"): PDF,
            depot("Copie Hésitante", 6): bytes(hesitante),
            depot("Copie Hésitante", 6, "v2.ipynb"): hesitante.repondre("rappel", "reponse = 2"),
            depot("Copie Emboîtée", 7, "tp.zip"): archiver(
                {
                    "tp/devoir.ipynb": juste(3),
                    "tp/.ipynb_checkpoints/devoir-checkpoint.ipynb": hesitante,
                    "__MACOSX/tp/._devoir.ipynb": b"\0\5\26\7",
                }
            ),
            depot("Copie Mal Emballée", 8, "tp.zip"): b"PK\3\4 rien",
            depot("Copie Anonyme", 9): CopieFictive(sujet, "").resoudre(),
            depot("Copie Égarée", 10): b'{"cells": []}',
            depot("Copie Marinée", 11): pickle.dumps({"cells": []}),
            depot("Copie Profonde", 12): b'{"cells": ' + b"[" * 200_000,
            depot(unicodedata.normalize("NFD", "Zoé d'Œuvre-Fictive"), 13): juste(4),
            "Copie Aplatie_14_assignsubmission_file_devoir.ipynb": juste(5),
            "Copie Ancienne_15_assignsubmission_file_/devoir.ipynb": juste(6),
            depot("Participant", 16): juste(7),
            "__MACOSX/" + depot("Copie Fantôme", 17, "._devoir.ipynb"): b"\0\5\26\7",
            ".DS_Store": b"\0",
        }
    )
    avant = enseignant.rendus.read_bytes()
    issues = {
        "Copie Tronquée": (None, "tronqué"),
        "Copie Imprimée": (None, "c'est un PDF"),
        "Copie Déguisée": (None, "c'est un PDF"),
        "Copie Vide": (None, "le fichier est vide"),
        "Copie Double": (20, "Plusieurs notebooks rendus"),
        "Copie Hésitante": (None, "Plusieurs notebooks différents"),
        "Copie Emboîtée": (20, ""),
        "Copie Mal Emballée": (None, "l'archive est abîmée"),
        "Copie Anonyme": (None, "le numéro d'étudiant manque"),
        "Copie Égarée": (None, "aucune question de ce sujet"),
        "Copie Marinée": (None, "ce n'est pas un notebook"),
        "Copie Profonde": (None, "abîmé"),
        "Zoé d'Œuvre-Fictive": (20, ""),
        "Copie Aplatie": (20, ""),
        "Copie Ancienne": (20, ""),
        "Participant 16": (20, ""),
    }
    resultats = enseignant.noter()
    assert resultats.keys() == issues.keys()
    for etudiant, (note, remarque) in issues.items():
        resultat = resultats[etudiant]
        assert (resultat["note"], resultat["etat"]) == (note, "noté" if note else "à vérifier")
        assert remarque in resultat["remarques"] if remarque else not resultat["remarques"]
        assert enseignant.case(etudiant, "Note").value == note
    assert list(resultat) == ["etudiant", "numero", "note", "sur", "etat", "remarques"]
    assert (
        "16/16" in enseignant.messages and "6 copies notées, 10 à vérifier" in enseignant.messages
    )
    assert enseignant.rendus.read_bytes() == avant


@pytest.mark.lent
def test_un_grand_lot_se_repartit_sans_changer_de_notes(copie, enseignant, avec_bac_a_sable):
    copies = [bytes(copie), bytes(copie.repondre("rappel", "reponse = 2")), PDF]
    copies += [bytes(copie.effacer())]
    noms = [f"{n:02}.ipynb" for n in range(GRAND_LOT)]
    enseignant.deposer_l_archive(dict(zip(noms, cycle(copies))))
    ligne = [
        "noter",
        enseignant.rendus,
        "--sujet",
        copie.sujet.chemin,
        "--sortie",
        enseignant.sortie,
    ]
    dit = subprocess.check_output([sys.executable, "-m", "pedagogie", *ligne, "--json"])
    assert [x["note"] for x in json.loads(dit)] == [20, 16.67, None, 16.67] * (GRAND_LOT // 4)
    assert "16,67 / 20" in enseignant.page("retours/37_*").text


def test_noter_un_devoir_ne_charge_aucune_grosse_bibliotheque(copie, enseignant):
    rendu = copie.enregistrer(enseignant.dossier / "copie.ipynb")
    ligne = ["noter", rendu, "--sujet", copie.sujet.chemin, "--sortie", enseignant.sortie]
    python = [sys.executable, "-X", "importtime", "-m", "pedagogie"]
    fait = subprocess.run([*python, *ligne], capture_output=True, check=True, encoding="utf-8")
    charges = set(fait.stderr.split()) & {"openpyxl", "pandas", "scipy", "sklearn", "IPython"}
    assert charges == {"openpyxl"}


def test_un_dossier_et_son_archive_donnent_les_memes_resultats(copie, enseignant):
    fichiers = {"a.ipynb": copie, "b/devoir.ipynb": copie, "b/notes.txt": b".", "c.pdf": PDF}
    fichiers[".ipynb_checkpoints/a-checkpoint.ipynb"] = copie
    avant = contenu(enseignant.deposer(fichiers).rendus)
    resultats = enseignant.noter()
    assert {nom: x["note"] for nom, x in resultats.items()} == {"a": 20, "b": 20, "c": None}
    assert contenu(enseignant.rendus) == avant
    enseignant.deposer_l_archive({f"classe/{nom}": octets for nom, octets in fichiers.items()})
    assert enseignant.noter() == resultats


def test_un_notebook_seul_se_note(copie, enseignant):
    enseignant.rendus = copie.enregistrer(enseignant.dossier / "seule.ipynb")
    assert enseignant.noter()["seule"]["note"] == 20


def test_le_sujet_et_les_resultats_ranges_parmi_les_copies_n_en_sont_pas(copie, enseignant):
    enseignant.deposer({"a.ipynb": copie, "sujet.ipynb": copie.sujet.chemin.read_bytes()})
    enseignant.sujet = type("Sujet", (), {"chemin": enseignant.rendus / "sujet.ipynb"})
    enseignant.sortie = enseignant.rendus / "resultats"
    assert list(enseignant.noter()) == list(enseignant.noter()) == ["a"]


def test_deux_copies_du_meme_numero_sont_notees_et_signalees(copie, enseignant):
    for resultat in enseignant.deposer({"a.ipynb": copie, "b.ipynb": copie}).noter().values():
        assert (resultat["numero"], resultat["note"], resultat["etat"]) == (NUMERO, 20, "noté")
        assert "Même numéro sur 2 copies : « a », « b »" in resultat["remarques"]


@pytest.mark.parametrize("etape", ["examiner", "autre_edition.ecarts"])
def test_une_panne_imprevue_n_arrete_pas_le_lot(etape, copie, enseignant, monkeypatch):
    monkeypatch.setattr(f"{correction.__name__}.{etape}", lambda *_: 1 / 0)
    assert "ZeroDivisionError" in enseignant.doute(copie)


def test_aucun_chemin_d_une_archive_ne_s_echappe(copie, enseignant, tmp_path):
    enseignant.sortie = tmp_path / "a" / "b" / "resultats"
    noms = ["../../un.ipynb", f"{tmp_path.as_posix()}/deux.ipynb", "..\\..\\trois.ipynb"]
    resultats = enseignant.deposer_l_archive(
        dict.fromkeys([*noms, depot("../..", 4)], copie)
    ).noter()
    assert [x["note"] for x in resultats.values()] == [20] * 4
    assert [f for f in contenu(tmp_path) if enseignant.sortie not in f.parents] == [
        enseignant.rendus
    ]
    with ZipFile(enseignant.sortie / "retours.zip") as archive:
        assert not any(".." in nom or nom.startswith("/") for nom in archive.namelist())


def annoncer(chemin, noms, taille):
    """Une petite archive, dont la table annonce de gros fichiers."""
    with ZipFile(chemin, "w") as archive:
        for nom in noms:
            archive.writestr(nom, b"{")
            archive.getinfo(nom).file_size = taille
    return chemin


def test_une_archive_demesuree_est_refusee_sans_etre_ouverte(enseignant, monkeypatch):
    enseignant.rendus = annoncer(enseignant.dossier / "r.zip", "abc", 2 * 10**9)
    monkeypatch.setattr(ZipFile, "read", None)
    monkeypatch.setattr(ZipFile, "open", None)
    assert "dépasse 4 Go" in enseignant.refus()
    assert not enseignant.sortie.exists()


def test_un_seul_depot_demesure_n_arrete_pas_les_autres(copie, enseignant, tmp_path):
    gigogne = bytes(copie)
    for nom in ("devoir.ipynb", "1.zip", "2.zip", "3.zip"):
        gigogne = archiver({nom: gigogne})
    with ZipFile(tmp_path / "bzip.zip", "w", ZIP_BZIP2) as archive:
        archive.writestr("devoir.ipynb", bytes(copie))
    fichiers = {
        "juste.ipynb": copie,
        "bombe.zip": annoncer(tmp_path / "1.zip", "abc", 2 * 10**9).read_bytes(),
        "grosse.zip": annoncer(tmp_path / "2.zip", ["a.ipynb"], 10**9).read_bytes(),
        "bzip.zip": (tmp_path / "bzip.zip").read_bytes(),
        "gigogne.zip": gigogne,
    }
    resultats = enseignant.deposer(fichiers).noter()
    assert resultats.pop("juste")["note"] == 20
    causes = ["4 Go", "compression", "emboîtées", "200 Mo"]
    for resultat, cause in zip(resultats.values(), causes, strict=True):
        assert resultat["note"] is None and cause in resultat["remarques"]


def test_trop_de_fichiers_sont_refuses(enseignant, monkeypatch):
    monkeypatch.setattr(rendus, "FICHIERS_MAX", 2)
    assert "2 fichiers" in enseignant.deposer_l_archive(dict.fromkeys("abc", b"")).refus()


def test_une_archive_tronquee_ou_vide_est_refusee(copie, enseignant):
    assert "aucune copie" in enseignant.deposer_l_archive({}).refus()
    enseignant.rendus.write_bytes(archiver({"a.ipynb": copie})[:-50])
    assert "téléchargez-la de nouveau" in enseignant.refus()
    enseignant.rendus.unlink()
    assert "introuvable" in enseignant.refus()


def test_les_resultats_n_ecrasent_rien(copie, enseignant):
    enseignant.deposer({"a.ipynb": copie}).sortie.mkdir()
    (enseignant.sortie / "classe.html").write_bytes(b"ma page")
    assert "contient déjà « classe.html »" in enseignant.refus()
    assert list(contenu(enseignant.sortie).values()) == [b"ma page"]
    enseignant.sortie = enseignant.rendus
    assert "écraseraient" in enseignant.refus()
