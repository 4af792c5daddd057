"""Marks the tests that start a process, and fails one that starts a process unmarked.

`make quick` runs the tests without the `process` mark. A browser is a process too.
"""

import os
import sys

import pytest

from games.bots.child_process import ChildProcess

FOLDERS = {"browser", "processes"}
FIXTURES = {"empty_database", "empty_site", "new_site", "postgresql"}
AUDIT_EVENTS = {"subprocess.Popen", "os.fork", "os.posix_spawn", "os.spawn", "os.system"}

started = []


def _note(event, arguments):
    if event in AUDIT_EVENTS:
        started.append(f"{event}{arguments[:2]}")


def pytest_configure(config):
    config.addinivalue_line("markers", "process: starts a process, so `make quick` leaves it out")
    # On PostgreSQL, whichever test comes first starts the database.
    if os.environ.get("TEST_DATABASE") != "postgresql":
        sys.addaudithook(_note)


def pytest_itemcollected(item):
    if item.path.parent.name in FOLDERS or FIXTURES & set(item.fixturenames):
        item.add_marker("process")


def pytest_runtest_logstart():
    started.clear()


@pytest.fixture(autouse=True)
def _calling_a_child_process_counts(monkeypatch):
    """Note each use of one. It outlives the test that started it, so nothing else would."""
    call = ChildProcess.call

    def noted(*args, **kwargs):
        started.append("a child process")
        return call(*args, **kwargs)

    monkeypatch.setattr(ChildProcess, "call", noted)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    # Afterwards and not by raising, since the site carries on when a process fails to start.
    report = yield
    if started and report.passed and not item.get_closest_marker("process"):
        report.outcome = "failed"
        report.longrepr = f"Mark this test with @pytest.mark.process: it needs {started[0]}"
    started.clear()
    return report
