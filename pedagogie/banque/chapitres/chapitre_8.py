"""Chapitre 8 : peut-on se fier à ces chiffres ?"""

from ...exercices.chiffres import chiffres
from ...exercices.sortes.choix import Choix, Option
from ...matrice import MatriceConfusion
from ..grandeurs.incertitude import FUITE, P_VALEUR, Echantillon, MargeVisee, duel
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
        enonce="Sur 100 exemples, A obtient 84 succès et B en obtient 80. Le test de McNemar donne *p* = 0,39. Que peut-on conclure ?",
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
                "Ni *p* ni 1 − *p* ne sont la probabilité qu'un classifieur soit le meilleur. Que suppose-t-on pour calculer *p* ?",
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
    Choix(
        id="trouver-la-fuite",
        titre="Trouvez l'erreur",
        etoiles=3,
        enonce="Un hôpital dispose de 2 000 radiographies : dix par patient, pour 200 patients. Son modèle doit servir à de **nouveaux patients**. Il obtient 98 % de succès sur le jeu de test, puis 70 % une fois en service. Quelle étape a faussé l'évaluation ?",
        options=(
            Option(
                "Tirer au sort 400 des images pour former le jeu de test.",
                "Presque chaque image du test a des sœurs, du même patient, dans le jeu d'apprentissage. Il suffit au modèle de reconnaître le patient. Il fallait tirer au sort des *patients*, avec toutes leurs images : c'est ce que fait `GroupShuffleSplit`, dans scikit-learn.",
                juste=True,
            ),
            Option(
                "Réduire chaque image à 256 pixels de côté, avant le découpage.",
                "Chaque image est réduite sans regarder les autres, ni son diagnostic : rien ne passe du test à l'apprentissage. Cherchez ce que les deux jeux ont en commun.",
                erreur=FUITE,
            ),
            Option(
                "Régler le contraste d'après la moyenne du jeu d'apprentissage.",
                "C'est la bonne façon de faire : ce réglage est appris sans le jeu de test. Demandez-vous plutôt si les exemples du test sont vraiment nouveaux.",
                erreur=FUITE,
            ),
            Option(
                "Ne mesurer le modèle qu'une seule fois sur le jeu de test.",
                "C'est justement la règle. Le hasard du tirage n'expliquerait pas non plus une telle chute. Le jeu de test ressemble-t-il à de nouveaux patients ?",
                erreur=FUITE,
            ),
        ),
        indices=(
            "En service, le modèle ne connaît aucune autre image du patient qu'il examine.",
            "Prenez une image du jeu de test. Où sont les neuf autres images de ce patient ?",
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
