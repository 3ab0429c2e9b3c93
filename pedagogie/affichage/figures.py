"""Les figures du cours : courbes d'un score, coût selon le seuil, intervalles de confiance."""

from collections.abc import Callable, Mapping
from itertools import cycle
from math import isnan
from textwrap import fill
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator

from .._entrees.refus import Refus
from ..couts import MatriceCouts
from ..mesures import CASES
from ..proportion import Proportion, pourcent
from ..scores import Scores
from .francais import nombre, typographie
from .rendu import COULEURS
from .seuils import seuil_lisible
from .toile import Figure

Modeles = Scores | Mapping[str, Scores]
# Les modèles évitent les couleurs de VP, FN, FP et VN, et se distinguent aussi par leur trait.
_ENCRES = ("#3b2d8f", "#c4420b", "#1a1a1a", "#7d7a00", "#a3195b")
_TRAITS = ("-", "--", "-.")
_HASARD: dict[str, Any] = {"color": "#666", "linestyle": ":", "linewidth": 2}
_POINT: dict[str, Any] = {"markersize": 11, "markeredgecolor": "white", "clip_on": False}
_PIXELS = 2000


class _Courbe(NamedTuple):
    x: Any
    y: Any
    resume: str
    repere: tuple[float, float] | None = None
    bornes: list[tuple[float, float]] | None = None  # l'intervalle de chaque point


def roc(s: Modeles, seuil: float | None = None) -> Figure:
    """La courbe ROC d'un modèle, ou de plusieurs : `roc({"arbre": a, "forêt": b})`."""

    def courbe(s: Scores) -> _Courbe:
        t, m = s.tableau, None if seuil is None else s.matrice(seuil)
        repere = None if m is None else (1 - m.specificite, m.rappel)
        return _Courbe(t["taux_de_faux_positifs"], t["rappel"], f"AUC = {nombre(s.auc)}", repere)

    titres = "Courbe ROC", "Taux de faux positifs (1 − spécificité)", "Rappel"
    return _comparer(s, courbe, titres, {"hasard : AUC = 0,5": (0, 1)}, _au_seuil(seuil))


def precision_rappel(s: Modeles, seuil: float | None = None) -> Figure:
    """La courbe précision-rappel, en marches : son aire est la précision moyenne."""

    def courbe(s: Scores) -> _Courbe:
        t, m = s.tableau, None if seuil is None else s.matrice(seuil)
        repere = None if m is None else (m.rappel, m.precision)
        x, y = t["rappel"].to_numpy().repeat(2)[1:-1], t["precision"].to_numpy()[1:].repeat(2)
        return _Courbe(x, y, f"aire = {nombre(s.aire_precision_rappel)}", repere)

    prevalences = sorted({modele.matrice(0).prevalence for modele in _modeles(s).values()})
    hasards = {f"hasard : précision = {pourcent(p)}": (p, p) for p in prevalences}
    titres = "Courbe précision-rappel", "Rappel", "Précision"
    return _comparer(s, courbe, titres, hasards, _au_seuil(seuil))


def lift(s: Modeles, part: float = 0.2) -> Figure:
    """Les gains cumulés, et le lift obtenu en ciblant cette `part` des exemples."""
    if not 0 < part <= 1:
        raise Refus(f"La part ciblée se donne entre 0 et 1, comme 0.2, et non {part}.")

    def courbe(s: Scores) -> _Courbe:
        t = s.tableau
        cibles = (t["vp"] + t["fp"]) / (len(s.positifs) + len(s.negatifs))
        gain = float(np.interp(part, cibles, t["rappel"]))
        resume = f"{pourcent(gain)} des positifs, lift = {nombre(gain / part, 2)}"
        return _Courbe(cibles, t["rappel"], resume, (part, gain))

    titres = "Courbe de lift (gains cumulés)", "Exemples ciblés, par score décroissant"
    hasard = {"hasard : lift = 1": (0, 1)}
    cible = f"en ciblant {pourcent(part)} des exemples"
    return _comparer(s, courbe, (*titres, "Positifs atteints (rappel)"), hasard, cible)


