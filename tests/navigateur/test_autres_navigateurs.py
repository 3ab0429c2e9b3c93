"""Le site, un diaporama et un widget de JupyterLab, dans Firefox et dans WebKit.

Tous deux parlent WebDriver : Firefox sur sa prise Marionette, WebKit en HTTP.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

import pytest
from jupyter_pilote import cours, notebook

pytestmark = pytest.mark.lent
PATIENCE = 120  # en secondes
ENTREE, ESPACE = "\ue007", "\ue00d"


def attendre(essai):
    fin = time.monotonic() + PATIENCE
    while time.monotonic() < fin:
        with suppress(FileNotFoundError, ConnectionRefusedError):
            if resultat := essai():
                return resultat
        time.sleep(0.1)
    return None


def exiger(programme):
    if not shutil.which(programme):
        pytest.skip(f"{programme} est absent du PATH")


@contextmanager
def lancer(*commande, **options):
    """Un programme, arrêté à la fin avec tous ceux qu'il a lancés."""
    exiger(commande[0])
    with subprocess.Popen(commande, start_new_session=True, **options) as processus:
        try:
            yield
        finally:
            os.killpg(processus.pid, signal.SIGTERM)


@contextmanager
def firefox(profil):
    (profil / "user.js").write_text('user_pref("marionette.port", 0);')
    with lancer("firefox-esr", "--headless", "--offline", "--marionette", "--profile", profil):
        port = int(attendre((profil / "MarionetteActivePort").read_text))
        with socket.create_connection(("127.0.0.1", port), PATIENCE) as prise:
            flux = prise.makefile("rb")

            def lire():
                taille = b"".join(iter(lambda: flux.read(1) or b":", b":"))
                return json.loads(flux.read(int(taille)))

            def commander(nom, _chemin, **arguments):
                message = json.dumps([0, 1, f"WebDriver:{nom}", arguments]).encode()
                prise.sendall(b"%d:%s" % (len(message), message))
                *_, erreur, resultat = lire()
                assert not erreur, erreur
                return resultat.get("value")

            lire()
            commander("NewSession", "")
            yield commander


@contextmanager
def webkit(profil):
    exiger("WebKitWebDriver")
    with socket.create_server(("127.0.0.1", 0)) as libre:
        port = libre.getsockname()[1]

    def poster(chemin, **corps):
        connexion = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        connexion.request("POST", chemin, json.dumps(corps))
        with connexion.getresponse() as reponse:
            assert reponse.status == 200, reponse.read()
            return json.load(reponse)["value"]

    environnement = os.environ | {"HOME": str(profil)}
    with lancer("xvfb-run", "-a", "WebKitWebDriver", f"--port={port}", env=environnement):
        session = attendre(lambda: poster("/session", capabilities={}))["sessionId"]
        yield lambda _nom, chemin, **corps: poster(f"/session/{session}/{chemin}", **corps)


class Onglet:
    def __init__(self, commander):
        self.commander = commander

    def ouvrir(self, adresse):
        self.commander("Navigate", "url", url=adresse)

    def evaluer(self, expression):
        return self.commander(
            "ExecuteScript", "execute/sync", script=f"return {expression}", args=[]
        )

    def verifier(self, condition):
        assert attendre(lambda: self.evaluer(condition)), condition

    def lire(self, selecteur, attendu):
        self.verifier(f"document.querySelector({selecteur!r})?.textContent.includes({attendu!r})")

    def cliquer(self, selecteur):
        element = f"document.querySelector({selecteur!r})"
        self.verifier(f"!!{element}")
        self.evaluer(f"{element}.scrollIntoView({{ block: 'center' }})")
        (id,) = self.evaluer(element).values()
        self.commander("ElementClick", f"element/{id}/click", id=id)

    def taper(self, texte):
        gestes = [{"type": t, "value": touche} for touche in texte for t in ("keyDown", "keyUp")]
        clavier = {"type": "key", "id": "clavier", "actions": gestes}
        self.commander("PerformActions", "actions", actions=[clavier])

    def changer_le_client_17(self):
        self.cliquer("[data-widget=predictions] button[aria-label*='17']")
        self.lire("[data-widget=predictions]", "5/6")


@pytest.fixture(scope="module", params=[firefox, webkit])
def onglet(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("profil")) as commander:
        commander("SetWindowRect", "window/rect", width=1280, height=900)
        yield Onglet(commander)


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    dossier = tmp_path_factory.mktemp("export")
    for edition in ("site", "diapos"):
        commande = ["exporter", edition, "--chapitres", "1", "--sortie", dossier]
        subprocess.run([sys.executable, "-m", "pedagogie", *commande], check=True)
    return dossier


def test_le_site_corrige_retient_et_cherche_depuis_le_disque(onglet, export):
    onglet.ouvrir((export / "01_taux_de_succes.html").as_uri())
    onglet.verifier("!document.querySelector('[data-etats], .suivante:disabled')")
    onglet.changer_le_client_17()
    onglet.verifier("!document.querySelector('[type=submit]:disabled')")
    onglet.cliquer("[data-question=succes-du-filtre] input")
    onglet.taper(f"1/999{ENTREE}")
    onglet.lire("[data-question=succes-du-filtre] .verdict", "À revoir")
    onglet.cliquer(".suivante")
    onglet.lire(".entrainement .exercice", "Vérifier")
    onglet.ouvrir((export / "progression.html").as_uri())
    onglet.lire("[data-etat-de$=succes-du-filtre]", "à revoir")
    onglet.ouvrir((export / "recherche.html").as_uri() + "?q=succes")
    onglet.lire(".resultats", "Taux de succès")


def test_un_diaporama_avance_et_son_widget_repond(onglet, export):
    onglet.ouvrir((export / "diapos_01_taux_de_succes.html").as_uri())
    onglet.verifier("window.Reveal?.isReady() && !document.querySelector('[data-etats]')")
    onglet.taper(ESPACE)
    onglet.verifier("Reveal.getIndices().h === 1")
    diapo = "document.querySelector('[data-widget=predictions]').closest('section')"
    onglet.evaluer(f"Reveal.slide(Reveal.getIndices({diapo}).h)")
    onglet.changer_le_client_17()


def test_un_widget_repond_dans_jupyterlab(onglet, tmp_path):
    cellule = "from pedagogie import widgets\nwidgets.predictions()"
    (tmp_path / "essai.ipynb").write_bytes(notebook([cellule]))
    with cours(tmp_path) as (_, adresse):
        onglet.ouvrir(adresse._replace(path="/lab/workspaces/essai/tree/essai.ipynb").geturl())
        noyau = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        onglet.verifier(
            f"{noyau}?.status === 'idle' && !document.querySelector('#jupyterlab-splash')"
        )
        onglet.evaluer("void jupyterapp.commands.execute('notebook:run-all-cells')")
        onglet.changer_le_client_17()
        onglet.ouvrir("about:blank")
