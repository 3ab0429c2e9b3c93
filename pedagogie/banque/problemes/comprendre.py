"""Des questions à choix, chacune sur ses propres chiffres : interpréter, prévoir, comparer."""

from typing import Any

from ...affichage.francais import nombre
from ...exercices.sortes.choix import Choix, Option
from ...matrice import MatriceConfusion
from ...mesures import CASES, MARGES, MESURES
from ...proportion import pourcent
from .. import erreurs as e
from ..grandeurs.incertitude import MAUVAIS_EFFECTIF, RACINE
from ..grandeurs.scores import AUC_OU_TAUX, SENS_DU_SEUIL
from ..poser import en_lignes
from ..situations import TRIS
from .hasard import Hasard
from .probleme import choix, sans_sigles
from .terrains import TERRAINS, se_detache, tirer_des_cases, tirer_des_effectifs


def juger_un_taux(hasard: Hasard, **champs: Any) -> Choix:
    s, rares = hasard.choisir(TERRAINS).mots, hasard.entier(6, 14)
    ecart = hasard.choisir((-4, -3, -2, 0, 3, 4))
    reference = f"Répondre toujours « {s.negative} » donne {100 - rares} % de succès, contre {100 - rares + ecart} % pour le modèle."
    regle = f"que de répondre toujours « {s.negative} »."
    return choix(
        hasard,
        Option(f"Il réussit plus souvent {regle}", reference, ecart > 0),
        Option(f"Il réussit aussi souvent {regle}", reference, ecart == 0),
        Option(f"Il réussit moins souvent {regle}", reference, ecart < 0),
        Option(
            f"Il repère {100 - rares + ecart} % des {s.individus} {s.positifs}.",
            f"Le taux de succès mêle les deux classes : il ne dit pas quelle part des {s.positifs} est repérée.",
            erreur=e.GLOBAL,
        ),
        chapitre=1,
        titre="Juger un taux de succès",
        enonce=f"{s.recit} Dans le jeu de test, {rares} % des {s.individus} sont {s.positifs}. Le modèle obtient {100 - rares + ecart} % de succès. Que peut-on affirmer ?",
        **champs,
    )


def quel_taux_annoncer(hasard: Hasard, **champs: Any) -> Choix:
    sage, par_coeur = hasard.melanger("AB")
    test = {sage: hasard.entier(80, 86), par_coeur: hasard.entier(68, 75)}
    appris = {sage: test[sage] + hasard.entier(2, 5), par_coeur: hasard.entier(97, 100)}
    deja_vu = (
        "Ce taux est mesuré sur des exemples que le modèle a déjà vus : il est trop optimiste."
    )
    return choix(
        hasard,
        Option(
            f"{sage}, avec environ {test[sage]} % de succès.",
            "Seul le jeu de test renseigne sur des exemples nouveaux.",
            True,
        ),
        Option(f"{sage}, avec environ {appris[sage]} % de succès.", deja_vu),
        Option(f"{par_coeur}, avec environ {appris[par_coeur]} % de succès.", deja_vu),
        Option(
            f"{par_coeur}, avec environ {(appris[par_coeur] + test[par_coeur]) // 2} % de succès.",
            "Cette moyenne compte pour moitié des exemples que le modèle a déjà vus.",
        ),
        chapitre=1,
        titre="Apprentissage et test",
        enonce="Voici les taux de succès de deux modèles. Lequel fera le mieux sur de nouveaux exemples, et à quoi faut-il s'attendre ?",
        donnees=en_lignes(
            {
                "Modèle": "AB",
                "Apprentissage": [pourcent(appris[x] / 100) for x in "AB"],
                "Test": [pourcent(test[x] / 100) for x in "AB"],
            }
        ),
        **champs,
    )


