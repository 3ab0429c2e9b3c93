"""Ce que les tests partagent : un navigateur, un JupyterLab, et des tirages reproductibles."""

import pytest
from hypothesis import HealthCheck, settings
from jupyter_pilote import CHROMIUM, JupyterPilote, chromium

settings.register_profile(
    "cours",
    derandomize=True,
    max_examples=60,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("cours")


@pytest.fixture(scope="session")
def navigateur():
    if not CHROMIUM:
        pytest.skip("Chromium est absent du PATH")
    with chromium() as instance:
        yield instance


@pytest.fixture(scope="session")
def jupyter(navigateur):
    with JupyterPilote(navigateur) as instance:
        yield instance
