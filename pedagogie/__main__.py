"""`python -m pedagogie` équivaut à la commande `pedagogie`."""

from .commandes import principal

if __name__ == "__main__":
    raise SystemExit(principal())
