"""La banque de questions pour Moodle."""
