"""What the bots win in the arena, against their targets."""

import argparse
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from games import engine
from games.bots import BOTS
from games.bots.arena import ArenaMatch, Contender, interval

SEED = 2031
ROUND = {"game": "classic", "scoring": "wins", "target": 1}
TO_100, DUEL, EIGHTS = {"game": "classic"}, {"game": "duel"}, ROUND | {"game": "eights"}


class Row(NamedTuple):
    label: str
    rules: Mapping[str, object]
    players: int
    bot: str
    against: str
    target: int | None = None
    matches: int = 4000


def pair(bot: str, against: str, *targets: int | None) -> list[Row]:
    sizes = zip((2, 4), targets or (None, None), strict=True)
    return [Row("round", ROUND, size, bot, against, target) for size, target in sizes]


ROWS = [
    *pair("strong", "tips", 71, 42),
    *pair("expert", "tips", 76, 46),
    *pair("expert", "random", 74, 43),
    *pair("expert", "strong", 54, 27),
    *pair("master", "expert", 55, 27),
    *pair("master", "tips", 80, None),
    Row("round", ROUND, 2, "master", "random"),
    *[row._replace(matches=1000) for row in pair("random", "gentle")],
    Row("to-100", TO_100, 2, "expert", "tips", 93, matches=1200),
    Row("to-100", TO_100, 2, "master", "expert", matches=300),
    Row("to-100", TO_100, 2, "strong", "tips", matches=1200),
    Row("duel", DUEL, 2, "expert", "random", 67),
    Row("duel", DUEL, 2, "strong", "random", matches=1000),
    Row("eights", EIGHTS, 2, "strong", "tips", matches=1000),
    Row("eights", EIGHTS, 4, "strong", "tips", matches=1000),
    Row("crowd", ROUND, 8, "expert", "tips", matches=400),
]


def measure(row: Row) -> str:
    matches = row.matches
    rules = engine.read_rules(row.rules, row.players)
    seats = [Contender(n, BOTS[n]) for n in [row.bot] + [row.against] * (row.players - 1)]
    for number in range(matches):
        ArenaMatch(rules, seats, SEED, number).play()
    low, high = interval(seats[0].wins, matches)
    return (
        f"{row.label:7}{row.bot:7} against {row.players - 1} {row.against:9}"
        f"{seats[0].wins / matches:6.1%} ({low:.1%} to {high:.1%}) of {matches}, "
        f"target {row.target or '-':>2}, {seats[0].mean_ms:.2f} ms a choice"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", nargs="*", help="round, to-100, duel, eights or crowd")
    parser.add_argument("--bot", choices=BOTS, help="only the rows of this one")
    given = parser.parse_args()
    rows = [row for row in ROWS if row.label in given.labels or not given.labels]
    rows = [row for row in rows if given.bot in (row.bot, None)]
    with ProcessPoolExecutor(2) as pool:
        for line in pool.map(measure, rows):
            print(line, flush=True)


if __name__ == "__main__":
    main()
