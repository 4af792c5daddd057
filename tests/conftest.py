import gc
import os
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from django.conf import settings
from django.test import Client

from accounts.limits import counters
from accounts.models import Player
from tests.rig.services import PostgreSQL, Redis
from tests.rig.site import goboom
from tests.rig.visitors import Site
from tests.settings import ON_POSTGRESQL

pytest_plugins = ["tests.rig.process_marker"]

# As the site does. Beside other workers, NumPy's threads only wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

PASSWORD = "knave of clubs"

if ON_POSTGRESQL:
    # To keep the run short. `security/test_routes.py` still has PostgreSQL serve every route.
    collect_ignore = """
        games/engine games/bots games/coach games/puzzles tournaments/formats tournaments/roster
        accounts/limits goboom_site/settings test_migrations.py releases/test_offered.py

        games/display games/live/test_regions.py games/history/test_replay.py
        games/tables/test_fair_shuffle.py tournaments/display tournaments/events/test_draw.py
        tournaments/views/test_roles.py tournaments/views/test_room_scoring.py
        security/test_strangers.py security/test_markup.py security/test_spoilers.py
    """.split()  # noqa: SIM905
    collect_ignore += [
        path
        for folder in ("browser", "processes")
        for path in (Path(__file__).parent / folder).glob("test_*.py")
        if path.name != "test_streams.py"
    ]


def pytest_collection_finish():
    # Searching for garbage would take a tenth of the run, and what is loaded by now stays.
    gc.freeze()
    gc.set_threshold(50_000)


def fail_if_skipped(report):
    if report.skipped and os.environ.get("FAIL_ON_SKIP"):
        report.outcome, report.longrepr = "failed", f"Not allowed to skip: {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_if_skipped((yield))


@pytest.fixture(scope="session")
def postgresql():
    with PostgreSQL().running() as server:
        yield server


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if ON_POSTGRESQL:
        settings.DATABASES["default"]["PORT"] = request.getfixturevalue("postgresql").port


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrated once, which saves seconds at the start of each embedded site."""
    folder = tmp_path_factory.mktemp("empty")
    assert goboom(folder, "migrate").returncode == 0
    return folder / "goboom.sqlite3"


@pytest.fixture(scope="module")
def new_site(request, tmp_path_factory):
    """Makes a site, not yet started: embedded, or on PostgreSQL and Redis if that is under test."""
    with ExitStack() as cleanup:

        def make(production=ON_POSTGRESQL, first_start=False, **options):
            redis = None
            if production:
                database = request.getfixturevalue("postgresql").new_database()
                redis = cleanup.enter_context(Redis().running())
                options |= {"DATABASE_URL": database, "REDIS_URL": redis.url}
            site = Site(tmp_path_factory.mktemp("site"), **options)
            site.redis = redis
            if not (production or first_start):
                (site.folder / "data").mkdir(mode=0o700)
                shutil.copy(request.getfixturevalue("empty_database"), site.folder / "data")
            return site

        yield make


@pytest.fixture(scope="module")
def site(new_site):
    with new_site() as running:
        yield running
        assert "Traceback" not in "".join(map(running.output, running.processes))


@pytest.fixture(autouse=True)
def fresh_limits():
    counters.local.counts.clear()


def account(name, **fields):
    return Player.objects.create_user(name.lower(), password=PASSWORD, display_name=name, **fields)


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


@pytest.fixture
def ann(db):
    return account("Ann")


@pytest.fixture
def ben(db):
    return account("Ben")


@pytest.fixture
def outsider(db):
    return account("Olga")
