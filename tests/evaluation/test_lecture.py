"""Un fichier tel qu'on l'enregistre donne le résultat du fichier propre, ou un refus motivé."""

import csv
import io
import re
from collections import Counter
from unicodedata import normalize
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pedagogie import Refus, evaluer
from pedagogie.evaluation.lecture import limites
from pedagogie.evaluation.lecture.feuilles_de_calcul import convertir

LIGNES = [
    ["patient", "réel", "prédit", "score"],
    ["Zoé", "malade", "malade", 0.9],
    ["Chloé", "malade", "malade", 0.75],
    ["Noël", "malade", "guéri", 0.3],
    ["Œdipe", "guéri", "malade", 0.6],
    ["Léa", "guéri", "malade", 0.55],
    ["Maël", "guéri", "guéri", 0.125],
    ["Inès", "guéri", "guéri", 0.2],
    ["Théo", "guéri", "guéri", 0.1],
]
SIMPLE = "reel,predit\noui,oui\noui,non\nnon,non\n"


def en_csv(lignes, **options):
    texte = io.StringIO()
    csv.writer(texte, lineterminator="\n", **options).writerows(lignes)
    return texte.getvalue()


def en_xlsx(**feuilles):
    classeur, octets = openpyxl.Workbook(), io.BytesIO()
    classeur.remove(classeur.active)
    for nom, lignes in feuilles.items():
        feuille = classeur.create_sheet(nom)
        if isinstance(lignes, dict):
            for adresse, valeur in lignes.items():
                feuille[adresse] = valeur
        else:
            for ligne in lignes:
                feuille.append(ligne)
    classeur.save(octets)
    return octets.getvalue()


