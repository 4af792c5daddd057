"""Reading who is free to be seated in an arena, and since when."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from accounts.models import Block
from tournaments.models import Assignment, Event, Outcome, Presence


class Whereabouts(NamedTuple):
    """Those who want a table or are at one, by their entrants' ids."""

    waited: Mapping[int, timedelta]  # for each person who is ready for a table
    reading_until: list[datetime]  # for each who has only just finished one
    bots: list[int]  # with no table
    playing: int  # people

    @property
    def could_fill_a_table(self) -> bool:
        return bool(self.waited) and len(self.waited) + len(self.bots) > 1


def whereabouts(event: Event, rest: timedelta) -> Whereabouts:
    """Return where everybody is who has not paused. A person has `rest` after each table."""
    assert event.started_at
    own = Assignment.objects.filter(entrant=OuterRef("pk")).order_by("-round")
    entrants = event.entrants.filter(presence=Presence.IN).annotate(
        outcome=Subquery(own.values("table__outcome")[:1]),
        absent=Subquery(own.values("absent")[:1]),
        ended_at=Subquery(own.values("table__match__finished_at")[:1]),
    )
    free_from, bots, playing = {}, [], 0
    rows = entrants.values_list("pk", "bot", "back_at", "outcome", "absent", "ended_at")
    for pk, bot, back_at, outcome, absent, ended_at in rows:
        if outcome == Outcome.PENDING and not absent:
            playing += not bot
        elif bot:
            bots.append(pk)
        else:
            rested = ended_at + rest if ended_at and not absent else None
            free_from[pk] = max(filter(None, [event.started_at, back_at, rested]))
    now = timezone.now()
    waited = {pk: now - since for pk, since in free_from.items() if since <= now}
    return Whereabouts(waited, [at for at in free_from.values() if at > now], bots, playing)


def blocks_among(event: Event, entrants: Iterable[int]) -> set[tuple[int, int]]:
    """Return the pairs of these entrants whom a block keeps apart, both ways round."""
    rows = event.entrants.filter(pk__in=list(entrants)).select_related("player")
    apart = Block.objects.among({one.pk: one.player for one in rows if one.player})
    return {(one, other) for one, others in apart.items() for other in others}
