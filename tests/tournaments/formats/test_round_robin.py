from fractions import Fraction

from tests.tournaments.formats.playing import play_out, programme
from tournaments.formats.standings import standings
from tournaments.formats.tables import Sitting

PLACES = {">": (1, 2), "=": (1, 1), "+": (1, None), "-": (None, None)}


def rounds_of(results):
    """`1>2` beat, `1=2` tied, `1+2` won by forfeit, `1-2` both stayed away; `/` ends a round."""
    return [
        [Sitting((int(one), int(other)), PLACES[how]) for one, how, other in games.split()]
        for games in results.split("/")
    ]


def counted(results, players, **setup):
    event = programme(players, "round_robin", **setup)
    event.rounds = rounds_of(results)
    return event.standings()


def test_a_forfeit_counts_as_a_played_game_in_every_tie_break():
    results = "4>0 1>5 2>3 / 1>0 2>5 4>3 / 0>2 1>4 5>3 / 3>0 2>1 4+5 / 0>5 1>3 4>2"
    first, second = counted(results, 6)[:2]
    assert (first.entrant, first.score, first.ahead_by) == (1, 4, "head_to_head")
    assert (second.entrant, second.score) == (4, 4)
    assert [one.figures["sonneborn_berger"] for one in (first, second)] == [8, 7]
    assert counted(results, 6, old_count=True)[0].entrant == 4


def test_a_forfeit_decides_head_to_head_and_a_rest_adds_to_nothing():
    lines = counted("1+0 2>3 / 0>2 3>1 / 0>3 1>2", 5)
    assert [(one.entrant, one.ahead_by) for one in lines[:2]] == [(1, "head_to_head"), (0, "score")]
    assert lines[0].figures["sonneborn_berger"] == 2 + 1


def test_with_penalties_a_forfeit_costs_the_most_that_any_game_did_and_a_rest_nothing():
    event = programme(3, "round_robin")
    event.rounds = [
        [Sitting((0, 1), (1, 2), (0, -10)), Sitting((2,), (None,))],
        [Sitting((0, 2), (1, None)), Sitting((1,), (1,), bye=Fraction())],
    ]
    points = {one.entrant: one.figures["card_points"] for one in event.standings()}
    assert points == {0: 0, 1: -10, 2: -10}


def test_head_to_head_is_applied_again_among_those_whom_it_leaves_level():
    # 0 to 3 have 3 points each. Among them 0 and 1 have 2, and 2 and 3 have 1.
    results = "1>0 3>2 4>5 / 0>2 1>3 / 0>3 2>1 / 0>4 5>1 / 5>0 1>4 / 2>4 3>5 / 2>5 3>4"
    lots, order = {one: one for one in range(6)}, ["head_to_head"]
    for lines in (
        counted(results, 6, tie_breaks=order),
        standings(rounds_of(results), lots, order),
    ):
        assert [one.entrant for one in lines[:4]] == [1, 0, 3, 2]
        assert [(one.figures["head_to_head"], one.again) for one in lines[:2]] == [
            (2, [1]),
            (2, [0]),
        ]
        assert [one.ahead_by for one in lines[:4]] == [*["head_to_head"] * 3, "score"]
    once = counted(results, 6, tie_breaks=order, old_count=True)
    assert [one.entrant for one in once[:4]] == [0, 1, 2, 3]


def test_a_round_robin_has_an_order_of_its_own_and_never_buchholz():
    def order(**chosen):
        return list(programme(4, "round_robin", **chosen).setup.tie_break_order)

    assert order() == ["head_to_head", "sonneborn_berger", "card_points"]
    assert order(tie_breaks=["card_points", "buchholz"]) == ["card_points"]


def test_whoever_is_away_forfeits_to_each_opponent_until_they_are_back():
    event = programme(6, "round_robin")

    def away_for_two_rounds(event):
        event.present = set(range(6)) - ({0} if len(event.rounds) in (1, 2) else set())

    waves = play_out(event, between=away_for_two_rounds)[1]
    (own,) = (one for one in event.standings() if one.entrant == 0)
    hows = [one.result.how for one in own.rounds]
    assert (len(waves), hows) == (5, ["played", *["forfeit_lost"] * 2, *["played"] * 2])
    assert sum(one.score for one in event.standings()) == 15


def test_the_last_one_left_wins_the_games_that_were_never_seated():
    event = programme(4, "round_robin")

    def all_but_the_weakest_leave(event):
        event.present = {3}

    places, waves = play_out(event, between=all_but_the_weakest_leave)
    event.ended = True
    assert (len(waves), places[3], event.standings()[0].score) == (1, 1, Fraction(2))
