import json
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tests.rig.site import goboom
from tests.rig.visitors import only_line
from tests.tournaments.formats.playing import play_out, programme
from tournaments.formats import designs
from tournaments.formats.leads import share_leads
from tournaments.formats.mixer import schedule
from tournaments.formats.search import Search
from tournaments.formats.tables import PastSeating, table_sizes


def meetings(draws):
    return Counter(
        two for draw in draws for table in draw for two in combinations(sorted(table), 2)
    )


def spread(counts, players):
    return max(counts[one] for one in range(players)) - min(counts[one] for one in range(players))


@pytest.mark.parametrize(
    "shape",
    [
        *("16x4x5", "20x4x5", "24x4x6", "28x4x7", "32x4x7", "40x4x8", "24x4x7", "512x4x9"),
        *("9x3x4", "15x3x7", "18x3x7", "21x3x9", "25x5x6", "30x5x6", "35x5x7", "42x6x7"),
        *("23x4x5", "21x4x5", "27x4x7", "30x4x7", "37x4x8", "14x3x6", "29x5x5", "7x2x7"),
    ],
)
@pytest.mark.parametrize("seed", [0, 1])
def test_nobody_meets_twice_and_small_tables_and_leads_are_shared_out(shape, seed):
    players, size, rounds = map(int, shape.split("x"))
    draws = schedule(players, size, rounds, seed)
    assert len(draws) == rounds
    for draw in draws:
        assert sorted(one for table in draw for one in table) == list(range(players))
        assert [len(table) for table in draw] == table_sizes(players, size)
    assert max(meetings(draws).values()) == 1
    tables = [table for draw in draws for table in draw]
    assert spread(Counter(one for t in tables if len(t) < size for one in t), players) <= 1
    assert spread(Counter(table[0] for table in tables if table[1:]), players) <= 1


@pytest.mark.parametrize(
    ("players", "size", "sizes"),
    [(23, 4, [4, 4, 4, 4, 4, 3]), (5, 4, [3, 2]), (9, 6, [5, 4]), (3, 4, [3]), (5, 2, [2, 2, 1])],
)
def test_a_remainder_sits_at_smaller_tables(players, size, sizes):
    assert table_sizes(players, size) == sizes


def test_repeats_that_cannot_be_avoided_are_few_and_spread():
    # Each table of a second round holds two who sat together in the first.
    assert PastSeating(schedule(12, 4, 2)).repeats == 3
    met = meetings(schedule(12, 4, 4))
    assert max(met.values()) == 2
    assert len(met) >= 54  # of the 66 pairs


@pytest.mark.parametrize(
    ("tables", "size"), [(4, 4), (8, 4), (9, 3), (12, 3), (16, 4), (25, 5), (27, 6)]
)
def test_lines_in_a_field_of_any_order_never_meet_twice(tables, size):
    draws = designs.from_lines(tables, size)
    assert len(draws) >= tables
    assert max(meetings(draws).values()) == 1


def test_the_search_keeps_true_count_of_its_cost():
    past = PastSeating(schedule(11, 4, 2))
    found = Search(schedule(11, 4, 3, seed=1), past).run(60, Random(0))
    assert found.cost == pytest.approx(Search(found.draws, past).cost)


def test_a_lead_is_passed_down_a_chain_where_the_plain_choice_would_double_up():
    draws = [[[0, 1]], [[1, 2]], [[0, 1]]]
    share_leads(draws, Counter())
    assert sorted(draw[0][0] for draw in draws) == [0, 1, 2]


@pytest.mark.parametrize(("start", "then"), [(24, 23), (23, 24), (21, 23), (24, 22)])
def test_a_mixer_replans_without_repeats_when_people_come_or_go(start, then):
    event = programme(24, "mixer", 4, rounds=5)
    event.present = set(range(start))

    def change(event):
        event.present = set(range(then if len(event.rounds) > 1 else start))

    assert PastSeating(play_out(event, between=change)[1]).repeats == 0


@pytest.mark.process
def test_the_command_prints_the_same_schedule_for_the_same_seed_without_a_data_folder(tmp_path):
    shape = ["--players", 23, "--table-size", 4, "--rounds", 5, "--seed", 3]
    printed = json.loads(goboom(tmp_path / "data", "seating", *shape, "--json").stdout)
    assert printed == {"rounds": schedule(23, 4, 5, 3), "repeats": 0}
    assert printed["rounds"] != schedule(23, 4, 5, 4)
    assert not (tmp_path / "data").exists()


@pytest.mark.process
def test_the_command_owns_up_to_repeats_and_names_a_wrong_number(tmp_path):
    said = goboom(tmp_path, "seating", "--players", 12, "--table-size", 4, "--rounds", 2).stdout
    assert "This one has 3, and no two players meet more than 2 times" in said
    wrong = goboom(tmp_path, "seating", "--players", 1, "--table-size", 4, "--rounds", 2)
    assert "--players: '1' is not a whole number from 2 to 512" in only_line(wrong)
