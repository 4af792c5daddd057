"""Fifty tables and a tournament, through each fault in turn: what is lost, and for how long."""

import argparse
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from tests.rig import faults, loads, room_faults, uploads
from tests.rig.audit import audit
from tests.rig.crowd import Crowd
from tests.rig.drill import Drill, Outcome
from tests.rig.faults import Fault
from tests.rig.site import Site
from tests.rig.stack import Stack

RATE, CLOCK = 20, 30
# Each lists the faults of one file, for a drill that is under way.
LOADS: list[Callable[[Drill], list[Fault]]] = [
    loads.of_drill,
    room_faults.of_drill,
    uploads.of_drill,
]


def go_through(site: Site, outages: list[Fault], options: argparse.Namespace) -> None:
    missed = []
    with Crowd(site.url).present() as crowd:
        with Drill(site, crowd).playing(options.tables, CLOCK, RATE) as drill:
            for fault in [fault for listed in LOADS for fault in listed(drill)] + outages:
                if options.only and not any(words in fault.name for words in options.only):
                    continue
                time.sleep(5)
                # For longer than a turn's clock, if nobody can move meanwhile.
                outcome = drill.suffer(
                    fault, CLOCK + 5 if fault.stops_everyone else options.seconds
                )
                print(
                    f"{fault.name}: answers {dict(Counter(c.status for c in outcome.clicks))},"
                    f" p99 {1000 * outcome.p99:.0f} ms, slowest move {slowest(outcome):.2f} s,"
                    f" every page on again after {outcome.recovery:.1f} s",
                    flush=True,
                )
                missed += [f"{fault.name} ({target})" for target in missed_targets(fault, outcome)]
        for what, count in audit(site, crowd).items():
            print(f"{count} {what}")
    if missed:
        raise SystemExit(f"Missed: {', '.join(missed)}")


def slowest(outcome: Outcome) -> float:
    return max((click.seconds for click in outcome.clicks if 200 <= click.status < 300), default=0)


def missed_targets(fault: Fault, outcome: Outcome) -> list[str]:
    is_missed = {
        "10 s to go on": outcome.recovery > 10,
        "1 s for a move": "Redis" in fault.name and slowest(outcome) >= 1,
        "p99 of 250 ms": fault.spares_moves and outcome.p99 >= 0.25,
    }
    return [target for target, missed in is_missed.items() if missed]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", choices=["production", "embedded"])
    parser.add_argument("--only", nargs="+", metavar="WORDS", help="of the names of the faults")
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=12, help="of a fault that lets play go on")
    options = parser.parse_args()
    sys.setswitchinterval(0.0005)  # so that the thread which times moves waits for no other
    with tempfile.TemporaryDirectory() as folder:
        if options.size == "production":
            # All the players come from one address.
            with Stack(Path(folder), GOBOOM_LIMITS_FACTOR="100").running() as stack:
                go_through(stack, faults.of_stack(stack), options)
        else:
            with Site(Path(folder), pace=1) as site:
                go_through(site, faults.of_embedded(site), options)


if __name__ == "__main__":
    main()
