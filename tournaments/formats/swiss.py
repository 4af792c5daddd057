"""Swiss: like meets like, and nobody meets twice."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import islice
from random import Random

import numpy as np

from tournaments.formats import pairs
from tournaments.formats.leads import share_leads
from tournaments.formats.search import SMALL_TABLE, Search
from tournaments.formats.tables import Draw, Past, table_sizes

STEPS = 600


def next_round(
    scores: Mapping[int, Fraction], table_size: int, past: Past, rounds_left: int, chance: Random
) -> Draw:
    """The leaders' table first."""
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


def _tables(scores: Mapping[int, Fraction], table_size: int, past: Past, chance: Random) -> Draw:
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
