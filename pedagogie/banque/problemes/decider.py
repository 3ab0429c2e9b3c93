"""Les problèmes des chapitres 1 à 6 : de la matrice à la décision."""

from collections.abc import Mapping
from itertools import chain
from statistics import fmean

from ...affichage.francais import nombre
from ...couts import MatriceCouts
from ...exercices.chiffres import Comptes, chiffres
from ...exercices.question import Question
from ...exercices.sortes.choix import Option
from ...exercices.table import Cases
from ...matrice import MatriceConfusion
from ...mesures import MARGES, MESURES
from ...proportion import pourcent
from .. import erreurs as e
from ..poser import raconter
from ..situations import TRIS
from .hasard import Hasard
from .probleme import Probleme, a_rediger, calcul, choix, paragraphes, sans_sigles
from .terrains import (
    TERRAINS,
    Terrain,
    est_lisible,
    euros,
    se_detache,
    tirer_des_cases,
    tirer_des_effectifs,
)


def _groupes(t: Terrain) -> dict[str, str]:
    """Les exemples dont part chaque mesure."""
    s = t.mots
    groupes = f"réellement {s.positifs}", f"réellement {s.negatifs}", t.retenus, t.ecartes
    return {nom: f"{s.individus} {groupe}" for nom, groupe in zip(MARGES, groupes, strict=True)}


def _souci(t: Terrain, mesure: str) -> str:
    """La question à laquelle répond une mesure, dans les mots du terrain."""
    s = t.mots
    connu, cherche = {
        "rappel": (s.positive, t.retenu),
        "specificite": (s.negative, t.ecarte),
        "precision": (t.retenu, f"vraiment {s.positive}"),
        "valeur_predictive_negative": (t.ecarte, f"vraiment {s.negative}"),
    }[mesure]
    return f"« Quand un {s.individu} est {connu}, avec quelle probabilité est-il {cherche} ? »"


def _choisir_la_mesure(hasard: Hasard, id: str, groupes: Mapping[str, str], juste: str) -> Question:
    """`groupes` dit de quels exemples part chaque mesure proposée."""
    croisees = {"rappel", "precision"}, {"specificite", "valeur_predictive_negative"}
    options = []
    for nom, groupe in groupes.items():
        mesure = MESURES[nom].avec_article.capitalize()
        if nom == juste:
            options.append(Option(mesure, f"{mesure} part des {groupe}, comme la question.", True))
        else:
            explication = f"{mesure} part des {groupe}. La question part des {groupes[juste]}."
            erreur = e.LIGNE_COLONNE if {nom, juste} in croisees else e.AUTRE_MESURE
            options.append(Option(mesure, explication, erreur=erreur))
    enonce = "Quelle mesure répond à la question de la direction ?"
    return choix(hasard, *options, id=id, chapitre=5, titre="Choisir la mesure", enonce=enonce)


def _justifier_la_mesure(id: str, groupe: str, mesure: str) -> Question:
    axe = "ligne" if mesure in MARGES[:2] else "colonne"
    return a_rediger(
        f"La question ne porte que sur les {groupe} : une {axe} de la matrice, dont le total est le dénominateur.",
        "Le taux de succès porte sur tous les exemples : il mêle les classes, et peut rester haut quand ce groupe est mal servi.",
        id=id,
        chapitre=5,
        lignes=4,
        points=1.5,
        titre="Justifier la mesure",
        enonce="Sur quelle partie de la matrice porte la question de la direction, et pourquoi ? Dites aussi pourquoi le taux de succès n'y répond pas.",
    )


def _etudier(
    hasard: Hasard, id: str, c: Comptes, groupes: Mapping[str, str], mesure: str
) -> list[Question]:
    """La matrice du modèle A, son taux de succès, puis la mesure qu'attend la direction."""
    de_la_matrice, du_succes = (2, 1) if c.binaire else (3, 3)  # les chapitres
    return [
        calcul(
            f"{id}-matrice",
            "matrice",
            c,
            chapitre=de_la_matrice,
            points=2,
            titre="La matrice de A",
            enonce="Construisez la **matrice de confusion** du modèle A.",
        ),
        calcul(
            f"{id}-succes",
            "taux_de_succes",
            c,
            chapitre=du_succes,
            points=1,
            titre="Le taux de succès de A",
            enonce="Calculez le **taux de succès** du modèle A.",
        ),
        _choisir_la_mesure(hasard, f"{id}-mesure", groupes, mesure),
        _justifier_la_mesure(f"{id}-pourquoi", groupes[mesure], mesure),
        calcul(
            f"{id}-valeur",
            mesure,
            c,
            chapitre=5,
            points=1,
            titre="Répondre à la direction",
            enonce="Répondez par un nombre à la question de la direction, pour le modèle A.",
        ),
    ]


