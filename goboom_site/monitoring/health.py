"""Whether the database, the broker and each queue's workers are well."""

from datetime import timedelta

from django import db
from django.conf import settings
from django.utils import timezone

from accounts.limits import redis_link
from games.models import Pulse
from goboom_site.celery import PULSE_SECONDS, QUEUES

PARTS = ("database", "broker", *QUEUES)
SILENCE = timedelta(seconds=4 * PULSE_SECONDS)


def check_parts() -> dict[str, bool]:
    """Return whether each of `PARTS` is well.

    A queue is well if a task has lately gone all the way from beat to one of its workers.
    """
    broker = not settings.REDIS_URL or redis_link.attempt("ping", _ping)
    try:
        recent = Pulse.objects.filter(at__gt=timezone.now() - SILENCE)
        well = {"database", *recent.values_list("queue", flat=True)}
    except db.Error:
        well = set()
    return {part: part in well for part in PARTS} | {"broker": bool(broker)}


def _ping() -> bool:
    return bool(redis_link.client().ping())
