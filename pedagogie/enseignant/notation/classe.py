"""classe.html : ce que la classe a compris, à projeter. Aucun nom, aucun numéro n'y figure."""

from collections import Counter, defaultdict
from statistics import mean, median

from ...affichage.page import page
from ...exercices.verdict import Erreur
from ..devoir.sujet import Sujet
from .bulletin import SUR, Bulletin

PAS = 2
ERREURS_MONTREES = 8


def _issue(b: Bulletin, id: str) -> str | None:
    if id not in b.lignes:
        return None
    return etat if (etat := b.etat_de(id)) in ("juste", "faux", "vide") else None


def page_de_la_classe(bulletins: list[Bulletin], sujet: Sujet) -> str:
    notes = [note for b in bulletins if (note := b.definitive) is not None]
    tranches = Counter(min(int(note // PAS) * PAS, SUR - PAS) for note in notes)
    questions = [
        (poste.question, Counter(filter(None, (_issue(b, id) for b in bulletins))))
        for id, poste in sujet.postes.items()
    ]
    etudiants, lieux = Counter[Erreur](), defaultdict[Erreur, set[int]](set)
    renvois = defaultdict[Erreur, set[int]](set)
    for b in bulletins:
        # Quand plusieurs erreurs mènent à la même valeur, on ne sait pas laquelle compter.
        commises = [
            (ligne.verdict.erreurs[0], n, ligne)
            for n, (id, ligne) in enumerate(b.lignes.items(), 1)
            if ligne.verdict and ligne.verdict.erreur and b.etat_de(id) != "juste"
        ]
        etudiants.update(list(dict.fromkeys(erreur for erreur, _, _ in commises)))
        for erreur, n, ligne in commises:
            lieux[erreur].add(n)
            renvois[erreur].add(ligne.chapitre_de(erreur))
    return page(
        "enseignant/notation/classe.html",
        titre="Les résultats de la classe",
        copies=len(bulletins),
        lues=sum(bool(b.lignes) for b in bulletins),
        notees=len(notes),
        moyenne=mean(notes or [0]),
        mediane=median(notes or [0]),
        tranches=[(debut, debut + PAS, tranches[debut]) for debut in range(0, SUR, PAS)],
        questions=questions,
        erreurs=[(e, n, sorted(lieux[e])) for e, n in etudiants.most_common(ERREURS_MONTREES)],
        renvois=renvois,
    )
