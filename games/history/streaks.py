"""Wins in a row. An abandoned match neither adds to a streak nor ends it."""

from typing import NamedTuple

from django.db.models import Case, QuerySet, Value, When

from games.history.filters import Streak
from games.history.paging import NEWEST_FIRST, newer_than, older_than
from games.models import Result
from games.models.aggregates import in_order


class StreakSpan(NamedTuple):
    """Where a streak lies among a player's placed matches, counted from the newest."""

    start: int  # how many matches have been played since
    length: int


def streaks(results: QuerySet[Result]) -> dict[str, StreakSpan]:
    """Return the longest and the current winning streak among these results."""
    letter = Case(When(place=1, then=Value("W")), default=Value("L"))
    form = "".join(in_order(_placed(results), letter))
    runs = form.split("L")
    longest = max(runs)
    return {
        Streak.LONGEST: StreakSpan(form.find(longest), len(longest)),
        Streak.CURRENT: StreakSpan(0, len(runs[0])),
    }


def within(results: QuerySet[Result], which: str) -> QuerySet[Result]:
    """Narrow results to the matches of one `Streak`."""
    start, length = streaks(results)[which]
    if not length:
        return results.none()
    keys = list(_placed(results).values_list("finished_at", "match")[start : start + length])
    return results.filter(~newer_than(*keys[0]), ~older_than(*keys[-1]), place=1)


def _placed(results: QuerySet[Result]) -> QuerySet[Result]:
    return results.exclude(place=None).order_by(*NEWEST_FIRST)
