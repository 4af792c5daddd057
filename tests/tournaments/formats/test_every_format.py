from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tests.tournaments.formats.playing import at_random, play_out, programme, result
from tournaments.formats import mixer, swiss
from tournaments.formats.tables import PastSeating, Sitting

FORMATS = {
    "mixer in fours": {"format": "mixer", "table_size": 4, "rounds": 3},
    "mixer in pairs": {"format": "mixer", "rounds": 5, "finale": "double", "finalists": 5},
    "mixer in threes": {
        "format": "mixer",
        "table_size": 3,
        "rounds": 2,
        "finale": "table",
        "finalists": 4,
    },
    "swiss in pairs": {"format": "swiss", "rounds": 5, "finale": "knockout", "finalists": 6},
    "swiss in fives": {"format": "swiss", "table_size": 5, "rounds": 3},
    "round robin": {"format": "round_robin", "finale": "knockout", "finalists": 2},
    "knockout": {"format": "knockout", "third_place": True},
    "knockout in fours": {"format": "knockout", "table_size": 4, "through": 2},
    "knockout in threes": {"format": "knockout", "table_size": 3, "through": 2},
    "double": {"format": "double"},
}


@pytest.mark.parametrize("name", FORMATS)
def test_with_random_withdrawals_it_ends_seats_nobody_twice_and_ranks_everybody(name, monkeypatch):
    # A short search: which seating is found does not matter here.
    for module, budget in ((mixer, "AT_LENGTH"), (mixer, "BRIEFLY"), (swiss, "STEPS")):
        monkeypatch.setattr(module, budget, 20)
    for entrants in range(2, 34):
        chance, event = Random(entrants), programme(entrants, **FORMATS[name])

        def withdraw_some(event, chance=chance):
            event.present = {one for one in event.present if chance.random() > 0.06}

        places, waves = play_out(event, at_random(chance), withdraw_some, seed=entrants)
        assert sorted(places) == list(range(entrants))
        assert all(p <= 2 or p == 1 + sum(o < p for o in places.values()) for p in places.values())
        assert list(places.values()).count(1) <= 1
        for wave in waves:
            seated = [one for table in wave for one in table]
            assert len(seated) == len(set(seated))
            assert event.setup.table_size == 2 or min(map(len, wave)) > 1
        depths = Counter((one, s.depth) for s in event.bracket() if s.table for one in s.entrants)
        assert set(depths.values()) <= {1}


@pytest.mark.parametrize("entrants", range(2, 34))
def test_pairs_need_the_right_number_of_matches(entrants):
    def matches(format, finish):
        places, waves = play_out(programme(entrants, format), finish)
        assert sorted(places.values())[:2] == [1, 2]
        return sum(map(len, waves))

    chance = Random(entrants)
    assert matches("knockout", at_random(chance)) == entrants - 1
    assert matches("double", sorted) == 2 * entrants - 2
    assert matches("double", at_random(chance)) in (2 * entrants - 2, 2 * entrants - 1)


@pytest.mark.parametrize("seed", range(12))
def test_in_double_elimination_everyone_but_the_winner_loses_exactly_twice(seed):
    event = programme(3 + seed, "double")
    places, _ = play_out(event, at_random(Random(seed)))
    losses = Counter(t.entrants[t.places.index(2)] for t in event.bracket_tables.values())
    winner = min(places, key=places.get)
    assert {losses[one] for one in places if one != winner} == {2}
    assert ("rematch-1-1" in event.bracket_tables) == (losses[winner] == 1)


def tables(wave):
    return [sorted(one + 1 for one in table) for table in wave]


def test_eight_are_drawn_so_that_the_best_two_meet_last():
    places, waves = play_out(programme(8, "knockout", third_place=True))
    assert [tables(wave) for wave in waves] == [
        [[1, 8], [4, 5], [2, 7], [3, 6]],
        [[1, 4], [2, 3]],
        [[3, 4], [1, 2]],
    ]
    assert list(places.values()) == [1, 2, 3, 4, 5, 5, 5, 5]


def test_byes_hold_up_nobody():
    assert tables(play_out(programme(5, "knockout"))[1][0]) == [[4, 5], [2, 3]]
    places, waves = play_out(programme(7, "double"))
    assert [tables(wave) for wave in waves[:2]] == [
        [[4, 5], [2, 7], [3, 6]],
        [[1, 4], [2, 3], [6, 7]],
    ]
    assert list(places.values()) == [1, 2, 3, 4, 5, 5, 7]


def test_the_best_of_each_table_go_through_to_new_faces():
    places, waves = play_out(programme(15, "knockout", 4, through=2))
    assert tables(waves[0]) == [[1, 8, 9], [2, 7, 10, 15], [3, 6, 11, 14], [4, 5, 12, 13]]
    assert not PastSeating(waves[:2]).repeats
    assert list(places.values()) == [1, 2, 3, 4, 5, 5, 7, 7, 9, 9, 9, 9, 13, 13, 13]


