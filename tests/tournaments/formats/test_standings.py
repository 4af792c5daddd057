from fractions import Fraction

import pytest

from tournaments.formats.standings import standings
from tournaments.formats.tables import Sitting

ANN, BEN, CAT, DAN, EVE = range(5)
HALF = Fraction(1, 2)


def beat(*entrants, points=()):
    return Sitting(entrants, tuple(range(1, len(entrants) + 1)), points)


def figures(rounds, entrants, *names):
    lines = standings(rounds, {one: one for one in range(entrants)})
    return {line.entrant: tuple(line.figures[name] for name in names) for line in lines}


def test_a_result_is_the_share_of_opponents_beaten_with_ties_counting_half():
    table = Sitting((ANN, BEN, CAT, DAN), (1, 2, 2, 4))
    assert figures([[table]], 4, "score") == {ANN: (1,), BEN: (HALF,), CAT: (HALF,), DAN: (0,)}


def test_somebody_who_stays_away_is_no_opponent():
    table = Sitting((ANN, BEN, CAT, DAN), (1, 2, 3, None))
    assert figures([[table]], 4, "score") == {ANN: (1,), BEN: (HALF,), CAT: (0,), DAN: (0,)}


def test_staying_away_scores_nothing_even_where_nobody_else_is_left_at_the_table():
    assert figures([[Sitting((ANN,), (None,))]], 1, "score") == {ANN: (0,)}


def test_tie_breaks_at_bigger_tables_are_means_over_the_opponents():
    rounds = [[beat(ANN, BEN, CAT), beat(DAN, EVE)], [beat(DAN, ANN, EVE), beat(CAT, BEN)]]
    found = figures(rounds, 5, "score", "buchholz", "sonneborn_berger")
    # Ann: (1/2 + 1) / 2, then (2 + 0) / 2. She beat the first two, and then only Eve.
    assert found[ANN] == (Fraction(3, 2), Fraction(7, 4), Fraction(3, 4))
    assert found[BEN] == (HALF, Fraction(9, 4), HALF)


def test_unplayed_rounds_count_against_a_stand_in_and_a_leaver_gets_halves_as_an_opponent():
    rounds = [
        [beat(ANN, BEN), beat(CAT, DAN), beat(EVE)],
        [Sitting((ANN, CAT), (1, None)), beat(DAN, EVE)],
        [beat(EVE, ANN), Sitting((BEN,), (1,), bye=HALF)],
    ]
    found = figures(rounds, 5, "score", "buchholz", "sonneborn_berger")
    # As opponents Cat and Dan count 1 1/2, for the last round. Ben came back, so he counts 1/2.
    assert found[ANN] == (2, HALF + 2 + 2, HALF + 2)
    assert found[EVE] == (2, 2 + Fraction(3, 2) + 2, 2 + 2)
    assert found[CAT] == (1, Fraction(3, 2) + 1 + 1, Fraction(3, 2))
    assert found[BEN] == (HALF, 2 + HALF + HALF, Fraction(1, 4))


def test_a_table_still_playing_counts_for_nothing_yet():
    rounds = [[beat(ANN, BEN), beat(CAT, DAN)], [Sitting((ANN, CAT)), beat(BEN, DAN)]]
    assert figures(rounds, 4, "score", "buchholz")[ANN] == (1, 1)


@pytest.mark.parametrize(
    ("tie_breaks", "order", "deciders"),
    [
        ([], [ANN, BEN, CAT, DAN], ["lot", "score", "lot", ""]),
        (
            ["head_to_head", "card_points"],
            [BEN, ANN, DAN, CAT],
            ["head_to_head", "score", "head_to_head", ""],
        ),
        (
            ["card_points", "head_to_head"],
            [ANN, BEN, DAN, CAT],
            ["card_points", "score", "head_to_head", ""],
        ),
    ],
)
def test_tie_breaks_apply_in_their_order_and_each_place_knows_what_decided_it(
    tie_breaks, order, deciders
):
    rounds = [
        [beat(BEN, ANN), beat(DAN, CAT)],
        [beat(ANN, CAT, points=(30, 0)), beat(BEN, DAN)],
        [beat(ANN, DAN), beat(CAT, BEN)],
    ]
    lines = standings(rounds, {one: one for one in range(4)}, tie_breaks)
    assert [(line.entrant, line.ahead_by) for line in lines] == list(
        zip(order, deciders, strict=True)
    )


def test_head_to_head_is_skipped_unless_all_in_the_tie_have_met():
    rounds = [[beat(CAT, BEN), beat(ANN, DAN)], [beat(BEN, DAN)]]
    lines = standings(rounds, {one: one for one in range(4)}, ["head_to_head"])
    assert [line.entrant for line in lines] == [ANN, BEN, CAT, DAN]


def test_with_penalties_a_round_not_played_counts_as_its_worst():
    rounds = [[beat(ANN, BEN, points=(-5, -30)), beat(CAT)]]
    assert figures(rounds, 4, "card_points") == {ANN: (-5,), BEN: (-30,), CAT: (-30,), DAN: (-30,)}
