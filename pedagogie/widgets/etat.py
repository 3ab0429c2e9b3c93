"""Ce que tous les widgets ont en commun : un état figé, ses actions, ses défis et sa vue."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple, Self

from markupsafe import Markup

from .._entrees.refus import Refus, citer
from ..affichage.rendu import rendre
from ..affichage.tableaux import tableau
from ..matrice import MatriceConfusion

ETATS_MAX = 5000
Actions = dict[str, dict[str, Any]]  # le nom d'une action → les champs qu'elle change


class Defi(NamedTuple):
    """Un défi, jugé sur le seul état présent ; c'est la coque qui le garde coché ensuite."""

    consigne: str
    releve: bool
    lecon: str


@dataclass(frozen=True)
class Etat:
    """Tout ce qu'un widget affiche se déduit de son état."""

    titre: ClassVar[str]
    gabarit: ClassVar[str]

    ecartes: frozenset[int] = field(default=frozenset(), kw_only=True)  # des rangs de défis

    @property
    def matrice(self) -> MatriceConfusion | None:
        return None

    def boutons(self) -> Actions:
        """Ce que change chaque bouton."""
        return {}

    def curseurs(self) -> dict[str, Sequence[float]]:
        """Les positions de chaque champ que règle un curseur."""
        return {}

    def defis(self) -> list[Defi]:
        """Les défis proposés : les mêmes dans tous les états, et dans le même ordre."""
        return [d for rang, d in enumerate(self.defis_envisages()) if rang not in self.ecartes]

    def defis_envisages(self) -> list[Defi]:
        """Des défis que certaines données rendent impossibles, et que trie `garder_les_defis`."""
        return []

    def garder_les_defis(self, etats: Iterable[Self]) -> Self:
        """Écarte les défis relevés d'avance, et ceux qu'aucun de ces états ne relève."""

        def releves(etat: Self) -> set[int]:
            return {rang for rang, defi in enumerate(etat.defis_envisages()) if defi.releve}

        bons = {rang for etat in etats for rang in releves(etat)} - releves(self)
        return replace(self, ecartes=frozenset(range(len(self.defis_envisages()))) - bons)

    def alleger(self) -> Self:
        """Le même widget avec moins de positions, pour une page sans noyau."""
        return self

    def actions(self) -> Actions:
        """Les boutons, puis les positions des curseurs, nommées « champ:rang »."""
        return self.boutons() | {
            f"{champ}:{rang}": {champ: position}
            for champ, positions in self.curseurs().items()
            for rang, position in enumerate(positions)
        }

    def apres(self, action: str) -> Self:
        """L'état suivant. Une action impossible ici, comme un clic en retard, ne change rien."""
        return replace(self, **self.actions().get(action, {}))

    def suites(self) -> dict[str, Self]:
        """L'état où mène chaque action."""
        return {action: replace(self, **champs) for action, champs in self.actions().items()}

    def html(self) -> Markup:
        """La vue, avec ses commandes et ses défis."""
        return self._rendre("cadre")

    def apercu(self) -> Markup:
        """Ce que garde un notebook enregistré : un tableau, sans commande."""
        return self._rendre("apercu")

    def _rendre(self, cadre: str) -> Markup:
        return rendre(
            f"widgets/{self.gabarit}.html",
            cadre=f"widgets/{cadre}.html",
            e=self,
            m=self.matrice,
            tableau=tableau,
        )


def explorer(depart: Etat) -> tuple[list[Etat], list[dict[str, int]]]:
    """Les états accessibles, `depart` en tête, et pour chacun le rang où mène chaque action."""
    etats, rangs, transitions = [depart], {depart: 0}, []
    for etat in etats:  # la liste s'allonge pendant son parcours
        suites = etat.suites()
        for suite in suites.values():
            if rangs.setdefault(suite, len(etats)) == len(etats):
                etats.append(suite)
        if len(etats) > ETATS_MAX:
            raise Refus(f"Ce widget a plus de {ETATS_MAX} états : c'est trop pour une page.")
        transitions.append({action: rangs[suite] for action, suite in suites.items()})
    return etats, transitions


def en_binaire(m: object) -> MatriceConfusion:
    """La matrice de l'utilisateur, sa classe positive étant seule contre toutes les autres."""
    if not isinstance(m, MatriceConfusion):
        raise Refus("Donnez une matrice : MatriceConfusion.depuis(reel=…, predit=…).")
    if not (m.vp + m.fn and m.fp + m.vn):
        raise Refus("Cette matrice doit compter des exemples positifs et des exemples négatifs.")
    return m.un_contre_tous(m.positive)


def verifier_vue(vue: str, vues: Sequence[str]) -> None:
    if vue not in vues:
        raise Refus(f"La vue {vue!r} n'existe pas. Les vues : {citer(vues)}.")
