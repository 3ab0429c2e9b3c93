"""notes.xlsx : ce que la commande y écrit, et ce que l'enseignant y retouche."""
