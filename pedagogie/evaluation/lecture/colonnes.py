"""La colonne de chaque rôle : celle qu'on nomme, ou celle dont le nom ne laisse aucun doute."""

from collections.abc import Mapping, Sequence

from ..._entrees.refus import Refus, citer
from .graphies import cle, mot, propre

Demande = Mapping[str, str | None]  # rôle → nom donné par l'utilisateur
_USUELS = {
    "reel": "reel reelle reels realite classereelle valeurreelle verite veriteterrain vraieclasse "
    "observe attendu cible etiquette classe vrai yreel yvrai actual actualclass actuallabel truth "
    "groundtruth true trueclass truelabel ytrue ytest y target label class obs observed reference",
    "predit": "predit predite predits prediction predictions classepredite valeurpredite ypredit "
    "predicted predictedclass predictedlabel pred preds predclass predlabel ypred yhat",
    "score": "score scores proba probas probabilite prob probability yscore yproba yprob",
}
USUELS = {role: set(noms.split()) for role, noms in _USUELS.items()}
_CONTENUS = {"reel": "les classes réelles", "predit": "les prédictions", "score": "les scores"}
_WEKA = ["inst", "actual", "predicted", "error", "prediction"]
CONFIANCE = (
    "est la confiance dans la classe prédite, quelle qu'elle soit : "
    "ce n'est ni une classe, ni le score de la classe positive."
)


def candidates(noms: Sequence[str], role: str, voulu: str | None) -> list[int]:
    """Les rangs des colonnes qui peuvent tenir ce rôle. Le nom exact passe avant ses variantes."""
    if voulu is None:
        return [i for i, nom in enumerate(noms) if mot(nom) in USUELS[role]]
    for forme in (propre, cle, mot):
        cherche = forme(voulu)
        if cherche != "" and (rangs := [i for i, nom in enumerate(noms) if forme(nom) == cherche]):
            return rangs
    return []


def choisir(noms: Sequence[str], demande: Demande, cible: int | None = None) -> dict[str, int]:
    """Le rang de la colonne de chaque rôle. `cible` est celle que le fichier déclare réelle."""
    liste = f"Les colonnes : {citer(filter(None, noms), 60)}."
    mots = [mot(nom) for nom in noms]
    confiance = 4 if mots[:5] == _WEKA else None
    rangs: dict[str, int] = {}
    for role, voulu in sorted(demande.items(), key=lambda paire: paire[1] is None):
        trouves = candidates(noms, role, voulu)
        if voulu is None:
            trouves = [cible] if role == "reel" and cible is not None else trouves
            trouves = [i for i in trouves if i != confiance and i not in rangs.values()]
        elif not trouves:
            raise Refus(f"Il n'y a pas de colonne {citer([voulu])}. {liste}")
        elif trouves == [confiance]:
            raise Refus(f"Dans un export de Weka, « prediction » {CONFIANCE}")
        elif trouves[0] in rangs.values():
            raise Refus(f"La colonne {citer([voulu])} ne peut pas tenir deux rôles. {liste}")
        if len(trouves) == 1:
            rangs[role] = trouves[0]
        elif trouves and (voulu is not None or role != "score"):
            doubles = [noms[i] for i in trouves]
            remede = f"Choisissez avec --{role}" if len(set(doubles)) > 1 else "Renommez-en une"
            raise Refus(
                f"Plusieurs colonnes peuvent contenir {_CONTENUS[role]} : {citer(doubles)}. "
                f"{remede}. {liste}"
            )
    absents = [] if "reel" in rangs else ["reel"]
    if not rangs.keys() & {"predit", "score"}:
        absents.append("predit" if "predit" in demande else "score")
    if absents:
        questions = " et ".join(f"{_CONTENUS[role]} (--{role})" for role in absents)
        raise Refus(f"Indiquez où sont {questions}. {liste}")
    return rangs
