"""Le notebook d'accueil : deux exercices pour apprendre à répondre."""

from dataclasses import dataclass

from ...exercices.calculs.terme import Terme
from ...exercices.chiffres import Chiffres
from ...exercices.grandeur import Grandeur, Piege, Rapport
from ...exercices.sortes.calcul import Calcul
from ...exercices.sortes.choix import Choix, Option
from .. import erreurs as e


@dataclass(frozen=True, kw_only=True)
class Promotion(Chiffres):
    total: int
    cyclistes: int

    @property
    def a_velo(self) -> Terme:
        return Terme(self.cyclistes, "les étudiants qui viennent à vélo")

    @property
    def autres(self) -> Terme:
        return Terme(self.total - self.cyclistes, "les étudiants qui ne viennent pas à vélo")

    @property
    def tous(self) -> Terme:
        return (self.a_velo + self.autres).nommer("l'ensemble des étudiants")


QUESTIONS = (
    Calcul(
        id="premier-essai",
        titre="Un premier essai",
        enonce="Sur {total} étudiants, {cyclistes} viennent à vélo. Quelle **part** des étudiants vient à vélo ?",
        chiffres=Promotion(total=24, cyclistes=9),
        grandeur=Grandeur[Promotion](
            chiffres=Promotion,
            forme="part",
            calcul=lambda c: Rapport(c.cyclistes, c.total),
            formules=lambda c: [c.a_velo / c.tous],
            chapitre=0,
            piste="Quelle est la partie, et quel est le tout ?",
            pieges=(
                Piege(
                    e.RESTE,
                    lambda c: Rapport(c.cyclistes, c.total - c.cyclistes),
                    "vous divisez par le nombre des *autres* étudiants.",
                    "Une part se rapporte au tout : combien sont-ils en tout ?",
                ),
                Piege(
                    e.COMPLEMENT,
                    lambda c: Rapport(c.total - c.cyclistes, c.total),
                    "c'est la part de ceux qui ne viennent *pas* à vélo.",
                    "Le dénominateur est le bon. Qui faut-il compter ?",
                ),
                Piege(
                    e.RENVERSE,
                    lambda c: Rapport(c.total, c.cyclistes),
                    "le rapport est à l'envers, et dépasse donc 1.",
                ),
                Piege(
                    e.EFFECTIF,
                    lambda c: c.cyclistes,
                    "c'est un nombre d'étudiants, pas encore une part.",
                    "Par quoi faut-il diviser ?",
                ),
            ),
        ),
        indices=(
            "Une part est une division : la partie sur le tout.",
            "Laissez Python calculer : écrivez `reponse = a / b`, avec les deux nombres de l'énoncé.",
        ),
        corrige="On divise la partie par le tout : {cyclistes}/{total}, soit **{valeur:%}**.",
        bravo='Le correcteur accepte aussi bien `9 / 24` que `0.375`, `0.38` ou `"37,5 %"`.',
    ),
    Choix(
        id="ecrire-une-reponse",
        titre="Une question à choix",
        enonce="Vous avez trouvé 6,25 %. Laquelle de ces lignes s'exécute sans message rouge ?",
        options=(
            Option(
                "`reponse = 6.25 %`",
                "Pour Python, `%` est le reste d'une division : il attend un second nombre, et lève une `SyntaxError`. Comment lui faire lire du texte ?",
            ),
            Option(
                '`reponse = "6,25 %"`',
                "Entre guillemets, c'est du texte : Python le transmet tel quel, et le correcteur sait le lire. `0.0625` convient aussi.",
                juste=True,
            ),
            Option(
                "`reponse = 0,0625`",
                "Python voit deux entiers, `0` et `0625`. Or un entier ne commence pas par un zéro : c'est une `SyntaxError`. Il fallait un point, ou des guillemets.",
            ),
            Option(
                "`reponse = 6,25 pour cent`",
                "Hors des guillemets, Python prend les mots pour du code, et lève une `SyntaxError`. Comment lui faire lire du texte ?",
            ),
        ),
        indices=(
            "Essayez chaque ligne dans une cellule : une erreur ne casse rien.",
            "Python ne cherche pas à comprendre ce qui est entre guillemets.",
        ),
    ),
)
