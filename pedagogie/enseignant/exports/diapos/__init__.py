"""Les diaporamas."""
