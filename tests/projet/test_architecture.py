"""Les imports vont vers la leçon, sans cycle, et rien de lourd ne se charge avant son usage."""

import ast
import subprocess
import sys
from collections import Counter
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name

import pytest

import pedagogie
from pedagogie._entrees.ressources import PAQUET

# Un module n'importe que de sa pièce et des précédentes. La leçon est la racine du paquet.
PIECES = [
    *("_entrees", "", "affichage", "evaluation", "exercices", "banque", "widgets"),
    *("exercices.parcours", "cours", "enseignant", "commandes"),
]
ENTREES = {"pedagogie", "pedagogie.__main__"}
LOURDS = ("matplotlib", "sklearn", "scipy", "ipywidgets", "anywidget", "pedagogie.enseignant")
FICHIERS = {
    ".".join(f.relative_to(PAQUET.parent).with_suffix("").parts).removesuffix(".__init__"): f
    for f in PAQUET.rglob("*.py")
}


def noms_importes(noeud, paquet):
    """Tous les imports, même différés ou réservés au typage, hors des méthodes `_repr_html_`."""
    match noeud:
        case ast.FunctionDef(name="_repr_html_"):
            return
        case ast.Import():
            yield from (alias.name for alias in noeud.names)
        case ast.ImportFrom():
            module = resolve_name("." * noeud.level + (noeud.module or ""), paquet)
            noms = (f"{module}.{alias.name}" for alias in noeud.names)
            yield from (nom if nom in FICHIERS else module for nom in noms)
    for enfant in ast.iter_child_nodes(noeud):
        yield from noms_importes(enfant, paquet)


def imports(module):
    fichier = FICHIERS[module]
    paquet = ".".join(fichier.parent.relative_to(PAQUET.parent).parts)
    return set(noms_importes(ast.parse(fichier.read_bytes()), paquet)) & set(FICHIERS)


IMPORTS = {module: imports(module) for module in FICHIERS if module not in ENTREES}


def piece(module):
    chemin = module.removeprefix("pedagogie.") + "."
    return max((p for p in PIECES if chemin.startswith(f"{p}.")), key=len, default="")


def test_la_lecon_est_seule_a_la_racine_et_tient_en_mille_lignes_environ():
    lecon = [FICHIERS[module] for module in IMPORTS if not piece(module)]
    assert {fichier.parent for fichier in lecon} == {PAQUET}
    assert sum(len(fichier.read_bytes().splitlines()) for fichier in lecon) <= 1150


def test_les_imports_vont_vers_la_lecon():
    a_rebours = [
        (module, importe)
        for module, importes in IMPORTS.items()
        for importe in importes
        if importe in ENTREES or PIECES.index(piece(importe)) > PIECES.index(piece(module))
    ]
    assert not a_rebours


def test_aucun_cycle():
    TopologicalSorter(IMPORTS).prepare()
    with pytest.raises(CycleError):  # le graphe n'est pas vide : un import de plus le boucle
        TopologicalSorter(IMPORTS | {"pedagogie.proportion": {"pedagogie.scores"}}).prepare()


def test_aucun_dossier_ne_tient_plus_de_vingt_modules():
    modules = [*FICHIERS.values(), *PAQUET.with_name("tests").rglob("*.py")]
    dossier, nombre = Counter(fichier.parent for fichier in modules).most_common(1)[0]
    assert nombre <= 20, dossier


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
