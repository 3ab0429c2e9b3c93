"""Les problèmes et les questions à choix : justes, sans ambiguïté, et figés."""

import re
from hashlib import sha256

import pytest
from sklearn.metrics import roc_auc_score, roc_curve

from pedagogie import Proportion, Refus
from pedagogie.affichage.francais import en_texte, nombre
from pedagogie.banque.problemes import (
    A_CHOIX,
    PROBLEMES,
    TIRAGES,
    famille,
    parties,
    tirer_la_partie,
)
from pedagogie.banque.tirages import MODELES
from pedagogie.exercices.sortes.calcul import Calcul
from pedagogie.exercices.sortes.choix import Choix
from pedagogie.exercices.sortes.grille import Remplissage
from pedagogie.mesures import MESURES

NOMS = [*PROBLEMES, *A_CHOIX]
EMPREINTES = {
    "duel": "f08abbb62598",
    "brochure": "d0e3d3c14c81",
    "tri": "0be0673ea86c",
    "courbe": "c87b4ae8a1b1",
    "rapport": "e8c2280c28c5",
    "protocole": "677c4e7f3215",
    "juger-un-taux": "727e1d59bc9a",
    "quel-taux-annoncer": "541b6037fa47",
    "dire-un-taux": "09fac1266f8d",
    "classe-mal-reconnue": "cc53698b9d9f",
    "nommer-un-cas": "fc35d24765c7",
    "changer-de-positive": "63189ce43ce7",
    "modele-en-panne": "e3554ca366e8",
    "prix-de-bascule": "79002e64f4d3",
    "effet-du-seuil": "fb1e5bc9b63a",
    "sens-de-l-auc": "b1233642e7a5",
    "resserrer-la-marge": "ad736032ecab",
    "erreur-de-matrice": "8a91f06195f1",
    "erreur-de-lecture": "d4421c10474b",
    "erreur-de-mesure": "e4fc180a2c5a",
    "erreur-de-cout": "4a34183e1fd9",
    "erreur-de-benefice": "5a7f8e0b5540",
}


def tirages(nom, nombre=TIRAGES):
    for rang in range(nombre):
        yield {id.removeprefix(f"{nom}-"): p.question for id, p in parties(nom, rang).items()}


def bonne(q):
    return q.lettres[q.attendu].texte


def empreinte(nom):
    """Les réponses, et les nombres de chaque énoncé : ses mots peuvent changer."""
    lus = [
        (
            id,
            re.findall(
                r"\d+", en_texte(p.autonome.rediger(p.autonome.enonce) + p.question.donnees)
            ),
            p.question.attendu if isinstance(p.question, Choix) else "",
            round(p.question.valeur + 0, 9) if isinstance(p.question, Calcul) else "",
            p.question.points,
        )
        for rang in range(TIRAGES)
        for id, p in parties(nom, rang).items()
    ]
    return sha256(repr(lus).encode()).hexdigest()[:12]


@pytest.mark.parametrize("nom", NOMS)
def test_un_tirage_publie_ne_change_pas(nom):
    assert empreinte(nom) == EMPREINTES[nom]


def test_un_numero_garde_son_tirage():
    partie = tirer_la_partie("duel-matrice", graine="g", numero="21001234", version=1)
    assert partie.question.valeur == ((29, 19), (36, 166))


def test_aucun_identifiant_n_est_pris_deux_fois():
    ids = [id for nom in NOMS for id in parties(nom, 0)]
    assert len({*ids, *MODELES}) == len(ids) + len(MODELES)
    assert all(famille(id) == nom for nom in NOMS for id in parties(nom, 0))
    with pytest.raises(Refus, match="duel-matrice"):
        tirer_la_partie("duel-matrise", graine="g", numero="1", version=1)


@pytest.mark.parametrize("nom", NOMS)
def test_une_question_a_choix_a_une_seule_reponse_qui_change_de_lettre(nom):
    for id in (id for id, q in next(tirages(nom)).items() if isinstance(q, Choix)):
        questions = [tirage[id] for tirage in tirages(nom)]
        for q in questions:
            assert sum(o.juste for o in q.options) == 1
            assert len({o.texte for o in q.options}) == len(q.options)
            assert all(o.explication for o in q.options)
        lettres = [q.attendu for q in questions]
        assert max(map(lettres.count, lettres)) <= TIRAGES // 2


