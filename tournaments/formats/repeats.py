"""The dates on which a series falls."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime, time
from itertools import product

from dateutil import rrule

WEEKLY, FORTNIGHTLY, MONTHLY, MONTHLY_LAST = "weekly", "fortnightly", "monthly", "monthly_last"
# How many days a date may shift, when the pattern changes, and still be the same occasion.
_REACH = {WEEKLY: 3, FORTNIGHTLY: 7, MONTHLY: 15, MONTHLY_LAST: 15}


def week_of_month(repeat: str, first: date) -> int:
    """Return which of a month's weekdays a monthly series takes, from 1, or -1 for the last."""
    return -1 if repeat == MONTHLY_LAST else (first.day + 6) // 7


def dates(repeat: str, first: date, since: date, until: date | None = None) -> Iterator[date]:
    """Yield the dates of a series that began on `first`, from `since` to `until` or for ever."""
    start, end = datetime.combine(first, time()), until and datetime.combine(until, time())
    if repeat in (WEEKLY, FORTNIGHTLY):
        rule = rrule.rrule(rrule.WEEKLY, start, 1 if repeat == WEEKLY else 2, until=end)
    else:
        weekday = rrule.weekday(first.weekday(), week_of_month(repeat, first))
        rule = rrule.rrule(rrule.MONTHLY, start, until=end, byweekday=weekday)
    return (one.date() for one in rule.xafter(datetime.combine(since, time()), inc=True))


def shifted(old: Mapping[int, date], new: Sequence[date], repeat: str) -> dict[int, date]:
    """Return the new date that each old one becomes, by its id. One with none near is left out."""
    moves: dict[int, date] = {}
    for pk, day in sorted(product(old, new), key=lambda pair: abs(pair[1] - old[pair[0]])):
        is_near = abs(day - old[pk]).days <= _REACH[repeat]
        if is_near and pk not in moves and day not in moves.values():
            moves[pk] = day
    return moves
