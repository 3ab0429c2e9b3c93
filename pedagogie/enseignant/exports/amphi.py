"""Les tableaux et les figures d'un notebook d'amphi, lisibles du fond de la salle."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle
from numbers import Real
from textwrap import fill

from markupsafe import Markup, escape
from matplotlib.axes import Axes
from matplotlib.text import Text

from ..._entrees.etiquettes import Classe
from ..._entrees.refus import Refus, citer
from ...affichage.francais import markdown, nombre, typographie
from ...affichage.rendu import Rendu, rendre
from ...affichage.tableaux import Cle, tableau, tableau_couts
from ...affichage.toile import Figure, Trace
from ...couts import MatriceCouts
from ...matrice import MatriceConfusion
from ...mesures import CASES, MESURES
from ...proportion import Proportion, pourcent
from .texte import lire_html

Paire = tuple[Classe, Classe]  # la classe réelle, puis la classe prédite
TAILLE = (11.8, 4.7)  # d'une figure, en pouces ; projeté, un pouce fait 100 pixels
CORPS = 19  # de ses textes, en points : 26 pixels
_TRAITS = (("#3b2d8f", "o-"), ("#c4420b", "s--"), ("#666666", ":"))


def annoter(
    m: MatriceConfusion,
    marges: str = "aucune",
    sigles: bool = True,
    *,
    titre: str = "",
    eclairer: Collection[Paire] = (),
    phrases: Mapping[Paire, str] | None = None,
) -> Rendu:
    """La matrice, avec une phrase dans certaines cases. Celles qu'on n'éclaire pas pâlissent.

    Éclairer toute une ligne, une colonne ou la diagonale éclaire aussi son taux.
    """
    cases = {_rangs(m.classes, paire) for paire in eclairer}
    marques = dict.fromkeys([("case", *case) for case in cases] + _taux(m, cases), "pg-eclairee")
    membres = {("case", *_rangs(m.classes, p)): [markdown(x)] for p, x in (phrases or {}).items()}
    matrice = tableau(m, marges, sigles, titre=titre, marques=marques, membres=membres)
    return _piece("annotee", matrice=matrice)


def tarif(couts: MatriceCouts, *, titre: str = "", eclairer: Collection[Paire] = ()) -> Rendu:
    """Une matrice des coûts, annotée de même."""
    page = lire_html(tableau_couts(couts))
    lignes = [ligne.select("td") for ligne in page.select("tbody tr")]
    for paire in eclairer:
        i, j = _rangs(list(couts.tableau.index), paire)
        lignes[i][j].get_attribute_list("class").append("pg-eclairee")
    for legende in page.select("caption"):
        legende.string = titre
    return _piece("annotee", matrice=Markup(page))


def _rangs(classes: Sequence[Classe], paire: Paire) -> tuple[int, int]:
    if not set(paire) <= set(classes):
        raise Refus(f"La case {paire} n'existe pas. Les classes : {citer(classes)}.")
    return classes.index(paire[0]), classes.index(paire[1])


def _taux(m: MatriceConfusion, cases: set[tuple[int, int]]) -> list[Cle]:
    """Les taux que donnent ces cases."""
    rangs = range(len(m.classes))
    lues: dict[Cle, set[tuple[int, int]]] = {("global",): {(i, i) for i in rangs}}
    for i in rangs:
        lues["ligne", i], lues["colonne", i] = {(i, j) for j in rangs}, {(j, i) for j in rangs}
    return [cle for cle in lues if lues[cle] <= cases]


def mesure(m: MatriceConfusion, nom: str) -> Rendu:
    """Une mesure de `MESURES` : les cases qu'elle lit, et son calcul."""
    cases = [CASES[sigle] for sigle in MESURES[nom].denominateur]
    lues = [(m.classes[case.ligne], m.classes[case.colonne]) for case in cases]
    matrice = annoter(m, eclairer=lues).html
    return _piece("mesure", matrice=matrice, mesure=MESURES[nom], valeur=getattr(m, nom))


