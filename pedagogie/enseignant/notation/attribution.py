"""À quels inscrits de Moodle revient chaque copie, d'après son dossier, son nom et son numéro."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from ..._entrees.graphies import mot
from ..._entrees.refus import Refus, citer
from ...exercices.parcours.devoir import cle_du_numero
from .bulletin import Bulletin
from .moodle import Inscrit

_MOT = re.compile(r"[A-ZÀ-Þ]?[^\W\d_A-ZÀ-Þ]+|[A-ZÀ-Þ]+(?![^\W\d_A-ZÀ-Þ])|\d+")
_PARTICULES = {"des", "van", "von", "ben", "del", "les"}


def _mots(nom: str) -> list[str]:
    """Les mots d'un nom de personne ou de fichier.

    >>> _mots("TP2_ZoéFICTIVE-0021")
    ['zoe', 'fictive']
    """
    mots = (mot(lu).lstrip("0") for lu in _MOT.findall(nom))
    return [m for m in mots if len(m) > 2 and m not in _PARTICULES]


def _numero(porteur: Bulletin | Inscrit) -> str:
    return cle_du_numero(porteur.numero) if porteur.numero else ""


class Annuaire:
    def __init__(self, inscrits: Iterable[Inscrit]) -> None:
        self.par_mot = defaultdict[str, set[Inscrit]](set)
        self.par_numero = defaultdict[str, list[Inscrit]](list)
        self.par_groupe = defaultdict[str, list[Inscrit]](list)
        self.par_nom = defaultdict[str, list[Inscrit]](list)
        for inscrit in inscrits:
            mots = _mots(inscrit.nom)
            colles = (
                [mots[0][0] + mots[-1], "".join(mots), "".join(mots[1:] + mots[:1])] if mots else []
            )
            for m in (*mots, *colles):
                self.par_mot[m].add(inscrit)
            self.par_nom[mot(inscrit.nom)].append(inscrit)
            if inscrit.numero:
                self.par_numero[_numero(inscrit)].append(inscrit)
            if inscrit.groupe:
                self.par_groupe[mot(inscrit.groupe)].append(inscrit)

    def evoques(self, nom: str) -> list[Inscrit]:
        """Ceux dont ce nom de fichier porte le numéro ou, à défaut, le plus de mots."""
        numeros = (cle_du_numero(lu) for lu in re.findall(r"[A-Za-z]?\d{4,}", nom))
        if numerotes := [i for numero in numeros for i in self.par_numero.get(numero, [])]:
            return numerotes
        communs = Counter(i for m in set(_mots(nom)) for i in self.par_mot.get(m, ()))
        record = max(communs.values(), default=0)
        return sorted((i for i, n in communs.items() if n == record), key=lambda i: i.nom)

    def designe(self, nom: str) -> Inscrit | None:
        """Le seul inscrit dont il porte le nom entier, ou le numéro."""
        if len(homonymes := self.par_nom.get(mot(nom), [])) == 1:
            return homonymes[0]
        if len(evoques := self.evoques(nom)) != 1:
            return None
        (inscrit,) = evoques
        entier = all(m in mot(nom) for m in _mots(inscrit.nom))
        return inscrit if entier or (inscrit.numero and _numero(inscrit) in nom.upper()) else None


def attribuer(bulletins: list[Bulletin], inscrits: dict[str, Inscrit]) -> list[str]:
    """Donne ses `participants` à chaque bulletin, et rend ce qu'il faut dire du lot."""
    annuaire, numeros = Annuaire(inscrits.values()), Counter(map(_numero, bulletins))
    identifiees = any(b.participants or b.numero for b in bulletins)
    reconnues = any(numero in annuaire.par_numero for numero in numeros)
    for b in bulletins:
        if b.participants:
            siens = _par_le_depot(b, inscrits, annuaire)
        elif b.sans_copie:
            siens = _par_la_ligne(b, inscrits, annuaire)
        else:
            siens = _par_le_fichier(b, annuaire, numeros[_numero(b)] == 1)
        b.participants = [inscrit.id for inscrit in siens]
        if not siens:
            b.notes.append("Aucune ligne de la feuille Moodle n'est sûrement la sienne.")
    if identifiees and not reconnues and not any(b.participants for b in bulletins):
        raise Refus("Aucune copie ne figure dans la feuille Moodle : est-ce celle de ce devoir ?")
    _departager(bulletins, inscrits)
    return _comparer_les_numeros([b for b in bulletins if b.numero and b.participants], inscrits)


