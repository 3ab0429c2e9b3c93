"""Chaque note part vers la bonne ligne de la feuille de Moodle, ou ne part pas."""

import csv
import io
from zipfile import ZipFile

import pytest
from enseignant_fictif import NUMERO, feuille_de_moodle


def lignes(octets):
    return list(csv.reader(io.StringIO(octets.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("marque", [0, 3], ids=["avec BOM", "sans"])
def test_seules_la_note_et_sa_date_changent_dans_la_feuille_de_moodle(marque, classe, enseignant):
    feuille = feuille_de_moodle(*classe)[marque:]
    _, remplie = enseignant.remplir(feuille)
    for numero, note in ((b"7001", b'"20,00"'), (b"7002", b'"16,67"')):
        vierge = numero + b',Remis,,"20,00",Oui,"lundi 4 janvier 2027, 10:02"'
        assert vierge in feuille
        feuille = feuille.replace(vierge, numero + b",Remis," + note + b',"20,00",Oui,now')
    assert remplie == feuille
    assert "1 inscrit sans copie : « Ève Absente »" in enseignant.messages


@pytest.mark.parametrize(("maximum", "note"), [("100,00", "83,33"), ("10.00", "8.33")])
def test_la_note_suit_le_maximum_de_moodle(maximum, note, classe, enseignant):
    assert lignes(enseignant.remplir(feuille_de_moodle(*classe, maximum=maximum))[1])[3][4] == note


def test_une_feuille_passee_par_excel_ou_en_anglais_est_lue(classe, enseignant):
    feuille = feuille_de_moodle(*classe)
    csv.writer(flux := io.StringIO(), delimiter=";").writerows(lignes(feuille))
    attendu = lignes(enseignant.remplir(feuille)[1])
    assert lignes(enseignant.remplir(flux.getvalue().encode("cp1252"))[1]) == attendu
    anglaise = b"Identifier,Grade,Maximum grade\nParticipant 12,,20.00\n"
    assert enseignant.remplir(anglaise)[1] == anglaise.replace(b",,", b",16.67,")
    assert "Sans sa colonne de dates" in enseignant.messages


def test_un_numero_que_moodle_dement_retient_la_note(classe, enseignant):
    feuille = feuille_de_moodle(*classe).replace(b"7001", b"7010")
    resultats, remplie = enseignant.remplir(feuille)
    assert "le numéro 7001, et Moodle donne 7010" in resultats["Zoé Fictive"]["remarques"]
    assert lignes(remplie)[4][4] == ""
    enseignant.retoucher("Zoé Fictive", "Note ajustée", 20)
    assert lignes(enseignant.remplir(feuille)[1])[4][4] == "20,00"


def test_une_copie_hors_de_moodle_retrouve_sa_ligne_par_son_numero(copie, enseignant):
    feuille = feuille_de_moodle((5, "Zoé Fictive", NUMERO))
    assert lignes(enseignant.deposer({"a.ipynb": copie}).remplir(feuille)[1])[1][4] == "20,00"


@pytest.mark.parametrize(
    ("feuille", "message"),
    [
        (b"", "n'a pas les colonnes"),
        (b"Nom,Note\nA,12\n", "n'a pas les colonnes"),
        (feuille_de_moodle((11, "A", "1"), maximum="Acquis"), "Ligne 2"),
        (feuille_de_moodle((99, "A", "1")), "celle de ce devoir"),
    ],
    ids=["vide", "autre tableau", "barème en mots", "autre devoir"],
)
def test_une_mauvaise_feuille_est_refusee(feuille, message, classe, enseignant):
    (enseignant.dossier / "feuille.csv").write_bytes(feuille)
    assert message in enseignant.refus("--moodle", enseignant.dossier / "feuille.csv")
    assert not enseignant.sortie.exists()


def notes(remplie):
    titres, *suite = lignes(remplie)
    return {ligne[1]: ligne[titres.index("Note")] for ligne in suite}


def destinataires(enseignant):
    with ZipFile(enseignant.sortie / "retours.zip") as archive:
        return sorted(nom.split("_")[1] for nom in archive.namelist() if "assignsubmission" in nom)


EQUIPES = [
    (12, "Noé Fictif", "7002", "Binôme B"),
    (21, "Zoé Fictive", NUMERO, "Binôme_A"),
    (22, "Léo Inventé", "7003", "Binôme_A"),
]


def test_toute_l_equipe_recoit_la_note_et_le_retour(copie, enseignant):
    enseignant.deposer_l_archive({"Binôme A_12_assignsubmission_file/d.ipynb": copie})
    _, remplie = enseignant.remplir(feuille_de_moodle(*EQUIPES))
    assert notes(remplie) == {"Noé Fictif": "", "Zoé Fictive": "20,00", "Léo Inventé": "20,00"}
    assert destinataires(enseignant) == ["21", "22"]


def test_un_depot_ne_va_pas_a_un_inscrit_d_un_autre_nom(copie, enseignant):
    depots = ["Binôme A_12", "Zoé Fictive_21"]
    enseignant.deposer({f"{depot}_assignsubmission_file/d.ipynb": copie for depot in depots})
    resultats, remplie = enseignant.remplir(feuille_de_moodle(*(i[:3] for i in EQUIPES)))
    assert "le participant 12 est « Noé Fictif »" in resultats["Binôme A"]["remarques"]
    assert notes(remplie)["Noé Fictif"] == "" and destinataires(enseignant) == ["21"]


@pytest.mark.parametrize("nom", ["Noé Fictif", "FICTIF_noe-tp2", "NoeFictif", "devoir-7002", "noe"])
def test_un_fichier_au_nom_d_un_autre_est_a_verifier(nom, copie, enseignant):
    resultats, remplie = enseignant.deposer({f"{nom}.ipynb": copie}).remplir(
        feuille_de_moodle(*EQUIPES)
    )
    assert resultats[nom]["etat"] == "à vérifier"
    assert "nom de « Noé Fictif », et le numéro de « Zoé Fictive »" in resultats[nom]["remarques"]
    assert set(notes(remplie).values()) == {""} and not destinataires(enseignant)


@pytest.mark.parametrize("nom", ["Zoé Fictive", "fictive", "devoir (1)", "zfictive", NUMERO])
def test_un_fichier_a_son_nom_ou_sans_nom_est_note(nom, copie, enseignant):
    _, remplie = enseignant.deposer({f"{nom}.ipynb": copie}).remplir(feuille_de_moodle(*EQUIPES))
    assert notes(remplie)["Zoé Fictive"] == "20,00"


def test_deux_fichiers_pour_un_inscrit_sont_a_verifier(copie, enseignant):
    enseignant.deposer({"Zoé Fictive.ipynb": copie, "Zoé Fictive (1).ipynb": copie})
    resultats, remplie = enseignant.remplir(feuille_de_moodle(*EQUIPES))
    assert {x["etat"] for x in resultats.values()} == {"à vérifier"}
    assert notes(remplie)["Zoé Fictive"] == ""


def test_une_feuille_sans_numeros_le_dit(classe, enseignant):
    enseignant.remplir(feuille_de_moodle(*classe))
    assert "non vérifiés" not in enseignant.messages
    enseignant.remplir(feuille_de_moodle(*((id, nom, "") for id, nom, _ in classe)))
    assert "Numéros non vérifiés" in enseignant.messages


def test_des_commentaires_vides_n_effaceront_pas_ceux_de_moodle(classe, enseignant):
    feuille = b"Identifier,Grade,Maximum grade,Last modified (grade),Feedback comments\n"
    _, remplie = enseignant.remplir(feuille + b"Participant 12,,20.00,-,\n")
    assert lignes(remplie)[1] == ["Participant 12", "16.67", "20.00", "now"]
