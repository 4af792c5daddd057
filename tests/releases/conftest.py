import json
from pathlib import Path

import pytest

from tests.rig.site import Site
from tests.settings import ON_POSTGRESQL

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/sample.json"))
assert RELEASES, "with none, every test here would be skipped"


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    """The folder of a saved release."""
    return request.param


@pytest.fixture(scope="module")
def sample(release):
    """Where things are on that release's saved site, and its sessions and token."""
    return json.loads((release / "sample.json").read_text())


@pytest.fixture(scope="module")
def empty_site(request, tmp_path_factory):
    """Makes a site with no tables yet, on the database under test. Its worker is embedded."""

    def make():
        settings = {}
        if ON_POSTGRESQL:
            settings["DATABASE_URL"] = request.getfixturevalue("postgresql").new_database()
        site = Site(tmp_path_factory.mktemp("site"), **settings)
        (site.folder / "data").mkdir(mode=0o700)
        return site

    return make
