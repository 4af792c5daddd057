import pytest

from games.engine import match_is_over, places, read_rules, round_scores
from games.engine.scoring import card_points
from tests.games.engine.positions import dealt, play


def rules(**options):
    return read_rules({"game": "classic", **options}, 3)


def test_ace_is_one_point_numbers_are_their_number_and_court_cards_ten():
    points = [card_points(rules(), rank + "H") for rank in "A23456789TJQK"]
    assert points == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]


@pytest.mark.parametrize(
    ("scoring", "scores"), [("wins", (1, 0, 0)), ("points", (18, 0, 0)), ("penalty", (0, 11, 7))]
)
def test_each_scoring_counts_a_round_its_own_way(scoring, scores):
    assert round_scores(play(dealt("5D", "KS AH", "7C", scoring=scoring), "5D")) == scores


def test_two_winners_each_get_all_the_points():
    state = play(dealt("5D", "6D KS", "7D", ending="finish_trick"), "5D 6D 7D")
    assert round_scores(state) == (10, 0, 10)


@pytest.mark.parametrize(
    ("options", "totals", "rounds", "over"),
    [
        ({}, [99, 0, 0], 9, False),
        ({}, [100, 0, 0], 1, True),
        ({}, [104, 110, 0], 4, True),
        ({}, [110, 110, 0], 4, False),
        ({"rounds": 2}, [500, 0, 0], 1, False),
        ({"rounds": 2}, [5, 0, 0], 2, True),
        ({"rounds": 2}, [5, 5, 0], 2, False),
        ({"rounds": 2}, [5, 5, 9], 3, True),
        ({"scoring": "penalty"}, [100, 100, 20], 5, True),
        ({"scoring": "penalty"}, [100, 20, 20], 5, False),
        ({"scoring": "wins", "target": 1}, [0, 1, 0], 1, True),
    ],
)
def test_a_match_ends_when_it_is_long_enough_and_one_player_is_best(options, totals, rounds, over):
    assert match_is_over(rules(**options), totals, rounds) is over


def test_places_go_by_total_then_by_fewer_points_left_and_may_be_shared():
    last = play(dealt("5D", "9S", "4C", "4H", "2H"), "5D")
    assert places(last, [100, 30, 30, 30, 0]) == [1, 4, 2, 2, 5]


def test_with_penalty_scoring_the_lowest_total_is_first():
    last = play(dealt("5D", "9S", "4C", scoring="penalty"), "5D")
    assert places(last, [50, 100, 20]) == [2, 3, 1]


def test_leavers_are_placed_below_all_who_stayed_the_first_to_leave_lowest():
    last = play(dealt("5D", "9S", "4C", "3C"), "5D")
    assert places(last, [100, 90, 10, 0], left=[0, 2]) == [4, 1, 3, 2]
