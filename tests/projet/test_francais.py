"""Grammalecte relit les leçons, les exercices et la documentation.

`pytest tests/projet/test_francais.py -k 03_` ne relit qu'un fichier, `-k chapitre3` que ses
exercices. Les listes de mots/ admettent, ligne par ligne, un mot juste mais inconnu, ou une suite
que Grammalecte reproche à tort. outils/insecables.py pose les espaces insécables.
"""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from pedagogie._entrees.ressources import CHAPITRES
from pedagogie.affichage.francais import typographie

RACINE = Path(__file__).parents[2]
MOTIFS = ["README.md", "CHANGELOG.md", "data/README.md", "docs/*.md", "notebooks/*.ipynb"]
MOTIFS += ["notebooks/amphi/*.ipynb"]
FICHIERS = [fichier for motif in MOTIFS for fichier in sorted(RACINE.glob(motif))]
LISTES = sorted(Path(__file__).with_name("mots").glob("*.txt"))
MOTS = [mot for liste in LISTES for mot in liste.read_text("utf-8").casefold().splitlines()]
TOURNURES = [ligne for ligne in MOTS if " " in ligne]
OPTIONS_COUPEES = [
    "apos",  # l'apostrophe droite est celle du clavier des étudiants
    "num",  # années, versions et numéros de port ne prennent pas de séparateur de milliers
    "unit",  # prend « 2 a » ou « 1 m », dans une formule, pour des mesures
]
REGLES_COUPEES = ["g2__typo_À_début_phrase__b1_a1_1"]  # un modèle peut s'appeler A
BLOCS = "p div li td th dt dd h1 h2 h3 h4 h5 h6 br summary label caption figcaption button"
# Tient lieu d'un bout de code ou d'une formule, dont on ne sait ni le genre ni le nombre.
SYMBOLE = "XYZ"
# Ni une lettre seule, ni un sigle, ni un nom tel que JupyterLab.
MOT_ORDINAIRE = re.compile(r"[^\W\d_][^\W\dA-Z_]+(?:-[^\W\dA-Z_]+)*")
DEBUT_DE_PHRASE = re.compile(r"(^|(?<!\b[A-Z])[.?!])\W*$")  # le point de « J. Han » n'en est pas un

pytestmark = pytest.mark.skipif(
    not shutil.which("grammalecte-cli"), reason="grammalecte-cli est absent du PATH"
)


def en_html(markdown):
    return MarkdownIt().enable("table").render(markdown)


def prose(html):
    """Les paragraphes d'un fragment HTML, et les mots qu'il met en italique, comme l'anglais."""
    page = BeautifulSoup(html, "html.parser")
    for balise in page.select("pre, style, script, svg, p[lang=en]"):
        balise.replace_with("\0")
    for balise in page.select("code, kbd, math"):
        balise.replace_with(SYMBOLE)
    for balise in page.find_all(BLOCS.split()):
        balise.insert_before("\0")
        balise.insert_after("\0")
    texte = re.sub(r"\$\$[^$]+\$\$|\$[^$\0]+\$|\bF1\b", SYMBOLE, page.get_text())
    paragraphes = re.sub(r"[ \t\n]+", " ", texte).split("\0")
    italiques = " ".join(balise.get_text() for balise in page.select("em, i, [lang=en]"))
    return [p.strip() for p in paragraphes if p.strip()], re.findall(r"[\w-]+", italiques)


