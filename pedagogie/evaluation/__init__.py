"""D'un fichier de prédictions à son rapport."""
