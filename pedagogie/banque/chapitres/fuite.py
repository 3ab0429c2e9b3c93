"""L'exercice sur la fuite de données."""

from ...exercices.sortes.choix import Choix, Option
from ..grandeurs.incertitude import FUITE

TROUVER_LA_FUITE = Choix(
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
)
