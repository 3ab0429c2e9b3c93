"""Une classe désordonnée fait son devoir au clavier, dans un vrai JupyterLab ; puis il est noté."""

import pytest
from enseignant_fictif import FONCTION, feuille_de_moodle
from etudiant_fictif import CopieFictive
from playwright.sync_api import expect

pytestmark = pytest.mark.lent


class Etudiant:
    """Il ouvre le sujet, écrit son numéro et exécute tout. `modele` sait quoi taper."""

    def __init__(self, jupyter, sujet, numero):
        self.jupyter, self.sujet = jupyter, sujet
        self.page = jupyter.ouvrir(sujet.chemin, executer=False)
        self.s_identifier(numero)

    def s_identifier(self, numero):
        self.modele = CopieFictive(self.sujet, numero)
        self.taper("numero", self.modele["numero"]["source"])
        self.jupyter.commande("notebook:run-all-cells")

    def aller(self, id):
        self.page.evaluate(
            """async id => {
                const carnet = jupyterapp.shell.currentWidget.content
                carnet.activeCellIndex = carnet.widgets.findIndex(c => c.model.id === id)
                await carnet.scrollToItem(carnet.activeCellIndex)
            }""",
            id,
        )

    def taper(self, id, source, executer=True):
        """Remplace le texte d'une cellule ; sans identifiant, celui de la cellule active."""
        if id:
            self.aller(id)
        self.page.locator(".jp-Cell.jp-mod-active .cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)
        if executer:
            self.jupyter.commande("notebook:run-cell")

    def repondre(self, id, code=None, executer=True):
        cellule = self.modele.repondre(id, code)[id]
        self.taper(cellule["id"], cellule["source"], executer)

    def inserer(self, avant, source, texte=False):
        """Ajoute une cellule, l'exécute, et rend son identifiant."""
        self.aller(avant)
        self.jupyter.commande("notebook:insert-cell-above")
        self.taper(None, source, executer=not texte)
        if texte:
            self.jupyter.commande("notebook:change-cell-to-markdown")
        return self.page.evaluate("jupyterapp.shell.currentWidget.content.activeCell.model.id")

    def rendre(self):
        self.jupyter.commande("docmanager:save")
        return self.jupyter.fichier.read_bytes()


def a_trous(e):
    """Dans le désordre, une réponse fausse, une sautée, une jamais exécutée : 4 points sur 6."""
    e.repondre(FONCTION)
    e.repondre("precision", "reponse = ...  # je ne sais pas")
    e.repondre("rappel", "reponse = 1 / 2")
    e.repondre("matrice")
    expect(e.page.get_by_text("Réponse enregistrée").first).to_be_visible()
    e.repondre("taux-de-colonne", executer=False)


def brouillon_qui_ressert(e):
    m = e.modele.question("rappel").chiffres.m
    brouillon = e.inserer("reponse-rappel", f"vp, fn = {m.vp}, {m.fn}")
    e.repondre("rappel", "reponse = vp / (vp + fn)")
    e.taper(brouillon, "vp, fn = 1, 3")


def reponse_a_la_fin(e):
    precision = e.modele.question("precision").valeur
    e.inserer("recapitulatif", f"Pour la précision, je trouve {precision.fraction}.", texte=True)


def numero_corrige(e):
    numero = e.modele.numero
    e.s_identifier("21000010")
    for id in ("matrice", "taux-de-colonne", "rappel", "precision"):
        e.repondre(id)
    e.s_identifier(numero)


ISSUES = {
    a_trous: (13.33, ""),
    brouillon_qui_ressert: (None, "rappel : le notebook a enregistré « 0,"),
    reponse_a_la_fin: (None, "precision : réponse vide, mais elle semble écrite ailleurs"),
    numero_corrige: (None, "l'ancien numéro 21000010"),
}


def test_chaque_copie_a_sa_vraie_note_ou_sa_vraie_cause(sujet, jupyter, enseignant):
    inscrits = [(n, f"Copie {chr(65 + n) * 3}", f"700{n}") for n in range(len(ISSUES))]
    for (id, nom, numero), faire in zip(inscrits, ISSUES, strict=True):
        faire(etudiant := Etudiant(jupyter, sujet, numero))
        enseignant.deposer({f"{nom}_{id}_assignsubmission_file/devoir.ipynb": etudiant.rendre()})
    resultats, _ = enseignant.remplir(feuille_de_moodle(*inscrits))
    for resultat, (note, cause) in zip(resultats.values(), ISSUES.values(), strict=True):
        if note is None:
            assert resultat["etat"] == "à vérifier" and cause in resultat["remarques"]
        else:
            assert (resultat["note"], resultat["etat"], resultat["remarques"]) == (note, "noté", "")
