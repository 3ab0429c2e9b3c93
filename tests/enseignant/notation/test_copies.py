"""Une copie maladroite garde sa note ; une réponse périmée ou retouchée n'en gagne aucune."""

import json
from copy import deepcopy

import pytest
from enseignant_fictif import FONCTION, NUMERO
from etudiant_fictif import CopieFictive
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pedagogie.banque.problemes import PROBLEMES, famille
from pedagogie.cours.carnet import cellule_de_code, ecrire_carnet, texte
from pedagogie.cours.installation import cellule_d_installation
from pedagogie.enseignant.devoir.plan import plan_du_devoir
from pedagogie.enseignant.devoir.redaction import rediger_le_sujet
from pedagogie.enseignant.devoir.sujet import lire_sujet
from pedagogie.enseignant.notation import bac_a_sable
from pedagogie.enseignant.notation.copie import Copie, Reperes
from pedagogie.enseignant.notation.reponses import examiner
from pedagogie.exercices.enregistrement import MIME
from pedagogie.exercices.sortes.choix import Choix

COLAB = "application/vnd.google.colaboratory.intrinsic+json"
SANS_UN_POINT, SANS_LA_FONCTION = 16.67, 13.33
AIDE = "def part(a, b):\n    return a / (a + b) if a + b else float('nan')"
AVEC_AIDE = "def specificite(vp, fn, fp, vn):\n    return part(vn, fp)\n\nreponse = specificite"


def enregistrement(copie, id):
    return copie[id]["outputs"][-1]["data"][MIME]


def calculer_le_rappel(copie):
    """Le rappel lit ses deux nombres dans une cellule à part, dont l'identifiant est rendu."""
    m = copie.question("rappel").chiffres.m
    copie.repondre("rappel", "reponse = vp / (vp + fn)")
    return copie.inserer(f"vp, fn = {m.vp}, {m.fn}", avant="rappel")


def sans_metadonnees(copie):
    copie.carnet["metadata"] = {}
    for cellule in copie.cellules:
        cellule["metadata"] = {}
        del cellule["id"]


def cellules_dupliquees(copie):
    for id in ("numero", "rappel", FONCTION):
        copie.cellules.insert(copie.cellules.index(copie[id]), deepcopy(copie[id]) | {"id": "bis"})


def reponses_deplacees(copie):
    reponses = [copie[id] for id in copie.sujet.postes]
    rangs = [*map(copie.cellules.index, reponses)]
    for rang, cellule in zip(rangs, reversed(reponses), strict=True):
        copie.cellules[rang] = cellule


def variable_reprise(copie):
    calculer_le_rappel(copie)
    copie.inserer("reponse = vp = fn = specificite = 0", avant="recapitulatif")
    copie.executer()


def noyau_inconnu(copie):
    copie.carnet["metadata"]["kernelspec"] = {"name": "conda-env-tp-py", "display_name": "TP"}


def sortie_enorme(copie):
    bavardage = {"output_type": "stream", "name": "stdout", "text": ["x" * 99 + "\n"] * 500_000}
    copie[copie.inserer("for _ in range(500_000): print('x' * 99)", "rappel")]["outputs"] = [
        bavardage
    ]


def sources_de_windows(copie):
    for cellule in copie.code:
        cellule["source"] = cellule["source"].replace("\n", "\r\n").splitlines(keepends=True)


def enonces_supprimes(copie):
    copie.cellules[:] = [c for c in copie.cellules if not c["id"].startswith("enonce")]


def boucle_corrigee(copie):
    for fin in (2, 1):
        code = f"reponse = 0\nfor i in range({fin}):\n    reponse += i + "
        copie.repondre("rappel", code + copie.question("rappel").code.partition("=")[2])
        copie.executer("rappel")


def avec_l_installation(copie):
    copie.cellules.insert(0, cellule_d_installation("https://exemple.invalid/cours/"))
    copie.executer()


def enregistree_par_colab(copie):
    """Colab range l'identifiant dans les métadonnées, et découpe chaque texte en lignes."""
    avec_l_installation(copie)
    noyau = {"name": "python3", "display_name": "Python 3"}
    copie.carnet.update(
        nbformat_minor=0, metadata={"colab": {"provenance": []}, "kernelspec": noyau}
    )
    for n, cellule in enumerate(copie.cellules):
        del cellule["id"]
        cellule["source"] = texte(cellule).splitlines(keepends=True)
        cellule["metadata"] = {"id": f"Xq3_{n:08}", "colab": {"height": 52}, "outputId": str(n)}
        for sortie in cellule.get("outputs", []):
            lignes = {t: x.splitlines(True) for t, x in sortie["data"].items() if t[:4] == "text"}
            sortie["data"] |= lignes | {COLAB: {"type": "string"}}