def dire_un_taux(hasard: Hasard, **champs: Any) -> Choix:
    t, juste = hasard.choisir(TERRAINS), hasard.choisir(MARGES)
    s, m = t.mots, t.matrice(*tirer_des_cases(hasard))
    phrases = (
        *(
            f"La part des {s.individus} {mot} qui sont reconnus."
            for mot in (s.positifs, s.negatifs)
        ),
        *(
            f"La part des prédictions « {mot} » qui sont justes."
            for mot in (s.positive, s.negative)
        ),
    )
    lieux = [f"la {axe} « {classe} »" for axe in ("ligne", "colonne") for classe in m.classes]
    options = (
        Option(
            phrase,
            f"Cette part se lit dans {lieu} : {getattr(m, nom)}.",
            nom == juste,
            e.LIGNE_COLONNE if abs(MARGES.index(nom) - MARGES.index(juste)) == 2 else None,
        )
        for nom, phrase, lieu in zip(MARGES, phrases, lieux, strict=True)
    )
    enonce = f"{s.recit} De cette matrice, un rapport tire le taux de {pourcent(getattr(m, juste))}. Que mesure-t-il ?"
    return choix(
        hasard,
        *options,
        chapitre=2,
        titre="Dire ce que mesure un taux",
        enonce=enonce,
        donnees=sans_sigles(m),
        **champs,
    )


def classe_mal_reconnue(hasard: Hasard, **champs: Any) -> Choix:
    recit, _, individus, classes = TRIS[hasard.choisir(("fruits", "langues", "oiseaux"))]
    while True:
        m = MatriceConfusion(tirer_des_effectifs(hasard, 4), classes=classes)
        seules = [m.un_contre_tous(classe) for classe in classes]
        pire, suivante, *_ = sorted(seules, key=lambda b: b.rappel)
        en_colonne = min(seules, key=lambda b: b.precision)
        # Ni les échecs comptés, ni les colonnes, ne mènent à la bonne classe.
        if (
            pire is not en_colonne
            and pire.fn < max(b.fn for b in seules)
            and se_detache(pire.rappel, suivante.rappel)
        ):
            break
    options = (
        Option(
            f"« {classe} »",
            f"Dans la ligne « {classe} », la part des succès est {b.rappel}. "
            + ("C'est la plus basse." if b is pire else "Une autre ligne fait moins bien."),
            b is pire,
            e.LIGNE_COLONNE if b is en_colonne else None,
        )
        for classe, b in zip(classes, seules, strict=True)
    )
    enonce = f"{recit} Dans quelle classe réelle la part des {individus} reconnus est-elle la plus faible ?"
    return Choix(
        options=tuple(options),
        chapitre=3,
        etoiles=2,
        titre="La classe la moins bien reconnue",
        enonce=enonce,
        donnees=sans_sigles(m),
        **champs,
    )


def nommer_un_cas(hasard: Hasard, **champs: Any) -> Choix:
    t, juste = hasard.choisir(TERRAINS), CASES[hasard.choisir(("fn", "fp"))]
    s, ordre = t.mots, hasard.melanger((0, 1))
    classes = [(s.positive, s.negative)[rang] for rang in ordre]
    sorts = [(t.retenu, t.ecarte)[rang] for rang in ordre]
    options = (
        Option(
            f"Un {case.singulier}",
            f"Un {case.singulier} est ici un {s.individu} {classes[case.ligne]}, prédit « {classes[case.colonne]} ».",
            case is juste,
            e.FP_FN if (case.ligne, case.colonne) == (juste.colonne, juste.ligne) else None,
        )
        for case in CASES.values()
    )
    enonce = f"{s.recit} On choisit « {classes[0]} » pour classe positive. À cause du modèle, un {s.individu} {classes[juste.ligne]} est {sorts[juste.colonne]}. Comment s'appelle ce cas ?"
    return choix(hasard, *options, chapitre=4, titre="Nommer un cas", enonce=enonce, **champs)


