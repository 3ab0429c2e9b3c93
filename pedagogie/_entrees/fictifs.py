"""Les données fictives du chapitre 10. On sait ce qu'un modèle peut en apprendre.

`RandomState` donne les mêmes nombres dans toutes les versions de NumPy.
"""

import numpy as np
import pandas as pd


def patients() -> tuple[pd.DataFrame, pd.Series, pd.Series]:
    """48 patients, vus cinq fois : les mesures, la classe et le patient de chaque ligne.

    La classe d'un patient est tirée au sort. Ses 200 mesures lui sont propres, et varient peu.
    """
    hasard = np.random.RandomState(3)
    patient = np.arange(48).repeat(5)
    malade = hasard.permutation([True, False] * 24)[patient]
    mesures = hasard.normal(size=(48, 200))[patient] + hasard.normal(scale=0.5, size=(240, 200))
    return pd.DataFrame(mesures), pd.Series(malade), pd.Series(patient)


def jours() -> tuple[pd.DataFrame, pd.Series]:
    """36 semaines d'un atelier, jour par jour : cinq capteurs, et la classe, chargé ou calme.

    La classe d'une semaine est tirée au sort. Les capteurs dérivent, sans rapport avec elle.
    """
    hasard = np.random.RandomState(4)
    charge = (hasard.random_sample(36) < 0.5).repeat(7)
    capteurs = hasard.normal(size=(252, 5)).cumsum(axis=0)
    return pd.DataFrame(capteurs), pd.Series(charge)


def clients() -> tuple[pd.DataFrame, pd.Series]:
    """240 clients, les 48 acheteurs en tête : deux attributs liés à l'achat, et la classe."""
    achete = np.arange(240) < 48
    attributs = np.random.RandomState(0).normal(size=(240, 2)) + 2 * achete[:, None]
    return pd.DataFrame(attributs), pd.Series(achete)
