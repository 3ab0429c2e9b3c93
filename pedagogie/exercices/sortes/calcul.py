"""Les questions dont la réponse est un nombre."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import floor, isnan, log10, trunc

from markupsafe import Markup

from ...affichage.francais import markdown, nombre, rediger
from ...proportion import NON_DEFINI, pourcent
from .. import erreurs as e
from ..calculs.brouillon import Brouillon, lire_le_calcul
from ..calculs.lecture import Lecture, citer, sans_presentation
from ..calculs.lexique import Lexique
from ..calculs.nombre_seul import AUTRE, autres_lignes, bornes, plages
from ..calculs.terme import Terme
from ..chiffres import Chiffres, Comptes
from ..reponses.format_json import ReponseJson, elements
from ..reponses.nombres_tapes import NombreTape, lire_expression, lire_nombre, tel_quel
from ..seance import SEANCE
from ..table import Commentaire, Ligne, TableDeNombres, reunir
from ..verdict import Verdict
from .chiffree import Chiffree

_CONSIGNES = {
    "part": "Donnez une fraction, deux décimales au moins, ou un pourcentage{}.",
    "decimal": "Donnez le calcul, ou un nombre à deux décimales au moins.",
    "exact": "Donnez le nombre exact.",
}
_A_TORT = "Ici, pourtant, on ne divise pas par zéro."
_MEME_RESULTAT = Markup("Le résultat correspond à une erreur connue")
_VIRGULE = "En Python, les décimales s'écrivent avec un point : `0.75`, et non `0,75`."


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Calcul[C: Chiffres = Comptes](Chiffree[C]):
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
        return pourcent(valeur) if self._part else nombre(valeur)

    @cached_property
    def _justes(self) -> tuple[float, ...]:
        if isnan(self.valeur):
            return ()
        approchees = (x for x in self.grandeur.approchees(self.chiffres) if not isnan(x))
        return tuple(dict.fromkeys(map(float, (self.valeur, *approchees))))

    @cached_property
    def table(self) -> TableDeNombres:
        """La bonne valeur, celle de chaque erreur, et ce qu'on dit de tout autre nombre."""
        return self._table(lambda valeur: True)

    def _table(self, utile: Callable[[float], bool]) -> TableDeNombres:
        """La table, réduite aux lignes utiles : les rédiger toutes coûte plus que de juger."""
        piste = self.rediger(self.grandeur.piste)
        lignes = [
            Ligne(float(x), self.commenter(piege, _correspondance(x)))
            for piege, x in self.resultats
            if utile(x)
        ]
        prises = [self.valeur, *self._justes, *(x for _, x in self.resultats)]
        lignes += autres_lignes(self.grandeur, self._lexique, prises, piste, utile)
        juste = Commentaire("juste", self.rediger(self.bravo))
        a_tort = Commentaire("faux", markdown(_A_TORT), piste, e.INDEFINI_A_TORT)
        return TableDeNombres(
            arrondis=self.grandeur.arrondie,
            pourcents=self._part,
            justes=self._justes,
            juste=juste,
            erreurs=tuple(lignes),
            plages=tuple(plages(self.grandeur, self._lexique, self.valeur, piste)),
            indefini=juste if isnan(self.valeur) else a_tort,
            illisible=Commentaire("illisible", markdown(self._conseil)),
        )

    def _chercher(self, lu: NombreTape) -> list[Commentaire]:
        lectures = [lecture.valeur for lecture in lu.lectures(self._part)]
        return self._table(lambda x: any(abs(x - y) <= 0.01 for y in lectures)).chercher(lu)

    @property
    def _part(self) -> bool:
        return self.grandeur.forme == "part"

    @property
    def _conseil(self) -> str:
        exemples = "`3/8` ou `0.375`" if self._part else "`12` ou `2.5`"
        return f"Le correcteur attend un seul nombre, comme {exemples}."

    def _juger(self, reponse_json: ReponseJson) -> Verdict:
        lu = lire_nombre(reponse_json)
        if lu is None:
            return self._plusieurs(reponse_json) or self._illisible(reponse_json, self._conseil)
        if lu.virgule and self.valeur < 0 <= lu.valeur < 1:  # -0,35 a perdu son signe
            return self._illisible(reponse_json, _VIRGULE)
        remarque = markdown(_VIRGULE if lu.virgule else "")
        if any(self.grandeur.concorde(lu, x) for x in self._justes or [self.valeur]):
            return self._juste(remarque)
        verdict = reunir(self._chercher(lu))
        ecrit = self.montrer(reponse_json) if isinstance(reponse_json, str) else _ecrire(lu.valeur)
        repondu = rediger("Vous avez répondu {ecrit}.", ecrit=ecrit)
        if len(lectures := lu.lectures(self._part)) > 1 and not verdict.erreurs:
            modele = "Vous avez répondu {ecrit}, qui dépasse 1, et se lit donc {part:%}."
            repondu = rediger(modele, ecrit=ecrit, part=lectures[-1].valeur)
        return replace(verdict, html=_suite(repondu, verdict.html, remarque))

    def _plusieurs(self, reponse_json: ReponseJson) -> Verdict | None:
        """Ce qu'on dit de plusieurs nombres, donnés pour un seul."""
        nombres = elements(reponse_json) or []
        lus = [*filter(None, map(lire_nombre, nombres))]
        if not 1 < len(lus) == len(nombres) <= 30:
            return None
        debut = rediger("Vous donnez {n} nombres, et l'on n'en demande qu'un.", n=len(lus))
        if isinstance(reponse_json, dict) and any(not lu.decimales for lu in lus[:-1]):
            return Verdict("illisible", _suite(debut, markdown(_VIRGULE)))
        # Un devoir montre ce message, et ne donne pas d'indice.
        return Verdict("illisible", debut if SEANCE.devoir else _suite(debut, *self._trier(lus)))

    def _trier(self, lus: list[NombreTape]) -> Iterator[Markup]:
        """Un nombre par pli, dont il manque la moyenne ; ou les deux bornes d'un intervalle."""
        moyenne = tel_quel(sum(lu.valeur for lu in lus) / len(lus))
        if moyenne and self.grandeur.concorde(moyenne, self.valeur):
            yield markdown("Il reste à en faire la moyenne.")
            return
        for lu in dict.fromkeys(lus if len(lus) == 2 else ()):
            if (commentaire := self._chercher(lu)[0]).erreur:
                yield rediger("Voyez {x}.", x=_ecrire(lu.valeur)) + " " + commentaire.constat
        yield self.rediger(self.grandeur.piste)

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
        return (lu and ecrit and self.commenter_le_calcul(ecrit, lu.pourcent)) or verdict

    def commenter_le_calcul(self, ecrit: Terme, en_pourcent: bool = False) -> Verdict | None:
        """Ce qu'on dit de ce calcul faux ; rien, si ce n'est qu'un nombre."""
        calcul = sans_presentation(ecrit, part=self._part and not en_pourcent)
        if not calcul.termes:
            return None
        diagnostic = self._lecture.diagnostiquer(calcul)
        fautes, debut = diagnostic.fautes, citer(ecrit)
        if diagnostic.pieges and not fautes:
            premier, *autres = diagnostic.pieges
            if not diagnostic.memes_termes:
                debut = _suite(debut + ".", self._lexique.dire(diagnostic.gloses), _MEME_RESULTAT)
            return reunir([self.commenter(premier, debut), *map(self.commenter, autres)])
        recit = self._lexique.dire(fautes, calcul) or markdown(AUTRE)
        if diagnostic.pieges:
            suite = reunir([*map(self.commenter, diagnostic.pieges)])
            html = _suite(debut + ".", recit, markdown("Ce n'est pas la seule faute."), suite.html)
            return replace(suite, html=html)
        piste = self.rediger(self.grandeur.piste)
        html = _suite(debut + ".", recit, self._hors_bornes(calcul.valeur), piste)
        return Verdict("faux", html, tuple(faute.erreur for faute in fautes if faute.erreur)[:1])

    @property
    def _lecture(self) -> Lecture:
        # Tous les pièges, même ceux que 0/0 rend muets dans la table : 0/12 y est le rappel.
        pieges = ((piege, piege.calcul(self.chiffres)) for piege in self.grandeur.pieges)
        resultats = [(piege, x) for piege, x in pieges if x is not None]
        return Lecture(self._lexique, self.formules, self._justes, resultats)

    def _hors_bornes(self, valeur: float) -> Markup:
        limites = bornes(self.grandeur, self._lexique)
        if not limites or isnan(valeur) or limites.bas <= valeur <= limites.haut:
            return Markup()
        return rediger("Votre calcul donne {x}.", x=_ecrire(valeur)) + " " + limites.rappel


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
