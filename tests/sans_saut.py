"""Extension de pytest : avec --sans-saut, un test sauté fait échouer la série."""

import pytest


def pytest_addoption(parser):
    parser.addoption("--sans-saut", action="store_true", help="échoue si un test est sauté")


def pytest_sessionfinish(session):
    rapporteur = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--sans-saut") and rapporteur.stats.get("skipped"):
        rapporteur.write_line("\n--sans-saut : un test sauté compte pour un échec.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
