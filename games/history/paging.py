"""Paging through results, the newest first.

Pages start from a match, not an offset: depth costs nothing, and new matches shift none.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import Prefetch, Q, QuerySet, prefetch_related_objects

from games.models import Match, Result, with_seats

NEWEST_FIRST = ("-finished_at", "-match_id")


class Page(NamedTuple):
    """Some results, the newest first, and whether there are more on either side."""

    results: list[Result]
    has_newer: bool
    has_older: bool


def older_than(moment: datetime | None, match: int) -> Q:
    """Return the condition that a result is older than the match of this finish and id."""
    return Q(finished_at__lte=moment) & (Q(finished_at__lt=moment) | Q(match__lt=match))


def newer_than(moment: datetime | None, match: int) -> Q:
    """Return the condition that a result is newer than the match of this finish and id."""
    return Q(finished_at__gte=moment) & (Q(finished_at__gt=moment) | Q(match__gt=match))


def finished_match(code: str) -> Match | None:
    """Return the finished match with this code, if any, with just enough loaded to page from."""
    return Match.objects.filter(code=code).exclude(finished_at=None).only("finished_at").first()


def page_of(
    results: QuerySet[Result], length: int, before: Match | None = None, after: Match | None = None
) -> Page:
    """Return the page of results just older than `before`, or just newer than `after`.

    With neither, or if no more than a page is newer than `after`, it is the first page.
    """
    results = results.order_by(*NEWEST_FIRST)
    if after:
        newer = results.filter(newer_than(after.finished_at, after.pk)).reverse()
        if len(found := list(newer[: length + 1])) > length:
            return Page(found[length - 1 :: -1], has_newer=True, has_older=True)
        return page_of(results, length)
    if before:
        results = results.filter(older_than(before.finished_at, before.pk))
    found = list(results[: length + 1])
    return Page(found[:length], bool(found and before), len(found) > length)


def batches(results: QuerySet[Result], size: int) -> Iterator[list[Result]]:
    """Yield all the results in batches, the newest first.

    Each batch is a query of its own, so a slow client holds nothing open.
    """
    page = page_of(results, size)
    yield page.results
    while page.has_older:
        last = page.results[-1]
        page = page_of(results, size, before=Match(pk=last.match_id, finished_at=last.finished_at))
        yield page.results


def with_matches(results: list[Result], *of_seats: str) -> list[Result]:
    """Load each result's match and all its seats, with what `of_seats` names for those."""
    matches = Prefetch("match", Match.objects.defer("snapshot"))
    prefetch_related_objects(results, matches, with_seats("match__", *of_seats))
    for result in results:
        result.seat = result.match.seated[result.number]
    return results
