from itertools import combinations
from random import Random

import pytest

from tournaments.formats.matching import with_networkx, with_rustworkx


@pytest.mark.parametrize("seed", range(10))
def test_both_libraries_find_as_many_pairs_and_as_heavy(seed):
    chance = Random(seed)
    weights = {two: chance.randrange(1, 10**12) for two in combinations(range(13), 2)}
    edges = [(*two, weight) for two, weight in weights.items() if chance.random() < 0.25]
    one, other = (
        (len(found), sum(weights[min(two), max(two)] for two in found))
        for found in (with_rustworkx(13, edges), with_networkx(13, edges))
    )
    assert one == other
