"""Swiss: like meets like, and nobody meets twice."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import islice
from random import Random

import numpy as np

from tournaments.formats import mixer, pairs
from tournaments.formats.leads import share_leads
from tournaments.formats.search import SMALL_TABLE, Search
from tournaments.formats.tables import Draw, PastSeating, table_sizes

STEPS = 600


def plan(
    scores: Mapping[int, Fraction],
    table_size: int,
    rounds: int,
    past: PastSeating,
    planned: Sequence[Draw],
    chance: Random,
) -> list[Draw]:
    """Return the next round, and for a small field at big tables a way to finish as a mixer would.

    It goes by score only where that leads to no more rematches than the way it already has.
    """
    draw, players = next_round(scores, table_size, past, rounds, chance), sorted(scores)
    if table_size == 2 or len(players) > 2 * (table_size - 1) * (past.rounds + rounds):
        return [draw]
    mixed = mixer.plan(players, table_size, rounds, past, planned, chance)
    if not past.rounds:
        return mixed
    after = past.plus([draw])
    by_score = [
        draw,
        *(mixer.plan(players, table_size, rounds - 1, after, [], chance) if rounds > 1 else []),
    ]
    return min(by_score, mixed, key=lambda draws: past.plus(draws).repeats)


def next_round(
    scores: Mapping[int, Fraction],
    table_size: int,
    past: PastSeating,
    rounds_left: int,
    chance: Random,
) -> Draw:
    """Return one round seated by score, the leaders' table first."""
    if table_size == 2:
        halves = {player: round(2 * score) for player, score in scores.items()}
        draw = pairs.by_score(halves, past, rounds_left, chance)
    else:
        draw = _tables(scores, table_size, past, chance)
    draw.sort(key=lambda table: (len(table) == 1, -sum(scores[p] for p in table) / len(table)))
    for table in draw:
        chance.shuffle(table)
    share_leads([draw], past.led)
    return draw


def _tables(
    scores: Mapping[int, Fraction], table_size: int, past: PastSeating, chance: Random
) -> Draw:
    """Cut the standings into tables, then mend rematches by the swaps that disturb them least."""
    players = sorted(scores)
    order = iter(sorted(chance.sample(players, len(players)), key=lambda one: -scores[one]))
    sizes = table_sizes(len(players), table_size)
    start = [list(islice(order, size)) for size in chance.sample(sizes, len(sizes))]
    points = np.array([float(scores[player]) for player in players])
    gaps = (points[:, None] - points) ** 2
    # Scaled so that no swap gains more by closer scores than by a fairer small table.
    apart = gaps * SMALL_TABLE / (2 * table_size * max(1, gaps.max()))
    return Search([start], past, apart).run(STEPS, chance).draws[0]
