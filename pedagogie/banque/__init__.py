"""Le contenu des exercices : questions, grandeurs, erreurs, situations et tirages."""
