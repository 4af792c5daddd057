"""Rematches before the final of a double elimination, here and in brackets-manager.

It needs Node, and `npm install` in `benchmarks/peer/`.
"""

import json
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import mean, stdev

from tournaments.formats.brackets import double
from tournaments.formats.tables import pair

PEER = Path(__file__).with_name("peer")
SIZES = (8, 12, 16, 24, 32, 64)
EVENTS = 3000


def rematches(entrants: int, chance: Random) -> int:
    """Play one event with random results, and return how many of its matches were rematches."""
    came: dict[object, int] = {seed: seed for seed in range(entrants)}
    games = []
    for slot in double(entrants)[:-2]:
        players = [came[source] for source in slot.sources if source in came]
        chance.shuffle(players)
        came |= {slot.finisher(rank): player for rank, player in enumerate(players)}
        games += [pair(*players)] if len(players) == 2 else []
    assert len(games) == 2 * entrants - 3
    return len(games) - len(set(games))


def peers(entrants: int) -> list[int]:
    command = ["node", "brackets.js", str(entrants), str(EVENTS)]
    counts: list[int] = json.loads(subprocess.check_output(command, cwd=PEER))
    return counts


def main() -> None:
    if not (PEER / "node_modules").is_dir():
        sys.exit(f"First run 'npm install' in {PEER}.")
    print(f"Mean of {EVENTS} events, with its standard error")
    print(f"{'entrants':>8}{'Go Boom':>14}{'brackets-manager':>19}")
    chance = Random(1)
    for entrants in SIZES:
        both = [rematches(entrants, chance) for _ in range(EVENTS)], peers(entrants)
        own, theirs = (f"{mean(one):.2f} ± {stdev(one) / EVENTS**0.5:.2f}" for one in both)
        print(f"{entrants:8}{own:>14}{theirs:>19}")


if __name__ == "__main__":
    main()