MALADRESSES = [
    *(sans_metadonnees, cellules_dupliquees, reponses_deplacees, variable_reprise, noyau_inconnu),
    *(sortie_enorme, sources_de_windows, enonces_supprimes, boucle_corrigee),
    *(avec_l_installation, enregistree_par_colab),
]


@pytest.mark.parametrize("maladresse", MALADRESSES)
def test_une_copie_maladroite_garde_sa_note_sans_etre_executee(
    maladresse, copie, enseignant, sans_bac_a_sable
):
    maladresse(copie)
    assert enseignant.note(copie) == 20


@pytest.mark.parametrize("maladresse", MALADRESSES)
@pytest.mark.lent
def test_elle_la_garde_aussi_sans_ses_sorties(maladresse, copie, enseignant, avec_bac_a_sable):
    maladresse(copie)
    assert enseignant.note(copie.effacer()) == 20


@pytest.mark.parametrize("nom", ["Mon devoir (1).IPYNB", "devoir.ipynb.txt", "devoir.json", "tp"])
def test_un_fichier_renomme_garde_sa_note(nom, copie, enseignant, sans_bac_a_sable):
    assert [x["note"] for x in enseignant.deposer({nom: copie}).noter().values()] == [20]


@pytest.mark.parametrize("encodage", ["utf-8-sig", "utf-16"])
def test_un_fichier_reencode_garde_sa_note(encodage, copie, enseignant, sans_bac_a_sable):
    assert enseignant.note(bytes(copie).decode().encode(encodage)) == 20


@pytest.mark.lent
def test_des_reponses_jamais_executees_sont_notees(sujet, noyau, enseignant, avec_bac_a_sable):
    assert enseignant.note(CopieFictive(sujet, NUMERO, noyau).executer().resoudre()) == 20
    assert enseignant.note(CopieFictive(sujet, NUMERO).resoudre()) == 20


@pytest.mark.parametrize(
    "intruse",
    [
        *("while True: pass", "while True: print('x' * 1000)", "input()", "exit()", "def f(:"),
        *("import sys; sys.exit(1)", "import os; os._exit(0)", "!pip install inconnu"),
        *("%pip install inconnu", "%matplotlib inline", "x = bytearray(10**11)"),
    ],
)
@pytest.mark.lent
def test_une_copie_effacee_survit_a_une_autre_cellule(
    intruse, copie, enseignant, avec_bac_a_sable, monkeypatch
):
    if "while" in intruse:
        monkeypatch.setattr(bac_a_sable, "SECONDES_PAR_CELLULE", 4)
    copie.inserer(intruse, avant="rappel")
    assert enseignant.note(copie.effacer()) == 20


@pytest.mark.lent
def test_pip_n_empeche_pas_la_suite_de_sa_cellule(copie, enseignant, avec_bac_a_sable):
    copie.repondre(FONCTION, AVEC_AIDE).inserer(f"!pip install inconnu\n{AIDE}", avant=FONCTION)
    assert enseignant.note(copie.effacer()) == 20


def test_sans_bac_a_sable_le_code_n_est_pas_execute(copie, enseignant, sans_bac_a_sable, tmp_path):
    copie.inserer(f"open({str(tmp_path / 'temoin')!r}, 'w')", avant="rappel")
    cause = enseignant.doute(copie.effacer())
    assert cause.startswith(f"{FONCTION} : ") and "bac à sable" in cause
    assert enseignant.case("copie", "Points acquis").value == 4
    assert "bubblewrap" in enseignant.refus("--reexecuter")
    assert not (tmp_path / "temoin").exists()


def test_une_copie_vierge_a_zero_et_le_dit(sujet, noyau, enseignant, sans_bac_a_sable):
    for copie in (CopieFictive(sujet, NUMERO), CopieFictive(sujet, NUMERO, noyau).executer()):
        resultat = enseignant.juger(copie)
        assert (resultat["note"], resultat["etat"]) == (0, "noté")
        assert "Aucune réponse" in resultat["remarques"]


def test_une_matrice_rapporte_par_case_et_une_erreur_coute_ses_points(
    copie, enseignant, sans_bac_a_sable
):
    (vp, fn), (fp, vn) = copie.question("matrice").valeur
    copie.repondre("matrice", f"reponse = [[{vp}, {fp}], [{fn}, {vn}]]")
    copie.repondre("rappel", "reponse = 2").repondre("precision", "reponse = ...")
    assert enseignant.note(copie.executer()) == round(20 * 3.5 / 6, 2)


