"""Quand deux indices se contredisent, la copie est à vérifier ; sans indice, elle est notée."""

import re
import shutil
from random import Random

import pytest
from enseignant_fictif import FONCTION, NUMERO, ecrire_le_sujet, retoucher_le_sujet
from etudiant_fictif import CopieFictive

from pedagogie.enseignant.devoir.solutions import resoudre
from pedagogie.exercices.chiffres import Comptes
from pedagogie.exercices.enregistrement import MIME
from pedagogie.exercices.sortes.calcul import Calcul


@pytest.fixture(scope="module")
def grand_sujet(tmp_path_factory):
    return ecrire_le_sujet(tmp_path_factory.mktemp("sujet") / "devoir.ipynb", range(1, 7))


def calculs(copie):
    return [q for q in map(copie.question, copie.sujet.postes) if isinstance(q, Calcul)]


# Un brouillon qui a resservi


@pytest.fixture
def brouillon(copie):
    """Le rappel a lu ses effectifs dans cette cellule ; d'autres, plus haut, portent leurs noms."""
    m = copie.question("rappel").chiffres.m
    copie.inserer("vp, fn = 1, 3", avant="taux-de-colonne")
    id = copie.inserer(f"vp, fn = {m.vp}, {m.fn}", avant="rappel")
    copie.repondre("rappel", "reponse = vp / (vp + fn)").executer()
    return copie[id]


def ne_garder_que_le_texte(copie):
    for sortie in (s for cellule in copie.code for s in cellule["outputs"]):
        sortie.get("data", {}).pop(MIME, None)


@pytest.mark.parametrize(
    ("supprime", "texte_seul"),
    [(False, False), *(pytest.param(x, not x, marks=pytest.mark.lent) for x in (False, True))],
)
def test_la_reponse_enregistree_n_est_pas_remplacee_par_une_autre(
    supprime, texte_seul, copie, brouillon, enseignant, avec_bac_a_sable
):
    brouillon["source"] = "vp, fn = 1, 3"
    copie.executer(brouillon["id"])
    if supprime:
        copie.cellules.remove(brouillon)
    if texte_seul:
        ne_garder_que_le_texte(copie)
    donnee = (q := copie.question("rappel")).montrer(q.en_json(q.valeur))
    cause = f"le notebook a enregistré « {donnee} », qui est juste"
    cause += " ; sa cellule donne maintenant « 0,25 »"
    assert enseignant.doute(copie) == f"rappel : {cause}."
    assert enseignant.page("retours/*").select(".pg-lue")[2].text == donnee


@pytest.mark.lent
def test_deux_valeurs_fausses_ne_retiennent_rien(copie, brouillon, enseignant, avec_bac_a_sable):
    brouillon["source"] = "vp, fn = 1, 7"
    copie.executer()
    brouillon["source"] = "vp, fn = 1, 3"
    assert enseignant.note(copie) == 16.67
    assert enseignant.page("retours/*").select(".pg-lue")[2].text == "0,125"


def test_une_bonne_reponse_effacee_apres_coup_est_a_verifier(copie, enseignant):
    assert "sa cellule est vide" in enseignant.doute(copie.repondre("rappel", "reponse = ..."))


# Une réponse écrite ailleurs


def en_commentaire(copie, id, valeur):
    copie.repondre(id, f"reponse = ...  # je trouve {valeur}")


def dans_l_enonce(copie, id, valeur):
    copie[f"enonce-{id}"]["source"] += f"\n{valeur}"


def sous_un_autre_nom(copie, id, valeur):
    rang = copie.sujet.postes[id].cellule.rang
    copie.inserer(f"resultat = {valeur}", avant=copie.cellules[rang + 1]["id"])


def tout_a_la_fin(copie, id, valeur):
    copie.annoter(f"Mes réponses.\n\nQuestion 3 : **{valeur}**.", avant="recapitulatif")


