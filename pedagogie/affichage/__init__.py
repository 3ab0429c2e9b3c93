"""Ce qui se voit : textes, tableaux et figures."""
