"""The web processes' heartbeat, and giving clocks back the time that an outage took.

Nobody loses time to an outage: clocks run only while a web process is known to be up.
"""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from threading import Event, Thread

from django.conf import settings
from django.db import close_old_connections, transaction
from django.db.models import F, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from games.models import Heartbeat, Match, Seat, Status

log = logging.getLogger(__name__)

SECONDS = 1.5
OUTAGE = timedelta(seconds=3)
TO_RECONNECT = timedelta(seconds=10)  # the least that a clock has left after an outage
PROXY_SILENCE = 2.5  # seconds, where the proxy asks every second

_reached_at = float("-inf")


def note_the_proxy() -> None:
    """Note that a request has just reached this process through the proxy."""
    global _reached_at
    _reached_at = time.monotonic()


@transaction.atomic
def beat() -> None:
    """Note that the site is up, and give back the time for which it was not."""
    last, _ = Heartbeat.objects.select_for_update().get_or_create(
        pk=1, defaults={"at": timezone.now()}
    )
    now = timezone.now()
    if (gap := now - last.at) > OUTAGE:
        running = Match.objects.filter(on_clock=True, due_at__gt=last.at)
        due_at = Greatest(F("due_at") + gap, Value(now + TO_RECONNECT))
        running.update(due_at=due_at, version=F("version") + 1)
        waiting = Seat.objects.filter(match__status=Status.WAITING, match__finished_at=None)
        waiting.filter(seen_at__lte=last.at).update(seen_at=F("seen_at") + gap)
    last.at = now
    last.save()


def was_up_at(moment: datetime) -> bool:
    """Return whether there has been a heartbeat since this moment."""
    return Heartbeat.objects.filter(at__gte=moment).exists()


@contextmanager
def beating() -> Iterator[None]:
    """Keep the heartbeat going for the length of the block."""
    # A thread of its own, so that a busy site does not pass for one that is down.
    stop = Event()
    Thread(target=_keep_beating, args=[stop], name="Heartbeat", daemon=True).start()
    try:
        yield
    finally:
        stop.set()


def _keep_beating(stop: Event) -> None:
    while not stop.is_set():
        try:
            if not settings.PROXY_PROBES or time.monotonic() < _reached_at + PROXY_SILENCE:
                beat()
        except Exception as error:  # whatever it was, no clock runs out until a beat succeeds
            log.warning("Could not store the heartbeat, so clocks stand still: %s", error)
        close_old_connections()
        stop.wait(SECONDS)
