"""Pages start from a match, not an offset: depth costs nothing, and new matches shift none."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet, prefetch_related_objects

from accounts.models import Player
from games.models import Match, Result, with_seats

NEWEST_FIRST = ("-finished_at", "-match_id")


class Page(NamedTuple):
    results: list[Result]
    newer: str | None  # the match codes that the neighbouring pages start from
    older: str | None


def older_than(moment: datetime | None, match: int) -> Q:
    return Q(finished_at__lte=moment) & (Q(finished_at__lt=moment) | Q(match__lt=match))


def newer_than(moment: datetime | None, match: int) -> Q:
    return Q(finished_at__gte=moment) & (Q(finished_at__gt=moment) | Q(match__gt=match))


def finished_match(code: str) -> Match | None:
    return Match.objects.filter(code=code).exclude(finished_at=None).only("finished_at").first()


def page_of(
    results: QuerySet[Result],
    viewer: Player | None,
    length: int,
    before: Match | None = None,
    after: Match | None = None,
) -> Page:
    results = results.order_by(*NEWEST_FIRST)
    if after:
        newer = list(
            results.filter(newer_than(after.finished_at, after.pk)).reverse()[: length + 1]
        )
        if len(newer) > length:
            found = with_matches(newer[length - 1 :: -1], viewer)
            return Page(found, found[0].match.code, found[-1].match.code)
    elif before:
        results = results.filter(older_than(before.finished_at, before.pk))
    rows = list(results[: length + 1])
    found = with_matches(rows[:length], viewer)
    return Page(
        found,
        newer=found[0].match.code if found and before and not after else None,
        older=found[-1].match.code if len(rows) > length else None,
    )


def batches(results: QuerySet[Result], viewer: Player | None, size: int) -> Iterator[list[Result]]:
    """All of them. Each batch is a query of its own, so a slow reader holds nothing open."""
    page = page_of(results, viewer, size)
    yield page.results
    while page.older:
        page = page_of(results, viewer, size, before=page.results[-1].match)
        yield page.results


def with_matches(results: list[Result], viewer: Player | None) -> list[Result]:
    """Load each one's match and all its seats, named as the viewer may know them."""
    prefetch_related_objects(results, "match", with_seats("match__", "result", "rating_change"))
    for result in results:
        result.seat = result.match.seen_by(viewer.pk if viewer else None).seated[result.number]
    return results
