"""Copies the checkout and runs `make` there, so that a test can change its files."""

import shutil
import sys
from pathlib import Path

from tests.rig.services import program
from tests.rig.site import ROOT

APPS = ("accounts", "games", "goboom_site", "tournaments")


def copy_checkout(folder: Path) -> Path:
    """Copy the source and the files at the top into `folder`, and return it."""
    for name in (*APPS, "templates", ".ci"):
        shutil.copytree(ROOT / name, folder / name)  # with what Python has compiled, to save time
    for file in filter(Path.is_file, ROOT.glob("[!.]*")):
        shutil.copy2(file, folder)
    return folder


def make_command(*arguments: str) -> list[str]:
    """Return a `make` command that uses the tests' own Python and installs nothing."""
    tools = Path(sys.executable).parent
    return [program("make"), "--assume-old=.venv/dev", f"BIN={tools}", *arguments]