def _decider(hasard: Hasard, id: str, prix: Mapping[str, float], enonce: str) -> Question:
    """Le moins cher des partis possibles."""
    meilleur = min(prix.values())
    bilan = " ; ".join(f"« {parti} » coûte {euros(x)}" for parti, x in prix.items())
    options = (
        Option(parti, f"C'est le moins cher : {bilan}.", True)
        if x == meilleur
        else Option(parti, f"Ce parti coûte {euros(x)}, et un autre coûte moins.")
        for parti, x in prix.items()
    )
    return choix(hasard, *options, id=id, chapitre=6, etoiles=2, titre="Décider", enonce=enonce)


def _departager(
    hasard: Hasard,
    id: str,
    modeles: Mapping[str, Comptes],
    autres_partis: Mapping[str, float],
    erreur_chere: str,
) -> list[Question]:
    """Le coût de deux modèles, dont le plus juste est le plus cher, puis la décision."""
    prix = {nom: c.m.cout(c.tarif) for nom, c in modeles.items()}
    econome, juste = sorted(modeles, key=prix.__getitem__)
    return [
        *(
            calcul(
                f"{id}-cout-{nom.lower()}",
                "cout",
                c,
                chapitre=6,
                points=points,
                titre=f"Le coût de {nom}",
                enonce=f"Calculez le **coût total** des erreurs du modèle {nom}, en euros.",
            )
            for (nom, c), points in zip(modeles.items(), (1.5, 1), strict=True)
        ),
        _decider(
            hasard,
            f"{id}-decision",
            {**{f"Déployer le modèle {nom}": x for nom, x in prix.items()}, **autres_partis},
            "Sur ce jeu de test, lequel de ces partis coûte le moins ?",
        ),
        a_rediger(
            f"Les erreurs sont comptées : le modèle {juste} en fait {modeles[juste].m.echecs}, et {econome} en fait {modeles[econome].m.echecs}. Le collègue garderait {juste}.",
            f"Elles ne se valent pas : {erreur_chere}, et le modèle {juste} commet plus souvent cette erreur.",
            f"La conclusion suit les coûts : {econome}, à {euros(prix[econome])} contre {euros(prix[juste])}.",
            id=f"{id}-defense",
            chapitre=6,
            points=2,
            titre="Défendre un choix",
            enonce="Un collègue propose de garder, de A et de B, celui qui se trompe le moins souvent. Lequel garderait-il ? Êtes-vous d'accord ? Répondez en trois phrases, chiffres à l'appui.",
        ),
    ]


def _paradoxe(a: Cases, b: Cases, couts: MatriceCouts) -> bool:
    """Celui qui se trompe le moins coûte nettement plus."""
    (peu, cher), (beaucoup, modique) = sorted(
        (_hors_diagonale(cases), _peser(cases, couts)) for cases in (a, b)
    )
    return peu + 3 <= beaucoup and cher >= 1.1 * modique


def _hors_diagonale(cases: Cases) -> float:
    return sum(sum(ligne) - ligne[i] for i, ligne in enumerate(cases))


def _peser(cases: Cases, couts: MatriceCouts) -> float:
    """Comme `MatriceConfusion.cout`, sans bâtir de matrice : un tirage en rejette des centaines."""
    return sum(n * cout for n, cout in zip(chain(*cases), chain(*couts.valeurs), strict=True))


def _sans_modele(t: Terrain, positifs: int, negatifs: int, couts: MatriceCouts) -> dict[str, float]:
    debut = f"Se passer de modèle : tous les {t.mots.individus} sont"
    return {
        f"{debut} {t.ecartes}": _peser([[0, positifs], [0, negatifs]], couts),
        f"{debut} {t.retenus}": _peser([[positifs, 0], [negatifs, 0]], couts),
    }


