"""Les terrains des problèmes : une situation, ce qu'on y fait d'une prédiction, et à quel prix."""

from dataclasses import dataclass
from itertools import product

from ...affichage.francais import nombre
from ...couts import MatriceCouts
from ...exercices.chiffres import Comptes, Situation
from ...matrice import MatriceConfusion
from ..situations import SITUATIONS
from .hasard import Hasard


@dataclass(frozen=True)
class Terrain:
    mots: Situation
    retenu: str  # le sort d'un exemple prédit positif
    retenus: str
    ecarte: str  # celui d'un exemple prédit négatif
    ecartes: str
    manquer_est_pire: bool
    euros: int = 1  # l'ordre de grandeur des coûts

    @property
    def recit(self) -> str:
        """La situation, et sa classe positive."""
        s = self.mots
        return (
            f"{s.recit} Un {s.individu} prédit « {s.positive} » est {self.retenu} ; sinon, il est "
            f"{self.ecarte}. La classe positive est « {s.positive} »."
        )

    def matrice(self, vp: int, fn: int, fp: int, vn: int) -> MatriceConfusion:
        classes = self.mots.positive, self.mots.negative
        return MatriceConfusion.binaire(vp=vp, fn=fn, fp=fp, vn=vn, classes=classes)

    def chiffres(self, m: MatriceConfusion, couts: MatriceCouts | None = None) -> Comptes:
        return Comptes(m=m, situation=self.mots, couts=couts)

    def tirer_les_couts(self, hasard: Hasard) -> MatriceCouts:
        petit = hasard.entier(2, 5) * self.euros
        grand = petit * hasard.entier(3, 6) + hasard.entier(0, 2) * self.euros
        fp, fn = (petit, grand) if self.manquer_est_pire else (grand, petit)
        return MatriceCouts.binaire(fp=fp, fn=fn)

    def tarif(self, couts: MatriceCouts) -> str:
        """Les coûts, sans le nom des cases : les reconnaître fait partie du travail."""
        s, ((_, fn), (fp, _)) = self.mots, couts.valeurs
        return (
            f"Un {s.individu} {s.negative} {self.retenu} coûte {euros(fp)}, et un {s.individu} "
            f"{s.positive} {self.ecarte} coûte {euros(fn)}. Un succès ne coûte rien."
        )


def euros(somme: float) -> str:
    return f"{nombre(somme)} €"


_LOTS = Situation(
    "Dans une laiterie, un modèle repère les lots contaminés.",
    *("lot", "lots", "contaminé", "contaminés", "sain", "sains"),
)
_MOTEURS = Situation(
    "Un atelier reconnaît les moteurs usés à leurs vibrations.",
    *("moteur", "moteurs", "usé", "usés", "intact", "intacts"),
)
TERRAINS = (
    Terrain(SITUATIONS["usine"], "mis au rebut", "mis au rebut", "livré", "livrés", True),
    Terrain(SITUATIONS["fraude"], "bloqué", "bloqués", "accepté", "acceptés", True, 5),
    Terrain(_LOTS, "détruit", "détruits", "vendu", "vendus", True, 100),
    Terrain(SITUATIONS["spam"], "écarté", "écartés", "distribué", "distribués", False),
    Terrain(SITUATIONS["campagne"], "démarché", "démarchés", "ignoré", "ignorés", False),
    Terrain(_MOTEURS, "démonté", "démontés", "laissé en service", "laissés en service", False, 50),
)


def se_detache(valeur: float, *autres: float) -> bool:
    """Aucune de ces autres valeurs ne passerait pour elle, même arrondie."""
    return all(abs(autre - valeur) >= 0.021 for autre in autres)


def est_lisible(vp: int, fn: int, fp: int, vn: int) -> bool:
    """Sur ces quatre cases, une formule fausse ne donne pas par hasard le bon nombre."""
    marges, succes, total = (vp + fn, fp + vn, vp + fp, fn + vn), vp + vn, vp + fn + fp + vn
    if len({vp, fn, fp, vn, *marges}) < 8:
        return False
    lectures = (vp, fn), (vn, fp), (vp, fp), (vn, fn)
    taux = [*(juste / (juste + faux) for juste, faux in lectures), succes / total]
    for rang, ((juste, faux), croisee) in enumerate(zip(lectures, (2, 3, 0, 1), strict=True)):
        fausses = (
            *(faux / (juste + faux), juste / total, juste / succes, juste / faux),
            *(marges[croisee] / marges[rang], juste / 100, (1 + faux) / 100),
        )
        if not se_detache(taux[rang], *taux[rang + 1 :], *fausses):
            return False
    voisines = (taux[0] + taux[1]) / 2, succes / 100, vp / 100, max(marges[:2]) / total
    return se_detache(succes / total, *voisines)


def tirer_des_cases(hasard: Hasard) -> tuple[int, int, int, int]:
    """VP, FN, FP et VN d'une matrice lisible, dont le total est un multiple de 50."""
    while True:
        vp, fn, fp, vn = (hasard.entier(*b) for b in ((24, 75), (8, 34), (8, 38), (85, 170)))
        vn += -(vp + fn + fp + vn) % 50
        if est_lisible(vp, fn, fp, vn):
            return vp, fn, fp, vn


def tirer_des_effectifs(hasard: Hasard, taille: int) -> list[list[int]]:
    """Une matrice à plusieurs classes, dont deux cases symétriques diffèrent toujours."""
    while True:
        rangs = range(taille)
        cases = [
            [hasard.entier(25, 90) if i == j else hasard.entier(1, 14) for j in rangs]
            for i in rangs
        ]
        if all(cases[i][j] != cases[j][i] for i in rangs for j in range(i)):
            return cases


def tirer_des_scores(hasard: Hasard) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """Quatre positifs et cinq négatifs, mieux rangés qu'au hasard, avec une seule égalité."""
    while True:
        positifs, negatifs = (
            tuple(sorted((n / 20 for n in hasard.melanger(vingtiemes)[:taille]), reverse=True))
            for vingtiemes, taille in ((range(5, 20), 4), (range(1, 16), 5))
        )
        ordonnees = sum(p > n for p, n in product(positifs, negatifs))
        if len({*positifs} & {*negatifs}) == 1 and 12 <= ordonnees <= 17:
            return positifs, negatifs
