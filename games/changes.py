"""Every change to a table: lock it, change it, count a version, then tell whoever waits."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import redis_link
from games import live
from games.models import Match, Status
from games.refusals import OutOfStep

TABLE_FEED, LOBBY_FEED = "table", "lobby"


@contextmanager
def changing(code: str) -> Iterator[Match]:
    """Raising inside the block leaves the match and its version as they were."""
    with transaction.atomic():
        match = Match.objects.select_for_update().get(code=code)
        was, position = match.status, match.snapshot
        yield match
        match.version += 1
        match.changed_at = timezone.now()
        if match.snapshot is not position:
            match.position_version = match.version
        if match.public and (was == Status.WAITING or was != match.status):
            match.listed_at = match.changed_at
        match.save()
        transaction.on_commit(lambda: _announce(match))


def check_current(match: Match, version: int, oldest: int) -> None:
    if not oldest <= version <= match.version:
        raise OutOfStep(_("The game had already moved on. This is the table as it is now."))


def _announce(match: Match) -> None:
    live.publish(TABLE_FEED, match.code)
    if match.listed_at == match.changed_at:
        live.publish(LOBBY_FEED, "all")
    # Clocks are left to the sweep: most never run out, and some would wait in the broker for days.
    if match.due_at and not match.on_clock:
        queue_next_step(match)
    if match.unsettled:
        queue("games.settling.settle", match.code)


def queue_next_step(match: Match) -> None:
    queue("games.tasks.take_next_step", match.code, match.version, eta=match.due_at)


def queue(task: str, *args: object, eta: datetime | None = None) -> None:
    """If Redis does not take it, a sweep will find the work."""
    send = partial(current_app.send_task, task, args, eta=eta)
    if settings.REDIS_URL:
        redis_link.attempt(f"queue {task}", send)
    else:
        send()
