"""Une copie réexécutée ne voit qu'elle-même. Les fichiers et le serveur visés sont ceux du test."""

import socket
import sys
from pathlib import Path
from time import sleep
from uuid import uuid4

import pytest
from enseignant_fictif import NUMERO
from etudiant_fictif import CopieFictive

from pedagogie.enseignant.notation import bac_a_sable as module
from pedagogie.enseignant.notation.bac_a_sable import BacASable

pytestmark = [pytest.mark.lent, pytest.mark.usefixtures("avec_bac_a_sable")]


@pytest.fixture(scope="module", params=["un bubblewrap commun", "un par copie"])
def bac_a_sable(request):
    with BacASable([], []) as instance:
        if instance.disponible and instance._commun and request.param == "un par copie":
            instance._commun.fermer()
            instance._commun = None
        yield instance


def evaluer(bac_a_sable, expression, avant=""):
    """La valeur de l'expression dans le bac à sable, ou la panne de sa cellule."""
    code = f"import os, socket, pedagogie\n{avant}\n"
    reexecution = bac_a_sable.reexecuter(
        {0: code + f"pedagogie.question('libre').verifier({expression})"}
    )
    return reexecution.pannes.get(0) or reexecution.valeurs[0][0][1]


def test_elle_ne_lit_ni_les_copies_ni_les_fichiers_de_l_enseignant(sujet_enrichi, enseignant):
    voisine = enseignant.deposer({"voisine.ipynb": b"{}"}).rendus / "voisine.ipynb"
    chemins = [voisine, sujet_enrichi.chemin, Path(__file__), Path(sys.executable)]
    code = f"import os\nreponse = str([os.path.exists(c) for c in {[*map(str, chemins)]}])"
    assert enseignant.doute(CopieFictive(sujet_enrichi, NUMERO).repondre("q2", code)).startswith(
        "q2"
    )
    assert all(chemin.exists() for chemin in chemins)
    assert enseignant.case("copie", "q2 : réponse").value == "[False, False, False, True]"


def test_des_copies_rangees_dans_un_dossier_visible_sont_masquees(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "DONNEES", tmp_path)
    (tmp_path / "rendus").mkdir()
    for nom in ("rendus/a.ipynb", "sujet.ipynb", "public"):
        (tmp_path / nom).write_bytes(b"secret")
    with BacASable([tmp_path / "rendus", tmp_path / "sujet.ipynb"], []) as bac_a_sable:
        public, copie, sujet = (
            evaluer(bac_a_sable, f"open({str(tmp_path / nom)!r}).read()")
            for nom in ("public", "rendus/a.ipynb", "sujet.ipynb")
        )
    assert public == "secret" and "secret" not in copie + sujet


def test_elle_ne_voit_pas_l_environnement_de_l_enseignant(monkeypatch):
    monkeypatch.setenv("TEMOIN", "secret")
    with BacASable([], []) as bac_a_sable:
        assert evaluer(bac_a_sable, "os.environ.get('TEMOIN', 'absent')") == "absent"


def test_elle_n_ecrit_que_dans_son_dossier(bac_a_sable, tmp_path):
    assert evaluer(bac_a_sable, "open('brouillon', 'w').write('abc')") == 3
    for dossier in (tmp_path, "/"):
        assert "échoue" in evaluer(bac_a_sable, f"open({f'{dossier}/temoin'!r}, 'w').write('abc')")
    assert not list(tmp_path.iterdir())
    for dossier in (module.PAQUET, module.DONNEES, sys.prefix):
        assert evaluer(bac_a_sable, f"os.access({str(dossier)!r}, os.W_OK)") is False


def test_rien_ne_passe_d_une_copie_a_la_suivante(bac_a_sable):
    restes = "[os.path.exists('note'), 'x' in globals(), hasattr(pedagogie, 'x')]"
    assert evaluer(bac_a_sable, restes, "open('note', 'w'); x = pedagogie.x = 1") == [True] * 3
    assert evaluer(bac_a_sable, restes) == [False] * 3


def test_elle_n_atteint_pas_un_serveur_de_la_boucle_locale(bac_a_sable):
    with socket.create_server(("127.0.0.1", 0)) as serveur:
        adresse = serveur.getsockname()
        assert "échoue" in evaluer(bac_a_sable, f"socket.create_connection({adresse}, 2)")
        serveur.setblocking(False)
        with pytest.raises(BlockingIOError):
            serveur.accept()
        socket.create_connection(adresse).close()  # il écoutait bien


def test_sa_memoire_et_son_disque_sont_bornes(bac_a_sable):
    assert "MemoryError" in evaluer(bac_a_sable, "len(bytes(3 * 2**30))")
    remplir = "[open(str(n), 'wb').write(bytes(2**20)) for n in range(110)]"
    assert "OSError" in evaluer(bac_a_sable, remplir)


def test_ce_qu_elle_renvoie_est_borne(bac_a_sable):
    bavarde = "for _ in range(300): pedagogie.question('libre').verifier('x' * 20_000)"
    assert evaluer(bac_a_sable, "1", bavarde) == "arrête Python"


def vivants(nom):
    """Les processus qui se sont donné ce nom."""
    trouves = 0
    for fichier in Path("/proc").glob("[0-9]*/comm"):
        try:
            trouves += fichier.read_bytes().strip() == nom
        except OSError:
            continue
    return trouves


def test_ni_elle_ni_sa_descendance_ne_survivent_a_sa_limite(bac_a_sable, monkeypatch):
    monkeypatch.setattr(module, "SECONDES_PAR_CELLULE", 3)
    nom, vus, lire = uuid4().hex[:15].encode(), [], module._Lecteur.lire

    def compter(*arguments):
        try:
            return lire(*arguments)
        finally:
            vus.append(vivants(nom))

    monkeypatch.setattr(module._Lecteur, "lire", compter)
    tenace = f"""import ctypes, signal, time
ctypes.CDLL(None).prctl(15, {nom})
signal.signal(signal.SIGTERM, signal.SIG_IGN)
os.fork() or os.setsid()
time.sleep(60)"""
    assert evaluer(bac_a_sable, "1", tenace) == "ne s'arrête pas"
    assert vus == [2]
    assert any(not vivants(nom) or sleep(0.1) for _ in range(200))


def test_elle_n_est_reprise_que_trois_fois(bac_a_sable):
    mortelles = dict.fromkeys(range(3), "import os; os._exit(1)")
    reponse = {9: "import pedagogie; pedagogie.question('libre', id='q').verifier(1)"}
    assert bac_a_sable.reexecuter(mortelles | reponse).valeurs[9] == [("q", 1)]
    reexecution = bac_a_sable.reexecuter(mortelles | {3: mortelles[0]} | reponse)
    assert not reexecution.valeurs and "4 cellules" in reexecution.echec


def test_une_copie_lente_de_bout_en_bout_est_arretee(bac_a_sable, monkeypatch):
    monkeypatch.setattr(module, "SECONDES_PAR_COPIE", 1)
    reexecution = bac_a_sable.reexecuter(dict.fromkeys(range(100), "import time; time.sleep(0.3)"))
    assert "dépasse le temps permis" in reexecution.echec