def table(
    colonnes: Sequence[str], *lignes: Sequence[object], eclairer: Collection[tuple[int, int]] = ()
) -> Rendu:
    """Un tableau écrit à la française. `eclairer` donne des rangs (ligne, colonne), dès 0."""
    if any(len(ligne) != len(colonnes) for ligne in lignes):
        raise Refus(f"Chaque ligne du tableau doit avoir ses {len(colonnes)} colonnes.")
    cases = zip(*map(_ecrire, zip(*lignes, strict=True)), strict=True)
    return _piece("table", colonnes=colonnes, lignes=cases, eclairer=eclairer)


def barres(valeurs: Mapping[str, float], eclairer: Collection[str] = ()) -> Rendu:
    """Des nombres positifs, en barres qui partent de zéro. Une proportion va jusqu'à 100 %."""
    parts = all(isinstance(valeur, Proportion) for valeur in valeurs.values())
    plein = 1 if parts else max(valeurs.values()) or 1
    longueurs = [round(100 * valeur / plein, 1) for valeur in valeurs.values()]
    lignes = zip(valeurs, _ecrire(valeurs.values()), longueurs, strict=True)
    return _piece("barres", lignes=lignes, eclairer=eclairer)


def arbre_de_probabilites(m: MatriceConfusion) -> Rendu:
    """Les exemples, partagés selon leur classe réelle, puis selon la prédiction."""
    return _piece("probabilites", m=m)


def courbes(
    x: Sequence[float],
    parts: Mapping[str, Sequence[float]],
    abscisse: str,
    ordonnee: str = "Taux de succès",
) -> Figure:
    """Des taux, selon un réglage."""

    def tracer(axes: Axes) -> None:
        for (nom, y), (couleur, trait) in zip(parts.items(), cycle(_TRAITS)):
            axes.plot(x, y, trait, color=couleur, label=nom)
        axes.set(xlabel=abscisse, ylabel=ordonnee)
        axes.yaxis.set_major_formatter(lambda part, _: pourcent(part))
        axes.legend()

    allures = (f"{nom}, de {pourcent(y[0])} à {pourcent(y[-1])}" for nom, y in parts.items())
    return agrandir(
        Figure(typographie(f"{ordonnee} selon « {abscisse} » : {' ; '.join(allures)}."), (tracer,))
    )


def agrandir(figure: Figure) -> Figure:
    """La figure à la taille d'une diapositive : de grands textes, et sa légende sur le côté."""
    traces = tuple(partial(_tracer_en_grand, trace) for trace in figure.traces)
    return replace(figure, traces=traces, taille=TAILLE)


def _tracer_en_grand(tracer: Trace, axes: Axes) -> None:
    tracer(axes)
    axes.set_title("")  # la diapositive a le sien
    if legende := axes.get_legend():
        traits = [trait for trait in legende.legend_handles if trait]
        textes = [texte.get_text().replace("\n", " ") for texte in legende.get_texts()]
        courts = [fill(texte, 26) for texte in textes]
        axes.legend(traits, courts, loc="center left", bbox_to_anchor=(1.02, 0.5), fontsize=CORPS)
    for texte in axes.findobj(Text):
        texte.set_fontsize(CORPS)
    axes.tick_params(labelsize=CORPS, pad=8)
    for trait in axes.lines:
        trait.set_linewidth(1.5 * trait.get_linewidth())
        trait.set_markersize(1.4 * trait.get_markersize())


def _ecrire(colonne: Collection[object]) -> Iterator[Markup]:
    """Les nombres décimaux d'une colonne ont tous autant de décimales : 0,85 et 0,80."""
    decimaux = [x for x in colonne if isinstance(x, float) and not isinstance(x, Proportion)]
    decimales = max((len(nombre(x).partition(",")[2]) for x in decimaux), default=0)
    for valeur in colonne:
        if isinstance(valeur, Proportion):
            yield Markup("<b>{}</b> <small>{}</small>").format(pourcent(valeur), valeur.fraction)
        elif isinstance(valeur, float) and decimales and valeur % 1 > 0:
            entiere, _, reste = nombre(valeur).partition(",")
            yield escape(f"{entiere},{reste:0<{decimales}}")
        elif isinstance(valeur, Real) and not isinstance(valeur, bool):
            yield escape(nombre(float(valeur)))
        else:
            yield markdown(str(valeur))


def _piece(nom: str, **valeurs: object) -> Rendu:
    return Rendu(rendre("enseignant/exports/amphi.html", piece=nom, **valeurs))