@pytest.mark.lent
@pytest.mark.parametrize("nom", PROBLEMES)
def test_aucune_erreur_connue_ne_passe_pour_juste(nom):
    for q in (q for tirage in tirages(nom) for q in tirage.values()):
        if isinstance(q, Calcul):
            for piege, x in q.resultats:
                assert abs(x - q.valeur) >= 0.02, (q.id, piege.erreur.id)
                assert q.juger(round(x, 2)).etat == "faux", (q.id, piege.erreur.id)
        elif isinstance(q, Remplissage):
            assert all(x != q.valeur for _, x in q.resultats), q.id


@pytest.mark.parametrize("nom", ["duel", "tri"])
def test_le_modele_qui_se_trompe_le_moins_est_le_plus_cher(nom):
    for t in tirages(nom):
        (a, cout_a), (b, cout_b) = ((t[id].chiffres.m, t[id].valeur) for id in ("cout-a", "cout-b"))
        assert a.reels == b.reels and a.effectifs == t["matrice"].valeur
        assert (a.echecs < b.echecs) == (cout_a > cout_b)
        assert bonne(t["decision"]) == f"Déployer le modèle {'A' if cout_a < cout_b else 'B'}"
        (mesure,) = (n for n, m in MESURES.items() if m.avec_article == bonne(t["mesure"]).lower())
        assert t["valeur"].valeur == getattr(t["valeur"].chiffres.b, mesure)


def test_la_brochure_se_retrouve_depuis_son_enonce():
    decisions = set()
    for rang, t in enumerate(tirages("brochure")):
        recit = en_texte(parties("brochure", rang)["brochure-cout"].probleme.situation)
        lus = map(int, re.findall(r"\d+", recit.replace("\u202f", "")))
        rappel, specificite, total, prevalence, prix_fp, prix_fn, location = lus
        positifs, negatifs = total * prevalence / 100, total * (100 - prevalence) / 100
        fn, fp = positifs * (100 - rappel) / 100, negatifs * (100 - specificite) / 100
        assert t["matrice"].valeur == ((positifs - fn, fn), (fp, negatifs - fp))
        assert t["cout"].valeur == fn * prix_fn + fp * prix_fp
        louer = t["cout"].valeur + location < positifs * prix_fn
        assert (bonne(t["decision"]) == "Louer le modèle") == louer
        assert ("Il faut louer" in t["defense"].corrige) == louer
        decisions.add(louer)
    assert decisions == {True, False}


def test_la_courbe_est_celle_de_scikit_learn():
    for t in tirages("courbe", 25):
        c = t["auc"].chiffres
        reel, scores = [1] * 4 + [0] * 5, c.scores_positifs + c.scores_negatifs
        assert t["auc"].valeur == pytest.approx(roc_auc_score(reel, scores))
        courbe = zip(*roc_curve(reel, scores, drop_intermediate=False), strict=True)
        points = {f"Au seuil {nombre(s)},": f"({nombre(x)} ; {nombre(y)})." for x, y, s in courbe}
        for critere in t["points"].criteres[:3]:
            assert critere.endswith(points[critere.partition(" le point")[0]])


def test_la_fuite_est_l_etape_qui_differe_du_protocole_sain():
    indices = (
        "durée du contrôle",
        "recopie",
        "l'ensemble des données",
        "meilleur sur le jeu",
    )
    for rang, t in enumerate(tirages("protocole")):
        recit = en_texte(parties("protocole", rang)["protocole-fuite"].probleme.situation)
        (fautive,) = (n for n, indice in enumerate(indices, 1) if indice in recit)
        assert bonne(t["fuite"]) == f"L'étape {fautive}"


def test_l_intervalle_de_wilson_mene_a_la_meme_conclusion():
    for rang, t in enumerate(tirages("rapport")):
        recit = en_texte(parties("rapport", rang)["rapport-marge"].probleme.situation)
        objectif, c = int(re.search(r"au moins (\d+)", recit)[1]) / 100, t["marge"].chiffres
        bas, haut = Proportion(c.vp, c.vp + c.fn).intervalle()
        assert objectif < haut and ("tenue" in bonne(t["intervalle"])) == (objectif < bas)
