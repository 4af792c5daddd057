"""The rule that chooses the tests of `make quick`, tried on sample tests."""

import re
import subprocess
import sys

from tests.rig.site import ROOT, environment

SAMPLES = """
import os, subprocess, sys
import pytest
from games.bots.child_process import ChildProcess

child = ChildProcess(niceness=0)

def start():
    subprocess.run([sys.executable, "-c", ""])

@pytest.fixture
def new_site():
    start()

@pytest.fixture
def unknown():
    start()

def test_plain(): pass
def test_known_fixture(new_site): pass
def test_unknown_fixture(unknown): pass
def test_unmarked(): start()

@pytest.mark.process
def test_marked(): child.call(os.getpid, seconds=60)

def test_child_already_running(): child.call(os.getpid, seconds=60)
"""


def outcomes(folder, *flags):
    (folder / "test_samples.py").write_text(SAMPLES)
    (folder / "browser").mkdir()
    (folder / "browser" / "test_page.py").write_text("def test_in_folder(): pass")
    command = [sys.executable, "-m", "pytest", "-p", "tests.rig.process_marker", "-rA", *flags]
    settings = {"PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "TEST_DATABASE": ""}
    result = subprocess.run(
        command, cwd=folder, env=environment(folder, **settings), capture_output=True, text=True
    )
    found = re.findall(r"^(PASSED|FAILED|ERROR) \S+::test_(\w+)", result.stdout, re.MULTILINE)
    return {name: outcome for outcome, name in found}


def test_a_test_is_marked_by_its_folder_by_a_fixture_or_by_hand(tmp_path):
    marked = outcomes(tmp_path, "-m", "process")
    assert marked == dict.fromkeys(["in_folder", "known_fixture", "marked"], "PASSED")


def test_an_unmarked_test_that_needs_a_process_fails(tmp_path):
    found = outcomes(tmp_path)
    assert {name for name in found if found[name] != "PASSED"} == {
        "unknown_fixture",
        "unmarked",
        "child_already_running",
    }
