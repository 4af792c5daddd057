"""Django, in a benchmark's own process."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.management import call_command


@contextmanager
def scratch_database() -> Iterator[None]:
    """Set Django up on an empty database, which is thrown away afterwards."""
    with tempfile.TemporaryDirectory() as folder:
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ.update(GOBOOM_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="goboom_site.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        yield