def cout(s: Scores, couts: MatriceCouts) -> Figure:
    """Le coût total selon le seuil, son minimum, et ce que coûterait l'absence de modèle."""
    totaux, meilleur = _seul(s).couts(couts), s.meilleur_seuil(couts)
    aucun, tous = totaux.iloc[0], totaux.iloc[-1]
    minimum = f"minimum : {nombre(totaux.min())}, au seuil {seuil_lisible(s, meilleur)}"
    reponse = "négatif" if aucun <= tous else "positif"
    reference = f"toujours répondre {reponse} : {nombre(min(aucun, tous))}"
    # Le seuil infini se dessine juste à droite du plus grand score.
    seuils = totaux.index.to_numpy(copy=True)
    seuils[0] = seuils[1] + 0.03 * ((seuils[1] - seuils[-1]) or 1)

    def tracer(axes: Axes) -> None:
        axes.plot(*_alleger(seuils, totaux), color=_ENCRES[0], drawstyle="steps-post")
        point = min(meilleur, seuils[0]), totaux.min()
        traits = axes.plot(*point, "o", color=_ENCRES[1], **_POINT)
        traits.append(axes.axhline(min(aucun, tous), **_HASARD))
        axes.set(title="Coût selon le seuil", xlabel="Seuil", ylabel="Coût total")
        axes.set_ylim(bottom=0 if totaux.min() >= 0 else None)
        _legender(axes, dict(zip((minimum, reference), traits, strict=True)))

    return Figure(typographie(f"Coût selon le seuil ; {minimum} ; {reference}."), (tracer,))


def distribution(s: Scores, seuil: float | None = None) -> Figure:
    """Les scores des positifs, vers le haut, et ceux des négatifs, vers le bas."""
    m = None if seuil is None else _seul(s).matrice(seuil)
    bords = _bords(np.concatenate([_seul(s).positifs, s.negatifs]), seuil)
    noms = [f"classe réelle « {classe} »" for classe in s.classes]
    if m is None:
        groupes = {"vp": s.positifs, "vn": s.negatifs}
        legendes = [f"{n} : {nombre(len(g))}" for n, g in zip(noms, groupes.values(), strict=True)]
    else:
        groupes = {"fn": s.positifs[: m.fn], "vn": s.negatifs[: m.vn]}
        groupes |= {"vp": s.positifs[m.fn :], "fp": s.negatifs[m.vn :]}
        legendes = [f"{sigle.upper()} = {nombre(len(g))}" for sigle, g in groupes.items()]
    titre = "Scores des deux classes" + ("" if seuil is None else f", {_au_seuil(seuil)}")

    def tracer(axes: Axes) -> None:
        barres = {}
        for legende, (sigle, scores) in zip(legendes, groupes.items(), strict=True):
            hauteurs = np.histogram(scores, bords)[0] * (-1) ** CASES[sigle].ligne
            style = {"facecolor": COULEURS[sigle], "hatch": "//" if sigle in ("fn", "fp") else ""}
            barres[legende] = axes.stairs(hauteurs, bords, fill=True, edgecolor="white", **style)
        axes.axhline(0, color="black", linewidth=1)
        if seuil is not None:
            axes.axvline(seuil, color="black", linestyle="--", linewidth=2)
        haut = 1.2 * max(np.abs(axes.get_ylim()))
        axes.set(title=titre, xlabel="Score", ylabel="Nombre d'exemples", ylim=(-haut, haut))
        axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, symmetric=True))
        axes.yaxis.set_major_formatter(FuncFormatter(lambda y, _: nombre(abs(y))))
        for nom, y in zip(noms, (0.95, 0.05), strict=True):
            fond = {"facecolor": "white", "edgecolor": "none", "pad": 2}
            axes.text(0.02, y, nom, transform=axes.transAxes, va="center", bbox=fond)
        _legender(axes, barres, colonnes=1 if m is None else 2)

    description = f"{titre} (« {s.positive} » en haut) ; {' ; '.join(legendes)}."
    return Figure(typographie(description), (tracer,), (6.4, 5.2))


def calibration(s: Modeles, tranches: int = 10) -> Figure:
    """Le diagramme de fiabilité : par tranche de score, la part des positifs et son intervalle."""

    def courbe(s: Scores) -> _Courbe:
        t = s.calibration(tranches)
        bornes = [p.intervalle() for p in map(Proportion, t["positifs"], t["effectif"])]
        return _Courbe(t["annoncee"], t["observee"], f"Brier = {nombre(s.brier)}", bornes=bornes)

    titres = "Diagramme de fiabilité", "Probabilité annoncée", "Part observée des positifs"
    return _comparer(s, courbe, titres, {"diagonale des scores calibrés": (0, 1)}, "")


