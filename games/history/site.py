"""The whole site's statistics and records. Only public tables count, so each has its list."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone

from accounts.models import public_profile
from games.engine.rulebook import GAMES
from games.history.filters import Filters
from games.history.paging import with_matches
from games.models import Result
from games.models.result import RANKED_FIELDS

WEEKS = 12
RECORD_HOLDERS = 3
FORMER = Q(player__is_deleted=True, player__is_private=False)


class TableCounts(NamedTuple):
    """How many matches and rounds were played at one game and size of table."""

    game: str
    size: int
    matches: int
    rounds: int


class Week(NamedTuple):
    """The filters that select one week, and the number of its matches."""

    filters: Filters
    matches: int


def by_table(results: QuerySet[Result]) -> list[TableCounts]:
    """Count the matches and rounds for each game and size of table."""
    rows = results.values_list("game", "size").annotate(Count("size"), Sum("deals"))
    counts = map(TableCounts._make, rows)
    return sorted(counts, key=lambda row: (list(GAMES).index(row.game), row.size))


def by_week(results: QuerySet[Result], filters: Filters) -> list[Week]:
    """Count the matches in each of the period's last weeks, the oldest first.

    Each ends on the weekday that the period does.
    """
    last = min(filters.until or date.max, timezone.localdate())
    ends = [last - timedelta(weeks=back) for back in reversed(range(WEEKS))]
    first = filters.since or date.min
    weeks = [
        filters.but(since=max(first, end - timedelta(days=6)), until=end)
        for end in ends
        if end >= first
    ]
    if not weeks:
        return []
    counts = results.filter(weeks[0].but(until=last).period("finished_at")).aggregate(
        **{str(week.until): Count("size", filter=week.period("finished_at")) for week in weeks}
    )
    return [Week(week, counts[str(week.until)]) for week in weeks]


def best_results(filters: Filters) -> dict[str, list[Result]]:
    """Return the site's record holders: the highest few results in each of `RANKED_FIELDS`.

    Who got there first stays ahead.
    """
    public, found = Result.objects.filter(filters.condition(), public=True), {}
    for name in RANKED_FIELDS:
        whose = Q(number=0) if name == "deals" else public_profile("player__") | FORMER
        best = public.filter(whose, **{f"{name}__gt": 0}).order_by(f"-{name}", "finished_at", "pk")
        found[name] = list(best[:RECORD_HOLDERS])
    with_matches([result for best in found.values() for result in best])
    return found