def _par_le_depot(b: Bulletin, inscrits: dict[str, Inscrit], annuaire: Annuaire) -> list[Inscrit]:
    """Le dossier d'une équipe porte son nom, et un identifiant qui n'est pas d'un inscrit."""
    if equipe := annuaire.par_groupe.get(mot(b.etudiant)):
        return equipe
    if not (inscrit := inscrits.get(b.participants[0])):
        return []
    anonyme = mot(b.etudiant) == mot(b.cle) or not _mots(inscrit.nom)
    if anonyme or set(_mots(b.etudiant)) & set(_mots(inscrit.nom)):
        return [inscrit]
    b.litiges.append(
        f"Dans la feuille Moodle, le participant {inscrit.id} est {citer([inscrit.nom])}, et aucun "
        "groupe ne porte le nom de ce dépôt : téléchargez-la de nouveau."
    )
    return []


def _par_le_fichier(b: Bulletin, annuaire: Annuaire, seul_de_ce_numero: bool) -> list[Inscrit]:
    if equipe := annuaire.par_groupe.get(mot(b.etudiant.partition("_assignsubmission_")[0])):
        return equipe  # Moodle ne numérote pas le « groupe par défaut »
    evoques, titulaires = annuaire.evoques(b.etudiant), annuaire.par_numero.get(_numero(b), [])
    if len(accord := [i for i in titulaires if i in evoques]) == 1:
        return accord
    designe = annuaire.designe(b.etudiant)
    if evoques and titulaires and not accord:
        b.auteur_incertain = True
        b.doutes.append(
            f"Le fichier porte le nom de {citer((i.nom for i in evoques), 3)}, "
            f"et le numéro de {citer(i.nom for i in titulaires)}."
        )
    elif not designe and len(titulaires) == 1 and seul_de_ce_numero:
        return titulaires
    return [designe] if designe else []


def _par_la_ligne(b: Bulletin, inscrits: dict[str, Inscrit], annuaire: Annuaire) -> list[Inscrit]:
    """Une ligne ajoutée au classeur : sa note ne doit pas rester en route sans qu'on le sache."""
    id = mot(b.cle).removeprefix("participant")
    indices = [
        inscrits.get(id),
        annuaire.designe(b.etudiant),
        *annuaire.par_numero.get(_numero(b), []),
    ]
    if len(siens := {inscrit for inscrit in indices if inscrit}) == 1:
        return list(siens)
    b.litiges.append("Dans « Étudiant », écrivez son nom comme dans la feuille Moodle.")
    return []


def _departager(bulletins: list[Bulletin], inscrits: dict[str, Inscrit]) -> None:
    """Un inscrit que deux bulletins revendiquent ne reçoit ni note ni page."""
    pretendants = defaultdict[str, list[Bulletin]](list)
    for b in bulletins:
        for id in b.participants:
            pretendants[id].append(b)
    for id, rivaux in pretendants.items():
        for b in rivaux if len(rivaux) > 1 else []:
            b.participants.remove(id)
            b.litiges.append(
                f"{citer(rival.cle for rival in rivaux)} reviennent tous à "
                f"{citer([inscrits[id].nom])} : ne gardez qu'un fichier, ou qu'une ligne."
            )


def _comparer_les_numeros(bulletins: list[Bulletin], inscrits: dict[str, Inscrit]) -> list[str]:
    """Une copie doit porter le numéro de son auteur, ou d'un membre de son équipe."""
    comparables = [b for b in bulletins if all(inscrits[id].numero for id in b.participants)]
    ecarts = [
        b for b in comparables if all(_numero(b) != _numero(inscrits[id]) for id in b.participants)
    ]
    if len(ecarts) == len(comparables) >= 5:
        return ["Numéros non vérifiés : aucun de ceux de Moodle n'est celui de sa copie."]
    for b in ecarts:
        selon = " ou ".join(str(inscrits[id].numero) for id in b.participants)
        b.doutes.append(f"La copie porte le numéro {b.numero}, et Moodle donne {selon}.")
    comparees = {b.cle for b in comparables}
    if restants := [b.etudiant for b in bulletins if b.cle not in comparees]:
        return [
            f"Numéros non vérifiés, car la feuille Moodle ne les donne pas : {citer(restants, 3)}."
        ]
    return []
