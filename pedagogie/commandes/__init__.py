"""Les sous-commandes de `pedagogie` : leurs options, et rien du travail lui-même."""
