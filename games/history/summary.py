"""A history's figures: from the stored totals where they fit the filters, or else by counting."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Exists, QuerySet

from games.history import site
from games.history.filters import RIVALRY, AidsFilter, Filters, Outcome, Streak
from games.history.statistics import Statistics, Tally, head_to_head, statistics
from games.history.streaks import streaks
from games.history.sums import Sums
from games.history.visibility import History
from games.models import Result


class Summary(NamedTuple):
    """All that a player's results add up to."""

    statistics: Statistics
    streaks: dict[str, int]  # the length of each `Streak`
    rivalry: dict[Outcome, int]  # empty without an opponent


def summary(history: History, filters: Filters) -> Summary:
    """Return the figures of one player's history, as far as its viewer may see it."""
    stored = _stored(history, filters) if filters.aids == AidsFilter.WITHOUT else None
    results = history.results(filters)
    if stored is None:
        return Summary(statistics(results), _streaks(results), _rivalry(results, filters))
    sums, shared = stored
    found = Statistics(caught=Counter(sums.caught))
    for table, counts in sums.tables.items():
        game, size = table.split()
        found.include(game, int(size), Tally(**counts))
    runs: dict[str, int] = {
        Streak.LONGEST: sums.longest_streak,
        Streak.CURRENT: sums.current_streak,
    }
    rivalry = {Outcome(name): sums.rivalry.get(name, 0) for name in RIVALRY if filters.opponent}
    if shared is not None:
        more = statistics(shared)
        found.caught += more.caught
        for key, tally in more.by_table.items():
            found.include(*key, tally)
        runs = _streaks(results)  # the shared matches lie among the public ones
        rivalry = {name: n + rivalry[name] for name, n in _rivalry(shared, filters).items()}
    return Summary(found, runs, rivalry)


def count(history: History, filters: Filters) -> int:
    """Return how many matches a history lists."""
    if history.player is None and site.is_stored(filters):
        return sum(row.matches for row in site.by_table(filters))
    if (stored := _stored(history, filters)) is None:
        return history.results(filters).count()
    sums, shared = stored
    unaided = sum(table["matches"] for table in sums.tables.values())
    listed = unaided if filters.aids == AidsFilter.WITHOUT else sums.listed
    return listed + (0 if shared is None else shared.count())


def _stored(history: History, filters: Filters) -> tuple[Sums, QuerySet[Result] | None] | None:
    """Return the stored sums that the viewer may see, if there are any for these filters.

    With them come the results, if any, that the viewer may see besides: at shared private tables.
    """
    player, viewer = history.player, history.viewer
    if player is None or filters.but(aids=None, opponent=None) != Filters():
        return None
    rows = player.totals.filter(opponent=filters.opponent or player)
    # Against the viewer, every match is one that they shared.
    if history.is_whole or (viewer and viewer == filters.opponent):
        whole = rows.values_list("whole", flat=True).first()
        return None if whole is None else (Sums(**whole), None)
    shared = history.shared_in_private(filters)
    if found := rows.annotate(any=Exists(shared)).values_list("public", "any").first():
        return Sums(**found[0]), shared if found[1] else None
    return None


def _streaks(results: QuerySet[Result]) -> dict[str, int]:
    return {which: span.length for which, span in streaks(results).items()}


def _rivalry(results: QuerySet[Result], filters: Filters) -> dict[Outcome, int]:
    return head_to_head(results, filters.opponent) if filters.opponent else {}