def fautes(fragments, dossier):
    """Ce que Grammalecte reproche à ces fragments HTML, avec le passage en cause."""
    paragraphes, admis = {}, set(MOTS)
    for lignes, italiques in map(prose, fragments):
        paragraphes |= dict.fromkeys(lignes)
        admis |= {mot.casefold() for mot in italiques if mot.isascii()}
    paragraphes = list(paragraphes)
    assert paragraphes, "rien à relire"
    texte = dossier / "texte.txt"
    texte.write_text("\n".join(paragraphes), encoding="utf-8")
    commande = ["grammalecte-cli", "--json", "--only_when_errors", "--file", texte]
    commande += ["--opt_off", *OPTIONS_COUPEES, "--rule_off", *REGLES_COUPEES]
    rapport = subprocess.check_output(commande, env=os.environ | {"PYTHONUTF8": "1"})
    releve = []
    for resultat in json.loads(rapport)["data"]:
        paragraphe = paragraphes[resultat["iParagraph"] - 1]
        for faute in resultat["lSpellingErrors"]:
            mot, avant = faute["sValue"], paragraphe[: faute["nStart"]]
            nom_propre = mot[0].isupper() and not DEBUT_DE_PHRASE.search(avant)
            if MOT_ORDINAIRE.fullmatch(mot) and mot.casefold() not in admis and not nom_propre:
                releve.append(f"mot inconnu : {passage(paragraphe, faute, 30)}")
        for faute in resultat["lGrammarErrors"]:
            alentours = " ".join(re.sub(r"[][]", "", passage(paragraphe, faute, 25)).split())
            if any(tournure in alentours.casefold() for tournure in TOURNURES):
                continue
            # Ni un bout de code ni un nom de classe, cité entre guillemets, ne s'accordent.
            invariable = re.search(f"{SYMBOLE}|«\\s\\[", passage(paragraphe, faute, 16))
            if faute["sType"] == "nbsp" or not invariable:
                cause = f"{faute['sMessage']} ({faute['sRuleId']})"
                releve.append(f"{cause} : {passage(paragraphe, faute, 40)}")
    return releve


def passage(paragraphe, faute, marge):
    debut, fin = faute["nStart"], faute["nEnd"]
    return f"{paragraphe[:debut][-marge:]}[{paragraphe[debut:fin]}]{paragraphe[fin:][:marge]}"


def relire(fragments, dossier):
    if releve := fautes(fragments, dossier):
        pytest.fail("\n".join(releve), pytrace=False)


@pytest.mark.parametrize("fichier", FICHIERS, ids=lambda f: f.relative_to(RACINE).as_posix())
def test_fichier(fichier, tmp_path):
    textes = [fichier.read_text(encoding="utf-8")]
    if fichier.suffix == ".ipynb":
        cellules = json.loads(textes[0])["cells"]
        textes = ["".join(c["source"]) for c in cellules if c["cell_type"] == "markdown"]
        textes += [typographie(c["metadata"].get("notes", "")) for c in cellules]
    relire(map(en_html, textes), tmp_path)


@pytest.mark.parametrize("numero", [0, *CHAPITRES], ids="chapitre{}".format)
def test_exercices(numero, tmp_path):
    from pedagogie.banque.catalogue import du_chapitre

    relire([str(texte) for q in du_chapitre(numero) for texte in q.textes()], tmp_path)


@pytest.mark.parametrize(
    ("texte", "attendu"),
    [
        ("Les client achètent.", "[client]"),
        ("Les prédictions **est** justes.", "[est]"),
        ("| Mesure |\n|---|\n| le rapel |", "[rapel]"),
        ("Il monte. Rapel et précision baissent.", "[Rapel]"),
        ("Que vaut le rappel ?", "insécable"),
    ],
)
def test_une_vraie_faute_est_relevee(texte, attendu, tmp_path):
    assert attendu in "\n".join(fautes([en_html(texte)], tmp_path))


def test_le_code_les_formules_et_l_anglais_en_italique_sont_epargnes(tmp_path):
    texte = "Le rappel (*recall*), `m.rapel`, vaut $\\frac{vp}{vp + fn}$.\n\n```\nles client\n```"
    assert fautes([en_html(texte)], tmp_path) == []


def test_les_noms_propres_et_les_tournures_admises_sont_epargnes(tmp_path):
    texte = "Un F1 selon M. Kamber et Hans Hofmann, dans *Data Mining: Concepts and Techniques*."
    assert fautes([en_html(texte)], tmp_path) == []
