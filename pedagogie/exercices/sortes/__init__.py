"""Les sortes de questions : un nombre, une matrice, un choix, une fonction…"""
