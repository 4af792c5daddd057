"""Fifty tables and a tournament, through each fault in turn: what is lost, and for how long."""

import argparse
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.rig import faults
from tests.rig.audit import audit
from tests.rig.crowd import Crowd
from tests.rig.drill import Drill
from tests.rig.site import Site
from tests.rig.stack import Stack

TABLES, RATE, CLOCK, SECONDS = 50, 20, 30, 12


def go_through(site: Site, all_faults: list[faults.Fault]) -> None:
    missed = []
    with Crowd(site.url).present() as crowd:
        with Drill(site, crowd).playing(TABLES, CLOCK, RATE) as drill:
            for fault in all_faults:
                time.sleep(5)
                # For longer than a turn's clock, if nobody can move meanwhile.
                outcome = drill.suffer(fault, CLOCK + 5 if fault.stops_everyone else SECONDS)
                made = [click.seconds for click in outcome.clicks if click.status == 200]
                print(
                    f"{fault.name}: answers {dict(Counter(c.status for c in outcome.clicks))},"
                    f" slowest move {max(made, default=0):.2f} s,"
                    f" every page on again after {outcome.recovery:.1f} s"
                )
                if outcome.recovery > 10 or ("Redis" in fault.name and max(made) >= 1):
                    missed.append(fault.name)
        for what, count in audit(site, crowd).items():
            print(f"{count} {what}")
    if missed:
        raise SystemExit(f"Over 10 s to go on, or 1 s for a move, after: {', '.join(missed)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", choices=["production", "embedded"])
    size = parser.parse_args().size
    with tempfile.TemporaryDirectory() as folder:
        if size == "production":
            # All the players come from one address.
            with Stack(Path(folder), GOBOOM_LIMITS_FACTOR="100").running() as stack:
                go_through(stack, faults.of_stack(stack))
        else:
            with Site(Path(folder), pace=1) as site:
                go_through(site, faults.of_embedded(site))


if __name__ == "__main__":
    main()
