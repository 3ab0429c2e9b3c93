"""L'atelier « Vos données » : un fichier d'exemples mène à une décision, ou à un refus."""

import numpy as np
import pandas as pd
import pytest

from pedagogie import Refus, donnees, lire_exemples
from pedagogie._entrees.ressources import NOTEBOOKS
from pedagogie.cours.carnet import ouvrir_carnet, texte
from pedagogie.exercices.seance import seance_a_part

MANCHOTS = donnees.manchots().assign(ile=["Rêve", "rêve ", "Biscoe"] * 114)


def lire(fichier, **options):
    return lire_exemples(fichier, **{"cible": "Espece", "positive": "chinstrap"} | options)


def test_un_fichier_de_tableur_donne_les_memes_exemples_qu_un_fichier_propre(tmp_path):
    MANCHOTS.to_csv(propre := tmp_path / "propre.csv", index=False)
    corps = MANCHOTS.to_csv(sep=";", decimal=",", lineterminator="\r\n")
    (sale := tmp_path / "sale.csv").write_bytes(f"Relevé\r\n\r\n{corps};;\r\n".encode("cp1252"))
    MANCHOTS.to_excel(classeur := tmp_path / "classeur.xlsx", index=False)
    for fichier in (propre, sale, classeur):
        exemples = lire(fichier)
        assert list(exemples.attributs)[-2:] == ["ile = Biscoe", "ile = Rêve"]
        assert np.array_equal(exemples.attributs.iloc[:, :4], MANCHOTS.select_dtypes("number"))
        assert np.array_equal(exemples.positifs, MANCHOTS["espece"] == "Chinstrap")
    assert "La classe négative réunit" in repr(lire(propre))
    assert "n°\xa01" in repr(lire(sale)).replace("n° ", "n°\xa0")


@pytest.mark.parametrize(
    ("colonne", "valeur", "message"),
    [("masse", "4 kg", "masse.*ligne 7.*4 kg"), ("espece", "", "Il manque une étiquette.*ligne 7")],
)
def test_une_case_douteuse_est_nommee(colonne, valeur, message, tmp_path):
    table = MANCHOTS.astype(str)
    table.loc[5, colonne] = valeur
    table.to_csv(fichier := tmp_path / "manchots.csv", index=False)
    with pytest.raises(Refus, match=message):
        lire(fichier)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cible": "race"}, "Les colonnes"),
        ({"positive": "Empereur"}, "Adelie"),
        ({}, "au moins 20"),
    ],
)
def test_une_demande_impossible_dit_sa_cause(options, message, tmp_path):
    MANCHOTS[::5].to_csv(fichier := tmp_path / "manchots.csv", index=False)
    with pytest.raises(Refus, match=message):
        lire(fichier, **options)


def test_un_identifiant_n_est_pas_un_attribut(tmp_path):
    ajouts = {"N° client": range(5, 1031, 3), "dossier": range(1000, 1342), "idees": 1}
    MANCHOTS.assign(**ajouts).to_csv(fichier := tmp_path / "manchots.csv", index=False)
    assert set(lire(fichier).attributs) & set(ajouts) == {"idees"}


def test_des_milliers_ne_passent_pas_pour_des_decimales(tmp_path):
    table = MANCHOTS.assign(masse=MANCHOTS["masse"].map("{:,}".format))
    table.to_csv(fichier := tmp_path / "manchots.csv", index=False)
    with pytest.raises(Refus, match=r"masse.*3,750"):
        lire(fichier)


def test_les_risques_fournis_sont_ceux_que_calcule_le_chapitre_11():
    from preparer_donnees import risque_hors_pli

    attendus = risque_hors_pli(donnees.credit())["risque"]
    assert donnees.credit_avec_risque()["risque"].equals(attendus)


def bruit():
    hasard = np.random.default_rng(0)
    return pd.DataFrame({"x": hasard.random(400), "gagne": hasard.random(400) < 0.1})


@pytest.mark.lent
@pytest.mark.parametrize(
    ("table", "reglages", "conclusion"),
    [
        (MANCHOTS.assign(masse=MANCHOTS["masse"][::2]), ("espece", "Gentoo", 2.5, 1), "fait mieux"),
        (donnees.caravane(), ("achete", True, 1, 15), "fait mieux"),
        (bruit(), ("gagne", "VRAI", 1, 1), "ne prouve pas"),
    ],
    ids=["manchots", "caravane", "bruit"],
)
def test_changer_la_premiere_cellule_mene_a_une_decision(
    table, reglages, conclusion, tmp_path, capsys
):
    table.to_csv(fichier := tmp_path / "mien.csv", sep=";", decimal=",")
    noms = "FICHIER", "CIBLE", "POSITIVE", "COUT_FP", "COUT_FN"
    espace = dict(zip(noms, (str(fichier), *reglages), strict=True))
    cellules = ouvrir_carnet(NOTEBOOKS / "vos_donnees.ipynb")["cells"]
    with seance_a_part():
        for source in [texte(c) for c in cellules if c["cell_type"] == "code"][1:]:
            if source.startswith("reponse = ..."):
                source = source.replace("...", source.split("\n")[1].split(".")[0] + ".valeur")
            exec(source, espace)
    sortie = capsys.readouterr().out
    assert sortie.count("✓ Juste") == 5
    assert conclusion in sortie
    reference = espace["s_test"].matrice(espace["constantes"][espace["reference"]])
    economie = reference.cout(espace["couts"]) - espace["m_test"].cout(espace["couts"])
    assert espace["gains"].sum() == economie
