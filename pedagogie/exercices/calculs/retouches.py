"""Les fautes d'écriture : l'étudiant pensait le bon calcul, et en a tapé un autre."""

from collections.abc import Iterator
from itertools import combinations

from .. import erreurs as e
from .lexique import Remarque
from .terme import PRIORITES, Terme, appliquer, operer

Retouche = tuple[float, Remarque]  # ce que vaudrait le calcul, sans cette faute
_CHAINE_MAX = 12
_DOUTEUSE = 1.4  # le poids d'une retouche qui peut tomber juste par hasard
_DEMI = (
    "`x**1/2` se lit `(x**1)/2`, qui divise par 2 au lieu de prendre la racine : écrivez `x**0.5`"
)
_OPERATEURS = {
    "//": ("/", "`//` est la division *entière*, qui perd les décimales : écrivez `/`"),
    "^": ("**", "en Python, `^` n'est pas la puissance, qui s'écrit `**`"),
    "*": ("**", "dans {t[0]}, `*` multiplie : la puissance s'écrit `**`"),
    "**": ("*", "dans {t[0]}, `**` est une puissance : la multiplication s'écrit `*`"),
}


def retouches(calcul: Terme) -> Iterator[Retouche]:
    """Chaque retouche d'un seul endroit du calcul, puis celle qui rétablit tous ses carrés."""
    yield from _a_un_endroit(calcul)
    yield (
        _aux_carres(calcul),
        Remarque(e.OPERATION, "`x * 2` double `x` : son carré s'écrit `x ** 2`"),
    )


def _aux_carres(terme: Terme) -> float:
    if not terme.termes:
        return terme.valeur
    valeurs = [*map(_aux_carres, terme.termes)]
    double = terme.operation in ("*", "^") and valeurs[1] == 2
    return appliquer("**" if double else terme.operation, *valeurs)


def _a_un_endroit(terme: Terme) -> Iterator[Retouche]:
    valeurs = [partie.valeur for partie in terme.termes]
    if terme.operation in _OPERATEURS:
        operation, modele = _OPERATEURS[terme.operation]
        if operation != "**" or valeurs[1] in (0.5, 2) or terme.operation == "^":
            yield appliquer(operation, *valeurs), Remarque(e.OPERATION, modele, (terme,))
    if terme.operation in ("round", "int", "ceil"):
        modele = f"`{terme.operation}` fait perdre les décimales de {{t[0]}} : ôtez-le"
        yield valeurs[0], Remarque(e.ARRONDI_GROSSIER, modele, terme.termes[:1])
    if terme.operation == "abs":
        yield valeurs[0], Remarque(e.OPERATION, "`abs` fait perdre le signe, qui compte ici")
    if terme.operation in PRIORITES:
        yield from _parenthesages(terme)
        yield from _portees(terme)
    for rang, partie in enumerate(terme.termes):
        for valeur, remarque in _a_un_endroit(partie):
            yield (
                appliquer(terme.operation, *valeurs[:rang], valeur, *valeurs[rang + 1 :]),
                remarque,
            )


def _portees(terme: Terme) -> Iterator[Retouche]:
    """Une parenthèse fermée trop tôt ou trop tard : un terme entre dans un groupe, ou en sort."""
    operation, (gauche, droite) = terme.operation, terme.termes
    if operation in ("*", "/") and gauche.operation == "*" and gauche.termes[1].operation == "**":
        facteur, puissance = gauche.termes
        for valeur, remarque in _portees(operer(operation, puissance, droite)):
            yield facteur.valeur * valeur, remarque
    if operation in ("*", "/") and gauche.operation == "**":
        base, exposant = gauche.termes
        modele = "{t[0]} reste hors de la racine ou de la puissance, qui doit aussi porter dessus"
        dedans = operer(operation, base, droite) ** exposant
        yield dedans.valeur, Remarque(e.PARENTHESES, modele, (droite,), _DOUTEUSE)
    if operation == "**":
        facteur = gauche
        while facteur.operation in ("*", "/"):
            facteur = facteur.termes[0]
        modele = "le facteur {t[0]} doit rester hors de la racine ou de la puissance"
        dehors = facteur * (gauche / facteur) ** droite
        yield dehors.valeur, Remarque(e.PARENTHESES, modele, (facteur,), _DOUTEUSE)
    elif gauche.operation in PRIORITES and terme.entre_parentheses(0) and not gauche.variable:
        sans = operer(
            gauche.operation, gauche.termes[0], operer(operation, gauche.termes[1], droite)
        )
        yield (
            sans.valeur,
            Remarque(e.PARENTHESES, "les parenthèses de {t[0]} sont de trop", (gauche,), _DOUTEUSE),
        )


def _aplatir(terme: Terme) -> tuple[list[Terme], list[str]]:
    """Ce qui s'écrit d'affilée, sans parenthèses : les opérandes, et les signes entre eux."""
    cotes = [
        _aplatir(partie)
        if partie.operation in PRIORITES and not (partie.variable or terme.entre_parentheses(rang))
        else ([partie], [])
        for rang, partie in enumerate(terme.termes)
    ]
    (gauche, signes_gauche), (droite, signes_droite) = cotes
    return gauche + droite, [*signes_gauche, terme.operation, *signes_droite]


def _evaluer(valeurs: list[float], signes: list[str]) -> float:
    valeurs, signes = [*valeurs], [*signes]
    while signes:
        rang = signes.index(max(signes, key=PRIORITES.__getitem__))
        valeurs[rang : rang + 2] = [appliquer(signes.pop(rang), *valeurs[rang : rang + 2])]
    return valeurs[0]


def _parenthesages(terme: Terme) -> Iterator[Retouche]:
    """Une paire de parenthèses de plus, ou deux, de part et d'autre d'un même signe."""
    operandes, signes = _aplatir(terme)
    if not 2 < len(operandes) <= _CHAINE_MAX or set(signes) in ({"+"}, {"*"}):
        return
    valeurs = [operande.valeur for operande in operandes]

    def grouper(*groupes: tuple[int, int]) -> float:
        v, s = [*valeurs], [*signes]
        for debut, fin in reversed(groupes):
            v[debut : fin + 1], s[debut:fin] = [_evaluer(v[debut : fin + 1], s[debut:fin])], []
        return _evaluer(v, s)

    def ecrire(*groupes: tuple[int, int]) -> Remarque:
        textes = [
            o.variable or (f"({o.ecrire(variables=True)})" if o.termes else str(o))
            for o in operandes
        ]
        suites = (
            textes[debut] + "".join(f" {signes[i]} {textes[i + 1]}" for i in range(debut, fin))
            for debut, fin in groupes
        )
        autour = " et de ".join(f"`{suite}`" for suite in suites)
        effet = "sans elles, les opérations se font dans un autre ordre"
        return Remarque(e.PARENTHESES, f"il manque des parenthèses autour de {autour} : {effet}")

    dernier = len(operandes) - 1
    for debut, fin in combinations(range(len(operandes)), 2):
        demi = debut > 0 and signes[debut - 1 : fin] == ["**", "/"] and valeurs[debut] == 1
        yield (
            grouper((debut, fin)),
            Remarque(e.PARENTHESES, _DEMI) if demi else ecrire((debut, fin)),
        )
    for rang in range(1, dernier - 1):
        if signes[rang] in ("*", "/"):
            groupes = (0, rang), (rang + 1, dernier)
            yield grouper(*groupes), ecrire(*groupes)
