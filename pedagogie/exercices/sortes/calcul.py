"""Les questions dont la réponse est un nombre."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import floor, isnan, log10, trunc

from markupsafe import Markup

from ...affichage.francais import markdown, nombre, rediger
from ...proportion import NON_DEFINI, pourcent
from .. import erreurs as e
from ..calculs.brouillon import Brouillon, lire_le_calcul
from ..calculs.lecture import Lecture
from ..calculs.lexique import Lexique
from ..calculs.terme import Terme
from ..grandeur import C
from ..reponses.format_json import ReponseJson, elements
from ..reponses.nombres_tapes import BRUIT, NombreTape, lire_expression, lire_nombre
from ..seance import SEANCE
from ..table import INFINI, Commentaire, Ligne, Plage, TableDeNombres, reunir
from ..verdict import Erreur, Verdict
from .chiffree import Chiffree as Chiffree

_CONSIGNES = {
    "part": "Donnez une fraction, deux décimales au moins, ou un pourcentage{}.",
    "decimal": "Donnez le calcul, ou un nombre à deux décimales au moins.",
    "exact": "Donnez le nombre exact.",
}
_VIRGULE = "En Python, les décimales s'écrivent avec un point : `0.75`, et non `0,75`."


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Calcul(Chiffree[C]):
    """`depart` et `resolu` remplacent le code de la cellule, quand il faut plus qu'un calcul."""

    chiffres: C
    depart: str = "reponse = ..."
    resolu: str = ""

    @property
    def amorce(self) -> str:
        return self.depart

    @property
    def code(self) -> str:
        return self.resolu or f"reponse = {en_python(self.valeur)}"

    @property
    def consigne(self) -> str:  # type: ignore[override]
        return _CONSIGNES[self.grandeur.forme].format(" entre guillemets")

    @property
    def consigne_du_champ(self) -> str:
        """La consigne pour qui répond dans un champ de texte, sans Python."""
        return _CONSIGNES[self.grandeur.forme].format("")

    @property
    def attendu(self) -> str:
        if self.grandeur.forme == "exact" or isnan(self.valeur):
            return nombre(self.valeur, 6)
        if not (centiemes := round(100 * self.valeur, 6)) % 1:
            return self.ecrire(self.valeur)
        bornes = dict.fromkeys(nombre(x, 2) for x in (trunc(centiemes) / 100, self.valeur))
        return f"{self.ecrire(self.valeur)}, ou {' ou '.join(bornes)} à deux décimales"

    def ecrire(self, valeur: float) -> str:
        """Une valeur, juste ou fausse, telle qu'on la proposerait à un étudiant."""
        return pourcent(valeur) if self.grandeur.forme == "part" else nombre(valeur)

    @cached_property
    def _justes(self) -> tuple[float, ...]:
        if isnan(self.valeur):
            return ()
        approchees = (x for x in self.grandeur.approchees(self.chiffres) if not isnan(x))
        return tuple(dict.fromkeys(map(float, (self.valeur, *approchees))))

    @cached_property
    def table(self) -> TableDeNombres:
        """La bonne valeur, celle de chaque erreur, et ce qu'on dit de tout autre nombre."""
        juste = Commentaire("juste", self.rediger(self.bravo))
        a_tort = self._faux("Ici, pourtant, on ne divise pas par zéro.", e.INDEFINI_A_TORT)
        exemples = "`3/8` ou `0.375`" if self.grandeur.forme == "part" else "`12` ou `2.5`"
        conseil = f"Le correcteur attend un seul nombre, comme {exemples}."
        return TableDeNombres(
            arrondis=self.grandeur.arrondie,
            pourcents=self.grandeur.forme == "part",
            justes=self._justes,
            juste=juste,
            erreurs=tuple(self._lignes()),
            plages=tuple(self._plages()),
            indefini=juste if isnan(self.valeur) else a_tort,
            illisible=Commentaire("illisible", markdown(conseil)),
        )

    def _lignes(self) -> Iterator[Ligne]:
        """Les pièges, puis les autres quantités de la question, quand leur valeur les désigne."""
        for piege, x in self.resultats:
            yield Ligne(float(x), self._commenter(piege, _correspondance(x)))
        prises = [*self._justes, *(x for _, x in self.resultats)]
        valeurs = Counter(quantite.valeur for quantite in self._lexique.quantites)
        piste, marge = self.rediger(self.grandeur.piste), 0.02 if self.grandeur.arrondie else BRUIT
        for quantite in self._lexique.quantites:
            x = quantite.valeur
            # Pour une part, 41 est plus souvent un pourcentage qu'un effectif.
            plausible = x % 1 or self.grandeur.forme != "part" or x > 100
            if plausible and valeurs[x] == 1 and all(abs(x - prise) >= marge for prise in prises):
                constat = rediger(
                    "Ce nombre représente {sens}.", sens=self._lexique.decrire(quantite)
                )
                yield Ligne(x, Commentaire("faux", constat, piste))

    def _faux(self, constat: str, erreur: Erreur | None = None, piste: str = "") -> Commentaire:
        suite = self.rediger(piste or self.grandeur.piste)
        return Commentaire("faux", markdown(constat), suite, erreur)

    @property
    def _bornes(self) -> tuple[float, float, str] | None:
        """Entre quoi reste le résultat, et la phrase qui le rappelle."""
        if self.grandeur.forme == "part":
            return 0, 1, "Le résultat reste pourtant entre 0 et 1, soit entre 0 et 100 %."
        if self.grandeur.bornes:
            bas, haut = self.grandeur.bornes
            return bas, haut, f"Le résultat reste pourtant entre {nombre(bas)} et {nombre(haut)}."
        if self.grandeur.comptes:
            total = max((q.valeur for q in self._lexique.quantites), default=INFINI)
            return 0, total, "Un effectif ne peut être ni négatif, ni plus grand que le total."
        return None

    def _plages(self) -> list[Plage]:
        """Ce qu'on peut dire d'un nombre qu'aucune erreur n'explique."""
        plages = []
        if self._bornes:
            bas, haut, rappel = self._bornes
            hors = self._faux(rappel)
            plages += [Plage(-INFINI, bas - BRUIT, hors), Plage(haut + BRUIT, INFINI, hors)]
        if self.grandeur.arrondie and not isnan(self.valeur):
            grossier = self._faux(
                "C'est arrondi trop grossièrement.",
                e.ARRONDI_GROSSIER,
                "Gardez deux décimales au moins, ou tapez le calcul.",
            )
            dixiemes = {trunc(10 * self.valeur) / 10, round(self.valeur + BRUIT, 1)}
            plages += [Plage(x - BRUIT, x + BRUIT, grossier) for x in sorted(dixiemes) if x % 1]
            proche = self._faux(
                "C'est tout près, mais ce n'est pas un arrondi du résultat.",
                e.ARRONDI_INEXACT,
                "Revoyez la formule, et n'arrondissez qu'à la fin.",
            )
            plages.append(Plage(self.valeur - 0.01 + BRUIT, self.valeur + 0.01 - BRUIT, proche))
        return [*plages, Plage(-INFINI, INFINI, self._faux("Ce n'est pas le résultat attendu."))]

    def _juger(self, reponse_json: ReponseJson) -> Verdict:
        lu = lire_nombre(reponse_json)
        if lu is None:
            return self._plusieurs(reponse_json) or self._illisible(
                reponse_json, self.table.illisible.constat
            )
        if lu.virgule and self.valeur < 0 <= lu.valeur < 1:  # -0,35 a perdu son signe
            return self._illisible(reponse_json, _VIRGULE)
        remarque = markdown(_VIRGULE if lu.virgule else "")
        if any(self.grandeur.concorde(lu, x) for x in self._justes or [self.valeur]):
            return self._juste(remarque)
        verdict = reunir(self.table.chercher(lu))
        ecrit = self.montrer(reponse_json) if isinstance(reponse_json, str) else _ecrire(lu.valeur)
        repondu = rediger("Vous avez répondu {ecrit}.", ecrit=ecrit)
        if len(lectures := lu.lectures(self.table.pourcents)) > 1 and not verdict.erreurs:
            modele = "Vous avez répondu {ecrit}, qui dépasse 1, et se lit donc {part:%}."
            repondu = rediger(modele, ecrit=ecrit, part=lectures[-1].valeur)
        return replace(verdict, html=_suite(repondu, verdict.html, remarque))

    def _plusieurs(self, reponse_json: ReponseJson) -> Verdict | None:
        """Ce qu'on dit de plusieurs nombres, donnés pour un seul."""
        lus = [*map(lire_nombre, elements(reponse_json) or [])]
        if not (1 < len(lus) <= 10 and all(lus)):
            return None
        phrases = [rediger("Vous donnez {n} nombres, et l'on n'en demande qu'un.", n=len(lus))]
        if isinstance(reponse_json, dict) and any(lu and not lu.decimales for lu in lus[:-1]):
            phrases.append(markdown("Une virgule sépare deux nombres. " + _VIRGULE))
        elif not SEANCE.devoir:  # un devoir ne donne pas d'indice
            phrases += [
                rediger("Voyez {x}.", x=_ecrire(lu.valeur)) + " " + commentaire.constat
                for lu in filter(None, lus)
                for commentaire in self.table.chercher(lu)[:1]
                if commentaire.erreur
            ][:2]
            phrases.append(self.rediger(self.grandeur.piste))
        return Verdict("illisible", _suite(*phrases))

    @cached_property
    def formules(self) -> list[Terme]:
        """Celles de la grandeur ; à défaut, la fraction ou la quantité qui a sa valeur."""
        if formules := [*self.grandeur.formules(self.chiffres)]:
            return formules
        lexique = Lexique(self.chiffres, [], 0)
        if not hasattr(self.valeur, "denominateur"):
            return [*filter(None, [lexique.reconnaitre(Terme(self.valeur, variable="valeur"))])]
        etages = (
            (self.valeur.numerateur, "un autre numérateur"),
            (self.valeur.denominateur, "un autre dénominateur"),
        )
        haut, bas = (lexique.reconnaitre(Terme(x)) or Terme(x, sens) for x, sens in etages)
        return [haut / bas]

    @cached_property
    def _lexique(self) -> Lexique:
        chapitre = self.grandeur.chapitre if self.chapitre is None else self.chapitre
        return Lexique(self.chiffres, self.formules, chapitre)

    def _expliquer(
        self, verdict: Verdict, reponse_json: ReponseJson, brouillon: Brouillon
    ) -> Verdict:
        lu = lire_nombre(reponse_json)
        if isinstance(reponse_json, str) and (expression := lire_expression(reponse_json)):
            ecrit = lire_le_calcul(expression)
        else:
            ecrit = brouillon.calcul(lu) if lu else None
        if not (lu and ecrit and (calcul := self._sans_presentation(ecrit, lu)).termes):
            return verdict
        pieges = ((piege, piege.calcul(self.chiffres)) for piege in self.grandeur.pieges)
        resultats = [(piege, x) for piege, x in pieges if x is not None]
        lecture = Lecture(self._lexique, self.formules, self._justes, resultats)
        fautes, tombes = lecture.expliquer(calcul)
        debut, hors = _citer(ecrit), self._hors_bornes(calcul.valeur)
        if tombes:
            commentaires = [self._commenter(tombes[0], "" if fautes else debut)]
            commentaires += [self._commenter(piege) for piege in tombes[1:]]
            explique = reunir(commentaires)
        else:
            explique = Verdict("faux", _suite(hors, self.rediger(self.grandeur.piste)))
        if tombes and not fautes:
            return explique
        liaison = markdown("Une fois cela corrigé, il resterait une faute." if tombes else "")
        recit = self._lexique.dire(fautes) or markdown("Ce n'est pas le résultat attendu.")
        html = _suite(debut + ".", recit, liaison, explique.html)
        erreurs = [faute.erreur for faute in fautes if faute.erreur][:1]
        return Verdict("faux", html, explique.erreurs or tuple(erreurs))

    def _sans_presentation(self, calcul: Terme, lu: NombreTape) -> Terme:
        """Le calcul, sans l'arrondi ni le « × 100 » qui ne font que présenter son résultat."""
        match calcul.operation, calcul.termes:
            case "round", [terme, Terme(decimales)] if decimales >= 2 or terme.valeur > 1.5:
                return self._sans_presentation(terme, lu)
            case "*" | "/", _ if self.grandeur.forme == "part" and not lu.pourcent:
                return _sans_cent(calcul) or calcul
        return calcul

    def _hors_bornes(self, valeur: float) -> Markup:
        if self._bornes and not self._bornes[0] <= valeur <= self._bornes[1] and not isnan(valeur):
            return (
                rediger("Votre calcul donne {x}.", x=_ecrire(valeur))
                + " "
                + markdown(self._bornes[2])
            )
        return Markup()


