"""The mixer: new faces every round."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from tournaments.formats import designs
from tournaments.formats.leads import share_leads
from tournaments.formats.pairs import circle
from tournaments.formats.search import Search, SearchResult
from tournaments.formats.tables import Draw, PastSeating, table_sizes

# How hard to try, in swaps and in tables begun. Together they take about a second at most.
BRIEFLY, AT_LENGTH, TURNING_TRIES = 150, 1500, 100_000
FULL_LENGTH = 20_000  # seats times table size. Beyond that a step is slow, so there are fewer
MOST_TO_TURN = 100  # players. More than that have room enough for the search alone


def schedule(players: int, table_size: int, rounds: int, seed: int = 0) -> list[Draw]:
    """Return rounds of tables of players numbered from 0.

    The same seed gives the same schedule.
    """
    return plan(range(players), table_size, rounds, PastSeating(), [], Random(seed))


def plan(
    players: Sequence[int],
    table_size: int,
    rounds: int,
    past: PastSeating,
    planned: Sequence[Draw],
    chance: Random,
) -> list[Draw]:
    """Return the rounds to come.

    `planned` is what they were to be before people came or went.
    """
    players = chance.sample(players, len(players))
    if table_size == 2:
        draws = [circle(players, number) for number in range(rounds)]
    else:
        sizes = table_sizes(len(players), table_size)
        draws = _best(players, sizes, rounds, past, planned, chance)
    for draw in draws:
        chance.shuffle(draw)
        draw.sort(key=len, reverse=True)
        for table in draw:
            chance.shuffle(table)
    share_leads(draws, past.led)
    return draws


def _best(
    players: list[int],
    sizes: list[int],
    rounds: int,
    past: PastSeating,
    planned: Sequence[Draw],
    chance: Random,
) -> list[Draw]:
    def improved(start: Sequence[Draw], steps: int) -> SearchResult:
        padded = [*start, *[[]] * rounds][:rounds]
        search = Search([fitted(draw, players, sizes, chance) for draw in padded], past)
        return search.run(
            steps * FULL_LENGTH // max(FULL_LENGTH, len(players) * sizes[0] * rounds), chance
        )

    def starts() -> Iterator[Sequence[Draw]]:
        tables, size = len(sizes), sizes[0]
        if planned:
            yield planned
        if not past.met and (lines := designs.from_lines(tables, size)):
            yield _without_ghosts(lines[:rounds], players, chance)
        yield []
        possible = size <= tables and rounds * (size - 1) < tables * size
        if possible and not past.met and len(players) <= MOST_TO_TURN:
            turned = designs.from_turning(tables, size, rounds, TURNING_TRIES, chance)
            if turned:
                yield _without_ghosts(turned[:rounds], players, chance)

    found = []
    for start in starts():
        found.append(improved(start, BRIEFLY))
        if found[-1].flawless:
            return found[-1].draws
    return improved(min(found).draws, AT_LENGTH).draws


def _without_ghosts(draws: list[Draw], players: list[int], chance: Random) -> list[Draw]:
    """Return a design for full tables, less the players who are lacking.

    Those should never meet.
    """
    seats = sum(map(len, draws[0]))
    tablemates: list[set[int]] = [set() for _ in range(seats)]
    for table in (table for draw in draws for table in draw):
        for player in table:
            tablemates[player].update(table)
    options = []
    for first in chance.sample(range(seats), min(seats, 40)):
        ghosts = [first]
        while len(ghosts) < seats - len(players):
            ghosts.append(min(range(seats), key=lambda one: _clash(tablemates, ghosts, one)))
        options.append((sum(_clash(tablemates, ghosts, one) for one in ghosts), ghosts))
    gone = min(options)[1][: seats - len(players)]
    name = dict(zip((one for one in range(seats) if one not in gone), players, strict=True))
    return [[[name[p] for p in table if p in name] for table in draw] for draw in draws]


def _clash(tablemates: list[set[int]], ghosts: list[int], one: int) -> int:
    """Return how badly a seat would do as one more ghost.

    Meeting a ghost is worst. Next comes sharing company, who would sit at more small tables.
    """
    return sum(1000 * (one in tablemates[g]) + len(tablemates[one] & tablemates[g]) for g in ghosts)


def fitted(draw: Draw, players: Sequence[int], sizes: list[int], chance: Random) -> Draw:
    """Seat these players at tables of these sizes, as far as possible where `draw` has them."""
    present = set(players)
    tables = sorted(([p for p in table if p in present] for table in draw), key=len, reverse=True)
    kept = [table[:size] for table, size in zip([*tables, *[[]] * len(sizes)], sizes, strict=False)]
    standing = sorted(present.difference(*kept))
    comers = iter(chance.sample(standing, len(standing)))
    return [[*table, *islice(comers, n - len(table))] for table, n in zip(kept, sizes, strict=True)]
