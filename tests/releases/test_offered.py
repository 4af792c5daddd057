"""A program written against a release keeps working."""

import json

import pytest

from tests.releases import dumps
from tests.releases.offers import broken, offers_of
from tests.rig.site import ROOT

SECTIONS = [
    *("names", "commands", "environment", "routes", "fields", "api"),
    *("columns", "backups", "tasks", "migrations", "backends"),
]


@pytest.fixture(scope="module")
def released(release):
    return json.loads((release / "offers.json").read_text())


@pytest.fixture(scope="module")
def today(release, sample, released, empty_site):
    site = empty_site()
    dumps.load(site, release)
    dumps.bring_forward(site, sample["saved_at"])
    return offers_of(ROOT, site, sample["sessions"], released["fields"])


@pytest.mark.parametrize("section", SECTIONS)
def test_all_that_was_offered_still_is(released, today, section):
    assert released[section]
    faults = broken(released[section], today[section])
    assert not faults, "\n".join(faults)


def test_no_saved_section_goes_unchecked(released):
    assert released.keys() <= set(SECTIONS)
