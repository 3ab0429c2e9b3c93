"""Les grandeurs qui portent sur tous les exemples : succès, erreurs, référence, prévalence."""

from math import isnan
from typing import Any

from ...exercices.calculs.terme import Terme, somme
from ...exercices.chiffres import Comptes
from ...exercices.grandeur import Grandeur, Piege, Rapport
from .. import erreurs as e


def _moyenne_des_lignes(c: Comptes, nom: str) -> float | None:
    moyenne = c.m.taux_de_succes_equilibre
    return None if isnan(moyenne) else moyenne if nom == "succes" else 1 - moyenne


def _taux(nom: str, contraire: str, mots: str, mots_contraires: str, titre: str) -> Grandeur:
    """Le taux de succès et le taux d'erreur se calculent, et se manquent, de la même façon."""
    etat = "bien" if nom == "succes" else "mal"
    cases = ("vp", "vn") if nom == "succes" else ("fn", "fp")

    def une_case(sigle: str, description: str) -> Piege:
        return Piege(
            e.UNE_CASE,
            lambda c: Rapport(getattr(c, sigle), c.total) if c.binaire and c.orientee else None,
            f"vous ne comptez que les {mots} des {{individus}} réellement {description}.",
            f"Les autres {{individus}} peuvent aussi être {etat} classés.",
        )

    return Grandeur(
        forme="part",
        calcul=lambda c: c.m.taux_de_succes if nom == "succes" else c.m.taux_d_erreur,
        formules=lambda c: [getattr(c.t, nom) / c.t.total, 1 - getattr(c.t, contraire) / c.t.total],
        chapitre=1,
        titre=titre.capitalize(),
        demande=f"Calculez le **{titre}**.",
        piste=f"Combien {{individus:de}} sont {etat} classés, et sur combien en tout ?",
        indices=(
            "Une prédiction est un succès quand elle est égale à la classe réelle, quelle que soit cette classe.",
            f"Comptez les {mots} dans toutes les classes, puis divisez par le nombre total.",
        ),
        corrige=f"Sur {{total}} {{individus}}, on compte {{{nom}:{mots.replace('échecs', 'échec')}|{mots}}}. D'où le {titre} : **{{valeur}}**.",
        pieges=(
            Piege(
                e.COMPLEMENT,
                lambda c: Rapport(getattr(c, contraire), c.total),
                f"c'est la part des *{mots_contraires}*.",
                f"Le dénominateur est le bon. Quels {{individus}} sont {etat} classés ?",
            ),
            Piege(
                e.MOYENNE_DES_TAUX,
                lambda c: _moyenne_des_lignes(c, nom),
                "c'est la moyenne des taux de chaque classe réelle. Elle donne le même poids à des classes qui n'ont pas le même effectif.",
            ),
            une_case(cases[0], "{positifs}"),
            une_case(cases[1], "{negatifs}"),
            Piege(
                e.RESTE,
                lambda c: Rapport(getattr(c, nom), getattr(c, contraire)),
                f"vous divisez les {mots} par les {mots_contraires}, et non par tous les {{individus}}.",
            ),
            Piege(
                e.RENVERSE,
                lambda c: Rapport(c.total, getattr(c, nom)),
                "le rapport est à l'envers, et dépasse donc 1.",
                "Dans une part, où se place le tout ?",
            ),
            Piege(
                e.EFFECTIF,
                lambda c: n if (n := getattr(c, nom)) > 1 else None,
                f"vous comptez bien les {mots}, mais un taux est une part.",
                "Par quoi faut-il diviser ?",
            ),
            Piege(
                e.PARENTHESES,
                lambda c: (
                    getattr(c, cases[0]) + getattr(c, cases[1]) / c.total
                    if c.binaire and c.orientee and getattr(c, cases[0])
                    else None
                ),
                "il manque sans doute des parenthèses, car Python lit `a + b / n` comme `a + (b / n)`.",
                "Toute la somme doit être divisée.",
            ),
        ),
    )


