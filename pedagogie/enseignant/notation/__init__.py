"""Noter une classe : des fichiers rendus aux notes et aux pages de retour."""
