"""Toutes les façons de taper une réponse, et les conditions qui rendent un tirage valide."""

from fractions import Fraction
from math import isnan, trunc

import numpy as np
import pandas as pd

from pedagogie.exercices.chiffres import Comptes
from pedagogie.exercices.reponses.format_json import en_json
from pedagogie.exercices.reponses.nombres_tapes import lire_nombre
from pedagogie.exercices.sortes.calcul import Calcul
from pedagogie.exercices.sortes.chiffree import Chiffree
from pedagogie.exercices.sortes.fonction import Fonction
from pedagogie.exercices.table import reunir
from pedagogie.exercices.verdict import Verdict
from pedagogie.mesures import MARGES

ECART = 0.02


def formes(q: Chiffree, x) -> list:
    """Les écritures admises de la valeur x, si elle était la bonne réponse à q."""
    if q.grandeur.forme == "matrice":
        classes = list(q.chiffres.classes)
        table = pd.DataFrame(x, index=classes, columns=classes)
        return [[list(ligne) for ligne in x], np.array(x), table, table.iloc[::-1, ::-1]]
    if isnan(x):
        return [x, "non défini", "indéfini"]
    ecritures = [float(x), np.float64(x), [x]]
    if hasattr(x, "fraction"):
        ecritures += [x.fraction, Fraction(x).limit_denominator(10**6)]
    if q.grandeur.forme == "exact":
        return [*ecritures, f"{x:.12g}".replace(".", ",")]
    decimal = f"{x:.3f}"
    ecritures += [round(x, 2), round(x, 3), trunc(x * 100 + 1e-9) / 100, decimal.replace(".", ",")]
    if x >= 0 and decimal[-3] != "0":  # Python refuse 0,083
        ecritures.append(tuple(map(int, decimal.split("."))))
    if q.grandeur.forme == "part":
        ecritures += [f"{100 * x:.1f}\u202f%".replace(".", ","), f"{100 * x:.2f}%"]
        ecritures += [f"{100 * x:.0f} %", *[round(100 * x, 1)] * (x > 0.011)]
    return ecritures


def ecritures_d_erreur(q: Chiffree, x) -> list:
    """Les mêmes, sans les arrondis qui sont entiers, ou qui sont au juste une autre valeur."""
    if q.grandeur.forme == "matrice":
        return formes(q, x)

    def designe(ecriture) -> bool:
        lectures = lire_nombre(en_json(ecriture)).lectures(q.table.pourcents)
        exactes = [e.valeur for e in q.table.erreurs if any(lu.vaut(e.valeur) for lu in lectures)]
        entiere = any(lu.arrondit(x) and not lu.decimales for lu in lectures)
        return x in exactes or not (exactes or entiere)

    return [ecriture for ecriture in formes(q, x) if designe(ecriture)]


def chercher(q: Chiffree, ecriture) -> Verdict:
    """Le verdict, pris dans la table : elle ne se rédige qu'une fois par question."""
    if isinstance(q, Calcul):
        return reunir(q.table.chercher(lire_nombre(en_json(ecriture))))
    return q.juger(ecriture)


def defaut(q: Chiffree) -> str | None:
    """Ce qui empêche de poser cette question, s'il y a lieu."""
    if q.juger(...).etat != "vide":
        return "la cellule intacte n'est pas vide"
    if isinstance(q, Fonction):
        espace = {}
        exec(q.code, espace)
        return None if q.juger(espace["reponse"]).etat == "juste" else "la solution est refusée"
    if isinstance(q, Calcul):
        voisines = [x for _, x in q.resultats]
        if q.grandeur.forme == "part" and isinstance(q.chiffres, Comptes) and q.chiffres.orientee:
            taux = [getattr(q.chiffres.b, nom) for nom in MARGES] + [q.chiffres.m.taux_de_succes]
            # Le taux demandé figure une fois parmi les cinq : c'est la même fraction.
            demande = [getattr(t, "fraction", "") == getattr(q.valeur, "fraction", 0) for t in taux]
            voisines += [t for t, d in zip(taux, demande, strict=True) if not d or sum(demande) > 1]
        if any(abs(x - q.valeur) < ECART for x in voisines):
            return "une erreur est trop près de la bonne réponse"
    for ecriture in formes(q, q.valeur):
        if q.juger(ecriture).etat != "juste":
            return f"{ecriture!r} devrait être juste"
    for piege, x in q.resultats:
        for ecriture in ecritures_d_erreur(q, x):
            verdict = chercher(q, ecriture)
            if verdict.etat != "faux" or piege.erreur not in verdict.erreurs:
                return f"{ecriture!r} devrait être l'erreur {piege.erreur.id}"
    return None
