"""The whole site's statistics and records. Only public tables count, so each has its list."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db.models import Func, Q, QuerySet, Sum, Value
from django.utils import timezone

from accounts.models import public_profile
from games.engine.rulebook import GAMES
from games.history.filters import Filters
from games.history.paging import with_matches
from games.history.visibility import History
from games.models import Result, SiteCount
from games.models.result import RANKED_FIELDS

WEEKS = 12
RECORD_HOLDERS = 3
COUNT = Func("size", function="COUNT")  # unlike Count, it groups by nothing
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


def is_stored(filters: Filters) -> bool:
    """Return whether the stored counts can answer these filters."""
    return filters.but(game=None, size=None, aids=None) == Filters()


def by_table(filters: Filters) -> list[TableCounts]:
    """Count the public matches and their rounds, for each game and size of table."""
    rows: QuerySet[Any, Any]
    if is_stored(filters):
        rows, matches = SiteCount.objects.all(), Sum("matches")
    else:
        rows, matches = History(None, None).results(Filters()), Sum(1)
    rows = rows.filter(filters.condition()).values_list("game", "size")
    counts = map(TableCounts._make, rows.annotate(n=matches, all_deals=Sum("deals")))
    played = (row for row in counts if row.matches)
    return sorted(played, key=lambda row: (list(GAMES).index(row.game), row.size))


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
    # A range of the index for each week, which is quicker than testing each match for all twelve.
    one, *others = (
        results.filter(week.period("finished_at")).values_list(Value(number), COUNT)
        for number, week in enumerate(weeks)
    )
    counts = dict(one.union(*others, all=True))
    return [Week(week, counts[number]) for number, week in enumerate(weeks)]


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