def changer_de_positive(hasard: Hasard, **champs: Any) -> Choix:
    s, demandee = hasard.choisir(TERRAINS).mots, hasard.choisir(tuple(CASES))
    avant = dict(zip(CASES, tirer_des_cases(hasard), strict=True))
    devient = dict(zip(CASES, reversed(CASES), strict=True))
    options = (
        Option(
            str(n),
            f"Les {n} {CASES[sigle].pluriel} deviennent des {CASES[devient[sigle]].pluriel} : un succès reste un succès, et « positif » s'échange avec « négatif ».",
            devient[sigle] == demandee,
            e.AUTRE_CLASSE if sigle == demandee else None,
        )
        for sigle, n in avant.items()
    )
    comptes = ", ".join(f"{n} {CASES[sigle].pluriel}" for sigle, n in avant.items())
    enonce = f"{s.recit} Avec « {s.positive} » pour classe positive, on compte : {comptes}. On prend maintenant « {s.negative} » pour classe positive, sans toucher au modèle. Combien y a-t-il de {CASES[demandee].pluriel} ?"
    return choix(
        hasard, *options, chapitre=4, titre="Changer de classe positive", enonce=enonce, **champs
    )


def regle_paresseuse(hasard: Hasard, **champs: Any) -> Choix:
    t, positifs = hasard.choisir(TERRAINS), 10 * hasard.entier(3, 9)
    s, negatifs, toujours = t.mots, 10 * hasard.entier(12, 30), hasard.entier(0, 1)
    m = (t.matrice(positifs, 0, negatifs, 0), t.matrice(0, positifs, 0, negatifs))[toujours]
    options = (
        Option(
            MESURES[nom].avec_article.capitalize(),
            f"Ici, {MESURES[nom].formule} donne {getattr(m, nom).fraction}.",
            getattr(m, nom) == 1,
            e.LIGNE_COLONNE if MARGES.index(nom) == toujours + 2 else None,
        )
        for nom in MARGES
    )
    enonce = f"Sur {m.total} {s.individus}, {positifs} sont {s.positifs} : c'est la classe positive. Un modèle en panne répond toujours « {m.classes[toujours]} ». Laquelle de ses mesures vaut 100 % ?"
    return choix(hasard, *options, chapitre=5, titre="Un modèle en panne", enonce=enonce, **champs)


def qui_coute_moins(hasard: Hasard, **champs: Any) -> Choix:
    chere, autre = hasard.melanger((CASES["fp"], CASES["fn"]))
    bascule, evitees = hasard.entier(2, 6), hasard.entier(2, 6)
    cheres, autres = hasard.entier(3, 12), hasard.entier(5, 20)
    a, b = (cheres + evitees, autres), (cheres, autres + bascule * evitees)
    rapports = hasard.melanger(x for x in range(1, 9) if x != bascule)[:2]
    tarifs = sorted((bascule, *rapports))
    options = (
        Option(
            f"{x} €",
            f"A coûte alors {a[0]} × {x} + {a[1]} = {a[0] * x + a[1]} €, et B {b[0]} × {x} + {b[1]} = {b[0] * x + b[1]} €.",
            x == bascule,
        )
        for x in tarifs
    )
    enonce = f"Sur un même jeu de test, A fait {a[0]} {chere.pluriel} et {a[1]} {autre.pluriel} ; B en fait {b[0]} et {b[1]}. Un {autre.singulier} coûte 1 €. Pour quel prix d'un {chere.singulier} les deux modèles coûtent-ils autant ?"
    return Choix(
        options=tuple(options),
        chapitre=6,
        etoiles=2,
        titre="À quel prix se valent-ils ?",
        enonce=enonce,
        **champs,
    )


def deplacer_le_seuil(hasard: Hasard, **champs: Any) -> Choix:
    depart, arrivee = hasard.melanger(range(2, 9))[:2]
    monte = arrivee > depart
    effet = f"Le modèle prédit {'moins' if monte else 'plus'} souvent « positif » : VP et FP ne peuvent que {'baisser' if monte else 'monter'}."
    return choix(
        hasard,
        Option(
            "Le rappel ne peut pas monter, ni la spécificité baisser.",
            effet,
            monte,
            None if monte else SENS_DU_SEUIL,
        ),
        Option(
            "Le rappel ne peut pas baisser, ni la spécificité monter.",
            effet,
            not monte,
            SENS_DU_SEUIL if monte else None,
        ),
        Option(
            "Le taux de succès ne peut pas baisser.",
            "Une sorte d'erreur recule et l'autre progresse : leur somme peut aller dans les deux sens.",
        ),
        Option(
            f"L'AUC {'monte' if monte else 'baisse'}.",
            "L'AUC ne dépend que de l'ordre des scores, et d'aucun seuil.",
            erreur=AUC_OU_TAUX,
        ),
        chapitre=7,
        titre="Déplacer le seuil",
        enonce=f"Sans toucher aux scores, on fait passer le seuil de {nombre(depart / 10)} à {nombre(arrivee / 10)}. Qu'est-ce qui est certain ?",
        **champs,
    )


