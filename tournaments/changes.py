"""Every change to an event: lock it, change it, count a version, then see what can follow.

The event's lock comes first, then those of its matches by id.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games import live
from games.changes import queue
from tournaments.models import Deed, Entrant, Event, Stage

EVENT_FEED = "event"


@contextmanager
def changing_event(code: str) -> Iterator[Event]:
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
    live.publish(EVENT_FEED, event.code)
    if event.stage == Stage.RUNNING:
        queue_advance(event.code)


def queue_advance(code: str) -> None:
    queue("tournaments.tasks.advance", code)


def log(
    event: Event,
    deed: Deed,
    by: Player | None = None,
    entrant: Entrant | None = None,
    reason: str = "",
    **details: int,
) -> None:
    event.log.create(deed=deed, by=by, entrant=entrant, reason=reason, details=details)


def open_matches(event: Event, entrant: Entrant | None = None) -> list[str]:
    """The codes of those without a result, in the order in which to lock them."""
    tables = event.tables.filter(outcome="").exclude(match=None).order_by("match")
    if entrant:
        tables = tables.filter(chairs__entrant=entrant)
    return list(tables.values_list("match__code", flat=True))