@pytest.mark.parametrize(
    "ecrire", [en_commentaire, dans_l_enonce, sous_un_autre_nom, tout_a_la_fin]
)
def test_une_bonne_reponse_ecrite_ailleurs_est_a_verifier(
    ecrire, sujet, enseignant, sans_bac_a_sable
):
    rappel, matrice = (sujet.question(id, NUMERO).valeur for id in ("rappel", "matrice"))
    ecritures = [rappel.fraction, f"{rappel + 0:.3f}", "0.123", str([*map(list, matrice)])]
    for n, valeur in enumerate(ecritures):
        ecrire(
            copie := CopieFictive(sujet, NUMERO), "matrice" if "[" in valeur else "rappel", valeur
        )
        enseignant.deposer({f"{n}.ipynb": copie})
    resultats = enseignant.noter()
    assert [x["note"] for x in resultats.values()] == [None, None, 0, None]
    assert "rappel : réponse vide, mais" in resultats["1"]["remarques"]


def test_un_calcul_ou_une_fonction_sous_un_autre_nom_sont_a_verifier(sujet, enseignant):
    copie = CopieFictive(sujet, NUMERO)
    m = copie.question("rappel").chiffres.m
    copie.inserer(f"a, b = {m.vp}, {m.fn}\nr = a / (a + b)", avant="enonce-precision")
    copie.inserer("def f(vp, fn, fp, vn):\n    return vn / (vn + fp)", avant="fin")
    cause = enseignant.doute(copie)
    assert "rappel : réponse vide" in cause and f"{FONCTION} : réponse vide" in cause


def test_une_redaction_ecrite_ailleurs_est_a_verifier(sujet_enrichi, enseignant):
    copie = CopieFictive(sujet_enrichi, NUMERO)
    assert enseignant.note(copie) == 0
    phrase = "Le succès trompe quand une classe est rare."
    assert "q2 : réponse vide" in enseignant.doute(copie.annoter(phrase, avant="recapitulatif"))
    assert enseignant.case("copie", "q2 : réponse").value == phrase


# Ce qui ne retient pas une copie


def test_une_copie_faible_est_notee(grand_sujet, enseignant, sans_bac_a_sable):
    hasard, enseignant.sujet = Random(0), grand_sujet
    fautes = {
        "piege": lambda q, m: round(float(hasard.choice(q.pieges)[1]), 4),
        "calcul": lambda q, m: f"{m.succes} / ({m.total} + {m.succes})",
        "arrondi": lambda q, m: round(m.echecs / m.succes, 2),
        "hasard": lambda q, m: hasard.choice([0, 0.1, 0.5, 1, 2, 50]),
    }
    for n, (nom, faute) in enumerate([*fautes.items()] * 2):
        copie = CopieFictive(grand_sujet, f"700{n}")
        for q in (q for q in calculs(copie) if isinstance(q.chiffres, Comptes)):
            copie.repondre(q.id, f"reponse = {faute(q, q.chiffres.m)}")
        enseignant.deposer({f"{nom}{n}.ipynb": copie})
    for resultat in enseignant.noter().values():
        assert resultat["note"] < 5 and (resultat["etat"], resultat["remarques"]) == ("noté", "")


def test_une_copie_qui_commence_mal_est_notee(grand_sujet, enseignant):
    copie = CopieFictive(grand_sujet, NUMERO)
    for n, q in enumerate(calculs(copie)):
        copie.repondre(q.id, f"reponse = {float(q.pieges[0][1]):.4f}" if n < 3 else q.code)
    assert 0 < enseignant.note(copie) < 20


def test_une_copie_a_trous_est_notee(copie, enseignant, sans_bac_a_sable):
    copie.repondre("rappel", "reponse = ...  # je ne sais pas, question 3 trop dure")
    copie.repondre("precision", "reponse = ...").inserer("# à refaire le 12", avant="precision")
    copie.annoter("Désolée, je n'ai eu que 2 heures.", avant="recapitulatif").executer()
    copie.repondre(FONCTION, copie.question(FONCTION).amorce.strip() + "  # pas le temps")
    copie[FONCTION]["outputs"] = []
    assert enseignant.note(copie) == 6.67


