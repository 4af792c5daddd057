"""Every change to a table: lock it, change it, count a version, then tell whoever waits."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from celery import current_app
from django.db import transaction
from kombu.exceptions import KombuError
from redis import RedisError

from games import live
from games.models import Match

log = logging.getLogger(__name__)

FEED = "table"


@contextmanager
def changing(code: str) -> Iterator[Match]:
    """Raising inside the block leaves the match and its version as they were."""
    with transaction.atomic():
        match = Match.objects.select_for_update().get(code=code)
        yield match
        match.version += 1
        match.save()
        transaction.on_commit(lambda: _announce(match))


def _announce(match: Match) -> None:
    live.publish(FEED, match.code)
    if match.due_at:
        queue_next_step(match)


def queue_next_step(match: Match) -> None:
    try:
        current_app.send_task(
            "games.tasks.take_next_step", (match.code, match.version), eta=match.due_at
        )
    except (KombuError, RedisError) as error:
        log.warning("Could not queue a turn, so the sweep will: %s", error)
