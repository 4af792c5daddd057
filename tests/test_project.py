"""Checks of the project as a whole: its migrations, its manual and its imports."""

import re
import subprocess
import sys
from pathlib import Path

import grimp
import pytest
from django.core.management import call_command

from tests.rig.checkout import APPS, copy_checkout
from tests.rig.site import ROOT, goboom


@pytest.mark.django_db
def test_the_migrations_match_the_models():
    call_command("makemigrations", "--check", "--dry-run")


def test_djangos_own_checks_pass():
    call_command("check", "--fail-level", "WARNING")


def test_the_manuals_python_examples_run(capsys):
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    examples = re.findall(r"```python\n(.*?)```", "".join(p.read_text() for p in pages), re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {})
        assert capsys.readouterr().out


@pytest.mark.process
def test_a_web_process_leaves_numpy_to_the_bots_own_process(tmp_path):
    code = "import sys, goboom_site.asgi, goboom_site.urls; print('numpy' in sys.modules)"
    assert goboom(tmp_path, "shell", "--no-imports", "-c", code).stdout.strip() == "False"


def test_no_test_imports_from_the_benchmarks():
    imports = grimp.build_graph("tests", "benchmarks", cache_dir=None)
    assert imports.direct_import_exists(importer="benchmarks", imported="tests", as_packages=True)
    assert imports.find_matching_direct_imports("tests.** -> benchmarks.**") == []
    assert imports.find_modules_that_directly_import("benchmarks") == set()


@pytest.mark.process
def test_a_module_that_belongs_to_no_layer_breaks_the_import_contracts(tmp_path):
    copy_checkout(tmp_path)
    for app in APPS:
        (tmp_path / app / "stray.py").touch()
    command = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert result.returncode == 1
    unlisted = re.findall(r"not listed as layers:\s+- (\w+)\.stray", result.stdout)
    assert sorted(unlisted) == sorted(APPS)


def test_only_files_that_exist_are_exempt_from_linting():
    exempt = (ROOT / ".ci" / "exempt-from-linting.txt").read_text().split()
    assert [name for name in exempt if not (ROOT / name).is_file()] == []