def test_a_finale_takes_the_top_who_are_still_there_and_ranks_them_first():
    event = programme(6, "round_robin", finale="table", finalists=3)

    def finish(table):
        return sorted(table, reverse=len(table) == 3)

    def leader_leaves(event):
        event.present = event.present - {0} if len(event.rounds) == 5 else event.present

    assert play_out(event, finish, leader_leaves)[0] == {3: 1, 2: 2, 1: 3, 0: 4, 4: 5, 5: 6}


@pytest.mark.parametrize("entrants", [2, 3, 6, 7, 12])
def test_in_a_round_robin_everyone_meets_once_and_leads_about_as_often(entrants):
    _, waves = play_out(programme(entrants, "round_robin"))
    past = PastSeating(waves)
    assert past.met == Counter(combinations(range(entrants), 2))
    assert len(waves) == entrants - 1 + entrants % 2
    assert max(past.led.values()) - min(past.led[one] for one in range(entrants)) <= 1


def test_a_late_comer_to_a_round_robin_meets_everyone_too():
    event = programme(5, "round_robin")
    event.present = {0, 1, 2, 3}

    def arrive(event):
        event.present = set(range(5)) if len(event.rounds) > 1 else event.present

    assert PastSeating(play_out(event, between=arrive)[1]).met == Counter(combinations(range(5), 2))


@pytest.mark.parametrize("format", ["swiss", "mixer"])
@pytest.mark.parametrize(("entrants", "rounds"), [(4, 3), (5, 5), (6, 5), (8, 7), (9, 7), (21, 6)])
def test_pairs_have_no_rematch_and_nobody_a_second_bye(format, entrants, rounds):
    for seed in range(8):
        event = programme(entrants, format, rounds=rounds)
        past = PastSeating(play_out(event, at_random(Random(seed)), seed=seed)[1])
        assert (past.rounds, past.repeats) == (rounds, 0)
        assert max(past.small.values(), default=0) <= 1


@pytest.mark.parametrize("format", ["swiss", "mixer"])
def test_byes_go_round_before_anyone_has_another(format):
    waves = play_out(programme(3, format, rounds=8), at_random(Random(1)))[1]
    byes = [wave[-1][0] for wave in waves]
    assert [len(set(byes[n : n + 3])) for n in (0, 3, 6)] == [3, 3, 2]


@pytest.mark.parametrize("format", ["swiss", "mixer"])
def test_coming_late_earns_no_bye(format):
    for seed in range(10):
        event = programme(7, format, rounds=3)
        event.present = set(range(6))

        def arrive(event):
            event.present = set(range(7))

        assert [6] not in [wave[-1] for wave in play_out(event, between=arrive, seed=seed)[1]]


def test_a_swiss_pairs_like_with_like():
    _, waves = play_out(event := programme(16, "swiss", rounds=4))
    wins = Counter()
    for wave in waves:
        assert all(wins[one] == wins[other] for one, other in wave)
        wins.update(map(min, wave))
    assert [line.score for line in event.standings()[:2]] == [4, 3]


def test_a_swiss_at_bigger_tables_groups_the_leaders_without_rematches_and_shares_small_tables():
    _, waves = play_out(programme(30, "swiss", 4, rounds=4))
    past, winners = PastSeating(waves), {min(table) for table in waves[0]}
    assert set(waves[1][0]) <= winners
    assert (past.repeats, max(past.small.values())) == (0, 1)


def test_a_round_waits_for_its_last_table_and_for_those_who_sit_out():
    event = programme(4, "swiss", rounds=2)
    step = event.next_step(Random())
    event.rounds.append([result(step.draw[0], step.draw[0]), Sitting(tuple(step.draw[1]))])
    assert event.next_step(Random()) is None
    event.rounds[0][1] = result(step.draw[1], step.draw[1])
    event.present, event.resting = {0}, {1}
    assert event.next_step(Random()) is None
    event.present = {0, 1}
    assert sorted(event.next_step(Random()).draw[0]) == [0, 1]


@pytest.mark.parametrize(("entrants", "rounds"), [(16, 4), (20, 4)])
def test_a_small_swiss_at_big_tables_does_not_seat_itself_into_a_rematch(entrants, rounds):
    event = programme(entrants, "swiss", 4, rounds=rounds)
    assert PastSeating(play_out(event, at_random(Random(1)))[1]).repeats == 0


def test_a_round_robin_takes_no_longer_for_a_withdrawal_and_ends_while_somebody_sits_out():
    def leave(event):
        event.present = set(range(7))

    assert len(play_out(programme(8, "round_robin"), between=leave)[1]) == 7

    def rest(event):
        event.present, event.resting = {0}, {1}

    assert play_out(programme(2, "round_robin"), between=rest)[0] == {0: 1, 1: 2}


def test_nobody_wins_a_final_to_which_nobody_comes():
    def leave(event):
        event.present = set()

    assert list(play_out(programme(4, "knockout"), between=leave)[0].values()) == [2, 2, 3, 3]
