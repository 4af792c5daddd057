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
from games.models import Result, Totals


class Summary(NamedTuple):
    """All that a player's results add up to."""

    statistics: Statistics
    streaks: dict[str, int]  # the length of each `Streak`
    rivalry: dict[Outcome, int]  # empty without an opponent


class Stored(NamedTuple):
    """The stored sums that a viewer may see."""

    sums: Sums
    shared: QuerySet[Result] | None  # what they may see besides, at shared private tables
    has_streaks: bool  # whether the streaks in `sums` hold


def summary(history: History, filters: Filters) -> Summary:
    """Return the figures of one player's history, as far as its viewer may see it."""
    stored = _stored(history, filters) if filters.aids == AidsFilter.WITHOUT else None
    results = history.results(filters)
    if stored is None:
        return Summary(statistics(results), _streaks(results), _rivalry(results, filters))
    sums, shared, has_streaks = stored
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
        rivalry = {name: n + rivalry[name] for name, n in _rivalry(shared, filters).items()}
    return Summary(found, runs if has_streaks else _streaks(results), rivalry)


def count(history: History, filters: Filters) -> int:
    """Return how many matches a history lists."""
    if history.player is None and site.is_stored(filters):
        return sum(row.matches for row in site.by_table(filters))
    if (stored := _stored(history, filters)) is None:
        return history.results(filters).count()
    sums, shared, _ = stored
    unaided = sum(table["matches"] for table in sums.tables.values())
    listed = unaided if filters.aids == AidsFilter.WITHOUT else sums.listed
    return listed + (0 if shared is None else shared.count())


def _stored(history: History, filters: Filters) -> Stored | None:
    """Return the stored sums that the viewer may see, if there are any for these filters."""
    player, viewer = history.player, history.viewer
    if player is None or filters.but(aids=None, opponent=None, game=None) != Filters():
        return None
    rows = player.totals.filter(
        opponent=filters.opponent or player, stale__lt=Totals.Stale.EVERYTHING
    )
    # Against the viewer, every match is one that they shared.
    if history.is_whole or (viewer and viewer == filters.opponent):
        if (own := rows.values_list("whole", "stale").first()) is None:
            return None
        return Stored(Sums.from_json(own[0]).of_game(filters.game), None, has_streaks=not own[1])
    shared = history.shared_in_private(filters)
    found = rows.annotate(any=Exists(shared)).values_list("public", "stale", "any").first()
    if found is None:
        return None
    public, stale, any_shared = found
    # Shared matches lie among the public ones, so they change the streaks.
    sums = Sums.from_json(public).of_game(filters.game)
    return Stored(sums, shared if any_shared else None, not (stale or any_shared))


def _streaks(results: QuerySet[Result]) -> dict[str, int]:
    return {which: span.length for which, span in streaks(results).items()}


def _rivalry(results: QuerySet[Result], filters: Filters) -> dict[Outcome, int]:
    return head_to_head(results, filters.opponent) if filters.opponent else {}
