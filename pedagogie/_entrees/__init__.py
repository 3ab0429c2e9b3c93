"""Sous la leçon : vérifier et coder ce qu'on lui donne. Rien ici n'est à connaître."""
