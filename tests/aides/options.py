"""Extension de pytest : --lents ajoute les tests lents, et --sans-saut refuse qu'on en saute."""

import os
from pathlib import Path

import pytest


def pytest_addoption(parser):
    parser.addoption("--sans-saut", action="store_true", help="échoue si un test est sauté")
    parser.addoption("--lents", action="store_true", help="passe aussi les tests lents")


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(Path(__file__).with_name("nbval.cfg"))
    os.environ["PEDAGOGIE_SANS_MEMOIRE"] = "1"  # les noyaux de nbval en héritent


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--lents"):
        config.hook.pytest_deselected(items=[t for t in items if t.get_closest_marker("lent")])
        items[:] = [t for t in items if not t.get_closest_marker("lent")]


def pytest_sessionfinish(session):
    rapporteur = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--sans-saut") and rapporteur and rapporteur.stats.get("skipped"):
        rapporteur.write_line("\n--sans-saut : un test sauté compte pour un échec.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
