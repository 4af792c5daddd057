"""Whether the database, the broker, each queue's workers, the disk and the tables are well."""

from contextlib import suppress
from datetime import timedelta

from django import db
from django.conf import settings
from django.utils import timezone

from accounts.limits import redis_link
from games.models import Pulse
from games.tables import damage
from goboom_site.celery import PULSE_SECONDS, QUEUES
from goboom_site.monitoring import database, disk

PARTS = ("database", "broker", *QUEUES)
SILENCE = timedelta(seconds=4 * PULSE_SECONDS)


def check_parts() -> dict[str, bool]:
    """Return whether each of `PARTS` is well, and "disk" and "tables" only if they are not.

    A queue is well if a task has lately gone all the way from beat to one of its workers. The
    tables are not while the next step of any keeps failing.
    """
    parts = dict.fromkeys(PARTS, False)
    parts["broker"] = bool(not settings.REDIS_URL or redis_link.attempt("ping", _ping))
    if disk.is_full():
        parts["disk"] = False
    if not database.is_out_of_reach():
        with suppress(db.Error):
            recent = Pulse.objects.filter(at__gt=timezone.now() - SILENCE)
            parts |= dict.fromkeys(["database", *recent.values_list("queue", flat=True)], True)
            if damage.failing_steps().exists():
                parts["tables"] = False
    return parts


def _ping() -> bool:
    return bool(redis_link.client().ping())
