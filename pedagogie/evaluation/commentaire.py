"""Ce que dit un rapport d'évaluation, en texte : le terminal et la page le mettent en forme."""

from collections.abc import Iterator
from math import isinf, isnan

from .._entrees.refus import citer
from ..affichage.francais import accorder, en_texte, nombre, typographie
from ..affichage.seuils import seuil_lisible
from ..affichage.tableaux import phrase
from ..matrice import MatriceConfusion
from ..mesures import MESURES, Mesure
from ..proportion import Proportion, pourcent
from .resultat import Resultat

TAUX = {nom: MESURES[nom].nom.capitalize() for nom in ("rappel", "specificite", "precision")}


def titre(e: Resultat) -> str:
    return f"Évaluation de {e.fichier}" if e.fichier else "Évaluation des prédictions"


def presentation(e: Resultat) -> str:
    """Ce qui a été lu, et où."""
    m, colonnes = e.matrice, {role: citer([nom]) for role, nom in e.colonnes.items()}
    if e.seuil is None:
        predit = f"colonne {colonnes['predit']}"
    else:
        predit = f"{citer([m.positive])} quand {colonnes['score']} atteint {nombre(e.seuil, 15)}"
    return typographie(
        f"{accorder(m.total, 'exemple', 'exemples')}. "
        f"Classe réelle : colonne {colonnes['reel']}. Prédiction : {predit}."
    )


def mesures(e: Resultat) -> Iterator[tuple[Mesure, str, str, str]]:
    """Chaque mesure, avec sa valeur, son intervalle et sa phrase."""
    for nom, valeur in e.mesures.items():
        ecrire = pourcent if isinstance(valeur, Proportion) else nombre
        texte = MESURES[nom].non_defini if isnan(valeur) else ecrire(valeur)
        yield MESURES[nom], texte, _intervalle(valeur), en_texte(phrase(e.matrice, nom))


def intervalles(m: MatriceConfusion) -> Iterator[list[object]]:
    """Chaque classe, et l'intervalle de chacun de ses `TAUX`."""
    for classe in m.classes:
        seule = m.un_contre_tous(classe)
        yield [classe, *(_intervalle(getattr(seule, nom)) for nom in TAUX)]


def _intervalle(valeur: float) -> str:
    if not isinstance(valeur, Proportion) or isnan(valeur):
        return ""
    return " à ".join(map(pourcent, valeur.intervalle()))


def reference(m: MatriceConfusion) -> str:
    """Le classifieur fait-il mieux que de toujours répondre la même chose ?"""
    ecart = m.succes - max(m.reels)
    bilan = f"{nombre(abs(ecart))} succès de {'plus' if ecart > 0 else 'moins'}"
    classe = citer([m.classes[m.reels.index(max(m.reels))]])
    return typographie(
        f"Le classifieur obtient {bilan if ecart else 'autant de succès'} que la réponse "
        f"constante {classe} ({pourcent(m.taux_de_succes)} contre {pourcent(m.taux_majoritaire)})."
    )


def par_classe(m: MatriceConfusion) -> bool:
    """Faut-il détailler chaque classe ? Pas si le rappel et la précision ont déjà tout dit."""
    return len(m.classes) > 2 or m.positive is None


def cout(e: Resultat) -> list[str]:
    """Le calcul du coût, et celui des deux réponses constantes."""
    if e.cout is None:
        return []
    m, ((_, fn), (fp, _)) = e.matrice, e.bareme.valeurs
    phrases = [
        f"{accorder(m.fp, 'faux positif', 'faux positifs')} × {nombre(fp, 10)} + "
        f"{accorder(m.fn, 'faux négatif', 'faux négatifs')} × {nombre(fn, 10)} = "
        f"{nombre(e.cout, 6)}, soit un coût moyen de {nombre(e.cout / m.total, 4)}.",
        f"Toujours répondre {citer([m.positive])} coûterait {nombre((m.fp + m.vn) * fp, 6)} ; "
        f"ne jamais le faire, {nombre((m.vp + m.fn) * fn, 6)}.",
    ]
    return list(map(typographie, phrases))


def score(e: Resultat) -> list[str]:
    """Les deux aires, puis le meilleur seuil et sa mise en garde."""
    s, seuil = e.scores, e.meilleur_seuil
    if s is None or seuil is None:
        return []
    m, colonne = s.matrice(seuil), citer([e.colonnes["score"]])
    choix = f"ne jamais prédire {citer([s.positive])}" if isinf(seuil) else seuil_lisible(s, seuil)
    phrases = [
        f"La colonne {colonne} est lue comme le score de {citer([s.positive])}.",
        f"Aire sous la courbe ROC (AUC) : {nombre(s.auc)}, contre 0,5 au hasard.",
        f"Aire sous la courbe précision-rappel : {nombre(s.aire_precision_rappel)}, "
        f"contre {nombre(m.prevalence)} au hasard.",
        f"Meilleur seuil{'' if e.couts else ', si chaque erreur coûte 1'} : {choix}, pour un coût "
        f"de {nombre(m.cout(e.bareme), 6)} ({accorder(m.fp, 'faux positif', 'faux positifs')}, "
        f"{accorder(m.fn, 'faux négatif', 'faux négatifs')}).",
        *e.mises_en_garde,
    ]
    return list(map(typographie, phrases))
