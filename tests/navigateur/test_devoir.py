"""Un devoir fait au clavier dans un vrai JupyterLab, puis noté."""

from enseignant_fictif import FONCTION, NUMERO
from etudiant_fictif import CopieFictive
from playwright.sync_api import expect


def taper(jupyter, rang, source):
    """Remplace le texte d'une cellule, et l'exécute."""
    page = jupyter.page
    page.locator(".jp-Notebook .jp-Cell").nth(rang).locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(source)
    jupyter.commande("notebook:run-cell")


def test_un_devoir_fait_dans_jupyterlab_est_note(sujet, jupyter, enseignant, monkeypatch):
    page = jupyter.ouvrir(sujet.chemin)
    expect(page.get_by_text("Écrivez votre numéro d'étudiant entre")).to_be_visible()
    modele = CopieFictive(sujet, NUMERO).resoudre().repondre("precision", "reponse = ...")
    modele.repondre("rappel", f"reponse = round({sujet.question('rappel', NUMERO).valeur + 0}, 3)")
    taper(jupyter, 1, modele["numero"]["source"])
    jupyter.commande("notebook:run-all-cells")
    for id in ("matrice", "taux-de-colonne", "rappel", FONCTION):
        taper(jupyter, sujet.postes[id].cellule.rang, modele[id]["source"])
    taper(jupyter, len(modele.cellules) - 1, "devoir.recapitulatif()")
    expect(page.get_by_text("Réponse enregistrée")).to_have_count(4)
    expect(page.get_by_text("4 réponses sur 5")).to_be_visible()
    jupyter.commande("docmanager:save")
    monkeypatch.setenv("PATH", "")  # sans bac à sable, seules les réponses enregistrées comptent
    assert enseignant.note(jupyter.fichier.read_bytes()) == 16.67