def intervalles(proportions: Mapping[str, Proportion]) -> Figure:
    """Des proportions, chacune avec son intervalle de Wilson à 95 %."""
    valeurs = list(proportions.values()) if isinstance(proportions, Mapping) else []
    if not valeurs or not all(isinstance(p, Proportion) for p in valeurs):
        raise Refus('Donnez des proportions nommées, comme {"rappel": m.rappel}.')
    bornes = [p.intervalle() for p in valeurs]
    textes = [
        repr(p) if isnan(p) else f"{p!r}\nde {pourcent(bas)} à {pourcent(haut)}"
        for p, (bas, haut) in zip(valeurs, bornes, strict=True)
    ]
    titre = typographie("Intervalles de confiance à 95 %")

    def tracer(axes: Axes) -> None:
        rangs = range(len(valeurs))
        axes.hlines(rangs, *np.transpose(bornes), color=_ENCRES[0], linewidth=3)
        # Les bornes dépassent du point, qui sinon cacherait un intervalle étroit.
        axes.plot(bornes, rangs, "|", color=_ENCRES[0], markersize=16, markeredgewidth=2)
        axes.plot(valeurs, rangs, "o", color=_ENCRES[0], markersize=8, clip_on=False)
        axes.set_yticks(rangs, [fill(str(nom), 16) for nom in proportions], parse_math=False)
        axes.secondary_yaxis("right").set_yticks(rangs, textes, fontsize=12)
        axes.set(title=titre, ylim=(len(valeurs) - 0.5, -0.5))
        axes.set_xlim(np.clip(axes.get_xlim(), 0, 1).tolist())
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter(_en_pourcents())

    details = " ; ".join(f"{nom} : {texte}" for nom, texte in zip(proportions, textes, strict=True))
    description = typographie(f"{titre} ; {details}.").replace("\n", ", ")
    return Figure(description, (tracer,), (6.4, 1 + 0.65 * len(valeurs)))