def en_ods(lignes, repetees=1, colonnes=1, masquees=()):
    """Comme LibreOffice, qui complète chaque ligne et chaque feuille par du vide répété."""

    def cellule(v):
        genre = '"string"' if isinstance(v, str) else f'"float" office:value="{v}"'
        return (
            f'<table:table-cell table:number-columns-repeated="{colonnes}" '
            f"office:value-type={genre}><text:p>{escape(str(v))}</text:p></table:table-cell>"
        )

    def ligne(cellules, n):
        visible = "filter" if cellules in masquees else "visible"
        return (
            f'<table:table-row table:number-rows-repeated="{n}" table:visibility="{visible}">'
            f"{''.join(map(cellule, cellules))}"
            '<table:table-cell table:number-columns-repeated="1000"/></table:table-row>'
        )

    corps = "".join(ligne(c, repetees if i else 1) for i, c in enumerate(lignes))
    octets = io.BytesIO()
    with ZipFile(octets, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            '<office:document-content><office:body><office:spreadsheet><table:table table:name="a">'
            f"{corps}{ligne([], 1_000_000)}"
            "</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return octets.getvalue()


@pytest.fixture(scope="module")
def lire(tmp_path_factory):
    fichier = tmp_path_factory.mktemp("evaluer") / "prédictions"

    def lire(contenu, **options):
        fichier.write_bytes(contenu.encode() if isinstance(contenu, str) else contenu)
        return evaluer(fichier, **options)

    return lire


@pytest.fixture(scope="module")
def refus(lire):
    def refus(contenu, **options):
        with pytest.raises(Refus) as erreur:
            lire(contenu, **options)
        return str(erreur.value).replace("\xa0", " ")

    return refus


def remarques(e):
    return " ".join(e.remarques).replace("\xa0", " ")


PROPRE = en_csv(LIGNES)
FRANCAIS = en_csv(LIGNES, delimiter=";").replace(".", ",")
FORMES = {
    "virgule": PROPRE,
    "point-virgule": en_csv(LIGNES, delimiter=";"),
    "tabulation": en_csv(LIGNES, delimiter="\t"),
    "virgule décimale": FRANCAIS,
    "virgule décimale entre guillemets": en_csv(LIGNES, quoting=csv.QUOTE_ALL).replace(".", ","),
    "pourcentages": re.sub(r"0,(\d+)", lambda n: f"{float(f'.{n[1]}e2')} %", FRANCAIS),
    "utf-8 avec marque": PROPRE.encode("utf-8-sig"),
    "windows-1252": FRANCAIS.encode("cp1252"),
    "utf-16": PROPRE.encode("utf-16"),
    "utf-16 gros-boutiste": f"\ufeff{PROPRE}".encode("utf-16-be"),
    "crlf": PROPRE.replace("\n", "\r\n"),
    "cr": PROPRE.replace("\n", "\r"),
    "crcrlf": PROPRE.replace("\n", "\r\r\n"),
    "sans fin de ligne": PROPRE.strip(),
    "titre": f'Essai du 3 mai, écran 15"\n\n{PROPRE}',
    "titre d'un tableur": f"Résultats;;;\n;;;\n{FRANCAIS}",
    "sep=": f"sep=;\n{FRANCAIS}",
    "lignes vides": "\n" + PROPRE.replace("\nLéa", "\n\n,,,\n \xa0\nLéa") + ",,,\n\n",
    "séparateur final": PROPRE.replace("\n", ",\n"),
    "espaces": PROPRE.replace(",", " , "),
    "noms en capitales": PROPRE.replace("réel,prédit,score", "RÉEL,Prédit,SCORE"),
    "accents décomposés": normalize("NFD", PROPRE),
    "cellule sur deux lignes": PROPRE.replace("Léa", '"Léa,\n""bis"""'),
    "guillemet dans une cellule": PROPRE.replace("Léa", 'Léa 5"'),
    "en-tête répété": PROPRE.replace("Léa", "\ufeffpatient,réel,prédit,score\nLéa"),
    "xlsx": en_xlsx(a=LIGNES),
    "xlsx décalé": en_xlsx(a=[["Titre"], [], *([None, None, *ligne] for ligne in LIGNES)]),
    "xlsx et sa notice": en_xlsx(notice=[["À lire"]], vide=[], a=LIGNES),
    "ods": en_ods(LIGNES),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("forme", FORMES)
def test_chaque_forme_donne_le_resultat_du_fichier_propre(lire, forme):
    e = lire(FORMES[forme], positive="malade")
    assert e.matrice.classes == ("malade", "guéri")
    assert e.matrice.effectifs == ((2, 1), (2, 3))
    assert e.scores.positifs.tolist() == [0.3, 0.75, 0.9]
    assert e.scores.auc == pytest.approx(13 / 15)


def test_un_nom_de_colonne_se_tape_a_la_graphie_pres(lire):
    e = lire(normalize("NFD", " Décès ,Modèle\n1,1\n0,1\n"), reel="décès", predit="MODÈLE ")
    assert e.matrice.effectifs == ((1, 0), (1, 0))


@pytest.mark.parametrize(
    ("a", "variante", "b"),
    [
        ("oui", "OUI", "non"),
        ("oui", "oui ", "non"),
        ("guéri", normalize("NFD", "guéri"), "malade"),
        ("1", "1.0", "0"),
        ("VRAI", "True", "FAUX"),
        ("1", "True", "0"),
    ],
)
def test_les_graphies_sont_reunies_et_on_le_dit(lire, a, variante, b):
    e = lire(f"reel,predit\n{a},{a}\n{a},{variante}\n{b},{b}\n")
    assert e.matrice.effectifs == ((2, 0), (0, 1))
    assert f"Graphies réunies : « {a} », « {variante} » → « {a} »" in remarques(e)


def test_les_booleens_d_un_tableur_valent_leur_texte(lire):
    e = lire(en_xlsx(a=[["reel", "predit"], [True, "VRAI"], [False, "VRAI"], [False, 0]]))
    assert e.matrice.effectifs == ((1, 0), (1, 1))


def test_une_etiquette_vide_arrete_avec_ses_lignes(lire, refus):
    texte = 'Titre\nreel,predit,note\noui,oui,"a\nb"\n\noui,,\nnon,non,\nnon, ,\n'
    assert "« predit » (lignes 6, 8)" in refus(texte)
    assert 'manquants="ignorer"' in refus(texte)
    e = lire(texte, manquants="ignorer")
    assert e.matrice.total == 2
    assert "écartés (lignes 6, 8)" in remarques(e)


@pytest.mark.parametrize("marque", ["NA", "NaN", "#N/A", "?"])
@pytest.mark.parametrize("ecrire", [en_csv, lambda lignes: en_xlsx(a=lignes)], ids=["csv", "xlsx"])
def test_une_marque_d_absence_arrete_ou_devient_une_classe(lire, refus, ecrire, marque):
    contenu = ecrire([["reel", "predit"], ["oui", "oui"], [marque, marque], ["non", "oui"]])
    assert "ligne 3" in refus(contenu)
    assert f'« {marque} » comme classe : manquants="classe"' in refus(contenu)
    assert lire(contenu, manquants="ignorer").matrice.total == 2
    assert set(lire(contenu, manquants="classe").matrice.classes) == {"oui", "non", marque}


def test_none_et_aucun_sont_des_classes(lire):
    m = lire("reel,predit\nNone,Aucun\nAucun,Aucun\n").matrice
    assert (m.classes, m.effectifs) == (("Aucun", "None"), ((1, 0), (1, 0)))


def test_les_lignes_d_un_classeur_gardent_leur_numero(refus):
    lignes = [[], ["reel", "predit", "note"], ["oui", "oui", "a\nb\tc"], [None, "non", "d"]]
    assert "(ligne 4)" in refus(en_xlsx(a=lignes))


REFUS = {
    "colonne absente": (SIMPLE, {"reel": "vraie"}, "« vraie ». Les colonnes : « reel », « predit"),
    "noms inconnus": ("Buyer,Arbre\nTrue,True\nFalse,True\n", {}, "« Buyer », « Arbre »"),
    "deux candidates": ("reel,pred,prediction\n1,1,0\n", {}, "« pred », « prediction ». Choisis"),
    "nom en double": ("reel,predit,predit\n1,1,0\n", {"predit": "predit"}, "Renommez-en une"),
    "colonne à deux rôles": (SIMPLE, {"reel": "reel", "predit": "REEL"}, "deux rôles"),
    "une seule colonne": ("reel predit\noui oui\n", {}, "qu'une colonne"),
    "fichier vide": ("", {}, "vide"),
    "classeur vide": (en_xlsx(a=[]), {}, "vide"),
    "en-tête seul": ("reel,predit,score\n", {}, "aucun exemple"),
    "en-tête et lignes vides": ("reel,predit,score\n\n\n", {}, "aucun exemple"),
    "ligne longue": (f"{SIMPLE}oui,non,non\n", {}, "ligne 5 n'a pas les 2 colonnes"),
    "ligne courte": (f"{SIMPLE}oui\n", {}, "ligne 5 n'a pas les 2 colonnes"),
    "décimale sans guillemets": ("reel,predit,score\n1,1,0,5\n", {}, "ligne 2 n'a pas les 3"),
    "guillemet ouvert": (SIMPLE.replace("oui,non", '"oui,non'), {}, "ouvert à la ligne 3"),
    "guillemets égarés": (
        'nom,reel,predit,note\n"A, B",oui,non,"15\nC,non,oui,17"\nD,non,non,\n',
        {},
        "ouvert à la ligne 2",
    ),
    "exemple avant l'en-tête": (f"oui,non\n{SIMPLE}", {}, "précèdent l'en-tête (ligne 1)"),
    "second en-tête": (f"{SIMPLE}predit,reel\noui,non\n", {}, "ligne 5 est un second en-tête"),
    "total": (f"{SIMPLE}Total,3\n", {}, "ligne 5 (« Total ») semble être un total"),
    "total à côté": ("id,reel,predit\na,1,1\nb,0,0\nTOTAL,1,1\n", {}, "ligne 4 (« TOTAL »)"),
    "sous-totaux": (SIMPLE + "Total,3\n" + "oui,oui\n" * 5, {}, "ligne 5 (« Total »)"),
    "somme sans nom": ("reel,predit\n1,1\n1,0\n0,1\n1,1\n3,3\n", {}, "ligne 6 (« 3 ») semble"),
    "effectifs": ("reel,predit,n\n1,1,40\n1,0,5\n0,1,3\n0,0,9\n", {}, "une ligne par exemple"),
    "deux vocabulaires": ("reel,predit\noui,yes\nnon,no\n", {}, "aucune classe en commun"),
    "scores pour classes": ("reel,predit\n1,0.9\n0,0.4\n", {}, "contient des scores"),
    "score en lettres": ("reel,score\n1,0.9\n0,bas\n", {}, "« bas » (ligne 3)"),
    "score absent": ("reel,score\n1,0.9\n0,\n", {}, "manque un score dans la colonne « score »"),
    "milliers": ('reel,score\n1,"1,234"\n0,987\n', {"seuil": 1}, "« 1,234 » est ambigu (ligne 2)"),
    "point et virgule": ("reel;score\n1;1.234\n0;0,5\n", {"seuil": 1}, "« 1.234 » est ambigu"),
    "score sans seuil": ("reel,score\n1,12\n0,-3\n", {}, "donnez un seuil"),
    "seuil sans score": (SIMPLE, {"seuil": 0.5}, "où sont les scores (score=…)"),
    "positive inconnue": (SIMPLE, {"positive": "ui"}, "Les classes : « non », « oui »"),
    "deux feuilles": (en_xlsx(a=LIGNES, b=LIGNES), {}, "parmi « a », « b » ? (feuille=…)"),
    "feuille inconnue": (en_xlsx(a=LIGNES), {"feuille": "b"}, "« b » parmi « a »"),
    "classeur tronqué": (en_xlsx(a=LIGNES)[:2000], {}, "illisible"),
    "image": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", {}, "pas du texte"),
}


@pytest.mark.parametrize("cas", REFUS)
def test_un_refus_nomme_sa_cause(refus, cas):
    contenu, options, cause = REFUS[cas]
    assert cause in refus(contenu, **options)


@pytest.mark.parametrize(
    "lignes",
    [
        ["a,total,total", "b,partiel,total", "c,partiel,partiel", "d,total,total"],
        ["Somme,oui,oui", "Ain,non,non", "Var,non,oui", "Somme,oui,non"],
        ["a,0,0", "b,1,1", "c,1,1", "d,2,2"],
        ["a b,à voir,ignore", "ignore,ignore,ignore"],
        ["a b,y=1,y=0", "u=" * 50 + " v,y=0,y=0", "c,y=1,y=1"],
    ],
    ids=["classe total", "département", "classes triées", "classe ignore", "signes égal"],
)
def test_un_exemple_qui_ressemble_a_autre_chose_est_compte(lire, lignes):
    assert lire("\n".join(["nom,reel,predit", *lignes])).matrice.total == len(lignes)


def test_la_feuille_lue_est_dite_ou_choisie(lire):
    assert "Seule la feuille « a »" in remarques(lire(FORMES["xlsx et sa notice"]))
    assert lire(en_xlsx(a=LIGNES, Été=LIGNES[:5]), feuille="été").matrice.total == 4


def test_les_lignes_qu_un_filtre_masque_sont_comptees_et_on_dit_combien(lire):
    classeur = openpyxl.load_workbook(io.BytesIO(en_xlsx(notice=[["À lire"]], a=LIGNES)))
    for feuille, ligne in [("notice", 1), ("a", 3), ("a", 5), ("a", 40)]:
        classeur[feuille].row_dimensions[ligne].hidden = True
    classeur.save(xlsx := io.BytesIO())
    for contenu in (xlsx.getvalue(), en_ods(LIGNES, masquees=LIGNES[2:4])):
        e = lire(contenu)
        assert e.matrice.total == 8
        assert "lues comme les autres : 2." in remarques(e)
    assert "masquées" not in remarques(lire(FORMES["xlsx"]))


def test_les_lignes_repetees_d_un_ods_sont_toutes_comptees(lire):
    assert lire(en_ods(LIGNES, repetees=3)).matrice.total == 24


def test_un_score_egal_au_seuil_l_atteint(lire):
    for score in (0.1 + 0.2, 1 / 3, 0.9999999999999999, 0.013114189588902203):
        assert lire(f"reel,score\n1,{score}\n0,0\n", seuil=score).scores.positifs[0] == score


def test_un_score_illisible_que_nul_n_a_demande_n_ecarte_rien(lire):
    e = lire("reel,predit,score\n1,1,0.9\n0,1,NA\n0,0,0.1\n", manquants="ignorer")
    assert (e.matrice.total, e.scores) == (3, None)
    assert "n'est pas évalué" in remarques(e)


def test_export_de_weka(lire, refus):
    texte = (
        "\n\n=== Predictions under cross-validation ===\n\n"
        "inst#,actual,predicted,error,prediction\n"
        "1,2:bad,2:bad,,0.8\n2,2:bad,1:good,+,0.75\n1,1:good,1:good,,0.881\n2,1:good,1:good,,0.6\n\n"
    )
    e = lire(texte, positive="bad")
    assert (e.matrice.effectifs, e.scores) == (((1, 1), (0, 2)), None)
    for role in ("predit", "score"):
        assert "confiance dans la classe prédite" in refus(texte, **{role: "prediction"})
    sans_weka = texte.replace("inst#", "n°").replace("prediction", "p")
    assert "confiance dans la classe prédite" in refus(sans_weka, score="p", positive="bad")


def test_export_d_orange(lire):
    e = lire(
        "species,Tree,Tree (Adelie),Fold,bill_length_mm\n"
        "Adelie Gentoo,Adelie Gentoo,continuous,1 2,continuous\n"
        "class,meta,meta,meta,\n"
        "Adelie,Adelie,0.96,1,39.5\nAdelie,Gentoo,0.2,1,41.1\nGentoo,Gentoo,0,2,50.0\n"
        "Gentoo,Gentoo,0.1,2,49.0\n",
        predit="Tree",
        score="Tree (Adelie)",
        positive="Adelie",
    )
    assert (e.matrice.effectifs, e.scores.auc) == (((1, 1), (0, 2)), 1)
    assert "Orange ne sont pas des exemples (lignes 2, 3)" in remarques(e)


def test_export_de_r(lire):
    e = lire(
        '"";"truth";"Class1";"Class2";"predicted"\n'
        '"1";"Class2";3,5e-05;0,999965;"Class2"\n"2";"Class1";0,67;0,33;"Class1"\n'
        '"3";"Class2";0,6;0,4;"Class1"\n"4";"Class1";0,45;0,55;"Class2"\n',
        score="Class1",
        positive="Class1",
    )
    assert (e.matrice.effectifs, e.scores.auc) == (((1, 1), (1, 1)), 0.75)


def test_mille_classes_passent_mais_pas_des_identifiants(lire, refus):
    lignes = ["reel,predit", *(f"c{i},c{i}" for i in range(1001))]
    assert len(lire("\n".join(lignes[:-1])).matrice.classes) == 1000
    assert "« reel » a plus de 1000 classes" in refus("\n".join(lignes))


def test_un_fichier_trop_gros_est_refuse_sans_etre_lu(tmp_path):
    with (tmp_path / "gros.csv").open("wb") as flux:
        flux.truncate(limites.OCTETS_MAX + 1)
    with pytest.raises(Refus, match="limite de 500 Mo"):
        evaluer(tmp_path / "gros.csv")


def test_trop_de_lignes(refus):
    assert "20 millions de lignes" in refus(SIMPLE + "\n" * limites.LIGNES_MAX)


def test_un_classeur_se_mesure_decompresse(refus, monkeypatch):
    monkeypatch.setattr(limites, "OCTETS_MAX", 10**6)
    octets = io.BytesIO(en_xlsx(a=LIGNES))
    with ZipFile(octets, "a", ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", " " * 10**6)
    assert len(octets.getvalue()) < 10**5
    assert "limite de 1 Mo" in refus(octets.getvalue())


@pytest.mark.parametrize(
    "contenu",
    [
        en_xlsx(a={"A1": "reel", "B1": "predit", "Z1048576": "x"}),
        en_ods(LIGNES[:2], repetees=10**6, colonnes=6),
    ],
    ids=["xlsx", "ods"],
)
def test_un_petit_classeur_immense_est_refuse_avant_d_etre_deplie(refus, monkeypatch, contenu):
    monkeypatch.setattr("pedagogie.evaluation.lecture.feuilles_de_calcul.CalamineWorkbook", None)
    assert "20 millions de cellules" in refus(contenu)


NOMS = ["oui", "non", "peut-être", 'dit "non", puis oui']
CLASSES = st.sampled_from(NOMS)
NOTES = st.text(' ,;\t\n"aé', max_size=6)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(NOTES, CLASSES, CLASSES, NOTES), max_size=6),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_un_csv_bien_forme_est_compte_ligne_pour_ligne(lire, lignes, separateur, guillemets):
    lignes = [("", "oui", "oui", ""), *lignes]
    entete = ("avant", "reel", "predit", "après")
    texte = en_csv([entete, *lignes], delimiter=separateur, quoting=guillemets)
    m = lire(texte, classes=NOMS).matrice
    cases = m.tableau.stack()
    assert cases[cases > 0].to_dict() == Counter(ligne[1:3] for ligne in lignes)


@settings(max_examples=120)
@given(st.lists(st.sampled_from([*',,\n\n" ;\r', "oui", "non", "0.5", "\n1,1,1"]), max_size=14))
def test_un_csv_quelconque_est_refuse_ou_compte_en_entier(lire, morceaux):
    texte = "reel,predit,score\n" + "".join(morceaux)
    try:
        total = lire(texte).matrice.total
    except Refus:
        return
    _, *lignes = csv.reader(io.StringIO(texte, newline=None), skipinitialspace=True)
    assert total == sum(bool("".join(ligne).strip(' \n",')) for ligne in lignes)


def test_un_dataframe_reste_intact_et_situe_ses_manques():
    tableau = pd.DataFrame({"reel": ["Oui", "non", None], "predit": ["oui"] * 3}, index=[*"abc"])
    copie = tableau.copy()
    with pytest.raises(Refus, match=r"index «\sc\s»"):
        evaluer(tableau)
    assert evaluer(tableau, manquants="ignorer").matrice.effectifs == ((1, 0), (1, 0))
    pd.testing.assert_frame_equal(tableau, copie)


def test_une_case_en_erreur_se_lit_comme_a_l_ecran():
    (classeur := openpyxl.Workbook()).active.append(["#N/A", "#DIV/0!"])
    assert classeur.active["A1"].data_type == "e"
    classeur.save(flux := io.BytesIO())
    (feuille,) = convertir(flux.getvalue(), None).values()
    assert feuille.texte == b"#N/A\t#DIV/0!\n"
