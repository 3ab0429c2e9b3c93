"""Les fautes qui se voient dans le texte d'une fonction, sans l'exécuter."""

import ast
from collections.abc import Iterator, Sequence

from .. import erreurs as e
from ..verdict import Erreur


def fautes_du_code(fonction: ast.FunctionDef) -> Iterator[tuple[Erreur, str]]:
    """Chacune, avec son récit en Markdown."""
    initiales = {n for instruction in fonction.body for n in _mises_a_zero(instruction)}
    for boucle in ast.walk(fonction):
        if isinstance(boucle, ast.For):
            yield from _fautes_de_la_boucle(boucle, initiales, fonction)
    for noeud in ast.walk(fonction):
        match noeud:
            case ast.Return(ast.BinOp(op=ast.FloorDiv())):
                yield (
                    e.OPERATION,
                    "`//` est la division *entière*, qui perd les décimales : écrivez `/`.",
                )
            case ast.Assign([ast.Name(compteur)], ast.UnaryOp(ast.UAdd())):
                yield (
                    e.CUMUL,
                    f"`{compteur} =+ …` remplace la valeur. Pour l'augmenter, écrivez `+=`.",
                )
            case ast.Expr(ast.BinOp(ast.Name() | ast.Subscript()) | ast.Compare() as perdu):
                yield (
                    e.CUMUL,
                    f"La ligne `{ast.unparse(perdu)[:80]}` "
                    "calcule un résultat, sans le ranger ni le renvoyer.",
                )


def _fautes_de_la_boucle(
    boucle: ast.For, initiales: set[str], fonction: ast.FunctionDef
) -> Iterator[tuple[Erreur, str]]:
    parametres = {parametre.arg for parametre in fonction.args.args}
    if _renvoie_toujours(boucle.body):
        yield (
            e.RETURN_EN_BOUCLE,
            "Votre `return` est dans la boucle, qui s'arrête donc dès son premier tour. "
            "Alignez-le sur le `for`.",
        )
    match boucle:
        case ast.For(ast.Name(i), ast.Name(liste)) if f"{liste}[{i}]" in ast.unparse(boucle):
            yield e.PROGRAMME, f"`for {i} in {liste}` donne les *valeurs*, et non leurs rangs."
        case ast.For(iter=ast.Name(a), body=[ast.For(iter=ast.Name(b))]) if {a, b} <= parametres:
            croisement = f"Vos boucles croisent chaque élément de `{a}` avec *tous* ceux de `{b}`."
            yield e.PROGRAMME, croisement + " Avancez du même pas dans les deux, avec `zip`."
        case ast.For(ast.Name(i), ast.Call(ast.Name("range"), bornes)) if _simple_indice(boucle, i):
            match bornes:
                case [ast.Constant(1), ast.Call()]:
                    yield e.OUBLI, "Votre boucle saute le premier élément, qui porte le numéro 0."
                case [*_, ast.BinOp(ast.Call(), ast.Sub(), ast.Constant(1))]:
                    yield e.OUBLI, "Votre boucle saute le dernier élément : ôtez le `- 1`."
                case [ast.BinOp(ast.Call(), ast.Add(), ast.Constant(1))]:
                    yield e.EN_TROP, "Votre boucle fait un tour de trop, après le dernier élément."
    ensuite = [n for n in ast.walk(fonction) if getattr(n, "lineno", 0) > (boucle.end_lineno or 0)]
    if boucle in fonction.body:
        for instruction in boucle.body:
            for nom in _mises_a_zero(instruction) & noms_lus(*ensuite):
                yield (
                    e.CUMUL,
                    f"`{nom}` repart de zéro à chaque tour. Initialisez-le avant la boucle.",
                )
    # Une variable que la boucle écrit sans jamais la relire ne garde que sa dernière valeur.
    relues = noms_lus(boucle) | {
        n.target.id
        for n in ast.walk(boucle)
        if isinstance(n, ast.AugAssign) and isinstance(n.target, ast.Name)
    }
    for noeud in ast.walk(boucle):
        match noeud:
            case ast.Assign([ast.Name(nom)]) if nom in initiales - relues:
                yield (
                    e.CUMUL,
                    f"À chaque tour, `{nom} = …` efface ce qui précède.",
                )
            case ast.Assign([ast.Subscript() as case], ast.Constant(1)):
                yield (
                    e.CUMUL,
                    f"`{ast.unparse(case)[:80]} = 1` écrase la case : écrivez `+= 1`.",
                )


def _simple_indice(boucle: ast.For, nom: str) -> bool:
    """La variable de la boucle sert à lire `liste[i]`, sans décalage ni tranche."""
    indices = [n.slice for n in ast.walk(boucle) if isinstance(n, ast.Subscript)]
    siens = [indice for indice in indices if nom in noms_lus(indice)]
    return bool(siens) and all(isinstance(indice, ast.Name) for indice in siens)


def _renvoie_toujours(corps: Sequence[ast.stmt]) -> bool:
    if any(isinstance(n, ast.Continue) for instruction in corps for n in ast.walk(instruction)):
        return False
    return any(
        isinstance(i, ast.Return)
        or (isinstance(i, ast.If) and _renvoie_toujours(i.body) and _renvoie_toujours(i.orelse))
        for i in corps
    )


def _mises_a_zero(instruction: ast.stmt) -> set[str]:
    match instruction:
        case ast.Assign(cibles, ast.Constant(0) | ast.List([])):
            return {cible.id for cible in cibles if isinstance(cible, ast.Name)}
    return set()


def noms_lus(*noeuds: ast.AST) -> set[str]:
    noms = (n for noeud in noeuds for n in ast.walk(noeud) if isinstance(n, ast.Name))
    return {nom.id for nom in noms if isinstance(nom.ctx, ast.Load)}
