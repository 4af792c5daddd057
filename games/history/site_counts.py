"""Keeping the stored count of the site's public matches equal to the results."""

from collections import Counter
from collections.abc import Iterable

from django.db import transaction
from django.db.models import Count, F, Subquery, Sum

from games.models import Result, SiteCount

TABLE = ("game", "size", "aided")

Change = tuple[str, int, bool, int, int]  # `TABLE`, then matches and deals


def replace(before: Iterable[Result], after: Iterable[Result]) -> None:
    """Count some results in place of others. The caller is in a transaction."""
    _apply(
        (result.game, result.size, result.aided, sign, sign * result.deals)
        for sign, results in ((-1, before), (1, after))
        for result in results
        if result.public and result.number == 0
    )


def recount() -> int:
    """Put the counts right, by however much they differ from the results. Return how many did."""
    real = Result.objects.filter(public=True, number=0).values_list(*TABLE)
    stored = SiteCount.objects.values_list(*TABLE).annotate(n=-F("matches"), dealt=-F("deals"))
    # One statement sees both at the same moment, so matches may end meanwhile.
    both = list(real.annotate(n=Count("*"), dealt=Sum("deals")).union(stored, all=True))
    with transaction.atomic():
        return _apply(both)


def _apply(changes: Iterable[Change]) -> int:
    """Add changes to the counts, and return how many counts they moved."""
    matches: Counter[tuple[str, int, bool]] = Counter()
    deals = matches.copy()
    for game, size, aided, more_matches, more_deals in changes:
        matches[game, size, aided] += more_matches
        deals[game, size, aided] += more_deals
    moved = [key for key in matches if matches[key] or deals[key]]
    for key in moved:
        _add(dict(zip(TABLE, key, strict=True)), matches[key], deals[key])
    return len(moved)


def _add(table: dict[str, object], matches: int, deals: int) -> None:
    """Add to a part that nobody else holds, or else start another."""
    free = SiteCount.objects.filter(**table).select_for_update(skip_locked=True).values("pk")[:1]
    part = SiteCount.objects.filter(pk=Subquery(free))
    if not part.update(matches=F("matches") + matches, deals=F("deals") + deals):
        SiteCount.objects.create(**table, matches=matches, deals=deals)
