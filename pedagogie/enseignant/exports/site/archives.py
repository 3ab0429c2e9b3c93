"""Les données qu'une page garde compressées, ou ne charge qu'au besoin. Voir `outils.js`."""

import json

from ..vivant import compresser


def a_charger(nom: str, donnees: object) -> dict[str, str]:
    """Le fichier que lit `charger(nom)`."""
    return {f"ressources/{nom}.js": f'ARCHIVES[{json.dumps(nom)}] = "{compresser(donnees)}";\n'}
