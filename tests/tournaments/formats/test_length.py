"""The estimate of how many days an event takes."""

from games.engine import read_rules
from tournaments.formats.length import expected_days
from tournaments.formats.programme import Setup


def days(format_, entrants=8, deals=1, game="classic", **more):
    rules = read_rules({"game": game, "rounds": deals}, 2)
    return expected_days(Setup(format_, 2, **more), rules, entrants)


def test_a_family_finishes_in_a_month_at_one_deal_a_match_but_not_at_four():
    assert 5 < days("round_robin") < days("knockout") < 30
    assert days("swiss", rounds=3) < 30 < days("swiss", rounds=3, deals=4)


def test_a_finale_more_rounds_and_a_round_robin_too_large_to_open_at_once_take_longer():
    assert days("swiss", rounds=3, finale="knockout", finalists=4) > days("swiss", rounds=3) + 5
    assert days("mixer", rounds=6) == 2 * days("mixer", rounds=3)
    assert days("round_robin", 14) > 1.5 * days("round_robin", 13)


def test_a_few_long_deals_in_the_sample_do_not_decide_a_duel_cup():
    assert 18 < days("round_robin", game="duel") < 24  # `benchmarks.over_days` finds 21
