from datetime import date
from itertools import islice

import pytest

from tournaments.formats.repeats import dates, shifted


def days(*texts):
    return [date.fromisoformat(f"2030-{text}") for text in texts]


@pytest.mark.parametrize(
    ("repeat", "expected"),
    [
        ("weekly", days("02-26", "03-05", "03-12")),
        ("fortnightly", days("02-26", "03-12", "03-26")),
        ("monthly", days("02-26", "03-26", "04-23")),
        ("monthly_last", days("02-26", "03-26", "04-30")),
    ],
)
def test_each_pattern_from_a_tuesday_that_is_both_the_fourth_and_the_last(repeat, expected):
    assert list(islice(dates(repeat, expected[0], date(2029, 1, 1)), 3)) == expected


def test_a_fortnight_keeps_its_step_from_any_later_day_and_ends_on_its_last_date():
    first, since, until = days("01-01", "01-16", "02-12")
    assert list(dates("fortnightly", first, since, until)) == days("01-29", "02-12")


def test_each_date_shifts_to_the_nearest_new_one_or_to_none():
    weekly = dict(enumerate(days("03-05", "03-12", "03-19")))
    assert shifted(weekly, new := days("03-06", "03-13"), "weekly") == dict(enumerate(new))
    assert shifted(weekly, days("03-13", "04-10"), "monthly") == {1: date(2030, 3, 13)}
