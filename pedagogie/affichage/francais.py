"""Écrire en français : virgule décimale, espaces insécables, pluriels."""

import html
import re
from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import cache, lru_cache
from math import isinf, isnan
from numbers import Real
from string import Formatter
from typing import Any

from markupsafe import Markup, escape

from .._entrees.refus import Refus
from ..proportion import NON_DEFINI, Proportion, pourcent


@lru_cache(maxsize=4096)
def nombre(valeur: float, decimales: int = 3) -> str:
    """Un nombre à la française, sans zéro inutile.

    >>> nombre(0.875), nombre(2 / 3, 2), nombre(0.8125), nombre(-3), nombre(float("nan"))
    ('0,875', '0,67', '0,813', '−3', 'non défini')
    """
    if isnan(valeur):
        return NON_DEFINI
    if isinf(valeur):
        return "+∞" if valeur > 0 else "−∞"
    with localcontext(rounding=ROUND_HALF_UP):  # comme à l'école : 0,8125 donne 0,813
        texte = f"{Decimal(repr(float(valeur))):z,.{decimales}f}"
    entiere, _, decimale = texte.partition(".")
    entiere = entiere.replace(",", "\u202f").replace("-", "−")
    return f"{entiere},{decimale}".rstrip("0").rstrip(",")


def accorder(n: float, *formes: str) -> str:
    """Le nombre et son nom. Avec trois formes, la première dit zéro en toutes lettres.

    >>> accorder(1, "faux négatif", "faux négatifs").split(maxsplit=1)
    ['1', 'faux négatif']
    """
    if n == 0 and len(formes) == 3:
        return formes[0]
    return f"{nombre(n)}\u00a0{formes[-1] if abs(n) >= 2 else formes[-2]}"


def typographie(texte: str) -> str:
    """Rend insécables les espaces qui tiennent à leur ponctuation."""
    return re.sub(r" (?=[:;?!%»€])|(?<=«) |(?<=\d) (?=\d{3}\b)", "\u00a0", texte)


def formule(tex: str, bloc: bool = False) -> Markup:
    """Du LaTeX en MathML, qu'un navigateur compose sans script."""
    from xml.etree.ElementTree import tostring

    from latex2mathml.converter import convert_to_element

    try:  # MathML mettrait une espace après une virgule décimale
        racine = convert_to_element(
            tex.replace("{,}", r"\text{,}"), display="block" if bloc else "inline"
        )
    except Exception:  # ses erreurs n'ont pas de classe commune
        raise Refus(f"la formule «\u00a0{tex.strip()}\u00a0» est mal écrite.") from None
    for noeud in racine.iter():  # ses symboles sont des entités, qui seraient échappées deux fois
        noeud.text = html.unescape(noeud.text or "")
    racine.set("alttext", tex.strip())
    return Markup(tostring(racine, "unicode", short_empty_elements=False))


def _formule_ou_source(tex: str, options: Mapping[str, bool]) -> str:
    """Une formule mal écrite se voit dans l'énoncé, mais n'empêche pas de noter un devoir."""
    try:
        return str(formule(tex, options["display_mode"]))
    except Refus:
        return html.escape(f"${tex}$")


@cache
def _convertisseur(formules: bool) -> Any:
    from markdown_it import MarkdownIt

    convertisseur = MarkdownIt("js-default").disable("image")  # ce préréglage échappe le HTML
    if formules:
        from mdit_py_plugins.dollarmath import dollarmath_plugin

        convertisseur.use(
            dollarmath_plugin,
            allow_labels=False,
            allow_space=False,  # ni « 3 $ ou 5 $ », ni « 3$ ou 5$ » ne sont des formules
            allow_digits=False,
            double_inline=True,
            renderer=_formule_ou_source,
        )
    return convertisseur


@lru_cache(maxsize=2048)
def markdown(texte: str) -> Markup:
    """Du Markdown en HTML. Un paragraphe seul reste sans balise, pour s'insérer dans une phrase."""
    morceaux = re.split(r"(```.*?```|`[^`]*`)", texte, flags=re.S)
    morceaux[::2] = map(typographie, morceaux[::2])
    rendu = _convertisseur("$" in texte).render("".join(morceaux)).strip()
    seul = rendu.startswith("<p>") and rendu.index("</p>") == len(rendu) - 4
    return Markup(rendu[3:-4] if seul else rendu)


class _Redacteur(Formatter):
    def format_field(self, valeur: Any, forme: str) -> str:
        if "|" in forme:
            return accorder(valeur, *forme.split("|"))
        if forme == "de":
            return escape(("d'" if valeur[0] in "aeéiou" else "de ") + valeur)
        if forme == "%":
            return pourcent(valeur)
        if forme == "/":
            return str(valeur.fraction)
        if forme or (isinstance(valeur, Real) and not isinstance(valeur, bool | Proportion)):
            return nombre(float(valeur), int(forme or 3))
        return escape(valeur)


def rediger(modele: str, valeurs: Mapping[str, Any] | None = None, /, **autres: Any) -> Markup:
    """Remplit un modèle écrit en Markdown. Les valeurs y restent du texte, jamais du balisage.

    `{n:client|clients}` accorde, `{x:2}` arrondit, `{p:%}` et `{p:/}` donnent le pourcentage et la
    fraction d'une proportion, `{p}` les deux ; `{nom:de}` écrit « de clients » ou « d'exemples ».

    >>> rediger("**{x:2}** pour {classe}", x=2 / 3, classe="<b>")
    Markup('<strong>0,67</strong> pour &lt;b&gt;')
    """
    return Markup(_Redacteur().vformat(markdown(modele), (), {**(valeurs or {}), **autres}))


def en_texte(balisage: str) -> str:
    """Le même contenu, sans balises."""
    en_latex = re.sub(r'<math [^>]*alttext="([^"]*)".*?</math>', r"$\1$", str(balisage), flags=re.S)
    en_lignes = re.sub(r"\s*</t[dh]>\s*<t[dh][^>]*>\s*", " | ", en_latex)
    return html.unescape(re.sub(r"<[^>]*>", "", en_lignes)).strip()
