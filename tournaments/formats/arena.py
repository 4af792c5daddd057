"""An arena's scores, streaks and standings.

They are worked out afresh after every table, of which there can be thousands. So the sums are in
whole `PARTS` of a point, and tables that ended alike share their arithmetic.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tournaments.formats.programme import Programme
from tournaments.formats.standings import RoundResult, Standing, results_at
from tournaments.formats.tables import Sitting

STREAK = 2  # outright wins in a row, after which tables score double
PARTS = 2 * math.lcm(*range(1, 12))  # of a point, so that a share of up to 11 opponents is whole
ORDER = ("score", "tables", "card_points", "lot")


class ArenaResult(NamedTuple):
    """How one table went for one entrant."""

    table: Sitting
    parts: int  # the score, with any doubling
    is_doubled: bool
    is_win: bool

    @property
    def score(self) -> Fraction:
        return Fraction(self.parts, PARTS)

    def plain(self, entrant: int) -> RoundResult:
        """Return the result as any round would have it, with the opponents."""
        return results_at(self.table, self.table.round)[entrant]


@dataclass
class ArenaStanding(Standing):
    """A standing with each table behind it, in place of rounds."""

    results: list[ArenaResult] = field(default_factory=list)
    wins_in_a_row: int = 0

    @property
    def has_results(self) -> bool:
        return bool(self.results)

    @property
    def is_on_streak(self) -> bool:
        return self.wins_in_a_row >= STREAK


class ArenaProgramme(Programme):
    """An arena so far. Its next step depends on the time, so its mode works that out."""

    @property
    def has_results(self) -> bool:
        """Whether anybody has come to a table that is over."""
        return any(table.placed for one in self.rounds for table in one)

    def standings(self) -> list[Standing]:
        """Leave out the bots that have not been needed, which would be above all who only lost."""
        results: dict[int, list[ArenaResult]] = {one: [] for one in self.lots}
        wins, points = dict.fromkeys(self.lots, 0), dict.fromkeys(self.lots, 0)
        for table in (table for one in self.rounds for table in one if table.places):
            for entrant, parts in zip(table.entrants, _parts(table.places), strict=True):
                is_doubled, is_win = wins[entrant] >= STREAK, parts == PARTS
                wins[entrant] = wins[entrant] + 1 if is_win else 0
                results[entrant].append(
                    ArenaResult(table, 2 * parts if is_doubled else parts, is_doubled, is_win)
                )
            for entrant, gained in zip(table.entrants, table.points, strict=False):
                points[entrant] += gained
        ranked = {one: own for one, own in results.items() if own or one not in self.bots}
        return _ranked(ranked, wins, points, self.lots)

    def places(self) -> dict[int, int]:
        """Return each entrant's final place. With no result at all, nobody has one."""
        return {one.entrant: one.place for one in self.standings()} if self.has_results else {}


@lru_cache(1024)
def _parts(places: tuple[int | None, ...]) -> tuple[int, ...]:
    """Return what each seat of a table with these places scores, before any doubling."""
    results = results_at(Sitting(tuple(range(len(places))), places), 0)
    return tuple(int(result.score * PARTS) for result in results.values())


def _ranked(
    results: Mapping[int, list[ArenaResult]],
    wins: Mapping[int, int],
    points: Mapping[int, int],
    lots: Mapping[int, int],
) -> list[Standing]:
    keys = {  # in `ORDER`, and less is better
        one: (-sum([result.parts for result in own]), len(own), -points[one], lots[one])
        for one, own in results.items()
    }
    ranked: list[Standing] = []
    for place, one in enumerate(sorted(keys, key=keys.__getitem__), start=1):
        score = Fraction(-keys[one][0], PARTS)
        values = score, Fraction(len(results[one])), Fraction(points[one]), Fraction(-lots[one])
        figures = dict(zip(ORDER, values, strict=True))
        ranked.append(
            ArenaStanding(
                one, score, [], figures, place=place, results=results[one], wins_in_a_row=wins[one]
            )
        )
    for above, below in pairwise(ranked):
        both = zip(ORDER, keys[above.entrant], keys[below.entrant], strict=True)
        above.ahead_by = next(by for by, upper, lower in both if upper != lower)
    return ranked
