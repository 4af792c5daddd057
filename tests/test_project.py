import re

import pytest
from django.core.management import call_command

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


def test_a_web_process_leaves_numpy_to_the_thinker(tmp_path):
    code = "import sys, goboom_site.asgi, goboom_site.urls; print('numpy' in sys.modules)"
    assert goboom(tmp_path, "shell", "--no-imports", "-c", code).stdout.strip() == "False"
