import pytest


@pytest.fixture(autouse=True)
def real_limits(settings):
    settings.LIMITS_FACTOR = 1
