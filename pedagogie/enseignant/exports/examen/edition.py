"""Un examen à imprimer : un sujet et un corrigé par variante."""

from argparse import Namespace
from dataclasses import dataclass
from pathlib import Path

from ...._entrees.refus import Refus
from ....affichage.francais import typographie
from ....cours.carnet import en_octets
from ....cours.commande import nom_de_la_commande
from ...devoir.plan import plan_de_l_examen
from ...devoir.redaction import rediger_le_sujet
from ...devoir.sujet import Sujet, analyser_le_sujet, lire_sujet
from ...devoir.variantes import variantes
from ..couverture import SIGNES_MAX
from ..impression import imprimante
from ..qcm import ecrire_valeur, erreurs_probables
from ..sortie import Fichiers
from .epreuve import composer

VARIANTES = "ABCDEF"


@dataclass(frozen=True)
class EnTete:
    etablissement: str
    date: str
    duree: str
    documents: str
    anonyme: bool


def produire(options: Namespace) -> Fichiers:
    if not 1 <= options.variantes <= len(VARIANTES):
        raise Refus(f"--variantes attend un nombre de 1 à {len(VARIANTES)}.")
    entete, graine = _lire_l_entete(options), options.graine
    sujet, nom = _sujet(options)
    # Un dossier par examen : le suivant n'écrase pas le corrigé de copies déjà rendues.
    dossier = f"examen_{graine}_{nom}"
    epreuves = [composer(sujet, parties) for parties in variantes(sujet, graine, options.variantes)]
    secret = {"graine": graine, "source": sujet.chemin.name}
    secret |= {"erreurs": erreurs_probables, "ecrire": ecrire_valeur}
    fichiers = {}
    with imprimante(options.couverture) as imprimer:
        for lettre, epreuve in zip(VARIANTES, epreuves, strict=False):
            commun = {"variante": lettre, "epreuve": epreuve, "entete": entete}
            fichiers[f"{dossier}/sujet_{lettre}.pdf"] = imprimer("examen/sujet", **commun)
            corrige = imprimer("examen/corrige", **commun, **secret)
            fichiers[f"{dossier}/corrige_{lettre}.pdf"] = corrige
    print(f"Graine\u00a0: {graine}. Gardez-la secrète\u00a0: elle refait sujets et corrigés.")
    if not options.sujet:
        fichiers[f"{dossier}/sujet.ipynb"] = en_octets(sujet.carnet)
        print(
            f"Pour retoucher l'examen, modifiez {options.sortie / dossier / 'sujet.ipynb'}, puis "
            f"donnez-le à {nom_de_la_commande()} exporter examen --sujet."
        )
    return fichiers


def _sujet(options: Namespace) -> tuple[Sujet, str]:
    """Le sujet, et ce qui le distingue dans un nom de dossier."""
    if options.sujet:
        return lire_sujet(options.sujet.expanduser()), options.sujet.stem
    nom, deja = f"chapitres_{'-'.join(map(str, options.chapitres))}", set()
    if options.rattrapage:
        nom, deja = f"{nom}_rattrapage", set(lire_sujet(options.rattrapage.expanduser()).postes)
    plan = plan_de_l_examen(options.chapitres, options.graine, deja)
    if reprises := [id for section in plan for id in section.bareme if id in deja]:
        print(f"Faute d'autres, ces questions reviennent\u00a0: {', '.join(reprises)}.")
    return analyser_le_sujet(rediger_le_sujet(plan, options.graine), Path("sujet.ipynb")), nom


def _lire_l_entete(options: Namespace) -> EnTete:
    textes = options.etablissement, options.date, options.duree, options.documents
    if max(map(len, textes)) > SIGNES_MAX:
        raise Refus(f"Un texte de l'en-tête admet {SIGNES_MAX} signes. Abrégez le plus long.")
    etablissement, date, duree, documents = (typographie(texte.strip()) for texte in textes)
    if duree.isdecimal():
        raise Refus(f'Donnez son unité à la durée, comme --duree "1 h 30" ou --duree {duree}min.')
    return EnTete(etablissement, date, duree, documents, options.anonyme)
