"""Les copies que partagent les tests des résultats."""

import pytest
from enseignant_fictif import NUMERO
from etudiant_fictif import CopieFictive


@pytest.fixture
def redigee(sujet_enrichi, noyau, enseignant):
    """Une copie juste, déjà passée par `noter` : sa réponse rédigée attend ses 3 points."""
    copie = CopieFictive(sujet_enrichi, NUMERO, noyau).resoudre()
    copie.repondre("q2", 'reponse = """\nUne classe est rare.\n"""').executer()
    assert enseignant.doute(copie) == "q2 : réponse rédigée, à noter."
    return copie


@pytest.fixture
def classe(sujet, noyau, enseignant):
    """Une copie juste, une qui divise par la colonne, une illisible, et un inscrit sans copie."""
    juste, fausse = (CopieFictive(sujet, numero, noyau).resoudre() for numero in ("7001", "7002"))
    fausse.repondre("rappel", f"reponse = {fausse.question('rappel').chiffres.m.precision + 0}")
    depots = {"Zoé Fictive_11": juste.executer(), "Noé Fictif_12": fausse.executer()}
    depots["Léo Inventé_13"] = b"%PDF"
    enseignant.deposer_l_archive(
        {f"{d}_assignsubmission_file/d.ipynb": c for d, c in depots.items()}
    )
    inscrits = [(14, "Ève Absente", "7004"), (13, "Léo Inventé", "7003")]
    return [*inscrits, (12, "Noé Fictif", "007002"), (11, "Zoé Fictive", "7001")]