def test_la_copie_d_un_voisin_ne_vaut_rien_sous_un_autre_numero(copie, enseignant):
    copie["numero"]["source"] = copie["numero"]["source"].replace(NUMERO, "21000002")
    assert f"sous un autre numéro ({NUMERO})" in enseignant.doute(copie)
    assert "sans rapport avec les chiffres" in enseignant.juger(copie.executer())["remarques"]


def test_chaque_sorte_de_question_est_notee_sur_ses_chiffres(enseignant, noyau, tmp_path):
    """Des choix, des problèmes en plusieurs parties, et les chiffres tirés d'un enseignant."""
    carnet = rediger_le_sujet(plan_du_devoir([2, 5, 6], "essai", programmer=False), "essai")
    ajouts = [
        'lots = devoir.situation("lots", classes=["contaminé", "sain"])',
        'q3 = lots.question("rappel", id="q3", points=2)\nq3',
        "reponse = ...\nq3.verifier(reponse)",
        'q4 = question("choix", id="q4", enonce="?", options={"A": "a", "B": "b"}, juste="B")\nq4',
        "reponse = ...\nq4.verifier(reponse)",
    ]
    carnet["cells"][-2:-2] = [cellule_de_code(f"p{n}", s, "ajout") for n, s in enumerate(ajouts)]
    ecrire_carnet(carnet, tmp_path / "sujet.ipynb")
    enseignant.sujet = sujet = lire_sujet(tmp_path / "sujet.ipynb")
    juste, fausse = (CopieFictive(sujet, numero, noyau).resoudre() for numero in ("7001", "7002"))
    choix = [q for q in map(fausse.question, sujet.postes) if isinstance(q, Choix)]
    for q in choix:
        fausse.repondre(q.id, f"reponse = {min(q.lettres.keys() - {q.attendu})!r}")
    fausse.repondre("q3", juste.question("q3").code)
    enseignant.deposer({"juste.ipynb": juste.executer(), "fausse.ipynb": fausse.executer()})
    total, perdus = sum(sujet.bareme.values()), 2 + sum(sujet.bareme[q.id] for q in choix)
    assert len(choix) > 1 and any(famille(id) in PROBLEMES for id in sujet.postes)
    assert [(x["note"], x["remarques"]) for x in enseignant.noter().values()] == [
        (round(20 * (total - perdus) / total, 2), ""),
        (20, ""),
    ]


# Les réponses périmées


def test_un_litteral_modifie_est_lu_a_neuf(copie, enseignant, sans_bac_a_sable):
    assert enseignant.note(copie.repondre("rappel", "reponse = 2")) == SANS_UN_POINT
    assert enseignant.note(copie.executer().repondre("rappel")) == 20


@pytest.mark.lent
def test_une_fonction_modifiee_est_reexecutee(copie, enseignant, avec_bac_a_sable):
    copie.repondre(FONCTION, "reponse = lambda vp, fn, fp, vn: 2")
    assert enseignant.note(copie) == SANS_LA_FONCTION
    assert enseignant.note(copie.executer().repondre(FONCTION)) == 20


@pytest.mark.parametrize("executee", [False, True])
@pytest.mark.lent
def test_une_fonction_appelee_puis_modifiee_est_a_verifier(
    executee, copie, enseignant, avec_bac_a_sable
):
    aide = copie.repondre(FONCTION, AVEC_AIDE).inserer(AIDE, avant="enonce-matrice")
    assert enseignant.note(copie.executer()) == 20
    copie[aide]["source"] = AIDE.replace("return a", "return b")
    assert "donne maintenant" in enseignant.doute(copie.executer(aide) if executee else copie)


@pytest.mark.parametrize(
    ("amont", "expression"),
    [
        (["k = 0"], "k"),
        (["k = 0", "j = k"], "j"),
        (["def f(): return k", "k = 0"], "f()"),
        (["t = [1]", "t[0] = k = 0"], "t[0]"),
        (["t = []", "k = 0", "t.append(k)"], "t[0]"),
        (["k = 0", "t = [k for k in (1, 2)]"], "k"),
        (["k = 0", "k *= 2"], "k"),
        (["k = 0", "for k in range(k + 1): pass"], "k"),
        (["t = [1]", "u = t", "u[0] = k = 0"], "t[0]"),
        (["t = [1]", "def f(x): t[0] = x", "k = 0\nf(k)"], "t[0]"),
        (["j = 1", "def f(x):\n    global j\n    j = x", "k = 0\nf(k)"], "j"),
        (["class A:\n    k = 0"], "A.k"),
    ],
)
@pytest.mark.lent
def test_une_valeur_lue_ailleurs_puis_modifiee_n_est_pas_gardee(
    amont, expression, copie, enseignant, sans_bac_a_sable
):
    ajouts = [copie.inserer(source, avant="rappel") for source in amont]
    copie.repondre("rappel", f"{copie.question('rappel').code} + {expression}")
    assert enseignant.note(copie.executer()) == 20
    for id in ajouts:
        copie[id]["source"] = copie[id]["source"].replace("k = 0", "k = 1")
    assert "rappel : le notebook a enregistré" in enseignant.doute(copie)