@pytest.mark.parametrize("saisie", ['"je ne sais pas"', '"?"', "", "?"])
def test_une_question_sautee_vaut_zero(saisie, copie, enseignant, sans_bac_a_sable):
    copie.repondre("rappel", f"reponse = {saisie}")["rappel"]["outputs"] = []
    assert enseignant.note(copie) == 16.67


def test_une_voisine_ne_retient_que_si_elle_se_lit_et_pour_une_question(sujet_enrichi, enseignant):
    def annotee(phrase):
        return CopieFictive(sujet_enrichi, NUMERO).annoter(phrase, avant="rappel")

    assert enseignant.note(annotee("Désolé, pas le temps.")) == 0
    phrase = "Je crois bien que le rappel vaut 0,123"
    cause = (
        f"rappel : réponse vide, mais une cellule voisine en propose peut-être une (« {phrase} »)."
    )
    assert enseignant.doute(annotee(phrase)) == cause


@pytest.mark.lent
def test_la_meme_panne_a_la_reexecution_ne_retient_rien(copie, enseignant, avec_bac_a_sable):
    code = "def specificite(vp, fn, fp, vn):\n    return tn / (tn + fp)\nreponse = specificite"
    assert enseignant.note(copie.repondre(FONCTION, code).executer(), "--reexecuter") == 13.33


@pytest.mark.lent
def test_un_refus_est_cite_en_toutes_lettres(copie, enseignant, avec_bac_a_sable):
    cause = enseignant.doute(copie.repondre("rappel", "reponse = ex.valeur"))
    assert "Un devoir se fait sans « valeur »" in cause and "NomInconnu" not in cause


# Un autre numéro, un corrigé, une autre édition


@pytest.mark.parametrize("ecrire", ["{q.code}", "reponse = {x:.2f}", "reponse = {x:.3f}"])
def test_des_reponses_a_d_autres_chiffres_sont_a_verifier(ecrire, grand_sujet, enseignant):
    copie = CopieFictive(grand_sujet, NUMERO)
    for q in calculs(CopieFictive(grand_sujet, "21000010")):
        copie.repondre(q.id, ecrire.format(q=q, x=float(q.valeur)))
    resultat = enseignant.juger(copie)
    assert resultat["etat"] == "à vérifier"
    assert f"sans rapport avec les chiffres du numéro {NUMERO}" in resultat["remarques"]


@pytest.fixture
def renumerotee(sujet, noyau):
    """Le rappel est trouvé sous un numéro, et le reste sous un autre, après deux exécutions."""
    copie = CopieFictive(sujet, "21000010", noyau).repondre("rappel").executer()
    copie["numero"]["source"] = copie["numero"]["source"].replace("21000010", NUMERO)
    copie.numero = NUMERO
    for id in sujet.postes.keys() - {"rappel"}:
        copie.repondre(id)
    return copie.executer("numero", *(cellule["id"] for cellule in copie.code))


@pytest.mark.parametrize("trace", ["enregistrements", "en-tête"])
def test_une_reponse_juste_sous_un_ancien_numero_est_a_verifier(trace, renumerotee, enseignant):
    for id in ("numero", "recapitulatif"):
        assert "Il remplace le numéro 21000010," in str(renumerotee[id]["outputs"])
    if trace == "en-tête":  # comme dans la première version
        for sortie in (s for cellule in renumerotee.code for s in cellule["outputs"]):
            sortie["data"].get(MIME, {}).pop("anciens", None)
    else:
        renumerotee["numero"]["outputs"] = []
    cause = enseignant.doute(renumerotee)
    assert cause.startswith("rappel : réponse fausse") and "l'ancien numéro 21000010" in cause
    assert f"0 point sous le numéro {NUMERO}, et 1 point sous le numéro 21000010" in cause
    enseignant.retoucher("copie", "rappel : points", 1)
    assert enseignant.note(renumerotee) == 20


