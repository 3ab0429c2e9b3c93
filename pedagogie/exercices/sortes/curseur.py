"""La question où l'étudiant relie lui-même un curseur ipywidgets à un résultat."""

from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from ...affichage.francais import markdown, rediger
from ..calculs.brouillon import Brouillon
from ..chiffres import Chiffres, Comptes
from ..reponses.essai_de_fonction import appeler
from ..reponses.format_json import ReponseJson, en_json
from ..verdict import Erreur, Verdict
from .fonction import Fonction

NON_RELIE = Erreur("curseur-non-relie", "Un curseur qui n'est relié à rien", 6)
_CONSEILS = {
    "TraitError": "`resultat.value` attend un nombre : calculez-le à partir de `curseur.value`.",
    "TypeError": "Donnez à `observe` le nom de la fonction, sans parenthèses. Elle doit garder son "
    "paramètre `changement`, et lire le nombre dans `curseur.value`, non dans `curseur`.",
}


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Curseur[C: Chiffres = Comptes](Fonction[C]):
    """La réponse est `VBox([curseur, resultat])` : le correcteur déplace l'un et lit l'autre."""

    nom: str = "curseur"
    amorce: str = "reponse = ..."
    code: str = ""

    consigne = "Le correcteur déplacera votre curseur, et lira la valeur du résultat."

    def _appel(self, c: C) -> Markup:
        return rediger("Avec le curseur sur {x}, votre montage", x=self._arguments(c)[0])

    def en_json(self, reponse: object) -> ReponseJson:
        from ipywidgets import Box, ValueWidget

        match reponse.children if isinstance(reponse, Box) else reponse:
            case [ValueWidget(min=_) as curseur, ValueWidget() as resultat] | [
                ValueWidget() as resultat,
                ValueWidget(min=_) as curseur,
            ]:
                depart = curseur.value

                def lire(position: float) -> Any:
                    curseur.value = position
                    return resultat.value if curseur.value == position else "hors de portée"

                # Un premier déplacement, car un curseur déjà en place ne prévient personne.
                appeler(lire, self._arguments(self.chiffres), None)
                reponse_json = self._essayer(lire, None)
                appeler(lire, [depart], None)
                return reponse_json
        return en_json("None" if reponse is None else reponse)  # ce que rend `display(…)`

    @property
    def _forme_attendue(self) -> str:
        return "Il attend vos deux widgets : `VBox([curseur, resultat])`."

    def _expliquer(
        self, verdict: Verdict, reponse_json: ReponseJson, brouillon: Brouillon
    ) -> Verdict:
        appels = self._appels(reponse_json)
        if {"valeur": "hors de portée"} in appels:
            conseil = (
                "Votre curseur n'atteint pas toutes les valeurs demandées : revoyez `min` et `max`."
            )
            return Verdict("faux", markdown(conseil))
        if panne := next((appel["panne"] for appel in appels if "panne" in appel), None):
            conseil = _CONSEILS.get(str(panne), "Suivez son code ligne à ligne.")
            debut = rediger("Quand le curseur bouge, votre fonction lève `{panne}`.", panne=panne)
            return Verdict("faux", debut + " " + markdown(conseil))
        if "valeur" in appels[0] and all(appel == appels[0] for appel in appels):
            conseil = (
                "Le curseur bouge, mais le résultat ne change pas. Avez-vous appelé "
                '`curseur.observe(…, names="value")`, et votre fonction écrit-elle dans '
                "`resultat.value` ?"
            )
            return Verdict("faux", markdown(conseil), (NON_RELIE,))
        return super()._expliquer(verdict, reponse_json, brouillon)
