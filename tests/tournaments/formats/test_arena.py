"""An arena's scoring and seating, with no database."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from tournaments.formats.arena import ArenaProgramme
from tournaments.formats.arena_seating import Free, seat
from tournaments.formats.programme import Setup
from tournaments.formats.tables import Sitting


def arena(entrants, *tables, size=2):
    """Entrants are numbered from 1, which is also their lot."""
    everyone = range(1, entrants + 1)
    lots = dict(zip(everyone, everyone, strict=True))
    return ArenaProgramme(Setup("arena", size), lots, set(everyone), rounds=[[t] for t in tables])


def in_order(*entrants, points=()):
    return Sitting(entrants, tuple(range(1, len(entrants) + 1)), points)


def of_first(*places):
    """The standing of somebody who has these places in turn, at tables of three."""
    others = {1: (2, 3), 2: (1, 3), 3: (1, 2), "shared": (1, 3), None: (1, 2)}
    tables = [Sitting((1, 2, 3), (1 if p == "shared" else p, *others[p])) for p in places]
    return next(one for one in arena(3, *tables).standings() if one.entrant == 1)


@pytest.mark.parametrize(
    ("places", "scores", "is_on_streak"),
    [
        ([1], [1], False),
        ([1, 1], [1, 1], True),
        ([1, 1, 1, 1], [1, 1, 2, 2], True),
        ([1, 1, 2, 1], [1, 1, 1, 1], False),
        ([1, 1, 3, 1, 1, 1], [1, 1, 0, 1, 1, 2], True),
        ([1, 2, 1, 1], [1, 0.5, 1, 1], True),
        ([1, "shared", 1], [1, 0.75, 1], False),
        ([1, 1, "shared", 1], [1, 1, 1.5, 1], False),
        ([1, 1, None, 1], [1, 1, 0, 1], False),
    ],
)
def test_tables_score_double_after_two_outright_wins_until_one_is_not_won(
    places, scores, is_on_streak
):
    standing = of_first(*places)
    assert [one.score for one in standing.results] == scores
    assert (standing.score, standing.is_on_streak) == (sum(scores), is_on_streak)


def test_a_win_by_forfeit_counts_towards_a_streak_and_is_doubled_in_one():
    alone = Sitting((1, 2), (1, None))
    first, _second = arena(2, in_order(1, 2), alone, alone).standings()
    assert [one.score for one in first.results] == [1, 1, 2]


@pytest.mark.parametrize("size", range(2, 13))
def test_a_share_is_exact_at_any_size_and_an_open_table_counts_for_nothing(size):
    everyone = range(1, size + 1)
    standings = arena(size, in_order(*everyone), Sitting(tuple(everyone))).standings()
    assert [one.score for one in standings] == [Fraction(size - n, size - 1) for n in everyone]
    assert {one.figures["tables"] for one in standings} == {1}


def test_ties_go_to_fewer_tables_then_card_points_then_lot():
    tables = [
        in_order(1, 5, points=(90, 0)),
        in_order(6, 1),
        in_order(4, 5, points=(20, 0)),
        in_order(3, 5),
        in_order(2, 6),
    ]
    order = [(one.entrant, one.ahead_by) for one in arena(6, *tables).standings()]
    parted = ["card_points", "lot", "tables", "card_points", "score", ""]
    assert order == list(zip([4, 2, 3, 1, 6, 5], parted, strict=True))


def tables(programme, people, waited=0.0, bots=(), coming=99, blocks=frozenset()):
    free = Free(dict.fromkeys(people, waited), bots, coming, blocks)
    return sorted(map(sorted, seat(programme, free)))


def test_neighbours_in_the_standings_meet_and_distant_ones_wait_a_little():
    assert tables(arena(100), [1, 99, 2, 98], waited=0.1) == [[1, 2], [98, 99]]
    assert tables(arena(100), [1, 99], waited=0.1) == []
    assert tables(arena(100), [1, 99], waited=0.5) == [[1, 99]]


def test_last_tables_faces_are_parted_if_they_can_be_and_else_wait_only_for_somebody():
    programme = arena(4, in_order(1, 2), Sitting((3, 4), (None, None)))
    assert [1, 2] not in tables(programme, [1, 2, 3, 4], waited=1)
    assert tables(programme, [1, 2], waited=0.9) == []
    assert tables(programme, [1, 2], waited=1) == [[1, 2]]
    assert tables(programme, [1, 2], coming=0) == [[1, 2]]


@pytest.mark.parametrize(("coming", "reading", "is_seated"), [(7, 0, 1), (8, 0, 0), (7, 1, 0)])
def test_with_few_tables_in_play_a_flawed_one_waits_half_as_long(coming, reading, is_seated):
    programme = arena(12, in_order(1, 2))
    assert len(seat(programme, Free({1: 0.5, 2: 0.5}, [], coming, reading=reading))) == is_seated
    assert seat(programme, Free({1: 0.4, 2: 0.4}, [], coming, reading=reading)) == []


def test_whoever_has_waited_longest_is_not_the_one_left_over():
    assert any(3 in table for table in seat(arena(3), Free({1: 0.0, 2: 0.0, 3: 1.0}, [], 0)))


def test_a_small_field_is_shared_out_evenly_and_a_large_one_fills_its_tables():
    programme = arena(99, size=4)
    assert sorted(map(len, tables(programme, range(1, 6), coming=0))) == [2, 3]
    assert sorted(map(len, tables(programme, range(1, 6), waited=0.1))) == [4]


def test_nobody_is_given_a_bot_just_before_a_person_is_free_unless_out_of_patience():
    def found(waited, reading):
        return seat(arena(3), Free({1: waited}, [3], 1, reading=reading))

    assert (found(0.7, 0), found(0.7, 1), found(1, 1)) == ([[1, 3]], [], [[1, 3]])


def test_the_lead_goes_to_whoever_has_had_it_least():
    programme = arena(2, in_order(1, 2))
    assert seat(programme, Free({1: 0, 2: 0}, [], 0)) == [[2, 1]]


@pytest.mark.parametrize("seed", range(60))
def test_any_seating_is_sound_and_leaves_nobody_who_has_waited_and_could_play(seed):
    chance = Random(seed)
    size, entrants = chance.choice([2, 2, 3, 4, 6, 12]), chance.randint(12, 40)
    everyone = range(1, entrants + 1)
    programme = arena(
        entrants, *(in_order(*chance.sample(everyone, size)) for _ in range(20)), size=size
    )
    free = chance.sample(everyone, chance.randint(1, entrants))
    bots, people = free[: len(free) // 3], free[len(free) // 3 :]
    pairs = [two for two in combinations(people, 2) if seed % 2 and chance.random() < 0.1]
    blocks = {*pairs, *((b, a) for a, b in pairs)}
    found = tables(programme, people, 1, bots, chance.randrange(50), blocks)
    seats = Counter(one for table in found for one in table)
    assert set(seats.values()) <= {1}
    for table in found:
        assert 2 <= len(table) <= size
        assert set(table) & set(people)
        assert blocks.isdisjoint(combinations(table, 2))
    left = set(people) - set(seats)
    assert not left or set(bots) <= set(seats)
    assert blocks or len(left) <= 1
