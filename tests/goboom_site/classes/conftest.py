import pytest

from tests.goboom_site.classes.setups import Class
from tests.tournaments.clubs.conftest import in_process

__all__ = ["in_process"]


@pytest.fixture
def owls(ann):
    return Class(ann, "Mia Noa Oli")