def _compte(nom: str, contraire: str, etat: str, etat_contraire: str) -> Grandeur:
    return Grandeur(
        forme="exact",
        calcul=lambda c: getattr(c, nom),
        formules=lambda c: [getattr(c.t, nom)],
        comptes=True,
        chapitre=1,
        titre="Compter les " + ("succès" if nom == "succes" else "échecs"),
        demande=f"Combien {{individus:de}} sont **{etat} classés** ?",
        piste="Comparez la prédiction à la classe réelle, pour toutes les classes.",
        indices=(
            "Un exemple est bien classé quand sa prédiction est égale à sa classe réelle.",
            "Dans une matrice de confusion, les succès sont sur la diagonale, les échecs ailleurs.",
        ),
        corrige="Sur {total} {individus}, on compte {succes:succès|succès} et {echecs:échec|échecs}. La réponse est **{valeur}**.",
        pieges=(
            Piege(
                e.COMPLEMENT,
                lambda c: getattr(c, contraire),
                f"c'est le nombre des {{individus}} *{etat_contraire}* classés.",
            ),
            Piege(
                e.PART,
                lambda c: Rapport(getattr(c, nom), c.total),
                "c'est une part, et l'on demande un effectif.",
                "Ne divisez pas.",
            ),
        ),
    )


def _formules_du_taux_majoritaire(c: Comptes) -> list[Terme]:
    *autres, majoritaire = sorted(c.t.lignes, key=lambda ligne: ligne.valeur)
    return [majoritaire / c.t.total, 1 - somme(autres) / c.t.total]


GRANDEURS: dict[str, Grandeur[Any]] = {
    "succes": _compte("succes", "echecs", "bien", "mal"),
    "echecs": _compte("echecs", "succes", "mal", "bien"),
    "taux_de_succes": _taux("succes", "echecs", "succès", "échecs", "taux de succès"),
    "taux_d_erreur": _taux("echecs", "succes", "échecs", "succès", "taux d'erreur"),
    "taux_majoritaire": Grandeur(
        chiffres=Comptes,
        forme="part",
        calcul=lambda c: c.m.taux_majoritaire,
        formules=_formules_du_taux_majoritaire,
        chapitre=1,
        titre="La référence à battre",
        demande="Quel taux de succès obtiendrait-on en répondant **toujours la classe la plus fréquente** ?",
        piste="Oubliez les prédictions. Quelle classe *réelle* compte le plus {individus:de}, et combien ?",
        indices=(
            "Cette règle ne regarde pas les prédictions du modèle, seulement les classes réelles.",
            "Elle a raison pour tous les {individus} de la classe la plus fréquente, et pour eux seuls.",
        ),
        corrige="La classe réelle la plus fréquente compte {valeur.numerateur} {individus} sur {total}. La répondre toujours donne **{valeur}**.",
        pieges=(
            Piege(
                e.MODELE_OU_REFERENCE,
                lambda c: c.m.taux_de_succes,
                "c'est le taux de succès du *modèle*, pas celui de la règle qui répond toujours la même classe.",
            ),
            Piege(
                e.MINORITAIRE,
                lambda c: Rapport(min(c.m.reels), c.total),
                "c'est la part de la classe la *moins* fréquente.",
            ),
            Piege(
                e.REEL_OU_PREDIT,
                lambda c: Rapport(max(c.m.predits), c.total),
                "c'est la part de la *prédiction* la plus fréquente.",
            ),
            Piege(
                e.EFFECTIF,
                lambda c: n if (n := max(c.m.reels)) > 1 else None,
                "c'est l'effectif de la classe, pas encore une part.",
                "Par quoi faut-il diviser ?",
            ),
        ),
    ),
    "prevalence": Grandeur(
        chiffres=Comptes,
        forme="part",
        calcul=lambda c: c.b.prevalence,
        formules=lambda c: [c.t.prevalence, 1 - c.t.negatifs / c.t.total],
        chapitre=5,
        titre="Prévalence",
        demande="Calculez la **prévalence**.",
        piste="La prévalence ne dépend pas du modèle. Combien {individus:de} sont *réellement* {positifs} ?",
        indices=(
            "La prévalence est la part des {individus} réellement {positifs}, reconnus ou non.",
            "Divisez le total de la ligne « {positive} » par le total général.",
        ),
        corrige="La ligne « {positive} » compte {vp} + {fn} {individus}, sur {total}. D'où la prévalence : **{valeur}**.",
        pieges=(
            Piege(
                e.REEL_OU_PREDIT,
                lambda c: Rapport(c.vp + c.fp, c.total),
                "c'est la part des {individus} *prédits* {positifs}.",
            ),
            Piege(
                e.UNE_CASE,
                lambda c: Rapport(c.vp, c.total),
                "vous ne comptez que ceux que le modèle a reconnus.",
            ),
            Piege(
                e.AUTRE_CLASSE,
                lambda c: Rapport(c.fp + c.vn, c.total),
                "c'est la part des {individus} réellement {negatifs}.",
            ),
            Piege(
                e.RESTE,
                lambda c: Rapport(c.vp + c.fn, c.fp + c.vn),
                "vous divisez par les autres {individus}, et non par tous.",
            ),
        ),
    ),
}
