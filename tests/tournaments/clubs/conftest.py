import pytest

from tournaments.roster.limited import readers


@pytest.fixture
def in_process(monkeypatch):
    """Lists are read without a child process, which is slow to start."""
    monkeypatch.setattr(readers, "run", lambda read: read())