def lire_une_auc(hasard: Hasard, **champs: Any) -> Choix:
    s, auc = hasard.choisir(TERRAINS).mots, hasard.entier(71, 93)
    a_un_seuil = "dépend du seuil. L'AUC, elle, juge l'ordre des scores."
    return choix(
        hasard,
        Option(
            f"Un {s.individu} {s.positive} a un score plus haut qu'un {s.individu} {s.negative} dans {auc} % des paires.",
            "L'AUC est la part des paires bien ordonnées.",
            True,
        ),
        Option(
            f"Au meilleur seuil, {auc} % des {s.individus} sont bien classés.",
            f"C'est un taux de succès, qui {a_un_seuil}",
            erreur=AUC_OU_TAUX,
        ),
        Option(
            f"Le modèle repère {auc} % des {s.individus} {s.positifs}.",
            f"C'est un rappel, qui {a_un_seuil}",
            erreur=AUC_OU_TAUX,
        ),
        Option(
            f"Le score moyen des {s.individus} {s.positifs} est {nombre(auc / 100)}.",
            "Diviser tous les scores par deux changerait cette moyenne, mais pas l'AUC.",
        ),
        chapitre=7,
        titre="Lire une AUC",
        enonce=f"{s.recit} L'AUC du modèle vaut {nombre(auc / 100)}, sans aucune égalité de scores. Qu'est-ce que cela veut dire ?",
        **champs,
    )


def resserrer_la_marge(hasard: Hasard, **champs: Any) -> Choix:
    s, fois = hasard.choisir(TERRAINS).mots, hasard.entier(2, 4)
    positifs, negatifs = 10 * hasard.entier(3, 8), 100 * hasard.entier(4, 9)

    def jeu(p: int, n: int) -> str:
        return f"{nombre(positifs * p)} {s.positifs} et {nombre(negatifs * n)} {s.negatifs}"

    regle = (
        f"La marge varie comme 1/√*n* : il faut {fois**2} fois plus de {s.individus} {s.positifs}."
    )
    inutiles = f"Les {s.negatifs} n'apprennent rien sur le rappel. {regle}"
    return choix(
        hasard,
        Option(jeu(fois**2, 1), regle, True),
        Option(jeu(fois, fois), regle, erreur=RACINE),
        Option(jeu(1, fois**2), inutiles, erreur=MAUVAIS_EFFECTIF),
        Option(jeu(fois, fois**2), inutiles, erreur=MAUVAIS_EFFECTIF),
        chapitre=8,
        titre="Resserrer une marge",
        enonce=f"Un jeu de test compte {positifs} {s.individus} {s.positifs} (la classe positive) et {negatifs} {s.negatifs}. Avec lequel de ces jeux la marge d'erreur du rappel serait-elle divisée par {fois} ?",
        **champs,
    )


QUESTIONS = {
    "juger-un-taux": juger_un_taux,
    "quel-taux-annoncer": quel_taux_annoncer,
    "dire-un-taux": dire_un_taux,
    "classe-mal-reconnue": classe_mal_reconnue,
    "nommer-un-cas": nommer_un_cas,
    "changer-de-positive": changer_de_positive,
    "modele-en-panne": regle_paresseuse,
    "prix-de-bascule": qui_coute_moins,
    "effet-du-seuil": deplacer_le_seuil,
    "sens-de-l-auc": lire_une_auc,
    "resserrer-la-marge": resserrer_la_marge,
}
