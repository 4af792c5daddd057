"""Tables as the formats see them, and what their past says about the next ones."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from copy import deepcopy
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

MOST_ENTRANTS = 512
MOST_ROUNDS = 30

# One round: its tables, each in seat order, so that the first leads. A table of one is a bye.
Draw = list[list[int]]


class Sitting(NamedTuple):
    """Who sat at one table, and how they did."""

    entrants: tuple[int, ...]
    places: tuple[int | None, ...] | None = None  # once it is over; no place is a forfeit
    points: tuple[int, ...] = ()  # card points, if any were played for
    bye: Fraction = Fraction(1)  # what a table of one is worth
    went_on: tuple[int, ...] | None = None  # in a bracket that kept its course past a correction
    absent: Set[int] = frozenset()  # known even while the others still play
    round: int = 0  # as it is stored

    @property
    def placed(self) -> dict[int, int]:
        pairs = zip(self.entrants, self.places or (), strict=False)
        return {entrant: place for entrant, place in pairs if place}


Round = Sequence[Sitting]


def table_sizes(players: int, size: int) -> list[int]:
    """Return the sizes of as few tables as will do, the largest first.

    None is more than one smaller than another.
    """
    tables = math.ceil(players / size)
    return [(players + tables - 1 - number) // tables for number in range(tables)]


def pair(one: int, other: int) -> tuple[int, int]:
    return (one, other) if one < other else (other, one)


class PastSeating:
    """Counts of what should be shared out: meetings, first leads and small tables."""

    def __init__(self, draws: Iterable[Sequence[Sequence[int]]] = ()) -> None:
        self.met = Counter[tuple[int, int]]()
        self.seated, self.led = Counter[int](), Counter[int]()
        self.small = Counter[int]()  # at a smaller table than others; for pairs, that is a bye
        self.rounds = 0
        self.add(draws)

    def plus(self, draws: Iterable[Draw]) -> "PastSeating":
        longer = deepcopy(self)
        longer.add(draws)
        return longer

    def add(self, draws: Iterable[Sequence[Sequence[int]]]) -> None:
        for draw in draws:
            self.rounds += 1
            largest = max(map(len, draw))
            for table in draw:
                self.met.update(combinations(sorted(table), 2))
                self.seated.update(table)
                self.led.update(table[:1] if table[1:] else ())
                self.small.update(table if len(table) < largest else ())

    @classmethod
    def of(cls, rounds: Iterable[Round]) -> "PastSeating":
        return cls([table.entrants for table in tables] for tables in rounds)

    @property
    def repeats(self) -> int:
        """Meetings of two who had met before."""
        return self.met.total() - len(self.met)
