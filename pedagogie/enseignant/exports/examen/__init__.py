"""Les examens à imprimer."""
