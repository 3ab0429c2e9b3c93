"""Ajoute à la table les tirages des modèles qui n'en ont pas. Les autres ne changent jamais."""

import json
from random import Random

from formes import defaut

from pedagogie.banque.modeles.modele import Modele
from pedagogie.banque.situations import SITUATIONS, TRIS
from pedagogie.banque.tirages import MODELES, VERSION, fichier

TIRAGES = 100


def binaire(hasard: Random, modele: Modele) -> list:
    entier = hasard.randint
    situation = hasard.choice(list(SITUATIONS))
    if "rare" in modele.id:
        cases = [entier(6, 45), entier(2, 25), entier(15, 140), entier(900, 4900)]
        cases[3] += -sum(cases) % 1000
        return [hasard.choice(["depistage", "fraude", "usine"]), *cases]
    if modele.id == "precision-sans-positif":
        return [situation, 0, entier(4, 40), 0, entier(60, 400)]
    cases = [entier(12, 70), entier(2, 28), entier(2, 32), entier(25, 140)]
    if modele.id == "marge-du-rappel":  # la formule approchée demande dix succès et dix échecs
        cases[1] = entier(10, 28)
    if situation not in ("campagne", "spam"):  # ailleurs, les positifs sont une minorité
        cases[3] += sum(cases[:2])
    cases[3] += -sum(cases) % 10
    if modele.chapitre != 6:
        return [situation, *cases]
    petit, grand = entier(1, 4), entier(5, 25)
    # Écarter un courriel légitime est plus grave que d'en laisser passer un indésirable.
    cher_fp = situation == "spam" or (situation == "campagne" and hasard.random() < 0.5)
    return [situation, *cases, *((grand, petit) if cher_fp else (petit, grand))]


def multiple(hasard: Random, modele: Modele) -> list:
    rangs = range(hasard.choice([3, 3, 4]))
    effectifs = [
        [hasard.randint(12, 70) if i == j else hasard.randint(0, 9) for j in rangs] for i in rangs
    ]
    return [hasard.choice(list(TRIS)), effectifs, *hasard.sample(rangs, 2)]


def scores(hasard: Random, modele: Modele) -> list:
    tailles = (4, 5) if modele.id == "auc" else (6, 8)
    positifs, negatifs = (
        sorted((n / 20 for n in hasard.sample(vingtiemes, taille)), reverse=True)
        for vingtiemes, taille in zip((range(5, 20), range(1, 15)), tailles, strict=True)
    )
    if not (communs := sorted(set(positifs) & set(negatifs))):  # les égalités font le piège
        return scores(hasard, modele)
    seuil = hasard.choice(communs)
    return [hasard.choice(list(SITUATIONS)), positifs, negatifs, seuil]


def campagne(hasard: Random, modele: Modele) -> list:
    entier = hasard.randint
    if modele.id != "benefice":
        return [prix := entier(2, 9), entier(5 * prix // 2, 6 * prix)]
    cases = [entier(30, 90), entier(10, 60), entier(100, 400), entier(900, 2500)]
    return [entier(2, 4), 5 * entier(6, 16), *cases]


def tarif(hasard: Random, modele: Modele) -> list:
    situation, prix = hasard.choice(list(SITUATIONS)), sorted(hasard.sample(range(1, 25), 2))
    return [situation, *prix[:: -1 if situation == "spam" else 1]]


def rarete(hasard: Random, modele: Modele) -> list:
    marge = hasard.choice([0.01, 0.02, 0.025, 0.04, 0.05, 0.1])
    prevalence = hasard.choice([0.005, 0.01, 0.02, 0.025, 0.04, 0.05, 0.1, 0.125, 0.2, 0.25])
    return [hasard.choice(list(SITUATIONS)), marge, prevalence]


def duel(hasard: Random, modele: Modele) -> list:
    cases = [hasard.randint(*bornes) for bornes in ((80, 400), (3, 30), (3, 30), (5, 40))]
    return [cases[0] + -sum(cases) % 50, *cases[1:]]


def tirages(modele: Modele) -> list[list]:
    hasard, valides = Random(modele.id), []
    for _ in range(500 * TIRAGES):
        tirage = (
            modele.tirer(hasard)
            if modele.tirer
            else globals()[modele.lire.__name__](hasard, modele)
        )
        q = modele.poser(tirage)
        # Deux erreurs qui donnent le même nombre ne se distingueraient pas.
        erreurs = {}
        resultats = getattr(q, "resultats", [])
        distinctes = all(erreurs.setdefault(x, p.erreur) == p.erreur for p, x in resultats)
        distinctes |= modele.id == "precision-sans-positif"  # une colonne vide en confond toujours
        if distinctes and tirage not in valides and not defaut(q):
            valides.append(tirage)
        if len(valides) == TIRAGES:
            return valides
    raise SystemExit(f"{modele.id} : {len(valides)} tirages valides seulement")


def principal() -> None:
    for id, modele in MODELES.items():
        chemin = fichier(VERSION, modele.chapitre)
        table = json.loads(chemin.read_bytes()) if chemin.exists() else {}
        if id not in table:
            table[id] = tirages(modele)
            lignes = (f'"{i}":{json.dumps(t, separators=",:")}' for i, t in table.items())
            chemin.write_bytes(("{\n" + ",\n".join(lignes) + "\n}\n").encode())
            print(id)


if __name__ == "__main__":
    principal()