def surapprentissage(valeurs: Any, appris: Any, valides: Any, abscisse: str) -> Figure:
    """Les taux de `validation_curve` ou de `learning_curve`, en moyenne sur les plis."""
    if any(np.ndim(t) != 2 or len(t) != len(valeurs) for t in (appris, valides)):
        raise Refus("Donnez deux tableaux de taux : une ligne par valeur, une colonne par pli.")
    courbes = {"exemples appris": np.mean(appris, 1), "plis de validation": np.mean(valides, 1)}

    def tracer(axes: Axes) -> None:
        traits = {}
        for (nom, taux), encre, trait in zip(courbes.items(), _ENCRES, ("--s", "-o"), strict=False):
            (traits[nom],) = axes.plot(valeurs, taux, trait, color=encre)
        axes.set(xlabel=abscisse, ylabel="Taux de succès")
        axes.xaxis.set_major_locator(MaxNLocator(steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(_en_pourcents())
        _legender(axes, traits, colonnes=2)

    lignes = [f"{abscisse} : {', '.join(map(nombre, valeurs))}"]
    lignes += [f"{nom} : {', '.join(map(pourcent, taux))}" for nom, taux in courbes.items()]
    return Figure(typographie(" ; ".join(lignes) + "."), (tracer,), (6.4, 4.4))


def cote_a_cote(*figures: Figure) -> Figure:
    """Réunit des figures sur une même ligne."""
    if not figures or not all(isinstance(figure, Figure) for figure in figures):
        raise Refus("Donnez des figures, comme cote_a_cote(roc(s), precision_rappel(s)).")
    largeurs, hauteurs = zip(*(figure.taille for figure in figures), strict=True)
    traces = tuple(trace for figure in figures for trace in figure.traces)
    return Figure(" ".join(map(repr, figures)), traces, (sum(largeurs), max(hauteurs)))


def _seul(s: object) -> Scores:
    if not isinstance(s, Scores):
        raise Refus("Cette figure se trace à partir de Scores(reel=…, score=…).")
    return s


def _modeles(s: Modeles) -> Mapping[str, Scores]:
    modeles = {n: _seul(m) for n, m in (s if isinstance(s, Mapping) and s else {"": s}).items()}
    if any(isnan(modele.auc) for modele in modeles.values()):
        raise Refus("Cette courbe demande des exemples réellement positifs, et des négatifs.")
    return modeles


def _au_seuil(seuil: float | None) -> str:
    return "" if seuil is None else f"seuil {nombre(seuil, 4)}"


def _comparer(
    s: Modeles,
    calculer: Callable[[Scores], _Courbe],
    titres: tuple[str, str, str],
    hasards: Mapping[str, tuple[float, float]],
    repere: str,
) -> Figure:
    """Une courbe par modèle dans le carré unité, face aux droites du hasard."""
    courbes = {nom: calculer(modele) for nom, modele in _modeles(s).items()}
    legendes = [f"{nom} : {c.resume}" if nom != "" else c.resume for nom, c in courbes.items()]

    def tracer(axes: Axes) -> None:
        traits = {}
        styles = zip(legendes, courbes.values(), cycle(_ENCRES), cycle(_TRAITS), strict=False)
        for legende, c, encre, trait in styles:
            (traits[legende],) = axes.plot(*_alleger(c.x, c.y), trait, color=encre, clip_on=False)
            if c.bornes:
                axes.vlines(c.x, *np.transpose(c.bornes), color=encre, linewidth=1.5, alpha=0.5)
                axes.plot(c.x, c.y, "o", color=encre, markersize=7, clip_on=False)
            if c.repere:
                axes.plot(*c.repere, "o", color=encre, zorder=3, **_POINT)
        for legende, hauteurs in hasards.items():
            (traits[legende],) = axes.plot((0, 1), hauteurs, **_HASARD)
        if repere:
            # Tracé sur les axes, ce point sans coordonnées fausserait la mise en page.
            traits[repere] = Line2D([], [], marker="o", linestyle="", color="#444", **_POINT)
        axes.set(title=titres[0], xlabel=titres[1], ylabel=titres[2], xlim=(0, 1), ylim=(0, 1))
        for axe in (axes.xaxis, axes.yaxis):
            axe.set_major_formatter(_en_pourcents())
        _legender(axes, traits)

    titre = f"{titres[0]}, {repere}" if repere else titres[0]
    description = typographie(" ; ".join([titre, *legendes, *hasards]) + ".")
    return Figure(description, (tracer,), (5.6, 4.7 + 0.25 * (len(courbes) + len(hasards))))


def _en_pourcents() -> FuncFormatter:
    return FuncFormatter(lambda part, _: pourcent(part))


def _legender(axes: Axes, traits: Mapping[str, Any], colonnes: int = 1) -> None:
    """La légende va sous les axes, où elle ne cache aucune courbe."""
    textes = [fill(typographie(texte), 46) for texte in traits]
    place: dict[str, Any] = {
        "loc": "upper center",
        "bbox_to_anchor": (0.5, 0),
        "borderaxespad": 3.8,
    }
    axes.legend(traits.values(), textes, ncols=colonnes, labelspacing=0.3, **place)


def _alleger(x: Any, y: Any) -> tuple[Any, Any]:
    """Ne garde d'une longue courbe que ce qui se voit : les points où elle change de pixel."""
    points = np.array([x, y], dtype=float)
    etendues = np.ptp(points, axis=1, keepdims=True)
    pixels = np.floor(points * _PIXELS / np.where(etendues, etendues, 1))
    saut = np.diff(pixels).any(axis=0)
    x, y = points[:, np.append(True, saut) | np.append(saut, True)]
    return x, y


def _bords(scores: Any, seuil: float | None) -> Any:
    """Les bords des barres. Le seuil en est un, pour qu'aucune barre n'ait deux couleurs."""
    bas, haut = scores.min(), scores.max()
    # Un pas rond : sinon, des scores arrondis tomberaient inégalement dans les barres.
    pas = np.diff(MaxNLocator(30, steps=[1, 2, 5, 10]).tick_values(0, (haut - bas) or 1))[0]
    origine = seuil if seuil is not None and bas <= seuil <= haut else bas
    rangs = np.arange((bas - origine) // pas - 1, (haut - origine) // pas + 3)
    return origine + pas * (rangs - 1e-9 * (rangs != 0))  # un score sur un bord va à sa droite