def test_un_ancien_numero_qui_n_explique_rien_ne_retient_rien(renumerotee, enseignant):
    assert enseignant.note(renumerotee.repondre("rappel", "reponse = 2")) == 16.67


def test_un_debut_de_copie_sans_rapport_est_a_verifier(grand_sujet, enseignant):
    copie, avant = CopieFictive(grand_sujet, NUMERO), CopieFictive(grand_sujet, "21000010")
    for n, id in enumerate(id for id in grand_sujet.postes if id != FONCTION):
        copie.repondre(id, (avant if n < 4 else copie).question(id).code)
    assert "sans rapport avec les chiffres" in enseignant.doute(copie)
    assert enseignant.case("copie", "Note").value is None
    assert "Aucune erreur connue" in enseignant.page("classe.html").text


def test_une_matrice_compte_parmi_ces_reponses(sujet, enseignant):
    copie, autre = CopieFictive(sujet, "7003"), CopieFictive(sujet, "21000010")
    for id in ("matrice", "taux-de-colonne", "rappel", "precision"):
        copie.repondre(id, autre.question(id).code)
    assert "sans rapport" in enseignant.juger(copie)["remarques"]


def test_un_corrige_est_a_verifier(sujet, noyau, enseignant):
    copie = CopieFictive(sujet, NUMERO, noyau)
    copie.cellules[:] = resoudre(sujet, NUMERO)["cells"]
    resultat = enseignant.juger(copie.executer())
    assert resultat["etat"] == "à vérifier" and "marque d'un corrigé" in resultat["remarques"]


def test_un_sujet_plus_ancien_que_les_copies_les_retient(
    sujet, sujet_enrichi, enseignant, tmp_path
):
    ajout, chemin = 'exercice("rappel", points=', tmp_path / "distribue.ipynb"
    distribue = retoucher_le_sujet(sujet_enrichi, chemin, ajout + "1", ajout + "4")
    resultat = enseignant.juger(bytes(CopieFictive(distribue, NUMERO)))
    assert resultat["etat"] == "à vérifier" and "le fichier distribué" in enseignant.messages
    assert re.findall("« (.*?) »", resultat["remarques"]) == ["rappel", "q1", "q2"]
    assert "vaut 4 dans la copie, et 1 dans le sujet" in resultat["remarques"]
    assert enseignant.note(copie := CopieFictive(distribue, NUMERO)) == 0
    enseignant.sujet = sujet  # cette fois, le classeur sait que la retouche vient après coup
    assert enseignant.note(bytes(copie)) == 0


def test_d_autres_chiffres_dans_une_question_de_l_enseignant(sujet_enrichi, enseignant, tmp_path):
    enseignant.sujet = retoucher_le_sujet(sujet_enrichi, tmp_path / "s.ipynb", "vp=26", "vp=27")
    resultat = enseignant.juger(bytes(CopieFictive(sujet_enrichi, NUMERO)))
    assert (
        resultat["etat"] == "à vérifier" and "« q1 » a d'autres chiffres" in resultat["remarques"]
    )


def test_un_sujet_retouche_apres_coup_fait_foi(copie, enseignant, tmp_path):
    chemin, ajout = tmp_path / "sujet.ipynb", 'exercice("rappel", points='
    enseignant.sujet = retoucher_le_sujet(
        copie.sujet, chemin, ajout + "1", ajout + "4", "precision"
    )
    assert enseignant.note(bytes(copie.repondre("rappel", "reponse = 2"))) == 10
    assert "pour « rappel », « precision » : il fait foi" in enseignant.messages


def test_un_bubblewrap_que_le_systeme_bloque_n_est_pas_dit_absent(copie, enseignant, monkeypatch):
    bloque = shutil.which("false")
    monkeypatch.setattr(shutil, "which", lambda _: bloque)
    monkeypatch.setattr("sys.platform", "linux")
    assert "pourtant installé" in enseignant.doute(copie.effacer())
    assert "AppArmor" in enseignant.refus("--reexecuter")