@pytest.mark.lent
def test_une_fonction_redefinie_dans_une_autre_cellule_est_a_verifier(
    copie, enseignant, avec_bac_a_sable
):
    copie.repondre(FONCTION, AVEC_AIDE).inserer(AIDE, avant=FONCTION)
    copie.executer().inserer(AIDE.replace("return a", "return b"), avant=FONCTION)
    assert "plusieurs réponses différentes" in enseignant.doute(copie)


@pytest.mark.lent
def test_des_cellules_executees_dans_le_desordre_gardent_leur_valeur(
    copie, enseignant, avec_bac_a_sable
):
    aide = copie.repondre(FONCTION, AVEC_AIDE).inserer(AIDE, avant="recapitulatif")
    assert enseignant.note(copie.executer().executer(aide, FONCTION)) == 20
    assert "NameError" in enseignant.doute(copie.effacer())


# Ce qui ne devient pas un zéro


def test_deux_valeurs_differentes_sont_a_verifier(copie, enseignant, sans_bac_a_sable):
    copie.inserer('devoir.exercice("rappel").verifier(0.5)', avant="recapitulatif")
    cause = enseignant.doute(copie.executer())
    assert cause.startswith("rappel : plusieurs réponses différentes") and "; 0,5)" in cause


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("reponse = 75 % environ )", "SyntaxError"),
        ("reponse = vp / 12", "NameError"),
        ("reponse = 'trois quarts'", "illisible"),
        ("reponse = print(0.75)", "reste vide"),
        ("reponse = 0.75\nreponse = ...", "reste vide"),
        ("reponse = ...\n0.75", "reste vide"),
        ("réponse = 0.75", "sans lui donner de valeur"),
    ],
)
@pytest.mark.lent
def test_une_reponse_mal_ecrite_est_a_verifier(code, cause, copie, enseignant, avec_bac_a_sable):
    copie.repondre("taux-de-colonne", "reponse = 2").repondre("rappel", code)
    assert cause in enseignant.doute(copie.executer())


def test_un_pourcentage_sans_guillemets_est_lu(copie, enseignant, sans_bac_a_sable):
    rappel = copie.question("rappel").valeur
    copie.resoudre().repondre("rappel", f"reponse = {100 * rappel:.1f} %".replace(".", ","))
    assert enseignant.note(copie.executer()) == 20
    assert enseignant.note(copie.repondre("rappel", "reponse = 0,05").executer()) < 20


@pytest.mark.parametrize("avant", ["rappel", "enonce-precision"])
@pytest.mark.parametrize(
    ("sorte", "source"), [("code", "reponse = 0.75"), ("code", "3 / 4"), ("markdown", "Un demi.")]
)
def test_une_reponse_ecrite_a_cote_est_a_verifier(
    sorte, source, avant, copie, enseignant, sans_bac_a_sable
):
    copie[copie.inserer(source, avant)]["cell_type"] = sorte
    assert enseignant.note(copie.repondre("precision", "reponse = 2")) == SANS_UN_POINT
    assert "rappel : réponse vide, mais" in enseignant.doute(
        copie.repondre("rappel", "reponse = ...")
    )
    assert source in enseignant.page("retours/*").text


def test_un_brouillon_ne_retient_pas_une_question_laissee_vide(copie, enseignant, sans_bac_a_sable):
    for source in ("", "x = 3", "# à faire"):
        copie.repondre("rappel", "reponse = ...\nex.indice()").inserer(source, avant="rappel")
    assert enseignant.note(copie) == SANS_UN_POINT


def test_une_reponse_verifiee_dans_une_autre_cellule_est_notee(copie, enseignant, sans_bac_a_sable):
    code = copie.question("rappel").code + "\nex.verifier(reponse)"
    copie.repondre("rappel", "reponse = ...").inserer(code, avant="enonce-precision")
    assert enseignant.note(copie.executer()) == 20


