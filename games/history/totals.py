"""Keeping the stored totals equal to the results, in the transaction that changes those.

Whoever changes a player's results holds the lock of that player's own row of `Totals`. It is taken
after any match's and any result's, and for all the players at once.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet

from games.history import site_counts
from games.history.sums import READS, Sums
from games.models import Result, Totals

OFTEN = 200  # matches together, from which two players' totals are kept
PLAYERS_A_BATCH = 20
KEYS_A_QUERY = 5000
ROW_FIELDS = ("player_id", "finished_at", "public", *READS)


def add_match(results: Sequence[Result]) -> None:
    """Take the newly saved results of one match into the totals."""
    site_counts.replace([], results)
    seated = {result.player_id: result for result in results if result.player_id}
    _lock(seated)
    rows = list(Totals.objects.filter(player__in=seated, opponent__in=seated))
    # A streak needs its matches in order, and one that ended earlier can be stored later.
    late = [row for row in rows if row.latest_at and row.latest_at >= results[0].finished_at]
    _count_afresh(late)
    for row in rows:
        if row not in late:
            place = None if row.opponent_id == row.player_id else seated[row.opponent_id].place
            _add(row, [(seated[row.player_id], place)])
    _save(rows)


@contextmanager
def changing(results: QuerySet[Result]) -> Iterator[None]:
    """Let the block change or delete these results, and then put the totals right.

    Everybody whose results it changes is counted afresh, since a streak or a best cannot be undone.
    """
    with transaction.atomic():
        held = results.select_for_update(of=["self"]).order_by("pk")
        before = {row.pk: row for row in _rows(held, "pk", "number", "deals")}
        yield
        kept = (Result.objects.filter(pk__in=keys) for keys in _batches(before, KEYS_A_QUERY))
        after = [row for some in kept for row in _rows(some, "pk", "number", "deals")]
        site_counts.replace(before.values(), after)
        recount({row.player_id for row in set(before.values()) ^ set(after) if row.player_id})


def keep_for_rivals(since: datetime | None = None) -> None:
    """Start totals for the pairs who have met `OFTEN`. `since` leaves out idler players."""
    active = Totals.objects.filter(Q(latest_at__gte=since) if since else Q(), opponent=F("player"))
    for player in list(active.filter(whole__listed__gte=OFTEN).values_list("player", flat=True)):
        kept = Totals.objects.filter(player=player).values("opponent")
        others = Result.objects.filter(match__results__player=player, player__isnull=False)
        met = others.exclude(player__in=kept).values("player").annotate(times=Count("*"))
        for rival in list(met.filter(times__gte=OFTEN).values_list("player", flat=True)):
            with transaction.atomic():
                _lock([player, rival])
                row = Totals(player_id=player, opponent_id=rival)
                _count_afresh([row])
                _save([row])


def rebuild_totals() -> Iterator[int]:
    """Add all totals up afresh, and yield for how many players each short transaction did so."""
    seated = Result.objects.exclude(player=None).values_list("player", flat=True)
    players = seated.union(Totals.objects.values_list("player", flat=True))
    for batch in _batches(players, PLAYERS_A_BATCH):
        with transaction.atomic():
            recount(batch)
        yield len(batch)
    keep_for_rivals()
    site_counts.recount()


def recount(players: Collection[int]) -> None:
    """Count afresh every row that is about any of these players, inside a transaction."""
    _lock(players)
    theirs = Totals.objects.filter(Q(player__in=players) | Q(opponent__in=players))
    rows = list(theirs.select_for_update().order_by("pk"))
    _count_afresh(rows)
    _save(rows)


def _lock(players: Iterable[int]) -> None:
    """Lock these players' own rows, and make those that are missing, in one statement."""
    # Sorted, so that two matches with the same players cannot each wait for the other.
    _save([Totals(player_id=pk, opponent_id=pk) for pk in sorted(players)], ["opponent"])


def _save(rows: list[Totals], fields: Sequence[str] = ("latest_at", "whole", "public")) -> None:
    Totals.objects.bulk_create(
        rows, update_conflicts=True, update_fields=fields, unique_fields=["player", "opponent"]
    )


def _count_afresh(rows: Sequence[Totals]) -> None:
    for row in rows:
        row.latest_at, row.whole, row.public = None, {}, {}
        results = Result.objects.filter(player=row.player_id).order_by("finished_at", "match_id")
        if row.opponent_id == row.player_id:
            _add(row, ((result, None) for result in _rows(results)))
        else:
            shared = results.filter(match__results__player=row.opponent_id)
            shared = shared.annotate(theirs=F("match__results__place"))
            _add(row, ((result, result.theirs) for result in _rows(shared, "theirs")))


def _add(row: Totals, results: Iterable[tuple[Result, int | None]]) -> None:
    """Add results to a row, the oldest first, each with the opponent's place."""
    whole, public = Sums(**row.whole), Sums(**row.public)
    for result, opponents_place in results:
        whole.add(result, opponents_place)
        if result.public:
            public.add(result, opponents_place)
        row.latest_at = result.finished_at
    row.whole, row.public = vars(whole), vars(public)


def _batches(keys: Iterable[Any], size: int) -> list[list[int]]:
    ordered = sorted(keys)
    return [ordered[first : first + size] for first in range(0, len(ordered), size)]


def _rows(results: QuerySet[Result], *more: str) -> Iterable[Any]:
    """Return results as named tuples, which load several times faster than models."""
    return results.values_list(*ROW_FIELDS, *more, named=True)
