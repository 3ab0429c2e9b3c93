"""Les situations où l'on pose des questions. Leurs noms d'individus sont tous masculins."""

from ..exercices.chiffres import Situation as Situation

# fmt: off
SITUATIONS = {
    "campagne": Situation(
        "Un modèle choisit les clients qui recevront une publicité.",
        "client", "clients", "acheteur", "acheteurs", "non-acheteur", "non-acheteurs"),
    "depistage": Situation(
        "Un test dépiste une maladie.",
        "patient", "patients", "malade", "malades", "sain", "sains"),
    "spam": Situation(
        "Un filtre écarte les courriels indésirables.",
        "courriel", "courriels", "indésirable", "indésirables", "légitime", "légitimes"),
    "fraude": Situation(
        "Une banque bloque les paiements qu'un modèle juge frauduleux.",
        "paiement", "paiements", "frauduleux", "frauduleux", "régulier", "réguliers"),
    "usine": Situation(
        "Dans une usine, une caméra repère les composants défectueux.",
        "composant", "composants", "défectueux", "défectueux", "conforme", "conformes"),
}
# fmt: on

# Pour les questions à plusieurs classes : le récit, l'individu, puis les classes.
TRIS = {
    "fruits": (
        "Une machine trie des fruits.",
        "fruit",
        "fruits",
        ("abricot", "pêche", "prune", "brugnon"),
    ),
    "langues": (
        "Un modèle devine la langue d'un message.",
        "message",
        "messages",
        ("catalan", "espagnol", "italien", "portugais"),
    ),
    "oiseaux": (
        "Une application reconnaît les oiseaux à leur chant.",
        "oiseau",
        "oiseaux",
        ("grive", "merle", "mésange", "pinson"),
    ),
}
