"""Le polycopié : sa composition, puis ses PDF relus."""

import os
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from jupyter_pilote import CHROMIUM
from notebooks_fictifs import code, poser, texte
from PIL import Image
from playwright.sync_api import Error
from pypdf import PdfReader

from pedagogie import Refus, exercice
from pedagogie._entrees.ressources import CHAPITRES, NOTEBOOKS
from pedagogie.affichage.francais import en_texte
from pedagogie.cours import carnet
from pedagogie.enseignant.exports import cellules, impression
from pedagogie.enseignant.exports.polycopie.edition import composer
from pedagogie.enseignant.exports.selection import notebooks
from pedagogie.enseignant.exports.supports import convient

A_L_ECRAN = re.compile(
    r"(?i)cliqu|\bclic\b|Maj ?\+|\bnoyau|\bcellule|widget|curseur|\bdéfis?\b|\bex\.\w+\(|JupyterLab"
)


def exporter(*arguments):
    if not (CHROMIUM and shutil.which("pdftotext")):
        pytest.skip("Chromium ou pdftotext est absent du PATH")
    commande = [sys.executable, "-m", "pedagogie", "exporter", *map(os.fspath, arguments)]
    resultat = subprocess.run(commande, capture_output=True, encoding="utf-8")
    assert (resultat.returncode, resultat.stderr) == (0, "")
    return resultat.stdout


def serrer(phrase):
    return " ".join(phrase.split())


def pdftotext(pdf, option):
    return subprocess.check_output(["pdftotext", option, "-enc", "UTF-8", pdf, "-"]).decode()


def pages(pdf):
    return [serrer(page) for page in pdftotext(pdf, "-raw").split("\f")[:-1]]


def lire(pdf):
    return " ".join(pages(pdf))


def contient(texte, html):
    """Sans égard aux espaces, que le PDF place où il veut."""
    return "".join(en_texte(html).split()) in texte.replace(" ", "")


@pytest.fixture(scope="module")
def cours(tmp_path_factory):
    exporter("polycopie", "--sortie", dossier := tmp_path_factory.mktemp("cours"))
    return dossier


def exercices_imprimes():
    for fichier in NOTEBOOKS.glob("*.ipynb"):
        toutes = carnet.ouvrir_carnet(fichier)["cells"]
        for cellule in toutes:
            if all(convient(c["metadata"].get("tags", ()), "papier") for c in (toutes[0], cellule)):
                yield from re.findall(r'^exercice\("(.+)"\)$', carnet.texte(cellule))


