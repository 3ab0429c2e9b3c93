"""Les exercices de chaque chapitre : énoncés, indices et corrigés ne sont écrits qu'ici."""
