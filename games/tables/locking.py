"""Every change to a table: lock it, change it, count a version, then tell whoever waits."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from typing import cast

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.db.models import JSONField
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.limits import redis_link
from games import live
from games.models import Match, Status
from games.tables.refusals import StaleRequest

TABLE_FEED, LOBBY_FEED = "table", "lobby"
_FIELDS = Match._meta.concrete_fields


@contextmanager
def locked_match(code: str, *, in_play: bool = False) -> Iterator[Match]:
    """Lock a match for a change, then save it, count a version and tell its viewers.

    Raising inside the block leaves the match as it was. Seats and other rows are the block's own to
    save. `in_play` promises that the block changes only this object and its `seated`, so that the
    table's pages can be rendered from them.
    """
    with transaction.atomic():
        match = (in_play and _lock_held(code)) or Match.objects.select_for_update().get(code=code)
        before = _values(match)
        yield match
        match.version += 1
        match.changed_at = timezone.now()
        changed = {name for name, value in _values(match).items() if value != before[name]}
        if "snapshot" in changed:
            match.position_version = match.version
            changed.add("position_version")
        if match.public and (before["status"] == Status.WAITING or "status" in changed):
            match.listed_at = match.changed_at
            changed.add("listed_at")
        match.save(update_fields=changed)
        transaction.on_commit(lambda: _announce(match, in_play))


def _lock_held(code: str) -> Match | None:
    """Lock the match that this process last showed, if the database is still at its version."""
    held = cast(Match | None, live.hub.loaded(TABLE_FEED, code))
    if held and Match.objects.filter(pk=held.pk, version=held.version).update(version=held.version):
        return held.copy()
    return None


def _values(match: Match) -> dict[str, object]:
    """Return each column's value. JSON is given as text, so that an edit in place shows."""
    values = {field: getattr(match, field.attname) for field in _FIELDS}
    return {
        field.attname: json.dumps(value) if isinstance(field, JSONField) else value
        for field, value in values.items()
    }


def check_current(match: Match, version: int, oldest: int) -> None:
    """Raise StaleRequest unless a request's `version` is from `oldest` to the match's own."""
    if not oldest <= version <= match.version:
        raise StaleRequest(_("The game had already moved on. This is the table as it is now."))


def _announce(match: Match, in_play: bool) -> None:
    live.publish(TABLE_FEED, match.code, match if in_play else None)
    if match.listed_at == match.changed_at:
        live.publish(LOBBY_FEED, "all")
    # Clocks are left to the sweep: most never run out, and some would wait in the broker for days.
    if match.due_at and not match.on_clock:
        queue_next_step(match)
    if match.unsettled:
        queue_task("games.settling.settle", match.code)


def queue_next_step(match: Match) -> None:
    """Queue the task that takes the table's next step when it is due."""
    queue_task("games.tasks.take_next_step", match.code, match.version, eta=match.due_at)


def queue_task(task: str, *args: object, eta: datetime | None = None) -> None:
    """Send a task to Celery by its name.

    If Redis does not take it, a sweep will find the work.
    """
    send = partial(current_app.send_task, task, args, eta=eta)
    if settings.REDIS_URL:
        redis_link.attempt(f"queue {task}", send)
    else:
        send()