def pages_creuses(pdf, tmp_path):
    """Celles dont l'encre s'arrête avant la moitié, hormis la dernière d'un chapitre."""
    subprocess.run(["pdftoppm", "-gray", "-r", "25.4", pdf, tmp_path / pdf.stem], check=True)
    lecteur = PdfReader(pdf)
    titres = (titre for titre in lecteur.outline if not isinstance(titre, list))
    dernieres = {*map(lecteur.get_destination_page_number, titres), len(lecteur.pages)}
    creuses = []
    for numero, image in enumerate(sorted(tmp_path.glob(f"{pdf.stem}-*.pgm")), 1):
        lignes = np.asarray(Image.open(image))[15:280].min(axis=1)  # un pixel par millimètre
        if numero not in dernieres and not (lignes[len(lignes) // 2 :] < 250).any():
            creuses.append(numero)
    assert numero == len(lecteur.pages)
    return creuses


def test_un_titre_s_en_va_avec_sa_section_reservee_a_l_ecran(tmp_path):
    poser(
        tmp_path / "0_a.ipynb",
        texte("# A\n\n## Lire\n\n### Compter\n\nUn texte.\n\n## Essayer\n\n### Au curseur"),
        texte("Cliquez.", tags=["pour-ecran"]),
        code("import ipywidgets", tags=["plomberie"]),
        texte("## Conclure\n\nFin."),
    )
    poser(tmp_path / "atelier.ipynb", code("import ipywidgets\nipywidgets.IntSlider()"))
    a, atelier = composer(cellules.adaptes(map(cellules.lire, notebooks(tmp_path)), "papier"))
    assert (a.numero, atelier.numero) == (0, 1) and not atelier.cellules[0].sorties
    assert list(a.sections.values()) == ["Lire", "Conclure"]
    assert [en_texte(c.html) for c in a.cellules] == ["Lire\nCompter\nUn texte.", "Conclure\nFin."]


def test_sans_navigateur_le_message_dit_quoi_installer():
    def echouer(**_):
        raise Error("Executable doesn't exist")

    with pytest.raises(Refus, match="playwright install chromium"):
        impression._lancer(SimpleNamespace(chromium=SimpleNamespace(launch=echouer)))


@pytest.mark.parametrize("nom", ["polycopie", "solutions"])
@pytest.mark.lent
def test_les_pages_sont_au_format_a4_et_numerotees(nom, cours):
    feuilles = PdfReader(cours / f"{nom}.pdf").pages
    assert {(round(f.mediabox.width), round(f.mediabox.height)) for f in feuilles} == {(595, 842)}
    for numero, page in enumerate(pages(cours / f"{nom}.pdf")[1:], 2):
        assert f"{numero} / {len(feuilles)}" in page


@pytest.mark.lent
def test_la_table_des_matieres_donne_les_bonnes_pages(cours):
    feuilles = pages(cours / "polycopie.pdf")
    sommaire = pdftotext(cours / "polycopie.pdf", "-raw").split("\f")[1]
    entrees = re.findall(r"(?m)^([^/\n]+) (\d+)$", sommaire)
    assert len(entrees) > 5 * len(CHAPITRES)
    for titre, numero in entrees:
        assert contient(feuilles[int(numero) - 1], titre), titre


@pytest.mark.lent
def test_le_polycopie_a_les_enonces_et_le_second_fichier_leurs_solutions(cours):
    polycopie, solutions = lire(cours / "polycopie.pdf"), lire(cours / "solutions.pdf")
    for q in map(exercice, exercices_imprimes()):
        enonce, corrige = (en_texte(q.rediger(t)).split("\n")[0] for t in (q.enonce, q.corrige))
        assert contient(polycopie, enonce), q.id
        assert contient(solutions, corrige) and not contient(polycopie, corrige), q.id
    numeros = re.findall(r"Exercice (\d+\.\d+)", polycopie)
    assert numeros == re.findall(r"Solution (\d+\.\d+)", solutions)


@pytest.mark.lent
def test_le_polycopie_a_ses_figures_et_ses_formules(cours):
    polycopie = lire(cours / "polycopie.pdf")
    assert "√" in polycopie and not re.search(r"\\frac|\$|<details", polycopie)
    assert sum(len(f.images) for f in PdfReader(cours / "polycopie.pdf").pages) > 8


@pytest.mark.lent
def test_le_polycopie_ne_dit_rien_qui_ne_vaille_qu_a_l_ecran(cours):
    polycopie = lire(cours / "polycopie.pdf")
    restes = [polycopie[x.start() - 40 : x.end() + 30] for x in A_L_ECRAN.finditer(polycopie)]
    assert restes == []


@pytest.mark.lent
@pytest.mark.parametrize("nom", ["polycopie", "solutions"])
def test_aucune_page_n_est_a_moitie_vide(nom, cours, tmp_path):
    assert pages_creuses(cours / f"{nom}.pdf", tmp_path) == []


@pytest.mark.lent
def test_aucune_police_ne_vient_de_la_machine(cours):
    polices = subprocess.check_output(["pdffonts", cours / "polycopie.pdf"], text=True)
    familles = set(re.findall(r"\+([^\s-]+)", polices))
    assert familles == {"SourceSansPro", "DejaVuSans", "DejaVuSansMono"}


@pytest.mark.lent
def test_un_notebook_personnel_est_signe_et_remplit_ses_pages(tmp_path):
    longs = [
        cellule
        for lignes in (8, 45, 20, 38, 12, 70, 30, 48)
        for cellule in (
            texte(f"## Pari {lignes}\n\nPariez.", tags=["pari"]),
            code(f'print(*range({lignes}), sep="\\n")', tags=["revelation"]),
        )
    ]
    poser(
        tmp_path / "miens" / "mien.ipynb",
        texte('# Un "titre" &lt;/style&gt;\n\n<script>document.write("lancé")</script>'),
        texte("Pariez.", tags=["pari"]),
        texte("<details><summary>Voir</summary>\n\nDivulgué.\n\n</details>", tags=["revelation"]),
        code('import pandas as pd\npd.DataFrame({f"colonne{n}": [n] for n in range(20)})'),
        *longs,
    )
    Image.new("RGB", (40, 10), "red").save(tmp_path / "logo.png")
    signature = (
        "--titre",
        "Mon <cours>",
        "--auteur",
        "A. Fictive",
        "--logo",
        tmp_path / "logo.png",
    )
    exporter("polycopie", "--notebooks", tmp_path / "miens", "--sortie", tmp_path, *signature)
    garde, _, debut, *_ = pages(pdf := tmp_path / "polycopie.pdf")
    assert "Mon <cours>" in garde and "A. Fictive" in garde and PdfReader(pdf).pages[0].images
    assert "Pariez. Répondez avant de lire la suite Divulgué." in debut
    assert debut.count('Un "titre" </style>') == 2  # titre, et pied de page
    assert "colonne19" in debut and "lancé" not in debut
    haut, bas = re.search(
        r'yMin="([\d.]+)" \S+ yMax="([\d.]+)">Divulgué', pdftotext(pdf, "-bbox")
    ).groups()
    assert float(bas) - float(haut) > 10.5  # le tableau n'a pas fait rapetisser le texte
    assert pages_creuses(pdf, tmp_path) == []
