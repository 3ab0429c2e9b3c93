"""Poser une question sur une grandeur de la banque, et montrer ses données."""

from typing import Any

from markupsafe import Markup

from ..affichage.francais import rediger
from ..affichage.rendu import rendre
from ..affichage.tableaux import tableau, tableau_couts
from ..exercices.chiffres import Chiffres, Comptes
from ..exercices.sortes.calcul import Calcul
from ..exercices.sortes.grille import Remplissage
from ..mesures import CASES, MESURES
from .grandeurs import GRANDEURS
from .grandeurs.groupes import DeuxGroupes


def poser[C: Chiffres](nom: str, c: C, **champs: Any) -> Calcul[C] | Remplissage[C]:
    """La question sur cette grandeur, qui fournit les textes et les données qu'on ne donne pas."""
    grandeur = GRANDEURS[nom]
    textes = {
        "titre": grandeur.titre,
        "enonce": "{recit} " + grandeur.demande if c.recit else grandeur.demande,
        "indices": grandeur.indices,
        "corrige": grandeur.corrige,
    }
    champs |= {champ: texte for champ, texte in textes.items() if not champs.get(champ)}
    champs.setdefault("chapitre", grandeur.chapitre)
    if "donnees" not in champs:
        champs["donnees"] = _donnees(nom, c)
    if grandeur.forme == "matrice":
        return Remplissage(grandeur=grandeur, chiffres=c, **champs)
    return Calcul(grandeur=grandeur, chiffres=c, **champs)


def en_lignes(lignes: dict[str, Any]) -> Markup:
    """Un petit tableau de données, une ligne par entrée."""
    return rendre("banque/tableau.html", lignes=lignes)


def _donnees(nom: str, c: Chiffres) -> Markup:
    if isinstance(c, DeuxGroupes):
        return c.donnees
    if nom == "matrice_des_couts" or not isinstance(c, Comptes):
        return Markup()
    chapitre = GRANDEURS[nom].chapitre
    if nom == "matrice" or (c.orientee and c.recit and c.binaire and chapitre == 1):
        return raconter(c)
    par_classe = nom in CASES or (nom in MESURES and MESURES[nom].binaire)
    if c.orientee and (par_classe or chapitre >= 6):
        legende = c.rediger("Classe positive : **{positive}**")
    else:
        legende = rediger("Matrice de confusion")
    html = tableau(c.m, "aucune", sigles=False, titre=legende)
    return html + tableau_couts(c.tarif, c.m) if nom in ("cout", "cout_moyen") else html


def raconter(c: Comptes) -> Markup:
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
