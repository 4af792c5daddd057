"""Every change to an event: lock it, change it, count a version, then see what can follow.

The event's lock comes first, then those of its matches by id.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from games import live
from games.tables.locking import queue_task
from tournaments.events.modes import mode_of
from tournaments.events.trophies import places_changed
from tournaments.models import Event, Stage


@contextmanager
def locked_event(code: str) -> Iterator[Event]:
    """Lock an event for a change, then count a version, tell its viewers and make it due.

    Raising inside the block leaves the event and its version as they were.
    """
    with transaction.atomic():
        event = Event.objects.select_for_update().get(code=code)
        was = event.stage
        yield event
        event.version += 1
        if event.stage != Stage.OPEN:
            event.due_at = timezone.now() if event.stage == Stage.RUNNING else None
        event.save()
        if Stage.FINISHED in (was, event.stage):
            places_changed(event)
        transaction.on_commit(lambda: _announce(event))


def _announce(event: Event) -> None:
    if mode_of(event).is_left_to_sweeps:
        return
    for feed in mode_of(event).feeds:
        live.publish(feed, event.code)
    if event.stage == Stage.RUNNING:
        queue_advance(event.code)


def queue_advance(code: str) -> None:
    queue_task("tournaments.tasks.advance", code)
