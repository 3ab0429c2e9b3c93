"""`question()` : une question complète, en une ligne, à partir d'une matrice."""

from numbers import Real
from typing import Any
from zlib import crc32

from markupsafe import Markup

from .._entrees.etiquettes import Classe
from .._entrees.refus import Refus, citer
from ..affichage.francais import markdown, rediger
from ..affichage.rendu import rendre
from ..affichage.tableaux import tableau, tableau_couts
from ..couts import MatriceCouts
from ..exercices.grandeur import Chiffres, chiffres
from ..exercices.question import Question
from ..exercices.sortes.calcul import Calcul
from ..exercices.sortes.grille import Remplissage
from ..exercices.sortes.libre import Libre
from ..matrice import MatriceConfusion
from ..mesures import AMBIGU, CASES, MESURES
from .grandeurs import GRANDEURS

_PAR_CLASSE = {
    *CASES,
    *(nom for nom, mesure in MESURES.items() if mesure.binaire),
    *("taux_de_ligne", "taux_de_colonne", "matrice_des_couts"),
}
_AVEC_COUTS = {"cout", "cout_moyen", "matrice_des_couts"}
_NOMS = {
    *MESURES,
    *_PAR_CLASSE,
    *_AVEC_COUTS,
    "succes",
    "echecs",
    "case",
    "matrice",
    "rappel_macro",
}


def question(
    nom: str,
    m: MatriceConfusion | None = None,
    couts: MatriceCouts | None = None,
    *,
    id: str = "",
    points: float = 1,
    enonce: str = "",
    titre: str = "",
    classe: Classe | None = None,
    reel: Classe | None = None,
    predit: Classe | None = None,
    montrer: bool = True,
) -> Question:
    """Une question sur `m`, avec son diagnostic, ses indices et son corrigé.

    >>> m = MatriceConfusion.binaire(vp=26, fn=3, fp=15, vn=56)
    >>> question("rappel", m).juger("89,7 %").etat, question("rappel", m).juger(26 / 41).erreur
    ('juste', 'ligne-ou-colonne')
    """
    nom = "matrice" if nom in ("tableau", "effectifs") else nom
    if not isinstance(points, Real) or not 0 <= float(points) < 1000:
        raise Refus(f"points attend un nombre positif, et non {points!r}.")
    signature = repr((m, couts, classe, reel, predit, enonce)).encode(errors="replace")
    champs: dict[str, Any] = {
        "id": str(id) or f"{nom}-{crc32(signature):08x}",
        "points": points,
        "enonce": markdown(enonce),
        "titre": markdown(titre),
    }
    if nom == "libre":
        return Libre(**champs)
    if nom not in _NOMS:
        possibles = (
            f"Il n'y a pas de question « {nom} ». Choisissez parmi {citer(sorted(_NOMS), 40)}."
        )
        raise Refus(AMBIGU if "vrais_negatifs" in nom else possibles)
    if not isinstance(m, MatriceConfusion) or not m.total:
        raise Refus(
            f'Il faut une matrice de confusion qui ne soit pas vide : question("{nom}", m).'
        )
    if classe is not None and len(m.classes) == 2:
        m = m.un_contre_tous(classe)
    if nom in _PAR_CLASSE and classe is None and m.positive is None:
        raise Refus(f"Sur quelle classe porte la question, parmi {citer(m.classes)} ? (classe=…)")
    if nom in _AVEC_COUTS:
        if not isinstance(couts, MatriceCouts):
            raise Refus("Il faut des coûts, comme couts=MatriceCouts.binaire(fp=3, fn=1).")
        positive = m.positive if classe is None else classe
        if couts.classes is None and len(couts.valeurs) == 2 and positive is not None:
            m = m.un_contre_tous(positive)
        m.cout(couts)
    if nom == "case" and (reel is None or predit is None):
        raise Refus("Désignez la case : reel=…, predit=….")
    c = chiffres(m, classe=classe, couts=couts, reel=reel, predit=predit)
    return poser(nom, c, **champs, **({} if montrer else {"donnees": Markup()}))


def poser(nom: str, c: Chiffres, **champs: Any) -> Calcul | Remplissage:
    """La question sur cette grandeur. À défaut de `donnees`, elle montre ce qu'il faut savoir."""
    grandeur = GRANDEURS[nom]
    sorte = Remplissage if grandeur.forme == "matrice" else Calcul
    if "donnees" not in champs:
        champs["donnees"] = _donnees(nom, c)
    if not champs.get("enonce") and c.recit:
        champs["enonce"] = "{recit} " + grandeur.demande
    return sorte(grandeur=grandeur, chiffres=c, **{"chapitre": grandeur.chapitre, **champs})


def en_lignes(lignes: dict[str, Any]) -> Markup:
    """Un petit tableau de données, une ligne par entrée."""
    return rendre("banque/tableau.html", lignes=lignes)


def _donnees(nom: str, c: Chiffres) -> Markup:
    if nom == "matrice_des_couts" or "m" not in vars(c):
        return Markup()
    if nom == "matrice" or (
        "vp" in vars(c) and c.recit and c.binaire and GRANDEURS[nom].chapitre == 1
    ):
        return raconter(c)
    par_classe = nom in _PAR_CLASSE - {"taux_de_ligne", "taux_de_colonne"}
    if "vp" in vars(c) and (par_classe or GRANDEURS[nom].chapitre >= 6):
        legende = rediger("Classe positive : **{positive}**", vars(c))
    else:
        legende = rediger("Matrice de confusion")
    html = tableau(c.m, "aucune", sigles=False, titre=legende)
    return html + tableau_couts(c.couts, c.m) if nom in _AVEC_COUTS else html


def raconter(c: Chiffres) -> Markup:
    """La matrice en phrases, pour qui ne la connaît pas encore ou doit la reconstruire."""
    phrases = []
    for i, ligne in enumerate(c.m.effectifs):
        echecs = [
            f"{{ligne[{j}]:est prédit|sont prédits}} « {{classes[{j}]}} »"
            for j, n in enumerate(ligne)
            if n and j != i
        ]
        fin = " ; les autres sont bien classés" if echecs and ligne[i] else ""
        modele = (
            "Sur {n} {nom} de classe réelle « {classe} », "
            + (", ".join(echecs) or "aucun n'est mal classé")
            + fin
            + "."
        )
        n = c.m.reels[i]
        phrases.append(
            rediger(
                modele,
                n=n,
                nom=c.individus if n > 1 else c.individu,
                classe=c.classes[i],
                classes=c.classes,
                ligne=ligne,
            )
        )
    return rendre("banque/phrases.html", phrases=phrases)
