"""Save what a release stores and offers, as made by a checkout of that release."""

import argparse
import json
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from tests.releases import dumps
from tests.releases.offers import offers_of
from tests.releases.probes import probes, worth_keeping
from tests.releases.sample import fill
from tests.releases.using import seed_for
from tests.rig.services import PostgreSQL
from tests.rig.site import Site
from tests.rig.visitors import Visitor


def save(checkout, release, scratch):
    def new_site(name, **settings):
        (scratch / name / "data").mkdir(parents=True)
        return Site(scratch / name, command=[sys.executable, checkout / "manage.py"], **settings)

    def run(site, *arguments):
        subprocess.run([*site.command, *arguments], env=site.env, check=True)

    site = new_site("sqlite")
    dumps.give_key(site)
    with site:
        sample, records = fill(site)
    sample["saved_at"] = datetime.now(UTC).isoformat()
    (release / "records.jsonl").write_text("".join(f"{json.dumps(one)}\n" for one in records))
    dumps.dump(site, release)
    run(site, "backup", release / "backup.zip")

    # By way of the backup, so that both databases hold the same rows.
    with PostgreSQL().running() as server:
        copy = new_site("postgresql", DATABASE_URL=server.new_database())
        run(copy, "restore", release / "backup.zip")
        dumps.dump(copy, release)

    _write_offers(release, _offers(checkout, site, sample))
    # After the dumps, since a ticket opens only one table.
    with site:
        (ticket,) = Visitor(site).page("/tables/new/").find(name="ticket")
        sample["shuffle"] = {"ticket": ticket["value"], **seed_for(site, ticket["value"])}
    assert sample["shuffle"]["seal"] == ticket["data-seal"]
    (release / "sample.json").write_text(json.dumps(sample, indent=2) + "\n")


def _offers(checkout, site, sample):
    routes = offers_of(checkout, site, sample["sessions"])["routes"]
    by_route = [list(probes(site, sample, route)) for route in routes]
    requests = [request for listed in by_route for request in listed]
    offers = offers_of(checkout, site, sample["sessions"], requests)
    read = offers["fields"]
    offers["fields"] = {
        one: read[one] for listed in by_route for one in worth_keeping(listed, read)
    }
    return offers


def _write_offers(release, offers):
    """A thing to a line."""
    sections = []
    for name, things in offers.items():
        lines = [f"  {json.dumps(one)}: {json.dumps(things[one])}" for one in sorted(things)]
        sections += [f'"{name}": {{\n' + ",\n".join(lines) + "\n}"]
    (release / "offers.json").write_text("{\n" + ",\n".join(sections) + "\n}\n")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.releases.save", description=__doc__)
    parser.add_argument("checkout", type=Path, help="a checkout of the release")
    parser.add_argument("name", help="of the new folder in tests/releases, such as the commit")
    given = parser.parse_args()
    release = Path(__file__).with_name(given.name)
    if release.exists():
        parser.error(f"{release} is already there, and a saved release never changes")
    with tempfile.TemporaryDirectory(prefix="goboom-release-") as scratch:
        release.mkdir()
        save(given.checkout.resolve(), release, Path(scratch))


if __name__ == "__main__":
    main()
