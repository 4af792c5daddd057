"""How long an arena's entrants wait between tables, and how often they meet the same faces.

Each case is an hour, simulated through the site's own seating with no database. A match is one
deal of Go Boom, as long as the careful bot's deals are, and its places are random. The worker looks
at every sweep, as it does in a large arena.
"""

from functools import cache
from itertools import combinations
from random import Random
from statistics import mean, median, quantiles

from games import engine
from tournaments.formats.arena import ArenaProgramme
from tournaments.formats.arena_seating import PATIENCE, REST, Free, seat
from tournaments.formats.length import sample_deals
from tournaments.formats.programme import Setup
from tournaments.formats.tables import Sitting

HOUR, SWEEP = 60 * 60, 2
TO_ARRIVE, PERSONS_TURN, BOTS_TURN = 4, 4, 1.2  # seconds
CASES = [
    (people, size, bots) for people in (5, 12, 200) for size in (2, 4) for bots in (0, size - 1)
]


@cache
def turns(size: int) -> list[int]:
    rules = engine.read_rules({"game": "classic", "rounds": 1}, size)
    return [deal.turns for deal in sample_deals(rules)]


class Hour:
    """One arena, in which nobody pauses."""

    def __init__(self, people: int, size: int, bots: int, seed: int) -> None:
        everyone = range(people + bots)
        self.people, self.chance = people, Random(seed)
        lots = dict(zip(everyone, self.chance.sample(everyone, len(everyone)), strict=True))
        self.programme = ArenaProgramme(
            Setup("arena", size), lots, set(everyone), bots=set(everyone[people:])
        )
        self.ended_at = dict.fromkeys(everyone, -REST)  # each one's last table, or when it will
        self.endings: dict[int, list[int]] = {}  # the tables that end at each second
        self.last: dict[int, set[int]] = {}
        self.waits: list[int] = []
        self.repeats: list[bool] = []
        self.gaps: list[float] = []
        self.with_bots: list[bool] = []

    def run(self) -> "Hour":
        for now in range(HOUR):
            for at in self.endings.pop(now, []):
                (table,) = self.programme.rounds[at]
                places = self.chance.sample(range(1, len(table.entrants) + 1), len(table.entrants))
                self.programme.rounds[at] = [table._replace(places=tuple(places))]
            if now % SWEEP == 0:
                self.look(now)
        return self

    def look(self, now: int) -> None:
        waits = {one: now - self.ended_at[one] - REST for one in range(self.people)}
        waited = {one: wait / PATIENCE for one, wait in waits.items() if wait >= 0}
        bots = [one for one, end in self.ended_at.items() if one >= self.people and end <= now]
        reading = sum(-REST <= wait < 0 for wait in waits.values())
        free = Free(waited, bots, self.people - len(waited), reading=reading)
        if tables := seat(self.programme, free) if waited else []:
            places = {one.entrant: one.place for one in self.programme.standings()}
            for table in tables:
                self.note(now, table, places)
                self.open(now, table)

    def note(self, now: int, table: list[int], places: dict[int, int]) -> None:
        people = [one for one in table if one < self.people]
        if now:
            self.waits += [now - self.ended_at[one] for one in people]
            self.with_bots += [people != table] * len(people)
            for one, other in combinations(people, 2):
                faces = self.last.get(one, set()), self.last.get(other, set())
                self.repeats.append(other in faces[0] or one in faces[1])
                self.gaps.append(abs(places[one] - places[other]))
        self.last |= {one: set(table) for one in table}

    def open(self, now: int, table: list[int]) -> None:
        turn = mean(PERSONS_TURN if one < self.people else BOTS_TURN for one in table)
        seconds = turn * self.chance.choice(turns(len(table))) * self.chance.uniform(0.8, 1.2)
        end = now + TO_ARRIVE + round(seconds)
        self.ended_at |= dict.fromkeys(table, end)
        self.endings.setdefault(end, []).append(len(self.programme.rounds))
        self.programme.rounds.append([Sitting(tuple(table))])


def report(people: int, size: int, bots: int) -> None:
    hours = [Hour(people, size, bots, seed).run() for seed in range(max(1, 200 // people))]
    waits = [wait for hour in hours for wait in hour.waits]
    repeats, gaps, with_bots = (
        mean(value for hour in hours for value in getattr(hour, name))
        for name in ("repeats", "gaps", "with_bots")
    )
    print(
        f"{people:6}{size:6}{bots:6}{median(waits):8.0f}{quantiles(waits, n=20)[-1]:6.0f}"
        f"{max(waits):7}{repeats:9.1%}{gaps:7.1f}{with_bots:11.0%}"
        f"{len(waits) / len(hours) / people:8.0f}",
        flush=True,
    )


if __name__ == "__main__":
    print("Seconds from a table's end to the next, and pairs of people who had just met")
    print("people  size  bots  median   p95  worst  repeats  apart  with bots  tables")
    for case in CASES:
        report(*case)
