"""Les imports vont vers les mathématiques, et rien de lourd ne se charge avant son usage."""

import ast
import subprocess
import sys
from importlib.util import resolve_name

import pytest

import pedagogie
from pedagogie._entrees.ressources import PAQUET

MATHEMATIQUES = {
    *("arbre", "comparaison", "couts", "donnees", "etiquettes", "matrice", "mesures", "moyennes"),
    *("numerotation", "proportion", "refus", "ressources", "scores"),
}
LOURDS = ("matplotlib", "sklearn", "scipy", "ipywidgets", "anywidget", "pedagogie.enseignant")


def imports(noeud, paquet):
    """Ce qu'un module importe à l'exécution, hors de ses méthodes `_repr_html_`."""
    match noeud:
        case ast.FunctionDef(name="_repr_html_") | ast.If(test=ast.Name(id="TYPE_CHECKING")):
            return
        case ast.Import():
            yield from (alias.name for alias in noeud.names)
        case ast.ImportFrom():
            module = resolve_name("." * noeud.level + (noeud.module or ""), paquet)
            yield from (f"{module}.{alias.name}" for alias in noeud.names)
    for enfant in ast.iter_child_nodes(noeud):
        yield from imports(enfant, paquet)


def dependances(partie):
    """Les autres parties du paquet dont dépend un module ou un sous-paquet."""
    fichiers = [*PAQUET.glob(f"{partie}.py"), *PAQUET.glob(f"{partie}/**/*.py")]
    assert fichiers
    return {
        nom.split(".")[1]
        for f in fichiers
        for nom in imports(
            ast.parse(f.read_bytes()), ".".join(f.parent.relative_to(PAQUET.parent).parts)
        )
        if nom.startswith("pedagogie.")
    } - {partie}


@pytest.mark.parametrize("module", sorted(MATHEMATIQUES))
def test_les_mathematiques_ne_dependent_que_d_elles_memes(module):
    assert dependances(module) <= MATHEMATIQUES


@pytest.mark.parametrize("partie", ["affichage", "lecture", "evaluation", "exercices", "widgets"])
def test_ce_qu_importe_un_etudiant_ignore_les_outils_de_l_enseignant(partie):
    assert dependances(partie) & MATHEMATIQUES
    assert not dependances(partie) & {"enseignant", "commandes", "cli"}


@pytest.mark.parametrize("partie", ["affichage", "lecture"])
def test_lire_et_afficher_se_passent_des_exercices_et_des_widgets(partie):
    assert not dependances(partie) & {"exercices", "widgets"}


def charges(code):
    commande = [sys.executable, "-c", f"{code}\nimport sys; print(*sys.modules)"]
    return set(subprocess.check_output(commande, text=True).split())


def test_une_premiere_matrice_ne_charge_rien_de_lourd():
    modules = charges(
        "from pedagogie import ARBRE_BUYER, MatriceConfusion, bilan, donnees, exercice, widgets\n"
        "test = donnees.acheteurs_test()\n"
        "m = MatriceConfusion.depuis(reel=test['Buyer'], predit=ARBRE_BUYER.predire(test))\n"
        "m._repr_html_(), m.mesures(), m.rappel.intervalle()"
    )
    assert "pedagogie.affichage.rendu" in modules
    assert not modules.intersection(LOURDS)


def test_la_commande_demarre_sans_pandas():
    assert not charges("import pedagogie.commandes") & {"pandas", "numpy", *LOURDS}


@pytest.mark.parametrize("nom", pedagogie.__all__)
def test_chaque_nom_public_se_charge(nom):
    assert getattr(pedagogie, nom) is not None
