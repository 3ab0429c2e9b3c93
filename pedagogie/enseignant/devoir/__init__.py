"""Écrire un sujet, le relire et le résoudre."""
