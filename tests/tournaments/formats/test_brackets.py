from collections import Counter
from random import Random

import pytest

from tests.tournaments.formats.playing import at_random, play_out, programme
from tournaments.formats import knockout
from tournaments.formats.brackets import Finisher, double, without_byes
from tournaments.formats.tables import pair


def rematches(entrants, seed, **setup):
    """Those before the final, each as the sides and rounds of its two meetings."""
    play_out(event := programme(entrants, "double", **setup), at_random(Random(seed)))
    met = {}
    for state in event.bracket():
        if state.table and state.slot.side in ("main", "losers"):
            met.setdefault(pair(*state.entrants), []).append(state.slot[:2])
    return [meetings for meetings in met.values() if meetings[1:]]


@pytest.mark.parametrize(("entrants", "most"), [(9, 0.9), (16, 0.9), (17, 0.9), (32, 0.9)])
def test_double_elimination_keeps_rematches_few(entrants, most):
    def mean(**setup):
        return sum(len(rematches(entrants, seed, **setup)) for seed in range(100)) / 100

    assert mean() < most
    assert mean() < mean(old_bracket=True) - 0.1


def test_a_bracket_that_was_drawn_in_the_old_shape_keeps_it():
    def dropped(**old):
        fourth = (slot for slot in double(32, **old) if slot[:2] == ("losers", 4))
        return [slot.sources[0].slot for slot in fourth]

    assert dropped(old=True) == ["main-3-3", "main-3-4", "main-3-1", "main-3-2"]
    assert dropped() != dropped(old=True)


@pytest.mark.parametrize("entrants", [*range(2, 20), 33, 300, 512])
def test_the_draw_alone_numbers_every_match_and_names_what_feeds_it(entrants):
    slots = double(entrants)
    numbers, matches = knockout.match_numbers(slots, entrants), without_byes(slots, entrants)
    assert sorted(numbers.values()) == list(range(1, 2 * entrants))
    assert set(Counter(source for slot in matches for source in slot.sources).values()) == {1}
    for slot in matches:
        feeders = [one.slot for one in slot.sources if isinstance(one, Finisher)]
        assert all(numbers[key] < numbers[slot.key] for key in feeders)
    if entrants < 40:
        play_out(event := programme(entrants, "double"), at_random(Random(entrants)))
        assert {*event.bracket_tables, "rematch-1-1"} == set(numbers)
