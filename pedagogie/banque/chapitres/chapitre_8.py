"""Chapitre 8 : peut-on se fier à ces chiffres ?"""

from ...exercices.chiffres import chiffres
from ...exercices.sortes.choix import Choix, Option
from ...matrice import MatriceConfusion
from ..grandeurs.incertitude import P_VALEUR, Echantillon, MargeVisee, duel
from ..poser import poser
from ..situations import SITUATIONS

_DEPISTAGE = MatriceConfusion.binaire(vp=18, fn=12, fp=47, vn=923, classes=("malade", "sain"))

QUESTIONS = (
    poser(
        "borne_de_wilson",
        Echantillon(succes=19, total=20),
        id="dix-neuf-sur-vingt",
        enonce="Un vendeur annonce « 95 % de succès ». Il a obtenu {succes} succès sur {total} exemples. Calculez, avec Python, la **borne basse** de l'intervalle de Wilson à 95 %.",
        resolu="from pedagogie import Proportion\n\nreponse = Proportion(19, 20).intervalle()[0]",
        bravo="Ce classifieur pourrait bien se tromper près d'une fois sur quatre.",
    ),
    poser(
        "taille_du_test",
        MargeVisee(marge=0.02),
        id="marge-de-deux-points",
        enonce="Vous voulez connaître un taux de succès à 2 points près, soit une marge de {marge}. D'après la règle marge ≈ 1/√*n*, **combien d'exemples** faut-il dans le jeu de test ?",
        bravo="Pour une marge d'un seul point, il en faudrait quatre fois plus.",
    ),
    poser(
        "marge_du_rappel",
        chiffres(_DEPISTAGE, SITUATIONS["depistage"]),
        id="marge-du-depistage",
        etoiles=2,
        bravo="Mille patients, et le rappel n'est pourtant connu qu'à 18 points près : il faudrait davantage de *malades*.",
    ),
    poser(
        "desaccords",
        duel(les_deux=152, a_seul=19, b_seul=8, aucun=21),
        id="compter-les-desaccords",
        etoiles=2,
        bravo="Sans le nombre de succès *communs*, que ne donne aucune des deux matrices, ce calcul était impossible.",
    ),
    Choix(
        id="lire-une-p-valeur",
        titre="Lire une p-valeur",
        etoiles=2,
        enonce="Sur 100 exemples, A obtient 84 succès et B en obtient 80. Le test de McNemar donne une p-valeur de 0,39. Que peut-on conclure ?",
        options=(
            Option(
                "Tous deux ont le même vrai taux de succès.",
                "Ne pas voir une différence ne prouve pas qu'elle est absente. Avec 100 exemples, un vrai écart de quelques points passe le plus souvent inaperçu.",
                erreur=P_VALEUR,
            ),
            Option(
                "Il y a 39 % de chances que A et B se vaillent vraiment.",
                "C'est la lecture à l'envers. La p-valeur *suppose* que A et B se valent, puis mesure la rareté du résultat. Elle ne donne pas la probabilité de cette supposition.",
                erreur=P_VALEUR,
            ),
            Option(
                "A est meilleur que B, avec une probabilité de 61 %.",
                "Ni la p-valeur ni son complément ne sont la probabilité qu'un classifieur soit le meilleur. Que suppose-t-on pour la calculer ?",
                erreur=P_VALEUR,
            ),
            Option(
                "Ce jeu de test ne suffit pas à les départager.",
                "Entre deux classifieurs de même valeur, un déséquilibre au moins aussi fort surviendrait 39 fois sur 100 : il n'a rien d'étonnant. A est peut-être meilleur, mais il faudrait plus d'exemples pour le montrer.",
                juste=True,
            ),
        ),
        indices=(
            "La p-valeur se calcule en supposant que les deux classifieurs se valent.",
            "Un résultat qui survient 39 fois sur 100 contredit-il cette supposition ? La prouve-t-il ?",
        ),
    ),
    poser(
        "p_valeur",
        duel(les_deux=38, a_seul=5, b_seul=1, aucun=6),
        id="mcnemar-a-la-main",
        plus_loin=True,
        etoiles=3,
        bravo="Cinq victoires contre une, et le hasard en ferait autant plus d'une fois sur cinq.",
    ),
)