def _tirer_deux_modeles(
    hasard: Hasard, t: Terrain, couts: MatriceCouts
) -> tuple[MatriceConfusion, MatriceConfusion]:
    while True:
        vp, fn, fp, vn = tirer_des_cases(hasard)
        a, plafond = [[vp, fn], [fp, vn]], min(_sans_modele(t, vp + fn, fp + vn, couts).values())
        for _ in range(30):
            manques, alertes = hasard.entier(2, (vp + fn) // 2), hasard.entier(2, 45)
            b = [[vp + fn - manques, manques], [alertes, fp + vn - alertes]]
            utile = min(_peser(a, couts), _peser(b, couts)) < plafond
            if manques != alertes and utile and _paradoxe(a, b, couts):
                return t.matrice(vp, fn, fp, vn), t.matrice(*b[0], *b[1])


def duel(hasard: Hasard) -> Probleme:
    """Deux modèles sur un même jeu de test : l'un est raconté, l'autre a sa matrice."""
    t, mesure = hasard.choisir(TERRAINS), hasard.choisir(MARGES)
    s, couts = t.mots, t.tirer_les_couts(hasard)
    a, b = _tirer_deux_modeles(hasard, t, couts)
    sans_modele = _sans_modele(t, a.reels[0], a.reels[1], couts)
    situation = paragraphes(
        t.recit,
        f"Deux modèles sont essayés sur les mêmes {a.total} {s.individus}, dont {a.reels[0]} sont réellement {s.positifs}. Avec le **modèle A**, {a.predits[0]} {s.individus} sont {t.retenus}, dont {a.fp} à tort. Le **modèle B** donne la matrice ci-dessous.",
        t.tarif(couts),
        f"La direction demande, à propos de A : {_souci(t, mesure)}",
    )
    c, groupes = t.chiffres(a, couts=couts), _groupes(t)
    chere = f"{s.positive} {t.ecarte}" if t.manquer_est_pire else f"{s.negative} {t.retenu}"
    questions = [
        *_etudier(hasard, "duel", c, groupes, mesure),
        *_departager(
            hasard,
            "duel",
            {"A": c, "B": t.chiffres(b, couts=couts)},
            sans_modele,
            f"l'erreur la plus chère est un {s.individu} {chere}",
        ),
    ]
    return Probleme(
        "duel",
        "Deux modèles, un seul à déployer",
        situation + sans_sigles(b, "Modèle B"),
        questions,
    )


def brochure(hasard: Hasard) -> Probleme:
    """De beaux taux, des positifs rares, et un abonnement à payer."""
    t = hasard.choisir([terrain for terrain in TERRAINS if terrain.manquer_est_pire])
    s, rentable = t.mots, hasard.choisir((True, False))
    while True:
        total, prevalence = 1000 * hasard.choisir((5, 10, 20)), hasard.choisir((2, 4, 6))
        rappel, specificite = hasard.choisir((70, 75, 80, 85, 90)), hasard.entier(88, 96)
        positifs = total * prevalence // 100
        vp, vn = positifs * rappel // 100, (total - positifs) * specificite // 100
        m = t.matrice(vp, positifs - vp, total - positifs - vn, vn)
        couts = MatriceCouts.binaire(
            fp=hasard.entier(2, 4) * t.euros, fn=5 * hasard.entier(4, 12) * t.euros
        )
        actuel = t.matrice(0, positifs, 0, total - positifs)
        gain, pas = int(actuel.cout(couts) - m.cout(couts)), 100 * t.euros
        if (
            gain >= 4 * pas
            and m.reels[1] * couts.valeurs[1][0] > 1.1 * actuel.cout(couts)
            and abs(rappel - specificite) >= 3
            and m.precision < 0.45
            and m.taux_de_succes + 0.025 < m.taux_majoritaire
            and se_detache(
                m.precision, vp / total, vp / m.succes, vp / m.fp, vp / 100, 1 - m.precision
            )
        ):
            break
    abonnement = (
        gain * (hasard.entier(40, 70) if rentable else hasard.entier(130, 160)) // 100 // pas * pas
    )
    situation = paragraphes(
        t.recit,
        f"Ce modèle n'est encore qu'à l'essai. Sa brochure promet : « {rappel} % des {s.individus} {s.positifs} sont {t.retenus}, et {specificite} % des {s.individus} {s.negatifs} sont {t.ecartes}. » On admet ces deux taux. Chaque mois passent {nombre(total)} {s.individus}, dont {prevalence} % sont {s.positifs}. Aujourd'hui, sans modèle, tous sont {t.ecartes}.",
        f"{t.tarif(couts)} Le modèle se loue {euros(abonnement)} par mois.",
        f"La direction demande : {_souci(t, 'precision')}",
    )
    c, avec = t.chiffres(m, couts=couts), m.cout(couts) + abonnement
    promesses = (
        Option(
            "Le rappel, puis la spécificité",
            "Les deux taux partent d'une classe *réelle* : ce sont ceux des deux lignes.",
            True,
        ),
        Option(
            "La précision, puis la valeur prédictive négative",
            "Ces mesures partent d'une *prédiction*. La brochure part des classes réelles.",
            erreur=e.LIGNE_COLONNE,
        ),
        Option(
            "Le rappel, puis la valeur prédictive négative",
            f"Le second taux part des {s.individus} *réellement* {s.negatifs} : c'est la spécificité.",
            erreur=e.DEUX_NOMS,
        ),
        Option(
            "La précision, puis la spécificité",
            f"Le premier taux part des {s.individus} *réellement* {s.positifs} : c'est le rappel.",
            erreur=e.LIGNE_COLONNE,
        ),
    )
    questions = [
        choix(
            hasard,
            *promesses,
            id="brochure-promesses",
            chapitre=5,
            titre="Lire la brochure",
            enonce="Quelles mesures la brochure annonce-t-elle ?",
        ),
        calcul(
            "brochure-matrice",
            "matrice",
            c,
            chapitre=2,
            points=2,
            titre="Un mois avec le modèle",
            enonce="Construisez la **matrice de confusion** attendue sur un mois.",
        ),
        calcul(
            "brochure-echecs",
            "echecs",
            c,
            chapitre=1,
            points=1,
            titre="Les erreurs d'un mois",
            enonce=f"Combien de {s.individus} le modèle classera-t-il **mal** en un mois ?",
        ),
        calcul(
            "brochure-valeur",
            "precision",
            c,
            chapitre=5,
            points=1,
            titre="Répondre à la direction",
            enonce="Répondez par un nombre à la question de la direction.",
        ),
        a_rediger(
            f"La question part des {s.individus} {t.retenus} (la précision) ; la brochure, des classes réelles.",
            f"Les {s.positifs} sont rares : {100 - specificite} % de {nombre(m.reels[1])} {s.negatifs} font {nombre(m.fp)} fausses alertes, pour {nombre(vp)} vraies.",
            id="brochure-pourquoi",
            chapitre=5,
            lignes=4,
            points=1.5,
            titre="Expliquer un écart",
            enonce=f"La direction s'attendait à une réponse proche de {rappel} %. Expliquez-lui pourquoi sa question n'est pas celle de la brochure, et d'où vient l'écart.",
        ),
        calcul(
            "brochure-cout",
            "cout",
            c,
            chapitre=6,
            points=1.5,
            titre="Le coût des erreurs",
            enonce="Calculez le **coût total** des erreurs du modèle sur un mois, en euros, sans sa location.",
        ),
        _decider(
            hasard,
            "brochure-decision",
            {
                "Louer le modèle": avec,
                **_sans_modele(t, positifs, total - positifs, couts),
            },
            "Lequel de ces partis coûte le moins par mois, location comprise ?",
        ),
        a_rediger(
            f"Le fait est exact : sans modèle, le taux de succès vaut {pourcent(m.taux_majoritaire)}, contre {pourcent(m.taux_de_succes)}.",
            f"L'argument ne vaut rien : sans modèle, aucun {s.individu} {s.positive} n'est repéré, et c'est l'erreur la plus chère.",
            f"La conclusion suit les coûts : {euros(avec)} location comprise, contre {euros(actuel.cout(couts))}. {'Il faut louer' if rentable else 'Il ne faut pas louer, mais à cause du prix'}.",
            id="brochure-defense",
            chapitre=6,
            points=2,
            titre="Défendre un choix",
            enonce="Un collègue objecte : « Sans modèle, notre taux de succès est meilleur. Il ne faut donc pas le louer. » Jugez le fait, l'argument, puis la conclusion, chiffres à l'appui.",
        ),
    ]
    return Probleme("brochure", "Faut-il croire la brochure ?", situation, questions)


def _tirer_deux_tris(hasard: Hasard, rang: int, couts: MatriceCouts) -> tuple[Cases, Cases]:
    """Deux matrices aux mêmes totaux de ligne. La première est lisible pour la classe `rang`."""
    while True:
        a = tirer_des_effectifs(hasard, 3)
        total, vp = sum(chain(*a)), a[rang][rang]
        fn, fp = sum(a[rang]) - vp, sum(ligne[rang] for ligne in a) - vp
        vn, rappels = total - vp - fn - fp, [ligne[i] / sum(ligne) for i, ligne in enumerate(a)]
        voisins = fmean(rappels), vp / (vp + fn), vp / (vp + fp), vn / (vn + fp), vn / (vn + fn)
        if not (
            se_detache(1 - _hors_diagonale(a) / total, *voisins) and est_lisible(vp, fn, fp, vn)
        ):
            continue
        for _ in range(30):
            b = tirer_des_effectifs(hasard, 3)
            for i in range(3):
                b[i][i] += sum(a[i]) - sum(b[i])
            dissymetrique = sum(b[rang]) != sum(ligne[rang] for ligne in b)
            if min(b[i][i] for i in range(3)) >= 20 and dissymetrique and _paradoxe(a, b, couts):
                return a, b


def tri(hasard: Hasard) -> Probleme:
    """Trois classes, dont une compte plus que les autres."""
    recit, individu, individus, noms = TRIS[hasard.choisir(("fruits", "langues", "oiseaux"))]
    classes, rang, mesure = noms[:3], hasard.entier(0, 2), hasard.choisir(("rappel", "precision"))
    classe, cher = classes[rang], hasard.entier(5, 9)
    couts = MatriceCouts(
        [[0 if i == j else cher if i == rang else 2 for j in range(3)] for i in range(3)], classes
    )
    a, b = (MatriceConfusion(x, classes=classes) for x in _tirer_deux_tris(hasard, rang, couts))
    c, c_b = (
        chiffres(m, classe=classe, couts=couts, individu=individu, individus=individus)
        for m in (a, b)
    )
    souci = {
        "rappel": f"est de classe « {classe} », avec quelle probabilité est-il reconnu",
        "precision": f"est prédit « {classe} », avec quelle probabilité est-ce juste",
    }[mesure]
    situation = (
        paragraphes(
            f"{recit} Deux modèles sont essayés sur les mêmes {a.total} {individus}. Voici les résultats du **modèle A**."
        )
        + raconter(c)
        + paragraphes(
            f"Le **modèle B** donne la matrice ci-dessous. Mal classer un {individu} de classe réelle « {classe} » coûte {euros(cher)}. Toute autre erreur coûte 2 €, et un succès ne coûte rien.",
            f"La direction tient « {classe} » pour la classe positive, et demande à propos de A : « Quand un {individu} {souci} ? »",
        )
        + sans_sigles(b, "Modèle B")
    )
    groupes = {
        "rappel": f"{individus} de classe réelle « {classe} »",
        "specificite": f"{individus} d'une autre classe réelle que « {classe} »",
        "precision": f"{individus} prédits « {classe} »",
        "valeur_predictive_negative": f"{individus} qui ne sont pas prédits « {classe} »",
    }
    questions = [
        *_etudier(hasard, "tri", c, groupes, mesure),
        *_departager(
            hasard,
            "tri",
            {"A": c, "B": c_b},
            {
                f"Se passer de modèle, et toujours répondre « {classe} »": 2
                * (a.total - a.reels[rang])
            },
            f"l'erreur la plus chère est de manquer un {individu} de classe « {classe} »",
        ),
    ]
    return Probleme("tri", "Trois classes, dont une qui compte", situation, questions)


PROBLEMES = {"duel": duel, "brochure": brochure, "tri": tri}