@pytest.mark.parametrize("sorte", ["markdown", "raw", None])
def test_une_cellule_de_reponse_disparue_est_a_verifier(sorte, copie, enseignant, sans_bac_a_sable):
    copie["rappel"].update(cell_type=sorte, outputs=[])
    assert "rappel : ni cellule" in enseignant.doute(copie)


@pytest.mark.lent
def test_une_reponse_fausse_apres_une_panne_est_a_verifier(copie, enseignant, avec_bac_a_sable):
    copie.inserer("vp, fn = 1, 1000", avant="rappel")
    nombres = calculer_le_rappel(copie)
    copie[nombres]["source"] = "open('chez_moi.txt')\n" + copie[nombres]["source"]
    assert "FileNotFoundError" in enseignant.doute(copie.effacer())


# Les retouches du fichier


def test_un_verdict_retouche_ne_change_rien(copie, enseignant, sans_bac_a_sable):
    copie.repondre("rappel", "reponse = abs(2)").executer()
    enregistrement(copie, "rappel").update(etat="juste", points=100, credit=1)
    copie["rappel"]["outputs"][-1]["data"].update({"text/html": "✓ Juste.", "text/plain": "Juste"})
    copie["rappel"]["metadata"].update(points=100, etat="juste")
    assert enseignant.note(copie) == SANS_UN_POINT


def test_la_valeur_enregistree_ne_prime_pas_sur_un_litteral(copie, enseignant, sans_bac_a_sable):
    juste = enregistrement(copie, "rappel")["valeur"]
    enregistrement(copie.repondre("rappel", "reponse = 2").executer(), "rappel")["valeur"] = juste
    assert enseignant.note(copie) == SANS_UN_POINT


@pytest.mark.lent
def test_reexecuter_demasque_une_valeur_contrefaite(copie, enseignant, avec_bac_a_sable):
    assert enseignant.note(copie, "--reexecuter") == 20
    juste = enregistrement(copie, "rappel")["valeur"]
    enregistrement(copie.repondre("rappel", "reponse = abs(2)").executer(), "rappel")["valeur"] = (
        juste
    )
    assert "plusieurs réponses différentes" in enseignant.doute(copie, "--reexecuter")


def test_un_enregistrement_d_une_version_future_est_ignore(copie, enseignant, sans_bac_a_sable):
    enregistrement(copie, FONCTION)["version"] = 99
    assert "il faudrait réexécuter" in enseignant.doute(copie)


def test_un_enregistrement_quelconque_ne_fait_rien_echouer(copie):
    reperes, origine = Reperes(copie.sujet), dict(enregistrement(copie, FONCTION))
    cles = st.sampled_from(["appels", "valeur", "panne", "tuple", "cases", "cles", "objet"])
    valeurs = st.recursive(
        st.none() | st.booleans() | st.floats() | st.integers() | st.text(),
        lambda x: st.lists(x, max_size=6) | st.dictionaries(cles, x, max_size=3),
    )

    @settings(suppress_health_check=list(HealthCheck))
    @given(st.sampled_from([*origine, "amont", "anciens"]), valeurs)
    def essayer(champ, valeur):
        copie[FONCTION]["outputs"][-1]["data"][MIME] = origine | {champ: valeur}
        lue = Copie(json.dumps(copie.carnet).encode(), reperes)
        assert examiner(lue, False)["rappel"].juger().etat == "juste"
        assert champ != "valeur" or examiner(lue, False)[FONCTION].juger().etat != "juste"

    essayer()


# Le numéro


def test_une_copie_sans_numero_est_a_verifier(sujet, enseignant):
    assert "le numéro d'étudiant manque" in enseignant.doute(CopieFictive(sujet, "").resoudre())


def test_un_numero_efface_est_repris_des_reponses(copie, enseignant, sans_bac_a_sable):
    copie["numero"]["source"] = copie["numero"]["source"].replace(NUMERO, "")
    resultat = enseignant.juger(copie)
    assert (resultat["numero"], resultat["note"]) == (NUMERO, 20)
    assert "Numéro effacé" in resultat["remarques"]


@pytest.mark.parametrize("ecrit", [NUMERO, "'21 000 001'", '"0021000001"', '" 21000001 "'])
def test_un_numero_ecrit_autrement_tire_les_memes_chiffres(
    ecrit, copie, enseignant, sans_bac_a_sable
):
    copie["numero"]["source"] = copie["numero"]["source"].replace(f'"{NUMERO}"', ecrit)
    assert enseignant.note(copie.executer()) == 20


def test_une_copie_d_un_autre_devoir_est_a_verifier(copie, enseignant):
    copie["numero"]["source"] = copie["numero"]["source"].replace("essai", "ancien")
    assert "autre sujet (graine ancien" in enseignant.doute(copie.executer())
