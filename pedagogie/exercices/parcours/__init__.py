"""Ce qui mène un étudiant à travers la banque : bilan, entraînement, devoir."""
