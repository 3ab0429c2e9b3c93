"""Un examen à imprimer : un sujet et un corrigé par variante."""

from argparse import Namespace

from ...._entrees.refus import Refus
from ..impression import imprimante
from ..site.qcm import ecrire_valeur, erreurs_probables
from ..sortie import Fichiers
from .epreuve import VARIANTES, composer


def produire(options: Namespace) -> Fichiers:
    if not 1 <= options.variantes <= len(VARIANTES):
        raise Refus(f"--variantes attend un nombre de 1 à {len(VARIANTES)}.")
    graine = options.graine
    variantes = composer(options.chapitres, graine)
    # Un dossier par examen : le suivant n'écrase pas le corrigé de copies déjà rendues.
    dossier = f"examen_{graine}_chapitres_{'-'.join(map(str, options.chapitres))}"
    commun = {"chapitres": options.chapitres, "total": sum(q.points for q in variantes["A"])}
    secret = {"graine": graine, "erreurs": erreurs_probables, "ecrire": ecrire_valeur}
    fichiers = {}
    with imprimante() as imprimer:
        for lettre in VARIANTES[: options.variantes]:
            sujet = commun | {"variante": lettre, "questions": variantes[lettre]}
            fichiers[f"{dossier}/sujet_{lettre}.pdf"] = imprimer("examen/sujet", **sujet)
            fichiers[f"{dossier}/corrige_{lettre}.pdf"] = imprimer(
                "examen/corrige", **sujet, **secret
            )
    print(f"Graine\u00a0: {graine}. Gardez-la secrète\u00a0: elle refait sujets et corrigés.")
    return fichiers
