"""Une banque de questions au format XML de Moodle : une catégorie par question, et ses tirages."""

import mimetypes
import re
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ...._entrees.refus import Refus
from ....affichage.francais import accorder, en_texte, typographie
from ....affichage.rendu import rendre
from ....banque.problemes import TIRAGES
from ...devoir.plan import plan_du_devoir
from ...devoir.redaction import rediger_le_sujet
from ...devoir.sujet import Sujet, analyser_le_sujet, lire_sujet
from ...devoir.variantes import groupes, tirages
from ..sortie import Fichiers
from .questions import QuestionDeMoodle, convertir, se_note_seule

_HORS_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TITRE_MAX = 150  # Moodle coupe un nom à 255 signes


@dataclass(frozen=True)
class Categorie:
    nom: str
    points: float
    tirages: list[QuestionDeMoodle]


def produire(options: Namespace) -> Fichiers:
    if not 1 <= options.tirages <= TIRAGES:
        raise Refus(f"--tirages attend un nombre de 1 à {TIRAGES}.")
    graine = options.graine
    if options.sujet:
        sujet, nom = lire_sujet(options.sujet.expanduser()), options.sujet.stem
    else:
        plan = plan_du_devoir(options.chapitres, graine, programmer=False)
        sujet = analyser_le_sujet(rediger_le_sujet(plan, graine), Path("sujet.ipynb"))
        nom = f"chapitres_{'-'.join(map(str, options.chapitres))}"
    categories = list(_categories(sujet, graine, options.tirages))
    xml = rendre(
        "enseignant/exports/moodle/banque.xml",
        categories=categories,
        couverture=options.couverture,
        logo=_logo(options.couverture.logo),
    )
    print(
        typographie("Dans le test, tirez une question au hasard dans chacune de ces catégories :")
    )
    for categorie in categories:
        a_la_main = ", à noter à la main" if categorie.tirages[0].sorte == "essay" else ""
        print(
            f"  {categorie.nom}, {accorder(len(categorie.tirages), 'tirage', 'tirages')}{a_la_main}"
        )
    return {f"moodle_{graine}_{nom}.xml": _HORS_XML.sub(" ", xml)}


def _categories(sujet: Sujet, graine: str, nombre: int) -> Iterator[Categorie]:
    for rang, ids in enumerate(_ensembles(sujet), 1):
        points = [sujet.bareme[id] for id in ids]
        tires = list(islice(tirages(sujet, ids, graine), nombre))
        q, probleme = tires[0][0].question, tires[0][0].probleme
        titre = (
            probleme.titre or probleme.id
            if probleme and len(ids) > 1
            else en_texte(q.rediger(q.titre))
        )
        nom = (
            f"{rang:02} {(titre or q.id)[:_TITRE_MAX]} ({accorder(sum(points), 'point', 'points')})"
        )
        yield Categorie(nom, sum(points), [convertir(tirage, points) for tirage in tires])


def _ensembles(sujet: Sujet) -> Iterator[list[str]]:
    """Un problème reste entier, pour garder ses chiffres. Moodle n'y intègre pas de rédaction."""
    for groupe in groupes(sujet):
        if ensemble := [id for id in groupe if se_note_seule(sujet.postes[id].question)]:
            yield ensemble
        yield from ([id] for id in groupe if id not in ensemble)


def _logo(adresse: str) -> dict[str, str] | None:
    """Le fichier que porte une adresse `data:`."""
    if not adresse:
        return None
    genre, _, base64 = adresse.removeprefix("data:").partition(";base64,")
    return {"nom": f"logo{mimetypes.guess_extension(genre) or '.webp'}", "base64": base64}