def _sans_cent(calcul: Terme) -> Terme | None:
    match calcul.operation, calcul.termes:
        case "*", [Terme(100, termes=()), terme] | [terme, Terme(100, termes=())]:
            return terme
        case "/", [haut, bas] if reste := _sans_cent(haut):
            return reste / bas
    return None


def _citer(calcul: Terme) -> Markup:
    """Le calcul tel qu'il est écrit, puis en chiffres s'il passe par des variables."""
    par_variables = any(terme.variable.isidentifier() for terme in calcul.parcourir())
    modele = "Vous avez calculé `{ecrit}`" + (", soit `{chiffre}`" if par_variables else "")
    return rediger(modele, ecrit=calcul.ecrire(variables=True)[:200], chiffre=str(calcul))


def _suite(*phrases: Markup) -> Markup:
    return Markup(" ").join(filter(None, phrases))


def _ecrire(valeur: float) -> str:
    """Quatre décimales, ou davantage pour qu'un petit nombre ne s'écrive pas 0."""
    zeros = -floor(log10(abs(valeur))) if 0 < abs(valeur) < 1 else 0
    return nombre(valeur, min(max(4, zeros + 1), 20))


def _correspondance(x: float) -> Markup:
    return rediger("Cela correspond à {x:/}", x=x) if hasattr(x, "fraction") else Markup()


def en_python(valeur: float) -> str:
    """Le code qui donne cette valeur."""
    if isnan(valeur):
        return f'"{NON_DEFINI}"'
    fraction = getattr(valeur, "fraction", "")
    return fraction.replace("/", " / ").replace(",", ".") or f"{round(valeur, 6):.12g}"
