"""Every change to an event: lock it, change it, count a version, then see what can follow.

The event's lock comes first, then those of its matches by id.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games import live
from games.tables.locking import queue
from tournaments.models import Action, Entrant, Event, LogEntry, Stage

FEEDS = EVENT_FEED, DESK_FEED, ROOM_FEED = "event", "desk", "room"


@contextmanager
def locked_event(code: str) -> Iterator[Event]:
    """Raising inside the block leaves the event and its version as they were."""
    with transaction.atomic():
        event = Event.objects.select_for_update().get(code=code)
        yield event
        event.version += 1
        if event.stage != Stage.OPEN:
            event.due_at = timezone.now() if event.stage == Stage.RUNNING else None
        event.save()
        transaction.on_commit(lambda: _announce(event))


def _announce(event: Event) -> None:
    for feed in FEEDS if event.in_room else [EVENT_FEED]:
        live.publish(feed, event.code)
    if event.stage == Stage.RUNNING:
        queue_advance(event.code)


def queue_advance(code: str) -> None:
    queue("tournaments.tasks.advance", code)


def log(
    event: Event,
    action: Action,
    by: Player | None = None,
    entrant: Entrant | None = None,
    reason: str = "",
    **details: int,
) -> LogEntry:
    return event.log.create(action=action, by=by, entrant=entrant, reason=reason, details=details)


def open_matches(event: Event, entrant: Entrant | None = None) -> list[str]:
    """The codes of those without a result, in the order in which to lock them."""
    tables = event.tables.filter(outcome="").exclude(match=None).order_by("match")
    if entrant:
        tables = tables.filter(assignments__entrant=entrant)
    return list(tables.values_list("match__code", flat=True))


def discard_draft(event: Event) -> None:
    """Throw any draft away, for the next step to draw again. It starts from the old one."""
    drafts = list(event.tables.filter(published=False).prefetch_related("assignments"))
    if drafts and not event.seeds:
        draw = [
            [assignment.entrant_id for assignment in table.assignments.all()] for table in drafts
        ]
        event.planned, event.round_number = [draw, *event.planned], event.round_number - 1
    event.tables.filter(published=False).delete()
